"""Which rows of the first table learn together.

A lead of 7 should learn from leads of 6 and 8, and the column 5 5 9 from every column with a pair
of fives. So in training, each row is its own small part plus a mix of shared parts. Only the sums
are saved.
"""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from cardgrid.expert import columns, vocabulary

OWN = 0.25  # the weight of a row's own part


def mixture() -> tuple[Any, Any, Any]:
    """Three arrays, with one entry for each use of a part: the row, the part and its weight."""
    parts: dict[Hashable, int] = {}
    uses = [
        (start + offset, parts.setdefault((start, name), len(parts)), weight)
        for start, shape in vocabulary.SHAPES.items()
        if start != vocabulary.NONE
        for offset, index in enumerate(np.ndindex(shape))
        for name, weight in [(index, OWN), *_shared(shape, index)]
        if weight
    ]
    row, part, weight = zip(*uses, strict=True)
    return np.array(row), np.array(part), np.array(weight, np.float32)


def _shared(shape: tuple[int, ...], index: tuple[int, ...]) -> Iterator[tuple[Hashable, float]]:
    if shape == (len(columns.CONTENTS),):
        yield from _of_column(index[0])
        return
    for axis, (size, place) in enumerate(zip(shape, index, strict=True)):
        yield ("slope", axis), (2 * place / (size - 1) - 1) * min(2, size / 12)
        if size <= 17 and len(shape) > 1:
            yield ("level", axis, place), 0.5
    for spacing in (3, 12)[: 1 + (shape[-1] > 17)]:  # a broken line along the last axis
        knot, past = divmod(index[-1], spacing)
        yield ("knot", spacing, index[:-1], knot), 0.5 * (1 - past / spacing)
        yield ("knot", spacing, index[:-1], knot + 1), 0.5 * past / spacing


def _of_column(number: int) -> Iterator[tuple[Hashable, float]]:
    cards, pair, hidden = (
        columns.CONTENTS[number],
        int(columns.PAIR[number]),
        int(columns.HIDDEN[number]),
    )
    yield "points", (columns.POINTS[number] + 5 * hidden - 10) / 12
    yield ("hidden", hidden, cards.count(columns.TURNING)), 0.5
    yield ("highest", int(columns.HIGHEST[number])), 0.3
    if cards[0] == cards[2]:
        yield ("triple", cards[0] == columns.GONE), 0.5
        return
    for card in cards:
        yield ("card", card), 0.4
    if pair != columns.NO_PAIR:
        yield ("pair", pair), 0.5
        yield ("pair", pair, hidden), 0.3
        yield "third", (columns.POINTS[number] + 5 * hidden - 2 * (pair - 2) - 5) / 12
