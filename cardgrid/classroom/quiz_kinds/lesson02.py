"""Questions on one card: its distribution, expected value, standard deviation and quartiles."""

from fractions import Fraction
from math import sqrt

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("02.chance", phrase("The probability of a low card"))
def _chance(pick: Pick) -> Question:
    lost, top = pick(range(8, 20)), pick(range(2, 9))
    cards, left = 15 + 10 * top, 150 - lost
    return Question(
        say(
            "A full deck has 150 cards: five −2s, ten −1s, fifteen 0s, and ten each of 1 to 12. "
            "This one has lost {lost} cards, all of them 11s or 12s. X is the value of a card "
            "picked from it at random. Find P(0 ≤ X ≤ {top}).",
            lost=lost,
            top=top,
        ),
        Fraction(cards, left),
        wrong=[
            (
                Fraction(top + 1, 15),
                say("The values are not equally likely. Count cards, not values."),
            ),
            (Fraction(cards, 150), say("The lost cards are no longer in the deck.")),
            (Fraction(cards - 10, left), say("The sign ≤ takes in the value at the end too.")),
        ],
        hint=say("Count the cards that will do, then all the cards that are left."),
        working=say("Every card that is left is equally likely.")
        + f" P(0 ≤ X ≤ {top}) = (15 + {top} × 10) / (150 − {lost})",
    )


@quiz_kind("02.mean", phrase("The expected value of a card"))
def _mean(pick: Pick) -> Question:
    values = [pick([-2, -1]), *sorted(pick(range(2, 13), 3))]
    counts = pick(range(2, 10), 4)
    total, cards = sum(v * n for v, n in zip(values, counts, strict=True)), sum(counts)
    terms = " + ".join(f"{figure(v)} × {n}" for v, n in zip(values, counts, strict=True))
    return Question(
        say(
            "A pile holds the cards in the table. X is the value of a card picked from it at "
            "random. Find the expected value E(X)."
        ),
        Fraction(total, cards),
        table=[[say("Value"), *values], [say("Number of cards"), *counts]],
        wrong=[
            (
                Fraction(sum(values), 4),
                say("Some values have more cards. Weight each one by its probability."),
            ),
            (
                Fraction(total, 4),
                say("Divide by the number of cards, not by the number of values."),
            ),
            (total, say("That is the total of the pile. Share it among the cards.")),
            (
                Fraction(total - 2 * values[0] * counts[0], cards),
                say("A negative card lowers the total."),
            ),
        ],
        hint=say("Multiply each value by its probability, then add."),
        working=say("The expected value is the total of the pile, shared among its cards.")
        + f" E(X) = ({terms}) / {cards}",
    )


@quiz_kind("02.spread", phrase("The standard deviation of a card"))
def _spread(pick: Pick) -> Question:
    values = sorted(pick(range(1, 13), 3))
    chances = [Fraction(n, 10) for n in pick(pick([(1, 2, 7), (1, 3, 6), (1, 4, 5), (2, 3, 5)]), 3)]
    law = list(zip(values, chances, strict=True))
    mean = sum((v * p for v, p in law), Fraction(0))
    variance = sum(p * (v - mean) ** 2 for v, p in law)
    terms = " + ".join(f"{figure(p)} × ({v} − {figure(mean)})²" for v, p in law)
    return Question(
        say(
            "The table gives the distribution of a card’s value X. Its expected value is E(X) = "
            "{mean}. "
            "Find its standard deviation σ(X).",
            mean=figure(mean),
        ),
        sqrt(variance),
        table=[["x", *values], ["P(X = x)", *chances]],
        wrong=[
            (variance, say("That is the variance. One step is left.")),
            (
                sqrt(variance + mean**2),
                say("Square the gaps from E(X), not the values themselves."),
            ),
            (
                sqrt(sum((v - mean) ** 2 for v in values) / 3),
                say("Weight each squared gap by its probability."),
            ),
            (
                sum(p * abs(v - mean) for v, p in law),
                say("Square the gaps before you take their mean."),
            ),
        ],
        hint=say("Find the variance first: the mean of the squared gaps from E(X)."),
        working=f"V(X) = {terms} = {figure(variance)}. σ(X) = √{figure(variance)}",
    )


@quiz_kind("02.quartiles", phrase("The quartiles of some scores"))
def _quartiles(pick: Pick) -> Question | None:
    values, counts = sorted(pick(range(3, 61), 7)), [pick(range(1, 10)) for _ in range(7)]
    scores = [value for value, count in zip(values, counts, strict=True) for _ in range(count)]
    if len(scores) % 4 != 3:  # for other sizes, textbooks do not agree on the quartiles
        return None
    place = (len(scores) + 1) // 4
    first, median, third = (scores[n * place - 1] for n in (1, 2, 3))
    return Question(
        say(
            "The table gives a player’s scores in {rounds} rounds. Find their interquartile "
            "range, Q₃ − Q₁.",
            rounds=len(scores),
        ),
        third - first,
        table=[[say("Score"), *values], [say("Rounds"), *counts]],
        wrong=[
            (
                values[-1] - values[0],
                say("That is the whole range. You want that of the middle half."),
            ),
            (values[5] - values[1], say("Some scores came more often. Count rounds, not values.")),
            (median, say("That is the median. You want the gap between the two quartiles.")),
            (2 * place, say("Subtract the scores that stand at those places, not the places.")),
        ],
        hint=say(
            "Add up the rounds from the left, until you reach a quarter, then three quarters."
        ),
        working=say(
            "In order, the quartiles are the scores at places {low} and {high}.",
            low=place,
            high=3 * place,
        )
        + f" Q₃ − Q₁ = {third} − {first}",
    )


@quiz_kind("02.run", phrase("After a bad start"))
def _run(pick: Pick) -> Question:
    flips, seen, value = pick(range(20, 51, 5)), pick(range(4, 10)), pick(range(9, 13))
    mean = Fraction(507, 100)
    return Question(
        say(
            "You will flip {flips} cards, each from a full, shuffled deck whose mean is {mean}. "
            "The first {seen} are all {value}s. What do you now expect the mean of all "
            "{flips} to be?",
            flips=flips,
            mean=figure(mean),
            seen=seen,
            value=value,
        ),
        (seen * value + (flips - seen) * mean) / flips,
        wrong=[
            (mean, say("Good luck is never due: the next cards do not make up for the first.")),
            ((value + mean) / 2, say("The two groups of cards are not of the same size.")),
            (
                seen * value / flips + mean,
                say("The cards already flipped are among the total number."),
            ),
        ],
        hint=say("Add the points that you have to those that you expect from the other flips."),
        working=say(
            "The flips to come are independent of the first ones, and keep their expected value:"
        )
        + f" ({seen} × {value} + {flips - seen} × {figure(mean)}) / {flips}",
    )
