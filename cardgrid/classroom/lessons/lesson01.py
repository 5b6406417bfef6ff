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
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.engine.scoring import grid_score, triple_score, with_doubling
from cardgrid.simulation.estimates import Estimate, share
from cardgrid.words import number, percent, say

DECK = DEFAULT.deck
CARDS = sum(DECK.values())
GRID = Grid("7 3 3 3 / 7 -2 0 12 / 7 5 -1 4")
SUMMARY = Rules(tie_doubles=False, double_nonpositive=True)
CLOSINGS = (8, 12), (8, 8), (-3, -5)  # the closer's sum, and the lowest of the others
ROUNDS = 400


def deck() -> Chart:
    """How many cards there are of each value."""
    chart = Chart(
        say("lesson01.deck_title"),
        x=say("lesson01.deck_x"),
        y=say("lesson01.deck_y"),
        text=say("lesson01.deck_text", cards=CARDS, lowest=DECK[-2], zeros=DECK[0], rest=DECK[1]),
    )
    return chart.bars(DECK, highlight=[-2, 0])


def switches() -> Control:
    """A box for each switch, and the rounds that it changes."""

    def draw(**chosen: bool) -> list[object]:
        rules = Rules(**chosen)  # type: ignore[arg-type]
        names = {
            DEFAULT: say("lesson01.kit_rules"),
            Rules.official(): say("lesson01.official_rules"),
            SUMMARY: say("lesson01.summary_rules"),
        }
        rows = [
            (say("lesson01.case_column"), triple_score(-2, rules)),
            (say("lesson01.case_tie"), _closer_score(8, 8, rules)),
            (say("lesson01.case_negative"), _closer_score(-3, -5, rules)),
        ]
        name = names.get(rules, say("lesson01.house_rules"))
        return [
            tabulate(rows, [say("lesson01.case"), say("lesson01.counts")]),
            say("lesson01.in_python", name=name, code=f"cg.{rules!r}"),
        ]

    return control(
        draw,
        must_clear=toggle(say("table.must_clear"), DEFAULT.must_clear),
        tie_doubles=toggle(say("table.tie_doubles"), DEFAULT.tie_doubles),
        double_nonpositive=toggle(say("table.double_nonpositive"), DEFAULT.double_nonpositive),
    )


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
    always, not_always = say("lesson01.always"), say("lesson01.not_always")
    return Guess(
        say("lesson01.clearing"),
        always if min(DECK) > 0 else not_always,
        options=[always, not_always],
        why=say("lesson01.clearing_why"),
    )


@prediction("01.doubled")
def _doubled() -> Guess:
    found = doubled()
    why = say("lesson01.often_why", n=found.n, low=percent(found.low), high=percent(found.high))
    return Guess(say("lesson01.how_often"), found.value, why=why, digits=0, percent=True)


@exercise("01.pile")
def _pile() -> Number:
    players = 4
    return Number(
        pile_size(Game(players, seed=1).position),
        digits=3,
        wrong={
            CARDS - 12 * players: say("lesson01.first_discard"),
            CARDS - 12 - 1: say("lesson01.each_player"),
            CARDS - 12: say("lesson01.each_player"),
            CARDS - 13 * players: say("lesson01.one_discard"),
            12 * players: say("lesson01.those_are_dealt"),
            12 * players + 1: say("lesson01.those_are_dealt"),
        },
        hint=say("lesson01.pile_hint"),
        why=say("lesson01.pile_why"),
    )


@exercise("01.score")
def _score() -> Number:
    score = grid_score(GRID, DEFAULT)
    negatives = sum(card for card in GRID.face_up.values() if card < 0)
    return Number(
        score,
        wrong={
            GRID.showing: say("lesson01.look_at_columns"),
            score + GRID["A1"]: say("lesson01.all_three_go"),
            score - 3 * GRID["B1"]: say("lesson01.not_rows"),
            GRID.showing - 3 * GRID["B1"]: say("lesson01.not_rows"),
            score - negatives: say("lesson01.negatives"),
            score - 2 * negatives: say("lesson01.negatives"),
        },
        hint=say("lesson01.score_hint"),
        why=say("lesson01.score_why"),
    )


@exercise("01.closer")
def _closer() -> ListOf:
    def under(rules: Rules) -> tuple[int, ...]:
        return tuple(_closer_score(own, best, rules) for own, best in CLOSINGS)

    lowest, tie, negative = under(DEFAULT)
    return ListOf(
        [lowest, tie, negative],
        wrong={
            under(Rules(tie_doubles=False)): say("lesson01.tie_doubles"),
            under(Rules(double_nonpositive=True)): say("lesson01.negative_spared"),
            under(SUMMARY): say("lesson01.two_details"),
            (2 * lowest, tie, negative): say("lesson01.lowest_spared"),
            (2 * lowest, tie, 2 * negative): say("lesson01.lowest_spared"),
        },
        hint=say("lesson01.closer_hint"),
        why=say("lesson01.closer_why"),
    )


@exercise("01.winner")
def _winner() -> OneOf:
    names = ada, bo, _ = "Ada", say("lesson01.rival"), "Sam"
    before, scores = (90, 70, 82), with_doubling((11, 14, 15), names.index(bo), DEFAULT)
    totals = [total + score for total, score in zip(before, scores, strict=True)]
    return OneOf(
        names[totals.index(min(totals))],
        options=[*names, say("lesson01.nobody")],
        wrong={
            ada: say("lesson01.lowest_total"),
            bo: say("lesson01.who_closed"),
            say("lesson01.nobody"): say("lesson01.one_is_enough"),
        },
        why=say("lesson01.winner_why", totals=", ".join(map(number, totals))),
    )


@exercise("01.function")
def _function() -> Function:
    def under(rules: Rules) -> object:
        return lambda own, best: _closer_score(own, best, rules)

    return Function(
        _closer_score,
        [(5, 9), (14, 11), (7, 7), (1, 0), (0, -4), (-2, -6), (-1, -1), (-4, 3)],
        wrong={
            under(Rules(tie_doubles=False)): say("lesson01.tie_doubles"),
            under(Rules(double_nonpositive=True)): say("lesson01.negative_spared"),
            under(SUMMARY): say("lesson01.two_details"),
            lambda own, _: 2 * own: say("lesson01.lowest_spared"),
        },
        hint=say("lesson01.closer_hint"),
        why=say("lesson01.function_why"),
    )
