"""Fitting the network to examples: gradients by hand, and Adam."""

from typing import Any

import numba
import numpy as np

from cardgrid.bots.learned import network, rows
from cardgrid.bots.learned.network import NARROW, NARROW_CAP, SHIFT, WIDE, WIDE_CAP, Network
from cardgrid.training.sharing import mixture

ONE = 1 << SHIFT
MARGIN_UNIT, ODDS_UNIT = 16, 2  # what an output of 1.0 means: see `network.margin_and_chance`
CHANCE_WEIGHT = 4  # of the chance to win in the loss, against the margin
LIMIT = 1.99  # on weights, which keeps the kernel's sums within 32 bits

_fast = numba.njit(nogil=True, fastmath=True, error_model="numpy")


class Learner:
    """The weights as floats: the parts of the first table, then each layer and its bias."""

    def __init__(self, random: np.random.Generator) -> None:
        self.mixture = mixture()
        weights = [random.normal(0, 0.03, (self.mixture[1].max() + 1, WIDE))]
        for inputs, outputs, gain in ((WIDE, NARROW, 1.2), (NARROW, NARROW, 1.2), (NARROW, 2, 0.1)):
            weights += [random.normal(0, gain / inputs**0.5, (inputs, outputs))]
            weights += [np.full(outputs, 0.1 * (outputs > 2))]
        self.weights = [array.astype(np.float32) for array in weights]
        self.means = [np.zeros_like(array) for array in self.weights]
        self.squares = [np.zeros_like(array) for array in self.weights]
        self.first, self.steps = np.zeros((rows.COUNT, WIDE), np.int16), 0
        self._by_part = np.zeros_like(self.weights[0])
        _mix(self.first, self.weights[0], *self.mixture)

    def rounded(self) -> Network:
        """The network in whole numbers, as the expert plays with it."""
        layers: list[Any] = [self.first]
        for weights, bias in zip(self.weights[1::2], self.weights[2::2], strict=True):
            layers += [np.rint(weights * ONE).astype(np.int16)]
            layers += [np.rint(bias * ONE * ONE + ONE // 2).astype(np.int32)]
        return Network._make([*layers, network.SHAPES.duel])

    def gradients(self, examples: Any, chosen: Any, by_row: Any) -> tuple[list[Any], Any]:
        """The layers' gradients and both mean squared errors. The table's goes to `by_row`."""
        layers = [np.empty((len(chosen), WIDE), np.float32)]
        _gather(layers[0], self.first, examples, chosen)
        for weights, bias in zip(self.weights[1:5:2], self.weights[2:5:2], strict=True):
            layers += [np.clip(layers[-1] @ weights + bias, 0, NARROW_CAP / ONE)]
        out = layers[-1] @ self.weights[5] + self.weights[6]
        margin = MARGIN_UNIT * out[:, 0] + examples["gap"][chosen]
        chance = 1 / (1 + np.exp(np.clip(-ODDS_UNIT * out[:, 1], -30, 30)))
        errors = np.stack([margin, chance], axis=1) - examples["target"][chosen]
        back = errors * np.array([1 / MARGIN_UNIT, CHANCE_WEIGHT], np.float32) / len(chosen)
        found: list[Any] = []
        for layer, weights in zip(layers[::-1], self.weights[5::-2], strict=True):
            found = [layer.T @ back, back.sum(0), *found]
            back = back @ weights.T
            back *= layer > 0
        _scatter(by_row, back, layers[0], examples, chosen)
        return found, (errors**2).mean(0)

    def step(self, by_row: Any, dense: list[list[Any]], rate: float) -> None:
        """Move against the sum of the workers' gradients."""
        self.steps += 1
        _unmix(self._by_part, by_row, *self.mixture)
        gradients = [self._by_part, *map(sum, zip(*dense, strict=True))]
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for arrays in zip(self.weights, gradients, self.means, self.squares, strict=True):
            _adam(*(array.reshape(-1) for array in arrays), np.float32(rate))
        _mix(self.first, self.weights[0], *self.mixture)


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
            out[number, unit] = np.float32(min(max(total[unit], 0), WIDE_CAP)) / np.float32(ONE)


@_fast
def _scatter(by_row: Any, back: Any, active: Any, examples: Any, chosen: Any) -> None:
    by_row[:] = 0
    for number in range(len(chosen)):
        example, gradient = examples[chosen[number]], back[number]
        for unit in range(WIDE):
            if active[number, unit] >= WIDE_CAP / ONE:
                gradient[unit] = max(gradient[unit], np.float32(0))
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
