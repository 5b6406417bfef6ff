"""Lesson 12's score sheets: whose they are, and how they compare with the bots' games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from cardgrid._files import StrPath, named, shipped
from cardgrid.classroom import Chart, button, control, prose, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.lesson12_tallies import FEWEST_CARDS, MOST_CARDS, ROUNDS, branches
from cardgrid.classroom.sheets import SAMPLES, ClassScores
from cardgrid.classroom.sheets.reading import gather
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.dealer import branch
from cardgrid.i18n import number, percent, say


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
                    low=FEWEST_CARDS,
                    high=number(MOST_CARDS),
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
    usable = FEWEST_CARDS <= sum((ours.tally or {}).values()) <= MOST_CARDS
    real, simulated = say("Our class"), say("Simulated sample")
    return Data(
        (ours.tally if usable else sample.tally) or {},
        real if usable else simulated,
        ours if ours.games else ClassScores(sample.games),
        real if ours.games else simulated,
        ours,
    )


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
        luck = branches(branch(rounds, presses), classes * rounds) / 2.0**64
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
                "In all {classes} classes, each round has the same probability, {chance}, of a "
                "doubling. Only their luck differs. The band reaches two standard errors each way.",
                classes=classes,
                chance=percent(chance),
            ),
            percent=True,
            y_range=(-0.03, 1.03),
        )
        half = reach(chance, rounds)
        chart.points(range(1, classes + 1), shares)
        return chart.band([0, classes + 1], [chance - half] * 2, [chance + half] * 2)

    return control(
        draw,
        rounds=slider(say("Rounds in each class"), [6, 24, 96, 384, 1536], start=ROUNDS),
        presses=button(say("Other classes")),
    )


def doubling_chart(
    ours: Sequence[bool], bots: Mapping[str, Sequence[bool]], who: str = ""
) -> Chart | Shown:
    """How often closers were doubled in the class and among bots, with confidence intervals.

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
    reaches = [reach(share, len(g)) for share, g in zip(shares, groups.values(), strict=True)]
    title = say(
        "{who}: closers doubled in {share} ± {reach} of rounds",
        who=who,
        share=percent(shares[0]),
        reach=percent(reaches[0]),
    )
    text = say(
        "Each whisker is a 95% confidence interval. "
        "The bots played far more rounds, so theirs are short."
    )
    if min(sum(ours), len(ours) - sum(ours)) < 5:
        title = say(
            "{who}: closers doubled in {doubled} of {rounds} rounds, too few for an interval",
            who=who,
            doubled=sum(ours),
            rounds=len(ours),
        )
        text, reaches[0] = (
            say(
                "The formula for the interval needs at least five rounds of each kind, so the "
                "class's bar has no whisker. It is very uncertain."
            ),
            0,
        )
    x, y = say("Who played"), say("Rounds with the closer doubled")
    chart = Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, 1))
    return chart.bars(labels, shares, errors=reaches, highlight=labels[:1])


def reach(chance: float, rounds: int) -> float:
    """Two standard errors of a proportion."""
    return 2 * sqrt(chance * (1 - chance) / rounds)
