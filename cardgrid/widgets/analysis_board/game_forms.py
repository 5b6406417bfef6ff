"""The forms of a real game: its players and rules, and its text."""

from collections.abc import Sequence

from cardgrid.analysis.wording import seat_label
from cardgrid.display.scene import Dialog, Form, button
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position, changed
from cardgrid.engine.real.game import RealGame, real_game
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS, SWITCHES, Rules
from cardgrid.i18n import say
from cardgrid.widgets import forms
from cardgrid.widgets.forms import field, group


def new_game(names: Sequence[str], rules: Rules, *, under_way: bool) -> Dialog:
    """With `under_way`, the game may also begin at the position that has been set up."""
    given = [seat_label(n) * (n != say("Player {n}", n=seat + 1)) for seat, n in enumerate(names)]
    fields = []
    for seat, name in enumerate([*given, *[""] * MAX_PLAYERS][:MAX_PLAYERS]):
        label = say("Name {n}", n=seat + 1)
        fields.append(field("text", f"name{seat}", label, name, hint=label, quiet=True))
    switches = (field("checkbox", key, say(s), getattr(rules, key)) for key, s in SWITCHES.items())
    groups = [
        group(*fields, title=say("Players, in the order of play"), narrow=True),
        group(*switches, title=say("Rules")),
        group(field("text", "target", say("Total that ends the game"), str(rules.target))),
    ]
    buttons = [button("start", say("Start the game"), primary=True)]
    if under_way:
        buttons.append(button("start", say("Go on from this position"), value=True))
    return forms.dialog(say("Follow a real game"), groups, *buttons)


def read_new_game(form: Form, seats: int, rules: Rules, start: Position | None) -> RealGame:
    """With no name at all, there are `seats` players."""
    names = [name for seat in range(MAX_PLAYERS) if (name := form[f"name{seat}"].strip())]
    if 0 < len(names) < MIN_PLAYERS:
        raise ValueError(say("Write a name for each player: there are at least two."))
    forms.refuse_twins(names)
    rules = forms.read_rules(form, rules)
    return real_game(names or seats, rules, start and Position(**vars(changed(start, rules=rules))))


def text(game: Game) -> Dialog:
    about = say("One line a move, with the card that it showed. Copy it, mend it or paste another.")
    lines = field("textarea", "text", say("The game as text"), game.notation(), quiet=True, rows=14)
    return forms.dialog(
        say("The game as text"),
        [group(lines, title=about)],
        button("read", say("Use this text"), primary=True),
        button("write", say("Download")),
    )
