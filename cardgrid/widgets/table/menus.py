"""The table's menus (new game, save, load): their forms, and what their answers do."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cardgrid._files import WouldOverwrite, lasts
from cardgrid.analysis.wording import is_you, seat_label
from cardgrid.display.scene import Dialog, Field, Form, Message, button
from cardgrid.engine import save_format, saves
from cardgrid.engine.dealer import MAX_SEED
from cardgrid.engine.game import Game
from cardgrid.engine.real import reading
from cardgrid.engine.rules import MAX_PLAYERS, SWITCHES, Rules
from cardgrid.i18n import say
from cardgrid.widgets import seats
from cardgrid.widgets.forms import dialog, field, group, read_rules, refuse_twins, whole
from cardgrid.widgets.play import Bot, Play

PERSON, NOBODY = "-person", "-nobody"
LONGEST_NAME = 200
MOST_FILES = 200  # the Load menu looks at this many .json files, newest first


class AskAgain(ValueError):
    """A refusal that comes with another form to answer."""

    def __init__(self, words: str, form: Dialog) -> None:
        super().__init__(words)
        self.form = form


class Menus:
    """Its table shows the form that `open` gives, and passes the answer to `submit`.

    seat: puts another game and its bots on the table.
    send: gives the page a file to download.
    """

    def __init__(
        self,
        play: Play,
        seat: Callable[[Game, Sequence[Bot | None]], None],
        send: Callable[[dict[str, str | None]], None],
    ) -> None:
        self._play, self._seat, self._send = play, seat, send
        self._file = ""  # that this game was last saved to, or loaded from
        self.news = ""  # for the table to say once

    def open(self, menu: str) -> Dialog:
        if menu == "new":
            return _new_game_form(self._play.game, self._play.bots)
        return _save_form(self._file or say("game.json")) if menu == "save" else _load_form()

    def submit(self, message: Message) -> str:
        """Do what a form asks, and return any warning. After a ValueError nothing has changed."""
        play = self._play
        match message["action"]:
            case "deal":
                self._seat(*_read_new_game(message["form"], play.game.rules, play.bots))
                self._file = ""
            case "save":
                agreed = message.get("value")  # the file that the user has chosen to replace
                self._save(agreed or _file_name(message["form"]), overwrite=bool(agreed))
            case "download":
                name = _file_name(message["form"])
                text = saves.dumps(play.game, seats.names_of(play.bots)).decode()
                self._send({"view": message.get("view"), "name": name, "text": text})
                self.news = say("Downloaded as {name}.", name=name)
            case "load":
                name = message["form"]["file"]
                return self._load(*saves.read(name), name, beside=True)
            case "upload":
                name, content = message["name"], message.get("content", b"")
                if name.lower().endswith(".txt") and _is_game_text(content):
                    game = reading.from_bytes(content)
                    return self._load(game, [None] * len(game.players), name)
                return self._load(*saves.loads(content, name), name)
        return ""

    def _save(self, name: str, overwrite: bool) -> None:
        try:
            saves.save(self._play.game, name, seats.names_of(self._play.bots), overwrite=overwrite)
        except WouldOverwrite:
            words = say(
                "{name} already holds something else. Choose another name, or replace it.",
                name=name,
            )
            raise AskAgain(words, _save_form(name, in_the_way=True)) from None
        self._file, self.news = name, say("Saved as {name}.", name=name)

    def _load(self, game: Game, names: save_format.Seats, file: str, beside: bool = False) -> str:
        bots, warning = seats.found(names, self._play.bots)
        self._seat(game, bots)
        self._file, self.news = file if beside else "", say("Loaded {name}.", name=file)
        return warning


def _new_game_form(game: Game, seated: Sequence[Bot | None]) -> Dialog:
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


def _seat_fields(game: Game, seated: Sequence[Bot | None]) -> list[Field]:
    own = {seats.name_of(bot): seats.name_of(bot) for bot in seated if bot is not None}
    offer = {NOBODY: say("(empty seat)"), PERSON: say("A person")} | seats.on_offer()
    options = [list(option) for option in (offer | own | offer).items()]
    who = [PERSON if bot is None else seats.name_of(bot) for bot in seated]
    defaults = seats.default_names(seated)
    labels = map(seat_label, game.players)
    names = [name * (name != usual) for name, usual in zip(labels, defaults, strict=True)]
    fields = []
    for seat in range(MAX_PLAYERS):
        name, kind = (names[seat], who[seat]) if seat < len(who) else ("", NOBODY)
        label, chooser = say("Name {n}", n=seat + 1), say("Who plays seat {n}", n=seat + 1)
        typed = field("text", f"name{seat}", label, name, hint=label, quiet=True)
        if not name:
            typed["implies"] = [f"who{seat}", PERSON]
        fields.append(typed)
        fields.append(field("select", f"who{seat}", chooser, kind, options=options, quiet=True))
    return fields


def _read_new_game(
    form: Form, rules: Rules, seated: Sequence[Bot | None]
) -> tuple[Game, list[Bot | None]]:
    """The game that the form asks for, with the deck of `rules`, and its bots."""
    rows = [(form[f"name{seat}"].strip(), form[f"who{seat}"]) for seat in range(MAX_PLAYERS)]
    for name, who in rows:
        if name and who == NOBODY:
            raise ValueError(
                say(
                    "You are at an empty seat. Choose who plays there, or erase the name."
                    if is_you(name)
                    else "{name} is at an empty seat. Choose who plays there, or erase the name.",
                    name=f"{name:.60}",
                )
            )
    taken = [(seat, name, who) for seat, (name, who) in enumerate(rows) if who != NOBODY]
    bots = [None if who == PERSON else seats.named(who, seated, seat) for seat, _, who in taken]
    names = [row[1] or usual for row, usual in zip(taken, seats.default_names(bots), strict=True)]
    refuse_twins(names)
    rules = read_rules(form, rules)
    seed = (
        whole(form["seed"], say("Seed (same number, same deal)"), 0, MAX_SEED)
        if form["seed"].strip()
        else None
    )
    return Game(names, seed, rules), bots


def _save_form(name: str, *, in_the_way: bool = False) -> Dialog:
    """With `in_the_way`, the form also offers to replace the file of that name."""
    name_field = field("text", "file", say("File name"), name)
    if not lasts("."):
        why = say("This site cannot keep files. Download the game, and load it next time.")
        download = button("download", say("Download"), primary=True)
        return dialog(say("Save this game"), [group(name_field, title=why)], download)
    buttons = [button("save", say("Save beside the notebook"), primary=True)]
    buttons.append(button("download", say("Download")))
    if in_the_way:
        buttons.append(button("save", say("Replace {name}", name=name), value=name))
    return dialog(say("Save this game"), [group(name_field)], *buttons)


def _file_name(form: Form) -> str:
    name: str = form["file"].strip()
    if not 0 < len(name.encode(errors="replace")) <= LONGEST_NAME:
        raise ValueError(
            say("Give the file a name, of at most {most} characters.", most=LONGEST_NAME)
        )
    return name if name.lower().endswith(".json") else f"{name}.json"


def _load_form() -> Dialog:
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


def _is_game_text(content: bytes) -> bool:
    """Not a save under another name, nor a file that the page has cut short for its size."""
    return b"{" not in content[:8] and len(content) <= save_format.MAX_BYTES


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
