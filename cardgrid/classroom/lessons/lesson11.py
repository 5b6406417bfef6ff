"""Lesson 11: bad luck or bad play?"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

from cardgrid import bots
from cardgrid.analysis.review import Review, review
from cardgrid.classroom import Guess, ListOf, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson11_charts import (
    CARD,
    MEAN,
    SPREAD,
    START,
    accounts,
    gains_of,
    how_long,
    long_run,
    one_turn,
    round_by_round,
)
from cardgrid.classroom.lessons.lesson11_retired import hint_wrong_sign
from cardgrid.engine.game import Game
from cardgrid.i18n import number, say, say_as
from cardgrid.widgets.autosave import LESSON_SEEDS

__all__ = ["accounts", "how_long", "long_run", "one_turn", "round_by_round", "upset"]

LESSON_SEEDS.add(11)  # the notebook's table resumes, so that Run All reviews what was played


@cache
def _ahead(limit: int, turns: int) -> float:
    """The probability of scoring less than forecast, for one who keeps cards up to `limit`."""
    refused = 1 - CARD.at_most(limit)
    one = {card: float(CARD[card] * ((card <= limit) + refused)) for card in CARD}
    totals: dict[int, float] = {0: 1.0}
    for _ in range(turns):
        after: dict[int, float] = defaultdict(float)
        for (total, p), (card, q) in product(totals.items(), one.items()):
            after[total + card] += p * q
        totals = after
    return sum(p for total, p in totals.items() if total < turns * START)


def upset() -> Review:
    """The review of the lesson's simulated game, which is worked out only once."""
    return _reviewed((say_as("a bot's name", "Picky"), say_as("a bot's name", "Easy")))


@cache
def _reviewed(names: tuple[str, str]) -> Review:
    players, game = [bots.threshold(2), bots.threshold(4)], Game(names, seed=24)
    while not game.over:
        game = game.play(players[game.position.turn](game.position))
    return review(game)


@prediction("11.who")
def _who() -> Guess:
    ada, bo = sum(gains_of(True, 11, False, 12)[::2]), sum(gains_of(False, 0, False, 0)[::2])
    options = ["Ada", "Bo", say("They played equally well")]
    answer = options[2 if ada == bo else ada < bo]
    return Guess(
        say("Who played better?"),
        answer,
        options=options,
        why=say(
            "She scored eight points more, and made no mistake: a draw costs less than the 4, on "
            "average."
        ),
    )


@prediction("11.careless")
def _careless() -> Guess:
    def luck(drawn: int) -> Fraction:
        return CARD.expect(lambda hidden: sum(gains_of(True, drawn, drawn <= 9, hidden)[1::2]))

    mean = CARD.expect(luck)
    options = [say("Below zero"), say("Zero"), say("Above zero")]
    answer = options[(mean >= 0) + (mean > 0)]
    why = say("However badly he plays, the cards have nothing against him.")
    return Guess(
        say("Over very many turns, what is this careless player's mean luck?"),
        answer,
        options=options,
        why=why,
    )


@prediction("11.game")
def _game() -> Guess:
    winner = upset().players[1]
    question = say(
        "Easy won by {margin} points. How many points did luck give Easy?",
        margin=number(winner.result),
    )
    return Guess(
        question,
        winner.luck,
        digits=0,
        why=say(
            "That is the expert's estimate. It is more than the whole win: with even cards, Easy "
            "would have lost."
        ),
    )


@exercise("11.nine")
def _nine() -> Number:
    mean, drawn, hidden = 5, 9, 12
    hindsight = say(
        "That uses the 12, which you could not see. "
        "What did you expect the face-down card to be when you chose?"
    )
    return Number(
        mean - drawn,
        wrong={
            hidden - drawn: hindsight,
            drawn - hidden: hindsight,
            drawn - mean: hint_wrong_sign(),
            MEAN - drawn: say("That uses the deck's own mean. Here, take it to be exactly 5."),
            0: say("Zero is for the best move. With a 9 in hand, was there a better one?"),
            START - drawn: say(
                "That includes the bad luck of drawing a 9. "
                "Start from the forecast with the 9 already in your hand."
            ),
        },
        hint=say(
            "What was the forecast with the 9 in hand, if you played well? "
            "And what was it after your move?"
        ),
        why=say(
            "The 12 plays no part: you could not have known. "
            "It worked out well, and it was still a mistake."
        ),
    )


@exercise("11.bus")
def _bus() -> ListOf:
    bike, quick, slow, jam = 14, 10, 40, Fraction(1, 5)
    bus, middle = (1 - jam) * quick + jam * slow, Fraction(quick + slow, 2)
    luck, skill = bus - quick, bike - bus
    return ListOf(
        [luck, skill],
        wrong={
            (skill, luck): say("The right numbers, but luck comes first."),
            (-luck, -skill): say(
                "The sizes are right. A gain is the forecast before, minus the forecast after."
            ),
            (luck, -skill): hint_wrong_sign(),
            (luck, 0): say("Your luck is right. But was the bus the best choice, on average?"),
            (bike - quick, 0): say(
                "That is the whole gain. Part of it came when you chose, before you saw the road."
            ),
            (0, bike - quick): say("That judges the choice by how it turned out."),
            (middle - quick, bike - middle): say(
                "The bus's two times are not equally likely. Weigh each by its probability."
            ),
        },
        hint=say(
            "Write three forecasts: with the best choice, once you are on the bus, and on arrival."
        ),
        why=say("You arrived early, and it was still the wrong choice."),
    )


@exercise("11.exam")
def _exam() -> Number:
    asked, right, prize, fine = 20, 9, 3, 2
    marks = right * prize - (asked - right) * fine
    expected = asked * Fraction(prize - 3 * fine, 4)
    return Number(
        marks - expected,
        wrong={
            marks: say("That is his mark. What could he expect, once he had chosen to guess?"),
            expected: say("That is his skill. How far above it did he end?"),
            -expected: say(
                "That is what guessing cost him. How far above his forecast did he end?"
            ),
            marks + expected: say("His forecast was below zero: mind the sign when you subtract."),
            expected - marks: say("Here a high mark is good. Was he lucky or unlucky?"),
            right - Fraction(asked, 4): say("That counts answers. Now count their marks."),
            prize * (right - Fraction(asked, 4)): say(
                "Each extra right answer also saves him the marks for a wrong one."
            ),
        },
        hint=say("Find his mark, and the expected mark for 20 guesses. Luck is the difference."),
        why=say("He beat a blank page, and guessing was still a mistake."),
    )


@exercise("11.ahead")
def _beats() -> Number:
    ahead = _ahead(9, 10)
    return Number(
        ahead,
        within=0.02,
        wrong={
            1 - ahead: say("That is how often he ends behind the forecast."),
            0.5: say("That looks like his luck alone. Add his skill too."),
            _ahead(9, 1): say("That is for one turn. Add up ten before you compare with zero."),
            0: say("His skill is never above zero, but his luck can be. Add the two."),
        },
        hint=say(
            "Start each try from a gain of 0. Add luck and skill for ten turns, and count the try "
            "if the gain is above 0. Divide by the number of tries."
        ),
        why=say("Ten turns are too few to show up even a player this careless."),
    )


@exercise("11.proud")
def _proud() -> Number:
    result, mine, theirs = 12, 30, 10
    rival_forgotten = say(
        "Your rival's mistakes helped you, which leaves less for luck to explain."
    )
    return Number(
        result + mine - theirs,
        wrong={
            result - mine + theirs: say(
                "Check the signs. Your moves lost you points, so luck had to make up for them."
            ),
            result + mine: rival_forgotten,
            result + mine + theirs: rival_forgotten,
            result: say("That would be so if you had both played equally well. Did you?"),
            mine - theirs: say("That much luck would only have brought you level. You won."),
        },
        hint=say("Result = luck + skill + rival's slips, and your skill is below zero."),
        why=say("With even cards you would have lost by 20."),
    )


@exercise("11.games")
def _games() -> Number:
    edge = 10
    return Number(
        Fraction(2 * SPREAD, edge) ** 2,
        wrong={
            Fraction(2 * SPREAD, edge): say("That is the square root of the number of games."),
            Fraction(SPREAD, edge) ** 2: say(
                "Then your edge equals the standard deviation. It must be twice as big."
            ),
            2 * Fraction(SPREAD, edge) ** 2: say(
                "Doubling the games does not halve the standard deviation: "
                "remember the square root."
            ),
        },
        hint=say(
            "The standard deviation of the mean luck must come down to half your edge. "
            "What must 40 be divided by?"
        ),
        why=say(
            "That is why a review is useful: it takes the luck out, so it needs far fewer games "
            "than results do."
        ),
    )
