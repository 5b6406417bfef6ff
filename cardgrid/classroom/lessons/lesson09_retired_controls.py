"""The controls that only released copies of lesson 09 show."""

from collections.abc import Callable, Mapping

from cardgrid.analysis.column_model import Column
from cardgrid.analysis.which_card import TURNS, which_card
from cardgrid.classroom import Chart, choice, control, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.lesson09_retired import CARD, RIVAL, RULES, UNTOUCHED
from cardgrid.engine.grid import DOWN, Cell
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say


def twins() -> Control:
    """What looking saves for each card drawn, given the hidden card."""

    def draw(hidden: int) -> Chart:
        saved = {card: (card if card < CARD.mean else hidden) - min(card, hidden) for card in CARD}
        mean = CARD.expect(saved.__getitem__)
        if not mean:
            story = say(
                "Whatever they draw, the twins end with the same score. "
                "Seeing the {card} did not help.",
                card=number(hidden),
            )
        elif hidden < CARD.mean:
            story = say(
                "Wherever there is a bar, Blind covers his {card} with a higher card. "
                "Peek knows better.",
                card=number(hidden),
            )
        else:
            story = say(
                "Wherever there is a bar, Blind throws away a card that is lower than his {card}. "
                "Peek keeps it.",
                card=number(hidden),
            )
        return Chart(
            say(
                "When the hidden card is {card}, looking saves {saved} points on average",
                card=number(hidden),
                saved=number(mean, 2),
            ),
            x=say("Card drawn"),
            y=say("Points that Peek saves"),
            text=story,
            y_range=(0, 7.5),
        ).bars(saved)

    return control(draw, hidden=slider(say("Hidden card"), list(CARD), start=0))


def _written(column: Column) -> str:
    return " ".join(cell if isinstance(cell, str) else number(cell) for cell in column)


def any_column(worth: Callable[[Column, int], float]) -> Control:
    """The notebook's `worth` of a look, against the turns left.

    Args:
        worth: takes a column and the turns left, and returns the points that a look saves.
    """
    turns = range(7)

    def draw(first: Cell, second: Cell) -> Chart:
        column = (first, second, DOWN)
        worths = [round(worth(column, left), 9) for left in turns]
        facts = {"column": _written(column), "worth": number(worths[TURNS], 2), "turns": TURNS}
        chart = Chart(
            say(
                "In the column {column}, with {turns} turns left, a look is worth {worth}", **facts
            ),
            x=say("Turns left"),
            y=say("Worth of a look (points)"),
            text=say(
                "Exact for the column on its own. Turns left at the highest bar: {turns}.",
                turns=worths.index(max(worths)),
            ),
            y_range=(-0.3, 1.9),
        ).bars(turns, worths, name=_written(column))
        fresh = [round(worth(UNTOUCHED, left), 9) for left in turns]
        return chart.points(turns, fresh, name=say("An untouched column"))

    cells: Mapping[str, Cell] = {DOWN: DOWN} | {number(card): card for card in CARD}
    return control(
        draw,
        first=slider(say("One card"), cells, start=0),
        second=slider(say("The other"), cells, start=1),
    )


def under_the_card(position: Position) -> Control:
    """For one face-down card: what it could be, and what you would then do.

    Args:
        position: one in which you may turn a card over.
    """
    flips = which_card(position)

    def draw(cell: str, card: int) -> list[object]:
        flip = flips[cell]
        found = next(outcome for outcome in flip.outcomes if outcome.card == card)
        sums = {name: number(getattr(flip, name), 2) for name in ("blind", "knowing", "worth")}
        chart = Chart(
            say(
                "A look at {cell}, {where}, is worth {worth} points",
                cell=cell,
                where=flip.where,
                **sums,
            ),
            x=say("The card under {cell}", cell=cell),
            y=say("The column's best mean score"),
            text=say(
                "Without a look the column scores {blind} on average. The bars, each weighed by "
                "its chance, average {knowing}. The gap is the worth of the look.",
                **sums,
            ),
        )
        chart.bars({outcome.card: outcome.score for outcome in flip.outcomes}, highlight=[card])
        chart.mark(say("without a look"), y=flip.blind)
        plans = {"cell": cell, "card": number(card), "blind": flip.plan, "plan": found.plan}
        return [
            chart,
            say(
                "**Your next draw, without a look:** {blind}.\n\n**If you have seen that {cell} "
                "is {card}:** {plan}.",
                **plans,
            ),
        ]

    cards = [outcome.card for outcome in flips.choices[0].outcomes]
    return control(
        draw,
        cell=choice(say("Turn over"), sorted(c.cells[0] for c in flips.choices)),
        card=slider(say("Suppose it is"), cards, start=cards[-1]),
    )


def beside_a_pair() -> Control:
    """Both opinions of a look beside a pair, against one beside a 0 and a 1."""

    def draw(pair: int) -> Chart:
        grid = f"{pair} 0 -1 ? / {pair} 1 2 ? / ? ? 3 ?"
        flips = which_card(Position([grid, RIVAL], [11], rules=RULES))
        here, there = flips["A3"], flips["B3"]
        gains = {
            say("The calculation (column on its own)"): here.worth - there.worth,
            say("The expert (estimate, whole round)"): there.expert - here.expert,
        }
        calculated, estimated = (number(gain, 2, signed=True) for gain in gains.values())
        return Chart(
            say(
                "Looking beside two {card}s: the calculation says {calculated}, the expert "
                "{estimated}",
                card=pair,
                calculated=calculated,
                estimated=estimated,
            ),
            x=say("Who says so"),
            y=say("Gain from A3 over B3 (points)"),
            text=say(
                "Your grid is {grid}. A bar above zero favours A3, beside the pair. "
                "A bar below zero favours B3, beside the 0 and the 1.",
                grid=grid,
            ),
            y_range=(-1.5, 1.5),
        ).bars(gains, highlight=[say("The expert (estimate, whole round)")])

    return control(draw, pair=slider(say("Your pair"), range(2, 13), start=7))
