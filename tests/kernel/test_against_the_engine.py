"""The kernel against the engine, move for move."""

import random
from collections import Counter

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.bots.compiled.knobs import row_of
from cardgrid.engine.dealer import branch
from cardgrid.engine.moves import MOVES

pytest.importorskip("numba")
from cardgrid.bots.compiled import move_by_move, threshold_round
from cardgrid.kernel import moves, table

SMALL = {-3: 20, 0: 20, 2: 20, 7: 20, 99: 20}  # many columns, and early reshuffles
RULES = [
    cg.Rules(target=60),
    cg.Rules(must_clear=True, target=60),
    cg.Rules(tie_doubles=False, double_nonpositive=True, target=60),
    cg.Rules(deck=SMALL, double_nonpositive=True),
    cg.Rules(deck=SMALL, must_clear=True, tie_doubles=False),
]
BOTS = [
    cg.bots.threshold(4),
    cg.bots.threshold(-1),
    cg.bots.random(),
    cg.bots.random(2**64 - 1),
    cg.bots.counter(),
    cg.bots.counter(),
    cg.bots.counter(counting=False),
    cg.bots.rule(3, chase_pairs=True, flip="column", care=6),
    cg.bots.rule(5, chase_pairs=True, flip="spread"),
    cg.bots.rule(2, care=40),
    cg.bots.guide(),
    cg.bots.guide(4, None, chase_while=None, last_low=None, open_apart=False, starve=False),
    cg.bots.guide(0, 25, saving=1, hidden=2, chase_while=0, spare_pairs=False, choose_flips=False),
]
PUBLIC = (
    *("cells", "downs", "totals", "turn", "closer", "starter", "pending", "drawn", "left"),
    *("discards", "reshuffled", "unseen_count", "unseen_sum", "unseen", "piled"),
)


def public(laid):
    return [laid[name].tobytes() for name in PUBLIC], list(laid["discard"][: laid["discards"]])


def play_round(game, laid, seated):
    """Play out the round on both, comparing each move and each position."""
    rows, done, met = np.array([row_of(bot) for bot in seated]), len(game.rounds), Counter()
    while len(game.rounds) == done:
        position = game.position
        assert public(laid) == public(table.table_of(position))
        code = move_by_move.choose(laid, rows, position.turn)
        assert MOVES[code] == seated[position.turn](position), position
        met.update([MOVES[code].action] + ["reshuffled"] * (position.pile is not None))
        moves.apply(laid, code)
        game = game.play(MOVES[code])
    assert laid["turn"] == laid["closer"] == game.rounds[-1].closer
    assert moves.score(laid) == game.rounds[-1].doubled
    assert tuple(laid["scores"][: len(seated)]) == game.rounds[-1].scores
    return game, met


def test_whole_games_are_the_same_move_for_move():
    dice, met = random.Random(1), Counter()
    for rules in RULES:
        for players in [2, 2, 2, *range(2, 9)]:
            seed, seated = dice.getrandbits(64), dice.choices(BOTS, k=players)
            game, laid = cg.Game(players, seed, rules), table.new_table(players, rules)
            while not game.over:
                laid["totals"][:players] = game.totals
                starter = game.rounds[-1].closer if game.rounds else table.NOBODY
                table.deal(laid, np.uint64(branch(seed, len(game.rounds))), starter)
                game, seen = play_round(game, laid, seated)
                met += seen
    assert set(met) == {"flip", "take", "draw", "swap", "clear", "keep", "reshuffled"}


@pytest.mark.parametrize("players", range(2, 9))
def test_a_sprint_leaves_every_card_where_the_engine_does(players):
    """The discards are the round's moves in order, and the generator counts its draws."""
    dice = random.Random(players)
    for rules in RULES * 3:
        seed, limits = dice.getrandbits(64), dice.choices(range(-4, 13), k=players)
        game, laid = cg.Game(players, seed, rules), table.new_table(players, rules)
        table.deal(laid, np.uint64(branch(seed, 0)), table.NOBODY)
        laid["limits"][:players] = limits
        threshold_round.sprint(laid)
        while not game.rounds:
            before, move = game, cg.bots.threshold(limits[game.position.turn])(game.position)
            game = game.play(move)
        end = game.rounds[0].position
        assert tuple(laid["discard"][: laid["discards"]]) == end.discard
        assert (laid["state"], laid["closer"]) == (before._state, end.closer)
        shown = np.where(laid["cells"] == table.DOWN, laid["hidden"], laid["cells"])
        assert np.array_equal(shown, table.table_of(end)["cells"])


@pytest.mark.parametrize("players", [2, 8])
def test_a_copy_of_a_position_goes_on_as_the_engine_would(players):
    dice = random.Random(players)
    for rules in RULES:
        game = cg.Game(players, 3, rules)
        for _ in range(dice.randrange(20 * players)):
            game = game.play(dice.choice(game.position.moves()))
        source, laid = table.table_of(game.position), table.new_table(players, rules)
        table.hide(source, np.uint64(7))
        table.copy(source, laid)
        play_round(cg.Game.from_position(game.position, 7), laid, dice.choices(BOTS, k=players))


def any_guide(dice):
    def number(*usual):
        return dice.choice([*usual, *usual, -99, 99])

    habits = ("open_apart", "spare_pairs", "starve", "choose_flips")
    return cg.bots.guide(
        number(0, 2, 4),
        dice.choice([None, -1000, 0, 10, 30, 1000]),
        saving=dice.choice([1, 2, 5, 198]),
        hidden=number(0, 5),
        chase_while=dice.choice([None, 0, 3, 5, 12]),
        last_low=number(None, 3),
        **{habit: dice.random() < 0.7 for habit in habits},
    )


def any_rule(dice):
    flip, care = dice.choice(["first", "column", "spread"]), dice.choice([0, 1, 10, 1000])
    return cg.bots.rule(dice.choice([-99, 0, 2, 4, 7, 99]), dice.random() < 0.7, flip, care)


@pytest.mark.parametrize("rules", RULES)
def test_any_knobs_answer_alike_where_careless_play_leads(rules):
    """Such play opens any two cards, keeps columns that it could clear, and breaks up pairs."""
    dice = random.Random(repr(rules))
    for players in (2, 2, 2, 3, 5, 8):
        game = cg.Game(players, dice.getrandbits(64), rules)
        while not game.rounds:
            position = game.position
            laid = table.table_of(position)
            for bot in (any_guide(dice), any_guide(dice), any_rule(dice), dice.choice(BOTS)):
                move = bot(position)
                assert move in position.moves()
                assert MOVES[move_by_move.choose(laid, np.array([row_of(bot)]), 0)] == move
            game = game.play(dice.choice([move, dice.choice(position.moves())]))
