"""A board on which a game is played: people click, and bots move when the page asks them to.

The page keeps the time, so nothing here waits or needs a thread.
"""

from collections.abc import Callable, Mapping, Sequence

from cardgrid.display import narration, panels, view
from cardgrid.display.moment import Moment, card_key
from cardgrid.display.view import Mark, Scene, button
from cardgrid.engine.game import Game
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, IllegalMove, Move, read_move
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import grid_score
from cardgrid.engine.turns import legal
from cardgrid.i18n import number, say
from cardgrid.widgets.board import Board, Message

Bot = Callable[[Position], str]
Flights = list[tuple[str, str]]  # the cards that travel across the board: from where, to where

PACE = 1.0  # seconds before each move of a bot


class Playing(Board):
    def __init__(
        self, game: Game, bots: Sequence[Bot | None], odds: bool, lang: str | None, pace: float
    ) -> None:
        super().__init__(lang)
        self._bots, self._odds, self._pace = tuple(bots), bool(odds), pace
        self._go(Moment.after(game))

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self._now.game

    @property
    def position(self) -> Position:
        """The position on show."""
        return self._shown.position

    # Play

    @property
    def _shown(self) -> Moment:
        return self._now

    @property
    def _halted(self) -> bool:
        """Is it nobody's move?"""
        return self._now.resting

    @property
    def _bot(self) -> Bot | None:
        """The bot that is to move. When one has failed, a person makes that move for it."""
        return None if self._halted or self._failure else self._bots[self._now.position.turn]

    @property
    def _playable(self) -> bool:
        return not self._halted and self._bot is None

    def _go(self, moment: Moment, flights: Flights | None = None) -> None:
        self._now, self._flights, self._failure = moment, flights or [], ""
        self._epoch += 1

    def _play(self, move: Move) -> None:
        now = self._now
        self._go(Moment.after(now.game.play(move)), flights(now.position, move, now.lifted))

    def _attempt(self, move: Move) -> None:
        """A person's move. A subclass may question it first."""
        self._play(move)

    def _on_card(self, message: Message) -> None:
        if self._bot:
            raise IllegalMove(
                say(
                    "One moment: {name} is playing.",
                    name=self.game.players[self._now.position.turn],
                )
            )
        if self._halted:
            return
        result = self._now.click(message["key"])
        if isinstance(result, Moment):
            to_hand = result.lifted == (result.position.drawn is None)
            self._now = result
            self._flights = [("discard", "hand") if to_hand else ("hand", "discard")]
        else:
            self._attempt(result)

    def _on_move(self, message: Message) -> None:
        if self._playable:
            self._attempt(legal(self._now.position, read_move(message["value"])))

    def _on_auto(self, _: Message) -> None:
        if not (bot := self._bot):
            return
        position = self._now.position
        try:
            move = legal(position, bot(position))
        except Exception as error:  # a bot is a user's code, and may do anything
            why = str(error) if isinstance(error, IllegalMove) else repr(error)
            name = self.game.players[position.turn]
            self._failure = say(
                "The bot of {name} could not move, so make this move for it. What went wrong: "
                "{why}",
                name=name,
                why=f"{why:.300}",
            )
            self._epoch += 1
        else:
            self._play(move)

    def _on_next(self, _: Message) -> None:
        if self._now.resting and not self.game.over:
            self._go(Moment(self.game))

    # The scene

    def _compose(self) -> Scene:
        shown, marks = self._shown, self._marks()
        position, names = shown.position, shown.game.players
        scene = view.cards(
            position, names, lifted=shown.lifted, playable=self._playable, marks=marks
        )
        _show_outcome(scene, shown)
        travelling, self._flights = self._flights, []
        return scene | {
            "headline": self._headline(),
            "prompt": self._prompt(),
            "last": narration.last_move(shown),
            "notice": self._notice or self._failure,
            "buttons": self._buttons(),
            "panels": self._panels(),
            "flights": travelling,
            "focus": self._focus(),
            "auto": self._pace * (500 if position.opening else 1000) if self._bot else None,
        }

    def _marks(self) -> Mapping[Move, Mark]:
        """What to write on each move's card."""
        return panels.one_turn_marks(self.position) if self._odds and not self._bot else {}

    def _headline(self) -> str:
        game, position = self._shown.game, self.position
        if game.over:
            return narration.game_end(game)
        if self._shown.resting:
            return say("Round {n} is over.", n=len(game.rounds))
        if self._bots[position.turn] is None and self._bots.count(None) == 1:
            return say("Your turn." if position.closer is None else "Your last turn!")
        return narration.whose_turn(position, game.players)

    def _prompt(self) -> str:
        shown = self._shown
        if shown.resting:
            return narration.round_end(shown.game.rounds[-1], shown.game.players)
        return narration.prompt(shown.position, shown.lifted) if self._playable else ""

    def _buttons(self) -> list[Scene]:
        if self._now.resting and not self.game.over:
            return [button("next", say("Next round"), primary=True)]
        if not (self._playable and self.position.pending):
            return []
        return view.choices(self.position, self._marks())

    def _panels(self) -> list[Scene]:
        position = self.position
        if not self._odds or position.over:
            return []
        people = [seat for seat, bot in enumerate(self._bots) if bot is None]
        seat = next((s for s in people if s >= position.turn), [*people, position.turn][0])
        name = self._shown.game.players[seat]
        return [*panels.odds_panels(position, seat, name), panels.one_turn_legend()]

    def _focus(self) -> str | None:
        """Where a keyboard is needed next: a pile, a seat's grid, or the buttons."""
        if self._shown.resting:
            return "buttons"
        return view.focus(self.position, self._now.lifted) if self._playable else None


def flights(position: Position, move: Move, lifted: bool) -> Flights:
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


def _show_outcome(scene: Scene, shown: Moment) -> None:
    """Point at the card that last changed, at a doubled score and at the winners."""
    if shown.last and shown.last[1].cell:
        before, move = shown.last
        view.by_key(scene)[card_key(before.turn, move.cell)]["recent"] = True
    if shown.resting and (ended := shown.game.rounds[-1]).doubled:
        own = grid_score(ended.grids[ended.closer], shown.game.rules)
        doubled = say("{own} × 2 = {twice}", own=number(own), twice=number(2 * own))
        scene["seats"][ended.closer].update(note=doubled, alarm=True)
    for seat in shown.game.winners:
        scene["seats"][seat].update(tag=say("winner"), active=True)
