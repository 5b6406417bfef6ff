"""The table's forms (new game, save, load) as plain data, and how their answers are read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardgrid.display.view import Scene, button
from cardgrid.engine import save_format
from cardgrid.engine.dealer import MAX_SEED
from cardgrid.engine.game import Game
from cardgrid.engine.rules import MAX_PLAYERS, MAX_TARGET, SWITCHES, Rules
from cardgrid.i18n import number, say
from cardgrid.widgets import seats
from cardgrid.widgets.playing import Bot

Form = Mapping[str, Any]

PERSON, NOBODY = "-person", "-nobody"
LONGEST_NAME = 200
MOST_FILES = 200  # the Load menu looks at this many .json files, newest first


def field(kind: str, name: str, label: str, value: object = "", **more: object) -> Scene:
    """A "text", "textarea", "checkbox", "select" (with `options`) or "file" (with a `limit`)."""
    return {"kind": kind, "name": name, "label": label, "value": value, **more}


def group(*fields: Scene, **more: object) -> Scene:
    return {"fields": list(fields), **more}


def dialog(title: str, groups: Sequence[Scene], *buttons: Scene) -> Scene:
    cancel = button("close", say("Cancel"))
    return {"title": title, "groups": list(groups), "buttons": [*buttons, cancel]}


def new_game(game: Game, seated: Sequence[Bot | None]) -> Scene:
    target = field("text", "target", say("Total that ends the game"), str(game.rules.target))
    seed = field(
        "text", "seed", say("Seed (same number, same deal)"), hint=say("empty for a surprise")
    )
    switches = (
        field("checkbox", name, say(words), getattr(game.rules, name))
        for name, words in SWITCHES.items()
    )
    groups = [
        group(*_seat_fields(game, seated), title=say("Players"), pairs=True),
        group(*switches, title=say("Rules")),
        group(target, seed),
    ]
    return dialog(say("New game"), groups, button("deal", say("Deal"), primary=True))


def _seat_fields(game: Game, seated: Sequence[Bot | None]) -> list[Scene]:
    own = {seats.name_of(bot): seats.name_of(bot) for bot in seated if bot is not None}
    offer = {NOBODY: say("(empty seat)"), PERSON: say("A person")} | seats.on_offer()
    options = [list(option) for option in (offer | own | offer).items()]
    who = [PERSON if bot is None else seats.name_of(bot) for bot in seated]
    defaults = seats.default_names(seated)
    names = [name * (name != usual) for name, usual in zip(game.players, defaults, strict=True)]
    fields = []
    for seat in range(MAX_PLAYERS):
        name, kind = (names[seat], who[seat]) if seat < len(who) else ("", NOBODY)
        label, chooser = say("Name {n}", n=seat + 1), say("Who plays seat {n}", n=seat + 1)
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
            raise ValueError(
                say(
                    "{name} is at an empty seat. Choose who plays there, or erase the name.",
                    name=f"{name:.60}",
                )
            )
    taken = [(seat, name, who) for seat, (name, who) in enumerate(rows) if who != NOBODY]
    bots = [None if who == PERSON else seats.named(who, seated, seat) for seat, _, who in taken]
    names = [row[1] or usual for row, usual in zip(taken, seats.default_names(bots), strict=True)]
    rules = read_rules(form, rules)
    seed = (
        _whole(form["seed"], say("Seed (same number, same deal)"), 0, MAX_SEED)
        if form["seed"].strip()
        else None
    )
    return Game(names, seed, rules), bots


def read_rules(form: Form, rules: Rules) -> Rules:
    """The form's target and switches, with the deck of `rules`."""
    target = _whole(form["target"], say("Total that ends the game"), 1, MAX_TARGET)
    return replace(rules, target=target, **{name: form[name] for name in SWITCHES})


def _whole(text: str, label: str, low: int, high: int) -> int:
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


def save(name: str, *, in_the_way: bool = False) -> Scene:
    """With `in_the_way`, the form also offers to replace the file of that name."""
    buttons = [button("save", say("Save beside the notebook"), primary=True)]
    buttons.append(button("download", say("Download")))
    if in_the_way:
        buttons.append(button("save", say("Replace {name}", name=name), value=name))
    name_field = field("text", "file", say("File name"), name)
    return dialog(say("Save this game"), [group(name_field)], *buttons)


def file_name(form: Form) -> str:
    name: str = form["file"].strip()
    if not 0 < len(name.encode(errors="replace")) <= LONGEST_NAME:
        raise ValueError(
            say("Give the file a name, of at most {most} characters.", most=LONGEST_NAME)
        )
    return name if name.lower().endswith(".json") else f"{name}.json"


def load() -> Scene:
    groups = [
        group(
            field("file", "upload", say("From a file on this device"), limit=save_format.MAX_BYTES)
        )
    ]
    if not (files := _saved_games()):
        return dialog(say("Load a game, in place of this one"), groups)
    options = [[name, name] for name in files]
    groups.insert(
        0,
        group(field("select", "file", say("Saved beside the notebook"), files[0], options=options)),
    )
    return dialog(
        say("Load a game, in place of this one"), groups, button("load", say("Open"), primary=True)
    )


def _saved_games() -> list[str]:
    """The saved games in the working folder, newest first."""
    files = [path for path in Path().glob("*.[jJ][sS][oO][nN]") if path.is_file()]
    files.sort(key=lambda path: -path.stat().st_mtime)
    return [path.name for path in files[:MOST_FILES] if _is_save(path)]


def _is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return save_format.FORMAT.encode() in file.read(4096).replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return False
