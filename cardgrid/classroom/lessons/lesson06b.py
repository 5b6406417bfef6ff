"""Lesson 06b, "Which bot am I playing?": Bayes' rule, priors and posteriors."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count

from cardgrid.classroom import Function, Guess, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson06b_charts import (
    CAREFUL,  # how often Careful takes a middling discard
    HASTY,  # and how often Hasty does
    PRIOR,  # the probability that the bot is Hasty, before any move
    base_rate,
    fooled,
    hidden_bot,
    update,  # update(prior, if_so, if_not): Bayes' rule
    which_pile,
)
from cardgrid.i18n import percent, say

__all__ = ["base_rate", "fooled", "hidden_bot", "which_pile"]

Games = list[tuple[bool, bool, bool]]


@prediction("06b.take")
def _take() -> Guess:
    return Guess(
        say("The bot takes the 5. What is the probability now that it is Hasty?"),
        update(PRIOR, HASTY, CAREFUL),
        percent=True,
        why=say("Taking is Hasty’s habit, and yet this bot is still more likely to be Careful."),
    )


@prediction("06b.order")
def _order() -> Guess:
    options = [say("The first"), say("The second"), say("It makes no difference")]
    take, leave = (HASTY, CAREFUL), (1 - HASTY, 1 - CAREFUL)
    first, second = update(update(PRIOR, *take), *leave), update(update(PRIOR, *leave), *take)
    return Guess(
        say(
            "One bot takes a middling card, then leaves one. A second bot leaves one, then takes "
            "one. Which is more likely to be Hasty?"
        ),
        options[2 if first == second else second > first],
        options=options,
        why=say("Along each path you multiply the same numbers, in another order."),
    )


def _hint_tree() -> str:
    return say("Draw the tree. Two paths fit what you saw: what share of their sum is yours?")


def _hint_one_path() -> str:
    return say("That is one path of the tree. Divide it by the sum of the paths that fit.")


def _hint_no_prior() -> str:
    return say("That would be right if both cases were equally likely to begin with. Are they?")


def _hint_unmoved() -> str:
    return say("That is the prior. You have seen a clue, so it should move.")


@exercise("06b.leaves")
def _leaves() -> Number:
    if_so, if_not = 1 - HASTY, 1 - CAREFUL
    return Number(
        update(PRIOR, if_so, if_not),
        wrong={
            if_so: say(
                "That is the probability that it leaves the card, given Hasty. "
                "You want it the other way round."
            ),
            PRIOR: _hint_unmoved(),
            PRIOR * if_so: _hint_one_path(),
            update(Fraction(1, 2), if_so, if_not): _hint_no_prior(),
            update(PRIOR, HASTY, CAREFUL): say("That is for a bot that takes the card."),
            1 - update(PRIOR, HASTY, CAREFUL): say(
                "That is Careful’s probability after a take. Start again, with the other two paths."
            ),
            1 - update(PRIOR, if_so, if_not): say("That is the probability that it is Careful."),
        },
        hint=_hint_tree(),
        why=say("What a player does not do is a clue too."),
    )


@exercise("06b.test")
def _test() -> Number:
    ill, found, alarm = Fraction(1, 100), Fraction(9, 10), Fraction(5, 100)
    return Number(
        update(ill, found, alarm),
        wrong={
            found: say(
                "That is the probability of a positive test, given the illness. "
                "You want it the other way round."
            ),
            1 - alarm: say(
                "That is how often a healthy person tests negative. How rare is the illness?"
            ),
            update(Fraction(1, 2), found, alarm): _hint_no_prior(),
            ill: _hint_unmoved(),
            ill * found: _hint_one_path(),
            ill * found + (1 - ill) * alarm: say(
                "That is the probability of a positive test: the bottom of your fraction."
            ),
            ill * found / ((1 - ill) * alarm): say(
                "Divide by all the positive tests, the true ones too."
            ),
        },
        hint=say("Imagine 10,000 people. How many test positive, and how many of those are ill?"),
        why=say("Most positive tests come from healthy people, because there are so many of them."),
    )


@exercise("06b.twice")
def _twice() -> Function:
    def keeping(fits: Callable[[bool, bool], bool]) -> Callable[[Games], Fraction]:
        def share(games: Games) -> Fraction:
            kept = [hasty for hasty, first, second in games if fits(first, second)]
            return Fraction(sum(kept), len(kept))

        return share

    few = [(True, True, True), (False, True, True), (False, True, False), (False, False, True)]
    return Function(
        keeping(lambda first, second: first and second),
        [few, [*few, (True, True, True), (True, True, False), (False, False, False)]],
        wrong={
            keeping(lambda first, second: first): say("That looks only at the first card."),
            keeping(lambda first, second: second): say("That looks only at the second card."),
            keeping(lambda first, second: first or second): say(
                "That keeps the games with at least one take. You want those with both."
            ),
            (lambda games: sum(map(all, games)) / len(games)): say(
                "Divide by the number of games that you kept, not by all of them."
            ),
        },
        hint=say("Keep the games in which both cards were taken, and count Hasty’s among them."),
        why=say(
            "Run it on the games in a new cell. Two updates give {belief}: is it near?",
            belief=percent(update(PRIOR, HASTY**2, CAREFUL**2), 1),
        ),
    )


@exercise("06b.spam")
def _spam() -> Number:
    spam = Fraction(3, 10)
    free, link = (Fraction(4, 10), Fraction(1, 10)), (Fraction(8, 10), Fraction(4, 10))
    both = free[0] * link[0], free[1] * link[1]
    return Number(
        update(update(spam, *free), *link),
        wrong={
            update(spam, *free): say("That is after the word. Use it as the prior for the link."),
            update(spam, *link): say("That uses only the link. Start from the word’s posterior."),
            update(spam, *free) * update(spam, *link): say(
                "Posteriors don’t multiply: two clues for spam should raise it more than one."
            ),
            update(Fraction(1, 2), *both): _hint_no_prior(),
            spam * both[0]: _hint_one_path(),
            both[0]: say(
                "That is the probability of both clues, given spam. You want it the other way "
                "round."
            ),
        },
        hint=say("Update on one clue. The result is your prior for the other."),
        why=say("A spam filter does just this, with thousands of clues."),
    )


@exercise("06b.sure")
def _sure() -> Number:
    def needed(prior: Fraction) -> int:
        beliefs = ((n, update(prior, HASTY**n, CAREFUL**n)) for n in count(1))
        return next(n for n, belief in beliefs if belief > Fraction(95, 100))

    return Number(
        needed(PRIOR),
        wrong={
            next(n for n in count(1) if CAREFUL**n < Fraction(5, 100)): say(
                "Careful seldom takes that many in a row. But how likely is Hasty, given that run?"
            ),
            needed(Fraction(1, 2)): say("Not quite enough. Did you start from the right prior?"),
            needed(PRIOR) + 1: say("That is enough, but fewer will do."),
        },
        hint=say("Update again and again, and count the updates."),
        why=say("A rare explanation needs a lot of evidence."),
    )


@exercise("06b.bayes")
def kitchen() -> Number:
    before, if_new, if_old = Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)
    both = before * if_new
    return Number(
        both / (both + (1 - before) * if_old),
        wrong={
            if_new: say(
                "That is the chance of a high card, given a reshuffle. "
                "You want it the other way round."
            ),
            before: say(
                "That was your belief before the card. A high card is a clue, so it should move."
            ),
            both: say(
                "That is the chance of a reshuffle and a high card. "
                "Now divide by the chance of a high card, from either kind of pile."
            ),
            if_new / (if_new + if_old): say(
                "That would be right if both kinds of pile were equally likely to begin with. "
                "Are they?"
            ),
        },
        hint=say(
            "Imagine 80 such moments. How many show a high card, and how many of those follow a "
            "reshuffle?"
        ),
        why=say(
            "The clue raises the chance, but not to a half: "
            "most high cards still come from the commoner kind of pile."
        ),
    )
