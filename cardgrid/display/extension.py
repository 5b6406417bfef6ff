"""The kernel's side of the kit's JupyterLab extension, which is in `cardgrid/labextension/`.

The extension marks each request that it sends, and the kit adds to an output only in answer to one.
So under nbval, `cardgrid refresh` or another front end, outputs hold nothing of this.
"""

import sys
from typing import Any

KEY = "cardgrid"
VIEW = "application/vnd.jupyter.widget-view+json"


def request() -> dict[str, Any]:
    """The message that the kernel is answering. Outside a kernel it is empty."""
    ipython: Any = sys.modules.get("IPython")
    kernel: Any = getattr(ipython and ipython.get_ipython(), "kernel", None)
    return (kernel.get_parent() if hasattr(kernel, "get_parent") else None) or {}


def sent() -> dict[str, Any] | None:
    """What the extension sent with the request that is being answered, or None if it did not."""
    found = (request().get("metadata") or {}).get(KEY)
    return found if isinstance(found, dict) else None
