"""A *scene*: the plain data that a board, or a still picture, is drawn from.

`widgets/static/` draws each of these types, and knows no rule of the game.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict, Unpack, final

Flight = tuple[str, str]  # a card that travels across the board: from which key, to which
Form = Mapping[str, Any]  # what stands in a dialog's fields, by their names


class Note(TypedDict):
    """A `Mark`, as it is sent to the page."""

    text: str
    label: str
    best: bool
    heat: float | None


@dataclass(frozen=True)
class Mark:
    """A note on a card, a pile or a button."""

    text: str  # some five characters
    label: str  # the same in full, for a tooltip and a screen reader
    best: bool = False  # ★: the coach's best move, and nothing else
    heat: float | None = None  # from 0 (worst) to 1 (best): colours the note and rings the card

    def note(self) -> Note:
        return Note(text=self.text, label=self.label, best=self.best, heat=self.heat)


# The cards


class Card(TypedDict):
    """A card of a grid, or the top of a pile."""

    key: str  # see `clicks.card_key`
    face: Literal["up", "down", "none"]
    label: str  # for a screen reader
    text: NotRequired[str]  # only a face-up card has this and the next two
    colour: NotRequired[str]
    level: NotRequired[float]
    title: NotRequired[str]  # of a pile
    count: NotRequired[str]  # of the draw pile
    live: NotRequired[bool]  # lit, as one to click
    chosen: NotRequired[bool]
    recent: NotRequired[bool]
    faded: NotRequired[bool]
    mark: NotRequired[Note]  # on the move that a click makes
    flip: NotRequired[Note]  # on flipping it, while a click would swap
    closes: NotRequired[str]  # a click would end the round: a few words, also in `label`


class Seat(TypedDict):
    name: str
    cards: list[Card]
    active: bool
    tag: str
    note: str
    total: str
    alarm: NotRequired[bool]


# Buttons


class ButtonOptions(TypedDict, total=False):
    value: object  # sent back with the action
    enabled: bool
    pressed: bool
    primary: bool
    hint: str
    shortcut: str
    colour: str
    mark: Note
    closes: str  # a click would end the round: a few words


class Button(ButtonOptions):
    action: str
    label: str


def button(action: str, label: str, **options: Unpack[ButtonOptions]) -> Button:
    return {"action": action, "label": label, "enabled": True, **options}


class Menu(TypedDict):
    """The page opens and closes it. An item that has `pressed` is a tick."""

    label: str
    items: list[Button]


class Slider(TypedDict):
    action: str
    label: str
    value: int
    most: int


# Panels and their blocks, which `panels.py` makes


@final
class Text(TypedDict):
    kind: Literal["text"]
    text: str
    strong: bool


@final
class Buttons(TypedDict):
    kind: Literal["buttons", "palette", "choices"]
    buttons: list[Button]
    label: NotRequired[str]


@final
class Scale(TypedDict):
    kind: Literal["scale"]
    ends: list[str]


@final
class Facts(TypedDict):
    kind: Literal["facts"]
    rows: list[list[str]]


class Bar(TypedDict, total=False):
    height: float  # up to 1
    colour: str
    pale: bool
    over: str
    under: str


@final
class Bars(TypedDict):
    kind: Literal["bars"]
    label: str
    bars: list[Bar]
    dense: NotRequired[bool]


@final
class Sheet(TypedDict):
    kind: Literal["sheet"]
    head: list[str]
    rows: list[list[str]]
    wordy: NotRequired[bool]


class Line(TypedDict):
    name: str
    values: list[float]


@final
class Lines(TypedDict):
    """A chart of chances, with a line for each seat."""

    kind: Literal["lines"]
    label: str
    lines: list[Line]
    across: str
    rules: list[tuple[int, str]]  # upright, at a move
    levels: list[tuple[float, str]]
    dots: list[tuple[int, int]]  # a move and a seat


Block = Text | Buttons | Scale | Facts | Bars | Sheet | Lines


class Panel(TypedDict):
    title: str
    blocks: list[Block]
    lead: NotRequired[bool]  # stands out, and is scrolled to


# Dialogs, which `widgets/forms.py` makes

FieldKind = Literal["text", "textarea", "checkbox", "select", "file"]


class FieldOptions(TypedDict, total=False):
    options: list[list[str]]  # of a select: each one's value and label
    limit: int  # of a file, in bytes
    rows: int  # of a textarea
    hint: str
    spoken: str  # a fuller label, for a screen reader
    quiet: bool  # the label is not shown
    implies: list[str]  # of a text: a select's name, and the value that typing here gives it


class Field(FieldOptions):
    kind: FieldKind
    name: str
    label: str
    value: object


class GroupOptions(TypedDict, total=False):
    title: str
    pairs: bool  # this and the next two are layouts
    seats: bool
    narrow: bool


class Group(GroupOptions):
    fields: list[Field]


class Dialog(TypedDict):
    """A form or columns of panels, over the cards."""

    title: str
    buttons: list[Button]
    groups: NotRequired[list[Group]]
    columns: NotRequired[list[list[Panel]]]
    wide: NotRequired[bool]


class Words(TypedDict):
    """What the page says by itself."""

    full: str  # the button for full screen
    leave: str
    flag: str  # what the chequered flag means
    silent: str  # if Python does not answer
    gone: list[str]  # a headline and what to do, if it has stopped
    asleep: list[str]  # the same, under a bar that can wake the notebook
    offline: list[str]  # the same, while it cannot be reached


class Scene(TypedDict, total=False):
    """Each part of a board gives some entries, and `|` joins them. The first two are needed."""

    seats: list[Seat]
    piles: list[Card]
    flights: list[Flight]
    # The top line
    title: str
    instruction: str
    status: str  # a quiet word, such as "Saved"
    tools: list[Button]
    menu: Menu
    # Under the cards
    headline: str
    prompt: str
    last: str
    notice: str
    buttons: list[Button]
    slider: Slider
    help: str
    # Beside them, and over them
    panels: list[Panel]
    aside: str  # words that stand in a panel, to be read aloud
    dialog: Dialog | None
    # Looks
    compact: bool
    success: bool
    hinted: bool  # `last` is a hint
    editing: bool  # any card may be picked, so only the picked one is lit
    busy: bool  # the answer to an action is still being worked out
    # For the page
    focus: str | None  # where a keyboard is needed: a pile, a seat, "buttons" or "palette"
    auto: float | None  # milliseconds after which to send the action "auto"
    keys: dict[str, str]  # each pile's shortcut
    lang: str
    label: str
    words: Words
    epoch: int
    serial: int


class Message(TypedDict):
    """What the page sends back."""

    action: str
    epoch: NotRequired[int]  # of the scene that was clicked
    view: NotRequired[str]  # which view of the board was
    key: NotRequired[str]  # of a card
    value: NotRequired[Any]  # of a button or the slider
    form: NotRequired[Form]
    name: NotRequired[str]  # of an uploaded file
    content: NotRequired[bytes]
