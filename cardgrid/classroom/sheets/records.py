"""Sheets with one score to a line, under headings such as Game, Round, Player, Score and Closer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from cardgrid.classroom.sheets.blocks import Block, Row
from cardgrid.classroom.sheets.cells import Cell, Grid, Line
from cardgrid.classroom.sheets.headings import plain, suggested
from cardgrid.classroom.sheets.patterns import LIKELY, by_itself, running_total
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import MAX_PLAYERS
from cardgrid.i18n import say

_NO = ("no", "non", "false", "faux", "0")
_DEEPEST, _WIDEST = 30, 30  # rows in which to look for the headings, and their number


@dataclass
class _Fields:
    """Which column holds what."""

    player: int
    round: int
    score: int
    games: list[int]
    closer: int | None


def from_records(grid: Grid, report: Report, wanted: Sequence[str] = ()) -> list[Block]:
    """The games of such a sheet. There are none if it has another layout."""
    for i, heads in enumerate(grid[:-1][:_DEEPEST]):
        numbered = sum(cell.round_number is not None for cell in heads)
        if numbered or not 2 <= sum(bool(cell.text) for cell in heads) <= _WIDEST:
            continue
        if not any(cell.numeric for line in grid[i + 1 : i + 4] for cell in line):
            continue
        if fields := _fields(heads, grid[i + 1 :], report):
            used = {fields.player, fields.round, fields.score, fields.closer, *fields.games}
            for c, column in enumerate(zip(*grid[i:], strict=True)):
                if c not in used:
                    report.skip_line(column, say("the scores are in another column"))
            lines = _with_scores(grid[i + 1 :], fields, report, wanted)
            return [_block(game, fields, report) for game in _grouped(lines, fields.games)]
    return []


def _fields(heads: Line, lines: Grid, report: Report) -> _Fields | None:
    """Rounds that several players share, and one column of scores, make this layout."""
    named, scores = _headed(heads, "player"), _headed(heads, "score")
    worded = [c for c in range(len(heads)) if _holds_names(c, heads, lines)]
    named = [
        c for c in named if c in worded or (heads[c].keyword and not _repeats(c, heads, lines))
    ]
    closer = next(iter(_headed(heads, "closer")), None)
    for player in named or worded:
        filled = [line for line in lines if line[player].text]
        free = [c for c in range(len(heads)) if c not in (player, closer)]
        declared = bool(named) and len(scores) == 1
        if (round_ := _round_field(heads, filled, player, free, declared)) is None:
            continue
        free.remove(round_)
        games = [c for c in free if _groups_games(heads[c], filled, c, player, round_)]
        free = [c for c in free if c not in games and heads[c].keyword != "other"]
        found = [c for c in free if heads[c].keyword == "score"]
        if len(found) != 1:
            found = _score_fields(filled, free, [*games, player], bool(named))
        if len(found) > 1 and named:
            found = [c for c in found if c in scores] or found
        if len(found) == 1:
            return _Fields(player, round_, found[0], games, closer)
        if named and found:
            raise report.refusal(
                heads[found[-1]],
                say(
                    "there is one score to a line, but several columns could hold it. "
                    "Name one of them, and only one, “Score”."
                ),
            )
    if named and len(scores) == 1 and 2 * sum(x[scores[0]].numeric for x in lines) > len(lines):
        raise report.refusal(
            heads[scores[0]],
            say(
                "there is one score to a line, but no column “Round”. Add it, or give each "
                "player a column. Final totals are not enough: each round's score is needed."
            ),
        )
    return None


def _headed(heads: Line, kind: str) -> list[int]:
    exactly = [c for c, head in enumerate(heads) if head.keyword == kind]
    return exactly or [c for c, head in enumerate(heads) if kind in suggested(head.text)]


def _holds_names(c: int, heads: Line, lines: Grid) -> bool:
    cells = [line[c] for line in lines if line[c].text]
    names = [cell.text for cell in cells if cell.is_name]
    return 2 * len(names) > len(cells) and len(set(names)) > 1 and not _repeats(c, heads, lines)


def _repeats(c: int, heads: Line, lines: Grid) -> bool:
    """Does it name players who have columns of their own, as "Winner" does?"""
    names = {plain(head.text) for head in heads if head.is_name}
    return any(line[c].is_name and plain(line[c].text) in names for line in lines)


def _round_field(
    heads: Line, lines: Grid, player: int, free: list[int], declared: bool
) -> int | None:
    """The column that goes 1, 2, 3 for each player."""
    headed = [c for c in _headed(heads, "round") if c in free]
    owns = _grouped(lines, [player, *(c for c in _headed(heads, "game") if c not in headed)])
    ranked = []
    for c in free:
        if c not in headed and (heads[c].keyword or "game" in suggested(heads[c].text)):
            continue
        rounds = [[line[c].round_number for line in own] for own in owns]
        numbers = [[n for n in own if n is not None] for own in rounds]
        steps = [(a, b) for own in numbers for a, b in pairwise(own)]
        ups, restarts = (
            sum(abs(b - a) == 1 for a, b in steps),
            sum(b == 1 < a - 1 for a, b in steps),
        )
        flat = [n for own in numbers for n in own]
        shared = flat and 3 * len(set(flat)) <= 2 * len(flat)
        counting = ups and 4 * (ups + restarts) >= 3 * len(steps) and min(flat) <= 1
        if (c in headed and (shared or (declared and heads[c].keyword))) or (shared and counting):
            rises = sum(b - a == 1 for a, b in steps)  # a place goes down as often as up
            ranked.append((bool(counting and shared), c in headed, bool(shared), ups, rises, c))
    return max(ranked)[-1] if ranked else None


def _groups_games(head: Cell, lines: Grid, c: int, player: int, round_: int) -> bool:
    """Does each of its values have rounds of its own, from the first, with several players?"""
    if head.keyword == "game":
        return True
    groups = _grouped(lines, [c])
    changes = sum(a[c].text != b[c].text for a, b in pairwise(lines))
    if "score" in suggested(head.text) or (2 * changes > len(lines) and len(lines) > 100):
        return False  # with enough lines, each score too is met in every round
    whole_rounds = all(
        len({line[player].text for line in same}) > 1
        for group in groups
        for same in _grouped(group, [round_])
    )
    begin = all(any(line[round_].round_number == 1 for line in group) for group in groups)
    if "game" in suggested(head.text):
        return 2 * len(groups) <= len(lines)
    return len(groups) > 1 and whole_rounds and begin


def _score_fields(lines: Grid, free: list[int], owner: list[int], named: bool) -> list[int]:
    """The columns of numbers that are no label, flag, rank or running total."""
    found = [c for c in free if 2 * sum(line[c].numeric for line in lines) > len(lines)]
    owns = _grouped(lines, owner)

    def is_label(c: int) -> bool:
        pattern = by_itself([line[c].value for line in lines])
        small = named and all(0 <= (line[c].value or 0) <= MAX_PLAYERS for line in lines)
        fixed = len(owns) < len(lines) and all(len({x[c].text for x in own}) == 1 for own in owns)
        return bool(pattern and pattern.luck < LIKELY) or small or fixed

    def sums(c: int, other: int) -> bool:
        pairs = (([x[c].value for x in own], [x[other].value for x in own]) for own in owns)
        return other != c and len(owns) < len(lines) and all(running_total(*p) for p in pairs)

    found = [c for c in found if not is_label(c)] or found[-1:]
    return [c for c in found if not any(sums(c, other) for other in found)]


def _with_scores(lines: Grid, at: _Fields, report: Report, wanted: Sequence[str]) -> Grid:
    """The lines to read, each with the game and the round that a blank repeats from above."""
    asked, kept, above = {name.casefold() for name in wanted}, [], list(lines[0])
    for line in lines:
        player = line[at.player]
        is_total = not player.is_name and any(cell.keyword == "total" for cell in line)
        if not (player.is_name or line[at.score].numeric) and (player.keyword or player.absent):
            report.skip_line(line, say("it holds no score"))
            continue
        if is_total and (player.keyword or not player.text):
            report.skip_line(line, say("it is not a round"))
            continue
        if not player.text:
            raise report.nameless(line[at.score], player)
        above = [
            above[c] if c in (at.round, *at.games) and not cell.text else cell
            for c, cell in enumerate(line)
        ]
        if asked and player.name.casefold() not in asked:
            report.skip(player, say("it is not in players=[…]"))
        else:
            kept.append(above)
    return kept


def _grouped(lines: Grid, fields: list[int]) -> list[list[Line]]:
    groups: dict[tuple[str, ...], list[Line]] = {}
    for line in lines:
        groups.setdefault(tuple(line[c].text for c in fields), []).append(line)
    return list(groups.values())


def _block(lines: Grid, at: _Fields, report: Report) -> Block:
    names: dict[str, Cell] = {}
    for line in lines:
        player = line[at.player]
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
    rows = [_row(group, list(names), at, report) for group in _grouped(lines, [at.round])]
    present = [
        {i for i, row in enumerate(rows) if row.cells[seat].text} for seat in range(len(names))
    ]
    for (_, one), (name, other) in combinations(zip(names.values(), present, strict=True), 2):
        if one and other and not one & other:  # the two never play the same round
            report.count_in_doubt(name, say("it may be another spelling of a name above"))
    return Block(list(names.values()), rows, " ".join(lines[0][c].name for c in at.games))


def _row(lines: Grid, names: list[str], at: _Fields, report: Report) -> Row:
    label, closer = lines[0][at.round], None
    scores: dict[str, Cell] = {}
    for line in lines:
        if (player := line[at.player]).text in scores:
            raise report.refusal(
                player,
                say(
                    "“{text}” has two scores in one round. "
                    "Give two players two names, and two games two numbers in a column “Game”.",
                    text=player.quoted,
                ),
            )
        scores[player.text] = line[at.score]
        mark = None if at.closer is None else line[at.closer]
        if mark and mark.text and mark.text.lower() not in _NO:
            closer = mark if mark.text in names else player
    nobody = Cell("", label.row, label.column)
    return Row(label, [scores.get(name, nobody) for name in names], closer)
