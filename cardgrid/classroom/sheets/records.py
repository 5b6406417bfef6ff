"""Sheets with one score to a line, under the headings Game, Round, Player, Score and Closer."""

from cardgrid.classroom.sheets.blocks import Block, Row
from cardgrid.classroom.sheets.cells import Cell, Grid
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import MAX_PLAYERS
from cardgrid.i18n import say

_Record = dict[str | None, Cell]
_NO = ("no", "non", "false", "faux", "0")


def from_records(grid: Grid, report: Report) -> list[Block]:
    """The games of such a sheet. There are none if it has another layout."""
    for i, row in enumerate(grid):
        headings = [cell.keyword for cell in row]
        if {"player", "score"} <= set(headings) and not headings.count("score") > 1:
            lines = [dict(zip(headings, line, strict=True)) for line in grid[i + 1 :]]
            records = [line for line in lines if line["player"].text or line["score"].text]
            if "round" in headings:
                return [_block(game, report) for game in _grouped(records, "game")]
            if not any(cell.round_number is not None for cell in row):
                raise report.refusal(
                    row[headings.index("score")],
                    say(
                        "there is one score to a line, but no column “Round”. "
                        "Add it, or give each player a column."
                    ),
                )
    return []


def _grouped(records: list[_Record], heading: str) -> list[list[_Record]]:
    """The records by their value under `heading`, where a blank repeats the value above."""
    groups: dict[str, list[_Record]] = {}
    value = ""
    for record in records:
        value = (record[heading].text if heading in record else "") or value
        groups.setdefault(value, []).append(record)
    return list(groups.values())


def _block(records: list[_Record], report: Report) -> Block:
    names: dict[str, Cell] = {}
    for record in records:
        if not (player := record["player"]).text:
            raise report.refusal(
                record["score"],
                say(
                    "“{text}” belongs to no player. Write a name in {head}, or remove the number. "
                    "Scores are whole numbers, with no comma.",
                    text=record["score"].quoted,
                    head=player.address,
                ),
            )
        names.setdefault(player.text, player)
        if len(names) > MAX_PLAYERS:
            raise report.refusal(
                player,
                say(
                    "with “{text}”, this game has more than {most} players. "
                    "Check the spelling of the names, and number the games in a column “Game”.",
                    text=player.quoted,
                    most=MAX_PLAYERS,
                ),
            )
    rows = [_row(group, list(names), report) for group in _grouped(records, "round")]
    title = records[0]["game"].name if "game" in records[0] else ""
    return Block(list(names.values()), rows, title)


def _row(records: list[_Record], names: list[str], report: Report) -> Row:
    label, closer = records[0]["round"], None
    scores: dict[str, Cell] = {}
    for record in records:
        if (player := record["player"]).text in scores:
            raise report.refusal(
                player,
                say(
                    "“{text}” has two scores in one round. "
                    "Give two players two names, and two games two numbers in a column “Game”.",
                    text=player.quoted,
                ),
            )
        scores[player.text] = record["score"]
        if (mark := record.get("closer")) and mark.text and mark.text.lower() not in _NO:
            closer = mark if mark.text in names else player
    nobody = Cell("", label.row, label.column)
    return Row(label, [scores.get(name, nobody) for name in names], closer)
