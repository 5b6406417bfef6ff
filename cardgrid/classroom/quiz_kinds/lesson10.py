"""Questions on closing: the cost of a risk, the best reply, and being lowest among several."""

from fractions import Fraction

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("10.risk", phrase("The cost of a risk"))
def _risk(pick: Pick) -> Question:
    score, lead, p = pick(range(11, 25)), pick(range(4, 10)), Fraction(pick(range(6, 30)), 100)
    return Question(
        say(
            "You end a round with {score} points. Before any doubling, your rival's score is "
            "{lead} points above yours, on average. Your score is doubled with probability {p}. "
            "Find your expected margin: your rival's score minus yours, after any doubling.",
            score=score,
            lead=lead,
            p=figure(p),
        ),
        lead - p * score,
        wrong=[
            (lead - 2 * p * score, say("Doubling costs your score once more, not twice more.")),
            (lead, say("That leaves out the risk of being doubled.")),
            (
                (1 - p) * lead - p * score,
                say("The lead is already a mean over every case, so it counts in full."),
            ),
        ],
        hint=say("A risk costs its probability times its size."),
        working=say("Take the cost of the risk from the lead:")
        + f" {lead} − {figure(p)} × {score}",
    )


@quiz_kind("10.reply", phrase("The best reply"))
def _reply(pick: Pick) -> Question | None:
    score, p = pick(range(14, 25)), Fraction(pick(range(2, 5)), 10)
    sure, low, high = score + pick([1, 2]), score - pick(range(1, 4)), score + pick(range(6, 11))
    undoubled = p * low + (1 - p) * high - score
    if undoubled - p * score >= sure - score:
        return None
    return Question(
        say(
            "You have ended a round with {score} points, which are doubled unless your rival "
            "scores more. Your rival has two moves. One scores {sure} for sure. The other scores "
            "{low} with probability {p}, and {high} otherwise. Your margin is your rival's score "
            "minus yours. Find its expected value against the best reply.",
            score=score,
            sure=sure,
            low=low,
            p=figure(p),
            high=high,
        ),
        undoubled - p * score,
        wrong=[
            (sure - score, say("That is the sure move. Is the other one worse for you?")),
            (undoubled, say("That leaves out the risk of being doubled.")),
            (undoubled - score, say("You are doubled in only one of the two cases.")),
        ],
        hint=say("Find your expected margin after each move. Your rival chooses the lower."),
        working=say(
            "The sure move leaves you {margin}. The other leaves you less:", margin=sure - score
        )
        + f" {figure(p)} × ({low} − {2 * score}) + {figure(1 - p)} × ({high} − {score})",
    )


@quiz_kind("10.lowest", phrase("Lowest among several"))
def _lowest(pick: Pick) -> Question:
    rivals, p = pick(range(3, 7)), Fraction(pick(range(7, 17)), 100)
    lowest = (1 - p) ** rivals
    return Question(
        say(
            "You end a round against {rivals} rivals. Each, independently, matches or beats your "
            "score with probability {p}. If any of them does, your score is doubled. What is the "
            "probability of that?",
            rivals=rivals,
            p=figure(p),
        ),
        1 - lowest,
        wrong=[
            (lowest, say("That is the probability that you are the lowest. One step is left.")),
            (rivals * p, say("Adding counts twice the rounds in which two rivals beat you.")),
            (p**rivals, say("That is the probability that they all beat you. One is enough.")),
        ],
        hint=say("To be the lowest, you must beat every rival."),
        working=say("Take the probability of beating them all from 1:")
        + f" 1 − {figure(1 - p)}^{rivals}",
    )
