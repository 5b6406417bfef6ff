"""Rows and lists of HTML, in which whatever a user wrote stays text."""

from collections.abc import Iterable
from html import escape


def row(tag: str, cells: Iterable[str], align: str = "right") -> str:
    inside = "".join(f'<{tag} style="text-align:{align}">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inside}</tr>"


def warnings_list(messages: list[str]) -> str:
    return f"<ul>{''.join(f'<li>⚠ {escape(m)}</li>' for m in messages)}</ul>" if messages else ""


def folded_list(summary: str, messages: list[str]) -> str:
    """A list that is open while it is short."""
    items = "".join(f"<li>{escape(message)}</li>" for message in messages)
    state = " open" if len(messages) <= 3 else ""
    return (
        items and f"<details{state}><summary>{escape(summary)}</summary><ul>{items}</ul></details>"
    )
