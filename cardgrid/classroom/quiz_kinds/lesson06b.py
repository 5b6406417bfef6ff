"""Questions on Bayes' rule."""

from fractions import Fraction
from math import prod

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


def _posterior(prior: Fraction, if_so: Fraction, if_not: Fraction) -> Fraction:
    return prior * if_so / (prior * if_so + (1 - prior) * if_not)


def _question(
    text: str,
    prior: Fraction,
    so: list[Fraction],
    other: list[Fraction],
    *more: tuple[Fraction, str],
) -> Question:
    """`so` and `other` are the probabilities of each clue, if the hypothesis is true and if not."""
    if_so, if_not = Fraction(prod(so)), Fraction(prod(other))
    paths = [" × ".join(map(figure, path)) for path in ([prior, *so], [1 - prior, *other])]
    return Question(
        text,
        _posterior(prior, if_so, if_not),
        wrong=[
            (
                if_so,
                say("That is the probability of what was seen. You want it the other way round."),
            ),
            (
                prior * if_so,
                say("That is one path of the tree. Divide it by the sum of the paths that fit."),
            ),
            (
                if_so / (if_so + if_not),
                say(
                    "That would be right if both cases were equally likely to begin with. Are they?"
                ),
            ),
            *more,
        ],
        hint=say("Draw the tree. Two paths fit what you saw: what share of their sum is yours?"),
        working=say("By Bayes’ rule:") + f" {paths[0]} / ({paths[0]} + {paths[1]})",
    )


def _bots(pick: Pick) -> tuple[str, Fraction, Fraction, Fraction]:
    prior = Fraction(pick(range(10, 45, 5)), 100)
    hasty, careful = Fraction(pick(range(55, 90, 5)), 100), Fraction(pick(range(15, 40, 5)), 100)
    text = say(
        "A hidden bot is Hasty with probability {prior}, and otherwise Careful. Hasty takes each "
        "middling card with probability {hasty}, and Careful with probability {careful}, "
        "whatever they did before.",
        prior=figure(prior),
        hasty=figure(hasty),
        careful=figure(careful),
    )
    return text, prior, hasty, careful


@quiz_kind("06b.bot", phrase("Which bot is it?"))
def _bot(pick: Pick) -> Question:
    text, prior, hasty, careful = _bots(pick)
    asked = say("The bot takes a middling card. What is the probability that it is Hasty?")
    return _question(f"{text} {asked}", prior, [hasty], [careful])


@quiz_kind("06b.alarm", phrase("A rare fault"))
def _alarm(pick: Pick) -> Question:
    faulty, found, alarm = (
        Fraction(pick(range(*ends)), 100) for ends in [(1, 6), (85, 99), (6, 13)]
    )
    text = say(
        "A phone from a factory is faulty with probability {faulty}. A test rejects a faulty phone "
        "with probability {found}, and a good one with probability {alarm}. A phone is rejected. "
        "What is the probability that it is faulty?",
        faulty=figure(faulty),
        found=figure(found),
        alarm=figure(alarm),
    )
    return _question(text, faulty, [found], [alarm])


@quiz_kind("06b.clues", phrase("Two clues"))
def _clues(pick: Pick) -> Question:
    text, prior, hasty, careful = _bots(pick)
    asked = say(
        "The bot takes one middling card, and leaves the next. "
        "What is the probability that it is Hasty?"
    )
    once = _posterior(prior, hasty, careful), say("That is after the first clue. Update again.")
    return _question(f"{text} {asked}", prior, [hasty, 1 - hasty], [careful, 1 - careful], once)
