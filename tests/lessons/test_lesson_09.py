"""Lesson 09, against answers found apart from its module, and its rule against the expert."""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import mean

import pytest

import cardgrid as cg
from cardgrid.classroom.lessons import lesson09
from cardgrid.classroom.lessons.lesson09_looks import FLIPS, GRID, pair_value
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.i18n import speaking
from cardgrid.teaching.rehearsal import drive

RULES = cg.Rules.official()
CARDS = [card for card, copies in RULES.deck.items() for _ in range(copies // 5)]
MEAN = Fraction(76, 15)
RIVAL, NEARLY_OUT = "2 ? 5 ? / 1 ? ? ? / 4 ? ? 9", "2 0 5 3 / 1 -1 3 0 / 4 0 ? 2"


def regret(held):
    """What the best blind move loses, card by card, to a player who can see."""
    lost = (max(0, held - card if held < MEAN else card - held) for card in CARDS)
    return Fraction(sum(lost), len(CARDS))


def cheapest_plan(days):
    """The best of all the ways to hire a tent or not, for each thing that you may be told."""
    told = sorted({forecast for forecast, _ in days})
    plans = (dict(zip(told, hire, strict=True)) for hire in product([0, 1], repeat=len(told)))
    return min(mean(40 if plan[said] else 100 * rain for said, rain in days) for plan in plans)


def forecast_worth(days):
    return cheapest_plan([("nothing", rain) for _, rain in days]) - cheapest_plan(days)


RIGHT = {
    "09.two": "1,5",
    "09.forecast": forecast_worth([("wet", 1)] * 3 + [("dry", 0)] * 7),
    "09.errs": forecast_worth(
        [("wet", 1)] * 25 + [("wet", 0)] * 10 + [("dry", 1)] * 5 + [("dry", 0)] * 60
    ),
    "09.drawn": mean(map(regret, CARDS)),
    "09.column": (3 + Fraction(-1, 2)) / 15,  # the higher card and half the lower
    "09.sevens": "11 ; 11,5",
    "09.step": 4,
    "09.order": "d3, b3",
    "09.held": regret,
}


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_answer_passes(name):
    assert cg.check(name, RIGHT[name])


@pytest.mark.parametrize("seed", range(5))
def test_any_honest_simulation_passes_and_an_unchanged_one_does_not(seed):
    dice = random.Random(seed)

    def saving(held, hidden):
        return (held if held <= 5 else hidden) - min(held, hidden)

    games = [dice.choices(CARDS, k=2) for _ in range(10_000)]
    assert cg.check("09.drawn", mean(saving(*game) for game in games))
    assert "hold a 4" in repr(cg.check("09.drawn", mean(saving(4, card) for _, card in games)))


def test_a_look_beside_a_four_by_the_solitaire_solver():
    solved = cg.solitaire(1, 2)

    def after_a_look(card):
        """The solitaire stops once all three are up, where the lesson's column has a turn left."""
        return mean(
            min(
                mean(last_turn((4, card, hidden)) for hidden in CARDS),
                last_turn((4, card, drawn)),
                solved.value_of(f"{drawn} {card} ?", 1),
                solved.value_of(f"4 {drawn} ?", 1),
            )
            for drawn in CARDS
        )

    @cache
    def last_turn(column):
        def score(cards):
            return 0 if len(set(cards)) == 1 else sum(cards)

        a, b, c = column
        if a == b == c:
            return 0
        return mean(min(map(score, [column, (d, b, c), (a, d, c), (a, b, d)])) for d in CARDS)

    knowing = {card: after_a_look(card) for card in set(CARDS)}
    assert cg.check("09.four", solved.value_of("4 ? ?") - mean(map(knowing.get, CARDS)))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("09.flip", "C1, in an untouched column"),
        ("09.peek", regret(4)),
        ("09.opening", "In two different columns"),
        ("09.which", "C1, in an untouched column"),
        ("09.look", pytest.approx(mean(map(regret, CARDS)))),
        ("09.toy", "Throw it away, and turn the cell up"),
        ("09.when", "With 2 turns left"),
    ],
)
def test_predictions(name, answer):
    assert PREDICTIONS.make(name).answer == answer


def losses(grid, rival=RIVAL, cells=FLIPS):
    """What each flip loses against the best of them, by the expert."""
    advice = cg.advise(cg.Position([grid, rival], [10, 11], drawn=12, rules=RULES), goal="margin")
    values = {cell: advice[f"flip {cell}"].value for cell in cells}
    return {cell: max(values.values()) - value for cell, value in values.items()}


def test_the_expert_ranks_the_four_flips_as_the_calculation_does():
    calculated = sorted(FLIPS, key=pair_value, reverse=True)
    assert calculated == sorted(FLIPS, key=losses(GRID).get) == ["C1", "D3", "A3", "B3"]


def test_no_assumption_on_the_sliders_reverses_the_order():
    for tenths, card in product(range(9), range(8, 13)):
        values = [pair_value(cell, card, Fraction(tenths, 10)) for cell in ("C1", "D3", "A3", "B3")]
        assert values == sorted(values, reverse=True)
        assert tenths or not any(values)


def test_the_rule_holds_on_other_grids():
    dice, found = random.Random(9), []
    for pair in list(range(3, 12)) * 3:
        a, b, c, d = dice.sample([card for card in range(-1, 11) if card != pair], 4)
        found.append(losses(f"{a} {pair} ? {c} / {b} {pair} ? {d} / ? ? ? ?"))
    lost = {cell: mean(each[cell] for each in found) for cell in FLIPS}
    assert lost["C1"] < 0.1
    assert (min(lost, key=lost.get), max(lost, key=lost.get)) == ("C1", "B3")
    assert mean(loss < 1 for each in found for loss in each.values()) > 0.75


def test_the_rule_and_the_model_fail_where_the_lesson_says():
    late = losses(GRID, NEARLY_OUT)
    assert late["B3"] < late["C1"]
    assert losses("11 7 ? 3 / 12 7 ? -1 / ? ? ? ?", cells=("A3", "C1"))["A3"] > 0.3


@pytest.mark.slow
def test_the_expert_completes_about_half_of_its_high_pairs():
    expert, completed = cg.bots.expert(), []
    for seed in range(60):
        game, pairs = cg.Game(players=2, seed=seed, rules=RULES), set()
        last = game.position
        while last.opening or not (game.position.opening or game.over):
            last = game.position
            columns = [column for grid in last.grids for column in grid.columns]
            for at, column in enumerate(columns):
                if any(column.count(card) == 2 for card in range(5, 13)):
                    pairs.add(at)
            game = game.play(expert(last))
        completed += ["." in columns[at] for at in pairs]
    assert len(completed) > 80
    assert 0.38 < mean(completed) < 0.65


def test_the_controls_work_in_french():
    with speaking("fr"):
        controls = [lesson09.in_hand(), lesson09.what_if(), lesson09.twins()]
    assert drive(*controls) == []
    assert "Carte en main" in repr(controls[0])
