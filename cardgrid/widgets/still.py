"""A position or a game as a still picture, for any notebook: untrusted, or on GitHub."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from typing import Any

from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.widgets import narration, view
from cardgrid.widgets.view import Scene
from cardgrid.words import say


def of_position(position: Position) -> dict[str, Any]:
    names = [say("game.player", n=seat + 1) for seat in range(len(position.grids))]
    return {"text/plain": repr(position), **_picture(position, names, "")}


def of_game(game: Game) -> dict[str, Any]:
    number = len(game.rounds) + 1
    caption = narration.game_end(game) if game.over else say("table.round", n=number) + "."
    picture = _picture(game.position, game.players, caption)
    return {"text/plain": f"{game!r}\n{game.position!r}", **picture}


def _picture(position: Position, names: Sequence[str], caption: str) -> dict[str, str]:
    if not position.over:
        turn = "play.turn" if position.closer is None else "play.last_turn"
        caption = f"{caption} {say(turn, name=names[position.turn])}".strip()
    return picture(view.cards(position, names) | {"headline": caption})


def picture(scene: Scene) -> dict[str, str]:
    """A scene's cards and headline, as an entry of a MIME bundle."""
    if find_spec("PIL") is None:
        return {"text/html": _html(scene)}
    from cardgrid.widgets.painting import png

    return {"image/png": b64encode(png(scene)).decode()}


def _html(scene: Scene) -> str:
    """Plain tables, for where Pillow is missing."""
    piles = " · ".join(pile["label"] for pile in scene["piles"])
    return f"<p><b>{escape(scene.get('headline', ''))}</b> {escape(piles)}</p>" + "".join(
        map(_html_grid, scene["seats"])
    )


def _html_grid(seat: Scene) -> str:
    blanks = {"down": "?", "none": ""}
    cells = [f"<td>{card.get('text') or blanks[card['face']]}</td>" for card in seat["cards"]]
    rows = "".join(f"<tr>{''.join(cells[at : at + 4])}</tr>" for at in (0, 4, 8))
    title = " · ".join(filter(None, (seat["name"], seat["tag"], seat["note"], seat["total"])))
    return f"<table><caption>{escape(title)}</caption>{rows}</table>"
