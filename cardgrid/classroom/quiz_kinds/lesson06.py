"""Questions on conditional probability and total probability."""

from fractions import Fraction

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("06.next", phrase("Given what you have seen"))
def _next(pick: Pick) -> Question:
    seen, value, gone = pick(range(31, 80)), pick(range(7, 13)), pick(range(2, 8))
    return Question(
        say(
            "A deck has 150 cards, and ten of them are {value}s. You have seen {seen} cards, "
            "among them {gone} of the {value}s. The pile has never been reshuffled. What is the "
            "probability that the next card drawn is worth {value}?",
            value=value,
            seen=seen,
            gone=gone,
        ),
        Fraction(10 - gone, 150 - seen),
        wrong=[
            (Fraction(10, 150), say("That is for a full deck. Use what you have seen.")),
            (Fraction(10 - gone, 150), say("The cards that you have seen leave the total too.")),
            (Fraction(10, 150 - seen), say("Some cards of that value have gone already.")),
            (
                Fraction(gone, seen),
                say("The next card comes from the cards that you have not seen."),
            ),
        ],
        hint=say("Make two counts: the unseen cards of that value, and all the unseen cards."),
        working=say("Every unseen card is equally likely to come next:")
        + f" (10 − {gone}) / (150 − {seen})",
    )


@quiz_kind("06.table", phrase("A conditional probability"))
def _table(pick: Pick) -> Question:
    both, closed, won, neither = pick(range(11, 50), 4)
    rounds = both + closed + won + neither
    return Question(
        say(
            "The table sorts a player’s rounds. One of them is picked at random. A is the event "
            "“she won the round”, and B is “she ended the round”. Find P(A | B), the probability "
            "of A given B."
        ),
        Fraction(both, both + closed),
        table=[
            [say("Rounds"), say("She won"), say("She lost")],
            [say("She ended it"), both, closed],
            [say("A rival ended it"), won, neither],
        ],
        wrong=[
            (Fraction(both, both + won), say("That is the probability of B given A.")),
            (Fraction(both, rounds), say("That is P(A ∩ B). Count only within B.")),
            (Fraction(both + won, rounds), say("That is P(A). It makes no use of B.")),
        ],
        hint=say("Cross out the rounds in which B did not happen, then count again."),
        working=say("P(A | B) = P(A ∩ B) / P(B)") + f" = {both} / ({both} + {closed})",
    )


@quiz_kind("06.independent", phrase("Independent events"))
def _independent(pick: Pick) -> Question:
    a, b = Fraction(pick(range(15, 50, 5)), 100), Fraction(pick([2, 3, 4, 6, 7, 8]), 10)
    return Question(
        say(
            "The events A and B are independent, with P(B) = {b} and P(A ∩ B) = {both}. "
            "What is the probability that A happens and B does not?",
            b=figure(b),
            both=figure(a * b),
        ),
        a * (1 - b),
        wrong=[
            (a, say("That is P(A). It makes no use of B.")),
            (b - a * b, say("That is the probability that B happens and A does not.")),
            (1 - a * b, say("That is the probability that they do not both happen.")),
        ],
        hint=say("For independent events, P(A ∩ B) = P(A) × P(B). Find P(A) first."),
        working=say("Divide to find P(A), then take away P(A ∩ B):")
        + f" {figure(a * b)} / {figure(b)} − {figure(a * b)}",
    )


@quiz_kind("06.total", phrase("Total probability"))
def _total(pick: Pick) -> Question:
    p = Fraction(pick([2, 3, 4, 6, 7, 8]), 10)
    after, before = Fraction(pick(range(45, 70)), 100), Fraction(pick(range(21, 36)), 100)
    return Question(
        say(
            "The pile has been reshuffled with probability {p}. If it has, the next card is high "
            "with probability {after}. If it has not, the next card is high with probability "
            "{before}. What is the probability that the next card is high?",
            p=figure(p),
            after=figure(after),
            before=figure(before),
        ),
        p * after + (1 - p) * before,
        wrong=[
            ((after + before) / 2, say("The two cases are not equally likely.")),
            (after + before, say("Multiply along each path before you add.")),
            (p * after, say("That is one path. A high card can come in the other case too.")),
            (
                p * before + (1 - p) * after,
                say("Each case has been given the other’s probability."),
            ),
        ],
        hint=say("Draw the tree. Multiply along each path, then add the paths that you want."),
        working=say("By the law of total probability:")
        + f" {figure(p)} × {figure(after)} + {figure(1 - p)} × {figure(before)}",
    )


@quiz_kind("06.mean", phrase("The mean of what is left"))
def _mean(pick: Pick) -> Question:
    seen = pick(range(35, 75))
    points = pick(range(2 * seen, 4 * seen))
    return Question(
        say(
            "The 150 cards of a deck add up to 760 points. You have seen {seen} cards, which add "
            "up to {points}. The pile has never been reshuffled. What is the expected value of "
            "one of your face-down cards?",
            seen=seen,
            points=points,
        ),
        Fraction(760 - points, 150 - seen),
        wrong=[
            (Fraction(760, 150), say("That is for a full deck. Use what you have seen.")),
            (Fraction(points, seen), say("That is the mean of the cards that you have seen.")),
            (Fraction(760 - points, 150), say("The cards that you have seen leave the total too.")),
            (Fraction(760, 150 - seen), say("The points that you have seen are gone too.")),
        ],
        hint=say("How many points are still unseen, and how many cards share them?"),
        working=say("Share the unseen points among the unseen cards:")
        + f" (760 − {points}) / (150 − {seen})",
    )
