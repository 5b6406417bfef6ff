"""What a click means, at one moment of a game.

A move can take two clicks. The first lifts a card (the discard into your hand, or the card that
you drew onto the discard pile), shows nothing new, and can be taken back for free.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardgrid.analysis.wording import is_you
from cardgrid.engine.game import Game, last_step, standing_at
from cardgrid.engine.grid import DOWN, GONE
from cardgrid.engine.moves import DRAW, IllegalMove, Move, read_move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say


@dataclass(frozen=True)
class Moment:
    game: Game
    resting: bool = False  # is the end of a round on show?
    lifted: bool = False  # has the first click of a take or a flip been made?

    @classmethod
    def after(cls, game: Game) -> Moment:
        """The table just after the game's last move."""
        last = last_step(game)
        return cls(game, bool(last and len(last[0].rounds) < len(game.rounds)))

    @classmethod
    def at(cls, position: Position, names: int | Iterable[str] | None = None) -> Moment:
        """A position to click on, and not to play on: nothing lies under its face-down cards."""
        return cls(standing_at(position, names))

    @property
    def position(self) -> Position:
        return self.game.rounds[-1].position if self.resting else self.game.position

    @property
    def last(self) -> tuple[Position, Move] | None:
        """The move that led here and the position before it, if it was made in this round."""
        last = last_step(self.game)
        if not last or self.resting != Moment.after(self.game).resting:
            return None
        before, move = last
        return before.position, move

    def click(self, key: str) -> Move | Moment:
        """The move that a click on a pile or a card makes, or else the table with a card lifted."""
        position = self.position
        if position.pending:
            raise IllegalMove(
                say(
                    "Column {column} holds three equal cards: first clear it or keep it.",
                    column=position.pending,
                )
            )
        if ":" in key:
            return self._click_card(*card_at(key))
        if position.opening:
            raise IllegalMove(say("A round opens with each player turning up two cards."))
        if key == "draw":
            if position.drawn is not None:
                raise IllegalMove(
                    say(
                        "You have already drawn a card ({drawn}): "
                        "swap it with one of yours, or discard it and flip a face-down card.",
                        drawn=number(position.drawn),
                    )
                )
            return DRAW
        if key == "hand" and not self.lifted:
            raise IllegalMove(
                say(
                    "Start with a pile: draw a card, or take the discard."
                    if position.drawn is None
                    else "Choose where this card goes: on one of your cards, or on the discard "
                    "pile."
                )
            )
        return replace(self, lifted=not self.lifted)

    def _click_card(self, seat: int, cell: str) -> Move:
        position = self.position
        if seat != position.turn:
            raise IllegalMove(
                say(
                    "That card is yours, but it is not your turn. "
                    "Play in the grid with the gold frame."
                    if is_you(self.game.players[seat])
                    else "That card is in another grid ({name}). "
                    "Play in the grid with the gold frame.",
                    name=self.game.players[seat],
                )
            )
        if position.grid[cell] == GONE:
            raise IllegalMove(
                say(
                    "The column of {cell} has been cleared: no card goes there any more.", cell=cell
                )
            )
        action = card_action(position, self.lifted)
        if action == "take" and not self.lifted:
            raise IllegalMove(say("Start with a pile: draw a card, or take the discard."))
        if action == "flip" and position.grid[cell] != DOWN:
            raise IllegalMove(
                say("{cell} is already face up: you can only flip a face-down card.", cell=cell)
            )
        return read_move(f"{action} {cell}")


def card_action(position: Position, lifted: bool) -> str:
    """Which move the mover's own cards stand for now."""
    if position.drawn is None:
        return "flip" if position.opening else "take"
    return "flip" if lifted else "swap"


def card_key(seat: int, cell: str | None) -> str:
    """A card's name on the board. The piles are "draw", "discard" and "hand"."""
    return f"{seat}:{cell}"


def card_at(key: str) -> tuple[int, str]:
    seat, _, cell = key.partition(":")
    return int(seat), cell
