"""Reading a block's cells as scores: tell rounds from totals, and check both against the rules."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from cardgrid.classroom.sheets.blocks import Block, Row
from cardgrid.classroom.sheets.cells import Cell
from cardgrid.classroom.sheets.headings import plain
from cardgrid.classroom.sheets.report import Report
from cardgrid.classroom.sheets.scores import Points, Scores, sums
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from cardgrid.i18n import number, say

# The lowest grid has five −2s and seven −1s; the highest has 12, 12, 11 in each column.
LOWEST, HIGHEST = -17, 140


def read_block(block: Block, report: Report, running: bool | None, target: int) -> Scores:
    players = _players(block, report)
    rows, totals_rows = _sort_rows(block, report, running, target)
    if not rows:
        raise report.refusal(
            block.names[0],
            say(
                "there is no round for “{text}” and the others. "
                "Write a row of scores for each round, not only the totals.",
                text=block.names[0].quoted,
            ),
        )
    written = [_points(row) for row in rows]
    if running is None:
        running = _are_running(rows, totals_rows, report, target)
    rounds = _differences(written) if running else written
    for row, points in zip(rows, rounds, strict=True):
        _check_round(row, points, running, report)
    totals = list(accumulate(rounds, lambda so_far, points: [*sums([so_far, points])]))
    for row, after in totals_rows:  # a totals row before all the rounds has the final totals
        _check_totals(row, sums([totals[after - 1]]), players, report)
    if (last := _last_round(rounds, target)) and last < len(rounds):
        report.note(
            rows[last].start,
            say(
                "a total had reached {target} in round {round}, but the scores go on. "
                "All were counted. Give a new game its own names, or pass target= if you played "
                "to another total.",
                round=last,
                target=target,
            ),
        )
    closers = [_closer(*pair, players, report) for pair in zip(rows, rounds, strict=True)]
    return Scores(report.source, players, rounds, closers, running, report.notes)


def _players(block: Block, report: Report) -> list[str]:
    """The names, where a second Zoé becomes "Zoé (2)"."""
    if not MIN_PLAYERS <= (count := len(block.names)) <= MAX_PLAYERS:
        cell = block.names[min(count - 1, MAX_PLAYERS)]
        raise report.refusal(
            cell,
            say(
                "a game has {low} to {high} players, and this one has {n}. "
                "Give each player a name and scores, and each game its own tab.",
                n=count,
                low=MIN_PLAYERS,
                high=MAX_PLAYERS,
            ),
        )
    written = [cell.name for cell in block.names]
    players: list[str] = []
    for name in written:
        spare = (f"{name} ({n})" for n in range(2, 2 * MAX_PLAYERS))
        players.append(
            next(s for s in spare if s not in players + written) if name in players else name
        )
    return players


def _sort_rows(
    block: Block, report: Report, running: bool | None, target: int
) -> tuple[list[Row], list[tuple[Row, int]]]:
    """The rows that are rounds, and each totals row with the number of rounds above it."""
    numbered = any(row.number is not None and row.has_scores for row in block.rows)
    rounds: list[Row] = []
    totals: list[tuple[Row, int]] = []
    so_far = [0] * len(block.names)
    last = max((i for i, row in enumerate(block.rows) if _is_all_scores(row)), default=0)
    for i, row in enumerate(block.rows):
        fewest = 1 if numbered and row.number is None else 2  # rounds, before a row can sum them
        if row.keyword == "total":
            totals.append((row, len(rounds)))
        elif row.keyword or _is_remark(row):
            words = next((cell for cell in row.cells if not cell.absent), None)
            if words and not (row.keyword or words.keyword) and rounds:
                if i < last:
                    report.note(
                        words,
                        say(
                            "“{text}” stands between two rounds, and was skipped. "
                            "If this is a round, write its scores in digits.",
                            text=words.quoted,
                        ),
                    )
                elif not totals and _may_be_a_round(row, block):
                    report.note(
                        words,
                        say(
                            "“{text}” stands under the last round, and was skipped. "
                            "If this is a round, write its scores in digits.",
                            text=words.quoted,
                        ),
                    )
        elif (
            not running
            and len(rounds) >= fewest
            and _adds_up(row, so_far, numbered, report, target)
        ):
            totals.append((row, len(rounds)))
        elif numbered and row.number is None and totals and totals[-1][1]:
            report.note(
                row.start,
                say(
                    "these numbers come after the totals, with no round number, and were not "
                    "counted. If they are a round, number it."
                ),
            )
        else:
            _check_cells(row, report)
            rounds.append(row)
            so_far = sums([so_far, _points(row)])
    return _in_order(rounds, report) if numbered else rounds, totals


def _is_all_scores(row: Row) -> bool:
    return row.has_scores and all(cell.score or cell.absent for cell in row.cells)


def _is_remark(row: Row) -> bool:
    """Is it a row left empty, or a few words under the table?"""
    written = [cell for cell in row.cells if not cell.absent]
    if row.has_scores or any(cell.text.startswith("=") for cell in written):
        lone = len(written) == 1 and not written[0].score and " " in written[0].text
        return lone and row.number is None
    return not written or row.number is None


def _may_be_a_round(row: Row, block: Block) -> bool:
    """Is it something for every player, other than their names, or a bungled number?"""
    texts = [cell.text for cell in row.cells]
    filled = not any(cell.absent for cell in row.cells) and texts != [n.text for n in block.names]
    return filled or any(
        cell.numeric and not re.search("[a-z]{3}", cell.text) for cell in row.cells
    )


def _adds_up(row: Row, so_far: list[int], numbered: bool, report: Report, target: int) -> bool:
    """Is it a totals row that nobody labelled? It may be one even with a slip in it."""
    same = sum(a == b for a, b in zip(_points(row), so_far, strict=True))
    unnumbered, over = numbered and row.number is None, max(so_far) >= target
    if same == len(so_far) and any(so_far):
        if row.number is not None or not (unnumbered or over):
            report.note(
                row.start,
                say(
                    "this looks like the sum of the rounds before it, so it was not counted as a "
                    "round. If so, label it “Total”."
                ),
            )
        return True
    if row.number is None and 2 * same >= len(so_far) and any(so_far):
        report.note(
            row.start,
            say(
                "this looks like the sum of the rounds before it, so it was not counted as a "
                "round. If so, label it “Total”."
            )
            if unnumbered or over
            else say(
                "this was counted as a round, but it is nearly the sum of the rounds before it. "
                "If it holds the totals, label it “Total”."
            ),
        )
        return unnumbered or over
    return False


def _check_cells(row: Row, report: Report) -> None:
    for cell in row.cells:
        if cell.flaw == "merged":
            raise report.refusal(
                cell,
                say(
                    "this cell is merged with another. "
                    "Unmerge them, and give each player a score in each round."
                ),
            )
        if not (cell.score or cell.absent):
            raise report.refusal(cell, _why_not_a_score(cell))
    if short := next((cell for cell in row.cells if cell.flaw == "missing"), None):
        report.note(
            short,
            say(
                "the line stops before this cell, which was read as an absent player. "
                "Check that no score has slipped, and write abs for whoever was absent."
            ),
        )


def _why_not_a_score(cell: Cell) -> str:
    if cell.is_date:
        return say(
            "“{text}” looks like a date or a time, not a score. A spreadsheet may have changed "
            "it: set the cell's format to Number, and type the score again.",
            text=cell.quoted,
        )
    return (
        say(
            "“{text}” is a formula with no result. "
            "Type the score itself, or mend the formula in a spreadsheet and save again.",
            text=cell.quoted,
        )
        if cell.text[0] in "=#"
        else say(
            "“{text}” is not a score. Write a whole number such as 12 or -2, 18x2 if it was "
            "doubled, 14* for the closer, or nothing for an absent player.",
            text=cell.quoted,
        )
    )


def _in_order(rows: list[Row], report: Report) -> list[Row]:
    """Numbered rounds in the order of their numbers, with a note where one is missing."""
    numbers = [row.number for row in rows]
    if set(numbers) == set(range(1, len(rows) + 1)):
        return sorted(rows, key=lambda row: row.number or 0)
    expected = 0 if numbers[:1] == [0] else 1
    for row in rows:
        if row.number != expected:
            report.note(
                row.start,
                say(
                    "round {expected} was expected here, not “{text}”. These scores were counted "
                    "as a round: check that none is missing or typed twice.",
                    text=row.start.quoted,
                    expected=expected,
                ),
            )
        expected = (expected if row.number is None else row.number) + 1
    return rows


def _points(row: Row) -> Points:
    return [cell.score.points if cell.score else None for cell in row.cells]


def _are_running(
    rows: list[Row], totals: list[tuple[Row, int]], report: Report, target: int
) -> bool:
    """Running totals, only if the game ends too early otherwise, and just in time with them."""
    written = [_points(row) for row in rows]
    if any(cell.score and cell.score.doubled for row in rows for cell in row.cells):
        return False
    steps = _differences(written)
    too_early = (_last_round(written, target) or len(rows)) < len(rows)
    if too_early and _last_round(steps, target) == len(rows):
        # A totals row with several slips ends a game in the same way, but with a leap.
        if sum(step < 0 for row in steps[1:] for step in row if step) > len(rows[0].cells) / 2:
            report.note(
                rows[-1].start,
                say(
                    "the numbers were read as running totals, though several go down. "
                    "If this row is the totals, label it “Total”. "
                    "Pass running=True or running=False to settle it."
                ),
            )
        return True
    changes = [step for row in steps[1:] for step in row if step is not None]
    rising = len(rows) >= 3 and any(changes) and min(changes) >= 0
    if rising or (len(rows) >= 2 and any(_points(row) == written[-1] for row, _ in totals)):
        report.note(
            rows[-1].start,
            say(
                "these numbers may be running totals, but were read as round scores. "
                "To settle it, write “Running totals” or “Round scores” in a row above the names, "
                "or pass running=True or running=False."
            ),
        )
    return False


def _differences(totals: Sequence[Points]) -> list[Points]:
    """Each round's scores, from running totals."""
    latest = [[0] * len(totals[0])]
    for row in totals:
        latest.append(
            [old if new is None else new for old, new in zip(latest[-1], row, strict=True)]
        )
    return [
        [None if cell is None else new - old for cell, old, new in zip(row, *pair, strict=True)]
        for row, pair in zip(totals, pairwise(latest), strict=True)
    ]


def _last_round(rounds: Sequence[Points], target: int) -> int | None:
    """The round, from 1, in which a total reaches the target."""
    so_far = [0] * len(rounds[0])
    for n, points in enumerate(rounds, start=1):
        if max(so_far := sums([so_far, points])) >= target:
            return n
    return None


def _check_round(row: Row, points: Points, running: bool, report: Report) -> None:
    for cell, score in zip(row.cells, points, strict=True):
        if running and cell.score and cell.score.doubled:
            raise report.refusal(
                cell,
                say(
                    "“{text}” is a doubled round score, not a running total. "
                    "Write the total, or pass running=False.",
                    text=cell.quoted,
                ),
            )
        if score is not None and not _possible(score):
            raise report.refusal(cell, _why_impossible(cell, score, running))
    if sum(not LOWEST <= (score or 0) <= HIGHEST for score in points) > 1:
        report.note(
            row.start,
            say(
                "several scores of this round lie outside {low} to {high}, yet only the closer "
                "can be doubled. Check them.",
                low=number(LOWEST),
                high=HIGHEST,
            ),
        )
    if sum(score is not None for score in points) < MIN_PLAYERS:
        report.note(
            row.start,
            say(
                "only one player has a score in this round. It was counted: "
                "fill in the others, or remove it."
            ),
        )


def _why_impossible(cell: Cell, score: int, running: bool) -> str:
    values = {"text": cell.quoted, "score": number(score), "low": number(LOWEST), "high": HIGHEST}
    if running:
        return say(
            "as a running total, “{text}” means a round of {score}, but a grid makes {low} to "
            "{high}, or twice that for the closer. "
            "Correct it, or pass running=False if these are round scores.",
            **values,
        )
    return say(
        "no grid can score {score}: a grid makes {low} to {high}, or twice that for the closer. "
        "Correct “{text}”, or pass running=True if these are running totals.",
        **values,
    )


def _possible(score: int) -> bool:
    return LOWEST <= score <= HIGHEST or (score % 2 == 0 and LOWEST <= score // 2 <= HIGHEST)


def _check_totals(row: Row, totals: list[int], players: list[str], report: Report) -> None:
    for cell, total, player in zip(row.cells, totals, players, strict=True):
        if cell.numeric and (not cell.score or cell.score.points != total):
            report.note(
                cell,
                say(
                    "the total of {player} is written “{text}”, but the rounds add up to {total}. "
                    "The rounds were kept: check them, or correct the total.",
                    text=cell.quoted,
                    player=player,
                    total=number(total),
                ),
            )


def _closer(row: Row, points: Points, players: list[str], report: Report) -> int | None:
    """The seat that ended the round, if the sheet says so."""
    seats = {seat for seat, cell in enumerate(row.cells) if cell.score and cell.score.closer}
    if row.closer and not row.closer.absent:
        seats |= _named(row.closer, points, players, report)
    if len(seats) > 1:
        report.note(
            row.cells[max(seats)],
            say(
                "two players are marked as the closer of this round, so neither mark was kept. "
                "Leave one only."
            ),
        )
    if len(seats) != 1:
        return None
    (seat,) = seats
    score = points[seat] or 0
    if score > 0 and score % 2 and any(rival is not None and rival < score for rival in points):
        report.note(
            row.cells[seat],
            say(
                "{player} ended the round and was beaten, but {score} is not a doubled score. "
                "It was counted as written: write {score}x2 to double it.",
                player=players[seat],
                score=score,
            ),
        )
    return seat


def _named(cell: Cell, points: Points, players: list[str], report: Report) -> set[int]:
    present = {seat: name for seat, name in enumerate(players) if points[seat] is not None}
    seats = {seat for seat, name in present.items() if name == cell.name}
    seats = seats or {seat for seat, name in present.items() if plain(name) == plain(cell.name)}
    if not seats:
        report.note(
            cell,
            say(
                "the closer “{text}” is not a player in this round. "
                "Write the name as it is in the heading.",
                text=cell.quoted,
            ),
        )
    return seats
