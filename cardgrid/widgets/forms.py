"""What the forms of all boards are made of, and how a number or the rules are read from one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack
from unicodedata import normalize

from cardgrid.analysis.wording import seat_label
from cardgrid.display.scene import (
    Button,
    Dialog,
    Field,
    FieldKind,
    FieldOptions,
    Form,
    Group,
    GroupOptions,
    button,
)
from cardgrid.engine.rules import MAX_TARGET, SWITCHES, Rules
from cardgrid.i18n import number, say


def field(
    kind: FieldKind, name: str, label: str, value: object = "", **more: Unpack[FieldOptions]
) -> Field:
    return {"kind": kind, "name": name, "label": label, "value": value, **more}


def group(*fields: Field, **more: Unpack[GroupOptions]) -> Group:
    return {"fields": list(fields), **more}


def dialog(title: str, groups: Sequence[Group], *buttons: Button) -> Dialog:
    cancel = button("close", say("Cancel"))
    return {"title": title, "groups": list(groups), "buttons": [*buttons, cancel]}


def read_rules(form: Form, rules: Rules) -> Rules:
    """The form's target and switches, with the deck of `rules`."""
    target = whole(form["target"], say("Total that ends the game"), 1, MAX_TARGET)
    return replace(rules, target=target, **{name: form[name] for name in SWITCHES})


def refuse_twins(names: Sequence[str]) -> None:
    """Names that differ only in their capitals or spaces are the same to a reader."""
    read = [normalize("NFKC", " ".join(seat_label(name).split())).casefold() for name in names]
    for seat, name in enumerate(names):
        if read[seat] in read[:seat]:
            raise ValueError(
                say(
                    "Two players are called “{name}”. Give each a name of their own.",
                    name=f"{name:.60}",
                )
            )


def whole(text: str, label: str, low: int, high: int) -> int:
    """The number typed in the field of that label."""
    digits = "".join(text.split())
    if re.fullmatch("[0-9]{1,20}", digits) and low <= int(digits) <= high:
        return int(digits)
    raise ValueError(
        say(
            "{label}: write a whole number from {low} to {high}, not “{text}”.",
            label=label,
            text=f"{text:.30}",
            low=number(low),
            high=high,
        )
    )
