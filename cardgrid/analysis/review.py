"""Bad luck or bad play? A game's result, split move by move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from cardgrid._display import drawn_by
from cardgrid.analysis.final_scores import Floats
from cardgrid.analysis.luck import Scale
from cardgrid.analysis.reasons import Reasons
from cardgrid.analysis.values import gap_error, known_goal, untrained_note, values
from cardgrid.analysis.wording import amount, in_words, is_clear, is_you, seat_label, turn_of, when
from cardgrid.engine.game import Game, steps
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import whole
from cardgrid.i18n import number, percent, say

LEAST_MISTAKE = {"margin": 0.5, "win": 0.01}
PARTS = ("start", "luck", "skill", "rivals", "unexplained", "result")


@dataclass(frozen=True)
class Step:
    """One move of the game, judged on what its player could see. A mistake is a puzzle.

    >>> import cardgrid as cg
    >>> game = cg.Game(2, seed=1)
    >>> for _ in range(12):
    ...     game = game.play(cg.bots.random()(game.position))
    >>> step = cg.review(game).steps[0]
    >>> step.number, step.round, step.turn, step.cost >= 0
    (1, 1, 0, True)
    """

    number: int  # from 1, through the whole game
    round: int  # from 1
    seat: int
    position: Position  # before the move
    played: Move
    better: Move  # the best move, which may be the one played
    cost: float  # how far the move played is behind it
    exact: bool  # are both values exact?
    mistake: bool  # is the cost more than a trifle, and more than its own error?
    luck: tuple[float, ...]  # what the cards that the move showed were worth to each seat
    goal: str
    cost_error: float = 0.0  # half a 95% interval
    names: tuple[str, ...] = ()  # the players'
    turn: int = 0  # the player's own, from 1 in each round; 0 in the opening

    @property
    def reason(self) -> str:
        """How the move played compares with the best, and why."""
        found = values(self.position, self.goal)
        return Reasons(self.position, self.goal, found, self.names).why(self.played)


@dataclass(frozen=True)
class Account:
    """One player's result: start + luck + skill + rivals + unexplained."""

    name: str
    start: float  # what the seat was worth before anyone moved
    luck: float  # every card shown, the rivals' too
    skill: float  # minus the cost of the player's own moves: 0 at best
    rivals: float  # the player's share of what the rivals' moves cost them
    unexplained: float  # the expert changing its mind, with no card or move to account for it
    result: float


class Review:
    """A game, judged.

    players: an Account for each seat.
    steps: every move. mistakes: the costly ones, worst first.
    chances: each seat's chance to win, at the start and after each move.

    >>> import cardgrid as cg
    >>> game = cg.Game(2, seed=1)
    >>> for _ in range(12):
    ...     game = game.play(cg.bots.random()(game.position))
    >>> review = cg.review(game)
    >>> len(review.players), len(review.steps), len(review.chances)
    (2, 12, 13)
    """

    def __init__(self, game: Game, goal: str, reached: Callable[[int], None] | None = None) -> None:
        """`reached` is told the number of each round, as work on it begins."""
        self.game, self.goal = game, goal
        scale, story = Scale(goal), steps(game)
        judged: list[Step] = []
        for finished, moves in groupby(story, key=lambda step: len(step[0].rounds)):
            if reached:
                reached(finished + 1)
            judged += [_judged(n, *step, scale) for n, step in enumerate(moves, len(judged) + 1)]
        self.steps = tuple(judged)
        moments = [before for before, _, _ in story] + [game]
        self.chances = tuple(scale.chances(moment.position) for moment in moments)
        self.players = self._accounts(scale, *_start_and_result(moments, scale))
        self.mistakes = tuple(sorted((s for s in self.steps if s.mistake), key=lambda s: -s.cost))
        notes = (
            say(
                "The result is the chance to win; its parts are in wins out of 100, and are the "
                "expert's estimates."
                if goal == "win"
                else "The result is the margin in points: the rivals' mean score minus the "
                "player's own. Its parts are the expert's estimates."
            ),
            ""
            if game.over
            else say("The game is not over, so the result includes an estimate of what is left."),
            say(
                "Start is what a seat is worth before anyone moves, from the order of play and "
                "the cards already on show."
            ),
            say(
                "Luck is every card shown, the rivals' too. "
                "Skill is what the player's own moves cost: 0 is the best. Rivals' slips are what "
                "the others gave away. Unexplained is the expert's own inconsistency."
            ),
            untrained_note(game.position, goal),
        )
        self.notes = tuple(filter(None, notes))

    def worst(self, count: int = 3, seat: int | None = None) -> tuple[Step, ...]:
        """The costliest mistakes, of one seat or of all.

        Args:
            count: how many at most.
            seat: only this seat's, from 0.

        >>> import cardgrid as cg
        >>> game = cg.Game(2, seed=1)
        >>> for _ in range(12):
        ...     game = game.play(cg.bots.random()(game.position))
        >>> [step.seat for step in cg.review(game).worst(1, seat=0)]
        [0]
        """
        seat = None if seat is None else whole(seat, "seat", 0, len(self.players) - 1)
        chosen = [step for step in self.mistakes if seat in (None, step.seat)]
        return tuple(chosen[: whole(count, "count", 0, 10**6)])

    def _accounts(self, scale: Scale, start: Floats, result: Floats) -> tuple[Account, ...]:
        luck, skill, rivals = np.zeros((3, len(start)))
        for step in self.steps:
            luck += step.luck
            skill[step.seat] -= step.cost
            rivals += step.cost * scale.shares(step.position, step.seat)
        unexplained = result - start - luck - skill - rivals
        rows = np.column_stack((start, luck, skill, rivals, unexplained, result)).tolist()
        return tuple(Account(name, *row) for name, row in zip(self.game.players, rows, strict=True))

    def __repr__(self) -> str:
        rows = [
            say(
                "{name}: {result} = start {start}, luck {luck}, skill {skill}, rivals' slips "
                "{rivals}, unexplained {unexplained}",
                name=seat_label(player.name),
                **dict(zip(PARTS, figures(self, player), strict=True)),
            )
            for player in self.players
        ]
        worst = (_noted(self, step) for step in self.worst())
        return "\n".join((*rows, *worst, *self.notes))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.analysis_html", "of_review", self)

    def _ipython_display_(self) -> None:
        drawn_by("widgets.puzzle", "show_review", self)


def review(game: Game, goal: str = "margin") -> Review:
    """Split each player's result into luck and skill, and find the mistakes.

    Args:
        game: a `Game`, finished or not.
        goal: "margin" counts in points, "win" in chances to win the game.

    >>> import cardgrid as cg
    >>> game = cg.Game(2, seed=1)
    >>> for _ in range(12):
    ...     game = game.play(cg.bots.random()(game.position))
    >>> cg.review(game).players[0].skill < 0  # random moves cost points
    True
    """
    if not isinstance(game, Game):
        raise ValueError(
            say(
                "A review needs a whole Game, such as table.game or cg.load(path), not a {kind}.",
                kind=type(game).__name__,
            )
        )
    return Review(game, known_goal(goal))


def is_mistake(goal: str, cost: float, error: float) -> bool:
    """Is a cost more than a trifle, and more than its own error?"""
    return cost >= LEAST_MISTAKE[goal] and is_clear(goal, cost, error)


def clue(step: Step) -> str:
    """What made a move worse than the best, which it leaves to be found; or nothing."""
    found = values(step.position, step.goal)
    return Reasons(step.position, step.goal, found, step.names).clue(step.played)


def headings() -> list[str]:
    """What stands over a player's name and their `figures`."""
    return [
        say("Player"),
        say("Start"),
        say("Luck"),
        say("Skill"),
        say("Rivals' slips"),
        say("Unexplained"),
        say("Result"),
    ]


def figures(review: Review, player: Account) -> list[str]:
    """A player's PARTS as text, rounded so that they still add up."""
    unit = 1000 if review.goal == "win" else 10
    parts = {part: round(getattr(player, part) * unit) for part in PARTS}
    parts["unexplained"] += parts["result"] - sum(parts[part] for part in PARTS[:-1])
    return [
        percent(size / unit, 1)
        if review.goal == "win" and part in ("start", "result")
        else number(size / 10, 1, signed=size != 0)
        for part, size in parts.items()
    ]


def headline(review: Review, step: Step) -> str:
    """A mistake in one line. It leaves the better move to be found."""
    name = review.players[step.seat].name
    return say(
        "{when}: you chose to {move}, which cost {cost}."
        if is_you(name)
        else "{when}: {name} chose to {move}, which cost {cost}.",
        when=when(step.round, step.turn),
        name=name,
        move=in_words(step.position, step.played),
        cost=_cost(step),
    )


def _noted(review: Review, step: Step) -> str:
    """A mistake, as Python writes it, and its reason."""
    name = review.players[step.seat].name
    return say(
        "{when}: you played “{played}”. {reason}"
        if is_you(name)
        else "{when}: {name} played “{played}”. {reason}",
        when=when(step.round, step.turn),
        name=name,
        played=step.played,
        reason=step.reason,
    )


def _cost(step: Step) -> str:
    cost = amount(step.goal, step.cost, step.cost_error)
    return cost if step.cost_error else say("{cost} on average (exact)", cost=cost)


def _judged(n: int, before: Game, move: Move, after: Game, scale: Scale) -> Step:
    position, goal = before.position, scale.goal
    found = values(position, goal)
    better = next(iter(found))
    cost = round(found[better].value - found[move].value, 10) + 0.0
    exact = found[better].exact and found[move].exact
    error = gap_error(position, goal, found[better], found[move])
    return Step(
        number=n,
        round=len(before.rounds) + 1,
        seat=position.turn,
        position=position,
        played=move,
        better=better if cost else move,
        cost=cost,
        exact=exact,
        mistake=is_mistake(goal, cost, error),
        luck=tuple(scale.luck(before, move, after, seed=n).tolist()),
        goal=goal,
        cost_error=error,
        names=before.players,
        turn=turn_of(before),
    )


def _start_and_result(moments: Sequence[Game], scale: Scale) -> tuple[Floats, Floats]:
    """Chances to win run through the whole game; margins add up over its rounds."""
    first, game = moments[0].position, moments[-1]
    if scale.goal == "win":
        return np.array(scale.chances(first)), np.array(scale.chances(game.position))
    openings = {len(m.rounds): m.position for m in reversed(moments) if not m.position.over}
    results = [scale.scored(first, played.closer, played.scores) for played in game.rounds]
    results += [scale.standing(game.position)] if len(game.rounds) in openings else []
    nothing = np.zeros(len(game.players))
    return sum(map(scale.standing, openings.values()), nothing), sum(results, nothing)
