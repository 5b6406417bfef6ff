"""How each outcome is written, and the parts that the report and the feedback pages share."""

from pathlib import Path

from cardgrid.i18n import number, say_as
from cardgrid.teaching.marking.marked import Outcome
from cardgrid.teaching.pages import text

SIGNS: dict[Outcome, str] = {
    "right": "✓",
    "wrong": "✗",
    "failed": "!",
    "timed out": "∞",
    "blank": "…",
    "missing": "–",
}


def word(outcome: Outcome, quiz: bool = False) -> str:
    """No code runs in a quiz, so there an answer fails only by being unreadable."""
    if quiz and outcome == "failed":
        return say_as("quiz answer", "failed")
    return {
        "right": say_as("outcome", "right"),
        "wrong": say_as("outcome", "wrong"),
        "failed": say_as("outcome", "failed"),
        "timed out": say_as("outcome", "timed out"),
        "blank": say_as("outcome", "blank"),
        "missing": say_as("outcome", "missing"),
    }[outcome]


def css_class(outcome: Outcome) -> str:
    return "is-" + outcome.replace(" ", "-")


def badge(outcome: Outcome, quiz: bool = False) -> str:
    """A sign as well as a colour, for a page printed in grey."""
    label = f'role="img" aria-label="{word(outcome, quiz)}" title="{word(outcome, quiz)}"'
    return f'<span class="badge {css_class(outcome)}" {label}>{SIGNS[outcome]}</span>'


def fraction(top: float, bottom: int, digits: int = 0) -> str:
    return f"{number(top, digits)}\u202f/\u202f{bottom}"


def question(asked: str) -> str:
    """A written question: its heading, then its text."""
    heading, _, words = asked.partition("\n")
    return f'<h4>{text(heading)}</h4><p class="quiet">{text(words)}</p>'


def style() -> str:
    return Path(__file__).with_name("marking.css").read_text(encoding="utf-8")
