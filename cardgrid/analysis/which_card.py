"""Which card should I turn over? A calculation that a student can follow, and the expert's view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardgrid._display import drawn_by
from cardgrid._errors import NotFound
from cardgrid.analysis.advice import playable
from cardgrid.analysis.chance import kind_of, shares
from cardgrid.analysis.column_model import ColumnAlone, Outcome
from cardgrid.analysis.values import untrained_note, values
from cardgrid.analysis.wording import beside
from cardgrid.engine.grid import COLUMNS, DOWN, FRESH, Cell
from cardgrid.engine.moves import CLEAR, DRAW, FLIP, KEEP, Move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.rules import whole
from cardgrid.engine.turns import advance
from cardgrid.i18n import number, say
from cardgrid.odds.cards import drawable

HARDLY = 0.2  # points: a gap below this hardly matters
TURNS, MAX_TURNS = 3, 30  # a round gives each of the four columns about three turns


@dataclass(frozen=True)
class Choice:
    """Face-down cards that are as good as each other, and what turning one over is worth.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[4])
    >>> choice = cg.which_card(position)["B2"]
    >>> choice.where, round(choice.worth, 2)
    ('beside your 9', 1.11)
    """

    cells: tuple[str, ...]
    where: str  # "beside your pair of 7s"
    blind: float  # the column's best mean score if you do not look
    plan: str  # what you would then do with the next card
    outcomes: tuple[Outcome, ...]  # if you look
    expert: float  # points of margin behind the expert's favourite: 0 for that one

    @property
    def knowing(self) -> float:
        """The column's best mean score if you look."""
        return sum(outcome.chance * outcome.score for outcome in self.outcomes)

    @property
    def worth(self) -> float:
        """The points that knowing the card saves."""
        return round(self.blind - self.knowing, 12) + 0.0


class Flips(Mapping[str, Choice]):
    """The face-down cards by cell, ranked by the calculation.

    choices: each different choice once, in the same order.
    best: the calculation's cell. expert_best: the expert's.
    first: "A1" on a grid with no card up, where the choices are those of the second card.
    verdict, hardly_matters, disagree, notes: what to make of it.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[4])
    >>> [choice.cells[0] for choice in cg.which_card(position).choices]
    ['C1', 'B2', 'A3', 'D3']
    """

    def __init__(self, position: Position, turns: int, choices: list[Choice]) -> None:
        self.position, self.turns = position, turns
        self.first = "A1" if position.grid == FRESH else None
        self.choices = tuple(sorted(choices, key=lambda c: (-round(c.worth, 9), c.expert)))
        self._cells = {cell: choice for choice in self.choices for cell in choice.cells}
        top, favourite = self.choices[0], min(self.choices, key=lambda choice: choice.expert)
        self.best, self.expert_best = top.cells[0], favourite.cells[0]
        self.hardly_matters = all(choice.expert < HARDLY for choice in choices)
        self.disagree = top.expert >= HARDLY
        self.verdict, self.notes = self._verdict(top, favourite), self._notes()

    def _verdict(self, top: Choice, favourite: Choice) -> str:
        if len(self.choices) == 1:
            return say(
                "{cell} is your only face-down card."
                if len(self) == 1
                else "The choice does not matter: your face-down cards are all alike, so {cell} "
                "will do.",
                cell=self.best,
            )
        facts = {
            "best": self._name(top),
            "expert": self._name(favourite),
            "gap": number(top.expert, 2),
            "stake": number(max(choice.expert for choice in self.choices), 2),
        }
        if self.hardly_matters:
            return say(
                "The choice hardly matters: the expert sees {stake} points between the best and "
                "the worst. The calculation picks {best}.",
                **facts,
            )
        if self.disagree:
            return say(
                "The two disagree: the calculation picks {best}, but the expert, who looks to the "
                "end of the round, rates {expert} {gap} points higher. Follow the expert.",
                **facts,
            )
        return say(
            "Turn over {best}: the calculation and the expert agree, and the worst choice costs "
            "about {stake} points."
            if top is favourite
            else "The calculation picks {best} and the expert {expert}, but only {gap} points lie "
            "between them; the worst choice costs about {stake}.",
            **facts,
        )

    def _name(self, choice: Choice) -> str:
        cell, where = choice.cells[0], choice.where
        if self.first:
            return say("{first} and {cell} ({where})", first=self.first, cell=cell, where=where)
        return say("{cell} ({where})", cell=cell, where=where)

    def _notes(self) -> tuple[str, ...]:
        notes = [
            " ".join(filter(None, (self._against_the_rule(), self._left_out()))),
            say(
                "The calculation is exact under one simplification, “the column on its own”: "
                "the card's column is played alone (turns: "
                "{turns}), with cards that come independently, in the proportions of this "
                "position. The expert's figures are estimates for the whole round.",
                turns=self.turns,
            ),
        ]
        notes.append(untrained_note(self.position, "margin"))
        if self.position.closer is not None:
            notes.append(
                say(
                    "This is your last turn: no card will come, so what you learn cannot help you "
                    "any more."
                )
            )
        elif self.position.grid.count(DOWN) == 1:
            notes.append(
                say(
                    "Turning up your last card ends the round: "
                    "cg.advise(position) says whether you should."
                )
            )
        return tuple(filter(None, notes))

    def _left_out(self) -> str:
        """What the calculation does not see, where it ranks a card above a clearly better one."""
        for rank, choice in enumerate(self.choices):
            overrated = any(choice.expert - later.expert >= HARDLY for later in self.choices[rank:])
            if overrated and (card := self._pair(choice)) is not None:
                return say(
                    "What the calculation misses about {cell}: if a third {card} comes, you will "
                    "put it there whatever lies underneath, and that cell is then face up for "
                    "free. A flip spent elsewhere brings you nearer to ending the round.",
                    cell=choice.cells[0],
                    card=number(card),
                )
        return (
            say(
                "What the calculation misses: in a real round your columns compete for the same "
                "cards, you may take the discard, and there is a race to end the round."
            )
            if self.disagree
            else ""
        )

    def _against_the_rule(self) -> str:
        """Lesson 09 and the strategy page say "beside a pair last". Which to trust, if not so?"""
        for rank, choice in enumerate(self.choices):
            others = [later for later in self.choices[rank:] if self._pair(later) is None]
            if others and (self._pair(choice) or 0) > 0:
                other = min(others, key=lambda later: later.expert)
                return say(
                    "The rule of thumb is “beside a pair last”, and the expert bears it out: it "
                    "prefers {other} to {cell}, which the calculation overrates."
                    if choice.expert - other.expert >= HARDLY
                    else "The rule of thumb is “beside a pair last”, but here the expert finds "
                    "{cell} about as good as {other}, or better.",
                    cell=choice.cells[0],
                    other=other.cells[0],
                )
        return ""

    def _pair(self, choice: Choice) -> int | None:
        """The value of the two equal cards in a choice's column."""
        column = self.position.grid.columns[COLUMNS.index(choice.cells[0][0])]
        faces = [card for card in column if isinstance(card, int)]
        return faces[0] if len(faces) == 2 and faces[0] == faces[1] else None

    def __getitem__(self, cell: str) -> Choice:
        if isinstance(cell, str) and cell.upper() in self._cells:
            return self._cells[cell.upper()]
        raise NotFound(
            say(
                "{cell} is not a card that can be turned over here. Choose among: {cells}.",
                cell=f"{cell!r:.20}",
                cells=", ".join(self),
            )
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        rows = (
            say(
                "{cells} ({where}): knowing is worth {worth}; behind the expert's choice by "
                "{expert}",
                cells=" ".join(choice.cells),
                where=choice.where,
                worth=number(choice.worth, 3),
                expert=number(choice.expert, 2),
            )
            for choice in self.choices
        )
        return "\n".join((self.verdict, *rows, *self.notes))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.analysis_html", "of_flips", self)


def which_card(position: Position, turns: int = TURNS) -> Flips:
    """Rank the mover's face-down cards by what it is worth to turn each one over.

    Args:
        position: one whose mover has a face-down card.
        turns: how many more turns the calculation gives to the card's column, from 1 to 30.

    >>> import cardgrid as cg
    >>> grids = ["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"]
    >>> position = cg.Position(grids, discard=[4])
    >>> cg.which_card(position).best
    'C1'
    """
    if DOWN not in playable(position).grid:
        raise ValueError(say("The player to move has no face-down card left to turn over."))
    position, turns = _settled(position), whole(turns, "turns", 1, MAX_TURNS)
    if position.grid == FRESH:
        return Flips(position, turns, _opening_pairs(position, turns))
    kinds: dict[tuple[str, ...], list[Move]] = {}
    for move in sorted(flip for flip in FLIP if position.grid[flip.slot] == DOWN):
        kinds.setdefault(kind_of(position, move), []).append(move)
    alone = _alone(position, turns)
    behind = _behind(_expert(position), [moves[0] for moves in kinds.values()])

    def choice(moves: list[Move]) -> Choice:
        slot = moves[0].slot
        column = position.grid.columns[slot % 4]
        blind = alone.score(column), alone.plan(column, slot % 4)
        outcomes = alone.outcomes(column, slot)
        return Choice(_cells(moves), beside(column), *blind, outcomes, behind[moves[0]])

    return Flips(position, turns, [choice(moves) for moves in kinds.values()])


def _alone(position: Position, turns: int) -> ColumnAlone:
    return ColumnAlone(position.rules, position.unseen(), drawable(position), turns)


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
    return {move: round(best - margins[move], 9) for move in moves}


def _cells(moves: list[Move]) -> tuple[str, ...]:
    return tuple(str(move.cell) for move in moves)


def _opening_pairs(position: Position, turns: int) -> list[Choice]:
    """The first card may as well be A1. The second is then in its column, or in another.

    Scores are those of columns A and B together, and an outcome is one of the first card.
    """
    same = [move for move in FLIP[1:] if move.slot % 4 == 0]
    other = sorted(move for move in FLIP if move.slot % 4)
    odds, alone = shares(position.unseen()), _alone(position, turns)
    margins = {card: _expert(advance(position, FLIP[0], card)) for card in odds}
    seconds = [same[0], other[0]]
    behind = _behind({m: sum(odds[c] * margins[c][m] for c in odds) for m in seconds}, seconds)

    def both(first: Cell, below: Cell, aside: Cell) -> float:
        return alone.score((first, below, DOWN)) + alone.score((aside, DOWN, DOWN))

    def choice(moves: list[Move], where: str) -> Choice:
        outcomes = []
        for first, chance in odds.items():
            score = sum(
                p * (both(first, card, DOWN) if moves is same else both(first, DOWN, card))
                for card, p in odds.items()
            )
            plan = say("turn up {cell}", cell=moves[0].cell)
            outcomes.append(Outcome(first, chance, score, plan))
        blind = both(DOWN, DOWN, DOWN)
        return Choice(_cells(moves), where, blind, "", tuple(outcomes), behind[moves[0]])

    return [choice(same, say("in one column")), choice(other, say("in two columns"))]
