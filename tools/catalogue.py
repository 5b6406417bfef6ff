"""Bring the translators' catalogues up to date with the code: `python tools/catalogue.py`.

New sentences are added untranslated, and those that the code no longer says are dropped. When a
sentence was only reworded, its old translation is kept and marked as needing work.
"""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from cardgrid import i18n

PACKAGE = Path(i18n.__file__).parent
SAID_IN_JS = re.compile(r'\bsay\(\s*("(?:[^"\\]|\\.)*")')


@dataclass(frozen=True)
class Use:
    """One sentence at one place in the code."""

    entry: i18n.Entry
    file: str
    given: set[str] | None  # the values passed with it, if they can be seen there


def uses(package: Path = PACKAGE) -> Iterator[Use]:
    """Each sentence that is written out in a call of `say`, `say_as` or `phrase`.

    The JupyterLab extension has a `say` too.
    """
    for path in [*sorted(package.rglob("*.py")), *package.parent.glob("start.py")]:
        nodes = ast.walk(ast.parse(path.read_bytes()))
        calls = [node for node in nodes if isinstance(node, ast.Call) and node.args]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if (name := ast.unparse(call.func)) in ("say", "say_as", "phrase"):
                context = "".join(_texts(call.args[0])) if name == "say_as" else ""
                given = {keyword.arg or "**" for keyword in call.keywords}
                unseen = name == "phrase" or "**" in given
                file = path.relative_to(package.parent).as_posix()
                for english in _texts(call.args[-1]):
                    yield Use((context, english), file, None if unseen else given)
    for path in sorted(package.glob("labextension/*.js")):
        for quoted in SAID_IN_JS.findall(path.read_text(encoding="utf-8")):
            yield Use(("", json.loads(quoted)), path.relative_to(package.parent).as_posix(), None)


def _texts(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _texts(node.body) + _texts(node.orelse)
    if isinstance(node, ast.JoinedStr | ast.BinOp):
        raise ValueError(f"Use placeholders, or it cannot be translated: {ast.unparse(node)}")
    return [str(node.value)] if isinstance(node, ast.Constant) else []


def placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def faults(path: Path, found: list[Use]) -> list[str]:
    """What a catalogue lacks, has wrong, or has left over."""
    catalogue, wanted = i18n.read_catalogue(path), {use.entry: use.file for use in found}
    problems = [f"no longer said: {english!r}" for _, english in catalogue.keys() - wanted.keys()]
    for entry, file in wanted.items():
        if entry not in catalogue:
            problems.append(f"not translated: {entry[1]!r} ({file})")
        elif placeholders(catalogue[entry]) != placeholders(entry[1]):
            problems.append(f"other placeholders than the English: {catalogue[entry]!r}")
    return problems


def update(path: Path, lang: str, found: list[Use]) -> None:
    template = Catalog()
    for use in found:
        context, english = use.entry
        template.add(english, locations=[(use.file, 0)], context=context or None)
    rewrite(path, lang, template)


def blank(lang: str) -> Catalog:
    """A new catalogue, without Babel's stand-ins for a translator and an address."""
    catalogue = Catalog(lang, project="cardgrid", header_comment="# cardgrid", fuzzy=False)
    catalogue.version = catalogue.msgid_bugs_address = catalogue.last_translator = ""
    catalogue.language_team, catalogue.revision_date = lang, catalogue.creation_date
    return catalogue


def rewrite(path: Path, lang: str, template: Catalog) -> None:
    """Give the catalogue at `path` the sentences of `template`, or begin it."""
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = blank(lang)
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel's guess at every "%"
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    found = list(uses())
    for lang, record in i18n.LANGUAGES.items():
        if record.catalogue:
            update(record.catalogue, lang, found)
            print(f"{record.catalogue}:", *faults(record.catalogue, found) or ["whole"], sep="\n  ")


if __name__ == "__main__":
    main()
