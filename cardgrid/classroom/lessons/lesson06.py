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
from cardgrid.classroom.lessons import measured
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT
from cardgrid.odds import Distribution, next_card
from cardgrid.simulation.estimates import Estimate
from cardgrid.words import number, percent, say

DECK = DEFAULT.deck
CARDS = sum(DECK.values())
TABLE = Position(
    grids=["0 ? -1 ? / 2 0 ? ? / 9 ? 1 ?", "-2 0 ? 3 / ? 0 -1 ? / 1 ? 0 ?"],
    discard=[12, 8, 11, 10, 7, 12, 6],
)


def worth(players: int) -> Estimate:
    """The points a round that counting adds to a bot's lead, among bots who do not count."""
    return Estimate(*measured.load("counting")[str(players)][-1])


def positions(players: int, seed: int, bot: Callable[[Position], str]) -> Iterator[Position]:
    """Every position of one round in which `bot` plays all the seats."""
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
        say("lesson06.zero"), next_card(TABLE)[0], percent=True, why=say("lesson06.zero_why")
    )


@prediction("06.place")
def _place() -> Guess:
    options = [say("lesson06.place_mine"), say("lesson06.place_pile"), say("lesson06.place_same")]
    return Guess(say("lesson06.place"), options[2], options=options, why=say("lesson06.place_why"))


@prediction("06.worth")
def _worth() -> Guess:
    why = say("lesson06.worth_why", error=number(worth(2).error, 2), n=number(worth(2).n))
    return Guess(say("lesson06.worth"), worth(2).value, digits=2, why=why)


@exercise("06.twelve")
def _twelve() -> Number:
    copies, out, seen = DECK[12], 3, 40
    return Number(
        Fraction(copies - out, CARDS - seen),
        wrong={
            Fraction(copies, CARDS): say("lesson06.fresh_deck"),
            Fraction(copies - out, CARDS): say("lesson06.bottom_too"),
            Fraction(copies, CARDS - seen): say("lesson06.top_too"),
            Fraction(copies - out, CARDS - out): say("lesson06.all_seen"),
            Fraction(out, seen): say("lesson06.past"),
        },
        hint=say("lesson06.two_counts"),
        why=say("lesson06.twelve_why"),
    )


@exercise("06.chance")
def _chance() -> Function:
    def chance(value: int, seen: list[int]) -> Fraction:
        return Fraction(DECK[value] - seen.count(value), CARDS - len(seen))

    return Function(
        chance,
        [(7, [7, 7, 3, 12]), (0, [0, 5, 9]), (-2, [-2, -2, 1, 1, 8]), (4, []), (-2, [-2] * 5)],
        wrong={
            lambda value, seen: DECK[value] / CARDS: say("lesson06.fresh_deck"),
            lambda value, seen: (DECK[value] - seen.count(value)) / CARDS: say(
                "lesson06.bottom_too"
            ),
            lambda value, seen: DECK[value] / (CARDS - len(seen)): say("lesson06.top_too"),
            lambda value, seen: (10 - seen.count(value)) / (CARDS - len(seen)): say(
                "lesson06.not_ten"
            ),
        },
        hint=say("lesson06.two_counts"),
        why=say("lesson06.chance_why"),
    )


@exercise("06.crowd")
def _crowd() -> Number:
    left, down, pile = DECK[-2] - 1, 60, 36
    return Number(
        Fraction(left, down + pile),
        wrong={
            Fraction(left, pile): say("lesson06.not_all_in_pile"),
            Fraction(DECK[-2], pile): say("lesson06.not_all_in_pile"),
            Fraction(left, CARDS): say("lesson06.bottom_too"),
            Fraction(DECK[-2], down + pile): say("lesson06.top_too"),
            Fraction(DECK[-2], CARDS): say("lesson06.fresh_deck"),
            Fraction(9, down + pile): say("lesson06.not_ten"),
        },
        hint=say("lesson06.two_counts"),
        why=say("lesson06.crowd_why"),
    )


@exercise("06.mean")
def _mean() -> Number:
    points = sum(value * copies for value, copies in DECK.items())
    seen, seen_points = 50, 160
    return Number(
        Fraction(points - seen_points, CARDS - seen),
        wrong={
            Fraction(points, CARDS): say("lesson06.fresh_deck"),
            Fraction(points - seen_points, CARDS): say("lesson06.bottom_too"),
            Fraction(points, CARDS - seen): say("lesson06.points_too"),
            Fraction(seen_points, seen): say("lesson06.past"),
        },
        hint=say("lesson06.mean_hint"),
        why=say("lesson06.mean_why"),
    )


@exercise("06.bayes")
def _bayes() -> Number:
    before, if_new, if_old = Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)
    both = before * if_new
    return Number(
        both / (both + (1 - before) * if_old),
        wrong={
            if_new: say("lesson06.backwards"),
            before: say("lesson06.only_before"),
            both: say("lesson06.only_both"),
            if_new / (if_new + if_old): say("lesson06.no_before"),
        },
        hint=say("lesson06.bayes_hint"),
        why=say("lesson06.bayes_why"),
    )


def tick_off() -> Control:
    """A button for each value, which takes one such card out of the deck."""
    knobs = {f"card{value}": button(number(value)) for value in DECK}
    at_reset = {0: dict.fromkeys(knobs, 0)}

    def draw(resets: int, **presses: int) -> Chart:
        start = at_reset.setdefault(resets, presses)
        ticked = Counter(dict(zip(DECK, (presses[k] - start[k] for k in knobs), strict=True)))
        return _odds_chart(Counter(DECK) - ticked)

    return control(draw, **knobs, resets=button(say("lesson06.reset")))


def _odds_chart(unseen: Counter[int]) -> Chart:
    odds, left = Distribution(unseen or DECK), unseen.total()
    figures = {"seen": CARDS - left, "left": left, "mean": number(odds.mean, 2)}
    chart = Chart(
        say("lesson06.tick_title", **figures) if unseen else say("lesson06.tick_empty"),
        x=say("lesson06.next_card"),
        y=say("lesson06.chance"),
        text=say("lesson06.tick_text", good=percent(odds.at_most(4), 1), **figures),
        percent=True,
    )
    chart.bars(DECK.keys(), [unseen[v] / max(left, 1) for v in DECK], name=say("lesson06.now"))
    return chart.points(Distribution(DECK), name=say("lesson06.fresh"))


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
            say("lesson06.places_title", low=low, high=high),
            x=say("lesson06.places_x"),
            y=say("lesson06.places_y"),
            text=say("lesson06.places_text", n=number(shuffles), exact=percent(exact, 1)),
            percent=True,
            y_range=(0, 0.25),
        )
        chart.points(range(1, down + 1), shares[:down], name=say("lesson06.face_down"))
        chart.points(range(down + 1, size + 1), shares[down:], name=say("lesson06.pile"))
        return chart.mark(percent(exact, 1), y=exact)

    return control(draw, shuffles=slider(say("lesson06.shuffles"), [100, 300, 1000, 3000, 20_000]))


def _finding(saved: Estimate) -> str:
    if saved.could_be_chance:
        return say("lesson06.unclear")
    return say("lesson06.helps") if saved.value > 0 else say("lesson06.hurts")


def long_run() -> Control:
    """What counting gains at each size of table, as the rounds add up."""
    runs = {int(n): [Estimate(*e) for e in run] for n, run in measured.load("counting").items()}

    def draw(stage: int) -> Chart:
        now = [run[stage] for run in runs.values()]
        clear = sum(not saved.could_be_chance for saved in now)
        chart = Chart(
            say("lesson06.run_title", n=number(now[0].n), clear=clear, sizes=len(now)),
            x=say("lesson06.players"),
            y=say("lesson06.saved"),
            text=say("lesson06.run_text", two=repr(now[0]), eight=repr(now[-1])),
        )
        chart.points(
            [str(size) for size in runs], [e.value for e in now], errors=[e.error for e in now]
        )
        return chart.mark(say("lesson06.no_gain"), y=0)

    stages = {number(saved.n): stage for stage, saved in enumerate(runs[2])}
    return control(draw, stage=slider(say("lesson06.rounds"), stages))


def answer() -> object:
    """The long run's result at each size of table."""
    sizes = map(int, measured.load("counting"))
    rows = [(n, repr(worth(n)), _finding(worth(n))) for n in sizes]
    return tabulate(rows, [say("lesson06.players"), say("lesson06.saved"), say("lesson06.finding")])


def evidence(if_new: Distribution, if_old: Distribution) -> Control:
    """Bayes' rule on one drawn card: has the pile been reshuffled?"""

    def draw(before: Fraction, cards: Sequence[int]) -> Chart:
        new = before * sum(if_new[card] for card in cards)
        old = (1 - before) * sum(if_old[card] for card in cards)
        after = new / (new + old)
        chart = Chart(
            say("lesson06.belief_title", before=percent(before), after=percent(after)),
            x=say("lesson06.belief_x"),
            y=say("lesson06.belief_y"),
            text=say("lesson06.belief_text", new=number(1000 * new), old=number(1000 * old)),
            percent=True,
            y_range=(0, 1),
        )
        return chart.bars({say("lesson06.before"): before, say("lesson06.after"): after})

    priors = {percent(n / 10): Fraction(n, 10) for n in range(1, 10)}
    kinds = {
        say("lesson06.between", low=number(cards[0]), high=cards[-1]): cards
        for cards in (range(9, 13), range(5, 9), range(-2, 5))
    }
    return control(
        draw,
        before=slider(say("lesson06.before"), priors, start=Fraction(1, 2)),
        cards=choice(say("lesson06.card_drawn"), kinds),
    )
