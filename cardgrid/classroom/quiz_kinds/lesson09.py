"""Questions on the value of information."""

from fractions import Fraction

from cardgrid.classroom.lessons import lesson09_hints as hints
from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("09.look", phrase("What is a look worth?"))
def _look(pick: Pick) -> Question | None:
    values = pick(range(3)), pick(range(7, 11)), pick(range(11, 16))
    chances = [Fraction(n, 10) for n in pick(pick([(2, 3, 5), (1, 4, 5), (3, 3, 4)]), 3)]
    law = list(zip(values, chances, strict=True))
    held, mean = pick(range(values[0] + 1, values[1])), sum(v * p for v, p in law)
    if held >= mean:  # so that everyone would cover the card without a look
        return None
    knowing = sum(min(v, held) * p for v, p in law)
    terms = " + ".join(f"{figure(p)} × {min(v, held)}" for v, p in law)
    return Question(
        say(
            "Your face-down card follows the table. You hold a card worth {held}, and may put it "
            "on that card or throw it away. Then the game ends, and low is good. How many points "
            "is it worth to look before you choose?",
            held=held,
        ),
        held - knowing,
        table=[[say("Value"), *values], [say("Probability"), *chances]],
        wrong=[
            (knowing, hints.score_not_saving()),
            (mean - knowing, hints.no_blind_move()),
            (
                held - values[0],
                say("That is what you save when the card is the low one. How often is it?"),
            ),
        ],
        hint=hints.two_means(),
        working=say(
            "The hidden card has an expected value of {mean}, so without a look you cover it. With "
            "a look you keep the lower card:",
            mean=figure(mean),
        )
        + f" {held} − ({terms})",
    )


@quiz_kind("09.forecast", phrase("A perfect forecast"))
def _forecast(pick: Pick) -> Question | None:
    rain, tent, goods = (
        Fraction(pick(range(2, 9)), 20),
        pick(range(40, 95, 5)),
        pick(range(100, 260, 20)),
    )
    if rain * goods >= tent:  # so that nobody hires the tent without a forecast
        return None
    return Question(
        say(
            "The probability of rain on market day is {rain}. Hiring a tent costs €{tent}. Without "
            "one, rain ruins €{goods} of goods. How many euros is a forecast worth, if it is never "
            "wrong?",
            rain=figure(rain),
            tent=tent,
            goods=goods,
        ),
        rain * (goods - tent),
        wrong=[
            (rain * tent, hints.score_not_saving()),
            (tent - rain * tent, hints.tent()),
            (goods - tent, say("That is what you save on a rainy day. How often does it rain?")),
        ],
        hint=say(
            "Find your best expected cost with no forecast. Then find it when you know the weather "
            "before you decide."
        ),
        working=say(
            "With no forecast, the risk costs less than the tent. With one, you hire the tent only "
            "for rain:"
        )
        + f" {figure(rain)} × {goods} − {figure(rain)} × {tent}",
    )


@quiz_kind("09.pair", phrase("The pair value of a look"))
def _pair(pick: Pick) -> Question:
    high = pick(range(2, 12))
    low, card = pick(range(1, high)), pick(range(max(high + 1, 8), 13))
    chance, before = Fraction(1, 15), low + high + card
    after = Fraction(low + 2 * card, 2)
    return Question(
        say(
            "A column holds the cards {low} and {high}, and a face-down card. Your next draw will "
            "be worth {card}. If you look and find the same value, which has probability 1/15, you "
            "can make a pair by covering another card. A column costs its sum, or half its sum if "
            "it holds a pair. What is the expected saving from making that pair?",
            low=low,
            high=high,
            card=card,
        ),
        chance * (before - after),
        wrong=[
            (
                before - after,
                say("That is what you save when the two cards match. How often do they?"),
            ),
            (
                chance * (before - Fraction(high + 2 * card, 2)),
                say("You covered the lower card. Which would you rather be rid of?"),
            ),
            (chance * after, hints.what_you_save()),
        ],
        hint=say("Suppose that they match. Find the column’s cost without the pair, and with it."),
        working=say("Cover the higher card, and multiply the saving by its probability:")
        + f" (({low} + {high} + {card}) − ({low} + {card} + {card}) / 2) / 15",
    )
