"""A blank sheet to print."""

from html import escape
from pathlib import Path

from cardgrid._files import StrPath, write
from cardgrid.classroom.sheets.html_tables import row
from cardgrid.engine.rules import DECK, MAX_PLAYERS, MIN_PLAYERS, on_or_off, whole
from cardgrid.i18n import language, number, say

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


def blank_sheet(
    path: StrPath = "score-sheet.html", players: int = 5, *, overwrite: bool = False
) -> Path:
    """Write a page to print, for one table: its scores, and its tally of opening cards.

    Args:
        path: the HTML file to write.
        players: how many columns of scores.
        overwrite: replace the file if it exists.

    >>> from cardgrid.classroom import sheets
    >>> sheets.blank_sheet("table.html", players=4).name
    'table.html'
    """
    boxes = "<td></td>" * whole(players, "players", MIN_PLAYERS, MAX_PLAYERS)
    labels = [say("Round"), *range(1, _BLANK_ROUNDS + 1), say("Total")]
    scores = "".join(f"<tr><th>{label}</th>{boxes}</tr>" for label in labels)
    tally = row("th", map(number, DECK), "center") + row("td", [""] * len(DECK))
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
    write(path, page.encode(), overwrite=on_or_off(overwrite, "overwrite"))
    return Path(path)
