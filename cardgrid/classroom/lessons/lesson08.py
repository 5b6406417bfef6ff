"""Lesson 08: is my strategy better?"""

from collections.abc import Sequence
from functools import cache
from statistics import fmean, stdev
from typing import Any

from cardgrid import bots
from cardgrid.bots.rule_based import FLIPS
from cardgrid.classroom import (
    Chart,
    Guess,
    Judged,
    ListOf,
    Number,
    bigger,
    choice,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.classroom.pool.own_sample import code_box, my_seed
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.i18n import number, percent, say
from cardgrid.kernel import can_compile
from cardgrid.simulation import compare
from cardgrid.simulation.estimates import Estimate, digits
from cardgrid.simulation.lineup import is_ours

__all__ = [
    "TRIAL_ROUNDS",
    "WITHOUT_NUMBA",
    "class_code",
    "curse",
    "evenings",
    "intervals",
    "million",
    "my_seed",
    "seating",
    "sweep",
    "true_gap",
    "upsets",
    "wins",
]

MILLION, WITHOUT_NUMBA, PREVIEW = 1_000_000, 3_000, 100  # rounds in a match
SEED = 8
TRIAL_ROUNDS = 300  # over which a student's bot is judged
PLAYERS = {"Ana": 2, "Ben": 3}  # each one's threshold
NEIGHBOURS = {"Ben": 3, "Cleo": 4, "Dan": 6}


def true_gap() -> Estimate:
    """Ana's score minus Ben's, over a million rounds."""
    return Estimate(*measured.load("duel")["gap"])


def upsets() -> Estimate:
    """The share of ten-round evenings in which Ben scores less than Ana."""
    return Estimate(*measured.load("duel")["upsets"])


def wins(order: str, name: str) -> Estimate:
    """A player's share of the wins when the thresholds play in some order.

    Args:
        order: "346", "364", or "any" for shuffled seats.
        name: "Ben", "Cleo" or "Dan".
    """
    return Estimate(*measured.load("neighbours")[order][str(NEIGHBOURS[name])])


@prediction("08.evening")
def _evening() -> Guess:
    why = say(
        "That is an estimate from {n} simulated evenings. One evening is a poor judge.",
        n=number(upsets().n),
    )
    return Guess(
        say(
            "One of them really is better, by a few points a round. "
            "On what share of ten-round evenings does the worse player come out ahead?"
        ),
        upsets().value,
        percent=True,
        digits=0,
        why=why,
    )


@prediction("08.halve")
def _halve() -> Guess:
    gap, rounds = true_gap(), measured.EVENING
    wobble = gap.error / 1.96 * (gap.n / rounds) ** 0.5
    question = say(
        "The mean of {n} rounds wobbles by about {wobble} points. "
        "How many rounds would halve that wobble?",
        n=rounds,
        wobble=number(wobble),
    )
    return Guess(
        question,
        rounds * 2**2,
        digits=0,
        why=say("Twice as many is not enough. Let's find out why."),
    )


@prediction("08.seats")
def _seats() -> Guess:
    before, after = wins("346", "Ben"), wins("364", "Ben")
    question = say(
        "In the order Ben, Cleo, Dan, Ben wins {share} of the games. Cleo and Dan swap chairs. "
        "What share does Ben win now?",
        share=percent(before),
    )
    why = say(
        "That is an estimate from {n} simulated games. "
        "Nobody changed their strategy, and Ben did not even move.",
        n=number(after.n),
    )
    return Guess(question, after.value, percent=True, digits=0, why=why)


# Hints that several exercises share.
def _hint_no_square_root() -> str:
    return say("Divide by the square root of the number of rounds, not by the number itself.")


def _hint_one_round() -> str:
    return say("You have used the spread of a single round. A mean of many rounds wobbles less.")


def _hint_one_error() -> str:
    return say("A 95% interval reaches two standard errors each way, not one.")


def _hint_too_precise() -> str:
    return say("Well done for knowing 1.96. Here we round it to 2.")


@exercise("08.error")
def _error() -> Number:
    sd, rounds = 18, 36
    return Number(
        sd / rounds**0.5,
        wrong={
            sd / rounds: _hint_no_square_root(),
            sd: _hint_one_round(),
            2 * sd / rounds**0.5: say(
                "That is the square root alone, or two standard errors. "
                "The question asks for one standard error."
            ),
            sd * rounds**0.5: say("That is the spread of the total. For the mean, divide instead."),
        },
        hint=say("You need the spread of one round, and the square root of the number of rounds."),
        why=say("So a lead of a point or two over those rounds would tell you nothing."),
    )


@exercise("08.interval")
def _interval() -> ListOf:
    def around(reach: float) -> tuple[float, float]:
        return -3 - reach, -3 + reach

    sd, rounds = 20, 100
    error = sd / rounds**0.5
    return ListOf(
        around(2 * error),
        wrong={
            around(error): _hint_one_error(),
            around(1.96 * error): _hint_too_precise(),
            around(2 * sd): _hint_one_round(),
            around(2 * sd / rounds): _hint_no_square_root(),
            tuple(-end for end in around(-2 * error)): say(
                "The width is right. But the mean gap is negative: centre the interval on it."
            ),
        },
        hint=say(
            "Find the standard error first. Then give two numbers in square brackets, the lower "
            "one first."
        ),
        why=say(
            "Zero is inside, so the lead could be luck. "
            "That does not show that the players are equal: you need more rounds."
        ),
    )


@exercise("08.rounds")
def _rounds() -> Number:
    sd, reach = 20, 0.5
    not_squared = say(
        "You are on the way to the square root of the number of rounds. "
        "Finish that, then square it."
    )
    return Number(
        (2 * sd / reach) ** 2,
        wrong={
            2 * sd / reach: not_squared,
            sd / reach: not_squared,
            (sd / reach) ** 2: _hint_one_error(),
            (1.96 * sd / reach) ** 2: _hint_too_precise(),
        },
        hint=say("Solve 2 × sd / √n = 0.5: find √n first."),
        why=say(
            "At ten rounds an evening, that is nearly two years of evenings. "
            "This is why we simulate."
        ),
    )


@exercise("08.bot")
def _bot() -> Judged:
    def judge(bot: Any) -> str | None:
        if not callable(bot):
            return say("Give the function itself: its name, with no quotes and no brackets.")
        if is_ours(bot):
            return say(
                "That is one of the kit's bots. Write your own function, starting from a copy of "
                "my_bot."
            )
        pair = [bot, bots.threshold(NEIGHBOURS["Cleo"])]
        gap = compare(pair, rounds=TRIAL_ROUNDS, seed=SEED, progress=False).gap()
        if gap.could_be_chance:
            return say(
                "Your score minus Cleo's is {gap}. Zero is inside, so that could be luck. "
                "Does your bot ever take a good discard? And how high a card does it keep?",
                gap=repr(gap),
            )
        return (
            say(
                "Your score minus Cleo's is {gap}, so Cleo is better. "
                "Try keeping only lower cards, and taking the discard when position.top is low.",
                gap=repr(gap),
            )
            if gap.value > 0
            else None
        )

    return Judged(
        judge,
        why=say(
            "Over {n} rounds, the whole interval is on your side. "
            "If you tried many versions, confirm it with cg.compare and a new seed.",
            n=TRIAL_ROUNDS,
        ),
    )


@exercise("08.alarms")
def _alarms() -> Number:
    ideas, alarm = 20, 0.05
    return Number(
        1 - (1 - alarm) ** ideas,
        wrong={
            alarm: say("That is for one test, and you run twenty."),
            ideas * alarm: say(
                "Adding the chances would make it certain. Remember the complement, from lesson 07."
            ),
            (1 - alarm) ** ideas: say(
                "That is the chance of no false alarm at all. One step to go."
            ),
            ideas * alarm * (1 - alarm) ** (ideas - 1): say(
                "That is the chance of exactly one false alarm. Two or more count too."
            ),
        },
        hint=say(
            "Start from the chance that one test raises no alarm. "
            "All twenty must do so for you to have none."
        ),
        why=say('Test enough useless ideas, and you will probably "discover" something.'),
    )


def class_code(sample: Sequence[int]) -> Shown:
    """Your result and your guesses, as a short code for the teacher's projector.

    Args:
        sample: Ana's score minus Ben's, in your 25 rounds.
    """
    return code_box("08", sample, interval=True)


def _samples(gaps: Sequence[int], size: int, count: int = 40) -> dict[int, Sequence[int]]:
    """The first `count` stretches of `size` rounds, numbered from 1."""
    return {i + 1: gaps[i * size : (i + 1) * size] for i in range(min(count, len(gaps) // size))}


def evenings(gaps: Sequence[int]) -> Control:
    """The mean gap of each evening, for longer and longer evenings.

    Args:
        gaps: Ana's score minus Ben's, round by round.
    """

    def draw(size: int) -> Chart:
        means = {evening: fmean(sample) for evening, sample in _samples(gaps, size).items()}
        bens = [evening for evening, mean in means.items() if mean > 0]
        low, high = number(min(means.values()), 1), number(max(means.values()), 1)
        return Chart(
            say("Ben comes out ahead on {bens} of {n} evenings", bens=len(bens), n=len(means)),
            x=say("Evening"),
            y=say("Ana minus Ben, points a round"),
            text=say(
                "A bar above zero is an evening for Ben. The mean gaps run from {low} to {high}.",
                low=low,
                high=high,
            ),
            y_range=(-35, 35),
        ).bars(means, highlight=bens)

    return control(draw, size=slider(say("Rounds in an evening"), [2, 5, 10, 25, 50], start=10))


def intervals(gaps: Sequence[int]) -> Control:
    """Each evening's interval, and whether it catches the long-run gap.

    Args:
        gaps: Ana's score minus Ben's, round by round.
    """
    truth = true_gap().value

    def draw(size: int, errors: int) -> Chart:
        samples = _samples(gaps, size)
        means = {i: fmean(sample) for i, sample in samples.items()}
        reach = {i: errors * stdev(sample) / size**0.5 for i, sample in samples.items()}
        caught = [i for i in samples if abs(means[i] - truth) <= reach[i]]
        missed = [i for i in samples if i not in caught]
        chart = Chart(
            say(
                "{caught} of {n} intervals catch the long-run gap",
                caught=len(caught),
                n=len(samples),
            ),
            x=say("Evening"),
            y=say("Ana minus Ben, points a round"),
            text=say(
                "Each dot is an evening's mean, with its interval. "
                "The line is at {truth}, the gap over a million simulated rounds.",
                truth=number(truth, 1),
            ),
            y_range=(-40, 35),
        )
        for name, group in (say("Catches it"), caught), (say("Misses it"), missed):
            if group:
                bars = [reach[i] for i in group]
                chart.points(group, [means[i] for i in group], errors=bars, name=name)
        return chart.mark(say("long run"), y=truth)

    return control(
        draw,
        size=slider(say("Rounds in an evening"), [5, 10, 25, 50], start=25),
        errors=choice(say("Standard errors each way"), [1, 2, 3], start=2),
    )


@cache
def _played(first: int, second: int, rounds: int) -> Estimate:
    pair = [bots.threshold(first), bots.threshold(second)]
    gap: Estimate = compare(pair, rounds=rounds, seed=SEED, progress=False).gap()
    return gap


def _duel(first: int, second: int, rounds: int) -> tuple[Estimate, str]:
    """The gap, and a note if the rounds asked for are too many for this machine."""
    if rounds <= WITHOUT_NUMBA or can_compile():
        return _played(first, second, rounds), ""
    if (first, second) == tuple(PLAYERS.values()):
        return true_gap(), say(
            "A million rounds would take minutes here, without the numba accelerator. "
            "So this is the stored result of that very run, with the same seed."
        )
    return _played(first, second, WITHOUT_NUMBA), say(
        "A million rounds would take minutes here, without the numba accelerator. "
        "So {n} were played.",
        n=number(WITHOUT_NUMBA),
    )


def million() -> Control:
    """Any two thresholds: a short match at once, and a million rounds at a button's press."""

    def draw(first: int, second: int, rounds: int) -> list[Any]:
        gap, note = _duel(first, second, rounds)
        shown = {number(e.n): e for e in (_played(first, second, PREVIEW), gap)}
        places = digits(gap.error)
        size = f"{number(abs(gap.value), places)} ± {number(gap.error, places)}"
        if gap.could_be_chance:
            title = say("Too close to call: a gap of {size} could be luck", size=size)
        else:
            better = first if gap.value < 0 else second
            title = say("Threshold {k} is better, by {size} points a round", k=better, size=size)
        chart = Chart(
            title,
            x=say("Rounds played"),
            y=say("First minus second"),
            text=say("The first bot's score minus the second's is {gap}.", gap=repr(gap)),
        )
        found = shown.values()
        chart.points(list(shown), [e.value for e in found], errors=[e.error for e in found])
        return [chart.mark(say("level"), y=0), note or None]

    return control(
        draw,
        first=slider(say("First bot's threshold"), range(7), start=PLAYERS["Ana"]),
        second=slider(say("Second bot's threshold"), range(7), start=PLAYERS["Ben"]),
        rounds=bigger(say("Play a million rounds"), PREVIEW, MILLION),
    )


def sweep() -> Control:
    """Every threshold against Cleo, for each setting of the other knobs."""

    def line(*knobs: Any) -> dict[int, Estimate]:
        results = measured.load("sweep")
        return {k: Estimate(*results[repr(bots.rule(k, *knobs))]) for k in measured.THRESHOLDS}

    def draw(chase_pairs: bool, flip: str, care: int) -> Chart:
        gaps = line(chase_pairs, flip, care)
        best = min(gaps, key=lambda k: gaps[k].value)
        errors = [gap.error for gap in gaps.values()]
        chart = Chart(
            say(
                "Here threshold {k} does best: {lead} points a round ahead of Cleo",
                k=number(best),
                lead=number(-gaps[best].value, 1),
            ),
            x=say("Threshold: the highest card that it keeps"),
            y=say("Its score minus Cleo's"),
            text=say(
                "Lower is better. Each dot is {n} simulated rounds, and its 95% interval is at "
                "most ± {error} points.",
                n=number(gaps[best].n),
                error=number(max(errors), 1),
            ),
            y_range=(-20, 35),
        )
        chart.points(
            {k: e.value for k, e in gaps.items()}, errors=errors, name=say("With these knobs")
        )
        chart.line({k: e.value for k, e in line().items()}, name=say("Threshold alone"))
        return chart.mark(say("level"), y=0)

    return control(
        draw,
        chase_pairs=toggle("chase_pairs", start=True),
        flip=choice("flip", FLIPS),
        care=choice("care", measured.CARES),
    )


def seating() -> Control:
    """Who wins among Ben, Cleo and Dan, for each order of play."""

    def draw(order: str) -> Chart:
        shares = {name: wins(order, name) for name in NEIGHBOURS}
        best = max(shares, key=lambda name: shares[name].value)
        error = percent(max(share.error for share in shares.values()), 1)
        return Chart(
            say(
                "{name} wins most often: {share} of the games",
                name=best,
                share=percent(shares[best]),
            ),
            x=say("Player"),
            y=say("Share of the wins"),
            text=say(
                "{n} simulated games. Each 95% interval is at most ± {error}.",
                n=number(shares[best].n),
                error=error,
            ),
            percent=True,
            y_range=(0, 0.8),
        ).bars({name: share.value for name, share in shares.items()}, highlight=[best])

    orders = {
        "Ben → Cleo → Dan": "346",
        "Ben → Dan → Cleo": "364",
        say("Shuffled each game"): "any",
    }
    return control(draw, order=choice(say("Order of play"), orders))


def curse(trial: Sequence[float], rematch: Sequence[float]) -> Control:
    """The best of so many equal bots, in the trial that chose it and in a fresh one.

    Args:
        trial: each bot's mean gap to its rival in the contest.
        rematch: the same on fresh deals.
    """

    def draw(entrants: int) -> Chart:
        best = min(range(entrants), key=trial.__getitem__)
        then, now = (number(gaps[best], 1, signed=True) for gaps in (trial, rematch))
        chart = Chart(
            say(
                "The best of {n} scored {then}, then {now} in the rematch",
                n=entrants,
                then=then,
                now=now,
            ),
            x=say("Clone"),
            y=say("Its score minus Ben's"),
            text=say(
                "The lowest bar wins: clone {best}. Every clone's true gap is zero.", best=best + 1
            ),
            y_range=(-14, 14),
        )
        chart.bars(range(1, entrants + 1), trial[:entrants], name=say("In the contest"))
        return chart.points([best + 1], [rematch[best]], name=say("The winner's rematch"))

    sizes = range(1, len(trial) + 1)
    return control(draw, entrants=slider(say("Clones in the contest"), sizes, start=sizes[-1]))
