"""Lesson 06: does counting cards help?"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import count

from cardgrid import bots
from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    Number,
    button,
    choice,
    control,
    exercise,
    prediction,
    slider,
    tabulate,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import number, percent, say, say_as
from cardgrid.odds import Distribution, next_card
from cardgrid.simulation.estimates import Estimate

__all__ = [
    "after_a_reshuffle",
    "answer",
    "every_place",
    "evidence",
    "long_run",
    "positions",
    "tick_off",
    "worth",
]

DECK = DEFAULT.deck
CARDS = sum(DECK.values())
TABLE = Position(
    grids=["0 ? -1 ? / 2 0 ? ? / 9 ? 1 ?", "-2 0 ? 3 / ? 0 -1 ? / 1 ? 0 ?"],
    discard=[12, 8, 11, 10, 7, 12, 6],
)


def worth(players: int) -> Estimate:
    """The points a round that counting adds to a bot's lead, among bots who do not count.

    Args:
        players: how many sit at the table: 2, 4, 6 or 8.
    """
    return Estimate(*measured.load("counting")[str(players)][-1])


def positions(players: int, seed: int, bot: Callable[[Position], str]) -> Iterator[Position]:
    """Every position of one round in which `bot` plays all the seats.

    Args:
        players: how many seats there are.
        seed: the same one gives the same cards.
        bot: takes a position, and returns a move.
    """
    game = Game(players, seed)
    while not game.rounds:
        yield game.position
        game = game.play(bot(game.position))


@cache
def after_a_reshuffle() -> Position:
    """An eight-player table at the first full turn after its pile was made again."""
    return next(
        position
        for seed in count(6)
        for position in positions(8, seed, bots.threshold(4))
        if position.pile and position.drawn is None and not position.pending
    )


@prediction("06.zero")
def _zero() -> Guess:
    return Guess(
        say("At this table, what is the chance that the next card drawn is a 0?"),
        next_card(TABLE)[0],
        percent=True,
        why=say(
            "A third of the zeros are already showing. Let's see how to take that into account."
        ),
    )


@prediction("06.place")
def _place() -> Guess:
    options = [
        say("My face-down card at B1"),
        say("The top card of the draw pile"),
        say_as("two places", "They are equally likely"),
    ]
    return Guess(
        say("Which is more likely to be a 0?"),
        options[2],
        options=options,
        why=say("Many people find this hard to believe, so let's test it."),
    )


@prediction("06.worth")
def _worth() -> Guess:
    why = say(
        "That is an estimate from {n} simulated deals, give or take {error}. "
        "Let's see how it was measured, and why it is so near zero.",
        error=number(worth(2).error, 2),
        n=number(worth(2).n),
    )
    return Guess(
        say("With two players, how many points a round is counting worth, on average?"),
        worth(2).value,
        digits=2,
        why=why,
    )


# Hints that several exercises share.
def _hint_two_counts() -> str:
    return say("Make two counts: the unseen cards of that value, and all the unseen cards.")


def _hint_fresh_deck() -> str:
    return say("That is the figure for a fresh deck. Take out the cards that you have seen.")


def _hint_wrong_bottom() -> str:
    return say("The top of your fraction is right. But are there still 150 cards to choose from?")


def _hint_wrong_top() -> str:
    return say(
        "The bottom of your fraction is right. But a copy that you have seen cannot be drawn."
    )


def _hint_seen_cards() -> str:
    return say("That describes the cards that you have seen. The question is about the others.")


def _hint_ten_copies() -> str:
    return say("Not every value has ten copies: look at the deck again.")


@exercise("06.twelve")
def _twelve() -> Number:
    copies, out, seen = DECK[12], 3, 40
    return Number(
        Fraction(copies - out, CARDS - seen),
        wrong={
            Fraction(copies, CARDS): _hint_fresh_deck(),
            Fraction(copies - out, CARDS): _hint_wrong_bottom(),
            Fraction(copies, CARDS - seen): _hint_wrong_top(),
            Fraction(copies - out, CARDS - out): say(
                "Every card that you have seen is out of the running, not just the 12s."
            ),
            Fraction(out, seen): _hint_seen_cards(),
        },
        hint=_hint_two_counts(),
        why=say(
            "Both the top and the bottom shrank, so the chance has hardly moved from a fresh "
            "deck's."
        ),
    )


@exercise("06.chance")
def _chance() -> Function:
    def chance(value: int, seen: list[int]) -> Fraction:
        return Fraction(DECK[value] - seen.count(value), CARDS - len(seen))

    return Function(
        chance,
        [(7, [7, 7, 3, 12]), (0, [0, 5, 9]), (-2, [-2, -2, 1, 1, 8]), (4, []), (-2, [-2] * 5)],
        wrong={
            lambda value, seen: DECK[value] / CARDS: _hint_fresh_deck(),
            lambda value, seen: (DECK[value] - seen.count(value)) / CARDS: _hint_wrong_bottom(),
            lambda value, seen: DECK[value] / (CARDS - len(seen)): _hint_wrong_top(),
            lambda value, seen: (10 - seen.count(value)) / (CARDS - len(seen)): _hint_ten_copies(),
        },
        hint=_hint_two_counts(),
        why=say("You have written a card counter."),
    )


@exercise("06.crowd")
def _crowd() -> Number:
    left, down, pile = DECK[-2] - 1, 60, 36
    only_the_pile = say(
        "That would be so if every missing −2 were in the pile. Where else could they be?"
    )
    return Number(
        Fraction(left, down + pile),
        wrong={
            Fraction(left, pile): only_the_pile,
            Fraction(DECK[-2], pile): only_the_pile,
            Fraction(left, CARDS): _hint_wrong_bottom(),
            Fraction(DECK[-2], down + pile): _hint_wrong_top(),
            Fraction(DECK[-2], CARDS): _hint_fresh_deck(),
            Fraction(9, down + pile): _hint_ten_copies(),
        },
        hint=_hint_two_counts(),
        why=say(
            "The pile and the face-down cards are one pool, so the size of the pile does not "
            "matter."
        ),
    )


@exercise("06.mean")
def _mean() -> Number:
    points = sum(value * copies for value, copies in DECK.items())
    seen, seen_points = 50, 160
    return Number(
        Fraction(points - seen_points, CARDS - seen),
        wrong={
            Fraction(points, CARDS): _hint_fresh_deck(),
            Fraction(points - seen_points, CARDS): _hint_wrong_bottom(),
            Fraction(points, CARDS - seen): say(
                "You have the right number of cards. "
                "But the seen cards took their points with them."
            ),
            Fraction(seen_points, seen): _hint_seen_cards(),
        },
        hint=say("How many points are still unseen, and how many cards share them?"),
        why=say(
            "Many low cards have shown, so the hidden ones are higher. "
            "One running total was enough to tell."
        ),
    )


@exercise("06.bayes")
def _bayes() -> Number:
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


def tick_off() -> Control:
    """A button for each value, which takes one such card out of the deck."""
    knobs = {f"card{value}": button(number(value)) for value in DECK}
    at_reset = {0: dict.fromkeys(knobs, 0)}

    def draw(resets: int, **presses: int) -> Chart:
        start = at_reset.setdefault(resets, presses)
        ticked = Counter(dict(zip(DECK, (presses[k] - start[k] for k in knobs), strict=True)))
        return _odds_chart(Counter(DECK) - ticked)

    return control(draw, **knobs, resets=button(say("Start again")))


def _odds_chart(unseen: Counter[int]) -> Chart:
    odds, left = Distribution(unseen or DECK), unseen.total()
    figures = {"seen": CARDS - left, "left": left, "mean": number(odds.mean, 2)}
    chart = Chart(
        say("Cards seen: {seen}. The next one averages {mean}", **figures)
        if unseen
        else say("You have seen every card: start again"),
        x=say("Next card"),
        y=say("Chance"),
        text=say(
            "Cards not yet seen: {left}. The chance of a 4 or less is {good}.",
            good=percent(odds.at_most(4), 1),
            **figures,
        ),
        percent=True,
    )
    chart.bars(
        DECK.keys(), [unseen[v] / max(left, 1) for v in DECK], name=say("Given what you have seen")
    )
    return chart.points(Distribution(DECK), name=say("Fresh deck"))


@cache
def _zeros_by_place(shuffles: int) -> Counter[int]:
    """How often each place held a 0. Shuffling the cards is picking the zeros' places."""
    unseen = TABLE.unseen()
    places = range(1, unseen.total() + 1)
    picks = (pick(list(places), unseen[0], branch(6, i))[0] for i in range(shuffles))
    return Counter(place for picked in picks for place in picked)


def every_place() -> Control:
    """The share of zeros at each place of the unseen cards, for more and more shuffles."""
    size, exact = TABLE.unseen().total(), next_card(TABLE)[0]
    down = sum(len(grid.face_down) for grid in TABLE.grids)

    def draw(shuffles: int) -> Chart:
        shares = [_zeros_by_place(shuffles)[place + 1] / shuffles for place in range(size)]
        low, high = percent(min(shares), 1), percent(max(shares), 1)
        chart = Chart(
            say(
                "From place to place, the share of 0s runs from {low} to {high}", low=low, high=high
            ),
            x=say("Place of the unseen card"),
            y=say("Share of 0s there"),
            text=say(
                "One dot for each place, after {n} shuffles. "
                "The exact chance is {exact} for them all.",
                n=number(shuffles),
                exact=percent(exact, 1),
            ),
            percent=True,
            y_range=(0, 0.25),
        )
        chart.points(range(1, down + 1), shares[:down], name=say("Face down"))
        chart.points(range(down + 1, size + 1), shares[down:], name=say("Draw pile"))
        return chart.mark(percent(exact, 1), y=exact)

    return control(draw, shuffles=slider(say("Shuffles"), [100, 300, 1000, 3000, 20_000]))


def _finding(saved: Estimate) -> str:
    if saved.could_be_chance:
        return say("too small to tell from luck")
    return say("counting helps") if saved.value > 0 else say("counting hurts this bot")


def long_run() -> Control:
    """What counting gains at each size of table, as the rounds add up."""
    runs = {int(n): [Estimate(*e) for e in run] for n, run in measured.load("counting").items()}

    def draw(stage: int) -> Chart:
        now = [run[stage] for run in runs.values()]
        clear = sum(not saved.could_be_chance for saved in now)
        chart = Chart(
            say(
                "After {n} deals, the gain is clear of zero at {clear} of the {sizes} tables",
                n=number(now[0].n),
                clear=clear,
                sizes=len(now),
            ),
            x=say("Players"),
            y=say("Points gained a round"),
            text=say(
                "Simulated: one counter among forgetters, with shuffled seats. Two players: "
                "{two}. Eight players: {eight}.",
                two=repr(now[0]),
                eight=repr(now[-1]),
            ),
        )
        chart.points(
            [str(size) for size in runs], [e.value for e in now], errors=[e.error for e in now]
        )
        return chart.mark(say("no gain"), y=0)

    stages = {number(saved.n): stage for stage, saved in enumerate(runs[2])}
    return control(draw, stage=slider(say("Deals"), stages))


def answer() -> Shown:
    """The long run's result at each size of table."""
    sizes = map(int, measured.load("counting"))
    rows = [(n, repr(worth(n)), _finding(worth(n))) for n in sizes]
    return tabulate(rows, [say("Players"), say("Points gained a round"), say("Finding")])


def evidence(if_new: Distribution, if_old: Distribution) -> Control:
    """Bayes' rule on one drawn card: has the pile been reshuffled?

    Args:
        if_new: the drawn card's distribution if the pile has been reshuffled.
        if_old: the same if it has not.
    """

    def draw(before: Fraction, cards: Sequence[int]) -> Chart:
        new = before * sum(if_new[card] for card in cards)
        old = (1 - before) * sum(if_old[card] for card in cards)
        after = new / (new + old)
        chart = Chart(
            say(
                "One card moves your belief from {before} to {after}",
                before=percent(before),
                after=percent(after),
            ),
            x=say("What you know"),
            y=say("Chance of a reshuffle"),
            text=say(
                "Of 1,000 such moments, about {new} show a card like this from a reshuffled pile, "
                "and {old} from a first pile.",
                new=number(1000 * new),
                old=number(1000 * old),
            ),
            percent=True,
            y_range=(0, 1),
        )
        return chart.bars({say("Before the card"): before, say("After the card"): after})

    priors = {percent(n / 10): Fraction(n, 10) for n in range(1, 10)}
    kinds = {
        say_as(
            "a range, on its own", "{low} to {high}", low=number(cards[0]), high=cards[-1]
        ): cards
        for cards in (range(9, 13), range(5, 9), range(-2, 5))
    }
    return control(
        draw,
        before=slider(say("Before the card"), priors, start=Fraction(1, 2)),
        cards=choice(say("Card drawn"), kinds),
    )
