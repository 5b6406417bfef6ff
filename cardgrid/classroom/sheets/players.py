"""Which of a game's columns are players. The numbers decide, and the heading only breaks a tie."""

from collections import Counter
from collections.abc import Sequence

from cardgrid.classroom.sheets.blocks import Block, Row, distinct
from cardgrid.classroom.sheets.cells import Cell
from cardgrid.classroom.sheets.columns import Column, label_of, likely_rounds, with_role
from cardgrid.classroom.sheets.headings import is_never_a_name, plain, suggested, without_score_word
from cardgrid.classroom.sheets.patterns import (
    LIKELY,
    SURE,
    Pattern,
    by_itself,
    can_be_scored,
    running_total,
    strongest,
    worked_out,
)
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from cardgrid.i18n import say

_HINT = 0.003  # a pattern is so much less likely to be luck under a heading that announces it
_MOST_JUDGED = 3 * MAX_PLAYERS  # columns; more than this cannot be one game


def block_of(columns: list[Column], report: Report, wanted: Sequence[str]) -> Block | None:
    """A game with only its players' columns, or None if nobody has a score."""
    others = with_role(columns, "name", "word", "unnamed")
    scored = [column for column in others if any(cell.numeric for cell in column.cells)]
    names = {plain(column.head.name) for column in scored}
    for column in others:
        if column not in scored:
            _skip_words(column, names, report, quietly=bool(wanted or with_role(columns, "game")))
    if wanted:
        players = _as_asked(scored, wanted, report)
    else:
        rounds = likely_rounds(columns)
        players = _by_the_numbers(_by_the_look(scored, rounds, report), rounds, report)
        players = [column for column in players if _plays(column, players, report)]
        _note_pairs(players, report)
    if not players:
        return None
    closers = with_role(columns, "closer")
    for column in with_role(columns, "round")[:-1] + closers[1:]:
        report.skip(column.start, say("another column says the same"))
    rows = [
        Row(
            label_of(columns, i),
            [column.cells[i] for column in players],
            closers[0].cells[i] if closers else None,
        )
        for i in range(len(players[0].cells))
    ]
    return Block(_names(players), rows)


def _names(players: list[Column]) -> list[Cell]:
    """ "Ines" and "Omar", where the headings are "Ines Score" and "Omar Score"."""
    heads = [column.head for column in players]
    short = [without_score_word(head.text) for head in heads]
    if any(name == head.text for name, head in zip(short, heads, strict=True)):
        return heads
    return [Cell(name, head.row, head.column) for name, head in zip(short, heads, strict=True)]


def _skip_words(column: Column, names: set[str], report: Report, quietly: bool) -> None:
    texts = {plain(cell.name) for cell in column.cells if not cell.absent}
    sideways = column.head.row == column.cells[0].row  # where a remark looks like an idle player
    if texts and texts <= names:
        report.skip(column.start, say("it holds names. If they ended the rounds, call it “Closer”"))
    elif column.role == "name" and (texts or not (quietly or sideways)):
        report.note(
            column.head,
            say(
                "“{text}” has no score in any round, and is not counted as a player. "
                "Fill in the scores, or remove the heading.",
                text=column.head.quoted,
            ),
        )
    elif column.start.text and column.head.keyword != "player":
        report.skip(column.start, say("it holds no score"))


def _as_asked(columns: list[Column], wanted: Sequence[str], report: Report) -> list[Column]:
    asked, chosen = {name.casefold() for name in wanted}, []
    full = distinct([column.head.name for column in columns])
    short = distinct([without_score_word(column.head.name) for column in columns])
    for column, *names in zip(columns, full, short, strict=True):
        if asked & {name.casefold() for name in names}:
            chosen.append(column)
        else:
            report.skip(column.start, say("it is not in players=[…]"))
    return chosen


def _by_the_look(columns: list[Column], rounds: list[int], report: Report) -> list[Column]:
    """Without the columns in which nothing could be a score: dates, decimals, long numbers."""
    kept = []
    for column in columns:
        cells = [column.cells[i] for i in rounds if column.cells[i].text]
        foreign = all(c.is_date or (c.value and not can_be_scored(c.value)) for c in cells)
        if column.role == "word" and (not column.points or (cells and foreign)):
            report.skip(column.start, say("it holds no score"))
        elif foreign and len(cells) > 1 and len(columns) > MIN_PLAYERS:
            sure = _announces(column) or by_itself(column.values(rounds))
            (report.skip if sure else report.skip_in_doubt)(column.start, say("it holds no score"))
        else:
            kept.append(column)
    return kept


def _by_the_numbers(columns: list[Column], rounds: list[int], report: Report) -> list[Column]:
    """Take out, one at a time, each column that counts, never changes or follows from others."""
    kept = list(columns)
    if len(kept) > _MOST_JUDGED:
        return kept
    found, out = _patterns(kept, rounds), []
    while len(kept) > MIN_PLAYERS and (odd := [c for c in found if found[c].luck < LIKELY]):
        # Ana may be the lowest of Bo and Best, as Best is of Ana and Bo. Sums mostly stand last.
        column = max(reversed(odd), key=lambda c: (_announces(c), c is kept[-1], -found[c].luck))
        kept.remove(column)
        pattern, found = found[column], _patterns(kept, rounds)
        out.append((column, pattern, [] if _announces(column) else set(odd) - set(found)))
    for column, pattern, rivals in reversed(out):
        sure = pattern.luck < SURE and not pattern.slips and not any(c in kept for c in rivals)
        (report.skip if sure else report.skip_in_doubt)(column.start, pattern.why)
    for column, pattern in found.items():
        at_an_end = column in (kept[0], kept[-1]) and len(kept) > MIN_PLAYERS
        if at_an_end or (pattern.luck < SURE and len(rounds) > 2):
            report.count_in_doubt(column.start, pattern.why)
    return kept


def _patterns(columns: list[Column], rounds: list[int]) -> dict[Column, Pattern]:
    values, found = [column.values(rounds) for column in columns], {}
    for i, column in enumerate(columns):
        twins = [j for j in range(len(columns)) if j != i and _share_a_name(columns[j], column)]
        totalled = any(running_total(values[j], values[i]) for j in twins if j > i)
        if totalled or column.plays:
            continue
        total = strongest(running_total(values[i], values[j]) for j in twins)
        own = by_itself(values[i], first=i == 0 or _announces(column))
        derived = worked_out(values[i], values[:i] + values[i + 1 :], i)
        if pattern := total or (own if own and own.luck < LIKELY else strongest([own, derived])):
            hinted = total or _announces(column)
            found[column] = pattern._replace(luck=pattern.luck * (_HINT if hinted else 1))
    return found


def _announces(column: Column) -> bool:
    return column.role == "unnamed" or column.in_margin or is_never_a_name(column.head.text)


def _share_a_name(a: Column, b: Column) -> bool:
    first, second = (set(plain(column.head.name).split()) for column in (a, b))
    return bool(first and second) and (first <= second or second <= first)


def _plays(column: Column, columns: list[Column], report: Report) -> bool:
    """Settle a column that follows no pattern, and say so where that is a guess."""
    head, place = column.head, columns.index(column)
    if column.role == "unnamed":
        _check_unnamed(column, report)
        return False
    if column.plays:
        return True
    named = [i for i, other in enumerate(columns) if other.role == "name"]
    between = bool(named) and named[0] < place < named[-1]
    is_total = "total" in suggested(head.text) and (
        " " not in head.text or any(_share_a_name(column, columns[i]) for i in named if i != place)
    )
    if is_total:
        report.skip_in_doubt(head, say("it is headed as a total, though it does not add up"))
        return False
    if column.role == "word" and is_never_a_name(head.text) and not between:
        sure = " " not in head.text or "total" not in suggested(head.text)
        (report.skip if sure else report.skip_in_doubt)(head, say("it is not a name"))
        return False
    if column.role == "word" or is_never_a_name(head.text):
        report.count_in_doubt(head, say("it could be a heading"))
    elif column.apart or column.in_margin:
        report.count_in_doubt(head, say("it stands apart from the others"))
    elif _is_small(column) and sum(not _is_small(c, 0.5) for c in columns) >= min(
        len(columns) - 1, MIN_PLAYERS
    ):
        report.count_in_doubt(head, say("its numbers are as small as ranks"))
    return True


def _is_small(column: Column, share: float = 1) -> bool:
    points = column.points
    return len(points) > 1 and sum(0 <= n <= 4 for n in points) >= share * len(points)


def _check_unnamed(column: Column, report: Report) -> None:
    """Numbers under no name are a forgotten player, unless they stand aside from the table."""
    first = next((cell for cell in column.cells if cell.score), None)
    if not first:
        report.skip(column.start, say("it holds no score"))
    elif column.apart:
        report.note(
            first,
            say(
                "“{text}” is beside the table, under no name, and was not counted. "
                "If it is a score, give it a player's name.",
                text=first.quoted,
            ),
        )
    else:
        raise report.nameless(first, column.head)


def _note_pairs(players: list[Column], report: Report) -> None:
    """Two Zoés are common. Two of everybody are two games, or scores and totals."""
    names = Counter(column.head.name for column in players)
    if len(names) > 1 and min(names.values()) > 1:
        report.count_in_doubt(players[-1].head, say("every name is there more than once"))
