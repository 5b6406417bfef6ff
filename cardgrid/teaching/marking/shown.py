"""What `cg.mark` returns: it shows the gist, and where the pages are."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mean
from urllib.parse import quote

from cardgrid.display.plain_text import as_text
from cardgrid.i18n import language, say, speaking
from cardgrid.teaching.marking.marked import Marked
from cardgrid.teaching.marking.outcomes import fraction
from cardgrid.teaching.marking.summary import Class, misconceptions, results_of
from cardgrid.teaching.pages import printable, text

SHEET, REPORT = "marks.csv", "report.html"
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
            for heading, lines in self._parts():
                items = "".join(f"<li>{text(line)}</li>" for line in lines)
                html += f"<p><b>{text(heading)}</b></p><ul>{items}</ul>"
            for path, what in self._places():
                link = f'<a href="{quote(Path(path).as_posix())}">{text(path)}</a>'
                inside = not (os.path.isabs(path) or path.endswith(os.sep))
                html += f"<div><b>{link if inside else text(path)}</b> · {text(what)}</div>"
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
            (str(folder / SHEET), say("The marks, for a spreadsheet or a gradebook.")),
            (f"{folder / 'feedback'}{os.sep}", say("A page for each student.")),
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
