"""The card table: it holds its parts, passes each action to one, and joins their scenes."""

from collections.abc import Iterable, Sequence

from cardgrid._files import StrPath
from cardgrid.analysis.wording import turn_of, when
from cardgrid.display import panels
from cardgrid.display.clicks import Moment
from cardgrid.display.scene import Button, Dialog, Menu, Message, Scene, button
from cardgrid.engine.game import Game, last_step
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.i18n import language, say, speaking
from cardgrid.widgets import puzzle_set, seats
from cardgrid.widgets.autosave import LESSON_SEEDS, Autosave
from cardgrid.widgets.board import Board
from cardgrid.widgets.coach import Coach, coached_help
from cardgrid.widgets.play import PACE, Bot, Play, cannot_deal
from cardgrid.widgets.play_scene import of_play
from cardgrid.widgets.table.arguments import Bots, set_up
from cardgrid.widgets.table.menus import AskAgain, Menus
from cardgrid.widgets.table.replay import Replay
from cardgrid.widgets.table.review import Reviewer, puzzle_scene
from cardgrid.widgets.table.shelf import Shelf, Shelved

FAST, SLOWEST = 0.3, 60  # the share of its pace that a hurried bot takes; seconds


class Table(Board):
    """A table to play on. `Table()` seats you against a bot; `table.game` is the game so far.

    It saves itself after every move. When its cell is run again, it offers to continue.

    Args:
        game: a Game, a Position or a save file to go on from. Without one, a new game is dealt.
            A game played with real cards can be replayed and reviewed here, but not played on.
        players: their number (you and bots), or their names (people).
        seed: the same seed deals the same cards.
        rules: for a new game.
        bots: a bot or None (a person) for each seat, a {seat: bot}, or one bot for all your rivals.
            A bot is any function from a position to a move.
        odds: whether the odds are on show at first, beside the cards.
        tutor: whether a costly move is questioned before it is played.
        lang: "en" or "fr".
        pace: seconds before each move of a bot.

    >>> import cardgrid as cg
    >>> table = cg.Table(players=["Ada", "Bo"], seed=7)  # shown at the end of a cell
    >>> table.game.players
    ('Ada', 'Bo')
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
            dealt, seated, notice = set_up(game, players, seed, rules, bots)
        super().__init__(lang)
        self._coach = Coach(tutor=tutor)
        self._play = Play(dealt, seated, pace, held=self._held, allows=self._coach.allows)
        self._replay = Replay(self._play)
        self._reviewer = Reviewer(self._play, self._working)
        self._menus = Menus(self._play, self._seat, self.send)
        self._dialog: Dialog | None = None  # a menu's form, or the review's report
        self._odds, self._full_pace, self._fast, self._paused = bool(odds), pace, False, False
        lesson = game is None and seed in LESSON_SEEDS
        names = dealt.players if isinstance(players, Iterable) else None
        asked = (seed, dealt.rules, seats.names_of(seated), names)
        self._autosave = Autosave(asked, "lesson" if lesson else "table", given=game is not None)
        with speaking(self._lang):
            self._shelf = Shelf(self._play, self._autosave)
            self._notice = (self._shelf.resume() if lesson else "") or notice
        self._paint()

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self._play.game

    @property
    def position(self) -> Position:
        """The position on show: a past one during a replay."""
        return self._replay.shown.position

    @property
    def _epoch(self) -> int:
        return self._play.epoch

    def _held(self) -> bool:
        return bool(self._dialog) or self._paused or self._replay.on

    def _seat(self, game: Game, bots: Sequence[Bot | None]) -> None:
        self._put(Shelved(Moment.after(game), bots))

    def _put(self, game: Shelved) -> None:
        self._replay.stop()
        self._shelf.put(game)
        self._paused, self._dialog, self._notice = False, None, game.warning

    # The actions

    def _answer(self, message: Message) -> None:
        action, puzzles = message["action"], self._reviewer.puzzles
        if puzzles and action in puzzle_set.ACTIONS:
            puzzles.answer(message)
        elif action != "puzzle":  # a second view may still show puzzles that have been left
            self._reviewer.puzzles = None
            if action != "coach":
                self._coach.doubted = None
            before, left = self.game, self._shelf.just_left
            self._pass_on(message)
            self._autosave.follow(before, self.game, seats.names_of(self._play.bots), action)
            if self.game is not before and action != "auto" and self._shelf.just_left is left:
                self._shelf.offer = self._shelf.just_left = None  # the person has played on

    def _pass_on(self, message: Message) -> None:
        match message["action"]:
            case "undo":
                self._play.undo()
            case "odds":
                self._odds = not self._odds
            case "fast":
                self._fast = not self._fast
                self._play.pace = self._full_pace * (FAST if self._fast else 1)
            case "pause":
                self._paused = not self._paused
            case "coach":
                self._consult(message["value"])
            case "replay":
                self._replay.toggle()
            case "seek":
                self._replay.seek(message["value"])
            case "step":
                self._replay.step(message["value"])
            case "resume":
                if self._replay.can_resume:
                    self._put(Shelved(self._replay.from_here(), self._play.bots))
            case "earlier":
                self._dialog = self._shelf.form()
            case "reopen":
                listed = message.get("form", {}).get("game", "")
                if chosen := self._shelf.chosen(message["value"], listed):
                    self._put(chosen)
            case "decline":
                self._shelf.offer = None
            case "review":
                self._dialog = self._reviewer.report(self._coach.goal)
            case "mistake" | "mistakes of":
                if self._reviewer.pose(message):
                    self._dialog = None
            case "menu":
                self._dialog = self._menus.open(message["value"])
            case "deal" | "save" | "download" | "load" | "upload":
                self._submit(message)
            case "close":
                self._dialog = None
            case _:
                self._play.answer(message)

    def _consult(self, choice: str) -> None:
        if choice == "think" and self._coach.doubted:
            self._play.put_back()
        if move := self._coach.answer(choice):
            self._play.make(move)

    def _submit(self, message: Message) -> None:
        """Close the form if it is obeyed. If not, say why, and keep the form and the game."""
        try:
            self._notice, self._dialog = self._menus.submit(message), None
        except AskAgain as refusal:
            self._notice, self._dialog = str(refusal), refusal.form
        except ValueError as error:
            self._notice = str(error)

    # The scene

    @property
    def _advisable(self) -> bool:
        return not (self.position.over or self._play.bot)

    def _compose(self) -> Scene:
        if self._reviewer.puzzles:
            return puzzle_scene(self._reviewer.puzzles)
        coach, shown = self._coach, self._replay.shown
        coach.watch(shown.position if self._advisable else None, shown.game.players)
        scene = of_play(
            self._play, shown, odds=self._odds, figures=coach.figures, advice=coach.marks()
        )
        scene["panels"] = [*coach.panels(), *scene["panels"], panels.score_sheet(shown.game)]
        if self._replay.on:
            scene |= self._replay.controls(scene["prompt"])
        elif self.game.over:
            scene["buttons"] = [
                button("review", say("Review"), primary=True),
                button("menu", say("Play again"), value="new", primary=True),
                button("replay", say("Replay")),
            ]
        elif self.game.seed is None:
            begun = bool(last_step(self.game))
            scene["prompt"] = f"{scene['prompt']} {cannot_deal()}".strip()
            scene["buttons"] += [
                button("review", say("Review"), primary=True, enabled=begun),
                button("replay", say("Replay"), enabled=begun),
            ]
        if not self._replay.on:
            scene |= self._shelf.question()
        scene |= coach.speech()
        if self._menus.news:
            scene["last"], self._menus.news = self._menus.news, ""
        return scene | {
            "title": self._title(),
            "status": {None: "", True: say("Saved"), False: say("Not saved")}[self._autosave.safe],
            "tools": self._tools(),
            "menu": self._menu(),
            "help": coached_help(),
            "dialog": self._dialog,
        }

    def _title(self) -> str:
        shown = self._replay.shown
        parts = [say("Round {n}", n=len(shown.game.rounds) + (not shown.resting))]
        if self._replay.on and not shown.resting:  # as the review names its mistakes
            parts = [when(len(shown.game.rounds) + 1, turn_of(shown.game))]
        if self.game.seed is None:
            parts.append(say("real cards"))
        elif self.game.over:  # until then, the seed would give away the face-down cards
            parts.append(say("seed {seed}", seed=self.game.seed))
        if self.game.practice:
            parts.append(say("practice game"))
        return " · ".join(parts)

    def _tools(self) -> list[Button]:
        """What a turn needs. "Play from here" stands here, well away from a replay's arrows."""
        free = not self._dialog
        coach = self._coach.tools(enabled=free and self._advisable)
        if self._replay.on:
            resume = button("resume", say("Play from here"))
            resume["enabled"] = free and self._replay.can_resume
            return [resume, *coach, button("replay", say("Back to the game"), enabled=free)]
        undo = button("undo", say("Undo"), enabled=free and self._play.undone() is not None)
        pause = button("pause", say("Pause"), pressed=self._paused)
        back = button("reopen", say("Back to the previous game"), value="left", enabled=free)
        return [
            *([back] if self._shelf.just_left else []),
            undo if self._play.people else pause,
            *coach,
        ]

    def _menu(self) -> Menu:
        can_replay = not self._dialog and bool(last_step(self.game))
        fast = button("fast", say("Fast bots"), pressed=self._fast)
        items = [
            button("menu", say("New game"), value="new"),
            button("earlier", say("Earlier games")),
            button("menu", say("Save"), value="save"),
            button("menu", say("Load"), value="load"),
            button("replay", say("Replay"), pressed=self._replay.on, enabled=can_replay),
            button("review", say("Review"), enabled=can_replay),
            button("odds", say("Odds"), pressed=self._odds),
            *self._coach.ticks(),
            *([fast] if any(self._play.bots) else []),
        ]
        return {"label": say("Menu"), "items": items}
