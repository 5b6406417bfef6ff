"""A process for a student's code, with a scratch folder and limits. It is no sandbox.

This is the teacher's end; `inside.py` is the other. Only bytes cross. What comes back is the
student's to forge, so it must never be unpickled or run.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil  # type: ignore[import-untyped]

from cardgrid.i18n import language, number, say
from cardgrid.teaching.marking.inside import Channel

MEGABYTES = 1500
LARGEST_REPLY = 2_000_000  # bytes
_START = 60  # seconds for Python to start, on a machine whose antivirus reads every file
_TICK = 0.1
_BOOT = (
    "import json, sys; given = json.loads(sys.argv.pop()); sys.path[:] = given.pop('path'); "
    "from cardgrid.teaching.marking.inside import main; main(**given)"
)
# The rest of the teacher's environment may hold passwords.
_KEPT = ("PATH", "HOME", "USERPROFILE", "SYSTEMROOT", "WINDIR", "LOCALAPPDATA", "APPDATA", "LANG")
_KEPT_TOO = ("LC_", "LD_", "DYLD_", "NUMBA_", "XDG_CACHE", "PYTHONHOME", "PYTHONPYCACHE")
_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMBA")


class Stopped(Exception):
    """The process is gone. The text says why, to the student."""


class TimedOut(Stopped):
    """It took too long, and was ended."""


class Died(Stopped):
    """It crashed, left, took too much memory or sent nonsense."""


class Runner:
    """Calls `entry`, a "module:function", in a new process, and gives it a `Channel` to us.

    `files` are put in its scratch folder. One thread at a time may send and receive, and any
    thread may `kill`, or set `stop`.
    """

    def __init__(
        self,
        entry: str,
        files: Mapping[str, bytes] | None = None,
        megabytes: int = MEGABYTES,
        stop: threading.Event | None = None,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="cardgrid-", ignore_cleanup_errors=True)
        for name, content in (files or {}).items():
            Path(self._folder.name, name).write_bytes(content)
        self._megabytes, self._stop = megabytes, stop or threading.Event()
        self.used = 0.0  # seconds of processor time
        self._why: Stopped | None = None
        self._wait: list[float] | None = None  # [seconds]: a new list for each wait
        self._closed, self._killing = threading.Event(), threading.Lock()
        given = {"entry": entry, "megabytes": megabytes, "lang": language(), "parent": os.getpid()}
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, json.dumps(given | {"path": _path()})],
            cwd=self._folder.name,
            env=_environment(self._folder.name),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._popen.stdout
        assert self._popen.stdin
        self._channel = Channel(self._popen.stdout, self._popen.stdin)
        self._process = self._launcher = psutil.Process(self._popen.pid)
        threading.Thread(target=self._watch, daemon=True).start()
        try:  # on Windows, an environment's python.exe only starts the real one
            self._process = psutil.Process(int(self.receive(_START)))
        except BaseException as error:
            self.close()
            if not isinstance(error, Exception):
                raise
            raise ValueError(
                say(
                    "Python could not be started for the students’ code. "
                    "Check that this works: {python} -m cardgrid --help",
                    python=sys.executable,
                )
            ) from error

    def send(self, message: bytes) -> None:
        self._wait = [_START]
        try:
            self._channel.send(message)
        except (OSError, ValueError):
            raise self._gone() from None
        finally:
            self._wait = None

    def receive(self, seconds: float) -> bytes:
        """The next message. Time spent working or asleep counts, and time in a queue does not."""
        self._wait = [seconds]
        try:
            return self._channel.receive(LARGEST_REPLY)
        except (OSError, ValueError, EOFError):
            raise self._gone() from None
        finally:
            self._wait = None

    def kill(self, why: Stopped | None = None) -> None:
        """End the process and those that it started."""
        with self._killing:
            if self._why is not None:
                return
            self._why = why or Died(say("Your code made Python stop."))
            family = [self._launcher]
            with suppress(psutil.Error):
                family += self._launcher.children(recursive=True)
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._popen.pid, signal.SIGKILL)
            for process in family:
                with suppress(psutil.Error):
                    process.kill()

    def close(self) -> None:
        self.kill()
        self._closed.set()
        self._popen.wait()
        self._channel.close()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _gone(self) -> Stopped:
        self.kill()
        assert self._why
        return self._why

    def _watch(self) -> None:
        wait, spent = None, 0.0
        while not self._closed.wait(_TICK) and self._why is None:
            try:
                used, memory = sum(self._process.cpu_times()[:2]), self._process.memory_info().rss
                status = self._process.status()
                if status == psutil.STATUS_ZOMBIE and self._wait:
                    return self.kill()  # a child of its own may be holding the pipe open
            except psutil.Error:
                return self.kill()
            spent = spent + _charge(used - self.used, status) if self._wait is wait else 0
            wait, self.used = self._wait, used
            if self._stop.is_set():
                self.kill()
            elif memory > self._megabytes * 10**6:
                self.kill(Died(too_much_memory()))
            elif wait and spent > wait[0]:
                self.kill(TimedOut(too_long(wait[0])))


def _charge(worked: float, status: str) -> float:
    """What one tick costs a process. Only Linux tells a wait for a core from sleep."""
    queued = sys.platform == "linux" and status == psutil.STATUS_RUNNING
    return max(0.0, worked) or (0.0 if queued else _TICK)


def too_much_memory() -> str:
    return say("Your code took too much memory, so it was stopped.")


def too_long(seconds: float) -> str:
    return say(
        "Your code had not finished after {seconds} s, so it was stopped.",
        seconds=number(seconds, 0 if seconds == int(seconds) else 1),
    )


def _path() -> list[str]:
    """Where this process finds modules, less the teacher's own folder, with this very kit."""
    kit, here = str(Path(__file__).parents[3]), os.getcwd()
    path = [os.path.abspath(each) for each in sys.path]
    path = [each for each in path if each != here or each == kit]
    return path if kit in path else [kit, *path]


def _environment(scratch: str) -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if k.upper() in _KEPT or k.startswith(_KEPT_TOO)}
    kept |= {f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD}
    kept |= dict.fromkeys(("TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR"), scratch)
    return kept | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
