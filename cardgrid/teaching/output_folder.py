"""A folder that a command fills, and may fill again: it replaces only the files that it made."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardgrid._files import unwritable, write
from cardgrid.i18n import say
from cardgrid.teaching.course import make_folder


class Output:
    """`folder` is new, empty, or holds the list of what this same `command` put there."""

    def __init__(self, folder: Path, command: str) -> None:
        self.folder = folder.expanduser().absolute()
        self._list = self.folder / f".cardgrid-{command}.json"
        self._made = self._read_list()
        make_folder(self.folder)

    @contextmanager
    def drafting(self) -> Iterator[Path]:
        """An empty folder to write in, whose files are moved in once they are all there."""
        try:
            with tempfile.TemporaryDirectory(prefix="cardgrid-") as scratch:
                yield Path(scratch)
                self.fill_from(Path(scratch))
        except OSError as error:
            raise unwritable(self.folder, error) from error

    def fill_from(self, draft: Path) -> None:
        """Move in the files of `draft`, in place of those of the last time."""
        new = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
        for name in sorted(new - self._made):
            if os.path.lexists(self.folder / name):
                raise ValueError(
                    say(
                        "{path} was not made by this command, so nothing was changed. "
                        "Move it, or name a new folder.",
                        path=self.folder / name,
                    )
                )
        self._write_list(self._made | new)  # so that an interrupted run can be run again
        for name in self._made:
            (self.folder / name).unlink(missing_ok=True)
        for name in new:
            make_folder((self.folder / name).parent)
            shutil.move(draft / name, self.folder / name)
        self._write_list(new)

    def _read_list(self) -> set[str]:
        if not self.folder.is_dir() or not any(self.folder.iterdir()):
            return set()
        try:
            names = set(json.loads(self._list.read_bytes())["files"])
            inside = self.folder.resolve()
            if all(inside in (inside / name).resolve().parents for name in names):
                return names
        except (OSError, ValueError, LookupError, TypeError):
            pass
        raise ValueError(
            say(
                "{folder} holds files that this command did not make, and was left as it is. "
                "Name a new folder.",
                folder=self.folder,
            )
        )

    def _write_list(self, names: set[str]) -> None:
        write(self._list, json.dumps({"files": sorted(names)}, indent=0).encode(), overwrite=True)


def check_closed(*sheets: Path) -> None:
    """Windows locks an open spreadsheet, which is best known before a long run."""
    for path in filter(Path.is_file, sheets):
        try:
            path.open("ab").close()
        except PermissionError:
            raise ValueError(
                say("{path} cannot be replaced. If it is open in Excel, close it.", path=path)
            ) from None


def run_tool(name: str, command: list[str], folder: Path, **environment: str) -> None:
    """Run another program quietly in `folder`; if it fails, the error quotes its last lines."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        said = "\n".join(done.stdout.splitlines()[-20:])
        raise ValueError(say("{tool} failed. It said:\n{said}", tool=name, said=said))
