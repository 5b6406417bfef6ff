"""Fitting the network to examples: gradients by hand, and Adam."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np

from cardgrid.expert import network, vocabulary
from cardgrid.expert.network import NARROW, NARROW_CAP, SHIFT, WIDE, WIDE_CAP, Network
from cardgrid.expert.training.sharing import mixture

ONE = 1 << SHIFT
MARGIN_UNIT, ODDS_UNIT = 16, 2  # what an output of 1.0 means: see `network.margin_and_chance`
CHANCE_WEIGHT = 4  # of the chance to win in the loss, against the margin
CAPS = WIDE_CAP / ONE, NARROW_CAP / ONE, NARROW_CAP / ONE
LIMIT = 1.99  # on weights, which keeps the kernel's sums within 32 bits

_fast: Callable[[Callable[..., None]], Callable[..., None]] = numba.njit(
    nogil=True, fastmath=True, error_model="numpy"
)


class Slope(NamedTuple):
    """What one batch says."""

    gradients: list[Any]  # of the three small layers, then of the four layers' centres
    sums: list[Any]  # each hidden unit's mean, before its activation
    errors: Any  # the mean squared errors of the margin and the chance


class Learner:
    """The network as floats.

    A hidden unit does not learn its bias but its centre, the mean of its sum, and the bias is
    steered to keep it there. Otherwise sixty rows that move one way soon switch it off for good.
    """

    def __init__(self, random: np.random.Generator) -> None:
        self.mixture = mixture()
        parts = random.normal(0, 0.05, (self.mixture[1].max() + 1, WIDE))
        shapes = (WIDE, NARROW, 1.4), (NARROW, NARROW, 1.4), (NARROW, 2, 0.1)
        layers = [random.normal(0, gain / ins**0.5, (ins, outs)) for ins, outs, gain in shapes]
        self.parts, *self.layers = (array.astype(np.float32) for array in (parts, *layers))
        self.centres = [np.zeros(size, np.float32) for size in (WIDE, NARROW, NARROW, 2)]
        self.biases = [*map(np.zeros_like, self.centres[:3]), self.centres[3]]
        self._learnt = [self.parts, *self.layers, *self.centres]
        self._moments = [np.zeros((2, array.size), np.float32) for array in self._learnt]
        self._by_part, self._steps = np.zeros_like(self.parts), 0
        self.first = np.zeros((vocabulary.COUNT, WIDE), np.int16)
        _mix(self.first, self.parts, *self.mixture)

    def rounded(self) -> Network:
        """The network in whole numbers, as the expert plays with it."""
        arrays: list[Any] = [self.first]
        for weights, bias in zip(self.layers, self.biases[1:], strict=True):
            arrays += [np.rint(weights * ONE).astype(np.int16)]
            arrays += [np.rint(bias * ONE * ONE + ONE // 2).astype(np.int32)]
        return Network._make([*arrays, network.SHAPES.duel])

    def slope(self, examples: Any, chosen: Any, by_row: Any) -> Slope:
        """Study the `chosen` examples. The first table's gradient goes to `by_row`."""
        sums, active = [np.empty((len(chosen), WIDE), np.float32)], []
        _gather(sums[0], self.first, examples, chosen)
        for weights, bias, cap in zip(self.layers, self.biases[1:], CAPS, strict=True):
            active.append(np.clip(sums[-1], 0, cap))
            sums.append(active[-1] @ weights + bias)
        out = sums.pop()
        margin = MARGIN_UNIT * out[:, 0] + examples["gap"][chosen]
        chance = 1 / (1 + np.exp(np.clip(-ODDS_UNIT * out[:, 1], -30, 30)))
        errors = np.stack([margin, chance], axis=1) - examples["target"][chosen]
        back = errors * np.array([1 / MARGIN_UNIT, CHANCE_WEIGHT], np.float32) / len(chosen)
        layers, centres, ones = [], [back.sum(0)], np.ones(len(chosen), np.float32)
        for depth in (2, 1, 0):
            layers.append(active[depth].T @ back)
            back = back @ self.layers[depth].T
            back *= active[depth] == sums[depth]
            centres.append(ones @ back)
            back -= centres[-1] / len(chosen)
        _scatter(by_row, back, examples, chosen)
        means = [ones @ layer / len(chosen) for layer in sums]
        return Slope([*layers[::-1], *centres[::-1]], means, (errors**2).mean(0))

    def step(self, by_row: Any, slopes: list[Slope], rate: float) -> None:
        """Move against the sum of the workers' gradients."""
        self._steps += 1
        _unmix(self._by_part, by_row, *self.mixture)
        small = (sum(each) for each in zip(*(slope.gradients for slope in slopes), strict=True))
        gradients: list[Any] = [self._by_part, *small]
        size = np.float32(rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps))
        for weights, gradient, moments in zip(self._learnt, gradients, self._moments, strict=True):
            _adam(weights.reshape(-1), gradient.reshape(-1), *moments, size)
        for depth, centre in enumerate(self.centres[:3]):
            centre.clip(-0.7, 0.7, out=centre)
            mean = np.mean([slope.sums[depth] for slope in slopes], axis=0)
            self.biases[depth] += min(0.2, 300 * rate) * (centre - mean)
        _mix(self.first, self.parts, *self.mixture)
        # Every example has just one SEATING row, so those rows carry the first bias.
        self.first[vocabulary.SEATING : vocabulary.OPENING] += np.rint(self.biases[0] * ONE).astype(
            np.int16
        )


@_fast
def _gather(out: Any, table: Any, examples: Any, chosen: Any) -> None:
    total = np.empty(WIDE, np.int16)
    for number in range(len(chosen)):
        example = examples[chosen[number]]
        total[:] = 0
        for at in range(example.count):
            row = table[example.rows[at]]
            for unit in range(WIDE):
                total[unit] += row[unit]
        for unit in range(WIDE):
            out[number, unit] = np.float32(total[unit]) / np.float32(ONE)


@_fast
def _scatter(by_row: Any, back: Any, examples: Any, chosen: Any) -> None:
    by_row[:] = 0
    for number in range(len(chosen)):
        example, gradient = examples[chosen[number]], back[number]
        for at in range(example.count):
            row = by_row[example.rows[at]]
            for unit in range(WIDE):
                row[unit] += gradient[unit]


@_fast
def _mix(table: Any, parts: Any, row: Any, part: Any, weight: Any) -> None:
    total = np.zeros(WIDE, np.float32)
    for use in range(len(row)):
        source, share = parts[part[use]], weight[use] * np.float32(ONE)
        for unit in range(WIDE):
            total[unit] += share * source[unit]
        if use + 1 == len(row) or row[use + 1] != row[use]:
            out = table[row[use]]
            for unit in range(WIDE):
                out[unit], total[unit] = np.int32(np.rint(total[unit])), 0


@_fast
def _unmix(by_part: Any, by_row: Any, row: Any, part: Any, weight: Any) -> None:
    by_part[:] = 0
    for use in range(len(row)):
        out, share = by_part[part[use]], weight[use]
        for worker in range(len(by_row)):
            source = by_row[worker, row[use]]
            for unit in range(WIDE):
                out[unit] += share * source[unit]


@_fast
def _adam(weights: Any, gradient: Any, means: Any, squares: Any, rate: Any) -> None:
    f = np.float32
    for i in range(len(weights)):
        # The tiny terms keep idle weights out of the denormal range, where processors crawl.
        means[i] += f(0.1) * (gradient[i] - means[i]) + f(1e-24)
        squares[i] += f(0.001) * (gradient[i] * gradient[i] - squares[i]) + f(1e-24)
        moved = weights[i] - rate * means[i] / (np.sqrt(squares[i]) + f(2e-6))
        weights[i] = min(max(moved, f(-LIMIT)), f(LIMIT))
