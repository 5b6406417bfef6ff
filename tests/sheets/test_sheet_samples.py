"""The simulated class, the upload button, and lesson 12's own calculations."""

import json
import random
from collections import Counter

import pytest
from scipy import stats

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom import sheets
from cardgrid.classroom.lessons import lesson12
from cardgrid.classroom.sheets import samples

DECK = cg.Rules().deck


def test_the_shipped_samples_are_what_their_command_makes():
    made = samples.files()
    assert {name: (shipped("data") / name).read_text(encoding="utf-8") for name in made} == made
    assert all("Simulated" in text for text in made.values())


def test_the_samples_read_back_as_the_games_that_were_played():
    for n, sheet in enumerate(cg.read_class(sheets.SAMPLES)):
        played = samples._play(samples.TABLES[n], samples.SEED + n).rounds
        assert sheet.rounds == [list(each.scores) for each in played]
        assert sheet.closers == [each.closer for each in played]
        assert (sheet.doubled, sheet.notes) == ([each.doubled for each in played], [])


def test_the_lesson_types_in_the_sample_tally():
    lines = (shipped("data") / "opening-cards.csv").read_text().splitlines()[2:]
    counts = [int(line.split(",")[1]) for line in lines]
    notebook = json.loads((shipped("notebooks") / "12-our-games.ipynb").read_bytes())
    assert any(f"counts = {counts}" in "".join(cell["source"]) for cell in notebook["cells"])
    assert sum(counts) == lesson12.ROUNDS * lesson12.OPENED


def test_an_upload_stays_in_its_folder_and_replaces_nothing(tmp_path):
    box = sheets.upload(tmp_path / "class")
    box._take([("a.csv", b"A,B\n1,2"), ("../../b.csv", b"A,B\n3,4"), ("bad.csv", b"A,B\n1,2o")])
    assert "bad.csv, cell B2" in box._said.value
    box._take([("a.csv", b"A,B\n1,2"), ("a.csv", b"A,B\n5,6")])
    assert "already there" in box._said.value
    assert sorted(cg.read_class(tmp_path / "class").scores) == [1, 2, 3, 4, 5, 6]
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


def test_the_alarms_agree_with_scipy_on_classes_dealt_another_way():
    dice, box = random.Random(1), [v for v in DECK for _ in range(DECK[v]) if v != -2]
    expected = [192 * n / 150 for n in DECK.values()]
    tallies = [Counter(c for _ in range(24) for c in dice.sample(box, 8)) for _ in range(1500)]
    misfits = stats.chisquare([[t[v] for v in DECK] for t in tallies], expected, axis=1).statistic
    share = (misfits > stats.chi2(14).ppf(0.95) * 142 / 149).mean()
    assert lesson12.alarms(lesson12._box(-2, 0))[24] == pytest.approx(share, abs=0.07)


def test_what_the_lesson_says_in_words():
    assert all(0.02 < share < 0.08 for share in lesson12.alarms(lesson12._FAIR).values())
    no_minus_two = lesson12.alarms(lesson12._box(-2, 0))
    assert no_minus_two[24] < 0.5 < 0.9 < no_minus_two[144]
    assert lesson12.alarms(lesson12._box(-2, 3))[24] < 0.12
    assert lesson12._top().answer / 12.8 == pytest.approx(1.5, abs=0.07)


@pytest.mark.parametrize("counts", [[1] * 14, [0] * 15, [1.5] * 15, [-1] + [9] * 14, "12", ...])
def test_a_mistyped_tally(counts):
    with pytest.raises(ValueError, match="15 counts"):
        lesson12.tally(counts)


def test_a_class_that_marked_few_closers_or_none():
    assert "14*" in repr(lesson12.doubling_chart([], {}))
    assert "0 of 3 rounds: too few" in repr(lesson12.doubling_chart([False] * 3, {}))


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("12.zeros", 12, "equally likely"),
        ("12.zeros", 9, "two cards"),
        ("12.misfit", 6.2, "not by the count seen"),
        ("12.misfit", "1,56", "Square"),
        ("12.meaning", "A", "assumed"),
        ("12.rounds", 96, "square root"),
        ("12.none", 0.0015, "not put back"),
        ("12.none", 0.76, "one round"),
    ],
)
def test_a_usual_wrong_answer_gets_its_own_hint(name, answer, hint):
    verdict = cg.check(name, answer)
    assert not verdict
    assert hint in repr(verdict)
