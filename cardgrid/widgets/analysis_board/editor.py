"""Setting up a position: pick a card and then its value, or type it all."""

from collections import deque
from collections.abc import Callable, Container, Sequence

from cardgrid.analysis.wording import is_you
from cardgrid.display import card_scene, panels
from cardgrid.display.card_art import css_colour
from cardgrid.display.clicks import card_at, card_key
from cardgrid.display.scene import (
    Button,
    Buttons,
    Dialog,
    Form,
    Message,
    Panel,
    Scene,
    button,
)
from cardgrid.engine.grid import CELLS, DOWN, GONE, Cell
from cardgrid.engine.moves import IllegalMove
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from cardgrid.i18n import number, say
from cardgrid.widgets.analysis_board import drafts, position_form

UNDOS = 500
FIRST = card_key(0, CELLS[0])


class Editor:
    """The draft on show and those before it. Its board passes it the actions that set one up."""

    def __init__(self, draft: Position, names: Sequence[str], changed: Callable[[], None]) -> None:
        """`names` has one for each possible seat. `changed` is called after each new draft."""
        self._changed = changed
        self.draft, self._every_name = draft, tuple(names)
        self._before: deque[Position] = deque(maxlen=UNDOS)
        self._picked = FIRST  # the card or pile that the next value goes to
        self._stacking = False  # does a value go on top of the discards, or replace the top one?
        self.dialog: Dialog | None = None
        self._typed: Form = {}  # what a closed form still held

    @property
    def names(self) -> Sequence[str]:
        return self._every_name[: len(self.draft.grids)]

    @property
    def problem(self) -> str:
        """Why the draft is not a position to analyse, or nothing."""
        try:
            drafts.checked(self.draft, self.names)
        except ValueError as error:
            return str(error)
        return ""

    def change(self, draft: Position) -> None:
        if draft != self.draft:
            self._before.append(self.draft)
            self._show(draft)

    def _show(self, draft: Position) -> None:
        self.draft, self._typed = draft, {}
        if ":" in self._picked and card_at(self._picked)[0] >= len(draft.grids):
            self._picked = FIRST
        self._changed()

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def undo(self) -> None:
        if self._before:
            self._show(self._before.pop())

    def answer(self, message: Message) -> None:
        match message["action"]:
            case "value":
                self._put(message["value"])
            case "stack":
                self._stacking = not self._stacking
            case "seats":
                self.change(drafts.with_seats(self.draft, message["value"]))
            case "turn":
                if message["value"] < len(self.draft.grids):
                    self.change(drafts.edited(self.draft, turn=message["value"]))
            case "wipe":
                self.change(drafts.wiped(self.draft))
                self._picked = FIRST
            case "type":
                self._open_form()
            case "close":
                self.dialog, self._typed = None, message.get("form") or self._typed
            case unknown:
                raise KeyError(unknown)

    # Clicking

    def pick(self, key: str) -> None:
        if key == "draw":
            raise IllegalMove(
                say(
                    "The draw pile needs no setting up: it holds what nobody has seen. "
                    "After a reshuffle, list its cards under “Type it”."
                )
            )
        self._picked, self._stacking = key, False

    def _put(self, card: Cell) -> None:
        """A number, DOWN or GONE for the picked card. On a pile, GONE takes a card away."""
        draft = self.draft
        cards = (card,) if isinstance(card, int) else ()
        if self._picked == "hand":
            self.change(drafts.edited(draft, drawn=cards[0] if cards else None))
        elif self._picked == "discard":
            under = draft.discard if self._stacking and cards else draft.discard[:-1]
            self.change(drafts.edited(draft, discard=under + cards))
        else:
            seat, cell = card_at(self._picked)
            self.change(drafts.with_card(draft, seat, CELLS.index(cell), card))
            self._picked = _following(self.draft, seat, CELLS.index(cell))

    # Typing

    def _open_form(self) -> None:
        self.dialog = position_form.dialog(
            self._typed or position_form.answers(self.draft), self._every_name
        )

    def apply(self, form: Form) -> None:
        if not form:  # a second view has already closed the form
            return
        self._typed = form
        try:
            draft = position_form.read(self._typed, self.draft, self._every_name)
            drafts.checked(draft, self._every_name)
        except ValueError as error:
            self._open_form()
            raise IllegalMove(str(error)) from error
        self.change(draft)
        self.dialog, self._typed = None, {}

    # The scene

    def scene(self) -> Scene:
        scene = card_scene.cards(self.draft, self.names)
        for key, card in card_scene.by_key(scene).items():
            card.update({"live": key != "draw", "chosen": key == self._picked})
        return scene | {
            "editing": True,
            "headline": say("Setting up."),
            "prompt": self._request(),
            "last": self._remark(),
            "buttons": [button("edit", say("Done"), primary=True), button("type", say("Type it"))],
            "panels": [self._values(), self._seating()],
            "focus": "palette",
        }

    def _request(self) -> str:
        if self._picked == "hand":
            return say(
                "Pick the card that you have drawn, if any."
                if is_you(self.names[self.draft.turn])
                else "Pick the card that {name} has drawn, if any.",
                name=self.names[self.draft.turn],
            )
        if self._picked == "discard":
            return say(
                "Pick the discards one by one, the top one last."
                if self._stacking
                else "Pick the value of the top discard."
            )
        seat, cell = card_at(self._picked)
        return say(
            "Pick a card, then its value. Now: your {cell}."
            if is_you(self.names[seat])
            else "Pick a card, then its value. Now: {cell} of {name}.",
            cell=cell,
            name=self.names[seat],
        )

    def _remark(self) -> str:
        if self._picked == "discard":
            return say(
                "Discards, bottom to top: {cards}.",
                cards=" ".join(map(number, self.draft.discard)),
            )
        return remark(self.draft, self.names)

    def _values(self) -> Panel:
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
        return palette(self.draft, "value", self.draft.rules.deck, more)

    def _seating(self) -> Panel:
        draft = self.draft
        counts = (
            button("seats", str(n), value=n, hint=say("{n} players", n=n))
            | {"pressed": n == len(draft.grids)}
            for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        )
        turns = (
            button(
                "turn",
                str(seat + 1),
                value=seat,
                hint=say("Your turn." if is_you(name) else "{name} to play.", name=name),
            )
            | {"pressed": seat == draft.turn}
            for seat, name in enumerate(self.names)
        )
        return panels.panel(
            say("The table"),
            panels.buttons(counts, say("Players")),
            panels.buttons(turns, say("To play")),
            panels.buttons(
                [button("type", say("Totals and rules")), button("wipe", say("Turn all face down"))]
            ),
        )


def palette(draft: Position, action: str, possible: Container[int], more: list[Button]) -> Panel:
    """A panel with a button for each value of the deck, and `more` buttons."""
    deck = draft.rules.deck
    values = [
        button(action, number(v), value=v, colour=css_colour(v, deck), enabled=v in possible)
        for v in deck
    ]
    blocks = Buttons(kind="palette", buttons=values), panels.buttons(more)
    return panels.panel(say("Pick the value"), *blocks) | {"lead": True}


def remark(draft: Position, names: Sequence[str]) -> str:
    """What the board has made of the cards, where that might surprise."""
    if draft.closer is not None:
        return say(
            "You have no face-down card, and so have closed the round."
            if is_you(names[draft.closer])
            else "{name} has no face-down card, and so has closed the round.",
            name=names[draft.closer],
        )
    down = [grid.count(DOWN) for grid in draft.grids]
    if min(down) < 10 < max(down):
        name = names[down.index(max(down))]
        return say(
            "You show fewer than two cards, as in the opening. "
            "If the round is under way, enter them."
            if is_you(name)
            else "{name} shows fewer than two cards, as in the opening. "
            "If the round is under way, enter them.",
            name=name,
        )
    return ""


def _following(draft: Position, seat: int, slot: int) -> str:
    """The next card to set up, in reading order, and after the last one the discard pile."""
    later = (divmod(place, 12) for place in range(12 * seat + slot + 1, 12 * len(draft.grids)))
    keys = (card_key(s, CELLS[i]) for s, i in later if draft.grids[s][i] != GONE)
    return next(keys, "discard")
