"""Finding the games on a tab: where the names are, which way the rounds run, where each game ends.

Whatever its layout, a game comes out as a `Block`: names, then a row of cells for each round.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from cardgrid.classroom.sheets.blocks import Block
from cardgrid.classroom.sheets.cells import Grid, Line, counts, turn
from cardgrid.classroom.sheets.columns import games_in, is_subheading
from cardgrid.classroom.sheets.players import block_of
from cardgrid.classroom.sheets.records import from_records
from cardgrid.classroom.sheets.report import Report
from cardgrid.i18n import say


def find_games(grid: Grid, report: Report, wanted: Sequence[str]) -> list[Block]:
    """`wanted` names the players, if the user has."""
    grid = _with_names(grid, wanted)
    if records := from_records(grid, report, wanted):
        return records
    if not (_headers(grid) or _headers(turn(grid))):
        grid = _names_first(grid)
    turned = _players_are_rows(grid, report, wanted)
    if turned:
        top = _rounds_row(grid) or 0
        _skip_titles(grid[:top], report)
        grid = turn(grid[top:])
    starts = _headers(grid) or _odd_header(grid)
    if not starts:
        raise _no_names(grid, report)
    _note_scores_above(grid, starts[0], report)
    _skip_titles(grid[: starts[0]], report)
    blocks = [
        block
        for start, end in pairwise([*starts, len(grid)])
        for columns in games_in(grid[start:end], report, turned, wanted)
        if (block := block_of(columns, report, wanted))
    ]
    if not blocks:
        raise nobody_is_there(wanted, report.source) if wanted else _no_table(report)
    return blocks


def nobody_is_there(names: Sequence[str], source: object) -> ValueError:
    return ValueError(
        say(
            "{source} has no scores for {names}. "
            "In players=[…], spell each name as the sheet does.",
            source=source,
            names=", ".join(f"{name!r:.40}" for name in names[:8]),
        )
    )


def _with_names(grid: Grid, wanted: Sequence[str]) -> Grid:
    """Guard each wanted name that looks like a heading, where it stands in line with another."""
    asked = {name.casefold() for name in wanted}
    lines = [[c for c in line if c.name.casefold() in asked] for line in (*grid, *turn(grid))]
    names = {cell for line in lines if len({c.name for c in line}) > 1 for cell in line}
    odd = {cell for cell in names if not (cell.is_name or cell.score)}
    return [[replace(c, text=f"'{c.text}") if c in odd else c for c in line] for line in grid]


def _skip_titles(lines: Grid, report: Report) -> None:
    for line in lines:
        report.skip_line(line, say("it comes before the names"), but_titles=True)


def _names_first(grid: Grid) -> Grid:
    """With players as rows and their names on the right, bring the names to the left."""
    moved = [[row[-1], *row[:-1]] for row in grid]
    return moved if _headers(turn(moved)) and not _headers(moved) else grid


def _players_are_rows(grid: Grid, report: Report, wanted: Sequence[str]) -> bool:
    sideways = turn(grid)
    across, down = _headers(grid), _headers(sideways)
    if not (across and down):
        return bool(down)
    rounds_across = any(counts(row[down[0] + 1 :]) for row in grid)
    rounds_down = any(counts(column[across[0] + 1 :]) for column in sideways)
    if rounds_across != rounds_down:
        return rounds_across
    if wanted:
        return sum(cell.name in wanted for cell in sideways[down[0]]) > 1
    above, left = (
        sum(bool(cell.score) for line in lines for cell in line)
        for lines in (grid[: across[0]], sideways[: down[0]])
    )
    if abs(above - left) > 3:  # names in the midst of the scores say who dealt, won or closed
        return above > left
    heads = {cell.text for cell in grid[across[0]]}
    if all(cell.text in heads for cell in sideways[down[0]] if cell.is_name):
        return False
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
        if counts(row[1:]) and (not row[0].is_name or not row[1].score):
            names_above = any(sum(bool(c.score) for c in above) >= 2 for above in grid[:i])
            return None if names_above else i
    return None


def _headers(grid: Grid) -> list[int]:
    """The rows that name the players."""
    found: list[int] = []
    for i, row in enumerate(grid):
        new_game = not found or not any(cell.score for cell in row) or _has(row, "round")
        if new_game and _is_header(row, grid[i + 1 : i + 4]):
            if found and all(map(is_subheading, grid[found[-1] + 1 : i])):
                found.pop()
            found.append(i)
    return found


def _odd_header(grid: Grid) -> list[int]:
    """Two players, of whom one has a name like a heading."""
    for i, (row, below) in enumerate(pairwise(grid)):
        heads = [head for head, cell in zip(row, below, strict=True) if cell.score]
        if len(heads) == 2 and sorted(h.is_name for h in heads if h.is_name or h.keyword) == [0, 1]:
            return [i]
    return []


def _is_header(row: Line, following: Grid) -> bool:
    below = next((line for line in following if not is_subheading(line)), None)
    if below is None or is_subheading(row):
        return False
    pairs = list(zip(row, below, strict=True))
    if any(head.keyword in ("round", "player") and cell.round_number == 1 for head, cell in pairs):
        words = sum(bool(head.keyword and cell.score) for head, cell in pairs) - 1
        names = sum(head.is_name or bool(head.score) for head in row)
        return names >= 2 or (names == 1 and words > 0)
    under_names = [cell for head, cell in pairs if head.is_name]
    scores = sum(cell.numeric for cell in under_names)
    return len(under_names) >= 2 and scores >= max(1, sum(cell.is_name for cell in under_names) - 1)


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
    return _no_table(report)


def _no_table(report: Report) -> ValueError:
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
