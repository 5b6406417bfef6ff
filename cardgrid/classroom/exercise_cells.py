"""In a notebook, a cell that calls `check` and trips on a usual slip shows a hint, not a traceback.

Python raises before `check` runs, so this hooks into IPython. It changes only what is shown: the
cell runs as it was typed, and fails as it would have. Other cells and other errors are left alone.
"""

import re
import sys
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any

from cardgrid._own_lines import own_lines
from cardgrid.classroom import slips
from cardgrid.display import extension
from cardgrid.i18n import say

_CHECK = re.compile(r"(?<![\w.])(?:(\w+)\.)?check *\(")


def install() -> None:
    """Hook into the IPython that is running, if there is one and it has no hook yet."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell is None or not hasattr(shell, "events") or hasattr(shell, "cardgrid_hints"):
        return
    shell.cardgrid_hints = hints = _Hints(shell)
    shell.input_transformers_post.append(hints.hush)
    shell.events.register("pre_run_cell", hints.begin)
    shell.events.register("post_run_cell", hints.end)
    # `set_custom_exc` holds one handler for everybody, and that handler cannot decline.
    shell.showtraceback = hints.instead_of(shell.showtraceback)
    shell.showsyntaxerror = hints.instead_of(shell.showsyntaxerror)


class _Hints:
    def __init__(self, shell: Any) -> None:
        self._shell, self._undo = shell, ExitStack()

    def hush(self, lines: list[str]) -> list[str]:
        """Python suggests a comma for 2(3 + 4), in a warning that comes before `begin` does."""
        self._undo.close()
        code = "".join(lines)
        if self._calls_check(code) and slips.NO_TIMES_SIGN.search(slips.bare(code)):
            self._undo.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", ".*not callable", SyntaxWarning)
        return lines

    def begin(self, info: Any) -> None:
        code = info.raw_cell or ""
        slips.RUNNING.code = code if self._calls_check(code) else ""

    def end(self, result: object = None) -> None:
        slips.RUNNING.code = ""
        self._undo.close()

    def instead_of(self, show: Callable[..., None]) -> Callable[..., None]:
        @wraps(show)
        def hint_or_show(*args: Any, **options: Any) -> None:
            error = sys.exception()
            if not (slips.RUNNING.code and error and (hint := _hint(error))):
                return show(*args, **options)
            from IPython.display import display

            from cardgrid.classroom.checks import WRONG, Verdict

            # The extension must know that the cell failed, to wake the lesson past it.
            failed = {extension.KEY: {"error": type(error).__name__}} if extension.sent() else {}
            display(Verdict(WRONG, say("Not yet."), hint), metadata=failed)  # type: ignore[no-untyped-call]
            return None

        return hint_or_show

    def _calls_check(self, code: str) -> bool:
        return "check" in code and any(map(self._is_ours, _CHECK.findall(slips.bare(code))))

    def _is_ours(self, module: str) -> bool:
        names = self._shell.user_ns
        if module:
            return names.get(module) is sys.modules["cardgrid"]
        return getattr(names.get("check"), "__module__", "") == "cardgrid.classroom.checks"


def _hint(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip().partition("\n")[0]
    else:
        line = lines[-1].text if (lines := own_lines(error)) else ""
    hint = slips.error_hint(error, line) if 0 < len(line) < 1000 else ""
    return hint and f"{hint}\n    {line}"
