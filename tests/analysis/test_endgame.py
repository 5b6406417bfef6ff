"""The endgame solver, against values computed apart and against brute force on small decks."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import cardgrid as cg
from cardgrid.analysis.endgame import solvable, solve
from cardgrid.engine.grid import DOWN, trusted
from cardgrid.engine.moves import DRAW
from cardgrid.engine.position import changed, pile_size
from cardgrid.engine.scoring import grid_score, with_doubling
from cardgrid.engine.turns import advance, reveals

MINE, THEIRS = "2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 6 0 3 / 6 1 -2 2 / ? 4 ? 0"
OFFICIAL = cg.Rules.official()


def values(position, goal="margin"):
    return {move: solved.value for move, solved in solve(position, goal).items()}


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ({"drawn": 6}, {"swap C3": 4.682585, "flip C3": -20.002065}),
        ({"drawn": 1}, {"swap C3": 11.874242, "flip C3": 4.300168}),
        ({"discard": [12, 10, 8, 1]}, {"take C3": 11.874242}),
    ],
)
def test_closing_moves_and_no_others(situation, expected):
    position = cg.Position([MINE, THEIRS], **{"discard": [12, 10, 8]} | situation, rules=OFFICIAL)
    assert values(position) == pytest.approx(expected, abs=1e-6)


def test_last_turn():
    grids = [THEIRS, MINE.replace("?", "6")]
    found = values(cg.Position(grids, [12, 10, 8, 3], closer=1, rules=OFFICIAL))
    expected = {
        "draw": -7.316409,
        "take B1": -7.829662,
        "take C3": -9.483871,
        "take A3": -11.467742,
    }
    assert {move: found[move] for move in expected} == pytest.approx(expected, abs=1e-6)
    assert max(found, key=found.get) == "draw"


@cache
def brute(position, goal):
    """Seat 0's result with best play, a card at a time, in fractions."""
    if not position.over:
        results = [brute_move(position, move, goal) for move in position.moves()]
        return max(results) if position.turn == 0 else min(results)
    for seat, grid in enumerate(position.grids):
        if DOWN in grid:
            at, cards, total = grid.index(DOWN), position.unseen(), 0
            for card, n in cards.items():
                grids = list(position.grids)
                grids[seat] = trusted([*grid[:at], card, *grid[at + 1 :]])
                total += n * brute(changed(position, grids=tuple(grids)), goal)
            return Fraction(total, cards.total())
    sums = [grid_score(grid, position.rules) for grid in position.grids]
    a, b = with_doubling(sums, position.closer, position.rules)
    if goal == "margin":
        return b - a
    a, b = a + position.totals[0], b + position.totals[1]
    assert max(a, b) >= position.rules.target
    return Fraction(1, 2) if a == b else int(a < b)


def brute_move(position, move, goal):
    cards = position.unseen() if reveals(position, move) else Counter([0])
    if move is DRAW and not pile_size(position):
        cards = Counter(position.discard[:-1])
    elif move is DRAW and position.pile:
        cards = Counter(position.pile)
    total = sum(n * brute(advance(position, move, card), goal) for card, n in cards.items())
    return Fraction(total, cards.total())


def small_endgame(rng, pile, switches, faces, total=0):
    """A position on a deck of three values, with triples everywhere."""
    while True:
        closing, seat = rng.random() < 0.5, rng.randrange(2)
        cells = [rng.choices(faces, k=12) for _ in range(2)]
        rest = rng.choices(faces, k=8)
        deck = Counter(cells[0] + cells[1] + rest)
        rules = cg.Rules(*switches, target=10_000 if total else 100, deck=deck)
        for grid, down in zip(cells, (int(closing), rng.randint(1, 4 - 2 * closing)), strict=True):
            columns = rng.sample(range(4), rng.choice((2, 3)))
            for slot in set(range(12)) - {4 * row + c for row in range(3) for c in columns}:
                rest.append(grid[slot])
                grid[slot] = "."
            for slot in rng.sample([i for i in range(12) if grid[i] != "."], down):
                grid[slot] = DOWN
        cut = len(rest) if pile == "empty" else len(rest) - 1 if pile == "one card" else 3
        try:
            position = cg.Position(
                cells if seat == 0 else cells[::-1],
                rest[:cut],
                turn=seat if closing else 1 - seat,
                closer=None if closing else seat,
                pile=rest[cut:] if pile == "reshuffled" else None,
                totals=[total, total - rng.randrange(4)] if total else None,
                rules=rules,
            )
        except ValueError:
            continue
        return position


def check_along_a_line(position, rng, goal):
    """Compare with brute force here, and at each later point of one random line of play."""
    game, checked = cg.Game.from_position(position, seed=1), 0
    while not game.rounds and checked < 4:
        position = game.position
        for move, solved in solve(position, goal).items():
            expected = brute_move(position, move, goal)
            if position.turn:
                expected = -expected if goal == "margin" else 1 - expected
            assert solved.value == pytest.approx(float(expected), abs=1e-9), (position, move)
            assert solved.goes_on == 0
        checked += 1
        moves = position.moves()
        game = game.play(DRAW if DRAW in moves else rng.choice(solvable(position) or moves))
    brute.cache_clear()


@pytest.mark.parametrize("pile", ["full", "one card", "empty", "reshuffled"])
@pytest.mark.parametrize("switches", list(product((False, True), repeat=3)))
def test_margin_equals_brute_force(pile, switches):
    rng = random.Random(f"{pile}{switches}")
    for faces in ((-2, -1, 3), (-1, 0, 5)):
        position = small_endgame(rng, pile, switches, faces)
        assert solvable(position)
        check_along_a_line(position, rng, "margin")


@pytest.mark.parametrize("seed", range(6))
def test_chance_to_win_equals_brute_force_when_the_game_must_end(seed):
    rng = random.Random(seed)
    grids = ["1 2 . . / 2 3 . . / 3 ? . .", "1 2 . . / ? 3 . . / 3 ? . ."]
    rules = cg.Rules(*rng.choices((False, True), k=3), deck={1: 9, 2: 9, 3: 9})
    totals = [rng.randint(95, 99), rng.randint(90, 99)]
    position = cg.Position(grids, [rng.randint(1, 3)], totals=totals, rules=rules)
    check_along_a_line(position, rng, "win")


def test_clearing_negative_cards_can_be_right():
    """Beating a negative closer doubles their score, so it pays to stay just above it."""
    grids = ["-1 -2 . . / -1 -2 . . / ? -1 . .", "-2 -1 . . / -2 -1 . . / 0 -1 . ."]
    rules = cg.Rules(double_nonpositive=True, deck={-2: 8, -1: 12, 0: 8})
    position = cg.Position(grids, [0, -1], closer=1, rules=rules)
    found = values(advance(position, position.moves()[4], 0))
    assert found == pytest.approx({"clear": -2, "keep": -6})
    for move, value in values(position).items():
        assert value == pytest.approx(float(brute_move(position, move, "margin")))


@pytest.mark.parametrize("drawn", [-1, 3])
@pytest.mark.parametrize(
    "closer", ["-2 -1 . . / -1 -1 . . / 0 0 . .", "-2 -2 . . / -1 -1 . . / 0 0 . ."]
)
def test_the_choice_to_clear_knows_the_card_just_shown(closer, drawn):
    mine = "-1 -2 . . / -1 0 . . / ? ? . ."
    seen = Counter(int(card) for card in f"{mine} {closer}".split() if card not in "?./")
    discard = [3] * 12
    deck = seen + Counter([*discard, drawn, -2, -1, 0, 3])
    rules = cg.Rules(double_nonpositive=True, deck=deck)
    position = cg.Position([mine, closer], discard, drawn=drawn, closer=1, rules=rules)
    expected = {move: float(brute_move(position, move, "margin")) for move in position.moves()}
    assert values(position) == pytest.approx(expected)


def test_untouched_columns_equal_brute_force():
    grids = ["? ? 5 . / ? ? 5 . / ? ? ? .", "1 5 . . / 5 1 . . / 1 1 . ."]
    position = cg.Position(grids, [1], closer=1, rules=cg.Rules(deck={1: 13, 5: 13}))
    assert len(values(position)) == 10
    for move, value in values(position).items():
        assert value == pytest.approx(float(brute_move(position, move, "margin")))


def test_the_chance_of_doubling_is_that_of_the_grids_total():
    position = cg.Position([THEIRS, MINE.replace("?", "6")], [12], closer=1, drawn=12)
    expected = cg.odds.grid_total(position, 0).at_most(23)
    assert solve(position)["flip A3"].doubled == pytest.approx(float(expected))


def test_what_is_solved_depends_on_counts():
    def against(down):
        return " ".join(["?"] * down + [str(n) for n in range(12 - down)])

    assert solvable(cg.Position([MINE, against(5)], [9])) == ("take C3",)
    assert not solvable(cg.Position([MINE, against(6)], [9]))
    assert not solvable(cg.Position([MINE, against(2), against(2)], [9]))
    closed = MINE.replace("?", "6")
    assert len(solvable(cg.Position([against(8), closed], [9], closer=1))) == 13
    assert not solvable(cg.Position([against(9), closed], [9], closer=1))
