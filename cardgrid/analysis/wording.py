"""How a move, a player and a value are put in a sentence, wherever the kit speaks of them."""

from cardgrid.engine.game import Game, last_step
from cardgrid.engine.grid import Cell
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import LANGUAGES, number, percent, phrase, say, speaking

_IN_WORDS = {
    "open": phrase("turn up {cell}"),
    "flip": phrase("throw the {card} away and flip {cell}"),
    "take": phrase("take the {card} and put it on {cell}"),
    "swap": phrase("put the {card} on {cell}"),
    "draw": phrase("draw a card"),
    "clear": phrase("clear column {cell}"),
    "keep": phrase("keep column {cell}"),
}


def in_words(position: Position, move: Move) -> str:
    """What to do for a move: "take the 4 and put it on D1"."""
    card = position.top if position.drawn is None else position.drawn
    action = "open" if position.opening else move.action
    return say(_IN_WORDS[action], card=number(card), cell=move.cell or position.pending)


def turn_of(game: Game) -> int:
    """Which of their turns in this round the mover is at, from 1. The opening is 0."""
    now, count, after = game.position, 1, game
    while (last := last_step(after)) and len(last[0].rounds) == len(game.rounds):
        before = last[0].position
        count += before.turn == now.turn != after.position.turn and not before.opening
        after = last[0]
    return 0 if now.opening else count


def when(round: int, turn: int) -> str:
    """A moment as a player counts: "Round 2, turn 7"."""
    if not turn:
        return say("Round {round}, opening", round=round)
    return say("Round {round}, turn {turn}", round=round, turn=turn)


def beside(column: tuple[Cell, ...]) -> str:
    """Where a face-down card of this column is: "beside your pair of 7s"."""
    faces = [number(card) for card in column if isinstance(card, int)]
    if not faces:
        return say("in an untouched column")
    if len(faces) == 1:
        return say("beside your {card}", card=faces[0])
    if faces[0] == faces[1]:
        return say("beside your pair of {card}s", card=faces[0])
    return say("beside your {a} and {b}", a=faces[0], b=faces[1])


def is_you(name: str) -> bool:
    """Is this the reader's seat? "You" is not a name: its sentences are in the second person.

    A saved game holds the word in the language in which it was dealt.
    """
    for lang in LANGUAGES:
        with speaking(lang):
            if name.strip().casefold() == say("You").casefold():
                return True
    return False


def seat_label(name: str) -> str:
    """What stands over a player's cards, or beside their figures."""
    return say("You") if is_you(name) else name


def shown(goal: str, value: float) -> str:
    """A value: a margin with its sign, or a chance."""
    return percent(value, 1) if goal == "win" else number(value, 2, signed=True)


def amount(goal: str, size: float, error: float = 0.0, digits: int | None = None) -> str:
    """A gap between two values: "1.25 points", or "3.0 ± 1.2 wins in 100"."""
    return say(
        "{size} wins in 100" if goal == "win" else "{size} points",
        size=figure(goal, size, error, digits),
    )


def figure(goal: str, size: float, error: float, digits: int | None = None) -> str:
    """An `amount` without its unit. An error is never rounded to nothing."""
    size, error, usual = _rounded(goal, size, error)
    digits = usual if digits is None else digits
    return number(size, digits) + (f"\xa0±\xa0{number(error, digits)}" if error else "")


def is_clear(goal: str, gap: float, error: float) -> bool:
    """Is a gap more than its error, as the two are written?"""
    gap, error, _ = _rounded(goal, gap, error)
    return gap > error


def likelihood(chance: float, error: float | None = 0.0) -> str:
    """A percentage that is 0 or 100 only when that is sure."""
    if chance < 0.005 and (chance or error):
        return say("under {chance}", chance=percent(0.01))
    if chance >= 0.995 and (chance < 1 or error):
        return say("over {chance}", chance=percent(0.99))
    return say("about {chance}", chance=percent(chance)) if error else percent(chance)


def _rounded(goal: str, size: float, error: float) -> tuple[float, float, int]:
    """In points or in wins out of 100, and to as many decimals as the error warrants."""
    size, error = (100 * size, 100 * error) if goal == "win" else (size, error)
    digits = 2 if error < 0.095 and (goal == "margin" or size < 0.095) else 1
    return round(size, digits), error and max(round(error, digits), 10**-digits), digits
