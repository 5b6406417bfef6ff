"""The class on the projector: own samples, their codes, and what `cg.pool` makes of them."""

import json
import re
from random import Random
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest

from cardgrid._files import shipped
from cardgrid.classroom import attempts, predictions
from cardgrid.classroom.lessons import lesson02, lesson04, lesson08
from cardgrid.classroom.lessons.seeded_deals import flips
from cardgrid.classroom.pool import own_sample
from cardgrid.classroom.pool.codes import GUESSES, Entry, entry_of, find_codes, write_code
from cardgrid.classroom.pool.pictures import ORANGE
from cardgrid.classroom.pool.projector import pool
from cardgrid.classroom.pool.slides import slide_names
from cardgrid.classroom.student_names import name_cell
from cardgrid.i18n import LANGUAGES, speaking
from cardgrid.teaching.rehearsal import drive

GUESSED = {"02.likelier": 0, "02.average": -4.75, "02.near": 0.605}
CODE = "CG1-02-JGZK-SN2H-W51P-V3VV-40MV-AB"


def code(seed, name="", **guesses):
    made = {f"02.{key}": value for key, value in guesses.items()}
    return write_code(entry_of("02", flips(25, seed), made, name))


def press(projector, *buffers, **message):
    projector._handle_custom_msg(message, list(buffers))
    return projector._scene


def hand_in(name, shown="", **guesses):
    cell = {"cell_type": "code", "source": 'cg.predict("02.near")', "outputs": [{"text": shown}]}
    kept = {"version": 1, "guesses": {f"02.{k}": {"guess": v} for k, v in guesses.items()}}
    return json.dumps({"cells": [name_cell(name), cell], "metadata": {attempts.METADATA: kept}})


@pytest.mark.parametrize(("lesson", "loaded"), [("09b", True), ("99b", False), ("dice", False)])
def test_the_guesses_of_any_lesson_of_the_kit_are_loaded_and_no_other(lesson, loaded, monkeypatch):
    asked = []
    monkeypatch.setattr(predictions.PREDICTIONS, "_load", asked.append)
    slide_names(lesson, [])
    assert set(asked) == ({lesson} if loaded else set())


def test_a_lesson_with_a_letter_is_named_with_or_without_its_zero():
    assert "lesson 09b" in repr(pool(CODE, lesson="9b"))


def test_a_code_of_version_1_keeps_its_meaning():
    entry = entry_of("02", range(25), GUESSED, "Zoé")
    assert write_code(entry) == f"{CODE} (Zoé)"
    assert list(find_codes(f"{CODE} (Zoé)")) == [Entry("02", entry.tag, "Zoé", GUESSED, 12, 7.36)]


@pytest.mark.parametrize("lesson", GUESSES)
def test_any_entry_comes_back_and_no_slip_of_one_character_passes(lesson):
    chance = Random(1)
    notebook = next(shipped("notebooks").glob(f"{lesson}-*.ipynb")).read_text(encoding="utf-8")
    assert [*GUESSES[lesson]] == re.findall(r'predict\(\\"([\w.]+)', notebook)
    for _ in range(20):
        scales = chance.sample([*GUESSES[lesson].items()], 2)
        made = {name: chance.randint(-2000, 10 ** chance.randint(0, 9)) / k for name, k in scales}
        entry = entry_of(lesson, [chance.randint(-60, 60) for _ in range(25)], made, "")
        written = write_code(entry)
        assert list(find_codes(f"here: {written} thanks all")) == [entry]
        for at in (i for i, c in enumerate(written) if c != "-"):
            other = chance.choice([c for c in "23456789ABXYZ" if c != written[at]])
            for slip in (other, ""):
                found = list(find_codes(f"{written[:at]}{slip}{written[at + 1 :]}\n"))
                assert [type(each) for each in found] == [str], (written, at, slip)


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda c: c.replace("-", " "),
        lambda c: c.replace("-", ""),
        lambda c: c.replace("-", "–"),
        lambda c: c.replace("0", "O").replace("1", "l"),
        lambda c: f'5/1/2026 10:02;"**{c}**";yes',
        lambda c: f"{c[:12]}\r\n{c[12:]}",
    ],
)
def test_a_code_is_found_however_it_was_copied(typed):
    noise = "CGI 2026-01-05 123e4567-e89b-12d3-a456-426614174000 06-12-34-56-78 abc-defg-hij\n"
    assert list(find_codes(noise + typed(CODE) + " " + noise)) == list(find_codes(CODE))


def test_a_seed_is_the_notebooks_or_else_the_folders(monkeypatch, tmp_path):
    here = lesson02.my_seed()
    assert lesson04.my_seed() == here
    monkeypatch.chdir(tmp_path)
    assert lesson02.my_seed() != here
    monkeypatch.setattr(own_sample, "sent", lambda: {"seed": 77})
    assert (lesson08.my_seed(), lesson08.my_seed(example=8)) == (77, 8)


def test_the_students_code_holds_their_guesses_even_with_no_extension(monkeypatch):
    monkeypatch.setattr(predictions, "_HEARD", {})
    predictions.predict("02.near")._handle_custom_msg({"guess": "60"}, [])
    predictions.predict("02.due")._handle_custom_msg({"guess": "Higher than usual"}, [])
    (entry,) = find_codes(repr(lesson02.class_code(flips(25, 3))))
    assert entry.guesses == {"02.near": 0.6, "02.due": 2}
    assert entry.mean == pytest.approx(fmean(flips(25, 3)))
    for bad in (flips(24, 3), [0.5] * 25, ["1"] * 25, [10**400] * 25, [float("nan")] * 25, None):
        with pytest.raises(ValueError, match="list"):
            lesson02.class_code(bad)


def test_the_truth_reaches_the_page_only_with_the_button_and_the_misses_are_counted():
    shown = pool("\n".join(f"{i}: {code(i, f'Kid {i}', average=6)}" for i in range(40)))
    for slide in ("02.average", "means", "intervals"):
        assert "5.07" not in json.dumps(press(shown, slide=slide), ensure_ascii=False)
        assert ORANGE not in shown._scene["picture"]
        assert ": 5.07<" in press(shown, reveal=True)["picture"]
    samples = {f"Kid {i}": flips(25, i) for i in range(40)}
    missed = {k for k, s in samples.items() if abs(fmean(s) - 760 / 150) > 2 * stdev(s) / 5}
    assert set(re.findall("✗ ([^<]*)", shown._scene["picture"])) == missed != set()
    assert shown._scene["title"].endswith(f"{len(missed)} of 40")


def test_repeats_copies_and_slips_are_told_and_hidden_names_are_nowhere():
    lines = [code(1, "Ada"), code(1, "ada", near=0.5), code(2, "Ada"), code(2, "Eve")]
    shown = pool("\n".join([*lines, code(3, "<b>Bo"), "CG1-02-AAAA-BBBB (Flo)"]))
    scene = press(shown, slide="intervals")
    assert scene["status"] == "Lesson 02. Students: 3."
    assert [name for name, _ in scene["slides"]] == ["02.near", "means", "intervals"]
    assert [which for _, which in scene["problems"]] == [
        ["CG1-02-AAAA-BBBB (Flo)"],
        ["ada"],
        ["Ada / Eve"],
    ]
    assert {"Ada (1)", "Ada (2)", "<b>Bo"} <= set(ElementTree.XML(scene["picture"]).itertext())
    assert not re.search(r"(?i)\b(Ada|Eve|Bo|Flo)\b", str(press(shown, names=False)) + repr(shown))


def test_hand_ins_give_guesses_and_samples_and_none_of_their_code_runs(tmp_path, monkeypatch):
    files = {
        "a.ipynb": hand_in("Ada", code(1), near=0.2),
        "b.ipynb": hand_in("Bo", near=0.4, average=1e15),
        "c.ipynb": hand_in("Cy"),
        "d.ipynb": hand_in("Di", near=0.1).replace("02.", "sly."),
        "e.ipynb": "{",
        "sly_lesson.py": "raise SystemExit",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    shown = pool(tmp_path)
    assert press(shown, slide="02.near")["caption"].endswith(
        "2. The middle one (the median) is 30%."
    )
    assert [len(which) for _, which in shown._scene["problems"]] == [2, 1]
    assert press(shown, lesson="sly")["slides"] == []
    assert drive(pool(tmp_path)) == []


def test_a_simulated_class_says_so_until_there_is_a_real_one(tmp_path):
    shown = pool(lesson=4)
    assert "simulated" in press(shown, reveal=True)["status"]
    for i in range(3):
        scene = press(shown, hand_in("", code(i), near=0.3).encode(), file="02-one-card.ipynb")
    assert (scene["status"], scene["reveal"]) == ("Lesson 02. Students: 3.", "Show the answer")
    assert "larger than" in str(press(shown, file="big.zip")["problems"])
    assert "characters" in str(press(shown, b" " * 2_000_001, file="long.txt")["problems"])
    assert press(shown, paste=code(9))["status"] == "Lesson 02. Students: 4."
    assert "No guess or sample" in repr(pool("hello\nall"))
    (tmp_path / "form.csv").write_text(f"Code\n{code(1, 'Zoé')}\n", encoding="utf-16")
    assert "Zoé" in pool(tmp_path / "form.csv")._scene["picture"]
    with pytest.raises(ValueError, match="no file or folder"):
        pool("hand-inz")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", GUESSES)
def test_every_slide_of_the_simulated_class_draws(lang, lesson):
    with speaking(lang):
        shown = pool(lesson=lesson)
    assert len(shown._scene["slides"]) == len(GUESSES[lesson]) + 2
    assert drive(shown) == []
