"""A table's columns: which number the rounds and the games, and where each game starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from cardgrid.classroom.sheets.blocks import Row
from cardgrid.classroom.sheets.cells import Cell, Grid, Line, counts, turn
from cardgrid.classroom.sheets.headings import suggested
from cardgrid.classroom.sheets.patterns import LIKELY, Values, by_itself, goes_round, worked_out
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import MAX_PLAYERS, Rules
from cardgrid.i18n import say

_WIDEST = 500  # players and headings, of all the games that stand side by side
_ENOUGH = 30  # rounds to judge a column by


@dataclass(eq=False)
class Column:
    """A heading and the cells under it.

    role: "round", "game", "closer" or "dealer"; or else what the heading is: a "name", a "word"
        such as Total or Age, or "unnamed". Who plays is settled later, game by game.
    apart: is there a gap between it and the players before it?
    in_margin: does it stand before the round numbers, with the players after them?
    plays: did the user name it as a player, or did it end a round?
    """

    head: Cell
    cells: Line
    role: str
    apart: bool = False
    in_margin: bool = False
    plays: bool = False

    @cached_property
    def points(self) -> list[int]:
        return [cell.score.points for cell in self.cells if cell.score]

    @property
    def start(self) -> Cell:
        """The cell to point at in a message about the whole column."""
        return next((cell for cell in (self.head, *self.cells) if cell.text), self.head)

    def values(self, rows: list[int]) -> Values:
        return [self.cells[i].value for i in rows]


def games_in(
    table: Grid, report: Report, turned: bool, wanted: Sequence[str]
) -> Iterator[list[Column]]:
    """Each game's columns, in a table whose first row is the header."""
    for columns in _side_by_side(_columns(table, report, wanted), turned):
        for i, column in enumerate(columns):
            if column.role == "round" and len(with_role(columns[i:], "name")) >= 2:
                for earlier in columns[:i]:
                    earlier.in_margin = True
        _find_games(columns, report)
        yield from _one_after_another(columns)


def with_role(columns: list[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.role in roles]


def label_of(columns: list[Column], i: int) -> Cell | None:
    """What a row is called: its round number, or some words before its first score."""
    numbered = with_role(columns, "round")
    label = numbered[-1].cells[i] if numbered else None
    if label and label.text:
        return label
    for column in columns:
        cell = column.cells[i]
        if cell.numeric and column.role == "name":
            break
        if Row(cell, []).keyword:
            return cell
    first = columns[0]
    return first.cells[i] if first.role == "word" and not label and not first.points else label


def likely_rounds(columns: list[Column]) -> list[int]:
    """The rows to judge a column by: not totals, remarks or rounds that were never played."""
    scored, rows = with_role(columns, "name", "word"), {}
    for i in range(len(columns[0].cells)):
        row = Row(label_of(columns, i), [column.cells[i] for column in scored])
        if not row.keyword and sum(bool(cell.value) for cell in row.cells) >= 2:
            rows[i] = row
    kept = [i for i, row in rows.items() if row.number is not None] or list(rows)
    if len(kept) > 2 and rows[kept[-1]].number is None:
        lines = [[value or 0 for value in column.values(kept)] for column in scored]
        if sum(sum(line[:-1]) == line[-1] != 0 for line in lines) >= 2:
            kept.pop()
    return kept[:_ENOUGH]


def is_subheading(row: Line) -> bool:
    """Is it a row such as "Score, Total, Score, Total", or a rule of dashes?"""
    return all(cell.absent or cell.keyword for cell in row)


def _columns(table: Grid, report: Report, wanted: Sequence[str]) -> list[Column]:
    heads, body = list(table[0]), table[1:]
    if len(heads) > _WIDEST:
        raise report.refusal(
            heads[_WIDEST],
            say("the table has too many players or headings. Give each game its own tab."),
        )
    if is_subheading(body[0]):
        heads, body = _under_names(heads, body[0]), body[1:]
    columns = [
        Column(head, cells, _role(head, cells, first=head is heads[0]))
        for head, cells in zip(heads, turn(body), strict=True)
    ]
    asked = {name.casefold() for name in wanted}
    for column in columns:
        closes = any(cell.score and cell.score.closer for cell in column.cells)
        if column.head.text and (closes or column.head.name.casefold() in asked):
            column.role, column.plays = "name", True
    _find_rounds(columns, report)
    return columns


def _under_names(names: Line, subheadings: Line) -> list[Cell]:
    """One heading for each column, when each name spans a score and a running total."""
    heads, name = [], names[0]
    for head, sub in zip(names, subheadings, strict=True):
        name = head if head.text else name
        is_score = sub.keyword in ("score", "round") and name.is_name
        heads.append(name if is_score else sub if sub.keyword else head)
    return heads


def _role(head: Cell, cells: Line, first: bool) -> str:
    points = [cell.score.points for cell in cells if cell.score]
    leads = first and (len(points) < 2 or 1 in points or points[1] - points[0] in (0, 1))
    if head.keyword in ("round", "game", "closer") and (leads or _are_labels(points, head.keyword)):
        return head.keyword
    labels = not points or not head.is_name
    if labels and counts(cells) and not head.score and head.keyword in (None, "player"):
        return "round"
    return "word" if head.keyword else "name" if head.text else "unnamed"


def _are_labels(numbers: list[int], kind: str) -> bool:
    """Could these number the rounds, the games or the seats? If not, "No" may be somebody."""
    most = MAX_PLAYERS if kind == "closer" else len(numbers) + 2
    runs = [len(list(run)) for _, run in groupby(numbers)]
    steps = {b - a for a, b in pairwise(numbers)}
    return (
        all(0 <= n <= most for n in numbers)
        or min(runs) > 1
        or (len(numbers) > 2 and steps <= {0, 1})
    )


def _find_rounds(columns: list[Column], report: Report) -> None:
    """Without a heading that says so, find which columns label the rows."""
    labelled = bool(with_role(columns, "round"))
    for i, column in enumerate(columns):
        if column.role != "name" or column.plays or _is_a_place(i, columns):
            continue
        names = with_role(columns, "name", "word")
        leads = len(with_role(columns[i + 1 :], "name")) >= 2 or column is columns[-1]
        needed = not labelled or (len(column.points) > 2 and column.points.count(1) > 1)
        if _is_the_dealer(column, columns):
            column.role = "dealer"
            report.skip_in_doubt(column.head, say("it goes round the table, as the dealer does"))
        elif len(names) > 2 and leads and needed and counts(column.cells):
            column.role = "round"
            why = say("it numbers the rounds")
            sure = len(column.points) > 2 or "round" in suggested(column.head.text)
            (report.skip if sure else report.skip_in_doubt)(column.head, why)
    if with_role(columns, "round"):
        return
    for column in with_role(columns, "game"):
        if counts(column.cells):
            column.role = "round"
            return
    first = columns[0]
    if first.role == "unnamed" and first.points in ([], [1], list(range(len(first.points)))):
        first.role = "round"


def _is_a_place(i: int, columns: list[Column]) -> bool:
    """After a player's scores, 1, 2, 1, 1 may be a ranking, not the rounds of three games."""
    scored = [c for c in with_role(columns, "name") if max(c.points, default=0) > MAX_PLAYERS]
    restarts = columns[i].points.count(1) > 1 and counts(columns[i].cells)
    if not restarts or not any(column in scored for column in columns[:i]):
        return False
    return _follow([columns[i]], scored)


def _is_the_dealer(column: Column, columns: list[Column]) -> bool:
    """Beside the round numbers, 1, 2, 3, 1 for three players starts no new game, if none ended."""
    players = [other for other in with_role(columns, "name") if other.points and other != column]
    seats = len(players)
    if seats < 2 or not with_role(columns, "round") or not goes_round(column.points, seats):
        return False
    return all(sum(player.points[:seats]) < Rules.target for player in players)


def _side_by_side(columns: list[Column], turned: bool) -> list[list[Column]]:
    """Cut at a second column of round numbers, or at a gap with several players on each side."""
    tables: list[list[Column]] = [[]]
    for i, column in enumerate(columns):
        table, players = tables[-1], [c for c in with_role(tables[-1], "name") if c.points]
        gap = i > 0 and not _touch(columns[i - 1], column, turned)
        close = any(_touch(a, b, turned) for a, b in pairwise(players))
        pair = i + 1 < len(columns) and _touch(column, columns[i + 1], turned)
        again = column.role == "round" and len(players) > 1 and with_role(table, "round")
        later = [c for c in with_role(columns[i:], "name") if c.points][:MAX_PLAYERS]
        if (again or (gap and close and pair)) and len(later) > 1 and not _follow(later, table):
            tables.append(table := [])
        elif again:
            column.role = "word"
        elif column.role == "unnamed":
            column.apart = gap or columns[i - 1].role in ("word", "unnamed")
        else:
            column.apart = gap and close
        table.append(column)
    return tables


def _follow(later: list[Column], table: list[Column]) -> bool:
    """Are these worked out from the table's scores, rather than a game of their own?"""
    rows = likely_rounds(table)
    scores = [column.values(rows) for column in with_role(table, "name")[: 2 * MAX_PLAYERS]]
    found = (worked_out(column.values(rows), scores, len(scores)) for column in later)
    return len(rows) > 1 and all(found)


def _touch(a: Column, b: Column, turned: bool) -> bool:
    first, second = a.cells[0], b.cells[0]
    return (second.row - first.row if turned else second.column - first.column) == 1


def _find_games(columns: list[Column], report: Report) -> None:
    """A column before the players that goes 1, 1, 1, 2, 2 numbers the games."""
    for i, column in enumerate(columns):
        if column.role != "name":
            continue
        numbers, hinted = column.points, "game" in suggested(column.head.text)
        runs = [len(list(run)) for _, run in groupby(numbers)]
        pattern = by_itself(numbers)
        slow = 1 < len(runs) < len(numbers) and pattern and pattern.luck < LIKELY / 100
        named = hinted and runs and min(runs) > 1
        if column.plays or not (slow or named) or len(with_role(columns[i + 1 :], "name")) < 2:
            return
        column.role = "game"
        restarts = any(other.points.count(1) > 1 for other in with_role(columns, "round"))
        sure = hinted or restarts
        (report.skip if sure else report.skip_in_doubt)(column.head, say("it numbers the games"))


def _one_after_another(columns: list[Column]) -> Iterator[list[Column]]:
    """Cut where the rounds start again at 1, or where the column "Game" changes."""
    players = with_role(columns, "name") or with_role(columns, "word")
    starts, game, begun = [0], "", False
    for i in range(len(columns[0].cells)):
        row = Row(label_of(columns, i), [column.cells[i] for column in players])
        now = " ".join(column.cells[i].text for column in with_role(columns, "game")).strip()
        if row.has_scores and not row.keyword:
            if (begun and row.number == 1) or (game and now and now != game):
                starts.append(i)
                begun = False
            game, begun = now or game, begun or row.number == 1
    for start, end in pairwise([*starts, None]):
        yield [replace(column, cells=column.cells[start:end]) for column in columns]
