"""What only earlier copies of lesson 10 use."""

from fractions import Fraction

from cardgrid.classroom import Chart, Guess, Number, control, exercise, prediction, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.lesson10_charts import compared, verdict
from cardgrid.classroom.lessons.lesson10_tables import (
    HIDDEN,
    MINE,
    TABLE,
    THEIRS,
    against,
    table_with,
)
from cardgrid.engine.grid import DOWN, Grid
from cardgrid.i18n import number, percent, say
from cardgrid.odds import face_down

# The rival's grid with other totals. Each keeps one card down, a highest card of 7, and no pair.
RIVALS = (
    "2 0 2 -1 / 1 7 0 0 / 0 ? 1 3",
    "2 0 2 -1 / 1 7 0 2 / 0 ? 1 3",
    "4 0 2 -1 / 1 7 0 2 / 0 ? 1 3",
    "4 0 4 -1 / 1 7 0 2 / 0 ? 1 3",
    "4 0 4 -1 / 3 7 0 2 / 0 ? 1 3",
    "4 0 4 -1 / 3 7 0 2 / 0 ? 1 5",
    "4 0 4 -1 / 3 7 0 2 / 0 ? 3 5",
    "4 0 4 -1 / 3 7 0 4 / 0 ? 3 5",
    "6 0 4 -1 / 3 7 0 4 / 0 ? 3 5",
    "6 0 6 -1 / 3 7 0 4 / 0 ? 3 5",
    "6 0 6 -1 / 5 7 0 4 / 0 ? 3 5",
)


def _lead(rival: str) -> Fraction:
    grid = Grid(rival)
    hidden = face_down(table_with(grids=[TABLE.grid, grid])).mean
    return grid.showing + grid.count(DOWN) * hidden - MINE


@prediction("10.lead")
def _enough() -> Guess:
    too_small = [_lead(r) for r in RIVALS if against(r)[0].value < against(r)[1].value]
    options = [say("3 points are enough"), say("4 to 6 points"), say("More than 6 points")]
    answer = options[sum(max(too_small, default=0) > limit for limit in (3, 6))]
    return Guess(
        say("About how big a lead do you need before closing with 18 beats playing on?"),
        answer,
        options=options,
        why=say(
            "The chart shows how much more. Its line is the expert's estimate, so the crossing is "
            "only roughly known."
        ),
    )


@exercise("10.rule")
def _rule() -> Number:
    showing, down, highest = 14, 2, 8
    total = showing + 5 * down
    at_best = total - highest + min(HIDDEN)
    no_last_turn = say("Your rival still has a last turn. Imagine the best that it could bring.")
    not_replaced = say("You have taken away the 8. Which card goes in its place?")
    down_cards_missed = say("Count each of the two face-down cards as 5.")
    return Number(
        at_best - 1,
        wrong={
            at_best: say("That is your rival's imagined score. Is it enough to equal it?"),
            total - 1: no_last_turn,
            total: no_last_turn,
            total - highest - 1: not_replaced,
            total - highest: not_replaced,
            at_best - 1 - 5: down_cards_missed,
            at_best - 1 - 5 * down: down_cards_missed,
        },
        hint=say(
            "Start from what your rival shows. Add the face-down cards, swap the highest card for "
            "a −2, then stay below."
        ),
        why=say("That is a lead of 11 points. Being a little ahead is not enough."),
    )


def close_or_play_on() -> Control:
    """Closing and playing on, against the rival's total."""
    rivals = {Grid(rival).showing: rival for rival in RIVALS}
    pairs = {showing: against(rival) for showing, rival in rivals.items()}

    def draw(showing: int) -> Chart:
        close, play_on = pairs[showing]
        facts = {
            "lead": number(_lead(rivals[showing])),
            "verdict": verdict(close, play_on),
            "close": number(close.value, 1, signed=True),
            "risk": percent(close.doubled or 0),
            "open": number(play_on.value, 1, signed=True),
            "error": number(play_on.error, 1),
        }
        chart = Chart(
            say("With a lead of about {lead}: {verdict}", **facts),
            x=say("Rival's face-up total (highest card 7, one card down)"),
            y=say("Your expected margin"),
            text=say(
                "Closing is worth {close} (an exact value, rounded), and is doubled {risk} of the "
                "time. Playing on is worth about {open} ± {error}.",
                **facts,
            ),
        )
        return compared(chart, pairs, float("inf")).mark(say("here"), x=showing)

    return control(draw, showing=slider(say("Your rival shows"), list(rivals), start=THEIRS))
