"""The checks and predictions that only released copies of lesson 09 ask for."""

from fractions import Fraction

from cardgrid.analysis.column_model import Column, ColumnAlone
from cardgrid.analysis.which_card import TURNS, which_card
from cardgrid.classroom import Function, Guess, ListOf, Number, exercise, prediction
from cardgrid.classroom.lessons import lesson09_hints as hints
from cardgrid.classroom.lessons.lesson09b import keep_the_six, own_step
from cardgrid.engine.grid import DOWN
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.i18n import say
from cardgrid.odds import Distribution

RULES = Rules.official()
CARD = Distribution(RULES.deck)
GRID, RIVAL = "0 9 ? 3 / 1 ? ? -1 / ? ? ? ?", "2 ? 5 ? / 1 ? ? ? / 4 ? ? 9"
UNTOUCHED = (DOWN,) * 3

prediction("09.toy")(keep_the_six)
exercise("09.step")(own_step)


def _draw_for(old: Fraction | int) -> Fraction:
    """The mean cost of a cell worth `old`, once you may put a drawn card there."""
    return CARD.expect(lambda card: min(card, old))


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
            blind - worth: hints.score_not_saving(),
            -worth: hints.wrong_sign(),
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
            _draw_for: hints.score_not_saving(),
            lambda held: held - _draw_for(held): say(
                "Even without a look, you may throw away a high card. "
                "What do you then score, on average?"
            ),
            lambda held: CARD.mean - _draw_for(held): hints.no_blind_move(),
            lambda held: _draw_for(held) - min(held, CARD.mean): hints.wrong_sign(),
        },
        hint=hints.two_means(),
        why=say(
            "With a −2 or a 12 no look could change your move, so it is worth nothing. "
            "It is worth most near the mean, where the choice is closest."
        ),
    )
