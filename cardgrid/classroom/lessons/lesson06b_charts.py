"""Lesson 06b's two bots, and its charts and controls."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice
from math import comb
from random import Random
from typing import NamedTuple

from cardgrid import bots
from cardgrid.classroom import Chart, button, choice, control, slider, toggle
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.lesson06_charts import DECK, after_a_reshuffle
from cardgrid.classroom.lessons.tree_charts import Node, Tree
from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.moves import DRAW
from cardgrid.i18n import number, percent, say, say_as
from cardgrid.odds import Distribution, next_card

PRIOR = Fraction(1, 5)  # that the bot is Hasty
HASTY, CAREFUL = Fraction(3, 5), Fraction(1, 5)  # how often each takes a middling discard
MIDDLING = range(3, 7)
MOVES = 60  # of each hidden bot
SEED = 21


class Seen(NamedTuple):
    """The top discard, and whether the bot took it."""

    card: int
    took: bool


def update(prior: Fraction, if_so: Fraction, if_not: Fraction) -> Fraction:
    """Bayes' rule."""
    return prior * if_so / (prior * if_so + (1 - prior) * if_not)


def after(belief: Fraction, move: Seen) -> Fraction:
    """The probability that the bot is Hasty, after one more move."""
    if move.card not in MIDDLING:  # both bots would have done the same
        return belief
    return update(belief, HASTY, CAREFUL) if move.took else update(belief, 1 - HASTY, 1 - CAREFUL)


def fooled(cards: int) -> Fraction:
    """How often the likelier bot is the wrong one.

    Args:
        cards: how many middling cards it has been offered.
    """
    wrong = Fraction(0)
    for taken in range(cards + 1):
        hasty = PRIOR * HASTY**taken * (1 - HASTY) ** (cards - taken)
        careful = (1 - PRIOR) * CAREFUL**taken * (1 - CAREFUL) ** (cards - taken)
        wrong += comb(cards, taken) * min(hasty, careful)
    return wrong


def watch(hasty: bool, seed: int) -> Iterator[Seen]:
    """A bot's choices in game after game against threshold(2). The two bots differ in no other."""
    dice, picky, easy = Random(seed), bots.threshold(2), bots.threshold(MIDDLING[-1])
    for played in count():
        game = Game(2, branch(seed, played))
        while not game.over:
            position = game.position
            move = picky(position)
            choosing = position.drawn is None and not (position.opening or position.pending)
            if position.turn == 1 and choosing:
                if position.top in MIDDLING and dice.random() < (HASTY if hasty else CAREFUL):
                    move = easy(position)
                yield Seen(position.top, move != DRAW)
            game = game.play(move)


@lru_cache(maxsize=2)
def _hidden(which: int) -> tuple[bool, list[Seen]]:
    """Whether that bot is Hasty, and its moves."""
    hasty = Random(branch(SEED, which)).random() < PRIOR
    return hasty, list(islice(watch(hasty, SEED + which), MOVES))


def _told(move: Seen) -> str:
    if move.card not in MIDDLING:
        if move.took:
            return say("It takes the {card}, as both bots would: no clue.", card=number(move.card))
        return say("It leaves the {card}, as both bots would: no clue.", card=move.card)
    if move.took:
        return say("It takes the {card}: a clue for Hasty.", card=move.card)
    return say("It leaves the {card}: a clue for Careful.", card=move.card)


def hidden_bot() -> Control:
    """A hidden bot plays, and each of its moves updates the probability that it is Hasty."""
    at_start = {0: 0}

    def draw(one: int, ten: int, which: int, unmasked: bool) -> list[str | Chart]:
        presses = one + 10 * ten
        hasty, moves = _hidden(which)
        moves = moves[: 1 + presses - at_start.setdefault(which, presses)]
        beliefs = [PRIOR]
        for move in moves:
            beliefs.append(after(beliefs[-1], move))
        clues = [move.took for move in moves if move.card in MIDDLING]
        chart = Chart(
            say(
                "After move {n}, the probability of Hasty is {belief}",
                n=len(moves),
                belief=percent(beliefs[-1], 1),
            ),
            x=say("Moves seen"),
            y=say("Probability of Hasty"),
            text=say(
                "Simulated games. Middling cards taken: {taken}. Left: {left}.",
                taken=sum(clues),
                left=len(clues) - sum(clues),
            ),
            percent=True,
            x_range=(0, max(10, len(moves))),
            y_range=(0, 1.02),
        )
        words = [_told(moves[-1])]
        if len(moves) == MOVES:
            words.append(say("That was its last move."))
        if unmasked:
            words.append(
                say("This bot is **Hasty**.") if hasty else say("This bot is **Careful**.")
            )
        return [" ".join(words), chart.line(range(len(beliefs)), beliefs)]

    return control(
        draw,
        one=button(say("Its next move")),
        ten=button(say("Ten more moves")),
        which=button(say("Another bot")),
        unmasked=toggle(say("Show who it is")),
    )


def base_rate() -> Control:
    """A thousand games as a tree, as Hasty becomes commoner."""

    def draw(prior: Fraction) -> Tree:
        def bot(label: str, games: Fraction, takes: Fraction) -> Node:
            took = Node(
                say("takes it\n{n} games", n=number(games * takes)), percent(takes), lit=True
            )
            left = Node(
                say("leaves it\n{n} games", n=number(games * (1 - takes))), percent(1 - takes)
            )
            return Node(label, percent(games / 1000), [took, left], lit=True)

        hasty, careful = 1000 * prior, 1000 * (1 - prior)
        both = [
            bot(say("Hasty\n{n} games", n=number(hasty)), hasty, HASTY),
            bot(say("Careful\n{n} games", n=number(careful)), careful, CAREFUL),
        ]
        return Tree(
            say(
                "Given that it takes the card, it is Hasty with probability {belief}",
                belief=percent(update(prior, HASTY, CAREFUL), 1),
            ),
            Node(say("{n} games", n=number(1000)), children=both, lit=True),
            text=say(
                "Of the {takes} games in which the card is taken, {hasty} are Hasty’s.",
                takes=number(hasty * HASTY + careful * CAREFUL),
                hasty=number(hasty * HASTY),
            ),
            row=56,
        )

    priors = {percent(n / 100): Fraction(n, 100) for n in (1, 5, 10, 20, 25, 40, 50, 80)}
    return control(draw, prior=slider(say("How often you get Hasty"), priors, start=PRIOR))


def which_pile() -> Control:
    """`evidence`, for lesson 06's reshuffled pile and a fresh deck."""
    return evidence(next_card(after_a_reshuffle()), Distribution(DECK))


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
            y=say("Probability of a reshuffle"),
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
