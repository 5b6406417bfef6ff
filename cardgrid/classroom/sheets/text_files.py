"""From a text file's bytes, or pasted text, to a tab: find the encoding, then the separator."""

import codecs
import csv
import io
import re
from itertools import compress, islice

from cardgrid.classroom.sheets.cells import Cell, tidy
from cardgrid.classroom.sheets.report import Report
from cardgrid.classroom.sheets.tabs import MAX_CELLS, Tab, too_many_cells
from cardgrid.i18n import say

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")  # Windows, Mac and DOS
_NAME = r"(?P<name>[^\W\d][^\t:;,=+]{0,40}?) *"
_SUM = _NAME + r"[\t:;,= ][-−\dx×*() ]+\+[-−+\dx×*() ]+(=.*)?"
_ANY_SUM = _NAME + r"(?:[\t:;,=]| (?=[-−\d].*\+)) *(?P<terms>[-−(\d][^=]*)(?:=(?P<total>.*))?"
_SAMPLE = 20_000  # characters enough to recognise the separator


def decode(content: bytes, source: str) -> str:
    text = content.decode(_encoding(content), errors="replace").removesuffix("\x1a")
    if re.search("[\x00-\x08]", text) or text.startswith("%PDF"):
        raise ValueError(
            say(
                "{source} is damaged, has a password, or is not a CSV, xlsx or ods file. "
                "Open it in a spreadsheet and save it as one of those.",
                source=source,
            )
        )
    return text


def read_text(text: str, source: str) -> Tab:
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    lines = re.finditer(r"(?m)^[^\w\n]*\w.*", text)
    if len(filled := [line[0] for line in islice(lines, MAX_CELLS + 1)]) > MAX_CELLS:
        raise too_many_cells(source)
    if sum(bool(re.fullmatch(_SUM, line.strip()[:500])) for line in filled[:100]) >= 2:
        return _from_sums(text, source)
    separator = _separator("\n".join(filled))
    if separator == "|":  # a table in Markdown, where stars make bold type
        text = re.sub(r"\*\*([^*|\n]+)\*\*", r"\1", text)
    try:
        rows = _split(_without_colons(text, separator), separator)
    except csv.Error:  # a single field of over 100 kB
        raise ValueError(
            say(
                "{source} is damaged, has a password, or is not a CSV, xlsx or ods file. "
                "Open it in a spreadsheet and save it as one of those.",
                source=source,
            )
        ) from None
    tab = Tab(source)
    for r, row in _with_corner(rows).items():
        for c, field in compress(enumerate(row), row):
            if "\n" in field and re.search(rf"\n.*{re.escape(separator)} ?-?\d", field):
                raise Report(source).refusal(
                    Cell(tidy(field), r, c),
                    say(
                        "a quotation mark opens here and swallows the next lines. "
                        "Close it or remove it."
                    ),
                )
            tab.put(r, c, field)
        tab.mark(range(r, r + 1), range(len(row), MAX_CELLS), "missing")
    return tab


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if content.count(0) > len(content) / 4:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return max(_OLD_ENCODINGS, key=lambda old: _accents(content.decode(old, errors="replace")))
    return "utf-8"


def _accents(text: str) -> int:
    """How many accented letters stand where a name would have them."""
    return len(re.findall(r"(?<=\w)[àáâäãçèéêëíîïñóôöùúûü]|\bÉ(?=[a-z])", text))


def _separator(text: str) -> str:
    """The one that Excel's first line announces, or else the one that frees the most scores."""
    if announced := re.match(r'"?sep=([^"\n])', text, re.IGNORECASE):
        return announced[1]

    def scores(separator: str) -> int:
        fields = (field for row in _split(text[:_SAMPLE], separator).values() for field in row)
        return sum(Cell(tidy(field), 0, 0).score is not None for field in fields)

    best = max("\t;,|", key=scores)
    if scores(best) >= 2:
        return best
    for separator in "\t;,|":  # a table of bad scores is still a table
        widths = [len(row) for row in _split(text[:_SAMPLE], separator).values()]
        if len(widths) > 2 and min(widths) == max(widths) > 1:
            return separator
    return max(best + ": ", key=scores)


def _without_colons(text: str, separator: str) -> str:
    """In lines such as "Zoé: 12, 31, 5", the colon parts a label from its scores."""
    label = rf"(?m)^([^\W\d][^\n\t:;,|]{{0,40}}): *(?=[-−]?\d[\dx* ]{{0,9}}{re.escape(separator)})"
    parted, lines = re.subn(label, lambda found: found[1] + separator, text)
    return parted if lines >= 2 else text


def _split(text: str, separator: str) -> dict[int, list[str]]:
    """The rows that hold something, by their number."""
    lines = (line.strip() + "\n" if separator == " " else line for line in io.StringIO(text))
    rows = enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return dict(islice(((r, row) for r, row in rows if "".join(row).strip()), MAX_CELLS + 1))


def _from_sums(text: str, source: str) -> Tab:
    """Lines such as "Zoé: 12 + 31 − 2 = 41", which can only be round scores."""
    tab = Tab(source)
    tab.running = False
    for r, line in enumerate(io.StringIO(text)):
        parts = re.fullmatch(_ANY_SUM, line.strip()[:500])
        if not parts or len(line) > 500:
            tab.put(r, 0, line)
            continue
        terms = re.split(r"\+|(?<=[\d*)]) *(?=[-−])", parts["terms"])
        scores = [Cell(tidy(t).strip("()"), r, c) for c, t in enumerate(terms, start=1)]
        for cell in [Cell(parts["name"], r, 0), *scores]:
            tab.put(r, cell.column, cell.text)
        tab.mark(range(r, r + 1), range(len(terms) + 1, MAX_CELLS), "missing")
        total = Cell(tidy(parts["total"] or ""), r, len(terms) + 1)
        tab.report.check_total(total, parts["name"], sum(c.score.points for c in scores if c.score))
    return tab


def _with_corner(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    """Put back the empty top left cell, which copying and pasting often drops."""
    filled = list(rows.values())
    if len(filled) < 3 or any(len(row) != len(filled[0]) + 1 for row in filled[1:]):
        return rows
    corner, below, next_below = (Cell(tidy(row[0]), 0, 0) for row in filled[:3])
    names_across = corner.is_name and (below.round_number, next_below.round_number) == (1, 2)
    if names_across or (corner.round_number == 1 and below.is_name):
        filled[0].insert(0, "")
    return rows
