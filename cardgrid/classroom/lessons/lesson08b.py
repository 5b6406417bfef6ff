"""Lesson 08b: can my bot beat yours?"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from cardgrid import bots
from cardgrid.bots.rule_based import FLIPS
from cardgrid.classroom import (
    Chart,
    Guess,
    Judged,
    Number,
    OneOf,
    choice,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.i18n import number, percent, say
from cardgrid.simulation import compare
from cardgrid.simulation.estimates import Estimate
from cardgrid.simulation.lineup import is_ours

__all__ = ["TRIAL_ROUNDS", "curse", "seating", "sweep", "wins"]

SEED = 8
TRIAL_ROUNDS = 300  # over which a student's bot is judged
NEIGHBOURS = {"Ben": 3, "Cleo": 4, "Dan": 6}  # each one's threshold


def wins(order: str, name: str) -> Estimate:
    """A player's share of the wins when the thresholds play in some order.

    Args:
        order: "346", "364", or "any" for shuffled seats.
        name: "Ben", "Cleo" or "Dan".
    """
    return Estimate(*measured.load("neighbours")[order][str(NEIGHBOURS[name])])


# Copies of the first release ask this, and two of the exercises, in lesson 08.
@prediction("08b.seats")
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


@prediction("08b.rematch")
def _rematch() -> Guess:
    none = say("No lead at all")
    return Guess(
        say(
            "The best of the twenty clones beats Ben by about 10 points a round. It plays him "
            "again, on new deals. What lead do you expect, on average?"
        ),
        none,
        options=[say("About 10 points"), say("About 5 points"), none, say("It will be behind")],
        why=say("It is a copy of Ben, and the new deals neither repeat its luck nor pay it back."),
    )


@exercise("08b.drug")
def _drug() -> Number:
    mild, severe = Fraction(18, 20), Fraction(48, 80)
    return Number(
        (mild + severe) / 2,
        wrong={
            Fraction(18 + 48, 100): say(
                "That is what the doctors saw, with far more severe cases than mild ones. "
                "With lots, the two kinds weigh the same."
            ),
            (Fraction(64, 80) + Fraction(10, 20)) / 2: say(
                "That is for the patients who get no drug. Use the other row."
            ),
            mild + severe: say("Each kind of case is only half of the group."),
            Fraction(18 + 48 + 64 + 10, 200): say(
                "That counts all the patients. Keep to those who get the drug."
            ),
        },
        hint=say("With the drug, what share of mild cases recover? And of severe ones?"),
        why=say("Without the drug it would be 65%. The drug helps, though it looked harmful."),
    )


@exercise("08b.dice")
def _dice() -> Number:
    rolls = list(product(range(1, 7), repeat=2))
    best, usual = Fraction(sum(map(max, rolls)), len(rolls)), Fraction(7, 2)
    return Number(
        best - usual,
        wrong={
            best: say("That is the expected winning roll. How far above a new roll is it?"),
            usual: say("That is the expected new roll. How far below the winning roll is it?"),
            0: say("The champion’s first roll is no ordinary roll: it was chosen for being high."),
            6 - usual: say("The winning roll is not always a 6. Find its expected value."),
            usual - best: say("The size is right. Give the fall as a positive number."),
        },
        hint=say("Find the expected value of the winning roll, then that of one ordinary roll."),
        why=say("The champion has lost no skill. The first roll was chosen for being high."),
    )


@exercise("08b.read")
def _read() -> OneOf:
    return OneOf(
        "swap B1",
        wrong={
            "swap A2": say(
                "That is what a good player would do. But does the bot look for its highest card, "
                "or stop at the first that will do?"
            ),
            "swap A1": say("The bot only replaces a face-up card that is above 5."),
            "flip C1": say("That comes last. Is there first a bad card that the 6 improves?"),
            "swap C1": say("That comes last. Is there first a bad card that the 6 improves?"),
            "take B1": say("The cell is right. But a card that was drawn is placed with swap."),
            "draw": say("It has drawn already: it holds a 6."),
        },
        hint=say('Go through its face-up cards in reading order. Give a move, like "flip D3".'),
        why=say("It saves 1 point, where replacing the 12 would save 6. Your bot can do better."),
    )


@exercise("08b.bot")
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


@exercise("08b.alarms")
@exercise("08.alarms")
def _alarms() -> Number:
    ideas, alarm = 20, 0.05
    return Number(
        1 - (1 - alarm) ** ideas,
        wrong={
            alarm: say("That is for one test, and you run twenty."),
            ideas * alarm: say(
                "Adding the probabilities would make it certain. Start from the complement."
            ),
            (1 - alarm) ** ideas: say(
                "That is the probability of no false alarm at all. One step to go."
            ),
            ideas * alarm * (1 - alarm) ** (ideas - 1): say(
                "That is the probability of exactly one false alarm. Two or more count too."
            ),
        },
        hint=say(
            "Start from the probability that one test raises no alarm. "
            "All twenty must do so for you to have none."
        ),
        why=say('Test enough useless ideas, and you will probably "discover" something.'),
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
                "{n} simulated games. Each 95% confidence interval is at most ± {error}.",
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
                "Lower is better. Each dot is {n} simulated rounds, and its 95% confidence "
                "interval "
                "is at most ± {error} points.",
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
