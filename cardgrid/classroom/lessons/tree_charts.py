"""Probability trees and decision trees, drawn from left to right."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardgrid.display.charts import Chart
from cardgrid.display.plotly_json import COLOURS, GREY, inked, plain

_BOX = 0.68  # the share of a level's width that its boxes take; the rest is for the branches


@dataclass(frozen=True)
class Node:
    """A box. `branch` is written on the line that leads to it, and `lit` makes both stand out."""

    label: str
    branch: str = ""
    children: Sequence[Node] = ()
    lit: bool = False

    @property
    def leaves(self) -> int:
        return sum(child.leaves for child in self.children) or 1

    @property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    def outline(self, indent: str = "") -> list[str]:
        """The tree as text, a line for each box."""
        branch = f"({self.branch}) " if self.branch else ""
        label = self.label.replace(":\n", ": ").replace("\n", ", ")
        line = indent + branch + label + " ◀" * self.lit
        return [line, *(row for child in self.children for row in child.outline(indent + "→ "))]


class Tree(Chart):
    """A tree as a chart, with `row` pixels for each of its leaves."""

    def __init__(self, title: str, root: Node, *, text: str, row: int = 44) -> None:
        drawing = _Drawing()
        drawing.place(root, 0, 0)
        layout = {
            "height": 70 + row * root.leaves,
            "margin": {"l": 4, "r": 4, "b": 4},
            "xaxis": {"visible": False, "range": [-0.02, plain(root.depth - 0.98 + _BOX)]},
            "yaxis": {"visible": False, "range": [root.leaves, 0]},
            "shapes": drawing.shapes,
            "annotations": drawing.notes,
        }
        figure = {"data": [], "layout": layout}
        super().__init__(title, x="x", y="y", text=text, figure=figure, outline=root.outline())


class _Drawing:
    """A tree's boxes and branches as plotly's shapes, and its words as plotly's annotations."""

    def __init__(self) -> None:
        self.shapes: list[dict[str, Any]] = []
        self.notes: list[dict[str, Any]] = []

    def place(self, node: Node, level: int, top: int) -> None:
        """Draw `node`, and all that follows it, in the rows from `top` down."""
        middle = top + node.leaves / 2
        self._shape("rect", node.lit, level, middle - 0.4, level + _BOX, middle + 0.4)
        self._write(node.label, level + _BOX / 2, middle)
        for child in node.children:
            end = top + child.leaves / 2
            self._shape("line", child.lit, level + _BOX, middle, level + 1, end)
            if child.branch:
                side = "bottom" if end < middle else "top"
                at = level + 1 - (1 - _BOX) / 4, end + (middle - end) / 4
                self._write(child.branch, *at, xanchor="right", yanchor=side, xshift=8)
            self.place(child, level + 1, top)
            top += child.leaves

    def _shape(self, kind: str, lit: bool, *ends: float) -> None:
        line = {"color": COLOURS[1] if lit else GREY, "width": 3 if lit else 1}
        fill = "rgba(224,138,0,0.16)" if lit else "rgba(128,128,128,0.08)"
        corners = dict(zip(("x0", "y0", "x1", "y1"), plain(ends), strict=True))
        self.shapes.append({"type": kind, "line": line, "fillcolor": fill, **corners})

    def _write(self, words: str, x: float, y: float, **more: Any) -> None:
        text = "<br>".join(map(inked, words.split("\n")))
        note = {"text": text, "x": plain(x), "y": plain(y), "showarrow": False}
        self.notes.append(note | {"xanchor": "center", "yanchor": "middle"} | more)
