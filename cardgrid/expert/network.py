"""The expert's network, in whole numbers so that every machine gets the very same values.

The rows that it notices are added up, and pass through two small layers to two outputs: a
correction to the plain gap between likely scores, and the log-odds of winning the game.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgrid._files import shipped
from cardgrid.expert import vocabulary
from cardgrid.i18n import say

WIDE, NARROW = 128, 32
SHIFT = 10  # a weight or an activation of 1.0 is stored as 1 << SHIFT
WIDE_CAP, NARROW_CAP = 4095, 8191  # activations stop here, so that no sum overflows 32 bits
POINT, CERTAIN = 1 << 10, 1 << 20  # a margin of one point; a sure win
ODDS_LIMIT = 1 << 14  # log-odds run from -8 to 8, in 2048ths
LOWEST_TOTAL = -60  # in `duel`


class Network(NamedTuple):
    first: NDArray[np.int16]
    second: NDArray[np.int16]
    second_bias: NDArray[np.int32]
    third: NDArray[np.int16]
    third_bias: NDArray[np.int32]
    last: NDArray[np.int16]
    last_bias: NDArray[np.int32]
    duel: NDArray[np.uint16]  # two players' chance before a deal: [I start, my total, theirs]


SHAPES = Network(
    np.empty((vocabulary.COUNT, WIDE), np.int16),
    *(np.empty((WIDE, NARROW), np.int16), np.empty(NARROW, np.int32)),
    *(np.empty((NARROW, NARROW), np.int16), np.empty(NARROW, np.int32)),
    *(np.empty((NARROW, 2), np.int16), np.empty(2, np.int32)),
    np.empty((2, 100 - LOWEST_TOTAL, 100 - LOWEST_TOTAL), np.uint16),
)
_LOG_ODDS = np.arange(-ODDS_LIMIT, ODDS_LIMIT + 1) / 2048
CHANCE = np.rint(CERTAIN / (1 + np.exp(-_LOG_ODDS))).astype(np.int32)


@cache
def load(path: Path | None = None) -> Network:
    """The weights in `path`, or the kit's own."""
    path = path or shipped("data") / "expert.npz"
    if not path.is_file():
        raise ValueError(
            say(
                "The expert's weights are missing: there is no file {path}. "
                "Reinstall cardgrid, or make the file with: python -m cardgrid.training",
                path=path,
            )
        )
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            network = Network(*(arrays[name] for name in Network._fields))
    except Exception as error:  # zipfile, zlib and NumPy each have their own ways to fail
        raise ValueError(
            say(
                "The expert's weights in {path} are damaged, or were made for another network. "
                "Reinstall cardgrid, or make the file again with: python -m cardgrid.training",
                path=path,
            )
        ) from error
    if _kinds(network) != _kinds(SHAPES):
        raise ValueError(
            say(
                "The expert's weights in {path} are damaged, or were made for another network. "
                "Reinstall cardgrid, or make the file again with: python -m cardgrid.training",
                path=path,
            )
        )
    return network


def outputs(network: Network, sums: NDArray[np.int16]) -> tuple[Any, Any]:
    """The two raw outputs for each sum of rows. Floats are quick, and exact at these sizes."""
    layer = sums.reshape(-1, WIDE).clip(np.int16(0), np.int16(WIDE_CAP)).astype(float)
    for weights, bias in (network[1:3], network[3:5]):
        layer = layer @ weights.astype(float)
        layer += bias.astype(float)
        layer *= 1 / (1 << SHIFT)
        np.floor(layer, out=layer).clip(0.0, NARROW_CAP, out=layer)
    raw = (layer @ network.last.astype(float) + network.last_bias).astype(np.int64)
    return raw[:, 0].reshape(sums.shape[:-1]), raw[:, 1].reshape(sums.shape[:-1])


def margin_and_chance(gap: Any, correction: Any, log_odds: Any) -> tuple[Any, Any]:
    """The outputs in POINTs and as a share of CERTAIN. `gap` is in sixteenths of a point."""
    index = np.minimum(np.maximum(log_odds >> 8, -ODDS_LIMIT), ODDS_LIMIT) + ODDS_LIMIT
    return 64 * gap + (correction >> 6), CHANCE[index]


def _kinds(arrays: Any) -> list[Any]:
    return [(array.shape, array.dtype) for array in arrays]
