"""A small table with no menus, set up to teach one thing."""

from collections.abc import Callable, Sequence

from cardgrid.display.moment import Moment, card_action
from cardgrid.display.view import Scene, button
from cardgrid.engine.game import Game, steps
from cardgrid.engine.moves import IllegalMove, Move
from cardgrid.engine.position import Position
from cardgrid.i18n import say
from cardgrid.widgets.board import Message
from cardgrid.widgets.playing import PACE, Bot, Playing


class Stage(Playing):
    """The student plays `seat`, from `game` on.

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
        self._start, self._seat, self._instruction = game, seat, instruction
        self._guard, self._done = guard, done
        self._script = rival if isinstance(rival, Sequence) else None
        bot = self._recite if isinstance(rival, Sequence) else rival
        bots = [None if other == seat else bot for other in range(len(game.players))]
        super().__init__(game, bots, odds, lang, pace)
        self._paint()

    @property
    def _success(self) -> str:
        return (self._done and self._done(self.game)) or ""

    @property
    def _lines_left(self) -> Sequence[str]:
        since = steps(self.game)[len(self._start.history) :]
        return (self._script or ())[sum(game.position.turn != self._seat for game, *_ in since) :]

    @property
    def _halted(self) -> bool:
        scripted = self._script is not None and self.position.turn != self._seat
        return super()._halted or bool(self._success) or (scripted and not self._lines_left)

    def _recite(self, _: Position) -> str:
        return self._lines_left[0]

    def _refusal(self, move: Move) -> str | None:
        return self._guard(self.game, move) if self._guard else None

    def _attempt(self, move: Move) -> None:
        if refusal := self._refusal(move):
            raise IllegalMove(refusal)
        super()._attempt(move)

    def _on_card(self, message: Message) -> None:
        """A card that could go nowhere is refused at the first click, and stays where it is."""
        super()._on_card(message)
        if self._now.lifted:
            action = card_action(self.position, lifted=True)
            refusals = [self._refusal(m) for m in self.position.moves() if m.action == action]
            if all(refusals):
                self._now, self._flights = Moment(self.game), []
                raise IllegalMove(refusals[0])

    def _on_restart(self, _: Message) -> None:
        self._go(Moment.after(self._start))

    def _compose(self) -> Scene:
        told, success = self._instruction, self._success
        scene = super()._compose() | {
            "compact": True,
            "instruction": success or (told if isinstance(told, str) else told(self.game)),
            "success": bool(success),
            "tools": [button("restart", say("Start again"), enabled=self.game is not self._start)],
        }
        if success:
            scene["buttons"] = []
        if self._halted and not self._now.resting:
            scene["headline"] = ""
        return scene
