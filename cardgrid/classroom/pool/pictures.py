"""The projector's charts, as SVG: they grow with the screen, words and all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from math import ceil, floor, log10
from statistics import fmean

from cardgrid.display.plotly_json import decimals
from cardgrid.i18n import number, percent

WIDTH, HEIGHT = 1200, 560
TOP, FLOOR = 44, 486
BLUE, ORANGE, TRUTH = "#1f77b8", "#d95f02", "#17b070"
MOST_LABELS = 40

Mark = tuple[float, str] | None  # the truth and its label, once it is revealed


@dataclass
class Axis:
    """A scale with round ends that holds `low` and `high`."""

    low: float
    high: float
    title: str = ""
    in_percent: bool = False
    left: float = 70
    right: float = WIDTH - 70

    def __post_init__(self) -> None:
        if self.high - self.low < 0.01:
            self.low, self.high = self.low - 1, self.high + 1
        rough = (self.high - self.low) / 10
        unit = 10.0 ** floor(log10(rough))
        self.step = next(unit * k for k in (1, 2, 5, 10) if unit * k >= rough * 0.999)
        self.low = floor(self.low / self.step + 1e-9) * self.step
        self.steps = ceil((self.high - self.low) / self.step - 1e-9)
        self.high = self.low + self.steps * self.step

    def x(self, value: float) -> float:
        return self.left + (value - self.low) / (self.high - self.low) * (self.right - self.left)

    def drawn(self) -> list[str]:
        parts = [_line(self.left, FLOOR, self.right, FLOOR, "currentColor", 2)]
        for value in (self.low + i * self.step for i in range(self.steps + 1)):
            said = percent(value) if self.in_percent else number(value, decimals(self.step, 2))
            parts.append(_line(self.x(value), TOP, self.x(value), FLOOR + 7, "#8884", 1))
            parts.append(_text(self.x(value), FLOOR + 24, said, 24 if len(said) < 8 else 12))
        parts.append(_text((self.left + self.right) / 2, FLOOR + 58, self.title, 24))
        return parts

    def marked(self, truth: Mark) -> list[str]:
        if not truth:
            return []
        x = self.x(truth[0])
        label = _text(min(max(x, 170), WIDTH - 170), 16, truth[1], 28, bold=True)
        return [_line(x, TOP - 8, x, FLOOR, TRUTH, 5), label]


def dots(axis: Axis, values: Sequence[float], truth: Mark) -> str:
    """A dot for each value, piled up where they would touch."""
    grain = axis.step / max(k for k in (2, 4, 5, 10) if k == 2 or k * axis.steps <= 50)
    piles: dict[int, list[float]] = {}
    for value in values:
        piles.setdefault(floor(value / grain + 0.501), []).append(value)
    height = min(36, (FLOOR - TOP) / max(map(len, piles.values()), default=1))
    radius = max(2, min(height, axis.x(grain) - axis.x(0) + 6) / 2 - 1)
    rise = min(height, 2 * radius + 2)
    parts = [
        f'<circle cx="{axis.x(fmean(pile)):.1f}" cy="{FLOOR - 2 - rise * (i + 0.5):.1f}" '
        f'r="{radius:.1f}" fill="{BLUE}"/>'
        for pile in piles.values()
        for i in range(len(pile))
    ]
    return _svg([*axis.drawn(), *parts, *axis.marked(truth)])


def bricks(axis: Axis, values: Sequence[tuple[str, float]], truth: Mark) -> str:
    """A histogram in which each student is one brick."""
    piles: dict[int, list[str]] = {}
    for label, value in sorted(values, key=lambda each: each[1]):
        column = floor((value - axis.low) / axis.step + 1e-9)
        piles.setdefault(min(column, axis.steps - 1), []).append(label)
    height = min(50, (FLOOR - TOP - 4) / max(map(len, piles.values())))
    width, size = (axis.right - axis.left) / axis.steps, min(22, height * 0.6)
    parts, names = axis.drawn(), []
    for column, labels in piles.items():
        for i, label in enumerate(labels, 1):
            x, y = axis.left + column * width, FLOOR - 1 - i * height
            parts.append(_box(x + 2, y, width - 4, height * 0.93, BLUE))
            if size >= 12:
                short = _cut(label, int(width / (0.65 * size)))
                names.append(_text(x + width / 2, y + height * 0.47, short, size, colour="#fff"))
    return _svg([*parts, *axis.marked(truth), *names])


def ranges(
    axis: Axis,
    rows: Sequence[tuple[str, float, float]],
    truth: Mark,
    misses: Callable[[float, float], bool],
) -> str:
    """A line for each (label, mean, reach). One that misses is orange, and bears a cross."""
    height = min(44, (FLOOR - TOP - 4) / len(rows))
    parts = axis.drawn() + axis.marked(truth)
    for i, (label, mean, reach) in enumerate(rows):
        y, missed = TOP + height * (i + 0.5), bool(truth) and misses(mean, reach)
        colour, thick = ORANGE if missed else BLUE, min(8, height * (0.55 if missed else 0.35))
        low, high = axis.x(mean - reach), axis.x(mean + reach)
        parts.append(_line(low, y, high, y, colour, max(thick, 1)))
        dot = f'cx="{axis.x(mean):.1f}" cy="{y:.1f}" r="{min(9, height * 0.42):.1f}"'
        parts.append(f'<circle {dot} fill="{colour}"/>')
        if len(rows) <= MOST_LABELS:  # on alternate sides, so that the letters can be large
            said, size = "✗ " * missed + _cut(label, 15), min(22, height * 1.5)
            x, end = (axis.right + 12, "start") if i % 2 else (axis.left - 12, "end")
            parts.append(_line(x + (-6 if i % 2 else 6), y, high if i % 2 else low, y, "#8885", 1))
            parts.append(_text(x, y, said, size, end, ORANGE if missed else "", bold=missed))
    return _svg(parts)


def votes(options: Sequence[str], counts: Sequence[int], right: int | None) -> str:
    """A bar for each option. The right one, once it is revealed, is green and bears a tick."""
    height = min(170, HEIGHT / len(options))
    parts = []
    for i, (option, count) in enumerate(zip(options, counts, strict=True)):
        y, width = 10 + i * height, max(4, (WIDTH - 200) * count / max(*counts, 1))
        said = "✓ " * (i == right) + option
        size = min(32, height * 0.3, 2000 / len(said))
        parts.append(_text(40, y + height * 0.2, said, size, "start", bold=i == right))
        parts.append(_box(40, y + height * 0.38, width, height * 0.42, (BLUE, TRUTH)[i == right]))
        parts.append(_text(56 + width, y + height * 0.59, number(count), 36, "start", bold=True))
    return _svg(parts)


def _cut(label: str, most: int) -> str:
    """A name that fits: whole, or with initials after its first word. A namesake's number stays."""
    first, *rest = label.split() or [""]
    namesake = f" {rest.pop()}" if rest and rest[-1].startswith("(") else ""
    initials = " ".join([first, *(f"{word[0]}." for word in rest)])
    fitting = (each for each in (label, initials + namesake, first + namesake) if len(each) <= most)
    return next(fitting, first[: max(1, most - 1 - len(namesake))] + "…" + namesake)


def _svg(parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="system-ui, sans-serif" fill="currentColor">{"".join(parts)}</svg>'
    )


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float) -> str:
    path = f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width:.1f}"/>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect {place} rx="{min(6, height / 4):.1f}" fill="{colour}"/>'


def _text(
    x: float,
    y: float,
    words: str,
    size: float,
    anchor: str = "middle",
    colour: str = "",
    *,
    bold: bool = False,
) -> str:
    style = f' fill="{colour}"' * bool(colour) + ' font-weight="700"' * bold
    place = f'x="{x:.1f}" y="{y + size * 0.35:.1f}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size:.0f}"{style}>{escape(words)}</text>'
