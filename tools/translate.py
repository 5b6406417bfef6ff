"""Make the translated notebooks from the English ones: `python tools/translate.py [05 …]`.

A notebook's code is written once, in English. Its words (each markdown cell, and the texts and
comments of its code) have a catalogue in `translations/`. This brings the catalogue up to date
and, once it is whole, writes the translated notebook and runs it.
"""

import ast
import copy
import io
import itertools
import json
import re
import subprocess
import sys
import tokenize
from collections.abc import Callable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog

from cardgrid import i18n
from cardgrid.teaching.markup import HELD, Cell, Notebook, source
from cardgrid.teaching.notebook_files import notebooks_in
from cardgrid.teaching.refresh import refresh
from catalogue import rewrite

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
OTHER_LANGUAGES = [lang for lang, record in i18n.LANGUAGES.items() if record.catalogue]

_NO_WORDS = re.compile(r"\d\d[a-z]?\.\w+|[^a-zA-Z]*|((flip|take|swap) )?[A-D][1-3]")
_MARKER = re.compile(r"(BEGIN|END) SOLUTION|noqa.*|fmt: \w+")
_FIELD = re.compile(r"\{\{|\}\}|(\{[^{}]*\})")

Say = Callable[[str], str]


def english_notebooks() -> list[Path]:
    """Their names under `notebooks/`."""
    names = (path.relative_to(NOTEBOOKS) for path in notebooks_in([NOTEBOOKS]))
    return [name for name in names if name.parts[0] not in i18n.LANGUAGES]


def catalogue_of(name: Path, lang: str) -> Path:
    return ROOT / "translations" / lang / name.with_suffix(".po")


def words_of(cell: Cell) -> list[str]:
    """What there is to translate in a cell."""
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _reworded(cell, note)
    return found


def translated(english: Notebook, words: dict[str, str], lang: str) -> Notebook:
    """The same notebook in other words, and not yet run."""
    notebook = copy.deepcopy(english)
    for cell in notebook["cells"]:
        cell["source"] = _reworded(cell, lambda text: words.get(text, text))
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    imports = [n for n in ast.parse(first["source"]).body if type(n).__name__.startswith("Import")]
    lines, end = first["source"].split("\n"), imports[-1].end_lineno
    first["source"] = "\n".join([*lines[:end], "", f'cg.set_language("{lang}")', *lines[end:]])
    return notebook


def faults(english: Notebook, words: dict[str, str], other: Notebook, lang: str) -> list[str]:
    """Each cell of the `other` notebook that no longer says what the English one does."""
    found = []
    cells, saved = translated(english, words, lang)["cells"], other["cells"]
    for number, (cell, wanted) in enumerate(zip(english["cells"], cells, strict=True), 1):
        twin = next((each for each in saved if each["id"] == cell["id"]), wanted)
        start = source(twin).strip().partition("\n")[0][:50]
        where = f'cell {number} ({cell["id"]}), "{start}",'
        for text in words_of(cell):
            if text not in words:
                found.append(f"{where} is stale: translate {text[:70]!r}")
            elif _code_in(words[text], cell) != _code_in(text, cell):
                found.append(f"{where} must keep each of {_code_in(text, cell)}")
        if number > len(saved) or _meaning(saved[number - 1]) != _meaning(wanted):
            found.append(f"{where} is stale: run python tools/translate.py")
    return found + ["it has more cells than the English one"] * (len(saved) > len(cells))


def read_words(path: Path) -> dict[str, str]:
    i18n.read_catalogue.cache_clear()
    return (
        {en: text for (_, en), text in i18n.read_catalogue(path).items()} if path.exists() else {}
    )


def _reworded(cell: Cell, say: Say) -> str:
    text = source(cell)
    if cell["cell_type"] == "code":
        return _with_comments(_with_texts(text, say), say)
    # The code that holds a figure is left out of the catalogue: its number stands for it.
    held, count = [found[0] for found in HELD.finditer(text)], itertools.count(1)
    said = say(HELD.sub(lambda _: f"<!--{next(count)}-->", text))
    by_number = {f"<!--{number}-->": comment for number, comment in enumerate(held, 1)}
    return re.sub(r"<!--\d+-->", lambda found: by_number.get(found[0], found[0]), said)


def _code_in(text: str, cell: Cell) -> list[str]:
    """What a translation must keep of a text."""
    if cell["cell_type"] == "code":
        return sorted(filter(None, _FIELD.findall(text)))
    return sorted(re.findall(r"<!--\d+-->|<!-- \w+ SOLUTION -->|(?m:^#+ )", text))


def _with_texts(code: str, say: Say) -> str:
    content = code.encode()  # the positions in a tree count bytes
    starts = [0, *itertools.accumulate(map(len, content.splitlines(keepends=True)))]
    pieces, done = [], 0
    for node in sorted(_texts(ast.parse(code)), key=lambda node: (node.lineno, node.col_offset)):
        text = _template(node)
        start = starts[node.lineno - 1] + node.col_offset
        if _NO_WORDS.fullmatch(_FIELD.sub("", text)) or (said := say(text)) == text:
            continue
        if content.startswith(b'"""', start):
            literal = f'"""{said}"""'
        else:
            literal = _literal(said, isinstance(node, ast.JoinedStr))
        pieces += [content[done:start], literal.encode()]
        done = starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
    return b"".join([*pieces, content[done:]]).decode()


def _texts(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str):
        assert isinstance(node, ast.expr)
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _texts(child)


def _template(node: ast.expr) -> str:
    """A text as it is typed between its quotes, with its `{fields}`."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    if isinstance(node, ast.FormattedValue):
        shape = f":{_template(node.format_spec)}" if node.format_spec else ""
        conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
        return f"{{{ast.unparse(node.value)}{conversion}{shape}}}"
    assert isinstance(node, ast.JoinedStr)
    return "".join(
        re.sub(r"([{}])", r"\1\1", _template(part))
        if type(part) is ast.Constant
        else _template(part)
        for part in node.values
    )


def _literal(text: str, with_fields: bool) -> str:
    """Code for a text, in pieces that each fit on a line."""
    pieces = [""]
    for word in re.findall(r"(?:\{[^{}]*\}|[^ \n])*[ \n]*", text):
        if len(pieces[-1]) + len(word) > 84 and pieces[-1]:
            pieces.append("")
        pieces[-1] += word
    return " ".join(
        "f" * (with_fields and bool(re.search("[{}]", piece)))
        + json.dumps(piece, ensure_ascii=False)
        for piece in pieces
    )


def _comments(code: str) -> list[tokenize.TokenInfo]:
    found = tokenize.generate_tokens(io.StringIO(code).readline)
    return [token for token in found if token.type == tokenize.COMMENT]


def _with_comments(code: str, say: Say) -> str:
    lines = code.split("\n")
    for comment in _comments(code):
        (row, column), text = comment.start, comment.string.lstrip("# ")
        if not (_MARKER.fullmatch(text) or _NO_WORDS.fullmatch(text)):
            lines[row - 1] = f"{lines[row - 1][:column]}# {say(text)}"
    return "\n".join(lines)


def _meaning(cell: Cell) -> object:
    """A cell, less its outputs and the layout of its code."""
    text, tags = source(cell), cell["metadata"].get("tags")
    if cell["cell_type"] != "code":
        return text, tags
    return ast.dump(ast.parse(text)), [comment.string for comment in _comments(text)], tags


def update(name: Path, lang: str) -> list[str]:
    """Update a catalogue and, if it is whole, its notebook. Returns what is left to do."""
    english, path = json.loads((NOTEBOOKS / name).read_bytes()), NOTEBOOKS / lang / name
    template = Catalog()
    for cell in english["cells"]:
        for text in words_of(cell):
            template.add(text, locations=[(cell["id"], 0)])
    catalogue_of(name, lang).parent.mkdir(parents=True, exist_ok=True)
    rewrite(catalogue_of(name, lang), lang, template)
    words = read_words(catalogue_of(name, lang))
    notebook = translated(english, words, lang)
    if left := faults(english, words, notebook, lang):
        return left
    if path.exists():  # an unchanged chart keeps its picture
        outputs = {c["id"]: c.get("outputs", []) for c in json.loads(path.read_bytes())["cells"]}
        for cell in notebook["cells"]:
            cell.update({"outputs": outputs.get(cell["id"], [])} if "outputs" in cell else {})
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
    return refresh(path)


def main(starts: list[str]) -> int:
    """`starts` choose notebooks by the beginning of their names."""
    status = 0
    for lang, name in itertools.product(OTHER_LANGUAGES, english_notebooks()):
        if name.name.startswith(tuple(starts) or ""):
            left = update(name, lang)
            print(f"{catalogue_of(name, lang)}:", *left or ["whole"], sep="\n  ", flush=True)
            status |= bool(left)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
