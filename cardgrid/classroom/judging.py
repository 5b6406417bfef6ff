"""What an answer is worth, apart from how that is shown."""

from typing import Any, Literal, NamedTuple

from cardgrid.classroom.answers import Answer, Unanswered, Usual, described
from cardgrid.classroom.code_answers import Failed, Unfinished, with_its_line
from cardgrid.i18n import say


class Judgement(NamedTuple):
    outcome: Literal["right", "wrong", "blank", "failed", "timed out"]
    message: str  # a hint, or the reason why it is right
    shown: str = ""  # the true value, if the answer is right and short

    @property
    def usual(self) -> int | None:
        """The place in `wrong`, from 0, of the usual wrong answer that this is, if it is one."""
        return self.message.entry if isinstance(self.message, Usual) else None


def misconception(wanted: Answer, judgement: Judgement) -> str:
    """The hint that names the usual mistake which was made, or "". Several answers may share it."""
    return "" if judgement.usual is None else list(wanted.wrong.values())[judgement.usual]


def judge(wanted: Answer, answer: Any) -> Judgement:
    """Judge any answer at all. Only an interrupt is let through."""
    try:
        if answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...")):
            raise Unanswered
        fault = wanted._fault(answer)
    except Unfinished as stop:
        return Judgement("timed out", str(stop))
    except Failed as failure:
        return Judgement("failed", str(failure))
    except (Exception, SystemExit) as error:
        if isinstance(error, Unanswered) or "ellipsis" in str(error).lower():
            return Judgement(
                "blank",
                say(
                    "Put your answer in place of the three dots, then run the cell again "
                    "(Shift+Enter)."
                ),
            )
        return Judgement("failed", _told(error, wanted))
    if fault is not None:
        return Judgement("wrong", fault)
    message = f"{wanted._remark(answer)} {wanted.why}".strip()
    return Judgement("right", message, wanted._shown(answer))


def _told(error: BaseException, wanted: Answer) -> str:
    from cardgrid.simulation import BotError  # late, as it brings NumPy

    if isinstance(error, BotError):
        what, _, where = str(error).partition("\n")
        return f"{with_its_line(what, error.__cause__ or error)}\n{where}"
    what = say("That answer could not be tried ({error}).", error=described(error))
    return with_its_line(f"{what} {wanted.hint}".strip(), error)
