"""A scene's drawing as a small PNG."""

import unicodedata
from functools import cache
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from cardgrid.display.card_art import Colour, blend
from cardgrid.display.drawing import BOLD_FROM, HEIGHT, IVORY, TINT, WIDTH, draw
from cardgrid.display.scene import Scene

ZOOM = 3  # drawn this much larger and then shrunk, which smooths the edges

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def png(scene: Scene) -> bytes:
    file = BytesIO()
    small = draw(scene, _Canvas).image.reduce(ZOOM).quantize(48, Image.Quantize.FASTOCTREE)
    small.save(file, "PNG", optimize=True)
    return file.getvalue()


class _Canvas:
    def __init__(self, width: int, height: int, colour: str | Colour) -> None:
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
        font, complete = _font(size * ZOOM, bold=size >= BOLD_FROM)
        text = " ".join(text.split()) if complete else _unaccented(text)
        while len(text) > 3 and font.getlength(text) > room * ZOOM:
            text = text[:-4] + "..."
        self.pen.text((x * ZOOM, y * ZOOM), text, colour, font, anchor)

    def face(self, x: int, y: int, colour: str, surface: float) -> None:
        face = _Canvas(WIDTH, HEIGHT, blend(_rgb(IVORY), _rgb(colour), TINT))
        corners = (0, surface + 3), (WIDTH, surface - 3), (WIDTH, HEIGHT), (0, HEIGHT)
        face.pen.polygon([(ZOOM * a, ZOOM * b) for a, b in corners], colour)
        outline = _Canvas(WIDTH, HEIGHT, "black")
        outline.box(0, 0, WIDTH, HEIGHT, "white", None)
        self.image.paste(face.image, (x * ZOOM, y * ZOOM), outline.image.convert("L"))


def _rgb(colour: str) -> Colour:
    red, green, blue, *_ = ImageColor.getrgb(colour)
    return red, green, blue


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
