"""How the kernel is compiled, and kept on disk from one start to the next."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_LEAN = _OPTIONS | {"forceinline": True, "_nrt": False}


def compiled(function: F) -> F:
    """Compile `function` on first use."""
    return cast(F, numba.njit(_nrt=True, **_OPTIONS)(function))


def lean(function: F) -> F:
    """Compile a function into its callers. It cannot make or return an array.

    numba would otherwise count the references to each array that it is given, at every call.
    """
    return cast(F, numba.njit(**_LEAN)(function))


def inlined(function: F) -> F:
    """As `lean`, but Python cannot call it, which makes it quicker to compile."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_LEAN)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk. Define it after all it calls.

    numba checks only the function's own file before it trusts its cache. So the cache is named
    after everything that the function uses, and any change there compiles it afresh.
    """
    parts = "\n".join(_ingredients(function, set()))
    function.__qualname__ += "_" + hashlib.sha256(parts.encode()).hexdigest()[:16]
    dispatcher = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # nowhere to write: compile at every start
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's own, which would fail at every start on a file that a crash left half written."""

    def load_overload(self, *args: Any) -> Any:
        try:
            return super().load_overload(*args)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *args: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
            super().save_overload(*args)


def _ingredients(function: Any, seen: set[Any]) -> Iterator[str]:
    """The source of `function` and of all that it calls, and the constants that they read."""
    seen.add(function)
    yield function.__name__ + _source(function.__code__.co_filename)
    names, scope = function.__code__.co_names, function.__globals__
    modules = [vars(scope[name]) for name in names if isinstance(scope.get(name), ModuleType)]
    ours = [module for module in modules if module["__name__"].startswith("cardgrid")]
    for value in [space[name] for space in (scope, *ours) for name in names if name in space]:
        called = getattr(value, "py_func", None) or getattr(value, "__wrapped__", value)
        if isinstance(called, FunctionType):
            foreign = called is value and not called.__module__.startswith("cardgrid")
            if called not in seen and not foreign:
                yield from _ingredients(called, seen)
        elif isinstance(value, np.ndarray):
            yield value.tobytes().hex()
        elif isinstance(value, int | float | tuple | np.generic | np.dtype):
            yield re.sub(" at 0x[0-9a-fA-F]+", "", repr(value))


@cache
def _source(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except OSError:
        return path
