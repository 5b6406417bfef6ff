"""How a student's process starts: its limits, its guards, and its channel to the teacher's.

The guards stop accidents and easy tricks. Code that sets out to get round them can.
"""

import builtins
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, NoReturn

from cardgrid.classroom.registry import Registry
from cardgrid.i18n import say, set_language

LARGEST_FILE = 100_000_000  # bytes
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.truncate": 1, "shutil.rmtree": 1, "os.rename": 2}


class Channel:
    """Whole messages over a pair of pipes."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: bytes) -> None:
        self._outgoing.write(len(message).to_bytes(4) + message)
        self._outgoing.flush()

    def receive(self, most: int = 2**32) -> bytes:
        """The next message. It raises EOFError if the other end has gone, or sends too much."""
        head = self._incoming.read(4)
        size = int.from_bytes(head)
        if len(head) < 4 or size > most or len(message := self._incoming.read(size)) < size:
            raise EOFError
        return message

    def close(self) -> None:
        for pipe in (self._incoming, self._outgoing):
            with suppress(OSError):
                pipe.close()


class Refused(PermissionError):
    """Something that works in a notebook, and not while it is being marked."""


def main(entry: str, megabytes: int, lang: str, parent: int) -> NoReturn:
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    set_language(lang)
    module, _, function = entry.partition(":")
    serve = getattr(import_module(module), function)
    threading.Thread(target=_leave_with, args=[parent], daemon=True).start()
    _limit(megabytes)
    _hide_answers()
    sys.addaudithook(_file_guard(os.path.realpath(os.getcwd())))
    sys.path.append(os.getcwd())
    vars(builtins).update(input=_no_input, display=lambda *_, **__: None)
    channel.send(str(os.getpid()).encode())
    with suppress(EOFError):
        serve(channel)
    os._exit(0)


def _leave_with(parent: int) -> NoReturn:
    """An endless loop must not outlive a teacher's kernel that was restarted."""
    if sys.platform == "win32":
        with suppress(Exception):
            import_module("psutil").Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(1)
    os._exit(1)


def _limit(megabytes: int) -> None:
    """What the system itself can refuse. Only Linux holds a process to a size."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            limits[resource.RLIMIT_DATA] = megabytes * 10**6
        for kind, most in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def _hide_answers() -> None:
    """No lesson has been imported yet, so none will ever file its answers here."""

    def refuse(*_: object) -> NoReturn:
        raise Refused(say("An answer cannot be taken from the kit’s checks."))

    def unchecked(name: object = None, answer: object = None) -> None:
        return None

    registry: Any = Registry
    registry.make, registry.named = refuse, lambda self, name: lambda maker: refuse
    vars(sys.modules["cardgrid"]).update(check=unchecked, predict=unchecked)


def _no_input(prompt: object = "") -> NoReturn:
    raise Refused(say("Nobody is there to answer input() when work is marked. Write the value."))


def _file_guard(scratch: str) -> Callable[[str, tuple[Any, ...]], None]:
    def ours(path: object) -> bool:
        if not isinstance(path, str | bytes | os.PathLike) or path == os.devnull:
            return True
        place = os.path.realpath(os.fsdecode(path))
        caches = {"__pycache__", "numba"} & set(place.split(os.sep))
        return bool(caches) or (place + os.sep).startswith(scratch + os.sep)

    def guard(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            risky = args[2] & _WRITING or str(args[0]).lower().endswith((".ipynb", ".lessons.json"))
            paths = args[:1] if risky else ()
        else:
            paths = args[: _CHANGES.get(event, 0)]
        if paths and not all(map(ours, paths)):
            raise Refused(say("Work that is being marked may use only the files of its folder."))

    return guard
