"""Install cardgrid into .venv, if that is not done yet, then open the course or run the tests.

    python3 start.py [options of `cardgrid lab`]
    python3 start.py test [options of pytest]

On Windows, type `py` for `python3`. Set CARDGRID_VENV to keep the environment elsewhere.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("CARDGRID_VENV") or PROJECT / ".venv").absolute()
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file may be started by any Python)
        sys.exit(f"cardgrid needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(PROJECT)
        hand_over("pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:])
    else:
        install("")
        hand_over("cardgrid", "lab", *arguments)


def install(extra):
    """Install once for each pyproject.toml, so that later starts are quick and need no network."""
    wanted = (PROJECT / "pyproject.toml").read_bytes() + os.fsencode(PROJECT)
    stamp = VENV / f"cardgrid-{extra or 'lab'}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists() and os.path.exists(PYTHON):
        return
    print(f"Installing cardgrid into {VENV}. The first time takes a few minutes.", flush=True)
    target = f"{PROJECT}[{extra}]" if extra else str(PROJECT)
    if subprocess.call([*pip(), "install", "--quiet", "--editable", target]):
        sys.exit(f"The install failed. Check the network, or delete {VENV}, and try again.")
    stamp.touch()


def pip():
    """Make the environment if need be, and return a pip command that installs into it."""
    own = [PYTHON, "-m", "pip"]
    if os.path.exists(PYTHON) and not subprocess.run([*own, "-V"], capture_output=True).returncode:
        return own
    with_pip = find_spec("ensurepip") is not None  # Debian and Ubuntu ship it apart
    if not with_pip and find_spec("pip") is None:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    if not os.path.exists(PYTHON):
        venv.create(VENV, symlinks=os.name != "nt")
    if not with_pip:
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    return own


def hand_over(*module):
    command = [PYTHON, "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
