"""Which card should I turn over? The answer as plain data: marks, a ranking, the calculation."""

from cardgrid.analysis.which_card import Choice, Flips
from cardgrid.display import card_scene, panels
from cardgrid.display.analysis_html import behind, outcome_headings
from cardgrid.display.clicks import card_key
from cardgrid.display.scene import (
    Dialog,
    Mark,
    Panel,
    Scene,
    Sheet,
    button,
)
from cardgrid.i18n import number, percent, say

_SPAN = 1.0  # points: the least gap that runs from one end of the colours to the other


def mark(scene: Scene, flips: Flips) -> None:
    """Write on each face-down card what it is worth to know it. None has the coach's star."""
    cards, seat = card_scene.by_key(scene), flips.position.turn
    most, least = flips.choices[0].worth, flips.choices[-1].worth
    for cell, choice in flips.items():
        worth = number(choice.worth, 2)
        label = say(
            "Opening {first} and this card is worth {worth} points"
            if flips.first
            else "Knowing this card is worth {worth} points",
            first=flips.first,
            worth=worth,
        )
        heat = round(1 - (most - choice.worth) / max(_SPAN, most - least), 2)
        card_scene.annotate(cards[card_key(seat, cell)], Mark(worth, label, heat=heat))
    if flips.first:
        first = Mark(say("1st"), say("The first card may as well be this one"))
        card_scene.annotate(cards[card_key(seat, flips.first)], first)


def ranking(flips: Flips) -> Panel:
    legend = say(
        "Knowing: the points that a look saves (also shown on the cards). "
        "It is exact for the column on its own. "
        "Expert: its estimate for the whole round, against its own choice."
    )
    return panels.panel(
        say("Which card should I turn over?"),
        panels.text(flips.verdict, strong=True),
        _sheet(flips),
        panels.buttons([button("calculation", say("Show the calculation"), value=0)]),
        *map(panels.text, (legend, *_warnings(flips))),
    ) | {"lead": True}


def calculation(flips: Flips, index: int) -> Dialog:
    """A dialog that works one choice through, and offers the others."""
    choice = flips.choices[min(index, len(flips.choices) - 1)]
    others = (
        button("calculation", each.cells[0], value=n, pressed=each is choice)
        for n, each in enumerate(flips.choices)
    )
    title = say("The calculation for {cell} ({where})", cell=choice.cells[0], where=choice.where)
    steps = (panels.text(step, strong=True) for step in _steps(flips, choice))
    working = panels.panel(title, panels.buttons(others), *steps)
    verdict = panels.text(flips.verdict, strong=True)
    expert = panels.panel(say("Beside the expert"), verdict, *map(panels.text, _warnings(flips)))
    return {
        "title": say("What is it worth to know a card?"),
        "columns": [[working, expert], [_outcomes(flips, choice)]],
        "buttons": [button("close", say("Back to the board"))],
    }


def _simplification(flips: Flips) -> str:
    return say(
        "The calculation is exact under one simplification, “the column on its own”: the card's "
        "column is played alone (turns: {turns}), with cards that come independently, in the "
        "proportions of this position. The expert's figures are estimates for the whole round.",
        turns=flips.turns,
    )


def _warnings(flips: Flips) -> list[str]:
    return [note for note in flips.notes if note != _simplification(flips)]


def _sheet(flips: Flips) -> Sheet:
    cards = say("After {first}", first=flips.first) if flips.first else say("Cards")
    rows = ([" ".join(c.cells), number(c.worth, 2), behind(flips, c)] for c in flips.choices)
    return panels.sheet([cards, say("Knowing"), say("Expert")], rows)


def _steps(flips: Flips, choice: Choice) -> list[str]:
    """The last line is the difference of the figures as they are shown."""
    blind, knowing = round(choice.blind, 3), round(choice.knowing, 3)
    sums = {"blind": number(blind, 3), "knowing": number(knowing, 3)}
    return [
        say(
            "1. With no card turned up, two columns have a best mean score of {blind}."
            if flips.first
            else "1. If you do not look, the column's best mean score is {blind}. "
            "Your plan for the next card: {plan}.",
            plan=choice.plan,
            **sums,
        ),
        say(
            "2. If you look, you can suit your plan to what you see. "
            "In the table, chance × score, added over all lines, is {knowing}.",
            **sums,
        ),
        say(
            "3. So knowing is worth {blind} less {knowing}: {worth} points.",
            worth=number(blind - knowing, 3),
            **sums,
        ),
    ]


def _outcomes(flips: Flips, choice: Choice) -> Panel:
    heads = outcome_headings(flips)
    rows = (
        [number(o.card), percent(o.chance, 1), number(o.score, 2), o.plan] for o in choice.outcomes
    )
    sheet = panels.sheet(heads, rows) | {"wordy": True}
    return panels.panel(say("If you look"), sheet, panels.text(_simplification(flips)))
