"""A small table with no menus, set up to teach one thing."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cardgrid.display.clicks import Moment, card_action
from cardgrid.display.scene import (
    Message,
    Scene,
    button,
)
from cardgrid.engine.game import Game, steps, story_of
from cardgrid.engine.moves import IllegalMove, Move
from cardgrid.engine.position import Position
from cardgrid.i18n import say
from cardgrid.widgets.autosave import Autosave
from cardgrid.widgets.board import Board
from cardgrid.widgets.play import PACE, Bot, Play
from cardgrid.widgets.play_scene import of_play


class Stage(Board):
    """The student plays `seat`, from `game` on. Run again, its cell goes on where it was left.

    instruction: a sentence, or a function from the game to one.
    guard: given the game and a legal move, a sentence that refuses it, or None to allow it.
    done: given the game, a sentence that ends the exercise, or None while it goes on.
    rival: a bot for the other seats, or their moves in order. With None the student plays them.
    """

    def __init__(
        self,
        game: Game,
        instruction: str | Callable[[Game], str],
        *,
        guard: Callable[[Game, Move], str | None] | None = None,
        done: Callable[[Game], str | None] | None = None,
        rival: Bot | Sequence[str] | None = None,
        seat: int = 0,
        odds: bool = False,
        lang: str | None = None,
        pace: float = PACE,
    ) -> None:
        super().__init__(lang)
        self._start, self._seat, self._instruction = game, seat, instruction
        self._guard, self._done, self._odds = guard, done, bool(odds)
        self._script = rival if isinstance(rival, Sequence) else None
        bot = self._recite if isinstance(rival, Sequence) else rival
        bots = [None if other == seat else bot for other in range(len(game.players))]
        self._play = Play(game, bots, pace, held=self._held, allows=self._allows)
        self._autosave = Autosave((story_of(game)[1:], seat), "lesson")
        self._resume()
        self._paint()

    def _resume(self) -> None:
        """The saved moves are played again, so that the names are those of today's language."""
        if (saved := self._autosave.latest()) and self._autosave.owns(saved):
            game = self._start
            with suppress(IllegalMove):
                for move in saved.game.history[len(game.history) :]:
                    game = game.play(move)
                self._play.go(Moment.after(game))
                self._autosave.go_on_from(saved)

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self._play.game

    @property
    def position(self) -> Position:
        """The position on show."""
        return self._play.now.position

    @property
    def _epoch(self) -> int:
        return self._play.epoch

    @property
    def _success(self) -> str:
        return (self._done and self._done(self.game)) or ""

    @property
    def _lines_left(self) -> Sequence[str]:
        since = steps(self.game)[len(self._start.history) :]
        return (self._script or ())[sum(game.position.turn != self._seat for game, *_ in since) :]

    def _held(self) -> bool:
        scripted = self._script is not None and self.position.turn != self._seat
        return bool(self._success) or (scripted and not self._lines_left)

    def _recite(self, _: Position) -> str:
        return self._lines_left[0]

    def _refusal(self, move: Move) -> str | None:
        return self._guard(self.game, move) if self._guard else None

    def _allows(self, move: Move) -> bool:
        if refusal := self._refusal(move):
            raise IllegalMove(refusal)
        return True

    def _answer(self, message: Message) -> None:
        before = self.game
        if message["action"] == "restart":
            self._play.go(Moment.after(self._start))
        else:
            self._play.answer(message)
        self._autosave.follow(before, self.game, [None] * len(before.players), message["action"])
        if self._play.now.lifted:
            self._refuse_a_dead_end()

    def _refuse_a_dead_end(self) -> None:
        """A card that could go nowhere is refused at the first click, and stays where it is."""
        action = card_action(self.position, lifted=True)
        refusals = [self._refusal(m) for m in self.position.moves() if m.action == action]
        if all(refusals):
            self._play.put_back()
            raise IllegalMove(refusals[0])

    def _compose(self) -> Scene:
        told, success = self._instruction, self._success
        scene = of_play(self._play, self._play.now, odds=self._odds, figures=self._odds) | {
            "compact": True,
            "instruction": success or (told if isinstance(told, str) else told(self.game)),
            "success": bool(success),
            "tools": [button("restart", say("Start again"), enabled=self.game is not self._start)],
        }
        if success:
            scene["buttons"] = []
        if self._held() and not self._play.now.resting:
            scene["headline"] = ""
        return scene
