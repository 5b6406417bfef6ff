"""A bot as bytes, for another process, even if it was written in a notebook."""

import io
import marshal
import pickle
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from cardgrid.simulation.lineup import Bot

_CACHED = type(cache(len))


def pack(bot: Bot) -> bytes:
    """Raises whatever `pickle` does, if the bot holds something that cannot travel.

    A user's own file is sent whole if it can be: the other process might not find it.
    """
    import cloudpickle

    inner = bot.func if isinstance(bot, partial) else bot
    home = _own_module(inner)
    if home and home.__name__ not in cloudpickle.list_registry_pickle_by_value():
        cloudpickle.register_pickle_by_value(home)
        try:
            with suppress(Exception):
                return _dumps(bot)
        finally:
            cloudpickle.unregister_pickle_by_value(home)
    return _dumps(bot)


def unpack(packed: bytes) -> Bot:
    """A fresh copy, whose dice are seeded from those of `random`."""
    bot: Bot = pickle.loads(packed)
    return bot


def _dumps(bot: Bot) -> bytes:
    import cloudpickle

    file = io.BytesIO()
    kind = type("Pickler", (cloudpickle.Pickler,), {"reducer_override": _reduce})
    kind(file).dump(bot)
    return file.getvalue()


def _reduce(pickler: Any, thing: Any) -> Any:
    if type(thing) is CodeType:  # cloudpickle would drop the file's name, which errors need
        return marshal.loads, (marshal.dumps(thing),)
    if type(thing) is random.Random:  # a copy would roll the same numbers in every match
        return _shared_dice, ()
    if type(thing) is np.random.RandomState:
        return _shared_numpy_dice, ()
    if type(thing) is np.random.Generator:
        return _fresh_numpy_dice, ()
    if type(thing) is _CACHED and _own_module(thing):  # pickle would send only its name
        return _cached, (thing.__wrapped__, thing.cache_parameters())
    return super(type(pickler), pickler).reducer_override(thing)


def _own_module(thing: object) -> ModuleType | None:
    name = str(getattr(thing, "__module__", ""))
    module = sys.modules.get(name)
    ours = name.partition(".")[0] in {"cardgrid", *sys.stdlib_module_names}
    installed = name != "__main__" and "-packages" in str(getattr(module, "__file__", ""))
    return None if ours or installed else module


def _shared_dice() -> object:
    return random.seed.__self__  # type: ignore[attr-defined]


def _shared_numpy_dice() -> object:
    return np.random.random.__self__  # type: ignore[attr-defined]


def _fresh_numpy_dice() -> object:
    return np.random.default_rng(random.getrandbits(64))


def _cached(function: Callable[..., object], settings: dict[str, Any]) -> object:
    return lru_cache(**settings)(function)
