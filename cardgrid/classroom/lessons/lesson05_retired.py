"""The exercise that only earlier copies of lesson 05 ask."""

from fractions import Fraction
from statistics import mean

from cardgrid.classroom import Number, exercise
from cardgrid.classroom.lessons.lesson05_charts import draw_cost
from cardgrid.classroom.lessons.seeded_deals import CARD
from cardgrid.i18n import say
from cardgrid.odds import Distribution


@exercise("05.toy")
def _toy() -> Number:
    toy = Distribution([0, 4, 11])
    kept = [value for value in toy if value < toy.mean]
    return Number(
        draw_cost(toy.mean, toy),
        wrong={
            toy.mean: say("That is the cost if you keep whatever you draw. Would you keep the 11?"),
            mean(kept): say(
                "That is the average of the cards you keep. Sometimes you draw the 11: "
                "what does the cell cost then?"
            ),
            Fraction(sum(kept), len(toy)): say(
                "Refusing the 11 isn’t free: you are left with the face-down card."
            ),
            (mean(kept) + toy.mean) / 2: say(
                "Keeping and refusing are not equally likely. "
                "How many of the three cards do you keep?"
            ),
            toy.expect(lambda value: 0 if value == 0 else toy.mean): say(
                "Once you have drawn the 4, your only other option is the face-down card. "
                "Which is lower?"
            ),
            draw_cost(CARD.mean, toy): say(
                "Nearly. The face-down card comes from this deck too: use this deck’s mean."
            ),
        },
        hint=say(
            "Find the mean of the face-down card. "
            "For each card that you could draw, take the lower of the two. Then average."
        ),
        why=say("Decide at the tips of the tree first, then average your way back."),
    )
