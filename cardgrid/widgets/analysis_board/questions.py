"""How the board asks for a card's value, and what it remarks on a position."""

from collections.abc import Container, Sequence

from cardgrid.analysis.wording import is_you, seat_label
from cardgrid.display import panels
from cardgrid.display.card_art import css_colour
from cardgrid.display.scene import Button, Buttons, Panel, Scene, button
from cardgrid.engine.grid import COLUMNS, DOWN
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say
from cardgrid.odds.forgotten import forgets_discards
from cardgrid.widgets.analysis_board import drafts


def palette(
    draft: Position, action: str, possible: Container[int], *more: Button, title: str = ""
) -> Panel:
    """A panel with a button for each value of the deck, and `more` buttons."""
    deck = draft.rules.deck
    values = [
        button(action, number(v), value=v, colour=css_colour(v, deck), enabled=v in possible)
        for v in deck
    ]
    blocks = Buttons(kind="palette", buttons=values), panels.buttons(more)
    return panels.panel(title or say("Pick the value"), *blocks) | {"lead": True}


def which_went(
    scene: Scene, draft: Position, names: Sequence[str], seat: int, column: int
) -> Scene:
    """The cards of `scene`, with the question of what a cleared column held."""
    for card in scene["seats"][seat]["cards"][column::4]:
        card.update({"live": True, "chosen": True})
    title = say("Column {column} ({name})", column=COLUMNS[column], name=seat_label(names[seat]))
    skips = (
        button("went", say("Already in the discards")),
        button("went", say("I don’t know"), value=""),
    )
    return scene | {
        "editing": True,
        "headline": say("Which value went with column {column}?", column=COLUMNS[column]),
        "prompt": say("Its three cards join the discards, so that the odds leave them out."),
        "buttons": [],
        "panels": [palette(draft, "went", drafts.threes_left(draft), *skips, title=title)],
        "focus": "palette",
    }


def remark(draft: Position, names: Sequence[str]) -> str:
    """What the board has made of the cards, where that might surprise."""
    if draft.closer is not None:
        return say(
            "You have no face-down card, and so have closed the round."
            if is_you(names[draft.closer])
            else "{name} has no face-down card, and so has closed the round.",
            name=names[draft.closer],
        )
    down = [grid.count(DOWN) for grid in draft.grids]
    if min(down) < 10 < max(down):
        name = names[down.index(max(down))]
        return say(
            "You show fewer than two cards, as in the opening. "
            "If the round is under way, enter them."
            if is_you(name)
            else "{name} shows fewer than two cards, as in the opening. "
            "If the round is under way, enter them.",
            name=name,
        )
    if forgets_discards(draft):
        return say("Odds and advice suppose that the missing discards are still unseen.")
    return ""
