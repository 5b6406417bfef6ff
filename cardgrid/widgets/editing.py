"""A board on which a position is set up: pick a card and then its value, or type it all."""

from collections import deque
from collections.abc import Container, Sequence

from cardgrid.display import panels, view
from cardgrid.display.card_art import css_colour
from cardgrid.display.moment import card_at, card_key
from cardgrid.display.view import Scene, button
from cardgrid.engine.grid import CELLS, DOWN, GONE
from cardgrid.engine.moves import IllegalMove
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from cardgrid.i18n import number, say
from cardgrid.widgets import drafts, typing_in
from cardgrid.widgets.board import Board, Message
from cardgrid.widgets.menus import Form

UNDOS = 500
FIRST = card_key(0, CELLS[0])


class Editing(Board):
    def __init__(self, draft: Position, names: Sequence[str], lang: str | None) -> None:
        """`names` has one for each possible seat."""
        super().__init__(lang)
        self._draft, self._every_name = draft, tuple(names)
        self._before: deque[Position] = deque(maxlen=UNDOS)
        self._picked = FIRST  # the card or pile that the next value goes to
        self._stacking = False  # does a value go on top of the discards, or replace the top one?
        self._dialog: Scene | None = None
        self._typed: Form = {}  # what a closed form still held

    @property
    def _names(self) -> Sequence[str]:
        return self._every_name[: len(self._draft.grids)]

    @property
    def _problem(self) -> str:
        """Why the draft is not a position to analyse, or nothing."""
        try:
            drafts.checked(self._draft, self._names)
        except ValueError as error:
            return str(error)
        return ""

    def _change(self, draft: Position) -> None:
        if draft != self._draft:
            self._before.append(self._draft)
            self._show(draft)

    def _show(self, draft: Position) -> None:
        self._draft, self._typed = draft, {}
        if ":" in self._picked and card_at(self._picked)[0] >= len(draft.grids):
            self._picked = FIRST

    # Clicking

    def _pick(self, key: str) -> None:
        if key == "draw":
            raise IllegalMove(
                say(
                    "The draw pile needs no setting up: it holds what nobody has seen. "
                    "After a reshuffle, list its cards under “Type it”."
                )
            )
        if key in view.by_key(self._scene):
            self._picked, self._stacking = key, False

    def _on_value(self, message: Message) -> None:
        """A number, DOWN or GONE for the picked card. On a pile, GONE takes a card away."""
        card, draft = message["value"], self._draft
        cards = (card,) if isinstance(card, int) else ()
        if self._picked == "hand":
            self._change(drafts.edited(draft, drawn=card if cards else None))
        elif self._picked == "discard":
            under = draft.discard if self._stacking and cards else draft.discard[:-1]
            self._change(drafts.edited(draft, discard=under + cards))
        else:
            seat, cell = card_at(self._picked)
            self._change(drafts.with_card(draft, seat, CELLS.index(cell), card))
            self._picked = _following(self._draft, seat, CELLS.index(cell))

    def _on_stack(self, _: Message) -> None:
        self._stacking = not self._stacking

    def _on_seats(self, message: Message) -> None:
        self._change(drafts.with_seats(self._draft, message["value"]))

    def _on_turn(self, message: Message) -> None:
        if message["value"] < len(self._draft.grids):
            self._change(drafts.edited(self._draft, turn=message["value"]))

    def _on_wipe(self, _: Message) -> None:
        self._change(drafts.wiped(self._draft))
        self._picked = FIRST

    def _on_undo(self, _: Message) -> None:
        if self._before:
            self._show(self._before.pop())

    # Typing

    def _on_type(self, _: Message) -> None:
        self._dialog = typing_in.dialog(
            self._typed or typing_in.answers(self._draft), self._every_name
        )

    def _on_close(self, message: Message) -> None:
        self._dialog, self._typed = None, message.get("form") or self._typed

    def _on_apply(self, message: Message) -> None:
        if not message["form"]:  # a second view has already closed the form
            return
        self._typed = message["form"]
        try:
            draft = typing_in.read(self._typed, self._draft, self._every_name)
            drafts.checked(draft, self._every_name)
        except ValueError as error:
            self._on_type(message)
            raise IllegalMove(str(error)) from error
        self._change(draft)
        self._dialog, self._typed = None, {}

    # The scene

    def _editor(self) -> Scene:
        scene = view.cards(self._draft, self._names)
        for key, card in view.by_key(scene).items():
            card.update(live=key != "draw", chosen=key == self._picked)
        return scene | {
            "editing": True,
            "headline": say("Setting up."),
            "prompt": self._request(),
            "last": self._remark(),
            "buttons": [button("edit", say("Done"), primary=True)],
            "panels": [self._values(), self._seating()],
            "focus": "palette",
        }

    def _request(self) -> str:
        if self._picked == "hand":
            return say(
                "Pick the card that {name} has drawn, if any.", name=self._names[self._draft.turn]
            )
        if self._picked == "discard":
            return say(
                "Pick the discards one by one, the top one last."
                if self._stacking
                else "Pick the value of the top discard."
            )
        seat, cell = card_at(self._picked)
        return say(
            "Pick a card, then its value. Now: {cell} of {name}.", cell=cell, name=self._names[seat]
        )

    def _remark(self) -> str:
        if self._picked == "discard":
            return say(
                "Discards, bottom to top: {cards}.",
                cards=" ".join(map(number, self._draft.discard)),
            )
        return remark(self._draft, self._names)

    def _values(self) -> Scene:
        if self._picked == "hand":
            more = [button("value", say("No card in hand"), value=GONE)]
        elif self._picked == "discard":
            more = [
                button("stack", say("Add on top"), pressed=self._stacking),
                button("value", say("Remove the top card"), value=GONE),
            ]
        else:
            more = [
                button("value", say("Face down"), value=DOWN),
                button("value", say("Column cleared"), value=GONE),
            ]
        return palette(self._draft, "value", self._draft.rules.deck, more)

    def _seating(self) -> Scene:
        draft = self._draft
        counts = (
            button("seats", str(n), value=n, hint=say("{n} players", n=n))
            | {"pressed": n == len(draft.grids)}
            for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        )
        turns = (
            button("turn", str(seat + 1), value=seat, hint=say("{name} to play.", name=name))
            | {"pressed": seat == draft.turn}
            for seat, name in enumerate(self._names)
        )
        return panels.panel(
            say("The table"),
            panels.buttons(counts, say("Players")),
            panels.buttons(turns, say("To play")),
            panels.buttons(
                [button("type", say("Totals and rules")), button("wipe", say("Turn all face down"))]
            ),
        )


def palette(draft: Position, action: str, possible: Container[int], more: list[Scene]) -> Scene:
    """A panel with a button for each value of the deck, and `more` buttons."""
    deck = draft.rules.deck
    values = [
        button(action, number(v), value=v, colour=css_colour(v, deck), enabled=v in possible)
        for v in deck
    ]
    blocks = {"kind": "palette", "buttons": values}, panels.buttons(more)
    return panels.panel(say("Pick the value"), *blocks) | {"lead": True}


def remark(draft: Position, names: Sequence[str]) -> str:
    """What the board has made of the cards, where that might surprise."""
    if draft.closer is not None:
        return say(
            "{name} has no face-down card, and so has closed the round.", name=names[draft.closer]
        )
    down = [grid.count(DOWN) for grid in draft.grids]
    if min(down) < 10 < max(down):
        return say(
            "{name} shows fewer than two cards, as in the opening. "
            "If the round is under way, enter them.",
            name=names[down.index(max(down))],
        )
    return ""


def _following(draft: Position, seat: int, slot: int) -> str:
    """The next card to set up, in reading order, and after the last one the discard pile."""
    later = (divmod(place, 12) for place in range(12 * seat + slot + 1, 12 * len(draft.grids)))
    keys = (card_key(s, CELLS[i]) for s, i in later if draft.grids[s][i] != GONE)
    return next(keys, "discard")
