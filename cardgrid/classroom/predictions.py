"""`cg.predict`: a question whose answer shows only after a guess.

The answer stays in Python until then: it is in no output and no widget's state.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardgrid.classroom.numerals import readings
from cardgrid.classroom.registry import Registry
from cardgrid.classroom.text_and_tables import note, script
from cardgrid.display.plotly_json import COLOURS
from cardgrid.i18n import customs, language, number, percent, say, speaking


@dataclass
class Guess:
    """A question to guess at before its answer shows.

    Args:
        question: what is asked.
        answer: a number, or one of `options`.
        options: the choices, if the answer is not a number.
        why: what follows the answer.
        digits: how many decimals a number is shown with.
        percent: whether the number is a chance from 0 to 1, typed and shown as a percentage.

    >>> from cardgrid.classroom import Guess
    >>> Guess("How often does a die show 6?", 1 / 6, percent=True).question
    'How often does a die show 6?'
    """

    question: str
    answer: Any
    _: KW_ONLY
    options: Sequence[str] = ()
    why: str = ""
    digits: int = 1
    percent: bool = False

    def __post_init__(self) -> None:
        if not (self.answer in self.options if self.options else readings(self.answer)):
            raise ValueError(say("A prediction’s answer must be a number, or one of its options."))

    def _read(self, text: str) -> Any:
        """The guess in `text`, or None. In a box for a percentage, 30 is 30%."""
        if self.options:
            return text if text in self.options else None
        in_percent = self.percent and not any(sign in text for sign in "%/")
        values = [each.value for each in readings(f"{text}%" if in_percent else text)]
        value = values[0 if customs().decimal_mark == "," else -1] if values else None
        if value is None or abs(value) > 10**15 or (self.percent and not 0 <= value <= 1):
            return None
        return value


def written(guess: Guess, value: Any) -> str:
    """A guess at this question, or its answer, as the box and the answer key write it."""
    if guess.options:
        return str(value)
    return (percent if guess.percent else number)(value, guess.digits)


PREDICTIONS: Registry[Guess] = Registry()


def prediction(name: str) -> Callable[[Callable[[], Guess]], Callable[[], Guess]]:
    """Mark a function that returns a `Guess`.

    Args:
        name: a lesson, a dot and a word. `cg.predict` looks for "dice.sum" in `dice_lesson.py`.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Guess, prediction
    >>> @prediction("demo.sum")
    ... def _sum():
    ...     return Guess("What is the likeliest sum of two dice?", 7)
    >>> cg.predict("demo.sum")
    Predict. What is the likeliest sum of two dice?
    """
    return PREDICTIONS.named(name)


class Prediction(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = script("prediction.js")
    _css = Path(__file__).with_name("classroom.css")
    _asked = traitlets.Dict().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)

    def __init__(self, guess: Guess) -> None:
        self._guess, self._language = guess, language()
        asked = {
            "heading": say("Predict."),
            "question": guess.question,
            "options": list(guess.options),
            "unit": "%" if guess.percent else "",
            "label": say("Your guess"),
            "submit": say("Show the answer"),
        }
        super().__init__(_asked=asked)
        self.on_msg(self._hear)

    def _hear(self, _: object, message: dict[str, Any], __: object) -> None:
        if "guess" in self._reply:
            return
        guess, text = self._guess, str(message.get("guess", ""))
        with speaking(self._language):
            value = guess._read(text)
            if value is None:
                self._reply = {
                    "said": say("Type a percentage from 0 to 100 first. A rough guess is fine.")
                    if guess.percent
                    else say("Type a number first. A rough guess is fine.")
                }
                return
            yours, answer = written(guess, value), written(guess, guess.answer)
            if yours == answer:
                said = say("Well guessed: {answer}.", answer=answer)
            else:
                said = say("You said: {guess}. The answer: {answer}.", guess=yours, answer=answer)
        self._reply = {"guess": text, "said": said, "why": guess.why}

    def _rehearsal(self) -> list[dict[str, Any]]:
        return [{"guess": text} for text in ("?", *(self._guess.options or ["1"]))]

    def __repr__(self) -> str:
        options = "".join(f"\n○ {option}" for option in self._guess.options)
        return f"{self._asked['heading']} {self._guess.question}{options}"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        data, _ = super()._repr_mimebundle_(**kwargs)
        heading = escape(self._asked["heading"])
        options = "".join(f"<br>○ {escape(option)}" for option in self._guess.options)
        html = note(f"<b>{heading}</b> {escape(self._guess.question)}{options}", COLOURS[0])
        return {**data, "text/plain": repr(self), "text/html": html}


def predict(name: str) -> Prediction:
    """A box that asks for a guess, and only then shows the answer.

    Args:
        name: the prediction, such as "02.near".

    >>> import cardgrid as cg
    >>> cg.predict("02.near")
    Predict. How often is a card close to the mean: a 3, 4, 5, 6 or 7?
    """
    return Prediction(PREDICTIONS.make(name))
