"""The card table: a game to play, with its menus."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from cardgrid._files import StrPath, WouldOverwrite
from cardgrid.display import panels
from cardgrid.display.moment import Moment
from cardgrid.display.view import Scene, button
from cardgrid.engine import saves
from cardgrid.engine.game import Game, last_step, renamed
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.engine.save_format import Seats
from cardgrid.i18n import language, say, speaking
from cardgrid.widgets import menus, seats
from cardgrid.widgets.board import Message
from cardgrid.widgets.coach import Coach
from cardgrid.widgets.playing import PACE, Bot
from cardgrid.widgets.reviewing import Reviewing

Bots = Bot | Sequence[Bot | None] | Mapping[int, Bot] | None

FAST, SLOWEST = 0.3, 60  # the share of its pace that a hurried bot takes; seconds


class Table(Reviewing):
    """A table to play on. `Table()` seats you against a bot; `table.game` is the game so far.

    game: a Game, a Position or a save file to go on from. Without one, a new game is dealt.
    players: their number (you and bots), or their names (people).
    seed: the same seed deals the same cards.
    rules: for a new game.
    bots: a bot or None (a person) for each seat, a {seat: bot}, or one bot for all your rivals.
        A bot is any function from a position to a move.
    odds: whether the odds are on show at first.
    tutor: whether a costly move is questioned before it is played.
    lang: "en" or "fr".
    pace: seconds before each move of a bot.
    """

    def __init__(
        self,
        game: Game | Position | StrPath | None = None,
        *,
        players: int | Iterable[str] | None = None,
        seed: int | None = None,
        rules: Rules | None = None,
        bots: Bots = None,
        odds: bool = True,
        tutor: bool = False,
        lang: str | None = None,
        pace: float = PACE,
    ) -> None:
        with speaking(lang or language()):
            if not (isinstance(pace, int | float) and 0 <= pace <= SLOWEST):
                raise ValueError(say("pace is a number of seconds from 0 to {most}.", most=SLOWEST))
            game, seated, notice = _set_up(game, players, seed, rules, bots)
        super().__init__(game, seated, odds, lang, pace)
        self._coach = Coach(tutor=tutor)
        self._full_pace, self._fast, self._paused = pace, False, False
        self._file, self._notice, self._news = "", notice, ""
        self._paint()

    @property
    def _halted(self) -> bool:
        return bool(self._dialog) or self._paused or super()._halted

    # The tools

    def _on_undo(self, _: Message) -> None:
        if self._now.lifted:
            self._go(Moment(self.game))
        elif (game := self._undone()) is not None:
            self._go(Moment(game))

    def _undone(self) -> Game | None:
        """The game before a person's last move, if there has been one."""
        game = self.game
        while last_step(game) and None in self._bots:
            game = game.undo()
            if self._bots[game.position.turn] is None:
                return game
        return None

    def _on_odds(self, _: Message) -> None:
        self._odds = not self._odds

    def _on_fast(self, _: Message) -> None:
        self._fast = not self._fast
        self._pace = self._full_pace * (FAST if self._fast else 1)

    def _on_pause(self, _: Message) -> None:
        self._paused = not self._paused

    # The menus

    def _on_menu(self, message: Message) -> None:
        if message["value"] == "new":
            self._dialog = menus.new_game(self.game, self._bots)
        elif message["value"] == "save":
            self._dialog = menus.save(self._file or say("game.json"))
        else:
            self._dialog = menus.load()

    def _on_close(self, _: Message) -> None:
        self._dialog = None

    @contextmanager
    def _submitting(self) -> Iterator[None]:
        """Close the form if the block succeeds. If not, say why and keep the form and the game."""
        try:
            yield
        except ValueError as error:
            self._notice = str(error)
        else:
            self._dialog = None

    def _on_deal(self, message: Message) -> None:
        with self._submitting():
            self._seat(*menus.read_new_game(message["form"], self.game.rules, self._bots))

    def _on_save(self, message: Message) -> None:
        with self._submitting():
            agreed = message.get("value")  # the file that the user has chosen to replace
            name = agreed or menus.file_name(message["form"])
            try:
                saves.save(self.game, name, self._seat_names(), overwrite=bool(agreed))
            except WouldOverwrite:
                self._dialog = menus.save(name, in_the_way=True)
                raise ValueError(
                    say(
                        "{name} already holds something else. Choose another name, or replace it.",
                        name=name,
                    )
                ) from None
            self._file, self._news = name, say("Saved as {name}.", name=name)

    def _on_download(self, message: Message) -> None:
        with self._submitting():
            name, text = (
                menus.file_name(message["form"]),
                saves.dumps(self.game, self._seat_names()),
            )
            self.send({"view": message.get("view"), "name": name, "text": text.decode()})

    def _on_load(self, message: Message) -> None:
        with self._submitting():
            self._reseat(*saves.read(message["form"]["file"]))
            self._file = message["form"]["file"]

    def _on_upload(self, message: Message) -> None:
        with self._submitting():
            self._reseat(*saves.loads(message.get("content", b""), message["name"]))

    def _seat_names(self) -> Seats:
        return [None if bot is None else seats.name_of(bot) for bot in self._bots]

    def _reseat(self, game: Game, names: Seats) -> None:
        bots, self._notice = _found(names, self._bots)
        self._seat(game, bots)

    def _seat(self, game: Game, bots: Sequence[Bot | None]) -> None:
        self._bots, self._film, self._paused, self._file = tuple(bots), (), False, ""
        self._go(Moment.after(game))

    # The scene

    def _compose(self) -> Scene:
        if self._quiz:
            return self._quiz_scene(self._quiz)
        scene = super()._compose()
        if self._news:
            scene["last"], self._news = self._news, ""
        scene["help"] = (
            say(
                "Keys: D draws, T takes the discard or throws your card there. "
                "Arrows move, Enter chooses, Tab goes on."
            )
            + " "
            + say("H gives a hint.")
        )
        return scene | {"title": self._title(), "tools": self._tools(), "dialog": self._dialog}

    def _title(self) -> str:
        shown = self._shown
        parts = [say("Round {n}", n=len(shown.game.rounds) + (not shown.resting))]
        if self.game.over:  # until then, the seed would give away the face-down cards
            parts.append(say("seed {seed}", seed=self.game.seed))
        if self.game.practice:
            parts.append(say("practice game"))
        return " · ".join(parts)

    def _tools(self) -> list[Scene]:
        free, replaying = not self._dialog, bool(self._film)
        can_undo = free and not replaying and (self._now.lifted or self._undone() is not None)
        undo = button("undo", say("Undo"), enabled=can_undo)
        pause = button("pause", say("Pause"), pressed=self._paused)
        fast = button("fast", say("Fast bots"), pressed=self._fast)
        can_replay = free and bool(last_step(self.game))
        return [
            undo if None in self._bots else pause,
            *self._coach.tools(enabled=free and self._advisable),
            button("odds", say("Odds"), pressed=self._odds),
            *([fast] if any(self._bots) else []),
            button("replay", say("Replay"), pressed=replaying, enabled=can_replay),
            button("menu", say("New game"), value="new"),
            button("menu", say("Save"), value="save"),
            button("menu", say("Load"), value="load"),
        ]

    def _buttons(self) -> list[Scene]:
        if self.game.over:
            return [
                button("review", say("Review"), primary=True),
                button("menu", say("Play again"), value="new", primary=True),
            ]
        return super()._buttons()

    def _panels(self) -> list[Scene]:
        return [*super()._panels(), panels.score_sheet(self._shown.game)]


def _set_up(
    start: object,
    players: int | Iterable[str] | None,
    seed: int | None,
    rules: Rules | None,
    bots: Bots,
) -> tuple[Game, list[Bot | None], str]:
    """The game and the bots that the arguments of `Table` ask for, and any warning."""
    if isinstance(start, Game | str | os.PathLike):
        if (players, seed, rules) != (None, None, None):
            raise ValueError(
                say(
                    "A game has its own players, seed and rules, and a position its own rules: "
                    "leave those arguments out."
                )
            )
        game, names = (
            (start, [None] * len(start.players)) if isinstance(start, Game) else saves.read(start)
        )
        if bots is None:
            return game, *_found(names, ())
        return game, seats.seating(bots, len(game.players)), ""
    if isinstance(start, Position):
        if rules is not None:
            raise ValueError(
                say(
                    "A game has its own players, seed and rules, and a position its own rules: "
                    "leave those arguments out."
                )
            )
        game = Game.from_position(start, seed, players)  # type: ignore[arg-type]
    elif start is None:
        count = len(bots) if isinstance(bots, list | tuple) else 2
        game = Game(
            count if players is None else players, seed, DEFAULT if rules is None else rules
        )
    else:
        raise ValueError(
            say(
                "A table goes on from a Game, a Position or a save file, not from {value}. "
                "For a new game write cg.Table(players=3).",
                value=f"{start!r:.40}",
            )
        )
    named = isinstance(players, Iterable)
    rivals = bots if bots is not None else {} if named else seats.DEFAULT_BOT
    seated = seats.seating(rivals, len(game.players), game.position.turn)
    return game if named else renamed(game, seats.default_names(seated)), seated, ""


def _found(names: Seats, seated: Sequence[Bot | None]) -> tuple[list[Bot | None], str]:
    """A saved game's bots, and a warning if one of them is not to be had."""
    bots = [seats.named(name, seated, seat) if name else None for seat, name in enumerate(names)]
    lost = {f"{name:.40}" for name, bot in zip(names, bots, strict=True) if name and bot is None}
    return bots, say(
        "The bot {name} is not part of the kit, so a person plays its seat. To seat it again: "
        'cg.Table("file.json", bots=...).',
        name=", ".join(sorted(lost)),
    ) if lost else ""
