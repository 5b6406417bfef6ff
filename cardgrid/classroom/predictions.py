"""`cg.predict`: a question whose answer shows only after a guess.

The answer stays in Python until then: it is in no output and no widget's state.
"""

from collections.abc import Sequence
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
from cardgrid.i18n import customs, language, number, percent, phrase, say, speaking


@dataclass
class Guess:
    """A question to guess at: a number, or one of `options`. `why` follows the answer.

    A number is shown with `digits` decimals; with `percent`, it is a chance from 0 to 1.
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

    def _written(self, value: Any) -> str:
        if self.options:
            return str(value)
        return (percent if self.percent else number)(value, self.digits)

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


PREDICTIONS: Registry[Guess] = Registry()
prediction = PREDICTIONS.named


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
                key = (
                    phrase("Type a percentage from 0 to 100 first. A rough guess is fine.")
                    if guess.percent
                    else phrase("Type a number first. A rough guess is fine.")
                )
                self._reply = {"said": say(key)}
                return
            yours, answer = guess._written(value), guess._written(guess.answer)
            key = (
                phrase("Well guessed: {answer}.")
                if yours == answer
                else phrase("You said: {guess}. The answer: {answer}.")
            )
            said = say(key, guess=yours, answer=answer)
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
    """The box for the prediction called `name`."""
    return Prediction(PREDICTIONS.make(name))
