"""Who sits where: the bots on offer, and their names in a save file."""

import ast
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from cardgrid import bots
from cardgrid.engine.save_format import Seats
from cardgrid.expert.player import Expert
from cardgrid.i18n import phrase, say
from cardgrid.widgets.play import Bot

_KINDS = (bots.random, bots.threshold, bots.rule, bots.counter, bots.guide, Expert)
DEFAULT_BOT = bots.counter()
LEVELS = (
    phrase("Expert 1: gentle"),
    phrase("Expert 2: easy-going"),
    phrase("Expert 3: steady"),
    phrase("Expert 4: tough"),
    phrase("Expert 5: full strength"),
)


def on_offer() -> dict[str, str]:
    """The bots that the menu lists: each one's `name_of`, and what it is in plain words."""
    offer = {
        name_of(bots.random()): say("Bot: plays at random"),
        name_of(bots.threshold(4)): say("Bot: keeps 4 or less"),
        name_of(bots.counter()): say("Bot: counts cards"),
        name_of(bots.guide()): say("Bot: follows the guide"),
    }
    with suppress(ValueError):  # without its weights, there is no expert
        offer |= {name_of(bots.expert(level)): say(key) for level, key in enumerate(LEVELS, 1)}
    return offer


def name_of(bot: Bot) -> str:
    """The code that makes one of the kit's bots, such as "threshold(4)", or a function's name."""
    if type(bot) in _KINDS:
        return repr(bot)
    return str(getattr(bot, "__name__", type(bot).__name__))


def named(name: str, seated: Sequence[Bot | None], seat: int) -> Bot | None:
    """The bot of that name: one already seated, or one of the kit's. The name is never run."""
    for bot in (*seated[seat : seat + 1], *seated):  # two functions may share a name
        if bot is not None and name_of(bot) == name:
            return bot
    try:
        match ast.parse(name[:200], mode="eval").body:
            case ast.Call(ast.Name(maker), args, keywords) if maker in bots.__all__:
                knobs = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                if "weights" not in knobs and len(args) <= 1:  # a save file opens no other file
                    made: Bot = getattr(bots, maker)(*map(ast.literal_eval, args), **knobs)
                    return made
    except (SyntaxError, ValueError, TypeError):
        pass
    return None


def names_of(seated: Sequence[Bot | None]) -> Seats:
    """Who sits where, for a save file."""
    return [None if bot is None else name_of(bot) for bot in seated]


def found(names: Seats, seated: Sequence[Bot | None]) -> tuple[list[Bot | None], str]:
    """A saved game's bots, and a warning if one of them is not to be had."""
    made = [named(name, seated, seat) if name else None for seat, name in enumerate(names)]
    lost = {f"{name:.40}" for name, bot in zip(names, made, strict=True) if name and bot is None}
    if not lost:
        return made, ""
    return made, say(
        "The bot {name} is not part of the kit, so a person plays its seat. To seat it again: "
        'cg.Table("file.json", bots=...).',
        name=", ".join(sorted(lost)),
    )


def seating(wanted: Any, seats: int, person: int = 0) -> list[Bot | None]:
    """A bot or None for each seat, from a list, a {seat: bot}, or one bot for all but `person`."""
    if callable(wanted):
        wanted = [None if seat == person else wanted for seat in range(seats)]
    if isinstance(wanted, Mapping) and all(seat in range(seats) for seat in wanted):
        wanted = [wanted.get(seat) for seat in range(seats)]
    if not isinstance(wanted, list | tuple) or len(wanted) != seats:
        raise ValueError(
            say(
                "bots is a list of {n} (a bot, or None for a person, for each seat), a dict from "
                "seats 0 to {last} to bots, or one bot for all your rivals.",
                n=seats,
                last=seats - 1,
            )
        )
    for bot in wanted:
        if not (bot is None or callable(bot)):
            raise ValueError(
                say(
                    "{value} is not a bot. Give a function from a position to a move, such as "
                    "cg.bots.threshold(4), or None for a person.",
                    value=f"{bot!r:.40}",
                )
            )
        if any(bot is getattr(bots, maker) for maker in bots.__all__):
            raise ValueError(
                say(
                    "cg.bots.{name} makes a bot when you call it: write cg.bots.{name}(...).",
                    name=bot.__name__,
                )
            )
    return list(wanted)


def default_names(seated: Sequence[Bot | None]) -> list[str]:
    people = seated.count(None)
    names = []
    for seat, bot in enumerate(seated):
        if bot is None:
            names.append(say("You") if people == 1 else say("Player {n}", n=seat + 1))
        else:
            rank = seat + 1 - seated[:seat].count(None)
            names.append(say("Bot") + (f" {rank}" if len(seated) - people > 1 else ""))
    return names
