"""From an xlsx or ods file to its tabs.

Both are zipped XML. The standard library reads them, so they open in a browser too, and only the
filled cells are kept, so a stray cell a million rows down costs nothing.

python-calamine 0.11 has a wheel for the browser and gets the dates right, but cannot stand in:

- It gives "" for an error such as #DIV/0! and for a formula with no saved result. Either would
  pass, in silence, for an absent player.
- It gives no merged ranges for ods, so a score merged over two players would read as an absence.
- It builds the whole rectangle, and refuses a tab with one stray cell at XFD1048576.
- It has no limit on unzipping: a workbook of 100 kB took 390 MB of memory.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from cardgrid.classroom.sheets.tabs import (
    EVERY,
    MAX_CELLS,
    MAX_TABS,
    MAX_UNPACKED,
    Tab,
    check_size,
    too_many_cells,
)
from cardgrid.i18n import say

_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, LookupError, EOFError, RuntimeError, OSError)
_Dates = dict[int, datetime]  # for each style that shows a date, the day that counts as 0
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}  # built into xlsx


def read_workbook(content: bytes, source: str) -> list[Tab]:
    tabs, cells = [], 0
    try:
        book = _Book(content, source)
        for tab in _ods(book) if "content.xml" in book else _xlsx(book):
            tabs.append(tab)
            if len(tabs) > MAX_TABS:
                raise ValueError(
                    say(
                        "{source} has too many tabs: the limit is {most}. "
                        "Split it into several workbooks.",
                        source=source,
                        most=MAX_TABS,
                    )
                )
            if (cells := cells + len(tab.cells)) > MAX_CELLS:
                raise too_many_cells(source)
    except _DAMAGE as error:
        raise ValueError(
            say(
                "{source} is damaged, has a password, or is not a CSV, xlsx or ods file. "
                "Open it in a spreadsheet and save it as one of those.",
                source=source,
            )
        ) from error
    return tabs


class _Builder(TreeBuilder):
    """Builds a tree with bare names, for each program has its own namespaces."""

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        return super().start(_bare(tag), {_bare(name): value for name, value in attrs.items()})

    def doctype(self, *_: object) -> None:
        raise ParseError("no spreadsheet declares entities")


class _Book:
    def __init__(self, content: bytes, source: str) -> None:
        self.source, self._unpacked = source, 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except ValueError as error:
            raise zipfile.BadZipFile from error
        self._parts = {_path(info.filename): info for info in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def part(self, name: str) -> Element:
        self._unpacked += (size := self._parts[name].file_size)
        check_size(self.source, self._unpacked, MAX_UNPACKED)
        parser = XMLParser(target=_Builder())
        try:
            with self._zip.open(self._parts[name]) as file:
                parser.feed(file.read(size))
        except ValueError as error:
            raise zipfile.BadZipFile from error
        root: Element = parser.close()
        return root

    def optional(self, name: str) -> Element:
        return self.part(name) if name in self else Element("none")

    def links(self, name: str) -> dict[str, str]:
        """The parts that a part refers to, both by their id and by their kind."""
        folder, file = posixpath.split(name)
        found = {}
        for link in self.optional(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = _path(posixpath.join("/", folder, link.attrib["Target"].replace("\\", "/")))
            found[link.attrib["Id"]] = found[link.get("Type", "").rpartition("/")[2]] = target
        return found


def _path(name: str) -> str:
    """A part's name, in which neither the letter case nor the kind of slash counts."""
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/").lower()


def _xlsx(book: _Book) -> Iterator[Tab]:
    main = book.links("").get("officeDocument", "xl/workbook.xml")
    workbook, links = book.part(main), book.links(main)
    shared = book.optional(links.get("sharedStrings", "xl/sharedstrings.xml"))
    strings = [_xlsx_string(item) for item in shared.iter("si")]
    from_1904 = any(_is_set(each, "date1904") for each in workbook.iter("workbookPr"))
    day_zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    styles = _date_styles(book.optional(links.get("styles", "xl/styles.xml")))
    for sheet in workbook.iter("sheet"):
        tab = Tab(book.source, sheet.attrib["name"])
        part = book.part(links[sheet.attrib["id"]])
        _fill_xlsx(tab, part, strings, dict.fromkeys(styles, day_zero))
        if sheet.get("state", "visible") != "visible":
            tab.mark(EVERY, EVERY, "hidden")
        yield tab


def _fill_xlsx(tab: Tab, sheet: Element, strings: list[str], dates: _Dates) -> None:
    r = -1
    for row in sheet.iter("row"):
        r, c = _whole(row, "r", r + 2) - 1, -1
        for cell in row.iterfind("c"):
            r, c = _place(cell.attrib["r"]) if "r" in cell.attrib else (r, c + 1)
            tab.put(r, c, _xlsx_text(cell, strings, dates))
        if _is_set(row, "hidden"):
            tab.mark(range(r, r + 1), EVERY, "hidden")
    for columns in sheet.iter("col"):
        if _is_set(columns, "hidden"):
            tab.mark(
                EVERY, range(_whole(columns, "min", 1) - 1, _whole(columns, "max", 0)), "hidden"
            )
    for merge in sheet.iter("mergeCell"):
        first, _, last = merge.attrib["ref"].partition(":")
        (top, left), (bottom, right) = _place(first), _place(last or first)
        tab.mark(range(top, top + 1), range(left + 1, right + 1), "merged")
        tab.mark(range(top + 1, bottom + 1), range(left, right + 1), "merged")


def _xlsx_text(cell: Element, strings: list[str], dates: _Dates) -> str:
    kind, value = cell.get("t", "n"), cell.findtext("v") or ""
    if kind == "inlineStr":
        return "".join(map(_xlsx_string, cell.iterfind("is")))
    if not value:  # a formula that no spreadsheet has worked out yet must not pass for a blank
        return f"={cell.findtext('f')}" if cell.find("f") is not None and kind != "str" else ""
    if kind == "s":
        return strings[_count(value)]
    if kind == "b":
        return "TRUE" if value == "1" else "FALSE"
    day_zero = dates.get(_whole(cell, "s", 0))
    return _date(value, day_zero) if kind == "n" and day_zero else value


def _xlsx_string(item: Element) -> str:
    text = "".join(part.text or "" for part in [*item.iterfind("t"), *item.iterfind("r/t")])
    return re.sub("_x00(0[9AD])_", " ", text)


def _date_styles(styles: Element) -> set[int]:
    """The styles that show a number as a date or a time."""
    formats = set(_DATE_FORMATS)
    for custom in styles.iterfind("numFmts/numFmt"):
        code = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", custom.get("formatCode", ""))
        if re.search("[dmyhs]", code, re.IGNORECASE):
            formats.add(_whole(custom, "numFmtId", 0))
    used = styles.iterfind("cellXfs/xf")
    return {i for i, style in enumerate(used) if _whole(style, "numFmtId", 0) in formats}


def _date(days: str, day_zero: datetime) -> str:
    try:
        return (day_zero + timedelta(float(days))).date().isoformat()
    except (ValueError, OverflowError):
        return "#VALUE!"


def _place(address: str) -> tuple[int, int]:
    """The row and column, from 0, of "C4"."""
    found = re.fullmatch(r"([A-Z]{1,3})([0-9]{1,7})", address)
    if not found:
        raise ParseError(address)
    column = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(reversed(found[1])))
    return int(found[2]) - 1, column - 1


def _ods(book: _Book) -> Iterator[Tab]:
    content = book.part("content.xml")
    unseen = {
        style.get("name")
        for style in content.iterfind("automatic-styles/style")
        if style.find("table-properties[@display='false']") is not None
    }
    for table in content.iterfind("body/spreadsheet/table"):
        tab, top, left = Tab(book.source, table.get("name", "")), 0, 0
        if table.get("style-name", "") in unseen:
            tab.mark(EVERY, EVERY, "hidden")
        for column in table.iter("table-column"):
            columns = range(left, left := left + _whole(column, "number-columns-repeated", 1))
            if column.get("visibility", "visible") != "visible":
                tab.mark(EVERY, columns, "hidden")
        for row in table.iter("table-row"):
            rows = range(top, top := top + _whole(row, "number-rows-repeated", 1))
            _fill_ods_row(tab, row, rows)
            if row.get("visibility", "visible") != "visible":
                tab.mark(rows, EVERY, "hidden")
        yield tab


def _fill_ods_row(tab: Tab, row: Element, rows: range) -> None:
    left = 0
    for cell in row:
        columns = range(left, left := left + _whole(cell, "number-columns-repeated", 1))
        if cell.tag == "covered-table-cell":
            tab.mark(rows, columns, "merged")
        if text := _ods_text(cell).strip():
            if len(rows) * len(columns) > MAX_CELLS:
                raise too_many_cells(tab.source)
            for r, c in product(rows, columns):
                tab.put(r, c, text)


def _ods_text(cell: Element) -> str:
    if cell.get("value-type") in ("float", "percentage", "currency") and "value" in cell.attrib:
        return cell.attrib["value"]
    if "date-value" in cell.attrib:
        return cell.attrib["date-value"]
    for space in cell.iter():
        if space.tag in ("s", "tab", "line-break"):
            space.text = " "
    lines = ["".join(line.itertext()) for line in cell.iterfind("p")]
    return " ".join(lines) if lines else cell.get("formula", "").removeprefix("of:")


def _is_set(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def _whole(element: Element, attribute: str, default: int) -> int:
    return _count(element.attrib[attribute]) if attribute in element.attrib else default


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ParseError(text)
    return int(text)


def _bare(name: str) -> str:
    return name.rpartition("}")[2]
