"""What there is to say about one sheet, each time with the file and the cell."""

from cardgrid.classroom.sheets.cells import Cell
from cardgrid.i18n import say


class Report:
    def __init__(self, source: str) -> None:
        self.source = source
        self.notes: list[str] = []

    def note(self, cell: Cell, problem: str) -> None:
        """Record a doubt that does not stop the reading."""
        self.notes.append(self._at(cell, problem))

    def refusal(self, cell: Cell, problem: str) -> ValueError:
        return ValueError(self._at(cell, problem))

    def _at(self, cell: Cell, problem: str) -> str:
        return say(
            "{source}, cell {cell}: {problem}",
            source=self.source,
            cell=cell.address,
            problem=problem,
        )
