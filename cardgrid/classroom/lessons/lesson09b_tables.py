"""The tables of costs of lesson 09b, and the controls that show them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from cardgrid.analysis.advice import advise
from cardgrid.analysis.column_model import ColumnAlone
from cardgrid.analysis.solitaire import solitaire
from cardgrid.classroom import (
    Chart,
    choice,
    control,
    slider,
    tabulate,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.grid import DOWN, Cell
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.i18n import number, say, say_as
from cardgrid.odds import Distribution

RULES = Rules.official()
CARD = Distribution(RULES.deck)
CARDS = [card for card, copies in RULES.deck.items() for _ in range(copies)]
TOY, OTHER_TOY = (0, 6, 15), (0, 9, 12)  # decks small enough to solve by hand

Row = Mapping[int, float]  # what a cell costs, by the card that it shows


@cache
def toy(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> Fraction:
    """One cell's cost, when the cards of `deck` are equally likely.

    Args:
        cell: the card that shows there, or "?".
        turns: how many turns are left.
        deck: the values that a card may have.
    """
    if turns:
        return Fraction(sum(toy_choices(cell, turns, deck)), len(deck))
    return Fraction(sum(deck), len(deck)) if cell == DOWN else Fraction(cell)


def toy_refused(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> Fraction:
    """The cell's cost once the drawn card is thrown away, which turns it up."""
    shown = deck if cell == DOWN else (cell,)
    return Fraction(sum(toy(card, turns - 1, deck) for card in shown), len(shown))


def toy_choices(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> list[Fraction]:
    return [min(toy(card, turns - 1, deck), toy_refused(cell, turns, deck)) for card in deck]


def flip_cost(row: Row) -> float:
    """What a flip costs, with the real deck.

    Args:
        row: what a cell then costs, by the card that it shows.
    """
    return sum(row[card] for card in CARDS) / len(CARDS)


def limit(row: Row) -> int:
    """The highest card that costs less than a flip.

    Args:
        row: what a cell then costs, by the card that it shows.
    """
    flip = flip_cost(row)
    return max(card for card in row if row[card] < flip)


def playing_on(turns: int) -> float:
    """An untouched column's cost, if play goes on once it is all face up.

    Args:
        turns: how many turns it gets.
    """
    return ColumnAlone(RULES, RULES.deck, RULES.deck, turns).score((DOWN,) * 3)


def shows(card: int, turns: int) -> Fraction:
    """A face-up cell ends with the lowest of its card and the draws."""
    steps = range(min(CARD), card)
    return steps.start + sum(
        (Fraction(sum(c > v for c in CARDS), len(CARDS)) ** turns for v in steps), Fraction(0)
    )


def step_back() -> Control:
    """The toy deck's table, a row at a time, with the sums that made the last row."""
    cells: list[Cell] = [*TOY, DOWN]
    names = [*(say("Shows {card}", card=card) for card in TOY), say("Face down")]

    def working(cell: Cell, name: str, turns: int) -> list[str]:
        refused = toy_refused(cell, turns)
        picks = [
            (
                say("keep it: {score}", score=score)
                if score < refused
                else say("refuse it: {score}", score=score)
            )
            for score in toy_choices(cell, turns)
        ]
        return [name, *picks, str(toy(cell, turns))]

    def draw(turns: int) -> list[object]:
        rows = [[left, *(str(toy(cell, left)) for cell in cells)] for left in range(turns + 1)]
        table = tabulate(rows, [say("Turns left"), *names])
        if not turns:
            return [
                table,
                say(
                    "With no turn left there is nothing to choose. Slide to the right to step back."
                ),
            ]
        heads = [say("The cell"), *(say("You draw {card}", card=c) for c in TOY)]
        sums = [working(cell, name, turns) for cell, name in zip(cells, names, strict=True)]
        how = say(
            "**How row {now} is made from row {before}.** If you keep the drawn card, look it up "
            "in row {before}. If you refuse it, look up your own card. A face-down cell is then "
            "flipped, which costs {flip} on average. Take the lower cost.",
            now=turns,
            before=turns - 1,
            flip=toy_refused(DOWN, turns),
        )
        return [table, how, tabulate(sums, [*heads, say("Expected value")])]

    return control(draw, turns=slider(say("Turns left"), range(4), start=1))


def keep_or_flip(table: Sequence[Row]) -> Control:
    """One row of the notebook's table, against the cost of a flip.

    Args:
        table: for each number of turns left, what a cell costs by the card that it shows.
    """

    def draw(turns: int) -> Chart:
        row = dict(sorted(table[turns].items()))
        flip, highest = flip_cost(row), limit(row)
        chart = Chart(
            say(
                "Keep a card of {card} or less (turns to come: {turns})",
                card=number(highest),
                turns=turns,
            ),
            x=say("Card drawn"),
            y=say("Cost if you keep it (points)"),
            text=say(
                "A flip costs {flip}. The highlighted cards cost less. Exact for one cell on its "
                "own.",
                flip=number(flip, 2),
            ),
        )
        chart.bars(row, highlight=[card for card in row if card <= highest])
        return chart.mark(say("Cost of a flip"), y=flip)

    return control(draw, turns=slider(say("Turns to come"), range(len(table)), start=3))


def ask_the_expert(position: Position) -> Shown:
    """What the expert does with each middling card, here and on a last turn.

    Args:
        position: an early one for two players, with C1 face down.
    """
    closed = "2 0 5 3 / 1 -1 3 0 / 4 0 6 2"

    def move(card: int, last: bool) -> str:
        grids = [position.grid, closed if last else position.grids[1]]
        here = Position(
            grids, position.discard, drawn=card, closer=1 if last else None, rules=position.rules
        )
        advice = advise(here, goal="margin")
        return (
            say_as("drawn card", "keep")
            if advice["swap C1"].value > advice["flip C1"].value
            else say_as("drawn card", "flip")
        )

    cards = range(1, 7)
    rows = {
        say("Early in the round"): [move(card, False) for card in cards],
        say("On your last turn"): [move(card, True) for card in cards],
    }
    return tabulate(rows, [say("Card drawn"), *map(str, cards)])


def two_columns() -> Control:
    """The two flips of a solved two-column solitaire, with a 12 in hand."""
    solved = solitaire(2, 8)

    def draw(known: str, turns: int) -> list[object]:
        scores = solved.options([known, "? ? ?"], max(CARD), turns + 1)
        beside, away = scores["flip A3"], scores["flip B1"]
        gap = round(beside - away, 2)
        size = number(abs(gap), 2)
        if not gap:
            finding = say("The two looks are equally good, to two decimals.")
        elif gap > 0:
            finding = say(
                "The look in the untouched column is better, by **{gap}** points.", gap=size
            )
        else:
            finding = say("Here the look in column A is better, by **{gap}** points.", gap=size)
        rows = {f"A: {known}": beside, "B: ? ? ?": away}
        heads = [say("You look in"), say("Expected cost of both columns")]
        return [tabulate(rows, heads), finding]

    return control(
        draw,
        known=choice(say("Column A"), ["0 1 ?", "9 ? ?", "4 11 ?", "7 7 ?"]),
        turns=slider(say("Turns left"), range(solved.turns), start=5),
    )
