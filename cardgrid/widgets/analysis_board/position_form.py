"""The form in which a whole position is typed, and how its answers are read."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, Unpack

from cardgrid.analysis.wording import is_you, seat_label
from cardgrid.display.scene import (
    Dialog,
    Field,
    FieldKind,
    FieldOptions,
    Form,
    button,
)
from cardgrid.engine import validation
from cardgrid.engine.grid import Grid
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS, SWITCHES
from cardgrid.i18n import say
from cardgrid.widgets import forms
from cardgrid.widgets.analysis_board import drafts
from cardgrid.widgets.forms import field, group

T = TypeVar("T")


def answers(draft: Position) -> Form:
    """The form's fields, as the draft fills them."""
    typed: dict[str, object] = {
        "discard": _listed(draft.discard),
        "drawn": "" if draft.drawn is None else str(draft.drawn),
        "turn": str(draft.turn),
        "pending": draft.pending or "",
        "pile": _listed(draft.pile or ()),
        "target": str(draft.rules.target),
    }
    for seat in range(MAX_PLAYERS):
        taken = seat < len(draft.grids)
        typed[f"grid{seat}"] = str(draft.grids[seat]).replace(" / ", "\n") if taken else ""
        typed[f"total{seat}"] = str(draft.totals[seat]) if taken else ""
    return typed | {name: getattr(draft.rules, name) for name in SWITCHES}


def dialog(typed: Form, names: Sequence[str]) -> Dialog:
    """`names` has one for each possible seat."""

    def entry(kind: FieldKind, name: str, label: str, **more: Unpack[FieldOptions]) -> Field:
        return field(kind, name, label, typed[name], **more)

    seats, names = [], [seat_label(name) for name in names]
    for seat, name in enumerate(names):
        cards, total = _cards_of(name), _total_of(name)
        seats += [
            entry("textarea", f"grid{seat}", name, spoken=cards, hint=say("(empty seat)")),
            entry("text", f"total{seat}", say("Total"), spoken=total),
        ]
    optional = say("none")
    middle = group(
        entry("text", "discard", say("Discards, top one last")),
        entry("select", "turn", say("To play"), options=[[str(s), n] for s, n in enumerate(names)]),
        entry("text", "drawn", say("Card drawn"), hint=optional),
        entry("text", "pending", say("Column to clear or keep"), hint=optional),
        entry("text", "pile", say("Pile, if reshuffled"), hint=optional),
        entry("text", "target", say("Total that ends the game")),
        narrow=True,
    )
    switches = group(*(entry("checkbox", name, say(text)) for name, text in SWITCHES.items()))
    groups = [
        group(
            *seats,
            title=say(
                "Three rows of four cards: “?” is face down and “.” is cleared. "
                "Whoever has no “?” left has closed the round."
            ),
            seats=True,
        ),
        middle,
        switches,
    ]
    apply = button("apply", say("Show it"), primary=True)
    return forms.dialog(say("Type the position"), groups, apply) | {"wide": True}


def read(typed: Form, draft: Position, names: Sequence[str]) -> Position:
    """The draft that was typed in place of `draft`. A ValueError names the field at fault."""

    def get(name: str, label: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(typed[name].strip())
        except ValueError as error:
            raise ValueError(say("{field}: {why}", field=label, why=error)) from None

    def cards(text: str) -> tuple[int, ...]:
        values = validation.numbers(text.replace("/", " "), "")
        _in_deck(values, draft)
        return values

    def grid(text: str) -> Grid:
        if not text:
            raise ValueError(
                say(
                    "Nothing is typed here. Type three rows of four cards, with ? for each "
                    "face-down card. Only the last seats can be empty, and they have no total."
                )
            )
        _in_deck(Grid(text).face_up.values(), draft)
        return Grid(text)

    seats = list(enumerate(names))[: _seats_taken(typed)]
    grids = tuple(get(f"grid{s}", _cards_of(name), grid) for s, name in seats)
    totals = (get(f"total{s}", _total_of(name), _total) for s, name in seats)
    if int(typed["turn"]) >= len(grids):
        raise ValueError(
            say(
                "{field}: {why}",
                field=say("To play"),
                why=say("That seat is empty. Choose a player who has cards."),
            )
        )
    pile = tuple(sorted(get("pile", say("Pile, if reshuffled"), cards)))
    return drafts.edited(
        draft,
        grids=grids,
        totals=tuple(totals),
        turn=int(typed["turn"]),
        discard=get("discard", say("Discards, top one last"), cards),
        drawn=get("drawn", say("Card drawn"), lambda text: _one(cards(text))),
        pending=get("pending", say("Column to clear or keep"), _column),
        pile=pile if pile or draft.pile == () else None,
        starter=draft.starter if len(grids) == len(draft.grids) else None,
        rules=forms.read_rules(typed, draft.rules),
    )


def _seats_taken(typed: Form) -> int:
    """Up to the last seat that has cards, or a total other than 0."""
    for seat in reversed(range(MIN_PLAYERS, MAX_PLAYERS)):
        if typed[f"grid{seat}"].strip() or typed[f"total{seat}"].strip() not in ("", "0"):
            return seat + 1
    return MIN_PLAYERS


def _listed(cards: Iterable[int]) -> str:
    return " ".join(map(str, cards))


def _in_deck(values: Iterable[int], draft: Position) -> None:
    for value in values:
        if value not in draft.rules.deck:
            raise ValueError(
                say(
                    "The deck has no card of value {value}. "
                    "Check the cards, or change the deck in the rules.",
                    value=value,
                )
            )


def _one(values: Sequence[int]) -> int | None:
    if len(values) > 1:
        raise ValueError(say("Write one whole number."))
    return values[0] if values else None


def _total(text: str) -> int:
    try:
        return _one(validation.numbers(text, "")) or 0
    except ValueError:
        raise ValueError(say("Write one whole number.")) from None


def _column(text: str) -> str | None:
    return validation.column(text) if text else None


def _cards_of(name: str) -> str:
    return say("Your cards" if is_you(name) else "Cards of {name}", name=name)


def _total_of(name: str) -> str:
    return say("Your total" if is_you(name) else "Total of {name}", name=name)
