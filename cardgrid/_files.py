"""Where the shipped files are, and how the kit writes a user's."""

import os
from pathlib import Path

from cardgrid.i18n import say

StrPath = str | os.PathLike[str]


class WouldOverwrite(FileExistsError, ValueError):
    """A file is in the way, and nobody asked to replace it."""


def shipped(folder: str) -> Path:
    """The kit's "data" or "notebooks": inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def write(path: StrPath, content: bytes, *, overwrite: bool = False) -> None:
    """Write a whole file or nothing: a crash half way leaves what was there."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if target.is_dir():
        raise ValueError(say("{path} is a folder. Give a file name.", path=path))
    if target.exists() and not overwrite:
        raise WouldOverwrite(
            say(
                "{path} already exists and was left as it is. "
                "Choose another name, or pass overwrite=True.",
                path=path,
            )
        )
    draft = target.with_name(f".cardgrid-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise ValueError(
            say(
                "Could not write {path} ({why}). Check that its folder exists and that you may "
                "write there.",
                path=path,
                why=error.strerror or error,
            )
        ) from error
    finally:
        if os.path.exists(draft):
            draft.unlink()
