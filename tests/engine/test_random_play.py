"""What must hold at every moment of every game."""

import copy
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

import cardgrid as cg
from cardgrid.engine import saves
from cardgrid.engine.position import pile_size
from engine.random_play import DOWN, OPENED, SWITCHES, play, tiny_deck, wander

CELLS = [column + row for row in "123" for column in "ABCD"]
MOVES = [f"{verb} {cell}" for verb in ("flip", "take", "swap") for cell in CELLS]
MOVES += ["draw", "clear", "keep"]


def all_cards(game):
    """Every card, wherever it lies. This looks under the face-down ones."""
    position = game.position
    cells = [cell for grid in position.grids for cell in grid]
    cards = [game._hidden[i] if cell == "?" else cell for i, cell in enumerate(cells)]
    cards += [*position.discard, *game._pile, position.drawn]
    return Counter(card for card in cards if isinstance(card, int))


def allowed(position):
    """The legal moves, worked out again from the rules."""
    cells = dict(zip(CELLS, position.grid, strict=True))
    flips = {f"flip {name}" for name in CELLS if cells[name] == "?"}
    places = [name for name in CELLS if cells[name] != "."]
    if position.turn == position.closer:
        return set()
    if position.pending:
        return {"clear", "keep"}
    if len(flips) > 10:
        return flips
    if position.drawn is None:
        return {"draw"} | {f"take {name}" for name in places}
    return flips | {f"swap {name}" for name in places}


def accepts(game, move):
    try:
        game.play(move)
    except cg.IllegalMove:
        return False
    return True


def check_closely(game):
    position = game.position
    assert sorted(position.moves()) == sorted(allowed(position))
    assert {move for move in MOVES if accepts(game, move)} == allowed(position)
    rebuilt = eval(repr(position), vars(cg).copy())
    assert (rebuilt, hash(rebuilt)) == (position, hash(position))
    assert pickle.loads(pickle.dumps(position)) == position


def check_rounds(game, start):
    totals = start.totals
    for done in game.rounds:
        assert done.scores == cg.score_round(done.grids, done.closer, game.rules)
        assert done.doubled == (done.scores != cg.score_round(done.grids, None, game.rules))
        assert max(totals) < game.rules.target
        totals = tuple(map(sum, zip(totals, done.scores, strict=True)))
        assert eval(repr(done.position), vars(cg).copy()) == done.position
    assert game.totals == totals
    assert game.over == (max(totals) >= game.rules.target)


def check_copies(game):
    for twin in (saves.loads(saves.dumps(game), "f")[0], pickle.loads(pickle.dumps(game))):
        assert (twin, hash(twin), twin.rounds) == (game, hash(game), game.rounds)
        assert (twin.position, twin._pile, twin._state) == (game.position, game._pile, game._state)


def check_game(start, seed, missing=0):
    """Play at random and check all of it. `missing` cards are out of the first round."""
    story, rng = list(wander(start, seed)), random.Random(seed)
    for game in story:
        position = game.position
        lost = Counter(dict(game.rules.deck)) - all_cards(game)
        assert all_cards(game) + lost == dict(game.rules.deck)
        dealt_afresh = len(game.rounds) > game.over
        assert lost.total() == (0 if dealt_afresh else missing)
        assert pile_size(position) == len(game._pile)
        assert position.pile in (None, tuple(sorted(game._pile)))
        assert not (position.pending and game.rules.must_clear)
    rare = [game for game in story if game.position.pending or game.position.closer is not None]
    for game in [*rng.sample(story, min(8, len(story))), *rare[:2], *rare[-2:], story[-1]]:
        check_closely(game)
    check_rounds(story[-1], start)
    check_copies(rng.choice([game for game in story if game.position.drawn is not None] or story))
    return story


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("tiny", [False, True])
def test_random_games(players, tiny):
    seen = set()
    for seed, switches in enumerate(SWITCHES):
        deck = {"deck": tiny_deck(players, spare=2 + seed % 3)} if tiny else {}
        rules = cg.Rules(**switches, **deck, target=40 if seed % 2 else 200)
        story = check_game(cg.Game(players, 10 * players + seed, rules), seed)
        seen |= {move.action for move in story[-1].history}
        seen |= {"reshuffle" for game in story if game.position.pile is not None}
    assert seen >= {"flip", "take", "draw", "swap"}
    assert not tiny or seen >= {"clear", "keep", "reshuffle"}


@pytest.mark.parametrize("value", [-2, 0, 7])
@pytest.mark.parametrize("must_clear", [False, True])
def test_a_deck_of_one_value(value, must_clear):
    check_game(cg.Game(2, 1, cg.Rules(must_clear, deck={value: 26})), seed=value)


@pytest.mark.parametrize("seed", range(16))
def test_games_from_a_position_with_or_without_its_discards(seed):
    players, rng = 2 + seed % 3, random.Random(seed)
    rules = cg.Rules(**SWITCHES[seed % 8], deck=tiny_deck(players, spare=12))
    story = [game for game in wander(cg.Game(players, seed, rules), seed) if not game.over]
    for position in (game.position for game in rng.sample(story, 2)):
        check_game(cg.Game.from_position(position, seed), seed)
        typed = replace(position, discard=position.discard[-2:])
        # Before a reshuffle the omitted discards join the pile; after it they are out of play.
        missing = len(position.discard[:-2]) if position.pile is not None else 0
        game = cg.Game.from_position(typed, seed)
        assert game.position == typed
        check_game(game, seed, missing)


def test_a_rival_who_has_not_opened_does_so_when_their_turn_comes():
    check_game(cg.Game.from_position(cg.Position([OPENED, DOWN], [3]), seed=1), seed=1)
    with pytest.raises(ValueError, match="before every player has opened"):
        cg.Game.from_position(cg.Position(["1 2 3 4 / 5 6 7 8 / 1 2 3 ?", DOWN], [3]))


def test_games_positions_and_moves_cannot_be_changed():
    game = cg.Game(2, 1)
    move = game.position.moves()[0]
    game.play(move)
    assert game == cg.Game(2, 1) == copy.deepcopy(game) != cg.Game(2, 2)
    for thing, name in [(game, "seed"), (game.position, "turn"), (game.rules, "target")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)
    with pytest.raises(AttributeError):
        move.cell = "B2"
    with pytest.raises(TypeError):
        game.rules.deck[0] = 1


def test_undo_is_practice_once_it_takes_back_a_card_that_was_shown():
    start = cg.Game.from_position(cg.Position([OPENED, OPENED], [4]), seed=1)
    assert start.play("take A1").undo() == start
    for shows in ("draw", "take C1"):
        back = start.play(shows).undo()
        assert (back.position, back.practice, back.history) == (start.position, True, ())
        assert back.play(shows).position == start.play(shows).position
        assert back.play("take A1").undo().practice
        check_copies(back)
    assert not play(start, "draw", "swap A1").undo().practice
    with pytest.raises(ValueError, match="no move to take back"):
        start.undo()


def test_undoing_the_end_of_a_round_is_practice():
    position = cg.Position(["1 2 3 4 / 5 6 7 8 / 1 2 3 4", OPENED], [4], turn=1, closer=0)
    back = cg.Game.from_position(position, seed=1).play("take A1").undo()
    assert (back.position, back.rounds, back.practice) == (position, (), True)
