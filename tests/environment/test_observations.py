"""An observation holds all that is public, where the manual says, and nothing that is hidden."""

import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.engine.moves import DRAW
from cardgrid.engine.rules import SWITCHES
from cardgrid.environment import ACTIONS, observe, parts, raw_env

MANUAL = (Path(__file__).parents[2] / "docs" / "environment.md").read_text(encoding="utf-8")
LAYOUT = re.findall(r"(?m)^\| `(\w+)` \| (\d[^|]*)\|([^|]*)\|", MANUAL)
FEW_CARDS = {-1: 14, 0: 13, 5: 13}  # full of triples, and soon reshuffled


def by_the_manual(vector, values):
    """The parts, cut out as the manual's table says."""
    found = {}
    for name, start, shape in LAYOUT:
        first, later, times = re.fullmatch(r"(\d+)( \+ (\d?)\*V\*)? ", start).groups()
        first = int(first) + (int(times or 1) * values if later else 0)
        sides = [int(side) for side in re.findall(r"\d+", shape.replace("*V*", str(values)))]
        found[name] = vector[first : first + int(np.prod(sides))].reshape(sides).tolist()
    return found


def rebuilt(seen):
    """The position that these parts describe."""

    def which(name):
        return seen[name].index(1) if any(seen[name]) else None

    def cards(name):
        counts = zip(seen["values"], seen[name], strict=True)
        return [int(value) for value, count in counts for _ in range(int(count))]

    players = int(sum(seen["seated"]))
    rows = zip(seen["cards"], seen["down"], seen["cleared"], strict=True)
    grids = [
        ["?" if down else "." if gone else int(card) for card, down, gone in zip(*row, strict=True)]
        for row in rows
    ][:players]
    drawn, buried = [int(seen["drawn"])] * int(seen["holding"]), cards("discard")
    buried.remove(seen["top"])
    face_up = [card for grid in grids for card in grid if isinstance(card, int)]
    deck = Counter(face_up + drawn + cards("unseen") + cards("discard") + cards("pile"))
    switches = {name: seen[name] for name in SWITCHES}
    return cg.Position(
        grids,
        [*buried, int(seen["top"])],
        turn=which("turn"),
        drawn=drawn[0] if drawn else None,
        closer=which("closer"),
        totals=map(int, seen["totals"][:players]),
        pile=cards("pile") if seen["reshuffled"] else None,
        pending=None if which("pending") is None else "ABCD"[which("pending")],
        starter=which("starter"),
        rules=cg.Rules(deck=deck, target=int(seen["target"]), **switches),
    )


def from_seat(position, seat):
    players = len(position.grids)
    order = [(seat + step) % players for step in range(players)]
    seats = {name: getattr(position, name) for name in ("turn", "closer", "starter")}
    return replace(
        position,
        grids=[position.grids[each] for each in order],
        totals=[position.totals[each] for each in order],
        discard=[*sorted(position.discard[:-1]), position.top],
        **{name: order.index(who) for name, who in seats.items() if who is not None},
    )


def wander(players, rules):
    """A game at each step of two rounds of random play."""
    game, bot = cg.Game(players, 3, rules), cg.bots.random()
    while len(game.rounds) < 2:
        yield game
        game = game.play(bot(game.position))


def test_the_position_can_be_rebuilt_from_any_seats_observation():
    used, dice = set(), random.Random(1)
    for players, rules in [
        (3, cg.Rules(deck=FEW_CARDS, double_nonpositive=True, target=500)),
        (2, cg.Rules(deck={1: 30, 2: 30}, must_clear=True, tie_doubles=False, target=300)),
        (8, cg.Rules(target=300)),
    ]:
        for game in list(wander(players, rules))[:: max(1, players - 3)]:
            position, seat = game.position, dice.randrange(players)
            observation = observe(position, seat)
            seen = by_the_manual(observation["observation"], len(rules.deck))
            assert seen == {name: part.tolist() for name, part in parts(observation).items()}
            assert rebuilt(seen) == from_seat(position, seat)
            assert seen["opening"] == position.opening
            assert seen["pile_size"] == len(game._pile)
            allowed = {ACTIONS[action] for action in np.flatnonzero(observation["action_mask"])}
            assert allowed == set(position.moves() if seat == position.turn else ())
            used |= {name for name, part in seen.items() if np.any(part)}
    assert used == set(seen)


def test_the_actions_keep_their_numbers():
    cells = [column + row for row in "123" for column in "ABCD"]
    moves = [f"{verb} {cell}" for verb in ("flip", "take", "swap") for cell in cells]
    assert list(ACTIONS) == [*moves, "draw", "clear", "keep"]


def all_that_is_shown(table):
    arrays = [array for agent in table.agents for array in table.observe(agent).values()]
    public = {name: value for name, value in vars(table).items() if name[0] != "_"}
    public = {name: value for name, value in public.items() if "space" not in name}
    arrays = [array.tolist() for array in (*arrays, table.state())]
    return arrays, public, table.last()[1:], table.render(), table.position


@pytest.mark.parametrize(("players", "deck"), [(2, cg.Rules().deck), (3, FEW_CARDS)])
def test_games_that_differ_only_in_hidden_cards_look_the_same(players, deck):
    """The twin has another seed, and other cards wherever the next move does not look."""
    rules, dice = cg.Rules(deck=deck, target=500), random.Random(1)
    table, twin = raw_env(players, rules), raw_env(players, rules)
    table.reset(seed=3)
    twin.reset(seed=4)
    bot, differed = cg.bots.random(), 0
    while not (game := table._game).rounds:
        position = game.position
        move = bot(position)
        shown = -1 if move.slot < 0 else 12 * position.turn + move.slot
        hidden = [
            card if at == shown else dice.choice([*deck]) for at, card in enumerate(game._hidden)
        ]
        pile = game._pile if move is DRAW else game._pile[::-1]
        twin._game = game._but(seed=4, _hidden=tuple(hidden), _pile=pile)
        differed += twin._game._face_down(position) != game._face_down(position)
        for each in table, twin:
            each.step(ACTIONS.index(move))
        if not table._game.rounds:  # the round's end turns every card up
            assert all_that_is_shown(twin) == all_that_is_shown(table)
    assert differed > 40


def test_two_deals_with_the_same_discard_begin_alike():
    seeds = [seed for seed in range(60) if cg.Game(2, seed).position.top == 0][:2]
    tables = [raw_env(), raw_env()]
    for table, seed in zip(tables, seeds, strict=True):
        table.reset(seed=seed)
    assert all_that_is_shown(tables[0]) == all_that_is_shown(tables[1])
