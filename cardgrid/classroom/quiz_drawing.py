"""Kinds of question: how one is declared, found, and drawn with numbers of its own."""

import hashlib
import pkgutil
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar, overload

from cardgrid._errors import WrongType, need_text
from cardgrid._own_lines import own_lines
from cardgrid.classroom import quiz_kinds
from cardgrid.classroom.answers import described
from cardgrid.classroom.quiz_questions import Question, is_clear
from cardgrid.classroom.registry import Registry, lesson_key
from cardgrid.i18n import say, translated

T = TypeVar("T")
_TRIES = 500


class Pick:
    """`pick(options)` is one of them, and `pick(options, 3)` is three different ones.

    It stands on SHA-256 alone: a seed picks the same in every Python, and cannot be worked back.
    """

    def __init__(self, seed: bytes) -> None:
        self._seed, self._picked = seed, 0

    @overload
    def __call__(self, options: Iterable[T]) -> T: ...
    @overload
    def __call__(self, options: Iterable[T], count: int) -> list[T]: ...
    def __call__(self, options: Iterable[T], count: int | None = None) -> T | list[T]:
        if isinstance(options, set | frozenset):  # whose order changes from run to run
            options = sorted(options, key=repr)
        if count is None:
            listed = options if isinstance(options, range) else list(options)
            return listed[self._below(len(listed))]  # type: ignore[return-value]
        left = list(options)
        return [left.pop(self._below(len(left))) for _ in range(count)]

    def _below(self, size: int) -> int:
        if not size:
            raise ValueError(say("pick has too few options to choose from."))
        self._picked += 1
        digest = hashlib.sha256(self._seed + self._picked.to_bytes(8, "big")).digest()
        return int.from_bytes(digest, "big") % size


Maker = Callable[[Pick], Question | None]


class Kind(NamedTuple):
    name: str
    title: str
    make: Maker


KINDS: Registry[Kind] = Registry(quiz_kinds.__name__)


def quiz_kind(name: str, title: str) -> Callable[[Maker], Maker]:
    """Mark a function that makes a `Question` with fresh numbers, for quizzes and for practice.

    The function is given `pick`: `pick(options)` is one of the options, and `pick(options, 3)` is
    three different ones. It is called again if it returns None, or if its answers lie too close.

    Args:
        name: a lesson, a dot and a word. "dice.six" is looked for in `dice_lesson.py`.
        title: the question's heading.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Question, quiz_kind
    >>> @quiz_kind("demo.six", "At least one six")
    ... def _six(pick):
    ...     n = pick(range(3, 13))
    ...     return Question(f"What is the chance of a six with {n} dice?", 1 - (5 / 6) ** n)
    >>> cg.practice("demo")
    Practice: At least one six
    """
    register = KINDS.named(name)
    need_text(title, "title")

    def declare(make: Maker) -> Maker:
        register(lambda: Kind(name, translated(title), make))
        return make

    return declare


def kit_lessons() -> list[str]:
    """The kit's lessons that have questions."""
    return [each.name.removeprefix("lesson") for each in pkgutil.iter_modules(quiz_kinds.__path__)]


def kinds_of(lessons: Iterable[object]) -> list[Kind]:
    """Every kind of each lesson ("03", 3, "03-good-cards", "dice"), or one kind ("03.tree").

    One word may name several, as "03,05" and "03-05" do.
    """
    names = [name for word in lessons for lesson in _several(word) for name in _names(lesson)]
    return [KINDS.make(name) for name in dict.fromkeys(names)]


def _several(word: object) -> Sequence[object]:
    if not isinstance(word, str):
        return [word]
    if len(parts := word.replace(",", " ").split()) > 1 and word.strip()[0].isdigit():
        return [lesson for part in parts for lesson in _several(part)]
    if not (ends := re.fullmatch(r"(\d\d?[a-z]?)(?:-(\d\d?[a-z]?))?", word.strip(" ,").lower())):
        return [word]
    first, last = lesson_key(ends[1]), lesson_key(ends[2] or ends[1])
    known = kit_lessons()
    return [each for each in (first, last) if each not in known] or (
        [each for each in known if min(first, last) <= each <= max(first, last)]
    )


def _names(lesson: object) -> list[str]:
    if isinstance(lesson, bool) or not isinstance(lesson, str | int):
        raise WrongType(
            say('Name a lesson in quotes, like "03", not {value}.', value=f"{lesson!r:.40}")
        )
    name = str(lesson).strip().removesuffix(".ipynb").removesuffix(".py").removesuffix("_lesson")
    if ours := re.fullmatch(r"([0-9]{1,2})([a-z]?)(?:-[^\W\d][\w-]*)?(\.\w+)?", name):
        name = ours[1].zfill(2) + ours[2] + (ours[3] or "")
    try:
        found = KINDS.names_in(name.partition(".")[0])
    except Exception as error:
        raise _faulty(f"{name.partition('.')[0]}_lesson.py", error) from error
    if not found:
        raise ValueError(
            say(
                'There are no questions for "{name}". These lessons have some: {known}. '
                "Your own go in a file NAME_lesson.py.",
                name=f"{name:.40}",
                known=", ".join(kit_lessons()),
            )
        )
    return [name] if "." in name else found


def draw(kind: Kind, seed: bytes) -> Question:
    """The first question from this seed whose usual wrong answers can all be told apart."""
    pick = Pick(seed)
    for _ in range(_TRIES):
        try:
            question = kind.make(pick)
        except Exception as error:
            raise _faulty(kind.name, error) from error
        if isinstance(question, Question) and is_clear(question):
            return question
    raise ValueError(
        say(
            '"{name}" made no question in {tries} tries. It must return a Question whose right '
            "and wrong answers are more than 3% apart.",
            name=kind.name,
            tries=_TRIES,
        )
    )


def _faulty(name: str, error: Exception) -> ValueError:
    where = "".join(f"\n    {line.text}" for line in own_lines(error)[-1:])
    return ValueError(
        say("{name} has a fault ({error}).", name=name, error=described(error)) + where
    )
