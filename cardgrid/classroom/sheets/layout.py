"""Finding the games on a tab: where the names are, which way the rounds run, where each game ends.

Whatever its layout, a game comes out as a `Block`: names, then a row of cells for each round.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from cardgrid.classroom.sheets.blocks import Block, Row
from cardgrid.classroom.sheets.cells import Cell, Grid, Line
from cardgrid.classroom.sheets.headings import plain
from cardgrid.classroom.sheets.records import from_records
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import MAX_PLAYERS
from cardgrid.i18n import say

_WIDEST = 500  # players and headings, of all the games that stand side by side
_TITLES = {
    True: ("running totals", "cumulative totals", "totaux cumules", "scores cumules"),
    False: ("round scores", "scores de manche", "scores par manche"),
}
_ALSO_NAMES = {"day", "jour", "place", "rang", "rank"}
_WITH_TOTAL = {"grand", "running", "sub", "sous", "general", "of", "de", "des", "du", "la", "par"}


@dataclass
class _Column:
    """A heading and the cells under it. `role` is a kind of keyword, "name" or "note"."""

    head: Cell
    cells: Line
    role: str


def find_games(grid: Grid, report: Report) -> list[Block]:
    if records := from_records(grid, report):
        return records
    if not (_headers(grid) or _headers(_turn(grid))):
        grid = _names_first(grid)
    turned = _players_are_rows(grid, report)
    if turned:
        grid = _turn(grid[_rounds_row(grid) or 0 :])
    starts = _headers(grid)
    if not starts:
        raise _no_names(grid, report)
    _note_scores_above(grid, starts[0], report)
    return [
        game
        for start, end in pairwise([*starts, len(grid)])
        for columns in _side_by_side(_columns(grid[start:end], report, turned), report, turned)
        for game in _one_after_another(columns, report)
    ]


def says_running(grid: Grid) -> bool | None:
    """Does a title say what the numbers are? It must have a row to itself, before any scores."""
    for row in takewhile(lambda row: sum(cell.numeric for cell in row) < 2, grid):
        texts = [plain(cell.text) for cell in row if cell.text]
        for running, titles in _TITLES.items():
            if len(texts) == 1 and texts[0] in titles:
                return running
    return None


def _turn(grid: Grid) -> Grid:
    return list(zip(*grid, strict=True))


def _names_first(grid: Grid) -> Grid:
    """With players as rows and their names on the right, bring the names to the left."""
    moved = [[row[-1], *row[:-1]] for row in grid]
    return moved if _headers(_turn(moved)) and not _headers(moved) else grid


def _players_are_rows(grid: Grid, report: Report) -> bool:
    sideways = _turn(grid)
    across, down = _headers(grid), _headers(sideways)
    if not (across and down):
        return bool(down)
    rounds_across = any(_counts(row[down[0] + 1 :]) for row in grid)
    rounds_down = any(_counts(column[across[0] + 1 :]) for column in sideways)
    if rounds_across != rounds_down:
        return rounds_across
    corner = grid[across[0]][down[0]]
    if not corner.keyword:
        raise report.refusal(
            corner,
            say(
                "the players could be the rows or the columns. "
                "Write “Player” here if the names are below, or “Round” if they are to the right."
            ),
        )
    if rounds_across:
        report.note(
            corner,
            say(
                "rows and columns are both numbered, so “{text}” was taken as the heading of the "
                "numbers below it. To be sure, give the players names.",
                text=corner.quoted,
            ),
        )
    return corner.keyword == "player"


def _rounds_row(grid: Grid) -> int | None:
    """With players as rows, the row that numbers the rounds: what is above it is a title."""
    for i, row in enumerate(grid):
        if _counts(row[1:]) and (not row[0].is_name or not row[1].score):
            names_above = any(sum(bool(c.score) for c in above) >= 2 for above in grid[:i])
            return None if names_above else i
    return None


def _counts(cells: Line) -> bool:
    """Do these cells number the rounds: 1, 2, 3, or Round 1, Round 2?"""
    labels = [cell for cell in cells if cell.round_number is not None]
    numbers = [cell.round_number for cell in labels]
    if labels and not any(cell.score for cell in labels):
        return 2 * len(labels) >= sum(not (c.absent or c.keyword) for c in cells)
    counted = [0]
    for number in numbers:  # a new game starts again at 1
        counted.append(1 if number == 1 else counted[-1] + 1)
    return 2 in numbers and numbers == counted[1:]


def _headers(grid: Grid) -> list[int]:
    """The rows that name the players."""
    found: list[int] = []
    for i, row in enumerate(grid):
        new_game = not found or not any(cell.score for cell in row) or _has(row, "round")
        if new_game and _is_header(row, grid[i + 1 : i + 4]):
            if found and all(map(_is_subheading, grid[found[-1] + 1 : i])):
                found.pop()
            found.append(i)
    return found


def _is_header(row: Line, following: Grid) -> bool:
    below = next((line for line in following if not _is_subheading(line)), None)
    if below is None or _is_subheading(row):
        return False
    pairs = list(zip(row, below, strict=True))
    if any(head.keyword in ("round", "player") and cell.round_number == 1 for head, cell in pairs):
        return sum(head.is_name or bool(head.score) for head in row) >= 2
    under_names = [cell for head, cell in pairs if head.is_name]
    scores = sum(cell.numeric for cell in under_names)
    return len(under_names) >= 2 and scores >= max(1, sum(cell.is_name for cell in under_names) - 1)


def _is_subheading(row: Line) -> bool:
    """Is it a row such as "Score, Total, Score, Total", or a rule of dashes?"""
    return all(cell.absent or cell.keyword for cell in row)


def _has(row: Line, keyword: str) -> bool:
    return any(cell.keyword == keyword for cell in row)


def _no_names(grid: Grid, report: Report) -> ValueError:
    for row in grid:
        if len(numbers := [cell for cell in row if cell.score]) >= 2:
            return report.refusal(
                numbers[0],
                say(
                    "the scores start here, with no row of names above them. "
                    "Add one, with a name for each of two to eight players."
                ),
            )
    return ValueError(
        say(
            "{source} has no table of scores. Write the players' names in one row (two at least), "
            "and a row of scores under it for each round.",
            source=report.source,
        )
    )


def _note_scores_above(grid: Grid, header: int, report: Report) -> None:
    for row in grid[:header]:
        scores = [c for head, c in zip(grid[header], row, strict=True) if head.is_name and c.score]
        if len(scores) >= 2 and not any(cell.keyword for cell in row):
            report.note(
                scores[0],
                say(
                    "these numbers come before the names, and were not counted. "
                    "If they are a round, move them after the names."
                ),
            )


def _columns(grid: Grid, report: Report, turned: bool) -> list[_Column]:
    """Each column of a table whose first row is the header, with its role."""
    heads, body = list(grid[0]), grid[1:]
    if len(heads) > _WIDEST:
        raise report.refusal(
            heads[_WIDEST],
            say("the table has too many players or headings. Give each game its own tab."),
        )
    if _is_subheading(body[0]):
        heads, body = _under_names(heads, body[0]), body[1:]
    columns = [
        _Column(head, cells, _role(head, cells))
        for head, cells in zip(heads, _turn(body), strict=True)
    ]
    _find_round_column(columns, report)
    for column in columns:
        if _named_like_a_heading(column, columns):
            column.role = "name"
            report.note(
                column.head,
                say(
                    "“{text}” could be a heading, but was counted as a player. "
                    "If it is not one, name it “Notes”.",
                    text=column.head.quoted,
                ),
            )
    for column in columns:
        if column.role == "name" and not any(cell.numeric for cell in column.cells):
            column.role = "note"
            if not turned or any(cell.text for cell in column.cells):
                report.note(
                    column.head,
                    say(
                        "“{text}” has no score in any round, and is not counted as a player. "
                        "Fill in the scores, or remove the heading.",
                        text=column.head.quoted,
                    ),
                )
    return columns


def _named_like_a_heading(column: _Column, columns: list[_Column]) -> bool:
    """A player called "No" or "Total Boss" must not vanish from the game."""
    if not any(cell.score for cell in column.cells):
        return False
    if column.role == "round":
        first = next(cell.score.points for cell in column.cells if cell.score)
        counted = any(_counts(other.cells) for other in _with_role(columns, "round"))
        return counted and first not in (0, 1) and not _counts(column.cells)
    if plain(column.head.text) in _ALSO_NAMES:  # days only go forward, and ranks are small
        points = [cell.score.points for cell in column.cells if cell.score]
        return points != sorted(points) and not all(1 <= n <= MAX_PLAYERS for n in points)
    if column.head.keyword != "total":
        return False
    names = {
        word for other in _with_role(columns, "name") for word in plain(other.head.text).split()
    }
    words = set(plain(column.head.text).split()) - names - _WITH_TOTAL
    return any(len(word) > 1 and Cell(word, 0, 0).is_name for word in words)


def _under_names(names: Line, subheadings: Line) -> list[Cell]:
    """One heading for each column, when each name spans a score and a running total."""
    heads, name = [], names[0]
    for head, sub in zip(names, subheadings, strict=True):
        name = head if head.text else name
        is_score = sub.keyword in ("score", "round") and name.is_name
        heads.append(name if is_score else sub if sub.keyword else head)
    return heads


def _role(head: Cell, cells: Line) -> str:
    if head.keyword in ("round", "game", "closer"):
        return head.keyword
    labels = not any(cell.score for cell in cells) or not head.is_name
    if labels and _counts(cells) and not head.score and head.keyword in (None, "player"):
        return "round"
    if head.keyword:
        return "note"
    return "name" if head.text else "unnamed"


def _find_round_column(columns: list[_Column], report: Report) -> None:
    """Without a heading that says so, find which column labels the rows."""
    if any(column.role == "round" for column in columns):
        return
    for column in _with_role(columns, "game"):
        if _counts(column.cells):
            column.role = "round"
            return
    first = columns[0]
    numbers = [cell.round_number for cell in first.cells if cell.score]
    if first.role == "unnamed" and numbers in ([], [1], list(range(len(numbers)))):
        first.role = "round"
    names = _with_role(columns, "name")
    for column in (first, columns[-1]):
        if column.role == "name" and len(names) > 2 and _counts(column.cells):
            likely = sum(bool(cell.score) for cell in column.cells) > 2  # a player may score 1, 2
            column.role = "round" if likely else "name"
            report.note(
                column.head,
                say(
                    "“{text}” goes 1, 2, 3…, so it was taken for the round numbers. "
                    "Name it “Round”, or add such a column if this is a player.",
                    text=column.head.quoted,
                )
                if likely
                else say(
                    "“{text}” scores 1, then 2, and was counted as a player. "
                    "If these are the round numbers, name it “Round”.",
                    text=column.head.quoted,
                ),
            )


def _side_by_side(columns: list[_Column], report: Report, turned: bool) -> list[list[_Column]]:
    """Cut at a second column of round numbers, or at a gap with several players on each side."""
    tables: list[list[_Column]] = [[]]
    for i, column in enumerate(columns):
        table, players = tables[-1], _with_role(tables[-1], "name")
        gap = i > 0 and not _touch(columns[i - 1], column, turned)
        close = any(_touch(a, b, turned) for a, b in pairwise(players))
        pair = i + 1 < len(columns) and _touch(column, columns[i + 1], turned)
        again = column.role == "round" and players and _with_role(table, "round")
        if again or (gap and close and pair and len(_with_role(columns[i:], "name")) >= 2):
            tables.append(table := [])
        elif gap and close and column.role == "name":
            report.note(
                column.head,
                say(
                    "“{text}” stands apart from the others, and was counted as a player. "
                    "If it is not one, name it “Notes”.",
                    text=column.head.quoted,
                ),
            )
        if column.role == "unnamed":
            _check_unnamed(column, gap or columns[i - 1].role in ("note", "unnamed"), report)
        table.append(column)
    return [table for table in tables if _with_role(table, "name")] or tables[:1]


def _touch(a: _Column, b: _Column, turned: bool) -> bool:
    first, second = a.cells[0], b.cells[0]
    return (second.row - first.row if turned else second.column - first.column) == 1


def _with_role(columns: list[_Column], role: str) -> list[_Column]:
    return [column for column in columns if column.role == role]


def _check_unnamed(column: _Column, aside: bool, report: Report) -> None:
    """Numbers under no name are a forgotten player, unless they stand aside from the table."""
    if first := next((cell for cell in column.cells if cell.score), None):
        if not aside:
            raise report.refusal(
                first,
                say(
                    "“{text}” belongs to no player. Write a name in {head}, or remove the number. "
                    "Scores are whole numbers, with no comma.",
                    text=first.quoted,
                    head=column.head.address,
                ),
            )
        report.note(
            first,
            say(
                "“{text}” is beside the table, under no name, and was not counted. "
                "If it is a score, give it a player's name.",
                text=first.quoted,
            ),
        )


def _one_after_another(columns: list[_Column], report: Report) -> Iterator[Block]:
    """Cut where the rounds start again at 1, or where the column "Game" changes."""
    players = _with_role(columns, "name")
    names = [column.head for column in players]
    if not players:
        raise ValueError(
            say(
                "{source} has no table of scores. Write the players' names in one row (two at "
                "least), and a row of scores under it for each round.",
                source=report.source,
            )
        )
    labels, games, closers = (_with_role(columns, role) for role in ("round", "game", "closer"))
    rows: list[Row] = []
    game = ""
    for i in range(len(players[0].cells)):
        label = (labels or columns)[0].cells[i] if labels or columns[0].role != "name" else None
        closer = closers[0].cells[i] if closers else None
        row = Row(label, [column.cells[i] for column in players], closer)
        if not labels and label and label.keyword is None:
            row = row._replace(label=None)
        now = " ".join(column.cells[i].text for column in games).strip()
        if row.has_scores and not row.keyword:
            restarts = row.number == 1 and any(r.number == 1 and r.has_scores for r in rows)
            if restarts or (game and now and now != game):
                yield Block(names, rows)
                rows = []
            game = now or game
        rows.append(row)
    yield Block(names, rows)
