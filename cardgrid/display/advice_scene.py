"""Advice as plain data for a board: the hint, the heat map, and the panels that explain."""

from math import exp

from cardgrid.analysis.advice import Advice, Verdict, precision
from cardgrid.analysis.chance import kind_of
from cardgrid.analysis.reasons import shown
from cardgrid.analysis.review import LEAST_MISTAKE
from cardgrid.analysis.wording import in_words
from cardgrid.display import panels
from cardgrid.display.scene import (
    Block,
    Mark,
)
from cardgrid.engine.moves import Move
from cardgrid.expert.error_bars import errors
from cardgrid.i18n import number, say

_COOLING = {"margin": 3.0, "win": 0.04}  # a move that costs this much has a third of the heat


def hint(advice: Advice) -> str:
    """The reason for the best move in one sentence, which says how sure its value is."""
    verdict = advice[advice.best]
    return say(
        "{reason} (exact)." if verdict.exact else "{reason} (an estimate, {error}).",
        reason=verdict.reason.removesuffix("."),
        error=precision(advice.goal, verdict),
    )


def hint_mark(advice: Advice) -> dict[Move, Mark]:
    """A star and a ring, with no figure."""
    words = say("The best move: {move}.", move=in_words(advice.position, advice.best))
    return {advice.best: Mark("", words, best=True, heat=1.0)}


def certainty(goal: str, verdict: Verdict) -> str:
    if verdict.exact:
        return say("This value is exact.")
    return say("The expert's estimate, {error} (95% interval).", error=precision(goal, verdict))


def warnings(advice: Advice) -> list[str]:
    """The advice's notes, less the one that `certainty` has already given."""
    return [
        note
        for note in advice.notes
        if note != say("± marks the expert's estimate, with half a 95% interval.")
    ]


def solved(advice: Advice, move: Move) -> bool:
    """Is the cost of this move exact?"""
    return advice[move].exact and advice[advice.best].exact


def doubt(advice: Advice, move: Move) -> float:
    """The error of a move's cost."""
    if solved(advice, move):
        return 0.0
    return errors(advice.position, advice.goal, advice[advice.best].value).gap


def costly(advice: Advice, move: Move) -> bool:
    """Would a review call this move a mistake?"""
    return advice[move].cost >= max(LEAST_MISTAKE[advice.goal], doubt(advice, move))


def rival_move(advice: Advice) -> Move | None:
    """The next best move that is really different, if it is too close to be told from the best."""
    best = kind_of(advice.position, advice.best)
    other = next((move for move in advice if kind_of(advice.position, move) != best), None)
    return other if other and advice[other].cost <= doubt(advice, other) else None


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
