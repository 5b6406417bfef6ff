"""The compiled expert's weights (a brain) and working space (a pad), each one NumPy record."""

from typing import Any

import numpy as np

from cardgrid.expert import encoding, features, vocabulary
from cardgrid.expert.compiled.vectors import LAST
from cardgrid.expert.network import NARROW, SHAPES, WIDE, Network

Brain = Any
Pad = Any
i64: Any = np.int64  # around a constant argument, it stops numba from compiling for that one value
OPTIONS = 24

BRAIN = np.dtype(
    [
        ("first", "i2", (vocabulary.COUNT, WIDE)),
        ("second", "i2", WIDE * NARROW),
        ("third", "i2", NARROW * NARROW),
        ("last", "i2", NARROW * LAST),
        ("second_bias", "i4", NARROW),
        ("third_bias", "i4", NARROW),
        ("last_bias", "i4", LAST),
        ("tag", "i8"),  # tells the brains at one table apart
        ("padding", "i8", 3),
        ("duel", "u2", SHAPES.duel.shape[1:]),  # when the other player starts
    ]
)

PAD = np.dtype(
    [
        ("without", "i2", (4, WIDE)),  # the sum of all rows but those that a move in a column sets
        ("base", "i2", WIDE),
        ("wide", "i2", (OPTIONS, WIDE)),  # this and the next five: a line for each queued move
        ("second", "i2", (OPTIONS, NARROW)),
        ("third", "i2", (OPTIONS, NARROW)),
        ("raw", "i4", (OPTIONS, LAST)),
        ("gaps", "i8", OPTIONS),
        ("moves", "i8", OPTIONS),
        ("seen", "i8", encoding.SIZE),  # the view
        ("notes", "i8", features.SIZE),
        ("me", "i8"),
        ("weight", "i8"),  # `judgement.margin_weight`
        ("slots", "i8", OPTIONS),  # the cells to try: `places` to put a card in, then those to flip
        ("others", "i8", OPTIONS),  # for each, the other two cards of its column
        ("places", "i8"),
        ("options", "i8"),
        ("margin", "i8"),  # of the move just chosen
        ("chance", "i8"),
        ("by_card", "i8", (15, 2)),  # the margin and chance if each card were drawn
    ]
)


def aligned(count: int, layout: np.dtype[Any]) -> Any:
    """Blank records that start on a cache line, which doubles the speed of reading vectors."""
    size = count * layout.itemsize
    space = np.zeros(size + 64, np.uint8)
    start = -space.ctypes.data % 64
    return space[start : start + size].view(layout)


def fill(brain: Brain, network: Network) -> None:
    brain["first"], brain["duel"] = network.first, network.duel[0]
    for name in ("second", "third", "last"):
        weights, bias = getattr(network, name), getattr(network, f"{name}_bias")
        if name == "last":
            weights, bias = np.pad(weights, ((0, 0), (0, LAST - 2))), np.pad(bias, (0, LAST - 2))
        brain[name] = weights.reshape(-1, 2, len(bias)).transpose(0, 2, 1).ravel()
        brain[f"{name}_bias"] = bias
