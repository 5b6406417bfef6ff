"""A local Pyodide, for a site that needs no network.

The interpreter comes from npm and the packages from PyPI, which has no WebAssembly SciPy or pandas.
"""

import gzip
import hashlib
import json
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from cardgrid.i18n import say
from cardgrid.teaching.output_folder import Output, run_tool
from cardgrid.teaching.site import bytecode

LOCK = "pyodide-lock.json"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
NEEDED = ("micropip", "ipython", "jedi", "numpy")
LATE = ("jedi", "parso")  # of no use until Tab is pressed
WELCOME = ("scipy", "pandas")
_UNUSED = re.compile(r"/tests/|\.(pyi|pxd|h|c|a)$")

Packages = dict[str, dict[str, Any]]


def download(folder: Path, *, report: Callable[[str], object]) -> Path:
    """Fill `folder` with Pyodide, and return its full path. `report` hears of the progress."""
    version = wanted_version()
    npm = shutil.which("npm")
    if npm is None:
        raise ValueError(
            say(
                "This needs npm, which comes with Node.js. Or unpack Pyodide's own release "
                "{version}, and give that folder to cardgrid site --pyodide.",
                version=version,
            )
        )
    output = Output(folder, "pyodide")
    report(say("Downloading Pyodide {version} and its packages…", version=version))
    with tempfile.TemporaryDirectory(prefix="cardgrid-") as scratch:
        draft = Path(scratch)
        _fetch_interpreter(npm, version, draft)
        fetch_packages(draft, report)
        precompile(draft, report)
        output.fill_from(draft)
    return output.folder


def wanted_version() -> str:
    """The release of Pyodide that the installed JupyterLite kernel was made for."""
    try:
        from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
    except ImportError as error:
        raise ValueError(
            say(
                "This needs JupyterLite. In the project's folder, run: "
                'python -m pip install ".[site]"'
            )
        ) from error
    return str(PYODIDE_VERSION)


def public_address() -> str:
    """Where a browser gets Pyodide when the site has none."""
    return f"https://cdn.jsdelivr.net/pyodide/v{wanted_version()}/full/pyodide.mjs"


def copy_needed(source: Path, target: Path) -> None:
    """Copy the interpreter and the packages that the course uses, out of any Pyodide folder."""
    lock = _read_lock(source)
    packages = lock["packages"]
    present = [name for name in WELCOME if _has(source, packages, name)]
    lock["packages"] = _with_dependencies(packages, [*NEEDED, *present])
    target.mkdir(parents=True)
    for name in [*CORE, *(package["file_name"] for package in lock["packages"].values())]:
        if not (source / name).is_file():
            raise _not_pyodide(source, name)
        shutil.copyfile(source / name, target / name)
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    _suit_any_server(target)


def _suit_any_server(folder: Path) -> None:
    """Browsers refuse a module or WebAssembly sent as mere bytes, and stock nginx knows no .mjs.

    Nor does it compress, so the interpreter is gzipped here, and static/python.js unpacks it.
    """
    for module in list(folder.glob("*.mjs")):
        code = module.read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        module.with_suffix(".js").write_bytes(code.replace(b".asm.wasm", b".asm.gzipped"))
        module.unlink()
    wasm = folder / "pyodide.asm.wasm"
    wasm.with_suffix(".gzipped").write_bytes(gzip.compress(wasm.read_bytes(), 6, mtime=0))
    wasm.unlink()


def _read_lock(source: Path) -> dict[str, Any]:
    try:
        lock: dict[str, Any] = json.loads((source / LOCK).read_bytes())
        _with_dependencies(lock["packages"], NEEDED)
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise _not_pyodide(source, LOCK) from error
    return lock


def _not_pyodide(source: Path, name: str) -> ValueError:
    return ValueError(
        say(
            "{folder} is not a complete Pyodide {version}: {name} is missing or damaged. "
            "Make one with: cardgrid pyodide FOLDER",
            folder=source,
            name=name,
            version=wanted_version(),
        )
    )


def _has(source: Path, packages: Packages, name: str) -> bool:
    return name in packages and (source / packages[name]["file_name"]).is_file()


def _with_dependencies(packages: Packages, names: Iterable[str]) -> Packages:
    found: Packages = {}
    waiting = list(names)
    while waiting:
        name = _canonical(waiting.pop())
        if name not in found:
            found[name] = packages[name]
            waiting += found[name]["depends"]
    return found


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _fetch_interpreter(npm: str, version: str, draft: Path) -> None:
    run_tool("npm", [npm, "pack", f"pyodide@{version}"], draft)
    (archive,) = draft.glob("*.tgz")
    with tarfile.open(archive) as files:
        for name in (*CORE, LOCK):
            file = files.extractfile(f"package/{name}")
            assert file is not None
            (draft / name).write_bytes(file.read())
    archive.unlink()


def fetch_packages(draft: Path, report: Callable[[str], object]) -> None:
    """Download each package, and make the lock file describe the wheels that came."""
    lock = _read_lock(draft)
    packages = lock["packages"] = _with_dependencies(lock["packages"], NEEDED)
    locked = {name: f"{name}=={package['version']}" for name, package in packages.items()}
    compiled = [name for name in packages if not packages[name]["file_name"].endswith("any.whl")]
    _pip(lock, [locked[name] for name in packages if name not in compiled], draft)
    for name in compiled:  # PyPI has WebAssembly wheels of few releases
        try:
            _pip(lock, [locked[name]], draft)
        except ValueError:
            _pip(lock, [name], draft)  # the newest final release, or else a pre-release
    for wheel in sorted(draft.glob("*.whl")):
        name, version, *_ = wheel.name.split("-")
        package = packages[_canonical(name)]
        if version != package["version"]:
            report(_substitute(name, package["version"], version))
        if _canonical(name) in compiled:
            _slim(wheel)
        package.update(file_name=wheel.name, version=version)
    _write_lock(draft, lock)


def precompile(draft: Path, report: Callable[[str], object]) -> None:
    """Add bytecode to the packages. Without it a site is slower, and no less right."""
    node = [shutil.which("node") or "node", "--input-type=module", "--eval", bytecode.NODE_SCRIPT]
    try:
        run_tool("Node.js", [*node, bytecode.__file__], draft)
    except (ValueError, OSError):
        report(
            say(
                "This Node.js could not run Pyodide to compile its modules. The site will work, "
                "but with a newer Node.js here it would start a little sooner."
            )
        )
    _write_lock(draft, _read_lock(draft))


def _write_lock(draft: Path, lock: dict[str, Any]) -> None:
    for package in lock["packages"].values():
        package["sha256"] = hashlib.sha256((draft / package["file_name"]).read_bytes()).hexdigest()
    (draft / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _pip(lock: dict[str, Any], wanted: list[str], draft: Path) -> None:
    target = [
        f"--python-version={lock['info']['python']}",
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
    ]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run_tool("pip", [*pip, *target, *wanted], draft, PIP_PRE="no")


def _substitute(name: str, locked: str, taken: str) -> str:
    if re.search(r"\d(a|b|rc|\.dev)\d", taken):
        return say(
            "Pyodide was made with {name} {locked}, but PyPI gave no final release of it for the "
            "browser. The pre-release {taken} is used instead. To have {locked}, give the full "
            "archive of Pyodide's own release to cardgrid site --pyodide.",
            name=name,
            locked=locked,
            taken=taken,
        )
    return say(
        "Pyodide was made with {name} {locked}, which PyPI did not give for the browser. "
        "{taken} is used instead.",
        name=name,
        locked=locked,
        taken=taken,
    )


def _slim(wheel: Path) -> None:
    """Take out the package's own tests, as Pyodide's release does, and what only compilers read."""
    with zipfile.ZipFile(wheel) as whole:
        kept = {name: whole.read(name) for name in whole.namelist() if not _UNUSED.search(name)}
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as slim:
        for name, content in kept.items():
            slim.writestr(name, content)
