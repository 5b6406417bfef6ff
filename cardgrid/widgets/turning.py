"""Which card should I turn over? The answer as plain data: marks, a ranking, the calculation."""

from cardgrid.analysis.flips import Choice, Flips
from cardgrid.widgets import panels, view
from cardgrid.widgets.moment import card_key
from cardgrid.widgets.verdicts import behind
from cardgrid.widgets.view import Mark, Scene, button
from cardgrid.words import number, percent, say

_SPAN = 1.0  # points: the least gap that runs from one end of the colours to the other


def mark(scene: Scene, flips: Flips) -> None:
    """Write on each face-down card what it is worth to know it."""
    cards, seat = view.by_key(scene), flips.position.turn
    most, least = flips.choices[0].worth, flips.choices[-1].worth
    for cell, choice in flips.items():
        worth = number(choice.worth, 2)
        label = say(
            "setup.pair_mark" if flips.first else "setup.worth_mark", first=flips.first, worth=worth
        )
        heat = round(1 - (most - choice.worth) / max(_SPAN, most - least), 2)
        view.annotate(
            cards[card_key(seat, cell)], Mark(worth, label, flips.best in choice.cells, heat)
        )
    if flips.first:
        first = Mark(say("setup.first"), say("setup.first_mark"))
        view.annotate(cards[card_key(seat, flips.first)], first)


def ranking(flips: Flips) -> Scene:
    return panels.panel(
        say("setup.which"),
        panels.text(flips.verdict, strong=True),
        _sheet(flips),
        panels.buttons([button("calculation", say("setup.show"), value=0)]),
        *map(panels.text, (say("setup.worth_text"), *_warnings(flips))),
    ) | {"lead": True}


def calculation(flips: Flips, index: int) -> Scene:
    """A dialog that works one choice through, and offers the others."""
    choice = flips.choices[min(index, len(flips.choices) - 1)]
    others = (
        button("calculation", each.cells[0], value=n, pressed=each is choice)
        for n, each in enumerate(flips.choices)
    )
    title = say("verdicts.working", cell=choice.cells[0], where=choice.where)
    steps = (panels.text(step, strong=True) for step in _steps(flips, choice))
    working = panels.panel(title, panels.buttons(others), *steps)
    verdict = panels.text(flips.verdict, strong=True)
    expert = panels.panel(say("setup.verdict"), verdict, *map(panels.text, _warnings(flips)))
    return {
        "title": say("setup.calculation"),
        "columns": [[working, expert], [_outcomes(flips, choice)]],
        "buttons": [button("close", say("setup.back"))],
    }


def _simplification(flips: Flips) -> str:
    return say("flips.simplification", turns=flips.turns)


def _warnings(flips: Flips) -> list[str]:
    return [note for note in flips.notes if note != _simplification(flips)]


def _sheet(flips: Flips) -> Scene:
    cards = say("verdicts.second_card", first=flips.first) if flips.first else say("verdicts.cards")
    rows = ([" ".join(c.cells), number(c.worth, 2), behind(flips, c)] for c in flips.choices)
    return panels.sheet([cards, say("setup.worth"), say("setup.expert")], rows)


def _steps(flips: Flips, choice: Choice) -> list[str]:
    """The last line is the difference of the figures as they are shown."""
    blind, knowing = round(choice.blind, 3), round(choice.knowing, 3)
    sums = {"blind": number(blind, 3), "knowing": number(knowing, 3)}
    first = "setup.step_blind_opening" if flips.first else "setup.step_blind"
    return [
        say(first, plan=choice.plan, **sums),
        say("setup.step_look", **sums),
        say("setup.step_worth", worth=number(blind - knowing, 3), **sums),
    ]


def _outcomes(flips: Flips, choice: Choice) -> Scene:
    keys = ("first_card", "chance", "two_scores") if flips.first else ("shows", "chance", "score")
    heads = [say(f"verdicts.{key}") for key in (*keys, "then")]
    rows = (
        [number(o.card), percent(o.chance, 1), number(o.score, 2), o.plan] for o in choice.outcomes
    )
    sheet = panels.sheet(heads, rows) | {"wordy": True}
    return panels.panel(say("setup.if_you_look"), sheet, panels.text(_simplification(flips)))
