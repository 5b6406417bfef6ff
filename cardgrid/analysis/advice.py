"""Every legal move, ranked: exactly where the game is solved, and by the expert elsewhere."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardgrid._display import drawn_by
from cardgrid.analysis.close_calls import FEWEST_ROLLOUTS, refined
from cardgrid.analysis.reasons import Reasons
from cardgrid.analysis.values import Value, goal_meaning, known_goal, untrained_note, values
from cardgrid.analysis.wording import figure, in_words, likelihood, shown
from cardgrid.engine.dealer import MAX_SEED
from cardgrid.engine.moves import ByMove, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import whole
from cardgrid.engine.turns import legal
from cardgrid.i18n import language, number, say, speaking
from cardgrid.odds.cards import checked
from cardgrid.odds.forgotten import forgets_discards

MAX_ROLLOUTS = 100_000


class _WhenRead:
    """A field of text that may be given as a function, which is called when it is first read."""

    def __get__(self, verdict: object, _: type) -> str:
        if verdict is None:
            raise AttributeError("reason")  # which tells `dataclass` that it has no default
        if callable(work_out := vars(verdict)["reason"]):
            vars(verdict)["reason"] = work_out()
        return str(vars(verdict)["reason"])

    def __set__(self, verdict: object, reason: str | Callable[[], str]) -> None:
        vars(verdict)["reason"] = reason


@dataclass(frozen=True)
class Verdict:
    """What one move is worth to the mover. Higher is better.

    >>> import cardgrid as cg
    >>> grids = ["2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 6 0 3 / 6 1 -2 2 / ? 4 ? 0"]
    >>> position = cg.Position(grids, discard=[12, 10, 8], drawn=6)
    >>> verdict = cg.advise(position)["flip C3"]
    >>> round(verdict.value, 1), verdict.exact, round(verdict.doubled, 2)
    (-20.0, True, 0.71)
    """

    value: float  # the margin in points, or the chance to win
    exact: bool
    error: float  # half a 95% interval; 0 when exact
    cost: float  # how far it is behind the best move
    reason: _WhenRead = _WhenRead()  # one sentence: see `Advice.why`
    doubled: float | None  # type: ignore[misc]  # at a round's end: the closer's chance of that
    rollouts: int  # type: ignore[misc]  # how many times the move was played out
    cost_error: float = 0.0  # half a 95% interval of the cost
    doubled_error: float | None = None  # and of `doubled`; 0 when exact

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"reason": self.reason}


class Advice(ByMove[Verdict]):
    """A verdict for each legal move, best first. `notes` say what the numbers rest on.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> advice = cg.advise(position)
    >>> advice[advice.best].cost
    0.0
    """

    def __init__(self, position: Position, goal: str, found: dict[Move, Value]) -> None:
        self.position, self.goal, self.best = position, goal, next(iter(found))
        self.notes, self._reasons = _notes(position, goal, found), Reasons(position, goal, found)
        super().__init__({move: _verdict(self._reasons, move) for move in found})

    def why(self, move: str, other: str | None = None) -> str:
        """Why a move beats another, or falls behind it: the gap, its error and its cause.

        Args:
            move: a legal move, such as "swap C1".
            other: the one to compare it with. By default that is the best move, and the best
                is compared with the next that is really different.

        >>> import cardgrid as cg
        >>> grids = ["1 4 8 0 / 2 ? ? ? / ? ? ? ?", "8 1 ? ? / 8 ? ? ? / ? ? ? ?"]
        >>> advice = cg.advise(cg.Position(grids, [9], drawn=0, rules=cg.Rules.official()))
        >>> print(advice.why("swap C1"))
        6.9... behind “put the 0 on D2”, because it hands a third 8 to the next player.
        """
        first = legal(self.position, move)
        second = None if other is None else legal(self.position, other)
        return self._reasons.why(first, None if second == first == self.best else second)

    def __repr__(self) -> str:
        lines = sheet(self)
        wide = [max(map(len, column)) for column in zip(*lines, strict=True)]
        rows = (
            "  ".join((move.ljust(wide[0]), *map(str.rjust, rest, wide[1:]))).rstrip()
            for move, *rest in lines
        )
        best = f"{self.best}: {self[self.best].reason}"
        return "\n".join((best, *rows, goal_meaning(self.goal), *self.notes))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.analysis_html", "of_advice", self)


def advise(
    position: Position, goal: str = "margin", rollouts: bool | int = False, seed: int = 0
) -> Advice:
    """Rank every legal move.

    Args:
        position: where someone is to move, such as `game.position`.
        goal: "margin", the rivals' mean round score minus the mover's, or "win", the chance to win.
        rollouts: True plays the close calls out for about two seconds; a number, that often each.
        seed: for the cards that rollouts deal.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[7])
    >>> print(cg.advise(position).best)
    take A3
    """
    playable(position)
    goal, seed = known_goal(goal), whole(seed, "seed", 0, MAX_SEED)
    count = None
    if rollouts is not True and rollouts:
        count = whole(rollouts, "rollouts", FEWEST_ROLLOUTS, MAX_ROLLOUTS)
    found = values(position, goal)
    return Advice(
        position, goal, refined(position, goal, found, count, seed) if rollouts else found
    )


def playable(position: Position) -> Position:
    if checked(position).over:
        raise ValueError(
            say(
                "Play is over, so there is no move to advise. "
                "Look back with cg.review(game), or start a new game."
                if max(position.totals) >= position.rules.target
                else "Nobody is to move: a round is over, or not yet dealt. A real game goes on "
                "with its next line, such as “reveal 3 0 12” or “discard 5”."
            )
        )
    return position


def precision(goal: str, verdict: Verdict) -> str:
    """The word "exact", or the error of the value, such as "± 1.3", never rounded to nothing."""
    if verdict.exact:
        return say("exact")
    if goal == "win":
        return say("± {error}%", error=number(max(0.1, 100 * verdict.error), 1))
    return say("± {error}", error=number(max(0.1, verdict.error), 1))


def reasons_of(advice: Advice, names: Sequence[str]) -> Reasons:
    """The advice's reasons, for a caller who knows the players' names."""
    return Reasons(advice.position, advice.goal, advice._reasons.found, names)


def sheet(advice: Advice) -> list[list[str]]:
    """Headings, then each move: its gap to the best, its value, and any chance of doubling."""
    goal = advice.goal
    lines = [
        [
            say("Move"),
            say("Behind (wins in 100)" if goal == "win" else "Behind (points)"),
            say("Chance to win" if goal == "win" else "Margin"),
            say("Closer doubled"),
        ]
    ]
    for move, v in advice.items():
        gap = say("best") if move == advice.best else figure(goal, v.cost, v.cost_error)
        doubled = "" if v.doubled is None else likelihood(v.doubled, v.doubled_error)
        lines.append([move, gap, f"{shown(goal, v.value)} {precision(goal, v)}", doubled])
    return lines if any(line[-1] for line in lines[1:]) else [line[:-1] for line in lines]


def _verdict(reasons: Reasons, move: Move) -> Verdict:
    value, (cost, cost_error) = reasons.found[move], reasons.gap(reasons.best, move)
    return Verdict(
        value=value.value,
        exact=value.exact,
        error=value.error,
        cost=cost,
        reason=partial(_reason, reasons, move, language()),
        doubled=value.doubled,
        rollouts=value.rollouts,
        cost_error=cost_error,
        doubled_error=value.doubled_error,
    )


def _reason(reasons: Reasons, move: Move, lang: str) -> str:
    with speaking(lang):
        return reasons.why(move)


def cautions(position: Position, goal: str, every: Iterable[Value]) -> list[str]:
    """What may put these values further off than their errors say."""
    said = []
    if not all(value.exact for value in every):
        said.append(untrained_note(position, goal))
    if forgets_discards(position):
        said.append(say("Cards are missing from the discards, and are counted as unseen."))
    return list(filter(None, said))


def _notes(position: Position, goal: str, found: dict[Move, Value]) -> tuple[str, ...]:
    every, notes = found.values(), cautions(position, goal, found.values())
    if any(value.goes_on for value in every):
        notes.append(
            say(
                "Moves that settle this round are worked out to its end, but the rest of the game "
                "is the expert's estimate."
            )
        )
    if any(value.method == "sampled" for value in every):
        notes.append(say("The end of the round is worked out on a sample of the possible deals."))
    if any(value.assumes_play for value in every):
        notes.append(say("Each rival is taken to play a good last turn, for the same goal."))
    if any(value.method == "learned" for value in every):
        notes.append(say("± marks the expert's estimate, with half a 95% interval."))
    elif not all(value.exact for value in every):
        notes.append(say("± is half a 95% interval."))
    if count := max(value.rollouts for value in every):
        moves = ", ".join(in_words(position, move) for move in found if found[move].rollouts)
        notes.append(
            say("Played out {count} times each: {moves}.", count=number(count), moves=moves)
        )
    return tuple(notes)
