"""A scene's cards as a small PNG, in the design of the live board."""

import unicodedata
from functools import cache
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from cardgrid.display.card_art import blend
from cardgrid.display.scene import (
    Card,
    Scene,
    Seat,
)

ZOOM = 3  # drawn this much larger and then shrunk, which smooths the edges
WIDTH, HEIGHT, GAP, MARGIN = 38, 48, 4, 10  # of a card, in pixels
SEAT_WIDTH, SEAT_HEIGHT, PILES_WIDTH = 4 * (WIDTH + GAP) + 22, 3 * (HEIGHT + GAP) + 56, 116
FELT, SEAT, GOLD, PALE = "#12575a", "#0c4346", "#ffd166", "#dcefed"
INK, IVORY, BACK, BACK_EDGE = "#14202b", (255, 253, 247), "#332d6e", "#c9c5ee"

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def png(scene: Scene) -> bytes:
    seats = scene["seats"]
    rows = 1 if len(seats) <= 3 else 2
    across = -(-len(seats) // rows)
    width = PILES_WIDTH + across * (SEAT_WIDTH + MARGIN)
    height = rows * (SEAT_HEIGHT + MARGIN) + 34
    canvas = _Canvas(width, height, FELT)
    for pile, (x, y) in zip(scene["piles"], ((11, 56), (65, 56), (38, 136)), strict=True):
        if pile["key"] != "hand" or pile["face"] == "up":
            canvas.text(x + WIDTH / 2, y - 10, pile["title"], 11, PALE, "mm")
            _card(canvas, x, y, pile)
    for i, seat in enumerate(seats):
        row, column = divmod(i, across)
        x, y = PILES_WIDTH + column * (SEAT_WIDTH + MARGIN), MARGIN + row * (SEAT_HEIGHT + MARGIN)
        _seat(canvas, x, y, seat)
    canvas.text(12, height - 17, scene.get("headline", ""), 13, GOLD, room=width - 24)
    file = BytesIO()
    small = canvas.image.reduce(ZOOM).quantize(96, Image.Quantize.FASTOCTREE)
    small.save(file, "PNG", optimize=True)
    return file.getvalue()


class _Canvas:
    def __init__(self, width: int, height: int, colour: str | tuple[int, int, int]) -> None:
        self.image = Image.new("RGB", (width * ZOOM, height * ZOOM), colour)
        self.pen = ImageDraw.Draw(self.image)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str | None, edge: str | None
    ) -> None:
        corners = [ZOOM * at for at in (x, y, x + width, y + height)]
        self.pen.rounded_rectangle(corners, 6 * ZOOM, fill, edge, 2 * ZOOM)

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
        """One line, cut short if it is wider than `room`. Large text is bold."""
        font, complete = _font(size * ZOOM, bold=size > 12)
        text = " ".join(text.split()) if complete else _unaccented(text)
        while len(text) > 3 and font.getlength(text) > room * ZOOM:
            text = text[:-4] + "..."
        self.pen.text((x * ZOOM, y * ZOOM), text, colour, font, anchor)


def _seat(canvas: _Canvas, x: int, y: int, seat: Seat) -> None:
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


def _card(canvas: _Canvas, x: int, y: int, card: Card) -> None:
    middle = x + WIDTH / 2, y + HEIGHT / 2
    if card["face"] == "none":
        canvas.box(x, y, WIDTH, HEIGHT, None, "#2c6b6e")
    elif card["face"] == "down":
        canvas.box(x, y, WIDTH, HEIGHT, BACK, BACK_EDGE)
        canvas.text(*middle, card.get("count", "?"), 11 if "count" in card else 13, BACK_EDGE, "mm")
    else:
        _face(canvas, x, y, card)
        edge = GOLD if card.get("chosen") else "#fffdf7"
        canvas.box(x, y, WIDTH, HEIGHT, None, edge)
        canvas.text(*middle, card["text"], 20 if len(card["text"]) < 3 else 14, INK, "mm")


def _face(canvas: _Canvas, x: int, y: int, card: Card) -> None:
    red, green, blue, *_ = ImageColor.getrgb("#a9b4b4" if card.get("faded") else card["colour"])
    face = _Canvas(WIDTH, HEIGHT, blend(IVORY, (red, green, blue), 0.42))
    surface = HEIGHT * (0.82 - 0.76 * card["level"])
    corners = (0, surface + 3), (WIDTH, surface - 3), (WIDTH, HEIGHT), (0, HEIGHT)
    face.pen.polygon([(ZOOM * a, ZOOM * b) for a, b in corners], (red, green, blue))
    outline = _Canvas(WIDTH, HEIGHT, "black")
    outline.box(0, 0, WIDTH, HEIGHT, "white", None)
    canvas.image.paste(face.image, (x * ZOOM, y * ZOOM), outline.image.convert("L"))


@cache
def _font(size: int, bold: bool) -> tuple[Font, bool]:
    """A font of this computer, or else Pillow's own; and whether it has accents."""
    regular = "DejaVuSans.ttf", "LiberationSans-Regular.ttf", "arial.ttf", "Arial.ttf"
    heavy = "DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf"
    for name in heavy if bold else regular:
        try:
            return ImageFont.truetype(name, size), True
        except OSError:
            continue
    return ImageFont.load_default(size), False


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).replace("−", "-"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
