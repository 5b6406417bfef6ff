"""Lesson 10: end the round now?"""

from fractions import Fraction
from math import prod

from cardgrid.analysis.advice import advise
from cardgrid.classroom import Guess, ListOf, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson10_charts import (
    cliff,
    more_rivals,
    patience,
    reply,
    same_lead,
    to_win,
)
from cardgrid.classroom.lessons.lesson10_retired import close_or_play_on
from cardgrid.classroom.lessons.lesson10_tables import (
    HIDDEN,
    MINE,
    TABLE,
    THEIRS,
    both,
    family,
    margin,
    other_seat,
    risk,
    table,
)
from cardgrid.engine.scoring import is_doubled
from cardgrid.i18n import say

__all__ = [
    "cliff",
    "close_or_play_on",
    "family",
    "more_rivals",
    "other_seat",
    "patience",
    "reply",
    "risk",
    "same_lead",
    "table",
    "to_win",
]


@prediction("10.asleep")
def _asleep() -> Guess:
    mean = HIDDEN.expect(lambda card: margin(MINE, THEIRS + card))
    return Guess(
        say("You close against this sleeping rival. What is your margin, on average?"),
        mean,
        why=say("That is less than your lead: two unlikely cards cost you a lot."),
    )


@prediction("10.reply")
def _reply() -> Guess:
    options = {
        "swap B2": say("On the 7: it is my worst card"),
        "swap B3": say("On the face-down card"),
    }
    return Guess(
        say("You are Player 2 now. Where do you put the −1?"),
        options[advise(other_seat()).best],
        options=list(options.values()),
        why=say(
            "On the 7 your expected score is lower. But on the face-down card you score exactly "
            "18, "
            "and a tie doubles the closer for certain."
        ),
    )


@prediction("10.crowd")
def _crowd() -> Guess:
    return Guess(
        say(
            "You close at a table of eight. Each rival, independently, matches or beats your score "
            "one time in ten. What is the probability that you are doubled?"
        ),
        1 - Fraction(9, 10) ** 7,
        percent=True,
        digits=0,
        why=say("You are the favourite against each of the seven, and not against all of them."),
    )


@prediction("10.win")
def _win() -> Guess:
    close, _ = both("win", totals=(65, 95))
    return Guess(
        say("You close with 18. What is your probability of winning the game?"),
        close.value,
        percent=True,
        why=say(
            "Even doubled, you end on 101. Your rival cannot score less than 8, so ends on 103 or "
            "more."
        ),
    )


# Hints that several exercises share.
def _hint_tie_missed() -> str:
    return say("The closer must be strictly the lowest. What happens on a tie?")


def _hint_no_doubling() -> str:
    return say("That leaves out the doubling. In which cases is the closer's score doubled?")


@exercise("10.tie")
def _tie() -> Number:
    score = 12
    own_score_only = say(
        "That comes from your own score alone. The margin is your rival's score minus yours."
    )
    return Number(
        margin(score, score),
        wrong={
            0: _hint_tie_missed(),
            score: say(
                "The size is right. But the margin is your rival's score minus yours: "
                "who came off worse?"
            ),
            2 * score: own_score_only,
            -2 * score: own_score_only,
        },
        hint=say("First decide whether you are doubled. Then take your score from your rival's."),
        why=say(
            "One more point for your rival, and your margin would have been +1. That is the cliff."
        ),
    )


@exercise("10.bear")
def _bear() -> Number:
    score, lead = 20, 3
    return Number(
        Fraction(lead, score),
        wrong={
            Fraction(1, 2): say(
                "That would be so if you stood to gain as much as to lose. "
                "How much does doubling cost you?"
            ),
            Fraction(lead, 2 * score): say(
                "Doubled, you score 40. But you would have scored some of that anyway: "
                "how much is extra?"
            ),
            Fraction(lead, score + lead): say(
                "It is your own score that is doubled, not your rival's."
            ),
            Fraction(score, lead): say(
                "A probability cannot be more than 1. Is your fraction the right way up?"
            ),
            1 - Fraction(lead, score): say("That is the probability of not being doubled."),
        },
        hint=say(
            "Put the numbers into the formula for the expected margin, and ask which probability "
            "makes it "
            "zero."
        ),
        why=say("You can be the favourite by five to one, and still lose points by closing."),
    )


@exercise("10.seat")
def _seat() -> ListOf:
    closer, showing, highest, drawn, hidden = 15, 13, 9, 2, (0, 12)
    gamble = [showing - highest + drawn + card for card in hidden]
    sure = -margin(closer, showing + drawn)
    risky = Fraction(sum(-margin(closer, score) for score in gamble), len(gamble))
    mean = sum(gamble) // len(gamble)
    return ListOf(
        [sure, risky],
        wrong={
            (0, closer - mean): _hint_no_doubling(),
            (0, risky): _hint_tie_missed(),
            (sure, -margin(closer, mean)): say(
                "The first is right. For the second you used the mean card, but there is a cliff: "
                "find the margin for the 0 and for the 12, then average."
            ),
            (showing + drawn, mean): say(
                "Those are your own expected scores. Now take them from the closer's score, case "
                "by "
                "case, with any doubling."
            ),
            (-sure, -risky): say("Those are the closer's margins. You are in the other seat."),
        },
        hint=say(
            "The first move gives one sure score. The second gives two possible ones. "
            "For each, ask whether the closer is doubled."
        ),
        why=say(
            "The 9 would give you the lower expected score, 12 against 15, but making sure of the "
            "doubling is worth more."
        ),
    )


@exercise("10.bid")
def _bid() -> Number:
    risks = [Fraction(1, 10), Fraction(1, 5), Fraction(1, 2)]
    lowest = prod(1 - each for each in risks)
    return Number(
        lowest,
        wrong={
            1 - sum(risks): say(
                "Adding the risks counts twice the cases where two firms beat you. "
                "What must all three do for you to win?"
            ),
            1 - lowest: say("That is the probability that you lose the job."),
            prod(risks): say("That is the probability that all three beat you."),
            1 - prod(risks): say("One firm is enough to beat you. It does not take all three."),
            1 - max(risks): say(
                "That counts only the most dangerous firm. The others can win too."
            ),
            Fraction(1, 4): say("There are four firms, but they are not equally likely to win."),
        },
        hint=say("For each firm, find the probability that its price is above yours."),
        why=say("No firm is the favourite against you, and yet you usually lose."),
    )


@exercise("10.dice")
def _dice() -> Number:
    def above(gap: int, rivals: int = 3) -> Fraction:
        """The probability that every rival rolls at least `gap` more than you."""
        return sum((Fraction(7 - gap - mine, 6) ** rivals for mine in range(1, 7)), Fraction()) / 6

    return Number(
        above(1),
        within=0.015,
        wrong={
            above(0): say("You have counted ties as wins. Your roll must be strictly the lowest."),
            above(1, rivals=1): say("That is against one rival. Roll a die for each of the three."),
            above(1, rivals=2): say(
                "That is against two rivals. Roll a die for each of the three."
            ),
            Fraction(1, 4): say("That would be so if somebody always won. What about ties?"),
            1 - above(1): say("That is the share of the games that you do not win."),
        },
        hint=say(
            "In each game, roll four dice, and count a win if yours is below the lowest of the "
            "others. Divide the wins by the number of games."
        ),
        why=say("It is less than one in four, because a tie for lowest leaves no winner."),
    )


@exercise("10.last")
def _last() -> Number:
    ahead, mine, theirs = 92 - 74, 16, (10, 15, 16, 20, 22)
    wins = [ahead + margin(mine, score) > 0 for score in theirs]
    safe = [not is_doubled(mine, score, TABLE.rules) for score in theirs]
    doubled_as_lost = say(
        "Being doubled is not the same as losing the game. "
        "Add up both totals in each of the five cases."
    )
    return Number(
        Fraction(sum(wins), len(theirs)),
        wrong={
            Fraction(sum(safe), len(theirs)): doubled_as_lost,
            Fraction(sum(safe) + 1, len(theirs)): doubled_as_lost,
            1: _hint_no_doubling(),
        },
        hint=say("For each of the five cases, write down both new totals. The lower one wins."),
        why=say("You are doubled three times in five, and yet you win four times in five."),
    )
