"""The class's own games: score sheets as people keep them, read without a silent mistake.

A file becomes tabs of cells (`text_files`, `workbooks`). Less its `tallies`, a tab becomes a block
for each game (`layout`, `columns`, `players`; or `records`; or `exports`). A block becomes `Scores`
(`rows`, `running`, `rounds`). `games` leads a file through those steps, and `reading` is the door.
"""

from typing import TYPE_CHECKING

from cardgrid._files import StrPath, shipped
from cardgrid.classroom.sheets.blank import blank_sheet
from cardgrid.classroom.sheets.reading import read_class, read_scores
from cardgrid.classroom.sheets.scores import ClassScores, Scores, SheetWarning

if TYPE_CHECKING:
    from cardgrid.classroom.sheets.uploading import Upload

__all__ = [
    "SAMPLES",
    "ClassScores",
    "Scores",
    "SheetWarning",
    "blank_sheet",
    "read_class",
    "read_scores",
    "upload",
]

SAMPLES = shipped("data") / "sheets"  # six simulated games


def upload(folder: StrPath = "class-sheets") -> "Upload":
    """A button and a box to paste in, to add the class's sheets, replace them and remove them.

    Args:
        folder: where the class's sheets are kept. It is made at the first upload.

    >>> from cardgrid.classroom import sheets
    >>> sheets.upload("class-sheets")
    [Upload score sheets] [Add the pasted sheet]
    """
    from cardgrid.classroom.sheets.uploading import Upload

    return Upload(folder)
