"""What a look is worth in the small games of lesson 09, and the controls that show it."""

from collections.abc import Mapping
from fractions import Fraction

from cardgrid.analysis.advice import advise
from cardgrid.analysis.wording import beside
from cardgrid.classroom import (
    Chart,
    control,
    slider,
    tabulate,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.lesson09b_tables import (
    CARD,
)
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.grid import COLUMNS, DOWN, Cell, Grid
from cardgrid.engine.position import Position
from cardgrid.i18n import number, percent, say

GRID = Grid("0 7 ? 3 / 1 7 ? -1 / ? ? ? ?")
FLIPS = ("A3", "B3", "C1", "D3")
MATCH, HALF = 8, Fraction(1, 2)  # the next card drawn, and how often a pair is completed


def peek_cost(held: int) -> Fraction:
    return CARD.expect(lambda hidden: min(held, hidden))


def look(held: int) -> Fraction:
    return min(Fraction(held), CARD.mean) - peek_cost(held)


def _column(grid: Grid, cell: str) -> tuple[Cell, ...]:
    return grid.columns[COLUMNS.index(cell[0])]


def pair_costs(cell: str, card: int = MATCH, cleared: Fraction = HALF) -> tuple[Fraction, Fraction]:
    """The column's cost once `cell` shows `card`: as it stands, and with a second such card."""
    others = list(_column(GRID, cell))
    others.remove(DOWN)
    low, high = sorted(CARD.mean if other == DOWN else Fraction(other) for other in others)
    paired = low == high and DOWN not in others
    return (low + high + card) * (1 - cleared * paired), (low + 2 * card) * (1 - cleared)


def pair_value(cell: str, card: int = MATCH, cleared: Fraction = HALF) -> Fraction:
    before, after = pair_costs(cell, card, cleared)
    return CARD[card] * max(before - after, Fraction(0))


def named(grid: Grid, cell: str) -> str:
    return say("{cell}, {where}", cell=cell, where=beside(_column(grid, cell)))


def in_hand() -> Control:
    """What a look is worth for each card in hand, with the working for one of them."""
    worths = {held: look(held) for held in CARD}

    def draw(held: int) -> Chart:
        blind, peek = round(min(Fraction(held), CARD.mean), 2), round(peek_cost(held), 2)
        if not worths[held]:
            story = say("No hidden card would change your move.")
        elif held < CARD.mean:
            story = say("Blind always covers the hidden card, even when it is the lower one.")
        else:
            story = say("Blind always leaves the hidden card, even when it is the higher one.")
        costs = say(
            "Expected costs: Blind {blind}, Peek {peek}.",
            blind=number(blind, 2),
            peek=number(peek, 2),
        )
        return Chart(
            say(
                "Holding {card}, you save {worth} points by looking",
                card=number(held),
                worth=number(blind - peek, 2),
            ),
            x=say("Card in your hand"),
            y=say("Worth of a look (points)"),
            text=f"{costs} {story}",
        ).bars(worths, highlight=[held])

    return control(draw, held=slider(say("Card in your hand"), list(CARD), start=4))


def beside_the_expert(values: Mapping[str, float], position: Position) -> Shown:
    """The notebook's pair values, best first, with what each flip loses by the expert's estimate.

    Args:
        values: the pair value of each cell.
        position: one with a drawn card in hand.
    """
    advice = advise(position, goal="margin")

    def loss(cell: str) -> str:
        verdict = advice[f"flip {cell}"]
        if not verdict.cost:
            return say("its choice")
        return f"{number(verdict.cost, 1)} ± {number(verdict.cost_error, 1)}"

    ranked = sorted(values, key=values.__getitem__, reverse=True)
    rows = [(named(position.grid, cell), float(values[cell]), loss(cell)) for cell in ranked]
    return tabulate(
        rows, [say("Turn over"), say("Your pair value"), say("Points lost, says the expert")]
    )


def what_if() -> Control:
    """The four pair values under other assumptions."""
    labels = {
        cell: f"{cell} ({' '.join(map(str, _column(GRID, cell)))})".replace("-", "−")
        for cell in FLIPS
    }

    def draw(cleared: Fraction, card: int) -> Chart:
        values = {cell: pair_value(cell, card, cleared) for cell in FLIPS}
        best = max(values, key=values.__getitem__)
        if values[best]:
            title = say("{cell} has the highest pair value", cell=best)
        else:
            title = say("No pair is worth making, so the column does not matter")
        return Chart(
            title,
            x=say("Turn over"),
            y=say("Pair value (points)"),
            text=say(
                "The next card is {card}, and a column with a pair costs {share} of its sum.",
                card=number(card),
                share=percent(1 - cleared, 0),
            ),
            y_range=(0, 1.1),
        ).bars({labels[cell]: value for cell, value in values.items()}, highlight=[labels[best]])

    shares = {percent(Fraction(n, 10), 0): Fraction(n, 10) for n in range(9)}
    return control(
        draw,
        cleared=slider(say("Pairs completed"), shares, start=HALF),
        card=slider(say("Next card"), range(MATCH, 13), start=MATCH),
    )
