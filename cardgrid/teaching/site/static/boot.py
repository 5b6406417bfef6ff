"""Run in the browser by python.js: start the kernel, and leave the big libraries for later."""

import gc
import io
import site
import sys
import zipfile
import zipimport
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class LateWheels:
    """Installs a wheel when its package is first imported. `read` gives None if it cannot come."""

    def __init__(self, urls: dict[str, str], read: Callable[[str], Any]) -> None:
        self.urls, self.read = urls, read

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.urls:
            return None
        content = self.read(self.urls[name])
        if content is None:
            from cardgrid.i18n import say

            raise ConnectionError(
                say(
                    "{name} could not be downloaded. Check the network, then try again.",
                    name=name,
                )
            )
        with zipfile.ZipFile(io.BytesIO(content.to_bytes())) as wheel:
            wheel.extractall(site.getsitepackages()[0])
        invalidate_caches()
        return PathFinder.find_spec(name)


class LateJedi:
    """Stands for jedi in IPython's completer, until Tab is first pressed."""

    def __getattr__(self, name: str) -> Any:
        jedi = import_module("jedi")
        jedi.settings.case_insensitive_completion = False  # as IPython would have set it
        return getattr(jedi, name)


def boot(urls: dict[str, str], read: Callable[[str], Any], cell_ran: Callable[[], None]) -> None:
    # The standard library is a zip file, of which each module would be compiled twice.
    zipped = vars(zipimport)
    zipped["_compile_source"] = lru_cache(1)(zipped["_compile_source"])
    gc.disable()  # imports make many objects, and no garbage
    shell = import_module("pyodide_kernel").ipython_shell
    gc.freeze()
    gc.enable()
    vars(import_module("IPython.core.completer"))["jedi"] = LateJedi()
    sys.meta_path.append(LateWheels(urls, read))
    shell.events.register("post_run_cell", lambda _: cell_ran())
