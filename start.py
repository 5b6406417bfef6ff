"""Install cardgrid into .venv, if that is not done yet, then open the course or run the tests.

    python3 start.py [options of `cardgrid lab`]
    python3 start.py test [options of pytest]

On Windows, type `py` for `python3`. Set CARDGRID_VENV to keep the environment elsewhere.
"""

import hashlib
import os
import re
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
    choose_language(arguments)
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(PROJECT)
        hand_over("pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:])
    else:
        install("")
        hand_over("cardgrid", "lab", *arguments)


def choose_language(arguments):
    """The kit's sentences need only the standard library, so they work before the install."""
    sys.path.insert(0, str(PROJECT))
    from cardgrid import i18n

    asked = re.search(r"--lang[= ](\S+)", " ".join(arguments))
    if asked and asked[1] in i18n.LANGUAGES:
        i18n.set_language(asked[1])


def say(english, **values):
    from cardgrid import i18n

    return i18n.translated(english).format(**values)


def install(extra):
    """Install once for each pyproject.toml, so that later starts are quick and need no network."""
    wanted = (PROJECT / "pyproject.toml").read_bytes() + os.fsencode(PROJECT)
    stamp = VENV / f"cardgrid-{extra or 'lab'}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists() and os.path.exists(PYTHON):
        return
    print(
        say("Installing cardgrid into {folder}. The first time takes a few minutes.", folder=VENV),
        flush=True,
    )
    target = f"{PROJECT}[{extra}]" if extra else str(PROJECT)
    try:
        run(*pip(), "install", "--prefer-binary", "--editable", target)
        stamp.touch()
    except subprocess.CalledProcessError as error:
        sys.exit(failure(error.output))
    except OSError as error:
        sys.exit(failure(f"{type(error).__name__}: {error}"))


def run(*command):
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    subprocess.run(command, check=True, text=True, errors="replace", **merged)


def failure(output):
    """The end of what pip said, then what that means and what to do."""
    last = "\n".join(output.strip().splitlines()[-25:])
    return f"{last}\n\n" + say("The install failed. {cause}", cause=cause(output))


def cause(output):
    """The first that fits: without a network, pip also reports that no package exists."""
    if re.search("No space left|not enough space|quota exceeded", output):
        return say("The disk is full. Free about 1 GB, and try again.")
    if re.search("Permission denied|Access is denied|Read-only file|NotADirectory", output):
        return say(
            "{folder} cannot be written. Move the project to a folder of your own, or set "
            "CARDGRID_VENV to one.",
            folder=VENV,
        )
    if re.search("Long Path|File name too long|WinError 206", output):
        return say(
            "A path is too long for this system. Move the project nearer to the top of the disk."
        )
    if built := re.search(r"(?:Failed building wheel for|Failed to build) '?([\w.-]+)", output):
        return no_wheel(built[1])
    if "CERTIFICATE_VERIFY_FAILED" in output:
        return say(
            "The network's certificate is not trusted, as often behind a school's filter. "
            "Try another network, or set PIP_CERT to the school's certificate."
        )
    if re.search("Retrying|ConnectionError|ProxyError|timed out", output):
        return say(
            "The packages could not be downloaded. Check the network or its proxy, and try again."
        )
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", output):
        return no_wheel(missing[1])
    return say(
        "The lines above give the cause. If they do not help, delete {folder} and try again.",
        folder=VENV,
    )


def no_wheel(package):
    return say(
        "{package} has no ready-made package for Python {version} on this computer. "
        "Delete {folder}, and try again with a 64-bit Python from 3.11 to 3.14, or with conda.",
        package=package,
        version=sys.version.split()[0],
        folder=VENV,
    )


def pip():
    """Make the environment if need be, and return a pip command that installs into it."""
    own = [PYTHON, "-m", "pip"]
    if os.path.exists(PYTHON) and not subprocess.run([*own, "-V"], capture_output=True).returncode:
        return own
    with_pip = find_spec("ensurepip") is not None  # Debian and Ubuntu ship it apart
    if not with_pip and find_spec("pip") is None:
        sys.exit(say("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv"))
    if not os.path.exists(PYTHON):
        venv.create(VENV, symlinks=os.name != "nt")
    if not with_pip:
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    run(PYTHON, "-m", "ensurepip")
    return own


def hand_over(*module):
    command = [PYTHON, "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
