"""How the kit's objects show themselves in a notebook, without importing what draws them."""

from importlib import import_module
from typing import Any


def drawn_by(module: str, function: str, shown: object) -> dict[str, Any]:
    """The MIME bundle that `function` of `cardgrid.<module>` makes for `shown`."""
    bundle: dict[str, Any] = getattr(import_module(f"cardgrid.{module}"), function)(shown)
    return bundle
