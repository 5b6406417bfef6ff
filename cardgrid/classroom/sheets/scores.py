"""What reading gives: one game's `Scores`, and a class's games together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from cardgrid._files import StrPath
from cardgrid.classroom.sheets.blocks import Points, sums
from cardgrid.classroom.sheets.exports import guarded, write_csv
from cardgrid.classroom.sheets.html_tables import folded_list, row, warnings_list
from cardgrid.classroom.sheets.tallies import Tally, pooled
from cardgrid.display.plain_text import as_text
from cardgrid.i18n import number, say


class SheetWarning(UserWarning):
    """Something on a sheet deserves a look, but the reading went on.

    >>> import warnings
    >>> import cardgrid as cg
    >>> with warnings.catch_warnings(action="ignore", category=SheetWarning):
    ...     cg.read_scores("Ana,Bo\\n12,30\\n5,").notes
    ['Pasted text, cell A3: only one player has a score in this round. ...']
    """


@dataclass(frozen=True)
class Scores:
    """One game's score sheet.

    rounds: for each round, each player's score as counted, or None for an absent player.
    closers: for each round, the seat that ended it, or None if the sheet does not say.
    running: were the numbers on the sheet read as running totals?
    notes: the warnings that reading it gave.
    skipped: a sentence for each row, column or tab that was not counted.
    tally: how often each value was an opening card, if the sheet has a tally.

    >>> import cardgrid as cg
    >>> game = cg.read_scores("Ana,Bo\\n12,18x2\\n31,8*")
    >>> game.rounds, game.closers
    ([[12, 36], [31, 8]], [1, 1])
    """

    source: str = field(compare=False)
    players: list[str]
    rounds: list[Points]
    closers: list[int | None]
    running: bool = field(default=False, compare=False)
    notes: list[str] = field(default_factory=list, compare=False)
    skipped: list[str] = field(default_factory=list, compare=False)
    tally: Tally | None = field(default=None, compare=False)

    @property
    def totals(self) -> list[int]:
        """Each player's total."""
        return sums(self.rounds)

    @property
    def doubled(self) -> list[bool | None]:
        """For each round: was the closer doubled, by the usual rule? None if none is marked."""
        return [
            None if closer is None else _beaten(points, closer)
            for points, closer in zip(self.rounds, self.closers, strict=True)
        ]

    def to_csv(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a row for each round. Names stay text in a spreadsheet, even "=1+1".

        Args:
            path: the CSV file to write.
            overwrite: replace the file if it exists.

        >>> import cardgrid as cg
        >>> cg.read_scores("Ana,Bo\\n12,30").to_csv("game.csv")
        >>> cg.read_scores("game.csv").rounds
        [[12, 30]]
        """
        names = [guarded(name) for name in self.players]
        rows: list[list[object]] = [[say("Round"), *names, say("Closer")]]
        for n, (points, closer) in enumerate(zip(self.rounds, self.closers, strict=True), start=1):
            rows.append([n, *points, "" if closer is None else names[closer]])
        write_csv(path, [*rows, [say("Total"), *self.totals, ""]], overwrite)

    def __repr__(self) -> str:
        totals = ", ".join(map("{} {}".format, self.players, self.totals))
        reading = ", read as running totals" if self.running else ""
        return "\n".join(
            [f"<Scores of {len(self.rounds)} rounds{reading}: {totals}>", *self.skipped]
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": _html_of_scores(self)}


@dataclass(frozen=True)
class ClassScores:
    """A class's games.

    problems: a sentence for each sheet that could not be read.
    skipped: a sentence for each row, column, tab or file that was not counted.
    notes: the warnings about what was read.
    tallies: each tally of opening cards, with where it came from.

    >>> import cardgrid as cg
    >>> games = cg.read_class(["Ana,Bo\\n12,30", "Cy,Di\\n7,22"])
    >>> games[1].players, games.scores
    (['Cy', 'Di'], [12, 30, 7, 22])
    """

    games: list[Scores]
    problems: list[str] = field(default_factory=list, compare=False)
    skipped: list[str] = field(default_factory=list, compare=False)
    notes: list[str] = field(default_factory=list, compare=False)
    tallies: list[tuple[str, Tally]] = field(default_factory=list, compare=False)

    @property
    def tally(self) -> Tally | None:
        """How often each value was an opening card, over all the tallies; None without any."""
        return pooled([tally for _, tally in self.tallies])

    @property
    def rounds(self) -> list[Points]:
        """Every round of every game."""
        return [points for game in self.games for points in game.rounds]

    @property
    def scores(self) -> list[int]:
        """Every score of every round."""
        return [score for points in self.rounds for score in points if score is not None]

    @property
    def doubled(self) -> list[bool]:
        """For each round whose closer is marked: was the closer doubled?

        A sheet that marks doubled closers and no others is left out, or they would all be doubled.
        """
        marks = [game.doubled for game in self.games]
        pooled_marks = [was for game in marks for was in game]
        if None in pooled_marks and False not in pooled_marks:
            return []
        fair = [game for game in marks if False in game or None not in game]
        return [was for game in fair for was in game if was is not None]

    def to_csv(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a row for each score. Names stay text in a spreadsheet, even "=1+1".

        Args:
            path: the CSV file to write.
            overwrite: replace the file if it exists.

        >>> import cardgrid as cg
        >>> cg.read_class("Ana,Bo\\n12,30").to_csv("class.csv")
        >>> cg.read_class("class.csv").scores
        [12, 30]
        """
        rows: list[list[object]] = [
            [say("Game"), say("Round"), say("Player"), say("Score"), say("Closer")]
        ]
        for g, game in enumerate(self.games, start=1):
            for n, (points, closer) in enumerate(zip(game.rounds, game.closers, strict=True), 1):
                rows += [
                    [
                        g,
                        n,
                        guarded(name),
                        points[seat],
                        "" if closer is None else +(seat == closer),
                    ]
                    for seat, name in enumerate(game.players)
                ]
        write_csv(path, rows, overwrite)

    def __len__(self) -> int:
        return len(self.games)

    def __iter__(self) -> Iterator[Scores]:
        return iter(self.games)

    def __getitem__(self, index: int) -> Scores:
        return self.games[index]

    def __repr__(self) -> str:
        unread = f", {len(self.problems)} sheets not read" if self.problems else ""
        summary = f"<ClassScores: {len(self)} games, {len(self.rounds)} rounds{unread}>"
        tallies = [f"{source}: {say('tally of opening cards')}" for source, _ in self.tallies]
        return "\n".join([summary, *tallies, *self.problems, *self.skipped])

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": _html_of_class(self)}


def _html_of_scores(game: Scores) -> str:
    rows = [row("th", [say("Round"), *game.players])]
    for n, (points, closer) in enumerate(zip(game.rounds, game.closers, strict=True), start=1):
        cells = [_written(score, seat == closer) for seat, score in enumerate(points)]
        rows.append(row("td", [str(n), *cells]))
    rows.append(row("th", [say("Total"), *map(number, game.totals)]))
    key = say(
        "{source}, read as running totals. The table shows each round's score."
        if game.running
        else "{source}, read as round scores.",
        source=game.source,
    )
    if any(closer is not None for closer in game.closers):
        key += " " + say("A star marks who ended the round.")
    key += _tally_words(game.tally)
    lists = warnings_list(game.notes) + _skipped(game.skipped)
    return as_text(f"<table>{''.join(rows)}</table><p>{escape(key)}</p>{lists}")


def _html_of_class(found: ClassScores) -> str:
    rows = [row("th", [say("Sheet"), say("Rounds"), say("Totals"), say("Read as")], "left")]
    for game in found:
        totals = ", ".join(
            f"{p} {number(t)}" for p, t in zip(game.players, game.totals, strict=True)
        )
        reading = say("running totals") if game.running else say("round scores")
        rows.append(row("td", [game.source, str(len(game.rounds)), totals, reading], "left"))
    for source, tally in found.tallies:
        cells = [source, "", number(sum(tally.values())), say("tally of opening cards")]
        rows.append(row("td", cells, "left"))
    summary = say("Games: {games}. Rounds: {rounds}.", games=len(found), rounds=len(found.rounds))
    summary += _tally_words(found.tally)
    if sum(was is not None for game in found for was in game.doubled) > len(found.doubled):
        summary += " " + say(
            "Sheets that mark only doubled closers are left out of the share of doubled rounds: "
            "mark the other closers too, as in 14*."
        )
    table = f"<table>{''.join(rows)}</table><p>{escape(summary)}</p>" if rows[1:] else ""
    left_out = [say("Left out: {problem}", problem=problem) for problem in found.problems]
    return as_text(table + warnings_list(left_out + found.notes) + _skipped(found.skipped))


def _tally_words(tally: Tally | None) -> str:
    return " " + say("Opening cards tallied: {n}.", n=number(sum(tally.values()))) if tally else ""


def _skipped(skipped: list[str]) -> str:
    return folded_list(say("Not counted: {n}", n=len(skipped)), skipped)


def _written(score: int | None, closer: bool) -> str:
    return "–" if score is None else ("* " if closer else "") + number(score)


def _beaten(points: Points, closer: int) -> bool:
    """Doubling a score keeps it beaten, so the score as counted tells whether it was doubled."""
    score = points[closer] or 0
    rivals = points[:closer] + points[closer + 1 :]
    return score > 0 and any(rival is not None and rival <= score for rival in rivals)
