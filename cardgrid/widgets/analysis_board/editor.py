"""Setting up a position: pick a card and then its value, or type it all."""

from collections import deque
from collections.abc import Callable, Sequence

from cardgrid.analysis.wording import is_you
from cardgrid.display import card_scene, panels
from cardgrid.display.clicks import card_at, card_key
from cardgrid.display.scene import (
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
from cardgrid.odds.forgotten import cleared_columns
from cardgrid.widgets.analysis_board import drafts, position_form
from cardgrid.widgets.analysis_board.questions import palette, remark, which_went

UNDOS = 500
FIRST = card_key(0, CELLS[0])


class Editor:
    """The draft on show and those before it. Its board passes it the actions that set one up."""

    def __init__(self, draft: Position, names: Sequence[str], changed: Callable[[], None]) -> None:
        """`changed` is called after each new draft."""
        self._changed, self.draft = changed, draft
        self.rename(names)
        self.asking: list[tuple[int, int]] = []  # the cleared columns whose value is asked for
        self._went: dict[tuple[int, int], int] = {}  # and the answers, by seat and column
        self._before: deque[Position] = deque(maxlen=UNDOS)
        self._picked = FIRST  # the card or pile that the next value goes to
        self._stacking = False  # does a value go on top of the discards, or replace the top one?
        self.dialog: Dialog | None = None
        self._typed: Form = {}  # what a closed form still held

    def rename(self, names: Sequence[str]) -> None:
        others = (say("Player {n}", n=seat + 1) for seat in range(len(names), MAX_PLAYERS))
        self._every_name = (*names, *others)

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
        self.draft, self._typed, self.asking = draft, {}, []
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
            case "ask":
                self.asking = cleared_columns(self.draft)
            case "went":
                self._put_away(message.get("value"))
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
        self._picked, self._stacking, self.asking = key, False, []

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
            slot = CELLS.index(cell)
            was_gone, column = draft.grids[seat][slot] == GONE, (seat, slot % 4)
            if was_gone and card != GONE and column in self._went:
                draft = drafts.without_three(draft, self._went[column])
            self.change(drafts.with_card(draft, seat, slot, card))
            self._picked = _following(self.draft, seat, slot)
            self.asking = [column] if card == GONE and not was_gone else []

    def _put_away(self, value: int | None) -> None:
        """Three cards of a cleared column go among the discards, in the same step of Undo."""
        if self.asking:
            column, *others = self.asking
            self._went.pop(column, None)
            if value is not None and value in drafts.threes_left(self.draft):
                self._show(drafts.with_three(self.draft, value))
                self._went[column] = value
            self.asking = others if drafts.lacks_cleared_cards(self.draft) else []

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
        new = [each for each in cleared_columns(draft) if each not in cleared_columns(self.draft)]
        self.change(draft)
        self.dialog, self._typed = None, {}
        self.asking = new if drafts.lacks_cleared_cards(draft) else []

    # The scene

    def scene(self) -> Scene:
        scene = card_scene.cards(self.draft, self.names)
        if self.asking:
            return which_went(scene, self.draft, self.names, *self.asking[0])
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
        return palette(self.draft, "value", self.draft.rules.deck, *more)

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


def _following(draft: Position, seat: int, slot: int) -> str:
    """The next card to set up, in reading order, and after the last one the discard pile."""
    later = (divmod(place, 12) for place in range(12 * seat + slot + 1, 12 * len(draft.grids)))
    keys = (card_key(s, CELLS[i]) for s, i in later if draft.grids[s][i] != GONE)
    return next(keys, "discard")
