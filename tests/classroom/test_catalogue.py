"""The catalogue speaks both languages alike, and has every entry that the code asks for."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from cardgrid import words

PACKAGE = Path(words.__file__).parents[1]
TOPICS = sorted(path.stem for path in (PACKAGE / "words").glob("*.toml"))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def say_calls():
    """Each call of `say`, with the keys written out in it."""
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("say") and call.args:
                first = call.args[0]
                keys = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                for key in keys:
                    if isinstance(key, ast.Constant) and re.fullmatch(r"\w+\.\w+", key.value):
                        yield f"{path.name}:{call.lineno}", key.value, call


@pytest.mark.parametrize("topic", TOPICS)
def test_every_entry_has_both_languages_with_the_same_placeholders(topic):
    for name, texts in words.entries(topic).items():
        assert set(texts) == set(words.LANGUAGES), name
        assert all(text.strip() for text in texts.values()), name
        assert placeholders(texts["en"]) == placeholders(texts["fr"]), name


def test_every_key_used_exists_and_is_given_its_values():
    calls = list(say_calls())
    assert len(calls) > 100
    faults = []
    for where, key, call in calls:
        topic, _, entry = key.partition(".")
        texts = words.entries(topic).get(entry) if topic in TOPICS else None
        given = {keyword.arg for keyword in call.keywords}
        if texts is None:
            faults.append(f"{where}: no entry {key}")
        elif None not in given and (missing := placeholders(texts["en"]) - given):
            faults.append(f"{where}: {key} needs {missing}")
    assert faults == []
