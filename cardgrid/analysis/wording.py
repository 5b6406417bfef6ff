"""How a move and a player are named in a sentence, wherever the kit speaks of them."""

from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import LANGUAGES, number, phrase, say, speaking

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
