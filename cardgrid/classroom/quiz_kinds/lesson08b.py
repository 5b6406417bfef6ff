"""Questions on fair experiments, and on choosing the best of many."""

from fractions import Fraction

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("08b.confounding", phrase("Confounding"))
def _confounding(pick: Pick) -> Question:
    many, few = pick([200, 300, 400]), 50
    good, bad = Fraction(pick(range(60, 86)), 100), Fraction(pick(range(10, 23)), 50)
    return Question(
        say(
            "The table gives a bot’s games, by the player who sat before it. If lots were drawn, "
            "it would sit after each of them in half of its games. Estimate the share of games "
            "that it would then win."
        ),
        (good + bad) / 2,
        table=[
            [say("Sitting after"), "Dan", "Cleo"],
            [say("Games played"), many, few],
            [say("Games won"), many * good, few * bad],
        ],
        wrong=[
            (
                (many * good + few * bad) / (many + few),
                say("That is its share in these games, most of which it played after Dan."),
            ),
            (good + bad, say("Each seat counts for only half of the games.")),
            (good - bad, say("That is the difference that the seat makes.")),
        ],
        hint=say("Find its share of wins in each seat first."),
        working=say("Give the two seats the same weight:")
        + f" ({many * good}/{many} + {few * bad}/{few}) / 2",
    )


@quiz_kind("08b.curse", phrase("The winner’s curse"))
def _curse(pick: Pick) -> Question:
    n, bonus = pick(range(3, 8)), pick(range(4, 13))
    lucky = 1 - Fraction(1, 2) ** n
    return Question(
        say(
            "In a contest, each of {n} equal players tosses a fair coin, and scores {bonus} points "
            "for heads and none for tails. One with the best score is crowned, and tosses again. "
            "By how many points do you expect the champion’s score to fall?",
            n=n,
            bonus=bonus,
        ),
        bonus * lucky - Fraction(bonus, 2),
        wrong=[
            (bonus * lucky, say("That is the expected winning score. Take away the new toss’s.")),
            (0, say("The champion’s first toss is no ordinary toss: it was chosen as the best.")),
            (bonus * (1 - lucky), say("That is how far the winning score is from a perfect one.")),
        ],
        hint=say("The champion has heads, unless every player has tails."),
        working=say("Take the expected score of a new toss from the expected winning score:")
        + f" {bonus} × (1 − (1/2)^{n}) − {bonus}/2",
    )


@quiz_kind("08b.alarms", phrase("False alarms"))
def _alarms(pick: Pick) -> Question:
    n, alarm = pick(range(6, 19)), Fraction(pick([2, 4, 5]), 100)
    none = (1 - alarm) ** n
    return Question(
        say(
            "You test {n} useless changes to your bot, independently. Each test gives a false "
            "alarm with probability {p}. What is the probability of at least one false alarm?",
            n=n,
            p=figure(alarm),
        ),
        1 - none,
        wrong=[
            (n * alarm, say("That is the expected number of false alarms, not a probability.")),
            (none, say("That is the probability of no false alarm at all. One step to go.")),
            (
                n * alarm * none / (1 - alarm),
                say("That is the probability of exactly one false alarm. Two or more count too."),
            ),
        ],
        hint=say("First find the probability that no test gives a false alarm."),
        working=f"1 − {figure(1 - alarm)}^{n}",
    )
