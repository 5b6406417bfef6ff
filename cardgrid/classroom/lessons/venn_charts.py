"""A Venn diagram of two events, with every card of the sample space in its region."""

from collections.abc import Collection, Mapping, Sequence
from math import dist
from typing import Any

from cardgrid.classroom import Chart
from cardgrid.display.plotly_json import COLOURS, GREY, inked, plain
from cardgrid.i18n import number

Region = tuple[bool, bool]  # whether it is in A, and whether it is in B
_WIDTH, _HEIGHT = 22, 12
_A, _B = ((8.5, 6.0), 5.2), ((14.0, 6.0), 4.2)  # each circle's centre and radius
_MIDDLES = {(True, False): (6.6, 6), (True, True): (11.7, 6), (False, True): (15.8, 6)}


class Venn(Chart):
    """The `cards` of each region. Those of the `lit` regions stand out."""

    def __init__(
        self,
        title: str,
        cards: Mapping[Region, Sequence[int]],
        lit: Collection[Region],
        *,
        text: str,
        outline: Sequence[str],
    ) -> None:
        shapes: list[dict[str, Any]] = [_shape("rect", 0, 0, _WIDTH, _HEIGHT, GREY)]
        notes = []
        for name, ((x, y), r), side in (("A", _A, -1), ("B", _B, 1)):
            shapes.append(_shape("circle", x - r, y - r, x + r, y + r, COLOURS[0]))
            label = {"text": f"<b>{inked(name)}</b>", "font": {"size": 20}, "showarrow": False}
            notes.append(label | {"x": plain(x + side * r * 0.2), "y": plain(y - r * 0.84)})
        layout = {
            "height": 430,
            "margin": {"l": 4, "r": 4, "b": 4},
            "xaxis": {"visible": False, "range": [-0.1, _WIDTH + 0.1]},
            "yaxis": {"visible": False, "range": [_HEIGHT + 0.1, -0.1]},
            "shapes": shapes,
            "annotations": notes,
        }
        data = [_cards(region, held, region in lit) for region, held in cards.items()]
        figure = {"data": data, "layout": layout}
        super().__init__(title, x="x", y="y", text=text, figure=figure, outline=outline)


def places(region: Region, count: int) -> list[tuple[float, float]]:
    """Where so many cards lie, in reading order: inside their region, and clear of its edges."""
    spots = [(x + 0.5, y + 0.5) for y in range(_HEIGHT) for x in range(_WIDTH)]
    free = [
        spot
        for spot in spots
        if all(
            dist(spot, centre) < r - 0.55 if inside else dist(spot, centre) > r + 0.55
            for inside, (centre, r) in zip(region, (_A, _B), strict=True)
        )
    ]
    if region in _MIDDLES:
        free.sort(key=lambda spot: dist(spot, _MIDDLES[region]))
    else:
        free.sort(key=lambda spot: -abs(spot[0] - _WIDTH / 2))
    return sorted(free[:count], key=lambda spot: spot[::-1])


def _cards(region: Region, cards: Sequence[int], lit: bool) -> dict[str, Any]:
    spots = places(region, len(cards))
    edge = {"color": COLOURS[1] if lit else GREY, "width": 2.5 if lit else 0}
    fill = "rgba(224,138,0,0.25)" if lit else "rgba(128,128,128,0.1)"
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": [x for x, _ in spots],
        "y": [y for _, y in spots],
        "text": [inked(number(card)) for card in cards],
        "textfont": {"size": 12},
        "marker": {"symbol": "square", "size": 22, "color": fill, "line": edge},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _shape(kind: str, x0: float, y0: float, x1: float, y1: float, colour: str) -> dict[str, Any]:
    corners = dict(zip(("x0", "y0", "x1", "y1"), plain([x0, y0, x1, y1]), strict=True))
    return {"type": kind, "line": {"color": colour, "width": 2}, **corners}
