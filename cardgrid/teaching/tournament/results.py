"""What a tournament gives back, with its CSV file and its saved games."""

from dataclasses import dataclass
from importlib import import_module
from math import isnan
from pathlib import Path
from typing import Any, NamedTuple

from cardgrid.classroom.sheets.exports import write_csv
from cardgrid.display import league_result
from cardgrid.display.plain_text import as_text
from cardgrid.engine import saves
from cardgrid.i18n import number, say
from cardgrid.simulation.leagues import wording
from cardgrid.simulation.leagues.standings import League, summarise
from cardgrid.teaching.file_links import linked
from cardgrid.teaching.marking.sheet import text_cell

PAGE, SHEET, FINAL = WRITTEN = "tournament.html", "ranking.csv", "final"
_MOST_LINES = 12  # the page has them all


class Entrant(NamedTuple):
    file: str
    bot: str  # the name of the function
    borrows: bool  # its code names the kit's expert or advice


class Absent(NamedTuple):
    file: str
    student: str  # empty if the file could not be read
    reason: str


@dataclass(frozen=True, repr=False)
class Tournament:
    """A class's `league`, its `entrants` by name, the `absent` files, and the `folder`.

    >>> import cardgrid as cg
    >>> from pathlib import Path
    >>> Path("class").mkdir()
    >>> for name, bot in ("Ada", "cg.bots.threshold(2)"), ("Bo", "cg.bots.random()"), ("Cy", "3"):
    ...     _ = Path("class", f"{name}.py").write_text(f"import cardgrid as cg; my_bot = {bot}")
    >>> result = cg.tournament("class", to="results", games=2, seed=1)
    >>> sorted(result.entrants), result.absent[0].file
    (['Ada', 'Bo'], 'Cy.py')
    """

    league: League
    entrants: dict[str, Entrant]
    absent: list[Absent]
    folder: Path

    def __repr__(self) -> str:
        return f"{wording.text(summarise(self.league), with_evidence=False)}\n\n{_notes(self)}"

    def _ipython_display_(self) -> None:
        league_result.display(self.league)
        links = linked(_notes(self), [self.folder / PAGE, self.folder / SHEET])
        notes = as_text(links, "max-width:52em;white-space:pre-wrap")
        bundle = {"text/html": notes, "text/plain": _notes(self)}
        import_module("IPython.display").publish_display_data(bundle)


def _notes(result: Tournament) -> str:
    absent = listed(result.absent[:_MOST_LINES]) + ["  …"] * (len(result.absent) > _MOST_LINES)
    lines = [say("Not entered"), *absent, ""] if absent else []
    lines += filter(None, [borrowers(result)])
    lines.append(
        say(
            "Open {page} in a browser for the class. The figures are in {sheet}.",
            page=result.folder / PAGE,
            sheet=result.folder / SHEET,
        )
    )
    if best := worth_a_look(result):
        lines.append(say("To replay a game of the final: {code}", code=best[0][1]))
    return "\n".join(lines)


def listed(absent: list[Absent]) -> list[str]:
    lines = (say("{place}: {code}", place=each.file, code=each.reason) for each in absent)
    return [f"  {wording.printable(line)}" for line in lines]


def borrowers(result: Tournament) -> str:
    names = ", ".join(name for name, entrant in result.entrants.items() if entrant.borrows)
    return names and say("These bots call on the kit’s expert or advice: {names}.", names=names)


def worth_a_look(result: Tournament) -> list[tuple[str, str]]:
    """The final's closest game and its widest win: what each was, and the code that opens it."""
    final = result.league.final
    if not final:
        return []
    ranked = [sorted(totals) for totals in final.totals.tolist()]
    order = sorted(range(len(final)), key=lambda game: ranked[game][1] - ranked[game][0])
    found = []
    for title, game in (say("The closest game"), order[0]), (say("The widest win"), order[-1]):
        seats = sorted(zip(final.totals[game].tolist(), final.seating[game], strict=True))
        scores = ", ".join(f"{final.names[bot]} ({number(total)})" for total, bot in seats)
        code = f"cg.Table({(result.folder / _save(final, game)).as_posix()!r})"
        found.append((say("{place}: {code}", place=title, code=scores), code))
    return found


def write_final(result: Tournament, folder: Path) -> None:
    if final := result.league.final:
        (folder / FINAL).mkdir()
        for game in range(len(final)):
            (folder / _save(final, game)).write_bytes(saves.dumps(final.replay(game)))


def _save(final: League, game: int) -> str:
    """The file of the game that `replay` knows by that number."""
    return f"{FINAL}/game-{game:0{len(str(len(final) - 1))}}.json"


def write_sheet(result: Tournament, path: Path) -> None:
    """A row for each file. The headings are the same in every language."""
    columns = wording.columns(summarise(result.league))
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for row in rows:
        entrant = result.entrants[row["bot"]]
        row |= {"student": row["bot"], "file": entrant.file, "bot": entrant.bot}
    rows += [{"student": x.student, "file": x.file, "not_entered": x.reason} for x in result.absent]
    figures = [name for name in columns if name not in ("rank", "bot")]
    headings = ["rank", "student", "file", "bot", *figures, "not_entered"]
    cells = [[_cell(row.get(name)) for name in headings] for row in rows]
    write_csv(path, [headings, *cells], overwrite=False)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if isnan(value) else number(value, 4)
    return text_cell(value) if isinstance(value, str) else value
