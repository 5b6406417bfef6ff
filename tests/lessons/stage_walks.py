"""A way through each table of lesson 01, with the mistakes that a student makes on the way.

A step is the key of a card or a pile, or a button's English label. A pair is a
step that must be refused, with the reason in English.
"""

from string import Formatter

from cardgrid.i18n import translated

WALKS = {
    "opening": [
        ("draw", "A round opens with each player turning up two cards."),
        ("1:A1", "That card is in another grid ({name}). Play in the grid with the gold frame."),
        "0:A1",
        "0:C2",
    ],
    "take": [
        ("0:C2", "Start with a pile: draw a card, or take the discard."),
        (
            "draw",
            "You may draw, but that is a gamble, and the 0 is a sure gain. Click the discard pile.",
        ),
        "discard",
        (
            "0:A1",
            "The 0 may go there, but each card counts its number. "
            "Which of yours surely costs the most?",
        ),
        "0:C2",
    ],
    "swap": [
        (
            "discard",
            "You may take the {card}, but then you must put it in your grid. Draw instead.",
        ),
        "draw",
        (
            "discard",
            "You may throw it away, but most cards are higher than a 2. Keep it: "
            "click one of your cards.",
        ),
        ("0:C2", "Your {card} is already lower than the 2. You may replace a face-down card too."),
        "0:D1",
    ],
    "flip": [
        (
            "discard",
            "You may take the {card}, but then you must put it in your grid. Draw instead.",
        ),
        "draw",
        (
            "0:C1",
            "That would put the 12 in your grid, and no card is worse. "
            "Click the discard pile first.",
        ),
        "discard",
        ("0:A1", "{cell} is already face up: you can only flip a face-down card."),
        "0:C1",
    ],
    "clear": [
        ("draw", "No need to gamble: the card that completes a column is on the discard pile."),
        "discard",
        ("0:C1", "That completes no column. The three equal cards must be one above the other."),
        "0:B2",
        (
            "Keep it",
            "You may keep them, but three 5s do you no good. Clear them, and see where they go.",
        ),
        "Clear the column",
    ],
    "choose": [
        "discard",
        "0:D3",
        ("Clear the column", "You may, but add them up first. Would your score go down, or up?"),
        "Keep it",
    ],
    "close": [
        (
            "draw",
            "You could close after drawing too, but you might draw a high card. Take the discard.",
        ),
        "discard",
        ("0:A3", "That leaves a card face down, so the round would go on."),
        "0:B3",
    ],
    "risk": [
        "discard",
        ("0:B1", "The column of {cell} has been cleared: no card goes there any more."),
        "0:D2",
    ],
    "revenge": [
        ("draw", "Drawing might work, with luck. There is a move that needs none."),
        "discard",
        (
            "0:C1",
            "Your face-down card would still count, and it could be a 12. "
            "Do you have to beat Bo, or is a tie enough?",
        ),
        "0:C2",
    ],
    "next_round": [
        "Next round",
        ("discard", "A round opens with each player turning up two cards."),
        "0:A1",
        "0:B1",
    ],
    "reshuffle": [
        ("discard", "You may still take the discard. But try the empty pile, to see what happens."),
        "draw",
    ],
    "finish": [
        "discard",
        (
            "0:B1",
            "Bo will end on 104, so you can afford 23 points at most. "
            "Where does the 8 surely save enough?",
        ),
        "0:A3",
        "Clear the column",
    ],
}


def steps(name):
    """Each step, with the reason for refusing it or else None."""
    return [step if isinstance(step, tuple) else (step, None) for step in WALKS[name]]


def is_button(step):
    return step[0].isupper()


def gist(english):
    """The longest stretch of a sentence, in the language in force, that has no placeholder."""
    pieces = Formatter().parse(translated(english))
    return max((text for text, *_ in pieces), key=len).strip()
