"""What only earlier copies of lesson 11 use, and a hint that today's shares with them."""

from fractions import Fraction

from cardgrid.classroom import ListOf, Number, exercise
from cardgrid.classroom.lessons.lesson11_charts import CARD, MEAN, gains_of
from cardgrid.i18n import say


def hint_wrong_sign() -> str:
    return say("The size is right. But a mistake raises the forecast, so it is a gain below zero.")


def _mean_skill(limit: int) -> Fraction:
    return CARD.expect(lambda card: gains_of(True, card, card <= limit, 0)[2])


@exercise("11.three")
def _three() -> ListOf:
    deck = (0, 3, 9)
    forecast = Fraction(sum(deck), len(deck))
    real_deck = say("That uses the real deck's mean. What is the mean of this toy deck?")
    return ListOf(
        [forecast - card for card in deck],
        wrong={
            tuple(card - forecast for card in deck): say(
                "The sizes are right. But a low card is good luck: "
                "take the forecast before, minus the forecast after."
            ),
            tuple(deck[1] - card for card in deck): say(
                "The forecast is the mean of the three cards, not the middle one."
            ),
            tuple(5 - card for card in deck): real_deck,
            tuple(MEAN - card for card in deck): real_deck,
        },
        hint=say(
            "Before the flip, the forecast is the mean card. "
            "After it, the forecast is the card itself."
        ),
        why=say(
            "Two cards in three are lucky, but the third is very unlucky. What do they add up to?"
        ),
    )


@exercise("11.fussy")
def _fussy() -> Number:
    skill, slips = _mean_skill(2), (3, 4, 5)
    return Number(
        skill,
        wrong={
            -skill: hint_wrong_sign(),
            skill / CARD[3]: say(
                "You have added her three mistakes. Weigh each by the probability of drawing that "
                "card."
            ),
            skill / CARD[3] / len(slips): say(
                "That is for a turn on which she goes wrong. On most turns she does not."
            ),
            0: say(
                "It is luck that averages zero. She throws away some cards that she should keep."
            ),
        },
        hint=say(
            "She throws away a 3, a 4 and a 5. Each time, the forecast goes from that card up to "
            "the mean card, 76/15. Ten cards in 150 have each value."
        ),
        why=say(
            "That is for one cell and one turn. In a real round, later turns bring better cards, "
            "and being this fussy pays."
        ),
    )
