"""Running a notebook's cells in a fresh kernel, and what is kept of their outputs."""

import copy
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from cardgrid.i18n import say
from cardgrid.teaching.markup import Cell, tags

Outputs = list[dict[str, Any]]
CELL_SECONDS = 300
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MAY_RAISE = "raises-exception"
ADDRESS = re.compile(r"\bat 0x[0-9a-fA-F]{6,}")
_PICTURES = ("image/png", "image/jpeg")
_v4: Any = nbformat.v4


class Kernel(NotebookClient):
    """Runs code a piece at a time. What an `Output` widget captures counts as its cell's output.

    That is how nbval sees it, and it lets an error inside the widget be found.
    """

    def __init__(self) -> None:
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        limits = {"timeout": CELL_SECONDS, "startup_timeout": CELL_SECONDS}
        super().__init__(_v4.new_notebook(), km=manager, allow_errors=True, **limits)
        self.sent: dict[int, Outputs] = defaultdict(list)  # before anything is cleared or updated
        self._capturing: dict[str, str] = {}
        self.on_cell_executed = self._keep_error

    def _keep_error(self, cell: Any, cell_index: int, execute_reply: dict[str, Any]) -> None:
        """A cell that calls `check` may show a hint in place of its error, and has still failed."""
        reply = execute_reply["content"]
        if reply["status"] == "error" and not errors_in(self.sent[cell_index]):
            error = _v4.new_output("error", ename=reply["ename"], evalue=reply["evalue"])
            cell["outputs"].append(error)
            self.sent[cell_index].append(error)

    def run(self, code: str, *, counted: bool = True) -> int:
        """Run `code`, and return its index. Only what is `counted` gets a number in the margin."""
        index = len(self.nb.cells)
        self.nb.cells.append(_v4.new_code_cell(code))
        try:
            self.execute_cell(self.nb.cells[index], index, store_history=counted)
        except CellTimeoutError as error:
            raise ValueError(
                say(
                    "It did not finish in {seconds} s. Look for an endless loop, "
                    "or put the long run behind a button.",
                    seconds=CELL_SECONDS,
                )
            ) from error
        except DeadKernelError as error:
            raise ValueError(
                say("Python stopped while it ran. Look for an exit(), or for too large a table.")
            ) from error
        return index

    def shown(self, index: int) -> Outputs:
        """The outputs of a piece as they now stand: a later one may have updated them."""
        return tidy(self.nb.cells[index]["outputs"])

    def handle_comm_msg(self, outs: Any, msg: dict[str, Any], cell_index: int) -> None:
        state = msg["content"].get("data", {}).get("state")
        if isinstance(state, dict) and "msg_id" in state:
            self._capturing[msg["content"]["comm_id"]] = state["msg_id"]

    def clear_output(self, outs: Any, msg: dict[str, Any], cell_index: int) -> None:
        if msg["parent_header"].get("msg_id") not in self._capturing.values():
            super().clear_output(outs, msg, cell_index)

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        if msg["msg_type"] in ("stream", "display_data", "execute_result", "error"):
            self.sent[cell_index].append(copy.deepcopy(_v4.output_from_msg(msg)))
        return super().process_message(msg, cell, cell_index)


@contextmanager
def started(folder: Path) -> Iterator[Kernel]:
    """A fresh kernel of this Python, working in `folder`."""
    kernel = Kernel()
    with open(os.devnull, "w") as quiet, ExitStack() as stack:
        try:
            stack.enter_context(kernel.setup_kernel(cwd=str(folder), cleanup_kc=True, stderr=quiet))
        except RuntimeError as error:
            raise ValueError(
                say(
                    "Python did not start ({why}). Check that JupyterLab can run this notebook.",
                    why=error,
                )
            ) from error
        yield kernel


def execute(sources: list[str], folder: Path) -> list[Outputs]:
    """The outputs of each piece of code, run in turn, errors included."""
    with started(folder) as kernel:
        return [kernel.shown(index) for index in [kernel.run(code) for code in sources]]


def tidy(outputs: Outputs) -> Outputs:
    """Outputs as they are saved: printed text in one piece, and no link to a live widget."""
    kept: Outputs = []
    for output in copy.deepcopy(outputs):
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.get("data") == {}:  # a progress bar that has finished
            continue
        if kept and "name" in output and kept[-1].get("name") == output["name"]:
            kept[-1]["text"] += output["text"]
        else:
            kept.append(output)
    return kept


def comparable(outputs: Outputs) -> list[str]:
    """Each form of each output as text, the plain form first.

    Pictures, tracebacks and addresses in memory differ from run to run, and are left out.
    """
    texts = ["".join(errors_in([out])) or out.get("text", "") for out in outputs]
    forms = [out.get("data") or {"text/plain": t} for out, t in zip(outputs, texts, strict=True)]
    plain = [form.get("text/plain", "") for form in forms]
    rich = [{kind: form[kind] for kind in form if kind not in _PICTURES} for form in forms]
    plain += [json.dumps(form, sort_keys=True, ensure_ascii=False) for form in rich]
    return [ADDRESS.sub("at 0x…", text) for text in plain]


def errors_in(outputs: Outputs) -> list[str]:
    return [f"{out['ename']}: {out['evalue']}" for out in outputs if out["output_type"] == "error"]


def unmeant_error(cell: Cell, outputs: Outputs) -> str:
    """The first error of a cell that is not tagged as one that may raise, or ""."""
    return "" if MAY_RAISE in tags(cell) else next(iter(errors_in(outputs)), "")


def failure(error: str) -> str:
    return (
        error.rstrip(". \n")
        + ". "
        + say("Mend it or, if the error is meant, give the cell the tag {tag}.", tag=MAY_RAISE)
    )
