"""The student's copy of a notebook: no solutions, no teacher's notes, no outputs."""

import ast
import copy
import re
import textwrap
from typing import Any

from cardgrid.classroom import attempts
from cardgrid.i18n import LANGUAGES, say, speaking

Notebook = dict[str, Any]
Cell = dict[str, Any]

_BLOCK = re.compile(
    r"^([ \t]*)#+ *BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*#+ *END SOLUTION[ \t]*$", re.M | re.S
)
WRITTEN = re.compile(r"<!-- *BEGIN SOLUTION *-->(.*?)<!-- *END SOLUTION *-->", re.S)
_MARKER = re.compile(r"(#|<!--) *(BEGIN|END)[ _]*SOLUTION", re.I)
HELD = re.compile(r"<!--=(.*?)-->", re.S)


def student_copy(notebook: Notebook) -> Notebook:
    """A copy of a notebook's JSON in which each solution is a `...` to fill in."""
    result = copy.deepcopy(notebook)
    result["cells"] = [cell for cell in result["cells"] if not is_notes(cell)]
    for left_behind in ("widgets", attempts.METADATA):
        result.get("metadata", {}).pop(left_behind, None)
    with speaking(language_of(notebook)):
        for cell in result["cells"]:
            cell["source"] = without_solutions(cell).splitlines(keepends=True)
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    return result


def source(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def is_notes(cell: Cell) -> bool:
    headings = "|".join(re.escape(each.notes_heading) for each in LANGUAGES.values())
    text = source(cell).replace("’", "'")
    return cell["cell_type"] == "markdown" and bool(re.match(rf"\s*#+ *({headings})", text, re.I))


def language_of(notebook: Notebook) -> str:
    code = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    chosen = re.findall(r"""set_language\(["']([\w-]+)""", code)
    return next((lang for lang in chosen if lang != "en" and lang in LANGUAGES), "en")


def without_solutions(cell: Cell) -> str:
    """A cell's text as the student gets it. An unmatched marker is an error, never a leak."""
    if cell["cell_type"] == "code":
        text = _BLOCK.sub(_blanked, source(cell))
    else:
        text = HELD.sub(
            "",
            WRITTEN.sub("*" + say("Double-click here to write your answer.") + "*", source(cell)),
        )
    if _MARKER.search(text):
        raise ValueError(
            say(
                'A solution marker has no partner in the cell that starts "{start}". '
                "Each BEGIN SOLUTION needs its END SOLUTION, in capitals.",
                start=source(cell).strip()[:60],
            )
        )
    return text


def _blanked(block: re.Match[str]) -> str:
    """What stands for a solution: a blank for each name that the rest of the cell needs."""
    try:
        tree = ast.parse(textwrap.dedent(block[2]))
    except SyntaxError:
        tree = ast.parse("")
    if _MARKER.search(block[2]):
        return block[0]
    used = set(re.findall(r"\w+", re.sub(r"""(["']).*?\1""", "", block.string[block.end() :])))
    blanks = _blanks(tree)
    lines = [blank for name, blank in blanks.items() if name in used] or [*blanks.values()][-1:]
    if block[1] and any(isinstance(node, ast.Return) for node in _walk(tree)):
        lines = ["return ..."]
    text = "\n".join(f"{line}  # " + say("your answer here") for line in lines or ["..."])
    return textwrap.indent(text, block[1])


def _blanks(tree: ast.AST) -> dict[str, str]:
    blanks = {}
    for node in _walk(tree):
        if isinstance(node, ast.FunctionDef):
            blanks[node.name] = f"def {node.name}({ast.unparse(node.args)}):\n    return ..."
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            blanks[node.id] = f"{node.id} = ..."
    return blanks


def _walk(node: ast.AST) -> list[ast.AST]:
    """The nodes under `node`, in order, leaving out what is local to a function or a loop."""
    found: list[ast.AST] = []
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.For) and child is node.target):
            local = isinstance(child, ast.FunctionDef | ast.Lambda | ast.comprehension)
            found += [child] if local else [child, *_walk(child)]
    return found
