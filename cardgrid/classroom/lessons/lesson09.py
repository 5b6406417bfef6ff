"""Lesson 09: which card should I turn over?"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from cardgrid.analysis.flips import TURNS, which_card
from cardgrid.analysis.knowing import Column, ColumnAlone
from cardgrid.analysis.solitaire import solitaire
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
from cardgrid.odds import Distribution
from cardgrid.words import number, say

RULES = Rules.official()
CARD = Distribution(RULES.deck)
TOY = (0, 6, 15)
GRID, RIVAL = "0 9 ? 3 / 1 ? ? -1 / ? ? ? ?", "2 ? 5 ? / 1 ? ? ? / 4 ? ? 9"
UNTOUCHED = (DOWN,) * 3


def _draw_for(old: Fraction | int) -> Fraction:
    return CARD.expect(lambda card: min(card, old))


@cache
def toy(cell: Cell, turns: int, deck: tuple[int, ...] = TOY) -> Fraction:
    """One cell's best mean score, when the cards of `deck` are equally likely."""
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
    alone = ColumnAlone(RULES, RULES.deck, RULES.deck, turns)
    outcomes = alone.outcomes(column, 4 * column.index(DOWN))
    return alone.score(column) - sum(outcome.chance * outcome.score for outcome in outcomes)


@prediction("09.which")
def _which() -> Guess:
    flips = which_card(Position([GRID, RIVAL], [10, 8, 11], drawn=12, rules=RULES))
    cells = {c: say("lesson09.cell", cell=c, where=flips[c].where) for c in ("A3", "C1", "D3")}
    options, why = [*cells.values(), say("lesson09.no_difference")], say("lesson09.which_why")
    return Guess(say("lesson09.which"), cells[flips.best], options=options, why=why)


@prediction("09.look")
def _look() -> Guess:
    saved = _draw_for(CARD.mean) - CARD.expect(_draw_for)
    return Guess(say("lesson09.look"), saved, why=say("lesson09.look_why"))


@prediction("09.toy")
def _toy() -> Guess:
    options = [say("lesson09.toy_keep"), say("lesson09.toy_flip"), say("lesson09.no_difference")]
    keep, flip = toy(TOY[1], 1), _toy_refused(DOWN, 2)
    answer = options[2 if keep == flip else keep > flip]
    why = say("lesson09.toy_why", keep=keep, flip=flip)
    return Guess(say("lesson09.toy"), answer, options=options, why=why)


@prediction("09.when")
def _when() -> Guess:
    options = {say("lesson09.turns_left", n=n): _worth(UNTOUCHED, n) for n in (0, 2, 8, 20)}
    answer = max(options, key=options.__getitem__)
    return Guess(say("lesson09.when"), answer, options=list(options), why=say("lesson09.when_why"))


@prediction("09.opening")
def _opening() -> Guess:
    options = [say("lesson09.one_column"), say("lesson09.two_columns")]
    flips = which_card(Position([FRESH, FRESH], [5], rules=RULES))
    answer = options[flips["B1"].worth > flips["A2"].worth]
    return Guess(say("lesson09.opening"), answer, options=options, why=say("lesson09.opening_why"))


@exercise("09.two")
def _two() -> Number:
    low, high, held = 2, 10, 5
    mean, looking = Fraction(low + high, 2), Fraction(low + held, 2)
    return Number(
        min(Fraction(held), mean) - looking,
        wrong={
            looking: say("lesson09.only_with"),
            held - low: say("lesson09.only_if_it_helps"),
            mean - looking: say("lesson09.blind_chooses"),
            mean - held: say("lesson09.worth_of_swap"),
            looking - held: say("lesson09.sign"),
            0: say("lesson09.not_nothing"),
        },
        hint=say("lesson09.two_hint"),
        why=say("lesson09.two_why"),
    )


@exercise("09.step")
def _step() -> Number:
    deck, shown = (0, 9, 12), 9
    return Number(
        toy(shown, 2, deck),
        wrong={
            toy(shown, 1, deck): say("lesson09.face_values"),
            _toy_refused(DOWN, 2, deck): say("lesson09.kept_everything"),
            sum(_toy_choices(shown, 2, deck)): say("lesson09.not_divided"),
            shown: say("lesson09.can_improve"),
        },
        hint=say("lesson09.step_hint"),
        why=say("lesson09.step_why"),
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
            blind: say("lesson09.only_without"),
            blind - worth: say("lesson09.only_with"),
            -worth: say("lesson09.sign"),
            _worth(column, TURNS): say("lesson09.two_turns"),
            _worth((4, 4, DOWN), turns): say("lesson09.one_four"),
        },
        hint=say("lesson09.four_hint"),
        why=say("lesson09.four_why"),
    )


@exercise("09.order")
def _order() -> ListOf:
    grid = Position(["0 7 2 10 / ? 7 4 ? / 1 ? ? ?", RIVAL], [11]).grid
    columns = {cell: grid.columns["ABCD".index(cell[0])] for cell in grid.face_down}
    most = max(column.count(DOWN) for column in columns.values())
    first = [cell for cell in columns if columns[cell].count(DOWN) == most]
    (last,) = (cell for cell in columns if columns[cell][0] == columns[cell][1] != DOWN)
    others = [cell for cell in columns if cell not in (*first, last)]
    wrong = {(last, cell): say("lesson09.pair_first") for cell in first + others}
    wrong |= {(cell, last): say("lesson09.know_least") for cell in others}
    wrong |= {(a, b): say("lesson09.free_later") for a in first for b in others}
    return ListOf(
        [set(first), last],
        wrong=wrong,
        hint=say("lesson09.order_hint"),
        why=say("lesson09.order_why"),
    )


@exercise("09.held")
def _held() -> Function:
    return Function(
        lambda held: min(held, CARD.mean) - _draw_for(held),
        [3, 9, 5, -2, 12, 0, 6],
        wrong={
            _draw_for: say("lesson09.only_with"),
            lambda held: held - _draw_for(held): say("lesson09.blind_refuses"),
            lambda held: CARD.mean - _draw_for(held): say("lesson09.blind_chooses"),
            lambda held: _draw_for(held) - min(held, CARD.mean): say("lesson09.sign"),
        },
        hint=say("lesson09.two_hint"),
        why=say("lesson09.held_why"),
    )


def twins() -> Control:
    """What looking saves for each card drawn, given the hidden card."""

    def draw(hidden: int) -> Chart:
        saved = {card: (card if card < CARD.mean else hidden) - min(card, hidden) for card in CARD}
        mean = CARD.expect(saved.__getitem__)
        story = "covers" if hidden < CARD.mean else "leaves"
        return Chart(
            say("lesson09.twins_title", card=number(hidden), saved=number(mean, 2)),
            x=say("lesson09.card_drawn"),
            y=say("lesson09.peek_saves"),
            text=say(f"lesson09.twins_{story if mean else 'same'}", card=number(hidden)),
            y_range=(0, 7.5),
        ).bars(saved)

    return control(draw, hidden=slider(say("lesson09.hidden"), list(CARD), start=0))


def step_back() -> Control:
    """The toy deck's table, a row at a time, with the sums that made the last row."""
    cells: list[Cell] = [*TOY, DOWN]
    names = [*(say("lesson09.shows", card=card) for card in TOY), say("lesson09.face_down")]

    def working(cell: Cell, name: str, turns: int) -> list[str]:
        refused = _toy_refused(cell, turns)
        picks = [
            say("lesson09.keep" if score < refused else "lesson09.refuse", score=score)
            for score in _toy_choices(cell, turns)
        ]
        return [name, *picks, str(toy(cell, turns))]

    def draw(turns: int) -> list[object]:
        rows = [[left, *(str(toy(cell, left)) for cell in cells)] for left in range(turns + 1)]
        table = tabulate(rows, [say("lesson09.turns"), *names])
        if not turns:
            return [table, say("lesson09.the_end")]
        heads = [say("lesson09.the_cell"), *(say("lesson09.you_draw", card=c) for c in TOY)]
        sums = [working(cell, name, turns) for cell, name in zip(cells, names, strict=True)]
        how = say("lesson09.how", now=turns, before=turns - 1, flip=_toy_refused(DOWN, turns))
        return [table, how, tabulate(sums, [*heads, say("lesson09.mean")])]

    return control(draw, turns=slider(say("lesson09.turns"), range(4), start=1))


def _written(column: Column) -> str:
    return " ".join(cell if isinstance(cell, str) else number(cell) for cell in column)


def any_column(worth: Callable[[Column, int], float]) -> Control:
    """The notebook's `worth` of a look, against the turns left."""
    turns = range(7)

    def draw(first: Cell, second: Cell) -> Chart:
        column = (first, second, DOWN)
        worths = [round(worth(column, left), 9) for left in turns]
        facts = {"column": _written(column), "worth": number(worths[TURNS], 2), "turns": TURNS}
        chart = Chart(
            say("lesson09.column_title", **facts),
            x=say("lesson09.turns"),
            y=say("lesson09.look_worth"),
            text=say("lesson09.column_text", turns=worths.index(max(worths))),
            y_range=(-0.3, 1.9),
        ).bars(turns, worths, name=_written(column))
        fresh = [round(worth(UNTOUCHED, left), 9) for left in turns]
        return chart.points(turns, fresh, name=say("lesson09.untouched"))

    cells: Mapping[str, Cell] = {DOWN: DOWN} | {number(card): card for card in CARD}
    return control(
        draw,
        first=slider(say("lesson09.first"), cells, start=0),
        second=slider(say("lesson09.second"), cells, start=1),
    )


def under_the_card(position: Position) -> Control:
    """For one face-down card: what it could be, and what you would then do."""
    flips = which_card(position)

    def draw(cell: str, card: int) -> list[object]:
        flip = flips[cell]
        found = next(outcome for outcome in flip.outcomes if outcome.card == card)
        sums = {name: number(getattr(flip, name), 2) for name in ("blind", "knowing", "worth")}
        chart = Chart(
            say("lesson09.under_title", cell=cell, where=flip.where, **sums),
            x=say("lesson09.under_x", cell=cell),
            y=say("lesson09.under_y"),
            text=say("lesson09.under_text", **sums),
        )
        chart.bars({outcome.card: outcome.score for outcome in flip.outcomes}, highlight=[card])
        chart.mark(say("lesson09.no_look"), y=flip.blind)
        plans = {"cell": cell, "card": number(card), "blind": flip.plan, "plan": found.plan}
        return [chart, say("lesson09.plans", **plans)]

    cards = [outcome.card for outcome in flips.choices[0].outcomes]
    return control(
        draw,
        cell=choice(say("lesson09.turn_over"), sorted(c.cells[0] for c in flips.choices)),
        card=slider(say("lesson09.it_is"), cards, start=cards[-1]),
    )


def beside_a_pair() -> Control:
    """Both opinions of a look beside a pair, against one beside a 0 and a 1."""

    def draw(pair: int) -> Chart:
        grid = f"{pair} 0 -1 ? / {pair} 1 2 ? / ? ? 3 ?"
        flips = which_card(Position([grid, RIVAL], [11], rules=RULES))
        here, there = flips["A3"], flips["B3"]
        gains = {
            say("lesson09.calculation"): here.worth - there.worth,
            say("lesson09.expert"): there.expert - here.expert,
        }
        calculated, estimated = (number(gain, 2, signed=True) for gain in gains.values())
        return Chart(
            say("lesson09.pair_title", card=pair, calculated=calculated, estimated=estimated),
            x=say("lesson09.opinion"),
            y=say("lesson09.pair_y"),
            text=say("lesson09.pair_text", grid=grid),
            y_range=(-1.5, 1.5),
        ).bars(gains, highlight=[say("lesson09.expert")])

    return control(draw, pair=slider(say("lesson09.pair"), range(2, 13), start=7))


def two_columns() -> Control:
    """The two flips of a solved two-column solitaire, with a 12 in hand."""
    solved = solitaire(2, 8)

    def draw(known: str, turns: int) -> list[object]:
        scores = solved.options([known, "? ? ?"], max(CARD), turns + 1)
        beside, away = scores["flip A3"], scores["flip B1"]
        gap = round(beside - away, 2)
        key = "level" if not gap else "away" if gap > 0 else "beside"
        rows = {f"A: {known}": beside, "B: ? ? ?": away}
        heads = [say("lesson09.look_in"), say("lesson09.both_score")]
        return [tabulate(rows, heads), say(f"lesson09.solved_{key}", gap=number(abs(gap), 2))]

    return control(
        draw,
        known=choice(say("lesson09.column_a"), ["0 1 ?", "9 ? ?", "4 11 ?", "7 7 ?"]),
        turns=slider(say("lesson09.turns"), range(solved.turns), start=5),
    )
