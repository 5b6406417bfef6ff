"""Lesson 09: which card should I turn over?"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from cardgrid.analysis.column_model import Column, ColumnAlone
from cardgrid.analysis.solitaire import solitaire
from cardgrid.analysis.which_card import TURNS, which_card
from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    ListOf,
    Number,
    choice,
    control,
    exercise,
    prediction,
    slider,
    tabulate,
)
from cardgrid.classroom.controls import Control
from cardgrid.engine.grid import DOWN, FRESH, Cell
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution

__all__ = [
    "any_column",
    "beside_a_pair",
    "step_back",
    "toy",
    "twins",
    "two_columns",
    "under_the_card",
]

RULES = Rules.official()
CARD = Distribution(RULES.deck)
TOY = (0, 6, 15)  # a deck small enough to solve by hand
GRID, RIVAL = "0 9 ? 3 / 1 ? ? -1 / ? ? ? ?", "2 ? 5 ? / 1 ? ? ? / 4 ? ? 9"
UNTOUCHED = (DOWN,) * 3


def _draw_for(old: Fraction | int) -> Fraction:
    """The mean cost of a cell worth `old`, once you may put a drawn card there."""
    return CARD.expect(lambda card: min(card, old))


@cache
def toy(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> Fraction:
    """One cell's best mean score, when the cards of `deck` are equally likely.

    Args:
        cell: the card that shows there, or "?".
        turns: how many turns are left.
        deck: the values that a card may have.
    """
    if turns:
        return Fraction(sum(_toy_choices(cell, turns, deck)), len(deck))
    return Fraction(sum(deck), len(deck)) if cell == DOWN else Fraction(cell)


def _toy_refused(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> Fraction:
    """The cell's worth once the drawn card is thrown away, which turns it up."""
    shown = deck if cell == DOWN else (cell,)
    return Fraction(sum(toy(card, turns - 1, deck) for card in shown), len(shown))


def _toy_choices(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> list[Fraction]:
    return [min(toy(card, turns - 1, deck), _toy_refused(cell, turns, deck)) for card in deck]


def _worth(column: Column, turns: int) -> float:
    """The points saved by seeing the column's first face-down card, with so many turns left."""
    alone = ColumnAlone(RULES, RULES.deck, RULES.deck, turns)
    outcomes = alone.outcomes(column, 4 * column.index(DOWN))
    return alone.score(column) - sum(outcome.chance * outcome.score for outcome in outcomes)


@prediction("09.which")
def _which() -> Guess:
    flips = which_card(Position([GRID, RIVAL], [10, 8, 11], drawn=12, rules=RULES))
    cells = {c: say("{cell}, {where}", cell=c, where=flips[c].where) for c in ("A3", "C1", "D3")}
    options, why = (
        [*cells.values(), say("It makes no difference")],
        say("By the end of this lesson, you will have calculated that yourself."),
    )
    return Guess(
        say("Which of these is the best card to turn over?"),
        cells[flips.best],
        options=options,
        why=why,
    )


@prediction("09.look")
def _look() -> Guess:
    saved = _draw_for(CARD.mean) - CARD.expect(_draw_for)
    return Guess(
        say("The twins get the same cards. How many points does Peek save by looking, on average?"),
        saved,
        why=say("Not zero, although looking changes no card. Let's see where that comes from."),
    )


@prediction("09.toy")
def _toy() -> Guess:
    options = [
        say("Put it in the cell"),
        say("Throw it away, and turn the cell up"),
        say("It makes no difference"),
    ]
    keep, flip = toy(TOY[1], 1), _toy_refused(DOWN, 2)
    answer = options[2 if keep == flip else keep > flip]
    why = say(
        "With one turn left, a 6 costs {keep}. "
        "A flip shows a 0, a 6 or a 15, which then cost only {flip} on average. "
        "A bad card is less bad when you know of it and have time to mend it.",
        keep=keep,
        flip=flip,
    )
    return Guess(
        say("The 6 is below the mean of 7. What should you do with it?"),
        answer,
        options=options,
        why=why,
    )


@prediction("09.when")
def _when() -> Guess:
    options = {say("With {n} turns left", n=n): _worth(UNTOUCHED, n) for n in (0, 2, 8, 20)}
    answer = max(options, key=options.__getitem__)
    return Guess(
        say("When is a look in an untouched column worth most?"),
        answer,
        options=list(options),
        why=say("More time is not always better. The chart below shows why."),
    )


@prediction("09.opening")
def _opening() -> Guess:
    options = [say("In one column, in the hope of a pair"), say("In two different columns")]
    flips = which_card(Position([FRESH, FRESH], [5], rules=RULES))
    answer = options[flips["B1"].worth > flips["A2"].worth]
    return Guess(
        say("Where does the calculation put your two opening looks?"),
        answer,
        options=options,
        why=say("Looking does not make a pair: if there is one, it was dealt already."),
    )


# Hints that several exercises share.
def _hint_two_means() -> str:
    return say(
        "Find two mean scores: that of your best move without a look, and that of your best "
        "move for each hidden card."
    )


def _hint_score_not_saving() -> str:
    return say(
        "That is your mean score with the look. The question is how much lower it is than without."
    )


def _hint_no_blind_move() -> str:
    return say(
        "Even without a look, you need not stay with the hidden card. What is your best move then?"
    )


def _hint_wrong_sign() -> str:
    return say(
        "The size is right. But a look saves points: take the score with it from the score without."
    )


@exercise("09.two")
def _two() -> Number:
    low, high, held = 2, 10, 5
    mean, looking = Fraction(low + high, 2), Fraction(low + held, 2)
    return Number(
        min(Fraction(held), mean) - looking,
        wrong={
            looking: _hint_score_not_saving(),
            held - low: say("That is what you save when the card is the low one. How often is it?"),
            mean - looking: _hint_no_blind_move(),
            mean - held: say(
                "That is what swapping saves without a look. "
                "Now work out your mean score if you look first."
            ),
            looking - held: _hint_wrong_sign(),
            0: say(
                "The card stays the same, but your move does not. "
                "What would you do on seeing each card?"
            ),
        },
        hint=_hint_two_means(),
        why=say(
            "Seeing the 10 changes nothing: you swap anyway. "
            "All the worth comes from the times when you see the 2."
        ),
    )


@exercise("09.step")
def _step() -> Number:
    deck, shown = (0, 9, 12), 9
    return Number(
        toy(shown, 2, deck),
        wrong={
            toy(shown, 1, deck): say(
                "That is the cost with one turn left. After this draw another turn follows, so "
                "use the table's values, not the cards' own."
            ),
            _toy_refused(DOWN, 2, deck): say(
                "That keeps every card drawn. Would you put a 12 on your 9?"
            ),
            sum(_toy_choices(shown, 2, deck)): say(
                "You have added the three cases. Each has a chance of one third."
            ),
            shown: say(
                "That is the cost with no turn left. "
                "With turns to come, the 9 may still be replaced."
            ),
        },
        hint=say(
            "For each of the three draws, look up the new card and your 9 in the table, and take "
            "the lower. Then take the mean."
        ),
        why=say(
            "You solved two turns with the work of one. "
            "A hundred turns would only be a hundred such steps."
        ),
    )


@exercise("09.four")
def _four() -> Number:
    column, turns = (4, DOWN, DOWN), 2
    worth = _worth(column, turns)
    blind = ColumnAlone(RULES, RULES.deck, RULES.deck, turns).score(column)
    return Number(
        worth,
        digits=3,
        wrong={
            blind: say(
                "That is the score without a look. The question is how much a look takes off it."
            ),
            blind - worth: _hint_score_not_saving(),
            -worth: _hint_wrong_sign(),
            _worth(column, TURNS): say("That is for three turns. This column gets two."),
            _worth((4, 4, DOWN), turns): say("The column has one 4 and two face-down cards."),
        },
        hint=say(
            'A column goes in round brackets, with "?" for each face-down card. '
            "Give worth the column, and the number of turns."
        ),
        why=say(
            "A 4 is close to the mean, so without a look it is hard to tell which card you should "
            "replace."
        ),
    )


@exercise("09.order")
def _order() -> ListOf:
    grid = Position(["0 7 2 10 / ? 7 4 ? / 1 ? ? ?", RIVAL], [11]).grid
    columns = {cell: grid.columns["ABCD".index(cell[0])] for cell in grid.face_down}
    most = max(column.count(DOWN) for column in columns.values())
    first = [cell for cell in columns if columns[cell].count(DOWN) == most]
    (last,) = (cell for cell in columns if columns[cell][0] == columns[cell][1] != DOWN)
    others = [cell for cell in columns if cell not in (*first, last)]
    wrong = {
        (last, cell): say(
            "It is tempting to look for the third 7. "
            "But looking does not make it any likelier to be there."
        )
        for cell in first + others
    }
    wrong |= {
        (cell, last): say(
            "Your second card is right. For the first: which column has the most cards face down?"
        )
        for cell in others
    }
    wrong |= {
        (a, b): say(
            "Your first card is right. For the second: "
            "which cell do you hope to fill, whatever it hides?"
        )
        for a in first
        for b in others
    }
    return ListOf(
        [set(first), last],
        wrong=wrong,
        hint=say("Count the question marks in each column, and look for a pair."),
        why=say("Type this grid into “Your own position” to see what the expert thinks."),
    )


@exercise("09.held")
def _held() -> Function:
    return Function(
        lambda held: min(held, CARD.mean) - _draw_for(held),
        [3, 9, 5, -2, 12, 0, 6],
        wrong={
            _draw_for: _hint_score_not_saving(),
            lambda held: held - _draw_for(held): say(
                "Even without a look, you may throw away a high card. "
                "What do you then score, on average?"
            ),
            lambda held: CARD.mean - _draw_for(held): _hint_no_blind_move(),
            lambda held: _draw_for(held) - min(held, CARD.mean): _hint_wrong_sign(),
        },
        hint=_hint_two_means(),
        why=say(
            "With a −2 or a 12 no look could change your move, so it is worth nothing. "
            "It is worth most near the mean, where the choice is closest."
        ),
    )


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


def step_back() -> Control:
    """The toy deck's table, a row at a time, with the sums that made the last row."""
    cells: list[Cell] = [*TOY, DOWN]
    names = [*(say("Shows {card}", card=card) for card in TOY), say("Face down")]

    def working(cell: Cell, name: str, turns: int) -> list[str]:
        refused = _toy_refused(cell, turns)
        picks = [
            (
                say("keep it: {score}", score=score)
                if score < refused
                else say("refuse it: {score}", score=score)
            )
            for score in _toy_choices(cell, turns)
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
            "**How row {now} is made from row {before}.** Keep the card, and you get its entry in "
            "row {before}. Refuse it, and you get your own card's; for a face-down cell, the mean "
            "of the three, {flip}. Take the lower.",
            now=turns,
            before=turns - 1,
            flip=_toy_refused(DOWN, turns),
        )
        return [table, how, tabulate(sums, [*heads, say("Mean")])]

    return control(draw, turns=slider(say("Turns left"), range(4), start=1))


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
        heads = [say("You look in"), say("Best mean score of both columns")]
        return [tabulate(rows, heads), finding]

    return control(
        draw,
        known=choice(say("Column A"), ["0 1 ?", "9 ? ?", "4 11 ?", "7 7 ?"]),
        turns=slider(say("Turns left"), range(solved.turns), start=5),
    )
