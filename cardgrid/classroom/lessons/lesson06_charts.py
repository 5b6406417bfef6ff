"""Lesson 06's table, its stored results, and its charts and controls."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import count

from cardgrid import bots
from cardgrid.classroom import Chart, button, control, slider, tabulate
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.classroom.lessons.tree_charts import Node, Tree
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution, face_down, next_card
from cardgrid.simulation.estimates import Estimate

DECK = DEFAULT.deck
CARDS = sum(DECK.values())
TABLE = Position(
    grids=["0 ? -1 ? / 2 0 ? ? / 9 ? 1 ?", "-2 0 ? 3 / ? 0 -1 ? / 1 ? 0 ?"],
    discard=[12, 8, 11, 10, 7, 12, 6],
)


def worth(players: int) -> Estimate:
    """The points a round that counting adds to a bot's margin, among bots who do not count.

    Args:
        players: how many sit at the table: 2, 4, 6 or 8.
    """
    return Estimate(*measured.load("counting")[str(players)][-1])


def expert_worth(players: int) -> Estimate:
    """The points a round that the expert loses, among experts, by forgetting buried discards.

    Args:
        players: how many sit at the table: 2 or 4.
    """
    return Estimate(*measured.load("expert_counting")[str(players)])


def interval(figure: Estimate) -> str:
    return f"{number(figure.value, 2)} ± {number(figure.error, 2)}"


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
        y=say("Probability"),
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
                two=interval(now[0]),
                eight=interval(now[-1]),
            ),
        )
        chart.points(
            [str(size) for size in runs], [e.value for e in now], errors=[e.error for e in now]
        )
        return chart.mark(say("no gain"), y=0)

    stages = {number(saved.n): stage for stage, saved in enumerate(runs[2])}
    return control(draw, stage=slider(say("Deals"), stages))


def two_cards() -> Control:
    """The tree of two cards from a pack of five, as the number of 0s changes."""

    def draw(zeros: int) -> Tree:
        def first(label: str, cards: int, left: int) -> Node:
            hit = say("A: the second is a 0\n{chance}", chance=f"{cards * left}/20")
            miss = say("A′: it is not\n{chance}", chance=f"{cards * (4 - left)}/20")
            seconds = [Node(hit, f"{left}/4", lit=True), Node(miss, f"{4 - left}/4")]
            return Node(label, f"{cards}/5", seconds, lit=True)

        firsts = [
            first(say("B: the first is a 0"), zeros, zeros - 1),
            first(say("B′: it is not"), 5 - zeros, zeros),
        ]
        paths = zeros * (zeros - 1), (5 - zeros) * zeros
        return Tree(
            say(
                "The second card is a 0 with probability {second}, and the first {first}",
                second=str(Fraction(sum(paths), 20)),
                first=f"{zeros}/5",
            ),
            Node(say("Five cards"), children=firsts, lit=True),
            text=say(
                "Add the two thick paths: {paths}.",
                paths=f"{paths[0]}/20 + {paths[1]}/20 = {sum(paths)}/20",
            ),
            row=56,
        )

    return control(draw, zeros=slider(say("0s in the pack"), range(1, 5), start=2))


def what_it_is_worth() -> Shown:
    """The points a round that counting brings a simple bot, and the expert."""
    rows = [
        (say("A simple bot, against a twin who counts no card"), worth),
        (say("The expert, against a twin who forgets buried discards"), expert_worth),
    ]
    return tabulate(
        [(who, interval(gain(2)), interval(gain(4))) for who, gain in rows],
        [say("Points gained a round"), say("Two players"), say("Four players")],
    )


def reshuffled_pile() -> Chart:
    """The next card and a face-down one, just after a reshuffle."""
    pile, down = next_card(after_a_reshuffle()), face_down(after_a_reshuffle())
    chart = Chart(
        say(
            "After this reshuffle a draw averages {pile}, and a face-down card {down}",
            pile=number(pile.mean, 1),
            down=number(down.mean, 1),
        ),
        x=say("Card"),
        y=say("Probability"),
        text=say(
            "A simulated round of eight simple bots. The new pile is made of high cards, "
            "and the face-down cards still come in all values."
        ),
        percent=True,
    )
    return chart.bars(pile, name=say("Next card")).bars(down, name=say("Face down"))
