"""Every kind of question is right, clear and varied, whatever its numbers."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import erfc, prod, sqrt
from statistics import mean, pstdev, quantiles

import pytest

from cardgrid.classroom import Question, quiz_kind
from cardgrid.classroom.quiz_drawing import KINDS, Pick, draw, kinds_of, kit_lessons
from cardgrid.classroom.quiz_questions import is_clear, judged
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import speaking

NAMES = [kind.name for kind in kinds_of(kit_lessons())]
DECK = [value for value, count in dict(DEFAULT.deck).items() for _ in range(count)]


@cache
def questions(name):
    return [draw(KINDS.make(name), bytes([seed])) for seed in range(100)]


def numbers(text):
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?", text)
    return [Fraction(each.replace("−", "-").replace(",", "")) for each in found]


def cards(values, weights):
    """A pile in which the values have these counts, or these chances in tenths."""
    scale = 10 if sum(weights) == 1 else 1
    return [
        v for v, weight in zip(values, weights, strict=True) for _ in range(int(scale * weight))
    ]


def share(trials):
    return mean(map(Fraction, trials))


def paths(n, p):
    """Every run of n independent trials, with its chance."""
    p = float(p)
    return [(run, prod(p if x else 1 - p for x in run)) for run in product([0, 1], repeat=int(n))]


def sd_of_count(n, p):
    law = [1.0]
    for _ in range(int(n)):
        law = [a * (1 - p) + b * p for a, b in zip([*law, 0], [0, *law], strict=True)]
    return sqrt(
        sum(k * k * x for k, x in enumerate(law)) - sum(k * x for k, x in enumerate(law)) ** 2
    )


def hands(size, good, n):
    return [
        sum(card < int(good) for card in hand) for hand in combinations(range(int(size)), int(n))
    ]


def best_policy(pile, choices):
    """The cheapest of all the ways to keep or refuse each value at each choice."""
    law = Counter(pile)
    keeps = [
        {v for v, kept in zip(law, way, strict=True) if kept} for way in product([0, 1], repeat=3)
    ]

    def cost(policy):
        rest = cost(policy[1:]) if policy else None
        return sum(n * (v if not policy or v in policy[0] else rest) for v, n in law.items()) / 10

    return min(map(cost, product(keeps, repeat=choices)))


def wait(size, copies):
    """The sum, over every draw, of the chance that it is needed."""
    total, needed = 0, Fraction(1)
    for drawn in range(int(size - copies) + 1):
        total, needed = total + needed, needed * (size - copies - drawn) / (size - drawn)
    return total


def root(gap, low, high):
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if gap(middle) > 0 else (low, middle)
    return low


def sd_of_sum(*sds):
    return pstdev(map(sum, product(*([-float(sd), float(sd)] for sd in sds))))


# Each takes the numbers in the question's text, and the rows of its table: what a student sees.
SOLVERS = {
    "02.chance": lambda x, t: share(0 <= card <= x[-1] for card in sorted(DECK)[: -int(x[6])]),
    "02.mean": lambda x, t: mean(cards(*t)),
    "02.spread": lambda x, t: pstdev(cards(*t)) if mean(cards(*t)) == x[0] else None,
    "02.quartiles": lambda x, t: (q := quantiles(cards(*t)))[2] - q[0],
    "02.run": lambda x, t: x[1] + x[2] * (x[3] - x[1]) / x[0],
    "02b.union": lambda x, t: share(n % x[2] == 0 or n > x[3] for n in range(1, int(x[1]) + 1)),
    "02b.table": lambda x, t: share(cards([0, 0, 1, 0], t[1] + t[2])),
    "02b.neither": lambda x, t: (1 - x[0]) - (x[1] - x[2]),
    "03.tree": lambda x, t: share(
        (a < x[1]) != (b < x[1]) for a, b in permutations(range(int(x[0])), 2)
    ),
    "03.binomial": lambda x, t: sum(p for run, p in paths(x[2], x[1] / x[0]) if sum(run) == x[3]),
    "03.hypergeometric": lambda x, t: mean(good == x[3] for good in hands(*x[:3])),
    "03.spread": lambda x, t: sd_of_count(x[0], float(x[1])),
    "04.total": lambda x, t: sum((t[0] + [x[1]] * 12)[:12]),
    "04.spread": lambda x, t: sd_of_sum(*[x[1]] * int(x[0])),
    "04.normal": lambda x, t: erfc((x[2] - x[0]) / x[1] / sqrt(2)) / 2,
    "04.gap": lambda x, t: sd_of_sum(x[0], -x[1]),
    "04b.markov": lambda x, t: root(lambda p: x[0] - p * x[1], 0, 1),
    "04b.chebyshev": lambda x, t: root(lambda p: (1 - p) * (x[3] - x[0]) ** 2 - x[1] ** 2, 0, 1),
    "04b.mean": lambda x, t: sqrt(sum((x[1] / x[0]) ** 2 for _ in range(int(x[0])))),
    "04b.size": lambda x, t: root(lambda n: x[0] / (n * x[1] ** 2) - x[2], 1, 10**6),
    "05.draw": lambda x, t: best_policy(cards(*t), 1),
    "05.take": lambda x, t: mean(x[1] - min(card, x[0]) for card in cards(*t)),
    "05.twice": lambda x, t: best_policy(cards(*t), 2),
    "06.next": lambda x, t: (DECK.count(x[1]) - x[3]) / (len(DECK) - x[2]),
    "06.table": lambda x, t: share(cards([True, False], t[1])),
    "06.independent": lambda x, t: x[1] * (1 - x[0]) / x[0],
    "06.total": lambda x, t: x[2] + x[0] * (x[1] - x[2]),
    "06.mean": lambda x, t: (sum(DECK) - x[3]) / (len(DECK) - x[2]),
    "06b.bot": lambda x, t: 1 / (1 + (1 / x[0] - 1) * x[2] / x[1]),
    "06b.alarm": lambda x, t: 1 / (1 + (1 / x[0] - 1) * x[2] / x[1]),
    "06b.clues": lambda x, t: 1 / (1 + (1 / x[0] - 1) * (x[2] - x[2] ** 2) / (x[1] - x[1] ** 2)),
    "07.at_least_one": lambda x, t: mean(good > 0 for good in hands(x[0], x[1], 3)),
    "07.first": lambda x, t: sum(p for run, p in paths(x[1], x[0]) if run[-1] == sum(run) == 1),
    "07.wait": lambda x, t: wait(x[0], x[1]),
    "07.break_even": lambda x, t: root(lambda p: p * x[1] + (1 - p) * x[2] - x[0], 0, 1),
    "08.error": lambda x, t: sqrt(x[0] * x[1] ** 2) / x[0],
    "08.interval": lambda x, t: (x[0] * x[1] + 2 * sqrt(x[0] * x[2] ** 2)) / x[0],
    "08.rounds": lambda x, t: root(lambda n: 2 * x[0] / sqrt(n) - x[1], 1, 10**6),
    "08b.confounding": lambda x, t: mean(won / n for n, won in zip(t[1], t[2], strict=True)),
    "08b.curse": lambda x, t: mean(
        max(tosses) - tosses[0] for tosses in product([0, x[1]], repeat=int(x[0]))
    ),
    "08b.alarms": lambda x, t: sum(x[1] * (1 - x[1]) ** k for k in range(int(x[0]))),
    "09.look": lambda x, t: min(
        mean(max(0, sign * (x[0] - card)) for card in cards(*t)) for sign in (1, -1)
    ),
    "09.forecast": lambda x, t: min(x[0] * (x[2] - x[1]), (1 - x[0]) * x[1]),
    "09.pair": lambda x, t: (x[1] + x[0] / 2) * x[3] / x[4],
    "09b.step": lambda x, t: mean(min(x[0], a, b) for a, b in product(t[0], repeat=2)),
    "09b.down": lambda x, t: min(
        mean(min(a if a <= most else hidden, b) for a, b, hidden in product(t[0], repeat=3))
        for most in t[0]
    ),
    "09b.spins": lambda x, t: max(
        mean(a if a >= first else b if b >= second else c for a, b, c in product(x, repeat=3))
        for first, second in product(x, repeat=2)
    ),
    "10.risk": lambda x, t: x[0] + x[1] - (x[2] * 2 * x[0] + (1 - x[2]) * x[0]),
    "10.reply": lambda x, t: min(
        mean(s - x[0] * (1 + (s <= x[0])) for s in scores)
        for scores in ([x[1]], cards([x[2], x[4]], [x[3], 1 - x[3]]))
    ),
    "10.lowest": lambda x, t: sum(p for run, p in paths(x[0], x[1]) if any(run)),
    "11.luck": lambda x, t: mean(card - x[2] for card in cards([x[0], x[2]], [x[1], 1 - x[1]])),
    "11.skill": lambda x, t: min(0, x[0] - mean(cards([x[1], x[3]], [x[2], 1 - x[2]]))),
    "11.account": lambda x, t: root(lambda luck: x[0] - (luck - x[1] + x[2]), 0, 200),
    "12.expected": lambda x, t: x[0] * x[1] * 2 * share(card == x[4] for card in DECK),
    "12.chi_squared": lambda x, t: (
        sum(o * o / e for o, e in zip(t[1], t[2], strict=True)) - sum(t[1])
    ),
    "12.p_value": lambda x, t: (
        sum(n for low, n in zip(t[0], t[1], strict=True) if low >= x[0]) / x[1]
    ),
    "12.proportion": lambda x, t: 2 * pstdev(cards([1, 0], [x[0], x[1] - x[0]])) / sqrt(x[1]),
}


@pytest.mark.parametrize(
    "lesson",
    ["02", "02b", "03", "04", "05", "06", "06b", "07", "08", "08b", "09", "09b", "10", "11", "12"],
)
def test_a_lesson_has_three_kinds(lesson):
    assert len(kinds_of([lesson])) >= 3


@pytest.mark.parametrize("name", NAMES)
def test_the_answer_is_found_a_second_way_from_the_page_alone(name):
    for question in questions(name)[:5]:
        table = [[n[0] for n in map(numbers, row[1:]) if n] for row in question.table]
        assert SOLVERS[name](numbers(question.text), table) == pytest.approx(float(question.answer))


def test_the_normal_table_holds_the_value_that_is_needed():
    for question in questions("04.normal"):
        centre, sd, limit = numbers(question.text)
        areas = dict(zip(*(numbers(" ".join(row[1:])) for row in question.table), strict=True))
        assert judged(question, f"1 - {float(areas[(limit - centre) / sd])}").outcome == "right"


@pytest.mark.parametrize("name", NAMES)
def test_each_mistake_is_named_however_it_is_rounded_and_the_working_is_right(name):
    for question in questions(name)[:40]:
        assert len(question.wrong) >= 3
        calculation = re.split("[:=]| is ", question.working)[-1]
        for typed in (calculation, f"{float(question.answer):.2e}", str(question.answer)):
            assert judged(question, typed).outcome == "right", question
        for (value, hint), digits in product(question.wrong, (2, 3, 6)):
            reply = judged(question, f"{float(value):.{digits - 1}e}")
            assert reply == ("wrong", hint, True), (question, value)


@pytest.mark.parametrize("name", NAMES)
def test_the_numbers_vary_and_the_words_do_not(name):
    answers = Counter(f"{float(question.answer):.3g}" for question in questions(name))
    assert len(answers) >= 15
    assert max(answers.values()) <= 15
    shapes = {
        (re.sub(r"−?\d[\d,.]*", "", q.text), *(hint for _, hint in q.wrong))
        for q in questions(name)
    }
    assert len(shapes) == 1


@pytest.mark.parametrize("name", NAMES)
def test_french_has_the_same_numbers_with_decimal_commas(name):
    english = questions(name)[0]
    with speaking("fr"):
        french = draw(KINDS.make(name), bytes([0]))
    assert french.answer == english.answer
    assert french.text != english.text
    assert not re.search(r"\d\.\d", f"{french} {french.working}")


def test_a_seed_always_picks_the_same():
    pick = Pick(b"seed")
    assert [pick(range(1000)), pick("abcdef", 3), pick({"x", "y", "z"})] == [
        146,
        ["e", "b", "f"],
        "x",
    ]


@pytest.mark.parametrize(
    ("wrong", "clear"), [(0.1, False), (0.102, False), (0.104, False), (0.12, True)]
)
def test_a_mistake_too_near_the_answer_is_noticed(wrong, clear):
    assert is_clear(Question("?", 0.1, wrong={wrong: "No."})) == clear


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda pick: Question("?", 1, wrong={1: "No."}), "more than 3% apart"),
        (lambda pick: "?", "must return a Question"),
        (lambda pick: Question("?", "yes"), "must be numbers"),
        (lambda pick: pick([1], 2), "too few options"),
        (lambda pick: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_faulty_kind_is_explained(make, words, monkeypatch):
    monkeypatch.setattr(KINDS, "makers", {})
    quiz_kind("faulty.kind", "Faulty")(make)
    with pytest.raises(ValueError, match=words):
        draw(KINDS.make("faulty.kind"), b"")
