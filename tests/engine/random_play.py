"""Seeded random games, for the tests of the engine and of the odds."""

import itertools
import random
from collections import Counter

import cardgrid as cg

DOWN = "? ? ? ? / ? ? ? ? / ? ? ? ?"
OPENED = "1 2 ? ? / ? ? ? ? / ? ? ? ?"
SWITCHES = [
    dict(zip(("must_clear", "tie_doubles", "double_nonpositive"), values, strict=True))
    for values in itertools.product((False, True), repeat=3)
]


def tiny_deck(players, values=(-1, 0, 5), spare=2):
    """A deck that barely seats the table: it is full of triples, and the pile soon runs out."""
    return Counter(itertools.islice(itertools.cycle(values), 12 * players + spare))


def random_move(position, rng):
    """An action first and then a cell, so that drawing is as common as taking."""
    moves = position.moves()
    action = rng.choice(sorted({move.action for move in moves}))
    return rng.choice([move for move in moves if move.action == action])


def wander(game, seed, rounds=2):
    """The game at each moment of random play, from now to the end of that many rounds."""
    rng = random.Random(seed)
    yield game
    while not game.over and len(game.rounds) < rounds:
        game = game.play(random_move(game.position, rng))
        yield game


def play(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def staged(grids, discard, hidden=(), pile=None, **details):
    """A game from a position, with the deck cut down to the cards on show and `hidden`."""
    shown = [int(card) for grid in grids for card in grid.split() if card not in "?./"]
    in_hand = [details["drawn"]] if "drawn" in details else []
    deck = Counter([*shown, *discard, *hidden, *(pile or ()), *in_hand])
    rules = cg.Rules(deck=deck, **details.pop("switches", {}))
    position = cg.Position(grids, discard, pile=pile, rules=rules, **details)
    return cg.Game.from_position(position, seed=0)


def lines_of(game):
    """A game's notation, less its headings."""
    return [x for x in game.notation().splitlines()[1:] if x and ":" not in x]
