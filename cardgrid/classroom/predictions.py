"""`cg.predict`: a question whose answer shows only after a guess.

The answer stays in Python until then: it is in no output and no widget's state. The guess is kept
by the notebook (see `attempts`), which sends it along when the cell is run again.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardgrid._errors import need_list
from cardgrid.classroom.attempts import LARGEST_GUESS, Guessed, earlier_guesses
from cardgrid.classroom.numerals import readings
from cardgrid.classroom.registry import Registry
from cardgrid.classroom.text_and_tables import note
from cardgrid.classroom.widget_scripts import script
from cardgrid.display.extension import KEY, sent
from cardgrid.display.plotly_json import COLOURS, decimals
from cardgrid.i18n import customs, language, number, percent, say, speaking
from cardgrid.widgets.pictured import Pictured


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
        need_list(self.options or (), "options")
        if not (self.answer in list(self.options) if self.options else readings(self.answer)):
            raise ValueError(say("A prediction’s answer must be a number, or one of its options."))

    def _read(self, text: str) -> Any:
        """The guess in `text`, or None. In a box for a percentage, 30 is 30%."""
        if self.options:
            return text if text in self.options else None
        in_percent = self.percent and not any(sign in text for sign in "%/")
        values = [each.value for each in readings(f"{text}%" if in_percent else text)]
        return self._allowed(values[0 if customs().decimal_mark == "," else -1] if values else None)

    def _allowed(self, value: Any) -> Any:
        if value is None or abs(value) > LARGEST_GUESS or (self.percent and not 0 <= value <= 1):
            return None
        return value

    def _meanings(self, text: str) -> list[Any]:
        """What `text` may mean, the likelier first: two things for 0.33 in a box for a percentage,
        and for 33% in a box for a number."""
        value = self._read(text)
        if value is None:
            return []
        if self.percent:
            doubtful = 0 < 100 * value < 1 and not any(sign in text for sign in "%/")
        else:
            doubtful = not self.options and value != 0 and "%" in text
        return [100 * value, value] if doubtful else [value]

    def _recalled(self, earlier: Guessed) -> Any:
        """A guess from the notebook, or None if it no longer fits the question."""
        if not self.options:
            return None if isinstance(earlier.guess, str) else self._allowed(earlier.guess)
        if earlier.guess in self.options:
            return earlier.guess
        if earlier.option is None or earlier.lang == language():  # the options have been changed
            return None
        return dict(enumerate(self.options)).get(earlier.option)


def written(guess: Guess, value: Any) -> str:
    """A guess at this question, or its answer, as the answer key writes it."""
    if guess.options:
        return str(value)
    return (percent if guess.percent else number)(value, guess.digits)


def _in_full(guess: Guess, value: Any, fewest: int = 0) -> str:
    """A guess with the decimals that it was typed with; one such as 1/3 gets three figures."""
    if guess.options:
        return str(value)
    shown = float(value) * (100 if guess.percent else 1)
    ends = decimals(shown, 12) == decimals(shown, 6)
    digits = max(fewest, decimals(shown, 6 if ends else 3))
    return (percent if guess.percent else number)(value, digits)


PREDICTIONS: Registry[Guess] = Registry()
_HEARD: dict[str, Guessed | None] = {}


def guesses_so_far() -> dict[str, Guessed | None]:
    """Those that the notebook keeps or, where nothing keeps them, those that this kernel heard."""
    return dict(_HEARD) if sent() is None else earlier_guesses()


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


class Prediction(Pictured, anywidget.AnyWidget):  # type: ignore[misc]
    _esm = script("prediction.js")
    _css = Path(__file__).with_name("classroom.css")
    _asked = traitlets.Dict().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)

    def __init__(self, name: str, guess: Guess) -> None:
        self._name, self._guess, self._language = name, guess, language()
        asked = {
            "heading": say("Predict."),
            "question": guess.question,
            "options": list(guess.options),
            "unit": "%" if guess.percent else "",
            "label": say("Your guess"),
            "submit": say("Show the answer"),
        }
        kept = earlier_guesses()
        value = guess._recalled(earlier) if (earlier := kept.get(name)) else None
        self._replaces = name in kept  # a new guess is heard only if the kept one does not fit
        super().__init__(_asked=asked, _reply={} if value is None else self._answered(value))
        self.on_msg(self._hear)

    def _hear(self, _: object, message: dict[str, Any], __: object) -> None:
        if "guess" in self._reply:
            return
        guess, text = self._guess, str(message.get("guess", ""))
        with speaking(self._language):
            meanings = guess._meanings(text)
            if len(meanings) != 1:
                self._reply = self._asked_again(meanings)
                return
            (value,) = meanings
            self._reply = self._answered(value)
        if guess.options:
            entry = {"guess": value, "option": guess.options.index(value), "lang": self._language}
        else:
            entry = {"guess": float(value), "typed": text}
        _HEARD.setdefault(self._name, Guessed(**entry))
        self.send({KEY: "guess", "name": self._name, "entry": entry, "replaces": self._replaces})

    def _asked_again(self, meanings: list[Any]) -> dict[str, Any]:
        if meanings:
            one, other = (_in_full(self._guess, value) for value in meanings)
            said = say("Did you mean {one} or {other}?", one=one, other=other)
            return {"said": said, "meanings": [one, other]}
        if self._guess.percent:
            return {"said": say("Type a percentage from 0 to 100 first. A rough guess is fine.")}
        return {"said": say("Type a number first. A rough guess is fine.")}

    def _answered(self, value: Any) -> dict[str, Any]:
        guess, answer = self._guess, written(self._guess, self._guess.answer)
        if written(guess, value) == answer:
            said = say("Well guessed: {answer}.", answer=answer)
        else:
            yours = _in_full(guess, value, guess.digits)
            said = say("You said: {guess}. The answer: {answer}.", guess=yours, answer=answer)
        boxed = _in_full(guess, value).removesuffix(customs().percent_sign if guess.percent else "")
        return {"guess": value if guess.options else boxed, "said": said, "why": guess.why}

    def _rehearsal(self) -> list[dict[str, Any]]:
        return [{"guess": text} for text in ("?", *(self._guess.options or ["1"]))]

    def _lines(self) -> list[str]:
        """What follows the question in a still: the options, and the answer once it has shown."""
        chosen = self._reply.get("guess")
        lines = [f"{'●' if each == chosen else '○'} {each}" for each in self._guess.options]
        if chosen is not None:
            lines.append(f"{self._reply['said']} {self._reply['why']}".strip())
        return lines

    def __repr__(self) -> str:
        return "\n".join([f"{self._asked['heading']} {self._guess.question}", *self._lines()])

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        data, _ = super()._repr_mimebundle_(**kwargs)
        question = f"<b>{escape(self._asked['heading'])}</b> {escape(self._guess.question)}"
        html = note("<br>".join([question, *map(escape, self._lines())]), COLOURS[0])
        return {**data, "text/plain": repr(self), "text/html": html}


def predict(name: str) -> Prediction:
    """A box that asks for a guess, and only then shows the answer.

    Args:
        name: the prediction, such as "02.near".

    >>> import cardgrid as cg
    >>> cg.predict("02.near")
    Predict. How often is a card close to the mean: a 3, 4, 5, 6 or 7?
    """
    return Prediction(name, PREDICTIONS.make(name))
