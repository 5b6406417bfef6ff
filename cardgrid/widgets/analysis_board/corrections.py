"""A real game cut into turns, so that one can be changed and the later ones played again."""

from collections.abc import Mapping
from typing import NamedTuple

from cardgrid.display.clicks import card_key
from cardgrid.engine.grid import CELLS, Cell
from cardgrid.engine.moves import Move, read_move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.real.game import RealGame, awaits, face_down, last_line
from cardgrid.engine.turns import advance

Revealed = Mapping[tuple[int, int], int]  # the values given at a round's end, by seat and slot
STAGES = ("move", "reveal", "discard", None)  # in the order in which a game comes to await them


class Turn(NamedTuple):
    """A player's whole turn, an opening flip, or a `discard`, `first` or `reveal` line."""

    before: RealGame
    lines: tuple[str, ...]

    @property
    def word(self) -> str:
        return self.lines[0].split()[0]

    @property
    def revealed(self) -> Revealed:
        """Of a reveal. In one that is under way, "?" stands for a card still to come."""
        given = zip(face_down(self.before), self.lines[0].split()[1:], strict=True)
        return {place: int(card) for place, card in given if card != "?"}


class Told(int):
    """A card that remembers which word of which line of which turn gave its value."""

    at: tuple[int, int, int]


def between_turns(game: RealGame) -> bool:
    return game.position.drawn is None and not game.position.pending


def reveal_line(game: RealGame, revealed: Revealed) -> str:
    return "reveal " + " ".join(str(revealed.get(place, "?")) for place in face_down(game))


def turns_of(game: RealGame, revealed: Revealed) -> list[Turn]:
    turns = [Turn(game, (reveal_line(game, revealed),))] if revealed else []
    lines: tuple[str, ...] = ()
    while last := last_line(game):
        game, lines = last[0], (last[1], *lines)
        if between_turns(game) or not last_line(game):
            turns.append(Turn(game, lines))
            lines = ()
    return turns[::-1]


def move_of(line: str) -> Move:
    """A line's move, without the card that it showed."""
    word, *rest = line.split()
    return read_move(word if word == "draw" else " ".join([word, *rest[:1]]))


def origins(turns: list[Turn]) -> dict[str, Told]:
    """The cards on show whose value was given in the last round of `turns`, by their keys.

    The round is played once more, with cards that know where they were told.
    """
    if not turns:
        return {}
    first = max((n for n, turn in enumerate(turns) if turn.word == "discard"), default=0)
    position = turns[first].before.position
    found: dict[str, Cell | None] = {}
    for n, turn in list(enumerate(turns))[first:]:
        if turn.word == "discard":
            dealt = turn.before.play(turn.lines[0]).position
            position = changed(dealt, discard=(_told(dealt.top, n, 0, 1),))
        elif turn.word == "reveal":
            for word, (seat, slot) in enumerate(face_down(turn.before), 1):
                if (card := turn.revealed.get((seat, slot))) is not None:
                    found[card_key(seat, CELLS[slot])] = _told(card, n, 0, word)
        elif turn.word != "first":
            position = _played(changed(position, turn=turn.before.position.turn), turn, n)
    for seat, grid in enumerate(position.grids):
        found = {card_key(seat, cell): card for cell, card in zip(CELLS, grid, strict=True)} | found
    found |= {"discard": position.top, "hand": position.drawn}
    return {key: card for key, card in found.items() if isinstance(card, Told)}


def with_value(turn: Turn, card: Told, value: int) -> Turn:
    """The turn that told `card`, had it told this value."""
    _, line, word = card.at
    words = turn.lines[line].split()
    words[word] = str(value)
    return Turn(turn.before, (*turn.lines[:line], " ".join(words), *turn.lines[line + 1 :]))


def stage(game: RealGame) -> int:
    return STAGES.index(awaits(game))


def _played(position: Position, turn: Turn, n: int) -> Position:
    for index, line in enumerate(turn.lines):
        move, words = move_of(line), line.split()
        shown = int(words[-1]) if len(words) > len(move.split()) else 0
        position = advance(position, move, _told(shown, n, index, len(words) - 1))
    return position


def _told(value: int, turn: int, line: int, word: int) -> Told:
    card = Told(value)
    card.at = turn, line, word
    return card
