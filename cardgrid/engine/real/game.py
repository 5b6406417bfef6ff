"""A game played with real cards. It has no seed and hides nothing: it is told each card shown.

It is told the lines of the notation, one by one. Three of them are not moves: `discard` begins a
round, `first` says who starts it, and `reveal` ends it. In `history` and `steps` they are part of
the move before them, so that a real game goes from move to move just as a dealt one does.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

from cardgrid.engine.beginning import new_round, playable_from
from cardgrid.engine.game import Game, seated
from cardgrid.engine.grid import DOWN, FRESH, card_value, tokens
from cardgrid.engine.moves import DRAW, IllegalMove, Move, read_move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.real import notation
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.engine.save_format import Story
from cardgrid.engine.turns import advance, legal, must_reshuffle, reveals
from cardgrid.i18n import say


class RealGame(Game):
    """A `Game` whose `play` takes a line of the notation, such as "draw 9".

    While it awaits a discard or the reveal, nobody is to move and `position.over` is true.
    """

    _told: "tuple[RealGame, str] | None"  # the game one line ago, and that line

    @property
    def over(self) -> bool:
        """Has a total reached the target?"""
        return max(self.totals) >= self.rules.target

    def play(self, move: str) -> "RealGame":
        """The game after one more line.

        Args:
            move: a move with the card that it showed, or a `discard`, `first` or `reveal` line.

        >>> import cardgrid as cg
        >>> cg.read_game("players: Ada, Bo").play("discard 5").play("flip A1 7").position.grid
        '7 ? ? ? / ? ? ? ? / ? ? ? ?'
        """
        typed, rest = [*move.split(None, 1), "", ""][:2] if isinstance(move, str) else ("", "")
        word, awaited = notation.keyword(typed.rstrip(":")), awaits(self)
        if word not in ("discard", "first", "reveal", *_VERBS):
            raise IllegalMove(
                say(
                    "A line begins with discard, flip, take, draw, swap, clear, keep, first or "
                    "reveal, as in “draw 9” or “flip C1 4”."
                )
            )
        if word == "reveal" and not rest and self._ended_face_up():
            return self
        if word == "first" and may_choose_first(self):
            return self._first(notation.seat_of(rest, self.players))
        if awaited != ("move" if word in _VERBS else word):
            raise IllegalMove(self._out_of_place(word))
        parts = tokens(rest.replace("/", " "))
        if word in _VERBS:
            return self._move(word, parts)
        cards = _cards(parts)
        return self._reveal(cards) if word == "reveal" else self._discard(cards)

    def undo(self) -> "RealGame":
        """The game one move ago. Nothing is hidden in it, so this does not make it `practice`.

        >>> import cardgrid as cg
        >>> cg.read_game("players: Ada, Bo\\ndiscard 5\\nflip A1 7").undo().history
        ()
        """
        game = self
        while game._told:  # not `_last`: after a `first` line, that has a starter it was never told
            game, line = game._told
            if line.split()[0] in _VERBS:
                return game
        raise ValueError(say("There is no move to take back."))

    def _move(self, word: str, parts: list[str]) -> "RealGame":
        position, named = self.position, 1 if word in _WITH_CELL else 0
        move = legal(position, read_move(" ".join([word, *parts[:named]])))
        cards, shows = _cards(parts[named:]), reveals(position, move)
        if shows and len(cards) != 1:
            raise IllegalMove(
                say(
                    "This move shows one card. Write its value after it, as in “{move} 5”.",
                    move=move,
                )
            )
        if shows:
            _need(cards, possible(self, move), position.rules, drawn=move is DRAW)
        elif cards and cards != [position.grid[move.slot]][:named]:
            raise IllegalMove(
                say(
                    "This move shows no new card: {cell} is face up, with the value {value}. "
                    "Check the cell, or write “{move}”."
                    if named
                    else "This move shows no new card. Write “{move}”.",
                    move=move,
                    cell=move.cell,
                    value=position.grid[move.slot],
                )
            )
        line = f"{move} {cards[0]}" if shows else str(move)
        after = advance(position, move, cards[0] if shows else 0)
        game = self._but(position=after, _last=(self, move), _told=(self, line))
        return game._scored([]) if after.over and not face_down(game) else game

    def _discard(self, cards: list[int]) -> "RealGame":
        if len(cards) != 1:
            raise IllegalMove(say("One card starts the discard pile. Write it as in “discard 5”."))
        _need(cards, possible(self), self.rules)
        starter = self.rounds[-1].closer if self.rounds else None
        position = new_round(cards[0], self.totals, starter, self.rules)
        return self._but(position=position, _told=(self, f"discard {cards[0]}"))

    def _first(self, seat: int) -> "RealGame":
        """Play the opening again as if `seat` had been meant to start all along."""
        game, flips = self, []
        while game._told and not game._told[1].startswith("discard"):
            game, line = game._told
            flips += [line] * line.startswith("flip")
        game = game._but(position=changed(game.position, starter=seat))
        for line in reversed(flips):
            game = game.play(line)
        return game._but(_told=(self, f"first seat {seat + 1}"))

    def _reveal(self, cards: list[int]) -> "RealGame":
        if len(cards) != len(face_down(self)):
            grids = zip(self.players, self.position.grids, strict=True)
            cells = (f"{name} {' '.join(g.face_down)}" for name, g in grids if g.face_down)
            raise IllegalMove(
                say(
                    "The reveal needs the value of each card still face down: {needed} in all, not "
                    "{given}. Give them in this order: {cells}.",
                    needed=len(face_down(self)),
                    given=len(cards),
                    cells=", ".join(cells),
                )
            )
        _need(cards, possible(self), self.rules)
        return self._but(_told=(self, f"reveal {' '.join(map(str, cards))}"))._scored(cards)

    def _ended_face_up(self) -> bool:
        """Did the last move end a round with nothing left to reveal?"""
        last = self._told[1].split()[0] if self._told else ""
        return self.position.over and not face_down(self) and last in _VERBS

    def _out_of_place(self, word: str) -> str:
        if self.over:
            return say("The game is over: a total has reached {target}.", target=self.rules.target)
        if awaits(self) == "discard":
            return say("A round begins with the card on the discard pile, as in “discard 5”.")
        if awaits(self) == "reveal":
            return say(
                "Everyone has had their last turn. Give the cards still face down, as in "
                "“reveal 3 0 12”."
            )
        if word == "first":
            return say(
                "“first” comes once everyone has turned up two cards, before the first turn."
            )
        return say(
            "The round is not over: {name} is to move. Add the moves that are missing. A drawn "
            "card is thrown away by a flip, as in “flip C1 4”.",
            name=self.players[self.position.turn],
        )

    def _lines(self) -> list[str]:
        game, lines = self, []
        while game._told:
            game, line = game._told
            lines.append(line)
        return lines[::-1]

    def _story(self) -> Story:
        return super()._story()._replace(moves=tuple(self._lines()))

    def __reduce__(self) -> tuple[Any, ...]:
        return real_game, (self.players, self.rules, self._start, self._lines())


_WITH_CELL = ("flip", "take", "swap")
_VERBS = (*_WITH_CELL, "draw", "clear", "keep")


def real_game(
    players: int | Iterable[str],
    rules: Rules = DEFAULT,
    start: Position | None = None,
    lines: Iterable[str] = (),
) -> RealGame:
    """A real game after `lines`. It begins at `start`, or else before its first discard."""
    named = seated(playable_from(start), 0, players) if start else Game(players, 0, rules)
    grids = (FRESH,) * len(named.players)
    undealt = changed(named.position, grids=grids, discard=(), closer=0)
    game = object.__new__(RealGame)
    vars(game).update(vars(named), seed=None, position=start or undealt, _start=start)
    vars(game).update(_hidden=(), _pile=(), _state=0, _told=None)
    for line in lines:
        game = game.play(line)
    return game


def awaits(game: Game) -> Literal["discard", "move", "reveal"] | None:
    """The kind of line that comes next, or None once the game is over."""
    if not game.position.over:
        return "move"
    if game.over:
        return None
    return "reveal" if game.position.discard and face_down(game) else "discard"


def face_down(game: Game) -> list[tuple[int, int]]:
    """The seat and the slot of each face-down card, in the order of a `reveal` line."""
    grids = enumerate(game.position.grids)
    return [(seat, slot) for seat, grid in grids for slot, card in enumerate(grid) if card == DOWN]


def possible(game: Game, move: Move | None = None) -> Counter[int]:
    """The cards that `move` could show, or with no move the awaited discard or reveal."""
    position = game.position
    if awaits(game) == "discard":
        return Counter(dict(position.rules.deck))
    if move is DRAW and must_reshuffle(position):
        return Counter(position.discard[:-1])
    return Counter(position.pile) if move is DRAW and position.pile else position.unseen()


def may_choose_first(game: Game) -> bool:
    """Has the opening just ended, so that a `first` line may come?"""
    last = game._last[0].position if game._last else None
    return bool(isinstance(game, RealGame) and last and last.opening and not game.position.opening)


def last_line(game: RealGame) -> tuple[RealGame, str] | None:
    """The game one line ago and that line, if there has been one."""
    return game._told


def _cards(parts: list[str]) -> list[int]:
    cards = []
    for part in parts:
        try:
            cards.append(card_value(part))
        except ValueError:
            raise IllegalMove(
                say(
                    "{card} is not a card. Write the value that was seen, such as 7 or -2.",
                    card=f"{part!r:.20}",
                )
            ) from None
    return cards


def _need(cards: list[int], pool: Counter[int], rules: Rules, *, drawn: bool = False) -> None:
    for value, count in Counter(cards).items():
        if value not in rules.deck:
            raise IllegalMove(
                say(
                    "The deck has no card of value {value}. "
                    "Check the cards, or change the deck in the rules.",
                    value=value,
                )
            )
        if count > pool[value]:
            raise IllegalMove(
                say(
                    "No card of value {value} is left in the draw pile. The deck has {most}, and a "
                    "pile that runs out is made anew from the discards under the top one. Check "
                    "this card and the earlier ones of that value."
                    if drawn
                    else "That is one card of value {value} too many: the deck has only {most}. "
                    "Check this card and the earlier ones of that value in this round.",
                    value=value,
                    most=rules.deck[value],
                )
            )
