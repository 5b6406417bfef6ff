"""A position or a game as a still picture, for any notebook: untrusted, or on GitHub."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from typing import Any

from cardgrid.display import card_scene, narration
from cardgrid.display.markup import as_text
from cardgrid.display.scene import (
    Card,
    Scene,
    Seat,
)
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.i18n import say

_FELT = "display:inline-grid;gap:8px;padding:10px;border-radius:12px;background:#12575a;color:#fff"
_CELL = "padding:2px;border:0;text-align:center;font-size:11px"
_CARD = (
    "width:36px;height:44px;margin:auto;border:2px solid #fffdf7;border-radius:6px;"
    "line-height:44px;font-weight:700"
)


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
    """A scene's cards and headline, as an entry of a MIME bundle."""
    if find_spec("PIL") is None:
        return {"text/html": as_text(_html(scene))}
    from cardgrid.display.painting import png

    return {"image/png": b64encode(png(scene)).decode()}


def _html(scene: Scene) -> str:
    """For where Pillow is missing. With its styles stripped, it is still plain tables."""
    piles = [pile for pile in scene["piles"] if pile["key"] != "hand" or pile["face"] == "up"]
    titles = "".join(f'<td style="{_CELL}">{escape(pile["title"])}</td>' for pile in piles)
    centre = _html_table([titles, "".join(map(_html_card, piles))])
    return (
        f'<div style="{_FELT}"><div style="display:flex;flex-wrap:wrap;gap:8px;align-items:center">'
        f"{centre}{''.join(map(_html_seat, scene['seats']))}</div>"
        f'<b style="color:#ffd166">{escape(scene.get("headline", ""))}</b></div>'
    )


def _html_seat(seat: Seat) -> str:
    cards = [_html_card(card) for card in seat["cards"]]
    letters = "".join(f'<td style="{_CELL}">{letter}</td>' for letter in " ABCD")
    rows = [
        f'<td style="{_CELL}">{r + 1}</td>' + "".join(cards[4 * r : 4 * r + 4]) for r in range(3)
    ]
    notes = " · ".join(filter(None, (seat["tag"], seat["note"], seat["total"])))
    edge = "#ffd166" if seat["active"] else "#0c4346"
    return (
        f'<div style="padding:6px;border:2px solid {edge};border-radius:9px;background:#0c4346">'
        f"<b>{escape(seat['name'])}</b><br><small>{escape(notes)}</small>"
        f"{_html_table([letters, *rows])}</div>"
    )


def _html_table(rows: Sequence[str]) -> str:
    lines = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    return f'<table style="margin:0;border:0;color:#fff;table-layout:auto">{lines}</table>'


def _html_card(card: Card) -> str:
    if card["face"] == "up":
        colour = "#c3cccc" if card.get("faded") else card["colour"]
        text, look = card["text"], f"background:{colour};color:#14202b;font-size:19px"
    elif card["face"] == "down":
        text, look = card.get("count", "?"), "background:#332d6e;color:#c9c5ee;font-size:12px"
    else:
        text, look = "", "opacity:.2"
    return f'<td style="{_CELL}"><div style="{_CARD};{look}">{text}</div></td>'
