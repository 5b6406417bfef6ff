"""Which of a game's rows are rounds, and which are totals, remarks or rounds never played."""

import re

from cardgrid.classroom.sheets.blocks import Block, Row, sums
from cardgrid.classroom.sheets.cells import Cell
from cardgrid.classroom.sheets.patterns import (
    LIKELY,
    SURE,
    by_itself,
    is_rank,
    strongest,
    worked_out,
)
from cardgrid.classroom.sheets.report import Report
from cardgrid.i18n import say


def sort_rows(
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
            if any(not cell.absent for cell in row.cells) or (row.label and row.label.is_name):
                line = [row.start, *row.cells]
                report.skip_line(line, say("it is not a round"))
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
            not (running or block.exported)
            and len(rounds) >= fewest
            and _adds_up(row, so_far, numbered, report, target)
        ):
            totals.append((row, len(rounds)))
            report.skip_line([row.start, *row.cells], say("it is the sum of the scores"))
        elif numbered and row.number is None and totals and totals[-1][1]:
            report.note(
                row.start,
                say(
                    "these numbers come after the totals, with no round number, and were not "
                    "counted. If they are a round, number it."
                ),
            )
        elif not _is_worked_out(row, rounds, report, summed=bool(totals)):
            _check_cells(row, report)
            rounds.append(row)
            so_far = sums([so_far, row.points])
    if numbered:
        rounds = _in_order(rounds, report)
    return _played(rounds, report, block.exported), totals


def _is_worked_out(row: Row, rounds: list[Row], report: Report, *, summed: bool) -> bool:
    """Is it a row such as "Best" or "Place"? Under the totals, a ranking needs no label."""
    label = row.label if row.label and not row.label.absent else None
    if row.number is not None or not (label or summed):
        return False
    values, above = [cell.value for cell in row.cells], [each.points for each in rounds[-50:]]
    found = [by_itself(values), worked_out(values, above, len(above))] if label else []
    pattern = strongest([*found, is_rank(values, sums(above)) if above else None])
    if not pattern or pattern.luck >= LIKELY or pattern.slips:
        return False
    label = label or next(cell for cell in row.cells if cell.text)
    report.skip(label, pattern.why)
    if pattern.luck >= SURE / 100:
        report.note(
            label,
            say(
                "“{text}” was not counted as a round: {why}. If it is one, give it a number.",
                text=label.quoted,
                why=pattern.why,
            ),
        )
    return True


def _played(rows: list[Row], report: Report, exported: bool) -> list[Row]:
    """Without the rows of zeros at the end, or in a round 0."""
    last = max((i for i, row in enumerate(rows) if any(row.points)), default=-1)
    kept = []
    for i, row in enumerate(rows):
        if not any(row.points):
            if not exported and (i > last or (i == 0 and not row.number)):
                report.skip(row.start, say("it is a row of zeros"))
                continue
            report.note(
                row.start,
                say(
                    "everybody has 0 in this round. It was counted: remove it if it was not played."
                ),
            )
        kept.append(row)
    return kept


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
    same = sum(a == b for a, b in zip(row.points, so_far, strict=True))
    unnumbered, over = numbered and row.number is None, max(so_far) >= target
    if not any(row.points):
        return False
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
