"""Advice as plain data for a board: the hint, the heat map, and the panels that explain."""

from math import exp

from cardgrid.analysis.advice import Advice, Verdict, precision
from cardgrid.analysis.chance import kind_of
from cardgrid.analysis.review import is_mistake
from cardgrid.analysis.wording import amount, in_words, is_clear, shown
from cardgrid.display import panels
from cardgrid.display.scene import (
    Block,
    Mark,
)
from cardgrid.engine.moves import Move
from cardgrid.i18n import number, say

_COOLING = {"margin": 3.0, "win": 0.04}  # a move that costs this much has a third of the heat


def hint_mark(advice: Advice) -> dict[Move, Mark]:
    """A star and a ring, with no figure."""
    words = say("The best move: {move}.", move=in_words(advice.position, advice.best))
    return {advice.best: Mark("", words, best=True, heat=1.0)}


def certainty(goal: str, verdict: Verdict) -> str:
    if verdict.exact:
        return say("This value is exact.")
    return say(
        "The values are estimates, {error} (95% interval). The gap between two moves has an "
        "error of its own.",
        error=precision(goal, verdict),
    )


def warnings(advice: Advice) -> list[str]:
    """The advice's notes, less the one that `certainty` has already given."""
    return [note for note in advice.notes if not note.startswith("±")]


def costly(advice: Advice, move: Move) -> bool:
    """Would a review call this move a mistake?"""
    return is_mistake(advice.goal, advice[move].cost, advice[move].cost_error)


def cost(advice: Advice, move: Move) -> str:
    """How far a move is behind the best, with the error of that."""
    return amount(advice.goal, advice[move].cost, advice[move].cost_error)


def rival_move(advice: Advice) -> Move | None:
    """The next best move that is really different, if it is too close to be told from the best."""
    best = kind_of(advice.position, advice.best)
    other = next((move for move in advice if kind_of(advice.position, move) != best), None)
    if other and not is_clear(advice.goal, advice[other].cost, advice[other].cost_error):
        return other
    return None


def heat_marks(advice: Advice, starred: Move | None = None) -> dict[Move, Mark]:
    """Each move's value. Its colour tells its cost on a fixed scale, so trifles look alike.

    starred: which of several equally best moves has the one star, if not the coach's own choice.
    """
    goal, marks = advice.goal, {}
    for move, verdict in advice.items():
        best = move == (starred or advice.best)
        label = say(
            "{move}: {value} ({precision}), the best move"
            if best
            else "{move}: {value} ({precision})",
            move=in_words(advice.position, move),
            value=shown(goal, verdict.value),
            precision=precision(goal, verdict),
        )
        figure = 100 * verdict.value if goal == "win" else verdict.value
        heat = round(exp(-verdict.cost / _COOLING[goal]), 2)
        text = number(figure, 1, signed=goal != "win" and abs(figure) >= 0.05)
        marks[move] = Mark(text, label, best, heat)
    return marks


def legend(advice: Advice) -> list[Block]:
    """Blocks that say what the `heat_marks` mean."""
    words = say(
        "On the cards: your chance to win the game after each move, in %."
        if advice.goal == "win"
        else "On the cards: the margin of each move, your rivals' mean round score minus yours. "
        "Higher is better."
    )
    if advice.position.drawn is not None and advice.position.grid.face_down:
        words += " " + say("↻ is a flip: click the discard pile to see them all.")
    return [panels.text(words), panels.scale(say("costly"), say("★ best"))]
