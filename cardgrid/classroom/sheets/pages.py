"""Score sheets as HTML: what was read, and a blank one to print."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from cardgrid._files import StrPath, write
from cardgrid.display.markup import as_text
from cardgrid.engine.rules import DECK, MAX_PLAYERS, MIN_PLAYERS, whole
from cardgrid.i18n import language, number, phrase, say

if TYPE_CHECKING:
    from cardgrid.classroom.sheets.results import ClassScores, Scores

_PAPER = """
@page { margin: 12mm }
body { font: 11pt/1.35 system-ui, sans-serif; color: #000; background: #fff; max-width: 186mm;
       margin: 0 auto }
h1 { font-size: 18pt; margin: 3mm 0 } h2 { font-size: 13pt; margin: 6mm 0 1mm } p { margin: 2mm 0 }
table { width: 100%; border-collapse: collapse; table-layout: fixed; break-inside: avoid }
th, td { border: 1px solid #000; height: 9mm; text-align: center }
.scores th:first-child { width: 22mm }
.scores tr:first-child > *, .scores tr:last-child > * { border-width: 2px 1px; height: 11mm }
.tally td { height: 28mm }
"""
_BLANK_ROUNDS = 10


def of_scores(game: Scores) -> str:
    rows = [_row("th", [say("Round"), *game.players])]
    for n, (points, closer) in enumerate(zip(game.rounds, game.closers, strict=True), start=1):
        cells = [_written(score, seat == closer) for seat, score in enumerate(points)]
        rows.append(_row("td", [str(n), *cells]))
    rows.append(_row("th", [say("Total"), *map(number, game.totals)]))
    key = say(
        "{source}, read as running totals. The table shows each round's score."
        if game.running
        else "{source}, read as round scores.",
        source=game.source,
    )
    if any(closer is not None for closer in game.closers):
        key += " " + say("A star marks who ended the round.")
    return as_text(f"<table>{''.join(rows)}</table><p>{escape(key)}</p>{_list(game.notes)}")


def of_class(found: ClassScores) -> str:
    headings = (phrase("Sheet"), phrase("Rounds"), phrase("Totals"), phrase("Read as"))
    rows = [_row("th", map(say, headings), "left")]
    for game in found:
        totals = ", ".join(
            f"{p} {number(t)}" for p, t in zip(game.players, game.totals, strict=True)
        )
        reading = say("running totals" if game.running else "round scores")
        rows.append(_row("td", [game.source, str(len(game.rounds)), totals, reading], "left"))
    summary = say("Games: {games}. Rounds: {rounds}.", games=len(found), rounds=len(found.rounds))
    table = f"<table>{''.join(rows)}</table><p>{escape(summary)}</p>" if found.games else ""
    left_out = [say("Left out: {problem}", problem=problem) for problem in found.problems]
    return as_text(table + _list(left_out + [note for game in found for note in game.notes]))


def blank_sheet(
    path: StrPath = "score-sheet.html", players: int = 5, *, overwrite: bool = False
) -> Path:
    """Write a page to print, for one table: its scores, and its tally of opening cards."""
    boxes = "<td></td>" * whole(players, "players", MIN_PLAYERS, MAX_PLAYERS)
    labels = [say("Round"), *range(1, _BLANK_ROUNDS + 1), say("Total")]
    scores = "".join(f"<tr><th>{label}</th>{boxes}</tr>" for label in labels)
    tally = _row("th", map(number, DECK), "center") + _row("td", [""] * len(DECK))
    title = escape(say("Score sheet"))
    scores_words = (
        say("Table: ______________   Class: ______________   Date: ______________"),
        say(
            "Write the names in the top row, then each round's own score, not the running total. "
            "Mark the player who ended the round: 14* if they had the lowest score alone, 18x2 if "
            "they were doubled. Leave a blank for anyone absent."
        ),
    )
    table, how = map(escape, scores_words)
    tally_title = escape(say("Opening cards"))
    how_to_tally = escape(
        say(
            "At the start of every round, make one stroke for each of the two cards that each "
            "player turns up."
        )
    )
    page = f"""<!doctype html>
<html lang="{language()}"><meta charset="utf-8"><title>{title}</title><style>{_PAPER}</style>
<h1>{title}</h1><p>{table}</p>
<p>{how}</p><table class="scores">{scores}</table>
<h2>{tally_title}</h2><p>{how_to_tally}</p>
<table class="tally">{tally}</table></html>
"""
    write(path, page.encode(), overwrite=overwrite)
    return Path(path)


def _written(score: int | None, closer: bool) -> str:
    return "–" if score is None else ("* " if closer else "") + number(score)


def _row(tag: str, cells: Iterable[str], align: str = "right") -> str:
    inside = "".join(f'<{tag} style="text-align:{align}">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inside}</tr>"


def _list(messages: list[str]) -> str:
    return f"<ul>{''.join(f'<li>⚠ {escape(m)}</li>' for m in messages)}</ul>" if messages else ""
