"""Lesson 12: its data, its simulations and what its words claim."""

import ast
import io
import json
import random
import re
from collections import Counter
from contextlib import redirect_stdout

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom.lessons import lesson12
from cardgrid.classroom.lessons import lesson12_tallies as tallies
from cardgrid.engine.dealer import branch, pick

DECK = cg.Rules().deck
OURS, SAMPLE = "Our class", "Simulated sample"


def test_the_lesson_falls_back_on_the_sample_for_what_the_class_lacks(tmp_path):
    lines = (shipped("data") / "opening-cards.csv").read_text().splitlines()[2:]
    data = lesson12.our_data(tmp_path / "nowhere")
    assert data.tally == dict(map(int, line.split(",")) for line in lines)
    assert sum(data.tally.values()) == lesson12.ROUNDS * lesson12.OPENED
    assert (data.tally_from, data.games_from, len(data.games)) == (SAMPLE, SAMPLE, 6)
    (tmp_path / "a.csv").write_text("A,B\n12,2o")
    assert (lesson12.our_data(tmp_path).games_from, "2o" in repr(data)) == (SAMPLE, False)
    assert "2o" in repr(lesson12.our_data(tmp_path))
    (tmp_path / "b.csv").write_text("A,B\n12,30")
    data = lesson12.our_data(tmp_path)
    assert (data.tally_from, data.games_from, data.games.scores) == (SAMPLE, OURS, [12, 30])
    assert "add a tally" in repr(data)
    (tmp_path / "c.csv").write_text("\n".join(f"{value},2" for value in DECK))
    data = lesson12.our_data(tmp_path)
    assert (data.tally_from, data.tally) == (OURS, dict.fromkeys(DECK, 2))


@pytest.mark.parametrize("uploaded", [False, True])
def test_each_output_that_uses_the_data_says_whose_it_is(uploaded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if uploaded:
        (tmp_path / "class-sheets").mkdir()
        tally = "\n".join(f"{value},9" for value in DECK)
        (tmp_path / "class-sheets" / "a.csv").write_text(f"A,B\n12,18x2\n30,2x2\n9,7\n\n{tally}")
    notebook = json.loads((shipped("notebooks") / "12-our-games.ipynb").read_bytes())
    names, labelled = {}, 0
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        tree = ast.parse("".join(cell["source"]))
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant("")
        with redirect_stdout(io.StringIO()) as printed:
            exec(ast.unparse(tree), names)
            shown = repr(eval(ast.unparse(last), names)) + printed.getvalue()
        if re.search(r"\b(data|observed|ours|p_value|our_class)\b", "".join(cell["source"])):
            assert (OURS in shown, SAMPLE in shown) == (uploaded, not uploaded), shown
            labelled += 1
    assert labelled == 9


def test_the_controls_deal_as_the_engine_does():
    box = [place for place, n in enumerate(DECK.values()) for _ in range(n)]
    dealt = [pick(list(box), 8, branch(7, n))[0] for n in range(50)]
    assert tallies._deal(tuple(DECK.values()), 7, 50).tolist() == dealt


def test_the_alarms_agree_with_scipy_on_classes_dealt_another_way():
    dice, box = random.Random(1), [v for v in DECK for _ in range(DECK[v]) if v != -2]
    expected = [192 * n / 150 for n in DECK.values()]
    hours = [Counter(c for _ in range(24) for c in dice.sample(box, 8)) for _ in range(1500)]
    misfits = stats.chisquare([[t[v] for v in DECK] for t in hours], expected, axis=1).statistic
    share = (misfits > stats.chi2(14).ppf(0.95) * 142 / 149).mean()
    assert tallies.alarms(tallies._box(-2, 0))[24] == pytest.approx(share, abs=0.07)


def test_what_the_lesson_says_in_words():
    assert all(0.02 < share < 0.08 for share in tallies.alarms(tallies.FAIR).values())
    no_minus_two = tallies.alarms(tallies._box(-2, 0))
    assert no_minus_two[24] < 0.5 < 0.9 < no_minus_two[144]
    assert tallies.alarms(tallies._box(-2, 3))[24] < 0.12
    assert lesson12._top().answer / 12.8 == pytest.approx(1.5, abs=0.07)


@pytest.mark.parametrize("counts", [[1] * 14, [0] * 15, [1.5] * 15, [-1] + [9] * 14, "12", ...])
def test_a_mistyped_tally(counts):
    with pytest.raises(ValueError, match="15 counts"):
        lesson12.tally(counts)


def test_a_class_that_marked_few_closers_or_none():
    assert "14*" in repr(lesson12.doubling_chart([], {}))
    assert "0 of 3 rounds, too few" in repr(lesson12.doubling_chart([False] * 3, {}))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("12.zeros", 12, "equally likely"),
        ("12.zeros", 9, "two cards"),
        ("12.misfit", 6.2, "not the observed one"),
        ("12.misfit", "1,56", "Square"),
        ("12.meaning", "A", "assumed"),
        ("12.taster", "1/12", "multiply"),
        ("12.power", lambda skill: skill**6, "exact formula"),
        ("12.power", lambda skill: skill, "too far"),
        ("12.power", lambda skill: 523, "from 0 to 1"),
        ("12.power", lambda skill: ..., "Your turn"),
        ("12.rounds", 96, "square root"),
        ("12.none", 0.0015, "not put back"),
        ("12.none", 0.76, "one round"),
    ],
)
def test_a_usual_wrong_answer_gets_its_own_hint(name, answer, hint):
    verdict = cg.check(name, answer)
    assert not verdict
    assert hint in repr(verdict)


def test_answers_found_another_way_pass():
    assert cg.check("12.misfit", stats.chisquare([12, 3, 45], [6, 6, 48]).statistic)
    assert cg.check("12.taster", stats.binomtest(6, 6, alternative="greater").pvalue)
    assert cg.check("12.none", stats.hypergeom.pmf(0, 150, 5, 8) ** 24)
    assert cg.check("12.power", lambda p: (stats.binom(6, p).rvs(2000, 1) == 6).mean())


def test_the_rule_for_the_table_holds_for_cards_dealt_another_way():
    dice, box = random.Random(2), list(Counter(DECK).elements())
    hours = [Counter(c for _ in range(24) for c in dice.sample(box, 8)) for _ in range(1000)]
    cursed = sum(max(hour[value] for value in range(1, 13)) >= 20 for hour in hours) / 1000
    assert cursed == pytest.approx(1 / 3, abs=0.04)
    assert (tallies.top_counts() >= 20).mean() == pytest.approx(1 / 3, abs=0.04)


def test_the_figures_that_the_text_hands_out():
    assert round(stats.chi2(14).ppf(0.95), 1) == 23.7
    assert tallies.alarms(tallies._box(-2, 0))[24] == pytest.approx(1 / 4, abs=0.04)
