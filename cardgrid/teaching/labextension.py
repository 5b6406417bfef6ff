"""The kit's JupyterLab extension, laid out as JupyterLab and JupyterLite expect it."""

import shutil
from pathlib import Path

from cardgrid.i18n import LANGUAGES, LOCALE

SOURCE = LOCALE.with_name("labextension")


def copy_extension(labextensions: Path) -> Path:
    """Copy it, with the catalogues, into this folder of extensions; return its own folder.

    A wheel installs the same files: see `shared-data` in pyproject.toml.
    """
    folder = labextensions / "cardgrid"
    (folder / "locale").mkdir(parents=True)
    for file in SOURCE.iterdir():
        shutil.copyfile(file, folder / file.name)
    for lang, record in LANGUAGES.items():
        if record.catalogue:
            shutil.copyfile(record.catalogue, folder / "locale" / f"{lang}.po")
    return folder
