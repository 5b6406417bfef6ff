"""The CSV files that the kit writes. It knows them again, and then guesses nothing."""

import csv
import io
import re
from collections.abc import Iterable

from cardgrid._files import StrPath, write
from cardgrid.classroom.sheets.blocks import Block, Row, sums
from cardgrid.classroom.sheets.cells import Cell, Grid
from cardgrid.classroom.sheets.records import from_records
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import on_or_off
from cardgrid.i18n import customs


def guarded(name: str) -> str:
    """An apostrophe before whatever could pass for a formula, a number or a heading.

    A spreadsheet set to the other separator would cut the name there, so guard those places too.
    """
    safe = name[:1].isalpha() and Cell(name, 0, 0).is_name and not Cell(name, 0, 0).absent
    return ("" if safe else "'") + re.sub(r"(?<=[;,])(?=\s*[-=+@'\"])", "'", name)


def write_csv(path: StrPath, rows: Iterable[Iterable[object]], overwrite: bool) -> None:
    """With the separator and the byte-order mark that let Excel open it by a double click."""
    text = io.StringIO()
    csv.writer(text, delimiter=customs().csv_separator).writerows(rows)
    write(path, text.getvalue().encode("utf-8-sig"), overwrite=on_or_off(overwrite, "overwrite"))


def from_export(grid: Grid, report: Report) -> list[Block]:
    """The games, if these are the very headings, round numbers and totals that `to_csv` writes."""
    kinds = [cell.keyword for cell in grid[0]]
    if kinds == ["game", "round", "player", "score", "closer"]:
        if any(line[-1].text not in ("", "0", "1") for line in grid[1:]):
            return []
        return [
            block._replace(exported=True) for block in from_records(grid, Report(report.source))
        ]
    if len(grid) < 3 or kinds != ["round", *[None] * (len(kinds) - 2), "closer"]:
        return []
    *rounds, total = (Row(line[0], line[1:-1], line[-1]) for line in grid[1:])
    numbered = [row.number for row in rounds] == list(range(1, len(rounds) + 1))
    if numbered and total.keyword == "total" and total.points == sums([r.points for r in rounds]):
        return [Block(grid[0][1:-1], [*rounds, total], exported=True)]
    return []
