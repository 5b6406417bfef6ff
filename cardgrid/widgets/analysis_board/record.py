"""Taking down a real game tap by tap, with undo and corrections. The engine judges every line."""

from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cardgrid.display.clicks import Moment, card_action, card_at
from cardgrid.engine.grid import CELLS, trusted
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, IllegalMove, Move, read_move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.real.game import (
    RealGame,
    awaits,
    face_down,
    last_line,
    may_choose_first,
    possible,
)
from cardgrid.engine.scoring import triple_score
from cardgrid.engine.turns import advance, reveals
from cardgrid.i18n import say
from cardgrid.widgets.analysis_board import corrections
from cardgrid.widgets.analysis_board.corrections import Revealed, Told, Turn, between_turns, stage

UNDOS = 500  # taps. Beyond them, Undo goes back a line at a time.


@dataclass(frozen=True)
class Entry:
    """A game, and the taps that do not yet make a line of it."""

    game: RealGame
    lifted: bool = False  # see `Moment`
    waiting: Move | None = None  # for the value of the card that it shows
    revealed: Revealed = field(default_factory=dict)
    pointed: tuple[int, int] | None = None  # the card to reveal next, if not the first
    # While a correction is under way:
    original: "Entry | None" = None
    again: Turn | None = None  # the turn that is being entered again
    later: tuple[Turn, ...] = ()

    @property
    def position(self) -> Position:
        """With the cards revealed so far."""
        grids = (
            trusted([self.revealed.get((seat, slot), card) for slot, card in enumerate(grid)])
            for seat, grid in enumerate(self.game.position.grids)
        )
        return changed(self.game.position, grids=tuple(grids))

    @property
    def to_reveal(self) -> list[tuple[int, int]]:
        """The next one comes first."""
        left = [place for place in face_down(self.game) if place not in self.revealed]
        return sorted(left, key=lambda place: place != self.pointed)

    @property
    def drawing(self) -> bool:
        """Would a value be that of a card just drawn?"""
        return DRAW in self.game.position.moves() and not self.lifted

    @property
    def values(self) -> Counter[int]:
        """Those that the card which is asked for can have. None, if no card is."""
        if awaits(self.game) in ("discard", "reveal"):
            return possible(self.game) - Counter(self.revealed.values())
        move = self.waiting or (DRAW if self.drawing else None)
        return possible(self.game, move) if move else Counter()

    @property
    def third(self) -> tuple[int, Move] | None:
        """The value with which the awaited flip would fill its column, and the usual choice then.

        That flip is a turn's fourth tap already, so its value also makes the choice.
        """
        move, position = self.waiting, self.game.position
        for value in self.values if move and move.action == "flip" else ():
            if move and advance(position, move, value).pending:
                return value, KEEP if triple_score(value, position.rules) else CLEAR
        return None


class Record:
    """`now` is the entry on show. Each method obeys one tap, or raises `IllegalMove`."""

    def __init__(self, game: RealGame) -> None:
        self.now = Entry(game)
        self._before: deque[Entry] = deque(maxlen=UNDOS)

    @property
    def game(self) -> RealGame:
        """A correction counts only once it is complete."""
        return (self.now.original or self.now).game

    @property
    def turns(self) -> list[Turn]:
        return corrections.turns_of(self.now.game, self.now.revealed)

    def _go(self, entry: Entry) -> None:
        self._before.append(self.now)
        self.now = entry

    def _after(self, game: RealGame) -> Entry:
        now = self.now
        return Entry(game, original=now.original, again=now.again, later=now.later)

    def tell(self, line: str) -> None:
        entry = self._after(self.now.game.play(line))
        self._go(_caught_up(entry) if entry.original else entry)

    def click(self, key: str) -> None:
        now, position = self.now, self.now.game.position
        if awaits(now.game) != "move":
            place = (card_at(key)[0], CELLS.index(card_at(key)[1])) if ":" in key else None
            if awaits(now.game) == "reveal" and place in now.to_reveal:
                self.now = replace(now, pointed=place)
            return
        result = Moment(now.game, lifted=now.lifted).click(key)
        if isinstance(result, Moment):
            # With a card drawn, the pile and the face-down card may be tapped in either order.
            cell = now.waiting.cell if now.waiting and position.drawn is not None else None
            move = read_move(f"{card_action(position, result.lifted)} {cell}") if cell else None
            self._go(replace(now, lifted=result.lifted, waiting=move))
        elif result is DRAW:
            self.now = replace(now, lifted=False, waiting=None)
            raise IllegalMove(say("For a draw, just pick the value of the card."))
        elif reveals(position, result):
            self._go(replace(now, waiting=result))
        else:
            self.tell(result)

    def value(self, card: int, *, unusual: bool = False) -> None:
        """With `unusual`, a column that this card fills is not treated as `Entry.third` says."""
        now, awaited = self.now, awaits(self.now.game)
        if card not in now.values:  # a second view may be behind
            return
        if awaited == "discard":
            self.tell(f"discard {card}")
        elif awaited == "move":
            self.tell(f"{now.waiting or DRAW} {card}")
            if now.third and now.third[0] == card:
                self.tell(KEEP if (now.third[1] is KEEP) != unusual else CLEAR)
        else:
            revealed = {**now.revealed, now.to_reveal[0]: card}
            if len(now.to_reveal) > 1:
                self._go(replace(now, revealed=revealed, pointed=None))
            else:
                self.tell(corrections.reveal_line(now.game, revealed))

    def first(self, seat: int) -> None:
        game = self.now.game
        if may_choose_first(game) and seat != game.position.turn:
            if (last := last_line(game)) and last[1].startswith("first"):
                game = last[0]
            self._go(self._after(_started_by(game, seat)))

    @property
    def can_undo(self) -> bool:
        return bool(self._before or self.now.revealed or last_line(self.now.game))

    def undo(self) -> None:
        if self._before:
            self.now = self._before.pop()
        elif turns := self.turns:
            last = turns[-1]
            if last.word == "reveal":
                self.now = Entry(last.before, revealed=dict(list(last.revealed.items())[:-1]))
            elif told := last_line(self.now.game):
                self.now = Entry(told[0])

    # Corrections

    def enter_again(self, index: int) -> None:
        """Go back to one of `turns`. Once it is told anew, the others follow by themselves."""
        if turns := self.turns[index:]:
            again, *later = turns
            self._go(Entry(again.before, original=self.now, again=again, later=tuple(later)))

    def values_for(self, card: Told) -> set[int]:
        """What a card on show could really be."""
        turn = self.turns[card.at[0]]
        game, lines, position = turn.before, turn.lines, self.now.position
        if position.pile is None or turn.word == "reveal":
            return set(position.unseen())
        for line in lines[: card.at[1]]:
            game = game.play(line)
        move = None if turn.word == "discard" else corrections.move_of(lines[card.at[1]])
        return set(possible(game, move))

    def correct(self, card: Told, value: int) -> None:
        turn, *later = self.turns[card.at[0] :]
        mended = corrections.with_value(turn, card, value)
        self._go(_caught_up(Entry(turn.before, original=self.now, later=(mended, *later))))

    def give_up(self, *, restore: bool) -> None:
        """End a correction: as if it had not been begun, or else without the later turns."""
        now = self.now
        if now.original:
            self._go(now.original if restore else replace(now, original=None, again=None, later=()))


def _caught_up(entry: Entry) -> Entry:
    """Play the later turns, up to one that no longer fits or a question that they leave open."""
    game, later = entry.game, list(entry.later)
    while later and between_turns(game) and stage(later[0].before) <= stage(game):
        turn = later.pop(0)
        if stage(turn.before) < stage(game):  # the round has ended sooner
            continue
        revealed = _still_true(game, turn.revealed) if turn.word == "reveal" else {}
        try:
            game = _played(game, turn, revealed)
        except IllegalMove:
            if not later and turn.word == "reveal":
                return Entry(game, revealed=revealed)
            return replace(entry, game=game, revealed=revealed, again=turn, later=tuple(later))
    if not later:
        return Entry(game)
    # A turn that is half entered, or one that the game as first told did not have.
    again = entry.again if game is entry.game and not between_turns(game) else None
    return replace(entry, game=game, again=again, later=tuple(later))


def _played(game: RealGame, turn: Turn, revealed: Revealed) -> RealGame:
    if turn.word == "reveal":
        if len(revealed) < len(face_down(game)):
            raise IllegalMove(turn.word)
        return game.play(corrections.reveal_line(game, revealed))
    if turn.word not in ("discard", "first"):
        with suppress(IllegalMove):  # whoever really started did so, whatever the sums now say
            game = _started_by(game, turn.before.position.turn)
        if game.position.turn != turn.before.position.turn:
            raise IllegalMove(turn.word)
    for line in turn.lines:
        if line != KEEP or game.position.pending:
            game = game.play(line)
    return game


def _started_by(game: RealGame, seat: int) -> RealGame:
    return game if seat == game.position.turn else game.play(f"first seat {seat + 1}")


def _still_true(game: RealGame, revealed: Revealed) -> Revealed:
    """The values of cards that are still face down, as far as the deck has them."""
    kept, left = {}, possible(game)
    for place in face_down(game):
        if place in revealed and left[revealed[place]] > 0:
            kept[place] = revealed[place]
            left[kept[place]] -= 1
    return kept
