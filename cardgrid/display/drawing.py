"""A scene's cards as a drawing, in the design of the live board: on any canvas, or as SVG."""

from collections.abc import Callable
from html import escape
from typing import Protocol, TypeVar

from cardgrid.display.scene import Card, Scene, Seat

WIDTH, HEIGHT, GAP, MARGIN = 38, 48, 4, 10  # of a card, in pixels
SEAT_WIDTH, SEAT_HEIGHT, PILES_WIDTH = 4 * (WIDTH + GAP) + 22, 3 * (HEIGHT + GAP) + 56, 116
FELT, SEAT, GOLD, PALE = "#12575a", "#0c4346", "#ffd166", "#dcefed"
INK, IVORY, BACK, BACK_EDGE = "#14202b", "#fffdf7", "#332d6e", "#c9c5ee"
TINT = 0.42  # of a card's colour, where it is not filled
BOLD_FROM = 13  # the size of text


class Canvas(Protocol):
    def box(
        self, x: float, y: float, width: float, height: float, fill: str | None, edge: str | None
    ) -> None: ...

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: str,
        anchor: str = "lm",
        room: float = 1000,
    ) -> None:
        """One line, cut short if it is wider than `room`. `anchor` is "lm", "mm" or "rm"."""

    def face(self, x: int, y: int, colour: str, surface: float) -> None:
        """A card, filled with its colour up to `surface` pixels from its top."""


AnyCanvas = TypeVar("AnyCanvas", bound=Canvas)


def draw(scene: Scene, blank: Callable[[int, int, str], AnyCanvas]) -> AnyCanvas:
    """Draw on the canvas that `blank` makes from a width, a height and a colour."""
    seats = scene["seats"]
    rows = 1 if len(seats) <= 3 else 2
    across = -(-len(seats) // rows)
    width = PILES_WIDTH + across * (SEAT_WIDTH + MARGIN)
    height = rows * (SEAT_HEIGHT + MARGIN) + 34
    canvas = blank(width, height, FELT)
    for pile, (x, y) in zip(piles_on_show(scene), ((11, 56), (65, 56), (38, 136)), strict=False):
        canvas.text(x + WIDTH / 2, y - 10, pile["title"], 11, PALE, "mm")
        _card(canvas, x, y, pile)
    for i, seat in enumerate(seats):
        row, column = divmod(i, across)
        x, y = PILES_WIDTH + column * (SEAT_WIDTH + MARGIN), MARGIN + row * (SEAT_HEIGHT + MARGIN)
        _seat(canvas, x, y, seat)
    canvas.text(12, height - 17, scene.get("headline", ""), 13, GOLD, room=width - 24)
    return canvas


def piles_on_show(scene: Scene) -> list[Card]:
    return [pile for pile in scene["piles"] if pile["key"] != "hand" or pile["face"] == "up"]


def _seat(canvas: Canvas, x: int, y: int, seat: Seat) -> None:
    canvas.box(x, y, SEAT_WIDTH, SEAT_HEIGHT, SEAT, GOLD if seat["active"] else None)
    left, right = x + 18, x + SEAT_WIDTH - 8
    colour, room = GOLD if seat["active"] else "white", 115 if seat["tag"] else 160
    canvas.text(left, y + 15, seat["name"], 13, colour, room=room)
    canvas.text(right, y + 15, seat["tag"], 11, GOLD, "rm")
    canvas.text(left, y + 31, seat["note"], 11, PALE)
    canvas.text(right, y + 31, seat["total"], 11, PALE, "rm")
    for i, card in enumerate(seat["cards"]):
        row, column = divmod(i, 4)
        card_x, card_y = left + column * (WIDTH + GAP), y + 52 + row * (HEIGHT + GAP)
        _card(canvas, card_x, card_y, card)
        if row == 0:
            canvas.text(card_x + WIDTH / 2, y + 45, "ABCD"[column], 9, PALE, "mm")
        if column == 0:
            canvas.text(x + 10, card_y + HEIGHT / 2, str(row + 1), 9, PALE, "mm")


def _card(canvas: Canvas, x: int, y: int, card: Card) -> None:
    middle = x + WIDTH / 2, y + HEIGHT / 2
    if card["face"] == "none":
        canvas.box(x, y, WIDTH, HEIGHT, None, "#2c6b6e")
    elif card["face"] == "down":
        canvas.box(x, y, WIDTH, HEIGHT, BACK, BACK_EDGE)
        canvas.text(*middle, card.get("count", "?"), 11 if "count" in card else 13, BACK_EDGE, "mm")
    else:
        colour = "#a9b4b4" if card.get("faded") else card["colour"]
        canvas.face(x, y, colour, HEIGHT * (0.82 - 0.76 * card["level"]))
        canvas.box(x, y, WIDTH, HEIGHT, None, GOLD if card.get("chosen") else IVORY)
        canvas.text(*middle, card["text"], 20 if len(card["text"]) < 3 else 14, INK, "mm")


class Svg:
    """Its text is the same on every computer, unlike a PNG's bytes. What repeats is said once."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self._size, self._colour = f'width="{width}" height="{height}"', colour
        self._frame = f'{self._size} viewBox="0 0 {width} {height}"'
        self._shapes: list[str] = []
        self._names: dict[str, str] = {}  # of each shape
        self._texts: dict[str, str] = {}  # by their style

    def box(
        self, x: float, y: float, width: float, height: float, fill: str | None, edge: str | None
    ) -> None:
        shape = f'<rect width="{width - 2}" height="{height - 2}" rx="5" fill="{fill or "none"}"'
        self._stamp(x + 1, y + 1, f'{shape} stroke="{edge or fill}"/>')

    def face(self, x: int, y: int, colour: str, surface: float) -> None:
        self.box(x, y, WIDTH, HEIGHT, IVORY, None)
        whole = f'<rect width="{WIDTH - 2}" height="{HEIGHT - 2}" rx="5" opacity="{TINT}"/>'
        filled = f'<path d="M0 {surface + 2:.0f}l{WIDTH - 2}-6V43l-3 3H3l-3-3"/>'
        self._stamp(x + 1, y + 1, f'<g fill="{colour}">{whole}{filled}</g>')

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: str,
        anchor: str = "lm",
        room: float = 1000,
    ) -> None:
        text = "".join(filter(str.isprintable, " ".join(text.split())))  # as XML demands
        if len(text) > (most := int(room / (0.6 * size))):
            text = text[: most - 1] + "…"
        side = {"lm": "start", "mm": "middle", "rm": "end"}[anchor]
        weight = ' font-weight="700"' * (size >= BOLD_FROM)
        style = f'font-size="{size}" fill="{colour}" text-anchor="{side}"{weight}'
        if text:
            line = f'<text x="{x:g}" y="{y + 0.36 * size:.0f}">{escape(text)}</text>'
            self._texts[style] = self._texts.get(style, "") + line

    def _stamp(self, x: float, y: float, shape: str) -> None:
        name = self._names.setdefault(shape, f"s{len(self._names)}")
        self._shapes.append(f'<use href="#{name}" x="{x:g}" y="{y:g}"/>')

    def __str__(self) -> str:
        known = (shape.replace(" ", f' id="{name}" ', 1) for shape, name in self._names.items())
        texts = (f"<g {style}>{lines}</g>" for style, lines in self._texts.items())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {self._frame} font-family="sans-serif" '
            f'stroke-width="2"><defs>{"".join(known)}</defs>'
            f'<rect {self._size} rx="10" fill="{self._colour}"/>'
            f"{''.join(self._shapes)}{''.join(texts)}</svg>"
        )
