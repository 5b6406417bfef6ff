"""A whole game. It alone knows the face-down cards, and it never hands them out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from cardgrid._display import drawn_by
from cardgrid._files import StrPath
from cardgrid.engine import save_format
from cardgrid.engine.beginning import checked_names, checked_seed, new_round, playable_from
from cardgrid.engine.dealer import branch, pick
from cardgrid.engine.grid import DOWN, Grid, trusted
from cardgrid.engine.moves import DRAW, Move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.real import notation
from cardgrid.engine.rules import DEFAULT, Rules, all_cards
from cardgrid.engine.scoring import grid_score, with_doubling
from cardgrid.engine.turns import advance, legal, reveals
from cardgrid.i18n import say


@dataclass(frozen=True)
class Round:
    """A finished round. Its grids are all face up, before the final clearing.

    >>> import cardgrid as cg
    >>> game = cg.Game(seed=1)
    >>> while not game.rounds:
    ...     game = game.play(cg.bots.threshold(4)(game.position))
    >>> game.rounds[0].closer, game.rounds[0].scores, game.rounds[0].doubled
    (1, (14, 66), True)
    """

    grids: tuple[Grid, ...]
    closer: int
    scores: tuple[int, ...]
    doubled: bool  # did doubling change the closer's score?
    position: Position = field(repr=False)  # the revealed table, with the new totals


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Game:
    """A game at one moment. It never changes: `play` returns the next one.

    Args:
        players: their number, from 2 to 8, or their names.
        seed: the same one deals the same cards in each round, however the earlier ones were
            played. Without one, the game picks its own.
        rules: a `Rules`, such as `Rules.official()`.

    >>> import cardgrid as cg
    >>> game = cg.Game(["Ada", "Bo"], seed=1).play("flip A1")
    >>> game.position.grid
    '8 ? ? ? / ? ? ? ? / ? ? ? ?'
    """

    players: tuple[str, ...]
    seed: int | None  # None for a game played with real cards
    position: Position
    rounds: tuple[Round, ...]
    practice: bool  # has a move been taken back after it showed a card?
    _start: Position | None  # where the game began, if not with a deal
    _last: tuple[Game, Move] | None  # the game one move ago, and that move
    _hidden: tuple[int, ...]  # the card dealt to each cell, twelve for each seat
    _pile: tuple[int, ...]
    _state: int  # of the random generator

    def __init__(
        self, players: int | Iterable[str] = 2, seed: int | None = None, rules: Rules = DEFAULT
    ) -> None:
        names, seed = checked_names(players, rules), checked_seed(seed)
        vars(self).update(players=names, seed=seed, rounds=(), practice=False)
        vars(self).update(_deal(branch(seed, 0), (0,) * len(names), None, rules))
        vars(self).update(_start=None, _last=None)

    @classmethod
    def from_position(
        cls, position: Position, seed: int | None = None, players: Iterable[str] | None = None
    ) -> Game:
        """A game that goes on from a position, its face-down cards dealt from the unseen ones.

        Args:
            position: one in which someone is to move.
            seed: the same one deals the same cards.
            players: their names.

        >>> import cardgrid as cg
        >>> position = cg.Position(["7 7 ? ? / ? ? ? ? / ? ? ? ?"] * 2, discard=[0])
        >>> cg.Game.from_position(position, seed=1).play("take A1").position.top
        7
        """
        game = seated(playable_from(position), seed, players)
        down = [grid.count(DOWN) for grid in position.grids]
        unseen = list(position.unseen().elements())
        cells = [cell for grid in position.grids for cell in grid]
        dealt, state = pick(unseen, sum(down), branch(game.seed or 0, 0))
        hidden = tuple(dealt.pop() if cell == DOWN else 0 for cell in cells)
        pile = tuple(unseen) if position.pile is None else position.pile
        return game._but(
            position=position, _start=position, _hidden=hidden, _pile=pile, _state=state
        )

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self.position.rules

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the finished rounds."""
        return self.position.totals

    @property
    def over(self) -> bool:
        """Has a total reached the target?"""
        return self.position.over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total, once the game is over."""
        lowest = min(self.totals)
        return tuple(s for s, total in enumerate(self.totals) if self.over and total == lowest)

    @property
    def history(self) -> tuple[Move, ...]:
        """Every move so far."""
        return tuple(move for _, move, _ in steps(self))

    def play(self, move: str) -> Game:
        """The game after a move. When that ends a round, the next one is dealt at once.

        Args:
            move: "take A1", "draw", "swap A1", "flip A1", "clear" or "keep". One that the rules
                forbid raises `IllegalMove`.

        >>> import cardgrid as cg
        >>> cg.Game(seed=1).play("flip A1").play("flip B1").position.turn
        1
        """
        position = self.position
        move = legal(position, move)
        if move is DRAW:
            pile = list(self._pile or position.discard[:-1])
            (card,), state = pick(pile, 1, self._state)
            position = advance(position, move, card)
            return self._but(position=position, _last=(self, move), _pile=tuple(pile), _state=state)
        position = advance(position, move, self._under(position.turn, move.slot))
        game = self._but(position=position, _last=(self, move))
        return game._end_round() if position.turn == position.closer else game

    def undo(self) -> Game:
        """The game one move ago. Taking back a move that showed a card makes it `practice`.

        >>> import cardgrid as cg
        >>> game = cg.Game(seed=1).play("flip A1").undo()
        >>> game.history, game.practice
        ((), True)
        """
        if self._last is None:
            raise ValueError(say("There is no move to take back."))
        before, move = self._last
        showed = reveals(before.position, move) or len(self.rounds) > len(before.rounds)
        return before._but(practice=self.practice or showed)

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write the game as JSON, for `cg.load`.

        Args:
            path: the file. It may replace an empty file or an earlier save of this game.
            overwrite: whether it may replace any other file too.

        >>> import cardgrid as cg
        >>> cg.Game(seed=1).save("deal.json")
        >>> cg.load("deal.json").seed
        1
        """
        save_format.save(story_of(self), path, overwrite=overwrite)

    def notation(self) -> str:
        """The game as a text for `cg.read_game`. It holds no card that is still face down.

        >>> import cardgrid as cg
        >>> print(cg.Game(["Ada", "Bo"], seed=1).play("flip A1").notation().splitlines()[-1])
        flip A1 8
        """
        return notation.write(self.players, self.rules, self._start, self._lines())

    def _lines(self) -> list[str]:
        """Each move with the card that it showed, and what begins and ends each round."""
        story = steps(self)
        lines = [] if self._start else [f"discard {(story[0][0] if story else self).position.top}"]
        for before, move, after in story:
            position, card = before.position, shown_by(before, move, after)
            lines.append(str(move) if card is None else f"{move} {card}")
            if len(after.rounds) > len(before.rounds):
                cards = before._face_down(advance(position, move, card or 0))
                lines += [f"reveal {' '.join(map(str, cards))}"] * bool(cards)
                lines += [] if after.over else [f"discard {after.position.top}"]
        return lines

    def _story(self) -> save_format.Story:
        return save_format.Story(
            self.players, self.seed, self.rules, self._start, self.practice, self.history
        )

    def _under(self, seat: int, slot: int) -> int:
        return self._hidden[12 * seat + slot]

    def _face_down(self, position: Position) -> list[int]:
        cells = [cell for grid in position.grids for cell in grid]
        return [card for card, cell in zip(self._hidden, cells, strict=True) if cell == DOWN]

    def _end_round(self) -> Game:
        game = self._scored(self._face_down(self.position))
        if max(game.totals) >= self.rules.target:
            return game
        state = branch(self.seed or 0, len(game.rounds))
        return game._but(**_deal(state, game.totals, self.position.turn, self.rules))

    def _scored(self, face_down: Iterable[int]) -> Self:
        """The game once these cards are turned up, after a round's last turn."""
        last, rules, cards = self.position, self.rules, iter(face_down)
        grids = tuple(trusted([next(cards) if c == DOWN else c for c in g]) for g in last.grids)
        sums = tuple(grid_score(grid, rules) for grid in grids)
        scores = with_doubling(sums, last.turn, rules)
        totals = tuple(total + score for total, score in zip(last.totals, scores, strict=True))
        table = changed(last, grids=grids, totals=totals)
        rounds = (*self.rounds, Round(grids, last.turn, scores, scores != sums, table))
        return self._but(rounds=rounds, position=table)

    def _but(self, **changes: Any) -> Self:
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and story_of(self) == story_of(other)

    def __hash__(self) -> int:
        return hash((self.seed, self.position))

    def __reduce__(self) -> tuple[Any, ...]:
        return retell, tuple(story_of(self))

    def __repr__(self) -> str:
        stage = "over" if self.over else f"round {len(self.rounds) + 1}"
        return f"<Game of {', '.join(self.players)}: {stage}, totals {self.totals}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.still", "of_game", self)


def steps(game: Game) -> list[tuple[Game, Move, Game]]:
    """Each move so far, between the game before it and the game after it."""
    story = []
    while game._last:
        story.append((*game._last, game))
        game = game._last[0]
    return story[::-1]


def shown_by(before: Game, move: Move, after: Game) -> int | None:
    """The card that a step showed for the first time: drawn, turned up or uncovered."""
    if not reveals(before.position, move):
        return None
    return after.position.drawn if move is DRAW else before._under(before.position.turn, move.slot)


def last_step(game: Game) -> tuple[Game, Move] | None:
    """The game one move ago and that move, if there has been one."""
    return game._last


def renamed(game: Game, players: Iterable[str]) -> Game:
    """A game that has not begun, with other names."""
    return game._but(players=tuple(players))


def standing_at(position: Position, players: int | Iterable[str] | None = None) -> Game:
    """A game to look at, and not to play on: nothing lies under its face-down cards."""
    return seated(position, 0, players)._but(position=position, _hidden=(), _pile=())


def story_of(game: Game) -> save_format.Story:
    return game._story()


def retell(
    players: Iterable[str],
    seed: int,
    rules: Rules,
    start: Position | None,
    practice: bool,
    moves: Iterable[str],
) -> Game:
    """A game from its beginning and its moves."""
    game = Game.from_position(start, seed, players) if start else Game(players, seed, rules)
    for move in moves:
        game = game.play(move)
    return game._but(practice=practice)


def _deal(state: int, totals: tuple[int, ...], starter: int | None, rules: Rules) -> dict[str, Any]:
    """A new round's fields: twelve cards to each seat in reading order, then the first discard."""
    pile = list(all_cards(rules))
    cards, state = pick(pile, 12 * len(totals) + 1, state)
    position = new_round(cards.pop(), totals, starter, rules)
    return {"position": position, "_hidden": tuple(cards), "_pile": tuple(pile), "_state": state}


def seated(position: Position, seed: int | None, players: int | Iterable[str] | None) -> Game:
    """A new game with a player for each of the position's grids."""
    game = Game(len(position.grids) if players is None else players, seed, position.rules)
    if len(game.players) != len(position.grids):
        raise ValueError(
            say("This position has {n} players: give {n} names.", n=len(position.grids))
        )
    return game
