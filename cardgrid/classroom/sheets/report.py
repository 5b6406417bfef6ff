"""What there is to say about one sheet, each time with the file and the cell."""

from cardgrid.classroom.sheets.cells import Cell, Line
from cardgrid.i18n import number, say


class Report:
    def __init__(self, source: str) -> None:
        self.source = source
        self.notes: list[str] = []
        self.skipped: list[str] = []
        self._doubted: set[Cell] = set()

    def note(self, cell: Cell, problem: str) -> None:
        """Record a doubt that does not stop the reading."""
        _add(self.notes, self._at(cell, problem))

    def skip(self, cell: Cell, why: str) -> None:
        """Name the row or the column that starts at `cell` as not counted."""
        problem = say("“{text}” was not counted: {why}.", text=cell.quoted, why=why)
        _add(self.skipped, self._at(cell, problem))

    def skip_line(self, line: Line, why: str, *, but_titles: bool = False) -> None:
        filled = [cell for cell in line if not cell.absent]
        if filled and not (but_titles and len(filled) == 1 and not filled[0].numeric):
            self.skip(filled[0], why)

    def skip_in_doubt(self, cell: Cell, why: str) -> None:
        self.skip(cell, why)
        self.note(
            cell,
            say(
                "“{text}” was not counted as a player: {why}. "
                "If it is one, mark a round that they ended, as in 14*, or pass players=[…].",
                text=cell.quoted,
                why=why,
            ),
        )

    def count_in_doubt(self, cell: Cell, why: str) -> None:
        if cell in self._doubted:
            return
        self._doubted.add(cell)
        self.note(
            cell,
            say(
                "“{text}” was counted as a player, though {why}. "
                "If it is not one, delete it. Either way, players=[…] settles it.",
                text=cell.quoted,
                why=why,
            ),
        )

    def check_total(self, cell: Cell, player: str, total: int) -> None:
        if cell.numeric and (not cell.score or cell.score.points != total):
            self.note(
                cell,
                say(
                    "the total of {player} is written “{text}”, but the rounds add up to {total}. "
                    "The rounds were kept: check them, or correct the total.",
                    text=cell.quoted,
                    player=player,
                    total=number(total),
                ),
            )

    def nameless(self, score: Cell, head: Cell) -> ValueError:
        return self.refusal(
            score,
            say(
                "“{text}” belongs to no player. Write a name in {head}, or remove the number. "
                "Scores are whole numbers, with no comma.",
                text=score.quoted,
                head=head.address,
            ),
        )

    def refusal(self, cell: Cell, problem: str) -> ValueError:
        return ValueError(self._at(cell, problem))

    def _at(self, cell: Cell, problem: str) -> str:
        return say(
            "{source}, cell {cell}: {problem}",
            source=self.source,
            cell=cell.address,
            problem=problem,
        )


def _add(messages: list[str], message: str) -> None:
    """Games that share their headings share what is said of them."""
    if message not in messages[-100:]:
        messages.append(message)
