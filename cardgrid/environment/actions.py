"""Moves by their numbers."""

from contextlib import suppress
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.engine.moves import CODES, MOVES, IllegalMove, Move
from cardgrid.engine.position import Position
from cardgrid.engine.turns import legal
from cardgrid.i18n import say

ACTIONS: tuple[Move, ...] = MOVES


def mask(position: Position, seat: int) -> NDArray[np.int8]:
    """1 for each action that this seat may play now."""
    allowed = np.zeros(len(ACTIONS), np.int8)
    if seat == position.turn:
        allowed.put([CODES[move] for move in position.moves()], 1)
    return allowed


def move_of(action: object, position: Position) -> Move:
    """The move that `action` stands for, or an IllegalMove that says what is wrong with it."""
    number = _number(action)
    try:
        return legal(position, ACTIONS[number])
    except IllegalMove as error:
        raise IllegalMove(
            say(
                'Action {action} is masked: observation["action_mask"] allows only {legal}. {why}',
                action=number,
                legal=str(sorted(CODES[move] for move in position.moves())),
                why=str(error),
            )
        ) from None


def _number(action: Any) -> int:
    with suppress(TypeError, ValueError, RuntimeError):  # PyTorch's, for a tensor of many numbers
        plain = action.item() if hasattr(action, "item") else action
        if not isinstance(plain, bool) and 0 <= (number := index(plain)) < len(ACTIONS):
            return number
    raise IllegalMove(
        say(
            "An action is one integer from 0 to {most}, not {action}. For a float, give int(x); "
            "for a score for each action, the argmax of the legal ones; for a move, "
            "ACTIONS.index(move).",
            most=len(ACTIONS) - 1,
            action=f"{action!r:.40}",
        )
    )
