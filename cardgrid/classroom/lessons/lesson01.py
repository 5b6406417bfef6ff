"""Lesson 01: how do you play? Its tables are in `stages`."""

from functools import cache

import numpy as np

from cardgrid import bots
from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    ListOf,
    Number,
    OneOf,
    control,
    exercise,
    prediction,
    tabulate,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.engine.game import Game, Round
from cardgrid.engine.grid import Grid
from cardgrid.engine.position import pile_size
from cardgrid.engine.rules import DEFAULT, SWITCHES, Rules
from cardgrid.engine.scoring import grid_score, triple_score, with_doubling
from cardgrid.i18n import number, percent, say
from cardgrid.simulation.estimates import Estimate, share

__all__ = ["GRID", "deck", "switches"]

DECK = DEFAULT.deck
CARDS = sum(DECK.values())
GRID = Grid("7 3 3 3 / 7 -2 0 12 / 7 5 -1 4")
SUMMARY = Rules(tie_doubles=False, double_nonpositive=True)  # the rules, less their details
CLOSINGS = (8, 12), (8, 8), (-3, -5)  # the closer's sum, and the lowest of the others
ROUNDS = 400


def deck() -> Chart:
    """How many cards there are of each value."""
    chart = Chart(
        say("The −2 is the rarest card, and the 0 the commonest"),
        x=say("Value of the card"),
        y=say("Cards in the deck"),
        text=say(
            "Of the {cards} cards, {lowest} are −2s and {zeros} are 0s. "
            "There are {rest} of every other value.",
            cards=CARDS,
            lowest=DECK[-2],
            zeros=DECK[0],
            rest=DECK[1],
        ),
    )
    return chart.bars(DECK, highlight=[-2, 0])


def switches() -> Control:
    """A box for each switch, and the rounds that it changes."""

    def draw(**chosen: bool) -> list[object]:
        rules = Rules(**chosen)  # type: ignore[arg-type]
        names = {
            DEFAULT: say("The rules of this course"),
            Rules.official(): say("The publisher's rules"),
            SUMMARY: say("The short summary, read with no details"),
        }
        rows = [
            (say("You have a column of three −2s"), triple_score(-2, rules)),
            (say("You close with 8, and Bo has 8 too"), _closer_score(8, 8, rules)),
            (say("You close with −3, and Bo has −5"), _closer_score(-3, -5, rules)),
        ]
        name = names.get(rules, say("Your house rules"))
        return [
            tabulate(rows, [say("What happens"), say("Points")]),
            say("**{name}.** In Python: {code}", name=name, code=f"cg.{rules!r}"),
        ]

    boxes = {name: toggle(say(label), getattr(DEFAULT, name)) for name, label in SWITCHES.items()}
    return control(draw, **boxes)


@cache
def doubled() -> Estimate:
    """The share of first rounds between two simple bots in which the closer is doubled."""
    return share([np.array([_round(seed).doubled for seed in range(ROUNDS)])])


def _round(seed: int) -> Round:
    """Played by the engine: for so few rounds, compiling the simulator would take longer."""
    game, bot = Game(2, seed), bots.threshold(4)
    while not game.rounds:
        game = game.play(bot(game.position))
    return game.rounds[0]


def _closer_score(own: int, best_rival: int, rules: Rules = DEFAULT) -> int:
    return with_doubling([own, best_rival], 0, rules)[0]


@prediction("01.clearing")
def _clearing() -> Guess:
    always, not_always = say("Yes, always"), say("No, not always")
    return Guess(
        say("Does clearing a column of three equal cards always lower the sum of your cards?"),
        always if min(DECK) > 0 else not_always,
        options=[always, not_always],
        why=say("Think of a column of negative cards: without it, your sum goes up."),
    )


@prediction("01.doubled")
def _doubled() -> Guess:
    found = doubled()
    why = say(
        "That is an estimate from {n} simulated rounds (95% interval: {low} to {high}). "
        "So look at your rival's cards before you close! Lesson 10 works out when to dare.",
        n=found.n,
        low=percent(found.low),
        high=percent(found.high),
    )
    return Guess(
        say(
            "Two simple bots play. Each keeps its low cards, and closes without a look at the "
            "other's grid. In what share of rounds is the closer doubled?"
        ),
        found.value,
        why=why,
        digits=0,
        percent=True,
    )


# Hints that several exercises share.
def _hint_two_questions() -> str:
    return say(
        "Ask two questions each time. Does another player have the same or less? "
        "Is the closer's sum above zero?"
    )


def _hint_tie_missed() -> str:
    return say("Look at the tie. Is the closer strictly the lowest there?")


def _hint_negative_doubled() -> str:
    return say("Doubling is a penalty. What would it do to a negative score?")


def _hint_both_missed() -> str:
    return say("Two details are missing. What does the rule say of a tie, and of a negative score?")


def _hint_always_doubled() -> str:
    return say("The closer is not always doubled. What if everyone else has more?")


@exercise("01.pile")
def _pile() -> Number:
    players = 4
    one_grid = say("That deals one grid. Each of the four players gets one.")
    those_dealt = say("That counts cards that have left the deck. How many remain?")
    return Number(
        pile_size(Game(players, seed=1).position),
        digits=3,
        wrong={
            CARDS - 12 * players: say(
                "Nearly. One more card leaves the deck before anybody plays: where does it go?"
            ),
            CARDS - 12 - 1: one_grid,
            CARDS - 12: one_grid,
            CARDS - 13 * players: say(
                "There is one discard pile for the whole table, not one for each player."
            ),
            12 * players: those_dealt,
            12 * players + 1: those_dealt,
        },
        hint=say("Start from the whole deck. Take away the grids, then the discard pile."),
        why=say("With eight players the pile is about half that, which is why it runs out."),
    )


@exercise("01.score")
def _score() -> Number:
    score = grid_score(GRID, DEFAULT)
    negatives = sum(card for card in GRID.face_up.values() if card < 0)
    row_cleared = say("Three equal cards in a row do not leave. Only a column does.")
    sign_lost = say("Mind the minus signs: a negative card lowers the score.")
    return Number(
        score,
        wrong={
            GRID.showing: say("That is the sum of all twelve cards. Look down each column first."),
            score + GRID["A1"]: say("All three cards of a cleared column leave, not just two."),
            score - 3 * GRID["B1"]: row_cleared,
            GRID.showing - 3 * GRID["B1"]: row_cleared,
            score - negatives: sign_lost,
            score - 2 * negatives: sign_lost,
        },
        hint=say("Cross out any column of three equal cards, then add up the rest."),
        why=say("The column of 7s leaves, and the row of 3s stays."),
    )


@exercise("01.closer")
def _closer() -> ListOf:
    def under(rules: Rules) -> tuple[int, ...]:
        return tuple(_closer_score(own, best, rules) for own, best in CLOSINGS)

    lowest, tie, negative = under(DEFAULT)
    return ListOf(
        [lowest, tie, negative],
        wrong={
            under(Rules(tie_doubles=False)): _hint_tie_missed(),
            under(Rules(double_nonpositive=True)): _hint_negative_doubled(),
            under(SUMMARY): _hint_both_missed(),
            (2 * lowest, tie, negative): _hint_always_doubled(),
            (2 * lowest, tie, 2 * negative): _hint_always_doubled(),
        },
        hint=_hint_two_questions(),
        why=say("Only the tie is doubled."),
    )


@exercise("01.winner")
def _winner() -> OneOf:
    names = ada, bo, _ = "Ada", say("Bo"), "Sam"
    before, scores = (90, 70, 82), with_doubling((11, 14, 15), names.index(bo), DEFAULT)
    totals = [total + score for total, score in zip(before, scores, strict=True)]
    return OneOf(
        names[totals.index(min(totals))],
        options=[*names, say("nobody")],
        wrong={
            ada: say(
                "Ada did best in this round, but the game goes to the lowest total of all the "
                "rounds."
            ),
            bo: say("Who closed this round, and was that the lowest sum?"),
            say("nobody"): say(
                "Work out the new totals. One player at 100 or more is enough to end the game."
            ),
        },
        why=say(
            "The totals are {totals}. Being doubled cost Bo the game.",
            totals=", ".join(map(number, totals)),
        ),
    )


@exercise("01.function")
def _function() -> Function:
    def under(rules: Rules) -> object:
        return lambda own, best: _closer_score(own, best, rules)

    return Function(
        _closer_score,
        [(5, 9), (14, 11), (7, 7), (1, 0), (0, -4), (-2, -6), (-1, -1), (-4, 3)],
        wrong={
            under(Rules(tie_doubles=False)): _hint_tie_missed(),
            under(Rules(double_nonpositive=True)): _hint_negative_doubled(),
            under(SUMMARY): _hint_both_missed(),
            lambda own, _: 2 * own: _hint_always_doubled(),
        },
        hint=_hint_two_questions(),
        why=say("You have turned a rule into a program, odd cases and all."),
    )
