"""What `cg.mark` returns: it shows the gist, and where the pages are."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mean

from cardgrid.display.plain_text import as_text
from cardgrid.i18n import language, say, speaking
from cardgrid.teaching.file_links import linked
from cardgrid.teaching.marking.marked import Marked
from cardgrid.teaching.marking.outcomes import fraction
from cardgrid.teaching.marking.summary import Class, misconceptions, results_of
from cardgrid.teaching.pages import printable, text

SHEET, GRADEBOOK = "marks.csv", "gradebook.csv"
REPORT, WHOLE_CLASS = "report.html", "feedback-to-print.html"
_MOST_LINES = 12


class Marks:
    """`files` are those that were marked, `unmarked` the rest, and `folder` holds the pages."""

    def __init__(self, marked: Class, folder: Path) -> None:
        self.files, self.unmarked = marked.files, marked.unmarked + marked.strays
        self.folder = folder
        self._class, self._language = marked, language()

    def __repr__(self) -> str:
        with speaking(self._language):
            blocks = [self._class.headline()]
            blocks += ["\n  ".join([heading, *lines]) for heading, lines in self._parts()]
            blocks.append("\n".join(f"{path}\n  {what}" for path, what in self._places()))
        return printable("\n\n".join(blocks))

    def _repr_html_(self) -> str:
        with speaking(self._language):
            html = f"<p>{text(self._class.headline())}</p>"
            for path, what in self._places():
                link = linked(path, [] if path.endswith(os.sep) else [Path(path)])
                html += f"<div><b>{link}</b> · {text(what)}</div>"
            for heading, lines in self._parts():
                items = "".join(f"<li>{text(line)}</li>" for line in lines)
                html += f'<p style="margin:1em 0 0"><b>{text(heading)}</b></p><ul>{items}</ul>'
        return as_text(html, "max-width:56em")

    def _parts(self) -> Iterator[tuple[str, list[str]]]:
        for files in self._class.by_lesson():
            yield files[0].title, _gist(files)
        unmarked = [(each.file, each.reason) for each in self.unmarked]
        for heading, pairs in (
            (say("Not marked"), unmarked),
            (say("To look at"), self._class.notes()),
        ):
            lines = [say("{what}: {why}", what=a, why=b) for a, b in pairs[:_MOST_LINES]]
            if len(pairs) > _MOST_LINES:
                lines.append(say("And {n} more, in the report.", n=len(pairs) - _MOST_LINES))
            if lines:
                yield heading, lines

    def _places(self) -> list[tuple[str, str]]:
        folder = self.folder
        with suppress(ValueError):
            folder = folder.relative_to(Path.cwd())
        return [
            (str(folder / REPORT), say("The class report. Open it first.")),
            (str(folder / GRADEBOOK), say("A row for each student, with their marks.")),
            (str(folder / SHEET), say("A row for each file, with each exercise.")),
            (f"{folder / 'feedback'}{os.sep}", say("A page for each student.")),
            (str(folder / WHOLE_CLASS), say("All those pages, to print at once.")),
        ]


def _gist(files: list[Marked]) -> list[str]:
    average = fraction(mean(file.mark for file in files), max(file.out_of for file in files), 1)
    lines = [say("Hand-ins: {n}. Mean mark: {mark}.", n=len(files), mark=average)]
    rights = {x[0].title: [y.outcome == "right" for y in x] for x in results_of(files).values()}
    hardest = min(rights, key=lambda title: mean(rights[title]), default="")
    if hardest and not all(rights[hardest]):
        right = fraction(sum(rights[hardest]), len(rights[hardest]))
        lines.append(say("Least often right ({right}): {title}", right=right, title=hardest))
    for found in misconceptions(files)[:1]:
        lines.append(
            say(
                "Commonest misconception ({share}), in “{title}”: {hint}",
                share=fraction(found.count, len(files)),
                title=min(found.examples),
                hint=found.hint,
            )
        )
    return lines
