"""The half of the analysis board that follows a real game: its taps, menus, saves and review."""

from collections.abc import Callable, Sequence

from cardgrid.analysis.values import GOALS
from cardgrid.display import panels
from cardgrid.display.clicks import Moment
from cardgrid.display.scene import Button, Dialog, Menu, Message, Panel, Scene, button
from cardgrid.engine.game import Game
from cardgrid.engine.moves import IllegalMove
from cardgrid.engine.position import Position
from cardgrid.engine.real.game import RealGame, awaits, last_line
from cardgrid.engine.real.reading import from_text
from cardgrid.i18n import say
from cardgrid.widgets import puzzle_set
from cardgrid.widgets.analysis_board import corrections, follow_scene, game_forms
from cardgrid.widgets.analysis_board.record import Record
from cardgrid.widgets.autosave import Autosave
from cardgrid.widgets.coach import Coach
from cardgrid.widgets.play import Play
from cardgrid.widgets.table.menus import AskAgain, Menus
from cardgrid.widgets.table.review import Reviewer, puzzle_scene
from cardgrid.widgets.table.shelf import Shelf, Shelved

# The actions that put a game on the board, or ask which. They also come while none is on show.
OPENING = ("follow", "start", "earlier", "reopen", "decline", "menu", "load", "upload")
TAPS = ("card", "shown", "unusual", "move", "first", "undo", "correct", "again", "give up")


class Follower:
    """`on` says whether the game is on show. It keeps the table's parts, and so a `Play` for them.

    working: tells the user of a wait.
    send: gives the page a file to download.
    """

    def __init__(
        self,
        game: RealGame,
        autosave: Autosave,
        goal: str,
        working: Callable[[str], None],
        send: Callable[[dict[str, str | None]], None],
    ) -> None:
        self._play = Play(game, [None] * len(game.players), 0, held=bool, allows=bool)
        self._autosave, self._working, self._send = autosave, working, send
        self._coach, self._advising = Coach(goal), True
        self._reviewer = Reviewer(self._play, working)
        self._menus = Menus(self._play, self._seat, send)
        self.shelf = Shelf(self._play, autosave)
        self.shelf.resume()
        self.record = Record(_real(self._play.game))
        self.on, self.begun = False, self._play.game is not game
        self.dialog: Dialog | None = None
        self._correcting = False
        self._picked: str | None = None  # the card to correct
        self._table: tuple[Sequence[str], Position] = game.players, game.position

    def _seat(self, game: Game, _: object = None) -> None:
        self._put(Shelved(Moment(_real(game)), [None] * len(game.players)))

    def _put(self, game: Shelved) -> None:
        self.shelf.put(game)
        self.record = Record(_real(self._play.game))
        self.on = self.begun = True
        self.dialog, self._correcting, self._picked = None, False, None

    def ask_who_plays(self, names: Sequence[str], position: Position, under_way: bool) -> None:
        self._table = names, position
        self.dialog = game_forms.new_game(names, position.rules, under_way=under_way)

    # The actions

    def answer(self, message: Message) -> None:
        action, puzzles = message["action"], self._reviewer.puzzles
        if puzzles and action in puzzle_set.ACTIONS:
            puzzles.answer(message)
            return
        if action in TAPS and not self.on:  # from a second view that is behind
            return
        self._reviewer.puzzles, before = None, self._play.game
        try:
            (self._tap if action in TAPS else self._pass_on)(message)
        except AskAgain as refusal:
            self.dialog = refusal.form
            raise IllegalMove(str(refusal)) from refusal
        except ValueError as error:  # any form stays open, with what was typed
            raise IllegalMove(str(error)) from error
        if action in TAPS and self.record.game is not before:
            self._play.go(Moment(self.record.game))
            self.shelf.offer = self.shelf.just_left = None
        self._autosave.follow(before, self._play.game, [None] * len(self._play.bots), action)

    def _tap(self, message: Message) -> None:
        record, value = self.record, message.get("value", 0)
        origins = corrections.origins(record.turns) if self._correcting else {}
        match message["action"]:
            case "correct":
                self._correcting = not (self._correcting or record.now.original)
                self._picked = None
                return
            case "card" if self._correcting:
                self._picked = message["key"] if message["key"] in origins else None
                return
            case "shown" if self._correcting:
                if not (self._picked and value in record.values_for(origins[self._picked])):
                    return
                record.correct(origins[self._picked], value)
            case "card":
                record.click(message["key"])
            case "shown" | "unusual":
                record.value(value, unusual=message["action"] == "unusual")
            case "move":
                record.tell(str(value))
            case "first":
                record.first(value)
            case "undo":
                record.undo()
            case "again" if self._correcting:
                record.enter_again(value)
            case "give up":
                record.give_up(restore=bool(value))
        self._correcting, self._picked = False, None

    def _pass_on(self, message: Message) -> None:
        game, form, value = self.record.game, message.get("form", {}), message.get("value")
        match message["action"]:
            case "follow":
                self.ask_who_plays(game.players, game.position, False)
            case "start" if "name0" in form:
                names, position = self._table
                start = position if value else None
                self._seat(game_forms.read_new_game(form, len(names), position.rules, start))
            case "text":
                self.dialog = game_forms.text(game)
            case "read" if "text" in form:
                if (read := from_text(form["text"])) != game:
                    self._seat(read)
                self.dialog = None
            case "write":
                name, text = say("game.txt"), form.get("text", game.notation())
                self._send({"view": message.get("view"), "name": name, "text": text})
                self._menus.news = say("Downloaded as {name}.", name=name)
                self.dialog = self.dialog if text != game.notation() else None
            case "earlier":
                self.dialog = self.shelf.form()
            case "reopen":
                if chosen := self.shelf.chosen(str(value), form.get("game", "")):
                    self._put(chosen)
            case "decline":
                self.shelf.offer = None
            case "menu":
                self.dialog = self._menus.open(str(value))
            case "save" | "download" | "load" | "upload":
                self._menus.submit(message)
                self.dialog = None
            case "close":
                self.dialog = None
            case "advice":
                self._advising = not self._advising
            case "coach":
                if value == "hint" and not self._coach.hinted:
                    self._working(say("The coach is thinking…"))
                self._coach.answer(str(value))
            case "review":
                self.dialog = self._reviewer.report(self._coach.goal)
            case "mistake" | "mistakes of" if self._reviewer.pose(message):
                self.dialog = None

    # The scene

    @property
    def _advisable(self) -> bool:
        return self._advising and not self._correcting and awaits(self.record.now.game) == "move"

    def scene(self) -> Scene:
        """The coach is consulted only for a hint, which ends with its position: no tap calls it."""
        if self._reviewer.puzzles:
            return puzzle_scene(self._reviewer.puzzles)
        record, coach, game = self.record, self._coach, self.record.now.game
        coach.watch(game.position if self._advisable else None, game.players)
        if self._correcting:
            origins = corrections.origins(record.turns)
            scene = follow_scene.of_correcting(record, origins, self._picked)
        else:
            scene = follow_scene.of_entry(record.now, coach.marks()) | coach.speech()
            scene["panels"] += [*coach.panels(), panels.score_sheet(game), *self._odds()]
            if game.over:
                scene["buttons"] = [
                    button("review", say("Review"), primary=True),
                    button("follow", say("New game"), primary=True),
                ]
        if self._menus.news:
            scene["last"], self._menus.news = self._menus.news, ""
        resting = follow_scene.moment_of(record.now).resting
        return scene | {
            "title": say("Round {n}", n=len(game.rounds) + (not resting)),
            "status": {None: "", True: say("Saved"), False: say("Not saved")}[self._autosave.safe],
            "tools": self._tools(),
            "menu": self._menu(),
            "dialog": self.dialog,
        }

    def _odds(self) -> list[Panel]:
        position, names = self.record.now.game.position, self.record.game.players
        if not self._advisable or position.opening:
            return []
        return panels.odds_panels(position, position.turn, names[position.turn])

    def _tools(self) -> list[Button]:
        record, left = self.record, self.shelf.just_left
        mendable = bool(last_line(record.game)) and not record.now.original
        tools = [
            button("undo", say("Undo"), enabled=record.can_undo),
            button("correct", say("Correct"), pressed=self._correcting, enabled=mendable),
            *(self._coach.tools(enabled=self._advisable)[:1] if self._advising else []),
        ]
        if left and left.moment.game.history:
            tools.insert(0, button("reopen", say("Back to the previous game"), value="left"))
        return [tool | {"enabled": False} for tool in tools] if self.dialog else tools

    def _menu(self) -> Menu:
        game = self.record.now.game
        items = [
            button("follow", say("New game")),
            button("earlier", say("Earlier games")),
            button("menu", say("Save"), value="save"),
            button("menu", say("Load"), value="load"),
            button("text", say("The game as text")),
            button("review", say("Review"), enabled=bool(game.history)),
            button("explore", say("Set up or try moves"), enabled=not self.dialog),
            button("advice", say("Advice and odds"), pressed=self._advising),
            *(tick for tick in self._coach.ticks() if tick.get("value") in GOALS),
        ]
        return {"label": say("Menu"), "items": items}


def _real(game: Game) -> RealGame:
    """A game that the kit dealt is followed as if its cards had been real."""
    return game if isinstance(game, RealGame) else from_text(game.notation())
