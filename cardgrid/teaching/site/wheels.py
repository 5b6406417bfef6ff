"""Wheels for the browser, packed from what is installed here.

That takes no network, and each widget's Python half matches the JavaScript half that the site gets.
"""

import zipfile
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from cardgrid._files import shipped
from cardgrid.teaching.course import files_under

# What the kit needs and Pyodide lacks: each distribution, with the modules that it installs.
LIBRARIES = {
    "anywidget": ["anywidget"],
    "comm": ["comm"],
    "ipywidgets": ["ipywidgets"],
    "narwhals": ["narwhals"],
    "packaging": ["packaging"],
    "plotly": ["plotly", "_plotly_utils"],
    "psygnal": ["psygnal"],
    "tqdm": ["tqdm"],
    "typing_extensions": ["typing_extensions"],
}
LATE = ("plotly", "narwhals")  # big, and of no use to the first table
_TEACHERS_OWN = {"teaching", "cli", "__main__.py"}
_UNUSED_FOLDERS = {"labextension", "nbextension", "notebooks", "tests"}
_UNUSED_FILES = ("*.so", "*.pyd", "*.pyi", "widgetbundle.js")
# plotly shows no figure until it has read nbformat's version. It never calls nbformat, whose
# compiled dependencies a local Pyodide may lack.
_NBFORMAT = "4.2.0"

Files = dict[str, bytes]


def pack_all(folder: Path) -> list[Path]:
    """Write the kit's wheel, and a wheel for each library."""
    folder.mkdir(parents=True)
    stand_in = {"nbformat.py": f"__version__ = {_NBFORMAT!r}\n".encode()}
    return [
        _pack(folder, "cardgrid", _kit_version(), kit_files()),
        _pack(folder, "nbformat", _NBFORMAT, stand_in),
        *(_library(folder, name) for name in LIBRARIES),
    ]


def pack_modules(folder: Path, modules: list[Path]) -> Path:
    """A teacher's own modules. Over plain HTTP, Python cannot see the files beside a notebook."""
    return _pack(folder, "own_lessons", "0", {path.name: path.read_bytes() for path in modules})


def kit_files() -> Files:
    """What a running lesson needs of the kit: no solutions, and none of the teacher's tools."""
    code = _module("cardgrid")
    data = files_under(shipped("data"))
    return {name: code[name] for name in code if name.split("/")[1] not in _TEACHERS_OWN} | {
        f"cardgrid/data/{name.as_posix()}": path.read_bytes() for name, path in data
    }


def _library(folder: Path, name: str) -> Path:
    version = metadata.version(name)
    files = {f"{name}-{version}.dist-info/licenses/{file}": text for file, text in _licences(name)}
    for module in LIBRARIES[name]:
        files |= _module(module)
    return _pack(folder, name, version, files)


def _module(name: str) -> Files:
    spec = find_spec(name)
    assert spec is not None
    origin = Path(str(spec.origin))
    if not spec.submodule_search_locations:
        return {origin.name: origin.read_bytes()}
    return {
        f"{name}/{inner.as_posix()}": path.read_bytes()
        for inner, path in files_under(origin.parent)
        if inner.parts[0] not in _UNUSED_FOLDERS and not any(map(inner.match, _UNUSED_FILES))
    }


def _licences(name: str) -> Iterator[tuple[str, bytes]]:
    for file in metadata.files(name) or []:
        if file.parts[0].endswith(".dist-info") and file.name.upper().startswith("LICEN"):
            yield file.name, file.read_binary()


def _kit_version() -> str:
    try:
        return metadata.version("cardgrid")
    except metadata.PackageNotFoundError:  # a checkout on the path
        return "0"


def _pack(folder: Path, name: str, version: str, files: Files) -> Path:
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files = files | {f"{name}-{version}.dist-info/{key}": about[key].encode() for key in about}
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file, content in files.items():
            wheel.writestr(file, content)
    return path
