"""Which card should I turn over? A calculation that a student can follow, and the expert's view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardgrid._display import drawn_by
from cardgrid.analysis.advice import playable
from cardgrid.analysis.chance import kind_of, shares
from cardgrid.analysis.knowing import OneMoreCard, Outcome, describe
from cardgrid.analysis.reasons import beside
from cardgrid.analysis.values import untrained_note, values
from cardgrid.engine.grid import COLUMNS, DOWN, FRESH
from cardgrid.engine.moves import CLEAR, DRAW, FLIP, KEEP, Move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.turns import advance
from cardgrid.odds.cards import drawable
from cardgrid.words import number, say

HARDLY = 0.1  # points: a gap below this hardly matters


@dataclass(frozen=True)
class Choice:
    """Face-down cards that are as good as each other, and what turning one over is worth."""

    cells: tuple[str, ...]
    where: str  # "beside a pair of 7s"
    outcomes: tuple[Outcome, ...]
    expert: float  # points of margin behind the expert's favourite: 0 for that one

    @property
    def worth(self) -> Fraction:
        """The points that knowing the card saves, if you had one more card to draw."""
        return sum((outcome.chance * outcome.gain for outcome in self.outcomes), Fraction(0))


class Flips(Mapping[str, Choice]):
    """The face-down cards by cell, ranked by the calculation.

    choices: each different choice once, in the same order.
    best: the calculation's cell. expert_best: the expert's.
    first: "A1" on a grid with no card up, where the choices are those of the second card.
    plan: what you would do with the next card, knowing nothing more.
    verdict, hardly_matters, disagree, notes: what to make of it.
    """

    def __init__(self, position: Position, choices: list[Choice], plan: str) -> None:
        self.position, self.plan = position, plan
        self.first = "A1" if position.grid == FRESH else None
        self.choices = tuple(sorted(choices, key=lambda c: (-c.worth, round(c.expert, 9))))
        self._cells = {cell: choice for choice in self.choices for cell in choice.cells}
        top, favourite = self.choices[0], min(self.choices, key=lambda c: round(c.expert, 9))
        self.best, self.expert_best = top.cells[0], favourite.cells[0]
        self._stake = max([float(top.worth - self.choices[-1].worth), *(c.expert for c in choices)])
        self.hardly_matters = self._stake < HARDLY
        self.disagree = top is not favourite and not self.hardly_matters
        self.verdict, self.notes = self._verdict(top, favourite), self._notes()

    def _verdict(self, top: Choice, favourite: Choice) -> str:
        if len(self.choices) == 1:
            return say("flips.only" if len(self) == 1 else "flips.alike", cell=self.best)
        if self.hardly_matters:
            return say("flips.hardly", limit=number(HARDLY, 1), expert=self._name(favourite))
        if self.disagree:
            names = {"best": self._name(top), "expert": self._name(favourite)}
            return say("flips.disagree", gap=number(top.expert, 2), **names)
        return say("flips.agree", best=self._name(top), stake=number(self._stake, 2))

    def _name(self, choice: Choice) -> str:
        key = "flips.pair_name" if self.first else "flips.name"
        return say(key, first=self.first, cell=choice.cells[0], where=choice.where)

    def _notes(self) -> tuple[str, ...]:
        notes = [say("flips.simplification"), untrained_note(self.position)]
        if self.position.closer is not None:
            notes.append(say("flips.last_turn"))
        elif self.position.grid.count(DOWN) == 1:
            notes.append(say("flips.closes"))
        return tuple(filter(None, notes))

    def __getitem__(self, cell: str) -> Choice:
        return self._cells[cell.upper() if isinstance(cell, str) else cell]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        rows = (
            say(
                "flips.row",
                cells=" ".join(choice.cells),
                where=choice.where,
                worth=number(choice.worth, 3),
                expert=number(choice.expert, 2),
            )
            for choice in self.choices
        )
        return "\n".join((self.verdict, *rows, *self.notes))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("verdicts", "of_flips", self)


def which_card(position: Position) -> Flips:
    """Rank the mover's face-down cards by what it is worth to turn each one over."""
    if DOWN not in playable(position).grid:
        raise ValueError(say("flips.none"))
    position = _settled(position)
    if position.grid == FRESH:
        return Flips(position, _opening_pairs(position), "")
    kinds: dict[tuple[str, ...], list[Move]] = {}
    for move in sorted(flip for flip in FLIP if position.grid[flip.slot] == DOWN):
        kinds.setdefault(kind_of(position, move), []).append(move)
    calculation = OneMoreCard(position)
    behind = _behind(_expert(position), [moves[0] for moves in kinds.values()])
    choices = [
        Choice(
            _cells(moves),
            beside(position.grid.columns[moves[0].slot % 4]),
            calculation.outcomes(moves[0].slot),
            behind[moves[0]],
        )
        for moves in kinds.values()
    ]
    return Flips(position, choices, describe(calculation.plan))


def _settled(position: Position) -> Position:
    """The mover's next chance to flip, if a column awaits `clear` or `keep`."""
    if not position.pending:
        return position
    negative = position.grid[COLUMNS.index(position.pending)] < 0
    return changed(advance(position, KEEP if negative else CLEAR, 0), turn=position.turn)


def _expert(position: Position) -> dict[Move, float]:
    """Each move's margin. Before the draw, suppose the card most worth throwing away."""
    if position.drawn is None and not position.opening:
        position = advance(position, DRAW, max(drawable(position)))
    return {move: found.value for move, found in values(position, "margin").items()}


def _behind(margins: Mapping[Move, float], moves: list[Move]) -> dict[Move, float]:
    best = max(margins[move] for move in moves)
    return {move: best - margins[move] for move in moves}


def _cells(moves: list[Move]) -> tuple[str, ...]:
    return tuple(str(move.cell) for move in moves)


def _opening_pairs(position: Position) -> list[Choice]:
    """The first card may as well be A1. The second is then in its column, or in another."""
    same = [move for move in FLIP[1:] if move.slot % 4 == 0]
    other = sorted(move for move in FLIP if move.slot % 4)
    after = {card: advance(position, FLIP[0], card) for card in sorted(position.unseen())}
    chances, margins = shares(position.unseen()), {card: _expert(p) for card, p in after.items()}
    seconds = [same[0], other[0]]
    mean = {move: sum(chances[card] * margins[card][move] for card in after) for move in seconds}
    behind, calculations = _behind(mean, seconds), {c: OneMoreCard(p) for c, p in after.items()}

    def choice(moves: list[Move], where: str) -> Choice:
        outcomes = [
            _averaged(position, card, calculation.outcomes(moves[0].slot))
            for card, calculation in calculations.items()
        ]
        return Choice(_cells(moves), where, tuple(outcomes), behind[moves[0]])

    return [choice(same, say("flips.same_column")), choice(other, say("flips.other_column"))]


def _averaged(position: Position, first: int, seconds: tuple[Outcome, ...]) -> Outcome:
    """The outcome of a first card: the mean over the second."""
    unseen = position.unseen()
    blind = sum((second.chance * second.blind for second in seconds), Fraction(0))
    knowing = sum((second.chance * second.knowing for second in seconds), Fraction(0))
    chance = Fraction(unseen[first], unseen.total())
    return Outcome(first, chance, blind, knowing, say("flips.then_second"))
