"""The analysis board: follow a real game, or set up any position and ask about it."""

from collections.abc import Iterable

from cardgrid.display.clicks import Moment
from cardgrid.display.scene import Message, Scene, button
from cardgrid.engine.game import Game
from cardgrid.engine.grid import FRESH
from cardgrid.engine.position import Position
from cardgrid.engine.real.game import RealGame, awaits, real_game
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.i18n import language, say, speaking
from cardgrid.widgets.analysis_board import drafts
from cardgrid.widgets.analysis_board.explorer import Explorer
from cardgrid.widgets.analysis_board.follower import OPENING, Follower
from cardgrid.widgets.autosave import Autosave
from cardgrid.widgets.board import Board
from cardgrid.widgets.coach import Coach, coached_help


class AnalysisBoard(Board):
    """A board for your own table. It follows a game with real cards, or takes any position.

    It holds no hidden card: when a move shows one, you say which it is. `board.game` is the game
    that it follows, which is saved after every move, and `board.position` the position on show.

    Args:
        position: a Position; a game from `cg.read_game` or `board.game`, to go on following it; or
            a dealt Game, for its position. Without one, every card is face down.
        players: their number or their names.
        rules: for a board that starts without a position.
        goal: "margin" or "win", as for `cg.advise`.
        tutor: whether a costly move is questioned when you try it. A real move never is.
        lang: "en" or "fr".

    >>> import cardgrid as cg
    >>> board = cg.AnalysisBoard(players=["Ada", "Bo", "Cy"])  # shown at the end of a cell
    >>> len(board.position.grids), board.game.players
    (3, ('Ada', 'Bo', 'Cy'))
    """

    def __init__(
        self,
        position: Position | Game | None = None,
        *,
        players: int | Iterable[str] | None = None,
        rules: Rules | None = None,
        goal: str = "margin",
        tutor: bool = False,
        lang: str | None = None,
    ) -> None:
        with speaking(lang or language()):
            draft, names = _set_up(position, players, rules)
            coach = Coach(goal, tutor)
        super().__init__(lang)
        real = isinstance(position, RealGame)
        game = position if isinstance(position, RealGame) else real_game(names, draft.rules)
        named = names if isinstance(players, Iterable) else len(names)
        asked = ("board", named, draft.rules, game.notation() if real else None)
        autosave = Autosave(asked, "board", given=position is not None)
        with speaking(self._lang):
            self._explorer = Explorer(draft, names, coach, self._working, editing=position is None)
            self._follower = Follower(game, autosave, coach.goal, self._working, self.send)
        self._follower.begun |= real
        self._follower.on = self._follower.begun and (real or position is None)
        self._paint()

    @property
    def game(self) -> Game:
        """The real game that the board follows. Until one is begun, it has no move."""
        return self._follower.record.game

    @property
    def position(self) -> Position:
        """The position on show. If it is impossible, a ValueError says why."""
        with speaking(self._lang):
            if not self._follower.on:
                return self._explorer.position
            if not (position := self._follower.record.now.position).discard:
                raise ValueError(
                    say("The game has no position yet. Pick the first discard on the board.")
                )
            return position

    @property
    def _epoch(self) -> int:
        """A real game's taps come in a known order, so none is dropped for being quick."""
        return self._explorer.tried

    def _answer(self, message: Message) -> None:
        follower, editor, action = self._follower, self._explorer.editor, message["action"]
        if action == "explore":
            game = follower.record.now.game
            self._explorer.look_at(_position_of(game), game.players)
            follower.on = False
        elif action == "back":
            follower.on = follower.begun
        elif action == "follow" and not follower.on:
            under_way = not editor.problem and set(editor.draft.grids) != {FRESH}
            follower.ask_who_plays(editor.names, editor.draft, under_way)
        elif follower.on or follower.dialog or action in OPENING:
            follower.answer(message)
        elif action in self._explorer.ACTIONS:  # a second view may still show the game
            follower.shelf.offer = None
            self._explorer.answer(message)

    def _compose(self) -> Scene:
        follower = self._follower
        scene = follower.scene() if follower.on else self._with_ways_in(self._explorer.scene())
        return (scene if follower.dialog else scene | follower.shelf.question()) | {
            "help": coached_help()
        }

    def _with_ways_in(self, scene: Scene) -> Scene:
        """The scene of a position, with the buttons that lead to a real game."""
        follower, free = self._follower, not (scene["dialog"] or self._follower.dialog)
        follow = button("follow", say("Follow a real game"), enabled=free)
        scene["menu"]["items"] += [
            follow,
            button("earlier", say("Earlier games"), enabled=free),
            button("menu", say("Load"), value="load", enabled=free),
        ]
        if follower.begun:
            scene["tools"].insert(0, button("back", say("Back to the game"), enabled=free))
        elif scene.get("editing") and not self._explorer.editor.can_undo:
            scene["buttons"].append(follow | {"primary": True})
        if follower.dialog:
            for each in (*scene["tools"], *scene["menu"]["items"]):
                each["enabled"] = False
            scene |= {"dialog": follower.dialog, "notice": ""}
        return scene


def _position_of(game: Game) -> Position:
    """Between rounds, a new deal with the totals so far."""
    if awaits(game) == "move":
        return game.position
    blank = drafts.blank(len(game.players), game.rules)
    return blank if game.over else drafts.edited(blank, totals=game.totals)


def _set_up(
    start: object, players: int | Iterable[str] | None, rules: Rules | None
) -> tuple[Position, tuple[str, ...]]:
    """The position and the names that the arguments of `AnalysisBoard` ask for."""
    if start is None:
        game = Game(2 if players is None else players, 0, DEFAULT if rules is None else rules)
        return drafts.blank(len(game.players), game.rules), game.players
    if isinstance(start, RealGame):
        if players is not None or rules is not None:
            raise ValueError(
                say("A real game has its own players and rules: leave those arguments out.")
            )
        return _position_of(start), start.players
    if isinstance(start, Game):
        players, start = start.players if players is None else players, start.position
    if not isinstance(start, Position):
        raise ValueError(
            say(
                "An analysis board starts from a Position, a Game or nothing, not from {value}. "
                "To type a position, write cg.AnalysisBoard() and press “Type it”. "
                "For a game’s text or its file, write cg.AnalysisBoard(cg.read_game(...)).",
                value=f"{start!r:.40}",
            )
        )
    if rules is not None:
        raise ValueError(say("A position has its own rules: leave that argument out."))
    return start, Moment.at(start, players).game.players
