"""Compile, once and for all, the modules that every browser would compile at every start.

Only Pyodide's own Python can write its bytecode, so Node.js runs this same file in it.
"""

import marshal
import site
import sys
import zipfile
from importlib import import_module, util
from pathlib import Path

# Run in the folder of a Pyodide, with the path of this file.
NODE_SCRIPT = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/draft", process.cwd());
pyodide.runPython(readFileSync(process.argv[1], "utf8"));
"""
# These import most of what a start does. NumPy's bytecode would pass the 30 MB of a first visit.
STARTED = ("IPython", "micropip", "fractions", "statistics", "uuid")


def add_bytecode(folder: Path) -> None:
    """Put each of those modules' bytecode beside its source, in the archive that holds it."""
    packages = Path(site.getsitepackages()[0])
    wheels = list(folder.glob("*.whl"))
    for path in wheels:
        if not path.name.startswith(("jedi", "numpy")):  # so neither is imported here
            with zipfile.ZipFile(path) as wheel:
                wheel.extractall(packages)
    for name in STARTED:
        import_module(name)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for path in wheels:
        if not path.name.startswith("prompt_toolkit"):  # for its size, as with NumPy
            _compile(path, packages, used)
    _compile(folder / "python_stdlib.zip", Path(zipfile.__file__).parents[1], used)


def _compile(path: Path, home: Path, used: set[str | None]) -> None:
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for name in archive.namelist():
            if name.endswith(".py") and str(home / name) in used:
                source = archive.read(name)
                code = compile(source, home / name, "exec", dont_inherit=True)
                # PEP 552: the flags 3 say that this is valid while the source keeps its hash.
                header = util.MAGIC_NUMBER + (3).to_bytes(4, "little") + util.source_hash(source)
                cached = name + "c" if path.suffix == ".zip" else util.cache_from_source(name)
                archive.writestr(cached, header + marshal.dumps(code))


if __name__ == "__main__":
    add_bytecode(Path("/draft"))
