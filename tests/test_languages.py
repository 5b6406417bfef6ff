"""Each catalogue has all that the code says, and a new language takes a catalogue and a record."""

import json

import pytest
from babel.messages.pofile import read_po

import cardgrid as cg
import catalogue
from cardgrid import i18n
from cardgrid.classroom import Chart, sheets
from cardgrid.cli import main
from cardgrid.i18n import LANGUAGES, Language, number, percent, say, say_as, speaking
from cardgrid.teaching.questions import questions
from cardgrid.teaching.student_copies import student_copy

USES = list(catalogue.uses())
TRANSLATED = [lang for lang, record in LANGUAGES.items() if record.catalogue]

GERMAN = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"

msgid "Player {n}"
msgstr "Spieler {n}"

# A translator's remark.
msgid ""
"The game "
"is over."
msgstr ""
"Das Spiel ist "
"\"aus\".\n"

msgctxt "the pile"
msgid "Draw"
msgstr "Stapel"

msgid "Draw"
msgstr "Ziehen"

#, fuzzy, python-brace-format
msgid "Round {n}"
msgstr "Unsicher {n}"

msgid "Undo"
msgstr ""

msgid "your answer here"
msgstr "deine Antwort"

#~ msgid "Save"
#~ msgstr "Veraltet"
"""


@pytest.fixture
def german(tmp_path, monkeypatch):
    path = tmp_path / "de.po"
    path.write_bytes(GERMAN.replace("\n", "\r\n").encode("utf-8-sig"))
    record = Language(path, ",", ".", " %", ";", "de_DE", ("Aufgabe",), "Für die Lehrkraft")
    monkeypatch.setitem(LANGUAGES, "de", record)
    cg.set_language("de")
    return path


@pytest.mark.parametrize("lang", TRANSLATED)
def test_the_catalogue_is_whole(lang):
    faults = catalogue.faults(LANGUAGES[lang].catalogue, USES)
    assert not faults, "Run `python tools/catalogue.py`, then translate:\n" + "\n".join(faults)


@pytest.mark.parametrize("lang", TRANSLATED)
def test_the_kit_reads_a_catalogue_as_babel_does(lang):
    with LANGUAGES[lang].catalogue.open("rb") as file:
        messages = [each for each in read_po(file) if each.id and each.string and not each.fuzzy]
    theirs = {(each.context or "", each.id): each.string for each in messages}
    assert i18n.read_catalogue(LANGUAGES[lang].catalogue) == theirs


def test_no_french_line_can_start_with_a_colon_or_end_with_an_opening_quote():
    with i18n.speaking("fr"):
        said = "\n".join(i18n.translated(*reversed(use.entry)) for use in USES)
    assert [bad for bad in (" :", " ;", " ?", " !", " %", " »", "« ") if bad in said] == []


def test_every_sentence_is_given_its_values():
    seen = [use for use in USES if use.given is not None]
    assert len(seen) > 1000
    assert [use for use in seen if catalogue.placeholders(use.entry[1]) - use.given] == []


def test_a_missing_entry_is_said_in_english_and_named(german):
    assert (say("Round {n}", n=2), say("Undo"), say("Save")) == ("Round 2", "Undo", "Save")
    assert "not translated: 'Undo'" in "\n".join(catalogue.faults(german, USES))


def test_a_stale_entry_and_a_wrong_placeholder_are_named(tmp_path):
    path = tmp_path / "xx.po"
    path.write_text('msgid "Old"\nmsgstr "Alt"\n\nmsgid "A {b}"\nmsgstr "A {c}"\n')
    assert catalogue.faults(path, [catalogue.Use(("", "A {b}"), "a.py", None)]) == [
        "no longer said: 'Old'",
        "other placeholders than the English: 'A {c}'",
    ]


def test_a_sentence_built_in_the_call_is_refused(tmp_path):
    (tmp_path / "module.py").write_text('say(f"Round {n}")')
    with pytest.raises(ValueError, match="Use placeholders"):
        list(catalogue.uses(tmp_path))


def test_updating_keeps_translations_and_flags_a_reworded_sentence(tmp_path):
    path = tmp_path / "de.po"
    path.write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        'msgid "Draw"\nmsgstr "Ziehen"\n\nmsgid "The game is over."\nmsgstr "Aus."\n'
    )
    said = [catalogue.Use(("", text), "a.py", None) for text in ("Draw", "The game is now over.")]
    catalogue.update(path, "de", said)
    assert i18n.read_catalogue(path) == {("", "Draw"): "Ziehen"}
    assert '#, fuzzy\nmsgid "The game is now over."\nmsgstr "Aus."' in path.read_text()


def test_a_third_language_has_its_sentences_and_numbers(german):
    assert cg.Game().players == ("Spieler 1", "Spieler 2")
    assert say("The game is over.") == 'Das Spiel ist "aus".\n'
    assert (say("Draw"), say_as("the pile", "Draw")) == ("Ziehen", "Stapel")
    assert (number(-1234.5, 1), percent(0.033, 1)) == ("−1.234,5", "3,3 %")
    chart = Chart("A", x="x", y="y", text="t").bars({1: 0.5})._repr_mimebundle_()
    assert '"separators": ",."' in json.dumps(chart)
    with speaking("en"):
        assert cg.Table(lang="de", players=["A", "B"])._scene["lang"] == "de"


def test_a_third_language_has_its_lessons_sheets_and_commands(german, tmp_path):
    cells = [
        ("code", 'cg.set_language("de")'),
        ("markdown", "### Aufgabe 1"),
        ("code", "# BEGIN SOLUTION\nx = 1\n# END SOLUTION"),
        ("markdown", "## Für die Lehrkraft\nGeheim."),
    ]
    notebook = {"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}
    assert [question.heading for question in questions(notebook)] == ["Aufgabe 1"]
    assert student_copy(notebook)["cells"][-1]["source"] == ["x = ...  # deine Antwort"]
    cg.read_class(sheets.SAMPLES).to_csv(tmp_path / "class.csv")
    assert ";" in (tmp_path / "class.csv").read_text("utf-8-sig").splitlines()[0]
    assert main(["lab", str(tmp_path / "course"), "--lang", "de", "--copy-only"]) == 0


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="Unknown language 'de': use 'en' or 'fr'"):
        cg.set_language("de")
