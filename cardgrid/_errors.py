"""Bad input is always a ValueError. These are also what Python itself would have raised."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar, cast

from cardgrid.i18n import say

Tool = TypeVar("Tool", bound=Callable[..., object])  # editors follow this, and not a ParamSpec


class WrongType(ValueError, TypeError):
    """An argument is not the kind of thing that was wanted."""


class NotFound(ValueError, KeyError):
    """A key is not among those that can be looked up."""

    __str__ = ValueError.__str__  # a KeyError would put the sentence in quotes


class FileTrouble(ValueError, OSError):
    """The system refused a file."""


class NotText(WrongType, AttributeError):
    """An argument is not a string."""


def described(error: BaseException, most: int = 500) -> str:
    """Its kind, and `most` characters of its text. A student's own may have no text to give."""
    try:
        return f"{type(error).__name__}: {str(error)[:most]}".removesuffix(": ")
    except Exception:
        return type(error).__name__


def briefly(tool: Tool) -> Tool:
    """Let a notebook show the sentence of a tool's refusal, with no traceback above it."""

    @wraps(tool)
    def run(*args: object, **options: object) -> object:
        try:
            return tool(*args, **options)
        except ValueError as error:
            vars(error)["_render_traceback_"] = str(error).splitlines  # IPython looks for it
            raise

    return cast(Tool, run)


def not_in_a_browser(name: str) -> Callable[..., None]:
    """What stands for a teacher's tool in the static site, which is built without them."""

    def refuse(*_: object, **__: object) -> None:
        raise ValueError(
            say(
                "cg.{name} cannot run in the site. Use it on a computer where cardgrid is "
                "installed, such as with python3 start.py.",
                name=name,
            )
        )

    return refuse


def need_text(value: object, name: str, error: type[WrongType] = NotText) -> None:
    if not isinstance(value, str):
        raise error(
            say("{name} must be text, in quotes, not {value}.", name=name, value=f"{value!r:.40}")
        )


def need_list(value: object, name: str) -> None:
    if not isinstance(value, Iterable):
        raise WrongType(
            say(
                "{name} must be a list or a range, such as [1, 2, 3], not {value}.",
                name=name,
                value=f"{value!r:.40}",
            )
        )


def need_function(value: object, name: str) -> None:
    if not callable(value):
        raise WrongType(
            say(
                "{name} must be a function, not {value}. Give its name, with no brackets after it.",
                name=name,
                value=f"{value!r:.40}",
            )
        )
