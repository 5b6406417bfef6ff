"""The form in which a whole position is typed, and how its answers are read."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from cardgrid.engine import possible
from cardgrid.engine.grid import Grid
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from cardgrid.widgets import drafts, menus
from cardgrid.widgets.menus import Form, field, group
from cardgrid.widgets.view import Scene, button
from cardgrid.words import say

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
    return typed | {name: getattr(draft.rules, name) for name in menus.SWITCHES}


def dialog(typed: Form, names: Sequence[str]) -> Scene:
    """`names` has one for each possible seat."""

    def entry(kind: str, name: str, label: str, **more: object) -> Scene:
        return field(kind, name, label, typed[name], **more)

    seats = []
    for seat, name in enumerate(names):
        cards, total = say("setup.grid_of", name=name), say("setup.total_of", name=name)
        seats += [
            entry("textarea", f"grid{seat}", name, spoken=cards, hint=say("setup.empty_seat")),
            entry("text", f"total{seat}", say("setup.total"), spoken=total),
        ]
    optional = say("setup.optional")
    middle = group(
        entry("text", "discard", say("setup.discard")),
        entry(
            "select", "turn", say("setup.turn"), options=[[str(s), n] for s, n in enumerate(names)]
        ),
        entry("text", "drawn", say("setup.drawn"), hint=optional),
        entry("text", "pending", say("setup.pending"), hint=optional),
        entry("text", "pile", say("setup.pile"), hint=optional),
        entry("text", "target", say("table.target")),
        narrow=True,
    )
    switches = group(*(entry("checkbox", name, say(key)) for name, key in menus.SWITCHES.items()))
    groups = [group(*seats, title=say("setup.form_grids"), seats=True), middle, switches]
    apply = button("apply", say("setup.apply"), primary=True)
    return menus.dialog(say("setup.form"), groups, apply) | {"wide": True}


def read(typed: Form, draft: Position, names: Sequence[str]) -> Position:
    """The draft that was typed in place of `draft`. A ValueError names the field at fault."""

    def get(name: str, label: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(typed[name].strip())
        except ValueError as error:
            raise ValueError(say("setup.in_field", field=label, why=error)) from None

    def cards(text: str) -> tuple[int, ...]:
        values = possible.numbers(text.replace("/", " "), "")
        _in_deck(values, draft)
        return values

    def grid(text: str) -> Grid:
        if not text:
            raise ValueError(say("setup.gap"))
        _in_deck(Grid(text).face_up.values(), draft)
        return Grid(text)

    seats = list(enumerate(names))[: _seats_taken(typed)]
    grids = tuple(get(f"grid{s}", say("setup.grid_of", name=name), grid) for s, name in seats)
    totals = (get(f"total{s}", say("setup.total_of", name=name), _total) for s, name in seats)
    if int(typed["turn"]) >= len(grids):
        raise ValueError(say("setup.in_field", field=say("setup.turn"), why=say("setup.no_mover")))
    pile = tuple(sorted(get("pile", say("setup.pile"), cards)))
    return drafts.edited(
        draft,
        grids=grids,
        totals=tuple(totals),
        turn=int(typed["turn"]),
        discard=get("discard", say("setup.discard"), cards),
        drawn=get("drawn", say("setup.drawn"), lambda text: _one(cards(text))),
        pending=get("pending", say("setup.pending"), _column),
        pile=pile if pile or draft.pile == () else None,
        starter=draft.starter if len(grids) == len(draft.grids) else None,
        rules=menus.read_rules(typed, draft.rules),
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
            raise ValueError(say("position.no_such_card", value=value))


def _one(values: Sequence[int]) -> int | None:
    if len(values) > 1:
        raise ValueError(say("setup.one_number"))
    return values[0] if values else None


def _total(text: str) -> int:
    try:
        return _one(possible.numbers(text, "")) or 0
    except ValueError:
        raise ValueError(say("setup.one_number")) from None


def _column(text: str) -> str | None:
    return possible.column(text) if text else None
