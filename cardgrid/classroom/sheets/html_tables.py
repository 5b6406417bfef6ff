"""Rows and lists of HTML, in which whatever a user wrote stays text."""

from collections.abc import Iterable
from html import escape


def row(tag: str, cells: Iterable[str], align: str = "right") -> str:
    inside = "".join(f'<{tag} style="text-align:{align}">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inside}</tr>"


def warnings_list(messages: list[str]) -> str:
    return f"<ul>{''.join(f'<li>⚠ {escape(m)}</li>' for m in messages)}</ul>" if messages else ""
