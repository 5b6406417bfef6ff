"""Lesson 12: do our games match the model? Its charts, controls, predictions and checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgrid._files import StrPath, named, shipped
from cardgrid.classroom import (
    Chart,
    Guess,
    Number,
    OneOf,
    button,
    choice,
    control,
    exercise,
    prediction,
    prose,
    slider,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.sheets import SAMPLES, ClassScores
from cardgrid.classroom.sheets.reading import gather
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.dealer import GAMMA, branch, mix
from cardgrid.engine.rules import DECK
from cardgrid.i18n import number, percent, say, say_as

__all__ = [
    "doubling_chart",
    "fair_classes",
    "faulty_boxes",
    "many_classes",
    "misfit_chart",
    "our_data",
    "scores_chart",
    "tally",
    "tally_chart",
]

ROUNDS, OPENED = 24, 8  # an hour's rounds, and the opening cards of a round at a table of four
CLASSES = 1000
_SIZES = (6, 12, 24, 48, 72, 96, 144)  # rounds played
_FEWEST_CARDS, _MOST_CARDS = 8, 10_000
_FAIR = tuple(DECK.values())  # a box is how many cards it has of each value


@dataclass(frozen=True, repr=False)
class Data:
    """The lesson's tally and games, and for each the words that say where it comes from."""

    tally: dict[int, int]
    tally_from: str
    games: ClassScores
    games_from: str
    uploaded: ClassScores

    def _summary(self) -> Shown:
        lines = [
            say(
                "**{who}**: a tally of {cards} opening cards.",
                who=self.tally_from,
                cards=number(sum(self.tally.values())),
            ),
            say("**{who}**: the scores. Games: {n}.", who=self.games_from, n=len(self.games)),
        ]
        if self.tally != self.uploaded.tally and (self.uploaded.games or self.uploaded.tallies):
            lines.append(
                say(
                    "To use your own cards, add a tally of {low} to {high} of them: the values −2 "
                    "to 12 in one row, and their counts in the next.",
                    low=_FEWEST_CARDS,
                    high=number(_MOST_CARDS),
                )
            )
        return prose("\n\n".join(lines))

    def __repr__(self) -> str:
        return "\n".join([repr(self._summary()), *self.uploaded.problems, *self.uploaded.notes])

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_() + self.uploaded._repr_mimebundle_()["text/html"]


def our_data(folder: StrPath) -> Data:
    """The class's tally and games. The simulated sample stands in for either if it is missing.

    Args:
        folder: where the class's sheets were uploaded, if any were.
    """
    ours = gather(folder) if named(folder).exists() else ClassScores([])
    sample = gather([SAMPLES, shipped("data") / "opening-cards.csv"])
    usable = _FEWEST_CARDS <= sum((ours.tally or {}).values()) <= _MOST_CARDS
    real, simulated = say("Our class"), say("Simulated sample")
    return Data(
        (ours.tally if usable else sample.tally) or {},
        real if usable else simulated,
        ours if ours.games else ClassScores(sample.games),
        real if ours.games else simulated,
        ours,
    )


def _whose(who: str, finding: str) -> str:
    return say("{who}. {finding}", who=who, finding=finding) if who else finding


def tally(counts: Sequence[int]) -> dict[int, int]:
    """The counts of the values −2 to 12, typed in that order, as a mapping.

    Args:
        counts: fifteen whole numbers.
    """
    listed = list(counts) if isinstance(counts, list | tuple | np.ndarray) else []
    whole = len(listed) == len(DECK) and all(
        isinstance(n, int | np.integer) and n >= 0 for n in listed
    )
    if not (whole and _FEWEST_CARDS <= sum(listed) <= _MOST_CARDS):
        raise ValueError(
            say(
                "Give 15 counts, one for each value from −2 to 12, as whole numbers that add up "
                "to between {low} and {high}. Write 0 for a value that never came up.",
                low=_FEWEST_CARDS,
                high=number(_MOST_CARDS),
            )
        )
    return dict(zip(DECK, listed, strict=True))


def tally_chart(seen: Mapping[int, int], who: str = "") -> Chart:
    """The class's counts, beside those that the deck leads one to expect.

    Args:
        seen: how many times each value was turned up.
        who: whose cards these are.
    """
    return _tally_chart(
        seen,
        say(
            "The bars count {cards} opening cards. "
            "The diamonds are what a complete deck gives on average.",
            cards=sum(seen.values()),
        ),
        who,
    )


def _tally_chart(seen: Mapping[int, int], text: str, who: str, top: float | None = None) -> Chart:
    expected = dict(zip(DECK, _expected(sum(seen.values())), strict=True))
    odd = max(DECK, key=lambda value: abs(seen[value] - expected[value]))
    title = say(
        "The {value} is furthest from the model: {seen} seen, {expected} expected",
        value=number(odd),
        seen=seen[odd],
        expected=number(expected[odd], 1),
    )
    y_range = (0, max(top, *seen.values())) if top else None
    title = _whose(who, title)
    chart = Chart(title, x=say("Card value"), y=say("Times turned up"), text=text, y_range=y_range)
    chart.bars(seen, name=say("Seen"))
    return chart.points(expected, name=say("Expected"))


def fair_classes(cards: int) -> Control:
    """Tallies of as many cards as the class's, from a deck known to be fair.

    Args:
        cards: how many cards the class turned up.
    """

    def draw(presses: int) -> Chart:
        rounds = -(-cards // OPENED)
        seen = Counter(_deal(_FAIR, branch(12, presses), rounds).ravel()[:cards].tolist())
        counts = tally([seen[i] for i in range(len(DECK))])
        most = max(_expected(cards))
        text = say(
            "These {cards} cards were dealt by the computer from a perfect deck, so every gap is "
            "luck.",
            cards=cards,
        )
        return _tally_chart(counts, text, say("Simulated class"), top=most + 3 * sqrt(most))

    return control(draw, presses=button(say("Deal another class")))


def misfit_chart(fair: Sequence[float], ours: float, who: str = "") -> Chart:
    """A histogram whose bars are cut at the class's own misfit.

    Args:
        fair: the misfit of each simulated fair class.
        ours: the class's own misfit.
        who: whose misfit that is.
    """
    bars = Counter(ours + (misfit - ours) // 1 + 0.5 for misfit in fair)
    share = percent(sum(misfit >= ours for misfit in fair) / len(fair))
    chart = Chart(
        _whose(who, say("{share} of fair classes fit the deck as badly, or worse", share=share)),
        x=say("Misfit"),
        y=say("Fair classes"),
        text=say(
            "The misfits of {classes} simulated classes. Ours is {ours}: "
            "the bars from there rightwards have their own colour.",
            classes=number(len(fair)),
            ours=number(ours, 1),
        ),
    )
    chart.bars(dict(sorted(bars.items())), highlight=[x for x in bars if x > ours])
    return chart.mark(who or say("our class"), x=ours)


def faulty_boxes() -> Control:
    """How often the test notices a deck that really is wrong."""
    boxes = {
        say("lost all five −2s"): _box(-2, 0),
        say("lost two −2s"): _box(-2, 3),
        say("ten extra 12s"): _box(12, 20),
        say("every card"): _FAIR,
    }

    def draw(box: tuple[int, ...], rounds: int) -> Chart:
        shares = alarms(box)
        chart = Chart(
            say(
                "After {rounds} rounds, about {share} of classes raise the alarm",
                rounds=rounds,
                share=percent(shares[rounds]),
            ),
            x=say("Rounds played"),
            y=say("Classes that raise the alarm"),
            text=say(
                "The share of {classes} simulated classes, at tables of four, whose misfit is in "
                "the top 5% for a complete deck. Each share is good to about ±{error} percentage "
                "points.",
                classes=number(CLASSES),
                error=number(200 / sqrt(CLASSES)),
            ),
            percent=True,
            y_range=(0, 1.05),
        )
        return chart.line(shares).points([rounds], [shares[rounds]])

    return control(
        draw,
        box=choice(say("The box has"), boxes),
        rounds=slider(say("Rounds played"), _SIZES, start=ROUNDS),
    )


def alarms(box: tuple[int, ...]) -> dict[int, float]:
    """By rounds played: the share of classes whose misfit only 5% of fair classes would pass."""
    fair, faulty = _misfits(_FAIR, seed=1), _misfits(box, seed=2)
    return {n: float(np.mean(faulty[n] > np.quantile(fair[n], 0.95))) for n in _SIZES}


def _box(value: int, count: int) -> tuple[int, ...]:
    return tuple({**DECK, value: count}.values())


def _expected(cards: int) -> NDArray[np.float64]:
    return np.array([cards * count / sum(_FAIR) for count in _FAIR])


@cache
def _tallies(box: tuple[int, ...], seed: int) -> dict[int, NDArray[np.int64]]:
    """By rounds played: a row of counts for each simulated class."""
    dealt = _deal(box, seed, max(_SIZES) * CLASSES).reshape(-1, CLASSES, OPENED)
    counts = np.stack([(dealt == i).sum(axis=2) for i in range(len(box))], axis=2)
    return {n: counts[:n].sum(axis=0) for n in _SIZES}


def _deal(box: tuple[int, ...], seed: int, rounds: int) -> NDArray[np.int8]:
    """The opening cards of many rounds, as places in `box`: `dealer.pick`, for all at once."""
    cards = np.repeat(np.arange(len(box), dtype=np.int8), box)
    piles, each, states = np.tile(cards, (rounds, 1)), np.arange(rounds), _branches(seed, rounds)
    picked = []
    for left in range(len(cards), len(cards) - OPENED, -1):
        states = states + GAMMA
        at = (mix(states) >> 32) * left >> 32
        picked.append(piles[each, at])
        piles[each, at] = piles[:, left - 1]
    return np.stack(picked, axis=1)


def _branches(seed: int, count: int) -> Any:
    """An array of random 64-bit numbers. NumPy's own generators may change between its versions."""
    numbers: Any = np.arange(count, dtype=np.uint64)
    return branch(seed, numbers)


def _misfits(box: tuple[int, ...], seed: int) -> dict[int, NDArray[np.float64]]:
    return {
        n: ((seen - _expected(OPENED * n)) ** 2 / _expected(OPENED * n)).sum(axis=1).round(9)
        for n, seen in _tallies(box, seed).items()
    }


def scores_chart(ours: Sequence[int], bots: Any, who: str = "") -> Chart:
    """The class's scores beside the bots', in bands of ten points.

    Args:
        ours: each score of the class, in each round.
        bots: the bots' scores, in an array of any shape.
        who: whose scores these are.
    """
    who = who or say("Our class")
    theirs, edges = np.ravel(bots), [10, 20, 30, 40, 50]
    spans = [say("{low} to {high}", low=low, high=low + 9) for low in edges[:-1]]
    labels = [say("under {high}", high=edges[0]), *spans, say("{low} or more", low=edges[-1])]
    chart = Chart(
        say(
            "{who}: {ours} points a round on average, against {theirs} for the bots",
            who=who,
            ours=number(np.mean(ours), 1),
            theirs=number(theirs.mean(), 1),
        ),
        x=say("Score in a round"),
        y=say("Share of scores"),
        text=say(
            "{ours} scores beside {theirs} of the bots', doubling included.",
            ours=len(ours),
            theirs=number(len(theirs)),
        ),
        percent=True,
    )
    for name, scores in ((say("Bots"), theirs), (who, ours)):
        counts = np.bincount(np.digitize(scores, edges), minlength=len(labels))
        chart.bars(labels, counts / len(scores), name=name)
    return chart


def many_classes(chance: float = 0.5, classes: int = 40) -> Control:
    """The share of doubled rounds that classes find, when nothing but luck sets them apart.

    Args:
        chance: the true chance that a closer is doubled.
        classes: how many classes to simulate.
    """

    def draw(rounds: int, presses: int) -> Chart:
        luck = _branches(branch(rounds, presses), classes * rounds) / 2.0**64
        shares = (luck.reshape(classes, rounds) < chance).mean(axis=1)
        low, high = percent(shares.min()), percent(shares.max())
        chart = Chart(
            say(
                "With {rounds} rounds each, these classes find anything from {low} to {high}",
                rounds=number(rounds),
                low=low,
                high=high,
            ),
            x=say("Simulated class"),
            y=say("Rounds with the closer doubled"),
            text=say(
                "In all {classes} classes, each round has the same chance, {chance}, of a "
                "doubling. Only their luck differs. The band reaches two standard errors each way.",
                classes=classes,
                chance=percent(chance),
            ),
            percent=True,
            y_range=(-0.03, 1.03),
        )
        margin = _margin(chance, rounds)
        chart.points(range(1, classes + 1), shares)
        return chart.band([0, classes + 1], [chance - margin] * 2, [chance + margin] * 2)

    return control(
        draw,
        rounds=slider(say("Rounds in each class"), [6, 24, 96, 384, 1536], start=ROUNDS),
        presses=button(say("Other classes")),
    )


def doubling_chart(
    ours: Sequence[bool], bots: Mapping[str, Sequence[bool]], who: str = ""
) -> Chart | Shown:
    """How often closers were doubled in the class and among bots, with margins of error.

    Args:
        ours: for each of the class's rounds, whether the closer was doubled.
        bots: the same for each table of bots, by its name.
        who: whose rounds these are.
    """
    who = who or say("Our class")
    if not ours:
        return prose(
            say(
                "**{who}**: no sheet marks both kinds of closer, so the share of doubled rounds is "
                "unknown. In every round, write 18x2 if the closer was doubled, and 14* if not.",
                who=who,
            )
        )
    groups = {who: ours, **bots}
    labels = [
        say("{name} ({rounds} rounds)", name=name, rounds=number(len(g)))
        for name, g in groups.items()
    ]
    shares = [float(np.mean(group)) for group in groups.values()]
    margins = [_margin(share, len(g)) for share, g in zip(shares, groups.values(), strict=True)]
    title = say(
        "{who}: closers doubled in {share} of rounds, give or take {points} percentage points",
        who=who,
        share=percent(shares[0]),
        points=number(100 * margins[0]),
    )
    text = say(
        "Each whisker reaches two standard errors each way. "
        "The bots played far more rounds, so theirs are short."
    )
    if min(sum(ours), len(ours) - sum(ours)) < 5:
        title = say(
            "{who}: closers doubled in {doubled} of {rounds} rounds, too few to give a margin",
            who=who,
            doubled=sum(ours),
            rounds=len(ours),
        )
        text, margins[0] = (
            say(
                "The formula for the margin needs at least five rounds of each kind, so the "
                "class's bar has no whisker. It is very uncertain."
            ),
            0,
        )
    x, y = say("Who played"), say("Rounds with the closer doubled")
    chart = Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, 1))
    return chart.bars(labels, shares, errors=margins, highlight=labels[:1])


def _margin(chance: float, rounds: int) -> float:
    return 2 * sqrt(chance * (1 - chance) / rounds)


@prediction("12.top")
def _top() -> Guess:
    cards = ROUNDS * OPENED
    return Guess(
        say(
            "A class turns up {cards} opening cards from a complete, well-shuffled deck. "
            "Each value from 1 to 12 is expected {expected} times. "
            "About how many times will the most frequent of those twelve values come up?",
            cards=cards,
            expected=number(_expected(cards)[-1], 1),
        ),
        float(_tallies(_FAIR, seed=1)[ROUNDS][:, -12:].max(axis=1).mean()),
        why=say(
            "That is the average of {classes} simulated classes. Twelve values each get a chance "
            "to be lucky, so one of them nearly always looks suspicious.",
            classes=number(CLASSES),
        ),
        digits=0,
    )


@prediction("12.stray")
def _stray() -> Guess:
    options = {
        gap: say_as(
            "a range, on its own",
            "{low} to {high}",
            low=percent(0.5 - gap),
            high=percent(0.5 + gap),
        )
        for gap in (0.02, 0.05, 0.1, 0.2, 0.4)
    }
    return Guess(
        say(
            "Suppose that the closer is doubled in half of all rounds, in the long run. "
            "Many classes each measure that share on {rounds} rounds. "
            "Nineteen classes in twenty will land within…",
            rounds=ROUNDS,
        ),
        options[min(options, key=lambda gap: abs(gap - _margin(0.5, ROUNDS)))],
        options=list(options.values()),
        why=say("An hour of play tells you surprisingly little. The experiment below shows it."),
    )


@exercise("12.zeros")
def _zeros() -> Number:
    rounds, players, chance = 30, 3, Fraction(DECK[0], sum(_FAIR))
    cards = rounds * players * 2
    wrong = {
        Fraction(cards, len(DECK)): say(
            "That treats the 15 values as equally likely. How many of the 150 cards are zeros?"
        ),
        cards * chance / 2: say("Each player turns up two cards in a round, not one."),
        cards * chance / players: say("That is one player's zeros. There are three players."),
        chance: say("That is the chance for one card. How many cards are turned up in all?"),
        cards: say("That is the number of cards turned up. What share of them should be zeros?"),
    }
    return Number(
        cards * chance,
        wrong=wrong,
        hint=say("Count the cards turned up, then multiply by the chance that one card is a zero."),
        why=say("An expected count is the number of cards times the chance for one card."),
    )


@exercise("12.misfit")
def _misfit() -> Number:
    counts = [(12, 6), (3, 6), (45, 48)]
    not_squared = say("Square each gap before you divide.")
    wrong = {
        0: say("The plain gaps always cancel. Square each one first."),
        sum((seen - due) ** 2 for seen, due in counts): say(
            "You have squared the gaps. Now divide each square by its own expected count, before "
            "adding."
        ),
        sum(Fraction((seen - due) ** 2, seen) for seen, due in counts): say(
            "Divide by the expected count, not by the count seen."
        ),
        sum(Fraction(abs(seen - due), due) for seen, due in counts): not_squared,
        sum(Fraction(seen - due, due) for seen, due in counts): not_squared,
    }
    right = sum(Fraction((seen - due) ** 2, due) for seen, due in counts)
    return Number(
        right,
        wrong=wrong,
        hint=say(
            "Work out (seen − expected)² ÷ expected for each of the three columns, then add. "
            "In Python, a square is gap ** 2."
        ),
        why=say(
            "Most of it comes from the negative cards: the misfit also tells you where to look."
        ),
    )


@exercise("12.meaning")
def _meaning() -> OneOf:
    wrong = {
        "a": say(
            "Every simulated class had a fair deck: we assumed it. "
            "So the simulation cannot give the chance that the deck is fair. What did we count?"
        ),
        "b": say(
            "The p-value is a share of simulated classes, not of cards. Which classes did we count?"
        ),
        "d": say(
            "A test can fail to find a fault, but cannot prove that there is none. "
            "A small fault would give much the same tally."
        ),
    }
    return OneOf(
        "c",
        options=list("abcd"),
        wrong=wrong,
        why=say(
            "A p-value says how ordinary your data would be if the model were right, and nothing "
            "more."
        ),
    )


@exercise("12.rounds")
def _rounds() -> Number:
    right = round((_margin(0.5, 1) / 0.05) ** 2)
    wrong = {
        4 * ROUNDS: say(
            "Four times the rounds only halve the margin, because of the square root. "
            "You need it four times smaller."
        ),
        right // 4: say(
            "That leaves a margin of 10 percentage points. "
            "The margin is two standard errors, and four times the rounds only halve it."
        ),
        round(sqrt(right)): say("That is the square root of the number of rounds. One step to go."),
    }
    why = say("That is about {hours} hours of play for one class.", hours=number(right / ROUNDS))
    # 1.96 standard errors, or 16 times 24 rounds, give a little less.
    return Number(
        right,
        also=[16 * ROUNDS],  # from the question's "about 20"
        wrong=wrong,
        hint=say("Try values of n in margin(0.5, n) until it gives 0.05."),
        why=why,
    )


@exercise("12.none")
def _none() -> Number:
    cards, others = sum(_FAIR), sum(_FAIR) - DECK[-2]
    one_round = Fraction(comb(others, OPENED), comb(cards, OPENED))
    right = one_round**ROUNDS
    wrong = {
        Fraction(others, cards) ** (OPENED * ROUNDS): say(
            "Close, but within a round a card that is turned up is not put back: "
            "after one card, 144 of the 149 left are not −2."
        ),
        Fraction(others, cards) ** ROUNDS: say(
            "That counts one card a round. Eight are turned up in each."
        ),
        one_round: say(
            "That is the chance for one round. It has to happen in all 24, and the deck is "
            "shuffled in between."
        ),
        1 - right: say("That is the chance of at least one −2. The question asks for none."),
    }
    why = say(
        "About 1 class in {odds}. One sharp question, chosen before looking, catches what the "
        "all-purpose misfit often misses.",
        odds=number(round(1 / right, -1)),
    )
    return Number(
        right,
        wrong=wrong,
        hint=say(
            "First find the chance that none of one round's eight cards is a −2: "
            "145/150 × 144/149 × … Then combine the 24 rounds."
        ),
        why=why,
    )
