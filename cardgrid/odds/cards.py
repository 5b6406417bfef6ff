"""The odds of one card.

Until the first reshuffle, the face-down cards and the draw pile are one pool of unseen cards.
After it there are two: the pile is made of known discards, and the face-down cards are the rest.
"""

from collections import Counter

from cardgrid.engine.position import Position
from cardgrid.engine.turns import must_reshuffle
from cardgrid.i18n import say
from cardgrid.odds.distribution import Distribution


def next_card(position: Position) -> Distribution:
    """The distribution of the next card drawn.

    With an empty pile, it comes from the discards under the top one.

    Args:
        position: what everybody sees, such as `game.position`.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 7 ? ? / ? ? ? ? / ? ? ? ?"] * 2, discard=[0])
    >>> cg.odds.next_card(position)[7]
    Fraction(6, 145)
    """
    return Distribution(drawable(checked(position)), say("Next card drawn"))


def face_down(position: Position) -> Distribution:
    """The distribution of any one face-down card.

    Args:
        position: what everybody sees, such as `game.position`.

    >>> import cardgrid as cg
    >>> position = cg.Position(["7 7 ? ? / ? ? ? ? / ? ? ? ?"] * 2, discard=[0])
    >>> cg.odds.face_down(position).at_most(0)
    Fraction(1, 5)
    """
    unseen = checked(position).unseen()
    if not unseen:
        raise ValueError(
            say("Every card has been seen, so none is face down. Ask about an earlier position.")
        )
    return Distribution(unseen, say("A face-down card"))


def drawable(position: Position) -> Counter[int]:
    """The cards that the next draw could be, all equally likely."""
    if must_reshuffle(position):
        # Whatever the mover does with a card in hand, it will cover the present top discard.
        return Counter(position.discard if position.drawn is not None else position.discard[:-1])
    return position.unseen() if position.pile is None else Counter(position.pile)


def one_pool(position: Position) -> bool:
    """Does the next draw come from the same pool as the face-down cards?"""
    return position.pile is None and not must_reshuffle(position)


def checked(position: Position) -> Position:
    """`position` if it is one, or else an error that says where to find one."""
    if not isinstance(position, Position):
        raise ValueError(
            say(
                "This needs a Position, not a {kind}. For a game, pass game.position.",
                kind=type(position).__name__,
            )
        )
    return position
