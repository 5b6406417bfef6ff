"""Which files are handed out, when a teacher names some lessons: the kit's, or their own."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from cardgrid.classroom.registry import lesson_key
from cardgrid.i18n import say
from cardgrid.teaching import course
from cardgrid.teaching.leaks import marked_module
from cardgrid.teaching.markup import source
from cardgrid.teaching.notebook_files import notebooks_in, read
from cardgrid.teaching.student_copies import student_cells

_NAMED = re.compile(r"""\b(\w+)_lesson\b|["'](\w+)\.\w""")
_PICTURE = re.compile(r"""!\[[^\]]*\]\(([^)\s]+)|<img [^>]*src=["']([^"']+)""")


def chosen(names: Sequence[str], lang: str, *, solutions: bool) -> dict[Path, Path]:
    """Each file by its name in the copy, in the order given. No name at all means the course."""
    kit = course.sources(lang)
    files: dict[Path, Path] = {}
    asked = words_in(names) if names else ["all"]
    if not asked:
        raise _unknown("", kit)
    for word in [*asked, *[course.TEACHERS] * solutions]:
        for name, path in _meant(word, kit, solutions):
            earlier = files.setdefault(name, path)
            if earlier == kit.get(name):  # a teacher's own version takes the place of the kit's
                files[name] = path
            elif path != kit.get(name) and earlier.resolve() != path.resolve():
                raise ValueError(
                    say(
                        "{one} and {other} would have the same name. Rename one of them.",
                        one=earlier,
                        other=path,
                    )
                )
    if not any(name.suffix == ".ipynb" for name in files):
        raise _unknown(asked[0], kit)
    marked = {path: found for path in files.values() if (found := marked_module(path))}
    if marked and not solutions:
        raise course.refusal(marked)
    return files


def words_in(names: Sequence[str]) -> list[str]:
    """Commas part the names of lessons too, unless they are in a file's name."""
    words = [w for name in names for w in ([name] if os.path.exists(name) else name.split(","))]
    return [word.strip() for word in words if word.strip()]


def by_number(word: str, kit: dict[Path, Path]) -> list[Path]:
    """The names in `kit` that "04b" or "02-05" means, and none for a word that is no number."""
    if not (numbers := re.fullmatch(r"(\d\d?[a-z]?)(?:-(\d\d?[a-z]?))?", word.lower())):
        return []
    first, last = lesson_key(numbers[1]), lesson_key(numbers[2] or numbers[1])
    lessons = _numbered(kit)
    if not {first, last} <= lessons.keys() or first > last:
        raise _unknown(word, kit)
    return [name for key, name in lessons.items() if first <= key <= last]


def _meant(word: str, kit: dict[Path, Path], solutions: bool) -> Iterator[tuple[Path, Path]]:
    if word in ("all", course.TEACHERS):
        yield from ((n, path) for n, path in kit.items() if word in ("all", n.parts[0]))
        return
    path = Path(os.path.expanduser(word))
    if numbered := by_number(word, kit):
        found = numbered
    elif path.is_file() and path.suffix != ".ipynb":
        yield Path(path.name), path
        return
    elif path.exists():
        for notebook in notebooks_in([path]):
            yield Path(notebook.name), notebook
            yield from _needed_by(notebook, solutions)
        return
    else:
        found = [name for name in kit if word in (name.stem, name.name)]
    if not found:
        raise _unknown(word, kit)
    yield from ((name, kit[name]) for name in found)


def _needed_by(path: Path, solutions: bool) -> Iterator[tuple[Path, Path]]:
    """The modules and pictures beside it that the copy uses. Next week's stay behind."""
    notebook = read(path)
    cells = notebook["cells"] if solutions else [blank for _, blank in student_cells(notebook)]
    texts = [source(cell) for cell in cells if cell["cell_type"] == "code"]
    modules = {module.name: module for module in path.parent.glob("*_lesson.py")}
    for text in texts:  # which grows, since one module may import another
        for found in _NAMED.finditer(text):
            if module := modules.pop(f"{found[1] or found[2]}_lesson.py", None):
                texts.append(module.read_text("utf-8", "replace"))
                yield Path(module.name), module
    prose = "\n".join(source(cell) for cell in cells if cell["cell_type"] == "markdown")
    for found in _PICTURE.finditer(prose):
        name = Path(unquote(found[1] or found[2]))
        inside = not name.anchor and ".." not in name.parts
        if inside and name.suffix != ".ipynb" and os.path.isfile(path.parent / name):
            yield name, path.parent / name


def _numbered(kit: dict[Path, Path]) -> dict[str, Path]:
    """In the course's order, in which 02b comes between 02 and 03."""
    return {name.name.partition("-")[0]: name for name in sorted(kit) if name.name[:2].isdigit()}


def _unknown(word: str, kit: dict[Path, Path]) -> ValueError:
    numbers = list(_numbered(kit))
    return ValueError(
        say(
            '"{word}" is no lesson and no notebook. Give numbers from {first} to {last}, '
            "or the file of a lesson of your own.",
            word=word[:200],
            first=numbers[0],
            last=numbers[-1],
        )
    )
