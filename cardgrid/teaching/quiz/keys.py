"""keys/quiz.json: the secret, and every student's questions whole.

Marking reads nothing else, so it does not matter how the kinds of question change afterwards.
"""

import hmac
import json
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from cardgrid._files import write
from cardgrid.classroom.quiz_questions import Question
from cardgrid.i18n import say, speaking

FORMAT, VERSION = "cardgrid-quiz", 1
FILE = Path("keys", "quiz.json")
_LARGEST = 200_000_000


@dataclass
class Paper:
    """One student's quiz."""

    code: str  # stands in the notebook and on the page
    identity: str  # with the secret, it gave the numbers
    name: str
    id: str
    label: str  # the name, and what tells it from a namesake's
    file: str  # without its ending
    questions: list[Question]


@dataclass
class Keys:
    secret: str
    lang: str
    asked: list[str]  # the lessons, as the teacher named them
    kinds: dict[str, str]  # each question's title, by the name of its kind
    papers: list[Paper] = field(default_factory=list)

    def seed(self, *about: str) -> bytes:
        """Bytes that depend on the secret and on `about`, and give away neither."""
        return hmac.digest(self.secret.encode(), json.dumps(about).encode(), "sha256")

    @property
    def code(self) -> str:
        return self.seed("quiz").hex()[:8]

    @property
    def lessons(self) -> list[str]:
        return list(dict.fromkeys(name.partition(".")[0] for name in self.kinds))

    @property
    def title(self) -> str:
        if len(self.lessons) == 1:
            return say("Quiz on lesson {lesson}", lesson=self.lessons[0])
        return say("Quiz on lessons {lessons}", lessons=", ".join(self.lessons))


def save(keys: Keys, path: Path) -> None:
    data = {"format": FORMAT, "version": VERSION} | asdict(keys)
    text = json.dumps(data, ensure_ascii=False, indent=1, default=_plain)
    write(path, text.encode(), overwrite=True)


def load(path: Path) -> Keys:
    try:
        with path.open("rb") as file:
            data = json.loads(file.read(_LARGEST))
        if data["format"] != FORMAT:
            raise ValueError(FORMAT)
        if data["version"] <= VERSION:
            return _keys(data)
    except (OSError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError(
            say(
                "{path} cannot be read as a quiz’s keys. Put back the file that was made with the "
                "quiz: nothing else can mark it.",
                path=path,
            )
        ) from error
    raise ValueError(say("{path} was made by a later release. Update cardgrid.", path=path))


def _plain(value: Question | Fraction) -> object:
    return vars(value) if isinstance(value, Question) else str(value)


def _keys(data: dict[str, Any]) -> Keys:
    papers = [
        Paper(**paper | {"questions": list(map(_question, paper["questions"]))})
        for paper in data["papers"]
    ]
    keys = Keys(str(data["secret"]), data["lang"], list(data["asked"]), dict(data["kinds"]), papers)
    with speaking(keys.lang):  # which refuses an unknown language
        for paper in papers:
            if len(paper.questions) != len(keys.kinds) or Path(paper.file).name != paper.file:
                raise ValueError(paper.file)
    return keys


def _question(data: dict[str, Any]) -> Question:
    wrong = [(Fraction(value), hint) for value, hint in data["wrong"]]
    exact: dict[str, Any] = data | {"answer": Fraction(data["answer"]), "wrong": wrong}
    return Question(**exact)
