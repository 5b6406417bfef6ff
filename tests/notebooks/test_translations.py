"""Each translated notebook says what the English one does, with the same code."""

import ast
import json
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import translate
from cardgrid.teaching.markup import source
from translate import NOTEBOOKS, OTHER_LANGUAGES, catalogue_of, faults, read_words, translated

PAIRS = [(name, lang) for name in translate.english_notebooks() for lang in OTHER_LANGUAGES]
each = pytest.mark.parametrize(("name", "lang"), PAIRS, ids=str)
CODE = '''import cardgrid as cg


def mean(x):
    """The mean."""
    return x  # as it is


print("A card", f"is {mean(4):.1f} on average", "take A1", "04.mean")'''
WORDS = {
    "The mean.": "La moyenne.",
    "as it is": "telle quelle",
    "A card": 'Une "carte" ' * 12,
    "is {mean(4):.1f} on average": "vaut {mean(4):.1f} en moyenne",
    "It is 4.0<!--1-->.": "C’est 4,0<!--1-->.",
}


def load(path):
    return json.loads(path.read_bytes())


def sample(code=CODE, text="It is 4.0<!--= mean(4) -->."):
    return new_notebook(cells=[new_code_cell(code, id="a"), new_markdown_cell(text, id="b")])


@each
def test_no_cell_is_stale(name, lang):
    words = read_words(catalogue_of(name, lang))
    found = faults(load(NOTEBOOKS / name), words, load(NOTEBOOKS / lang / name), lang)
    assert not found, "\n".join(f"notebooks/{lang}/{name}: {fault}" for fault in found)


@each
def test_outputs_have_decimal_commas(name, lang):
    for cell in load(NOTEBOOKS / lang / name)["cells"]:
        for output in cell.get("outputs", []):
            text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
            assert not re.search(r"(?<![\w./])\d+\.\d", text), f"{cell['id']}: {text}"


def test_only_the_words_change():
    code, text = map(source, translated(sample(), WORDS, "fr")["cells"])
    assert text == "C’est 4,0<!--= mean(4) -->."
    assert "# telle quelle" in code
    wanted = CODE.replace("as cg", 'as cg\ncg.set_language("fr")').replace('"A card"', "A card")
    for english, french in WORDS.items():
        wanted = wanted.replace(english, repr(french) if english == "A card" else french)
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(wanted))


@pytest.mark.parametrize(
    ("english", "words", "told"),
    [
        (sample(text="It is about 4.0<!--= mean(4) -->."), {}, 'cell 2 (b), "C’est 4,0'),
        (sample(text="It is 4.0<!--= mean(2) * 2 -->."), {}, "cell 2 (b)"),
        (sample(CODE.replace("return x", "return -x")), {}, "cell 1 (a)"),
        (sample(CODE.replace("as it is", "whole")), {}, "translate 'whole'"),
        (sample(), {"is {mean(4):.1f} on average": "vaut {mean(5):.1f}"}, "must keep each of"),
        (sample(), {"It is 4.0<!--1-->.": "C’est 4,0."}, "must keep each of"),
    ],
)
def test_a_change_names_the_cell_that_is_stale(english, words, told):
    french = translated(sample(), WORDS, "fr")
    assert faults(sample(), WORDS, french, "fr") == []
    assert told in faults(english, WORDS | words, french, "fr")[0]
