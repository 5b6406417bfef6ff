"""Reading a block's rounds as scores, and checking them against the rules."""

from itertools import accumulate

from cardgrid.classroom.sheets.blocks import Block, Points, Row, distinct, sums
from cardgrid.classroom.sheets.cells import Cell
from cardgrid.classroom.sheets.headings import plain
from cardgrid.classroom.sheets.patterns import HIGHEST, LOWEST, can_be_scored
from cardgrid.classroom.sheets.report import Report
from cardgrid.classroom.sheets.rows import sort_rows
from cardgrid.classroom.sheets.running import (
    are_running,
    check_title,
    differences,
    last_round,
    without_repeats,
)
from cardgrid.classroom.sheets.scores import Scores
from cardgrid.engine.rules import DEFAULT, MAX_PLAYERS, MIN_PLAYERS
from cardgrid.i18n import number, say


def read_block(
    block: Block, report: Report, asked: bool | None, target: int, title: bool | None
) -> Scores:
    """`asked` and `title` are what the user and the sheet say about running totals."""
    players, running = _players(block, report), title if asked is None else asked
    rows, totals_rows = sort_rows(block, report, running, target)
    if not rows:
        raise report.refusal(
            block.names[0],
            say(
                "there is no round for “{text}” and the others. "
                "Write a row of scores for each round, not only the totals.",
                text=block.names[0].quoted,
            ),
        )
    guessed = running is None
    if running is None:
        labelled = [row for row, _ in totals_rows]
        running = are_running(rows, labelled, report, target, may_be=not block.exported)
    elif asked is None:
        check_title(rows, running, report)
    if running:
        for row in rows[len(played := without_repeats(rows)) :]:
            report.skip(row.start, say("it repeats other numbers"))
        rows = played
    written = [row.points for row in rows]
    rounds = differences(written) if running else written
    for row, points in zip(rows, rounds, strict=True):
        _check_round(row, points, running, report)
    if guessed and not (running or block.exported):
        _check_not_final(rows, max(target, DEFAULT.target), report)
    totals = list(accumulate(rounds, lambda so_far, points: [*sums([so_far, points])]))
    for row, after in totals_rows:  # a totals row before all the rounds has the final totals
        _check_totals(row, sums([totals[min(after, len(totals)) - 1]]), players, report)
    if (last := last_round(rounds, target)) and last < len(rounds):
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
    return Scores(report.source, players, rounds, closers, running, report.notes, report.skipped)


def _players(block: Block, report: Report) -> list[str]:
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
    return distinct([cell.name for cell in block.names])


def _check_not_final(rows: list[Row], target: int, report: Report) -> None:
    """A single round seldom ends a game, so rows that each would are the results of games."""
    if all(last_round([row.points], target) for row in rows):
        problem = say(
            "someone reaches {target} in every row, so these look like final totals. "
            "Write each round's score, or pass running=False if each row is one round.",
            target=target,
        )
        if len(rows) > 1 and any(row.points != rows[0].points for row in rows):
            raise report.refusal(rows[0].start, problem)
        report.note(rows[0].start, problem)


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
        if score is not None and not can_be_scored(score):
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


def _check_totals(row: Row, totals: list[int], players: list[str], report: Report) -> None:
    for cell, total, player in zip(row.cells, totals, players, strict=True):
        report.check_total(cell, player, total)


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
