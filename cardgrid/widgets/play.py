"""A game being played: people click, and bots move when the page asks them to.

The page keeps the time, so nothing here waits or needs a thread.
"""

from collections.abc import Callable, Sequence

from cardgrid.analysis.wording import is_you
from cardgrid.display.clicks import Moment, card_key
from cardgrid.display.scene import Flight, Message
from cardgrid.engine.game import Game, last_step
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, IllegalMove, Move, read_move
from cardgrid.engine.position import Position
from cardgrid.engine.turns import legal
from cardgrid.i18n import say

Bot = Callable[[Position], str]

PACE = 1.0  # seconds before each move of a bot


class Play:
    """The state of play, which a `Table` or a `Stage` holds and passes its actions to.

    held: whether its board has stopped the game, as for a menu.
    allows: whether a person's move is to be played at once.
    """

    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot | None],
        pace: float,
        *,
        held: Callable[[], bool],
        allows: Callable[[Move], bool],
    ) -> None:
        self.bots, self.pace = tuple(bots), pace
        self._held, self._allows = held, allows
        self.epoch = 0  # see `Board._epoch`
        self.go(Moment.after(game))

    @property
    def game(self) -> Game:
        return self.now.game

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    @property
    def halted(self) -> bool:
        """Is it nobody's move?"""
        return self.now.resting or self._held() or self.game.seed is None

    @property
    def bot(self) -> Bot | None:
        """The bot that is to move. When one has failed, a person makes that move for it."""
        return None if self.halted or self.failure else self.bots[self.now.position.turn]

    @property
    def playable(self) -> bool:
        """Is it a person's move?"""
        return not self.halted and self.bot is None

    def go(self, moment: Moment, flying: Sequence[Flight] = ()) -> None:
        """Every change of the game passes through here."""
        self.now, self.flights, self.failure = moment, list(flying), ""
        self.epoch += 1

    def make(self, move: Move) -> None:
        now = self.now
        self.go(Moment.after(now.game.play(move)), flights(now.position, move, now.lifted))

    def put_back(self) -> None:
        """Take back the first click of a move."""
        self.now, self.flights = Moment(self.game), []

    def undo(self) -> None:
        if (game := self.undone()) is not None:
            self.go(Moment(game))

    def undone(self) -> Game | None:
        """The game before a person's last click or move, if there has been one."""
        game = self.game
        if self.now.lifted:
            return game
        while last_step(game) and self.people and game.seed is not None:
            game = game.undo()
            if game.position.turn in self.people:
                return game
        return None

    def answer(self, message: Message) -> None:
        match message["action"]:
            case "card":
                self._click(message["key"])
            case "move":
                if self.playable:
                    self._attempt(legal(self.now.position, read_move(message["value"])))
            case "auto":
                if bot := self.bot:
                    self._ask(bot)
            case "next":
                if self.now.resting and not self.game.position.over:
                    self.go(Moment(self.game))
            case unknown:
                raise KeyError(unknown)

    @property
    def _mover(self) -> str:
        return self.game.players[self.now.position.turn]

    def _attempt(self, move: Move) -> None:
        if self._allows(move):
            self.make(move)

    def _click(self, key: str) -> None:
        if self.bot:
            raise IllegalMove(
                say(
                    "One moment: a bot is playing for you."
                    if is_you(self._mover)
                    else "One moment: {name} is playing.",
                    name=self._mover,
                )
            )
        if self.game.seed is None and not (self._held() or self.game.over):
            raise IllegalMove(cannot_deal())
        if self.halted:
            return
        result = self.now.click(key)
        if isinstance(result, Moment):
            to_hand = result.lifted == (result.position.drawn is None)
            self.now = result
            self.flights = [("discard", "hand") if to_hand else ("hand", "discard")]
        else:
            self._attempt(result)

    def _ask(self, bot: Bot) -> None:
        position = self.now.position
        try:
            move = legal(position, bot(position))
        except Exception as error:  # a bot is a user's code, and may do anything
            why = str(error) if isinstance(error, IllegalMove) else repr(error)
            self.failure = say(
                "Your bot could not move, so make this move for it. What went wrong: {why}"
                if is_you(self._mover)
                else "The bot of {name} could not move, so make this move for it. "
                "What went wrong: {why}",
                name=self._mover,
                why=f"{why:.300}",
            )
            self.epoch += 1
        else:
            self.make(move)


def cannot_deal() -> str:
    return say(
        "This game was played with real cards, so the table cannot deal the next one. "
        "To go on with it, write cg.AnalysisBoard(table.game)."
    )


def flights(position: Position, move: Move, lifted: bool) -> list[Flight]:
    if move is DRAW:
        return [("draw", "hand")]
    if move is CLEAR:
        return [(card_key(position.turn, f"{position.pending}2"), "discard")]
    if move is KEEP or position.opening:
        return []
    card = card_key(position.turn, move.cell)
    if move.action == "flip":
        return [] if lifted else [("hand", "discard")]
    return [("hand" if lifted or move.action == "swap" else "discard", card), (card, "discard")]
