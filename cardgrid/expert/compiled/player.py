"""The expert at a compiled table: its knobs, its weights and its move."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardgrid.expert import network
from cardgrid.expert.compiled import final_turn, memory
from cardgrid.expert.compiled.policy import FULL_STRENGTH, decide
from cardgrid.expert.player import Expert
from cardgrid.kernel.compiling import compiled
from cardgrid.kernel.table import Table


def knobs(bot: object) -> tuple[int, int] | None:
    """An expert's level, and the tag of its brain."""
    return (bot._level, _tag(bot._weights)) if type(bot) is Expert else None


def weights(bots: Sequence[Any]) -> tuple[Any, Any]:
    """The brains of these experts, and a pad for the calling thread."""
    return _brains(frozenset(bot._weights for bot in bots)), memory.aligned(1, memory.PAD)


@compiled
def choose(table: Table, brains_and_pad: Any, row: Any) -> Any:
    """The code of the move of the expert whose kind and knobs are `row`."""
    brains, pads = brains_and_pad
    brain = 0
    while brains[brain].tag != row[2]:
        brain += 1
    if row[1] == FULL_STRENGTH and (table.turn + 1) % table.players == table.closer:
        return final_turn.choose(table, brains[brain].duel)
    return decide(table, brains[brain], pads[0], row[1])


def _tag(path: Path | None) -> int:
    return zlib.crc32(ascii(path).encode())


@lru_cache(maxsize=4)
def _brains(paths: frozenset[Path | None]) -> Any:
    brains = memory.aligned(len(paths), memory.BRAIN)
    for brain, path in zip(brains, paths, strict=True):
        memory.fill(brain, network.load(path))
        brain["tag"] = _tag(path)
    return brains
