"""A way through each table of lesson 01, with the mistakes that a student makes on the way.

A step is the key of a card or a pile, or the catalogue's key for a button's label. A pair is a
step that must be refused, with the catalogue's key for the reason.
"""

from string import Formatter

from cardgrid.words import entries, language

WALKS = {
    "opening": [("draw", "moves.opening"), ("1:A1", "play.not_yours"), "0:A1", "0:C2"],
    "take": [
        ("0:C2", "play.pile_first"),
        ("draw", "lesson01.take_not_draw"),
        "discard",
        ("0:A1", "lesson01.take_on_12"),
        "0:C2",
    ],
    "swap": [
        ("discard", "lesson01.too_high"),
        "draw",
        ("discard", "lesson01.swap_not_flip"),
        ("0:C2", "lesson01.swap_lower"),
        "0:D1",
    ],
    "flip": [
        ("discard", "lesson01.too_high"),
        "draw",
        ("0:C1", "lesson01.flip_not_swap"),
        "discard",
        ("0:A1", "moves.face_up"),
        "0:C1",
    ],
    "clear": [
        ("draw", "lesson01.no_need_to_draw"),
        "discard",
        ("0:C1", "lesson01.same_column"),
        "0:B2",
        ("play.keep", "lesson01.clear_not_keep"),
        "play.clear",
    ],
    "choose": ["discard", "0:D3", ("play.clear", "lesson01.keep_not_clear"), "play.keep"],
    "close": [
        ("draw", "lesson01.close_not_draw"),
        "discard",
        ("0:A3", "lesson01.still_hidden"),
        "0:B3",
    ],
    "risk": ["discard", ("0:B1", "moves.cleared"), "0:D2"],
    "revenge": [("draw", "lesson01.be_sure"), "discard", ("0:C1", "lesson01.tie_hidden"), "0:C2"],
    "next_round": ["play.next_round", ("discard", "moves.opening"), "0:A1", "0:B1"],
    "reshuffle": [("discard", "lesson01.draw_anyway"), "draw"],
    "finish": ["discard", ("0:B1", "lesson01.win_column"), "0:A3", "play.clear"],
}


def steps(name):
    """Each step, with the reason for refusing it or else None."""
    return [step if isinstance(step, tuple) else (step, None) for step in WALKS[name]]


def is_button(step):
    return step.startswith("play.")


def gist(key):
    """The longest stretch of a catalogue's text that has no placeholder."""
    topic, _, entry = key.partition(".")
    pieces = Formatter().parse(entries(topic)[entry][language()])
    return max((text for text, *_ in pieces), key=len).strip()
