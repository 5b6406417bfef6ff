"""Where the shipped files are, and how the kit reads and writes a user's."""

import errno
import os
import sys
from pathlib import Path

from cardgrid._errors import FileTrouble, WrongType
from cardgrid.i18n import say

StrPath = str | os.PathLike[str]


class WouldOverwrite(FileExistsError, ValueError):
    """A file is in the way, and nobody asked to replace it."""


def shipped(folder: str) -> Path:
    """The kit's "data" or "notebooks": inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def named(path: object) -> Path:
    """The file or folder that a user named."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise WrongType(say("Give a file name, in quotes, not {path}.", path=f"{path!r:.40}"))
    return Path(os.path.expanduser(os.fsdecode(path)))


def lasts(folder: StrPath) -> bool:
    """Will a file written there be found again after a restart?

    In a browser, only JupyterLite's drive lasts. It is not mounted without a service worker.
    """
    return sys.platform != "emscripten" or Path(folder).resolve().is_relative_to("/drive")


def text_of(content: bytes) -> str:
    """A text file as any editor saves it: UTF-8, UTF-16 or Windows-1252."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        return content.decode("cp1252", "replace")


def write(path: StrPath, content: bytes, *, overwrite: bool = False) -> None:
    """Write a whole file or nothing: a crash half way leaves what was there."""
    target = Path(os.path.realpath(named(path)))
    if os.path.isdir(target):
        raise ValueError(say("{path} is a folder. Give a file name.", path=path))
    if os.path.exists(target) and not overwrite:
        raise _in_the_way(path)
    draft = target.with_name(f".cardgrid-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if overwrite and target.exists():
            draft.chmod(target.stat().st_mode)
        (os.replace if overwrite else _claim)(draft, target)
    except FileExistsError:
        raise _in_the_way(path) from None
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        if os.path.exists(draft):
            draft.unlink()


def _claim(draft: Path, target: Path) -> None:
    """Give `draft` a new name, unless another program has just taken it."""
    try:
        os.link(draft, target)
    except (OSError, AttributeError):  # taken, or no links here, as on a memory stick or the web
        if os.path.lexists(target):
            raise FileExistsError from None
        os.replace(draft, target)


def _in_the_way(path: StrPath) -> WouldOverwrite:
    return WouldOverwrite(
        say(
            "{path} already exists and was left as it is. "
            "Choose another name, or pass overwrite=True.",
            path=path,
        )
    )


def unwritable(path: StrPath, error: OSError) -> FileTrouble:
    """The system's refusal, with what to do."""
    if error.errno == errno.ENAMETOOLONG:
        return FileTrouble(
            say(
                "The name {path}… is too long for a file. Choose a shorter one.",
                path=f"{path!s:.40}",
            )
        )
    return FileTrouble(
        say(
            "Could not write {path} ({why}). Check that its folder exists and that you may write "
            "there.",
            path=path,
            why=error.strerror or error,
        )
    )
