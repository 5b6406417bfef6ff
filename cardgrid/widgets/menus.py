"""The table's forms (new game, save, load) as plain data, and how their answers are read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardgrid.engine import saves
from cardgrid.engine.dealer import MAX_SEED
from cardgrid.engine.game import Game
from cardgrid.engine.rules import MAX_PLAYERS, MAX_TARGET, Rules
from cardgrid.widgets import seats
from cardgrid.widgets.playing import Bot
from cardgrid.widgets.view import Scene, button
from cardgrid.words import number, say

Form = Mapping[str, Any]

PERSON, NOBODY = "-person", "-nobody"
LONGEST_NAME = 200
MOST_FILES = 200  # the Load menu looks at this many .json files, newest first
SWITCHES = {
    "must_clear": "table.must_clear",
    "tie_doubles": "table.tie_doubles",
    "double_nonpositive": "table.double_nonpositive",
}


def field(kind: str, name: str, label: str, value: object = "", **more: object) -> Scene:
    """A "text", "textarea", "checkbox", "select" (with `options`) or "file" (with a `limit`)."""
    return {"kind": kind, "name": name, "label": label, "value": value, **more}


def group(*fields: Scene, **more: object) -> Scene:
    return {"fields": list(fields), **more}


def dialog(title: str, groups: Sequence[Scene], *buttons: Scene) -> Scene:
    cancel = button("close", say("table.cancel"))
    return {"title": title, "groups": list(groups), "buttons": [*buttons, cancel]}


def new_game(game: Game, seated: Sequence[Bot | None]) -> Scene:
    target = field("text", "target", say("table.target"), str(game.rules.target))
    seed = field("text", "seed", say("table.seed"), hint=say("table.seed_hint"))
    switches = (
        field("checkbox", name, say(words), getattr(game.rules, name))
        for name, words in SWITCHES.items()
    )
    groups = [
        group(*_seat_fields(game, seated), title=say("table.players"), pairs=True),
        group(*switches, title=say("table.rules")),
        group(target, seed),
    ]
    return dialog(say("table.new_game"), groups, button("deal", say("table.deal"), primary=True))


def _seat_fields(game: Game, seated: Sequence[Bot | None]) -> list[Scene]:
    own = {seats.name_of(bot): seats.name_of(bot) for bot in seated if bot is not None}
    offer = {NOBODY: say("table.nobody"), PERSON: say("table.person")} | seats.on_offer()
    options = [list(option) for option in (offer | own | offer).items()]
    who = [PERSON if bot is None else seats.name_of(bot) for bot in seated]
    defaults = seats.default_names(seated)
    names = [name * (name != usual) for name, usual in zip(game.players, defaults, strict=True)]
    fields = []
    for seat in range(MAX_PLAYERS):
        name, kind = (names[seat], who[seat]) if seat < len(who) else ("", NOBODY)
        label, chooser = say("table.seat_name", n=seat + 1), say("table.seat_who", n=seat + 1)
        fields.append(field("text", f"name{seat}", label, name, hint=label, quiet=True))
        fields.append(field("select", f"who{seat}", chooser, kind, options=options, quiet=True))
    return fields


def read_new_game(
    form: Form, rules: Rules, seated: Sequence[Bot | None]
) -> tuple[Game, list[Bot | None]]:
    """The game that the form asks for, with the deck of `rules`, and its bots."""
    rows = [(form[f"name{seat}"].strip(), form[f"who{seat}"]) for seat in range(MAX_PLAYERS)]
    for name, who in rows:
        if name and who == NOBODY:
            raise ValueError(say("table.named_nobody", name=f"{name:.60}"))
    taken = [(seat, name, who) for seat, (name, who) in enumerate(rows) if who != NOBODY]
    bots = [None if who == PERSON else seats.named(who, seated, seat) for seat, _, who in taken]
    names = [row[1] or usual for row, usual in zip(taken, seats.default_names(bots), strict=True)]
    rules = read_rules(form, rules)
    seed = _whole(form["seed"], say("table.seed"), 0, MAX_SEED) if form["seed"].strip() else None
    return Game(names, seed, rules), bots


def read_rules(form: Form, rules: Rules) -> Rules:
    """The form's target and switches, with the deck of `rules`."""
    target = _whole(form["target"], say("table.target"), 1, MAX_TARGET)
    return replace(rules, target=target, **{name: form[name] for name in SWITCHES})


def _whole(text: str, label: str, low: int, high: int) -> int:
    digits = "".join(text.split())
    if re.fullmatch("[0-9]{1,20}", digits) and low <= int(digits) <= high:
        return int(digits)
    raise ValueError(
        say("table.whole", label=label, text=f"{text:.30}", low=number(low), high=high)
    )


def save(name: str, *, in_the_way: bool = False) -> Scene:
    """With `in_the_way`, the form also offers to replace the file of that name."""
    buttons = [button("save", say("table.save_here"), primary=True)]
    buttons.append(button("download", say("table.download")))
    if in_the_way:
        buttons.append(button("save", say("table.replace", name=name), value=name))
    name_field = field("text", "file", say("table.file_name"), name)
    return dialog(say("table.save_title"), [group(name_field)], *buttons)


def file_name(form: Form) -> str:
    name: str = form["file"].strip()
    if not 0 < len(name.encode(errors="replace")) <= LONGEST_NAME:
        raise ValueError(say("table.no_file_name", most=LONGEST_NAME))
    return name if name.lower().endswith(".json") else f"{name}.json"


def load() -> Scene:
    groups = [group(field("file", "upload", say("table.upload"), limit=saves.MAX_BYTES))]
    if not (files := _saved_games()):
        return dialog(say("table.load_title"), groups)
    options = [[name, name] for name in files]
    groups.insert(0, group(field("select", "file", say("table.saved"), files[0], options=options)))
    return dialog(say("table.load_title"), groups, button("load", say("table.open"), primary=True))


def _saved_games() -> list[str]:
    """The saved games in the working folder, newest first."""
    files = [path for path in Path().glob("*.[jJ][sS][oO][nN]") if path.is_file()]
    files.sort(key=lambda path: -path.stat().st_mtime)
    return [path.name for path in files[:MOST_FILES] if _is_save(path)]


def _is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return saves.FORMAT.encode() in file.read(4096).replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return False
