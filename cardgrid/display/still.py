"""A position or a game as a still picture, for any notebook: untrusted, or on GitHub."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from typing import Any

from cardgrid.display import card_scene, narration
from cardgrid.display.drawing import Svg, draw, piles_on_show
from cardgrid.display.scene import Card, Scene, Seat
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.i18n import say


def of_position(position: Position) -> dict[str, Any]:
    names = [say("Player {n}", n=seat + 1) for seat in range(len(position.grids))]
    return {"text/plain": repr(position), **_picture(position, names, "")}


def of_game(game: Game) -> dict[str, Any]:
    number = len(game.rounds) + 1
    caption = narration.game_end(game) if game.over else say("Round {n}", n=number) + "."
    picture = _picture(game.position, game.players, caption)
    return {"text/plain": f"{game!r}\n{game.position!r}", **picture}


def _picture(position: Position, names: Sequence[str], caption: str) -> dict[str, str]:
    if not position.over:
        caption = f"{caption} {narration.whose_turn(position, names)}".strip()
    return picture(card_scene.cards(position, names) | {"headline": caption})


def picture(scene: Scene) -> dict[str, str]:
    """A scene's cards and headline, as entries of a MIME bundle.

    JupyterLab gives a PNG no text for a screen reader, so HTML comes first. The PNG is for paper.
    """
    bundle = {"text/html": image(scene)}
    if find_spec("PIL") is not None:
        from cardgrid.display.painting import png

        bundle["image/png"] = b64encode(png(scene)).decode()
    return bundle


def image(scene: Scene) -> str:
    """The picture as HTML, with its text."""
    source = "data:image/svg+xml;base64," + b64encode(str(draw(scene, Svg)).encode()).decode()
    return f'<img alt="{escape(in_words(scene))}" style="max-width:100%" src="{source}">'


def in_words(scene: Scene) -> str:
    """All that the picture shows, and no more."""
    piles = [
        say("{place}: {card}", place=pile["title"], card=pile.get("count") or _said(pile))
        for pile in piles_on_show(scene)
    ]
    parts = [*piles, *(part for seat in scene["seats"] for part in _seat_in_words(seat))]
    return " ".join([scene.get("headline", ""), *(f"{part}." for part in parts)]).strip()


def _seat_in_words(seat: Seat) -> list[str]:
    head = ", ".join(filter(None, (seat["name"], seat["tag"], seat["note"], seat["total"])))
    if all(card["face"] == "down" for card in seat["cards"]):
        return [head, say("All cards face down")]
    rows = [", ".join(map(_said, seat["cards"][start : start + 4])) for start in (0, 4, 8)]
    return [head, *(say("Row {n}: {cards}", n=n, cards=row) for n, row in enumerate(rows, 1))]


def _said(card: Card) -> str:
    if card["face"] != "up":
        return say("face down" if card["face"] == "down" else "empty")
    return f"{card['text']} ({say('cleared')})" if card.get("faded") else card["text"]
