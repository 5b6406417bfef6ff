"""A position's seats and piles in a scene. It is given no face-down card, so it shows none."""

from collections.abc import Mapping, Sequence
from typing import Literal

from cardgrid.analysis.endgame import closes
from cardgrid.analysis.wording import seat_label
from cardgrid.display.card_art import css_colour, level
from cardgrid.display.clicks import card_action, card_key
from cardgrid.display.scene import (
    Button,
    Card,
    Mark,
    Scene,
    Seat,
    button,
)
from cardgrid.engine.grid import CELLS, DOWN, GONE, Cell, is_triple
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, Move
from cardgrid.engine.position import Position, pile_size
from cardgrid.engine.scoring import grid_score, triple_score
from cardgrid.i18n import number, say, say_as


def cards(
    position: Position,
    names: Sequence[str],
    *,
    lifted: bool = False,
    playable: bool = False,
    marks: Mapping[Move, Mark] | None = None,
) -> Scene:
    """The scene's "seats" and "piles". With `playable`, what may be clicked is lit."""
    seats = [_seat(position, seat, name) for seat, name in enumerate(names)]
    scene: Scene = {"seats": seats, "piles": _piles(position, lifted)}
    shown = by_key(scene)
    for key in _playable(position, lifted) if playable else ():
        shown[key]["live"] = True
    for key, mark in _placed(position, lifted, marks or {}).items():
        annotate(shown[key], mark)
    for move, mark in (marks or {}).items():
        if move.action == "flip" != card_action(position, lifted) and mark.heat is not None:
            annotate(shown[card_key(position.turn, move.cell)], mark, "flip")
    for key in _closing(position, lifted) if playable or marks else ():
        shown[key]["closes"] = say("ends the round")
        shown[key]["label"] += ", " + say("ends the round")
    return scene


def choices(position: Position, marks: Mapping[Move, Mark]) -> list[Button]:
    """The buttons for `clear` and `keep`, if a column awaits them."""
    labels = {CLEAR: say("Clear the column"), KEEP: say("Keep it")} if position.pending else {}
    buttons = {
        move: button("move", text, value=move, primary=True) for move, text in labels.items()
    }
    for move in buttons.keys() & marks.keys():
        buttons[move]["mark"] = marks[move].note()
    for move in buttons:
        if closes(position, move):
            buttons[move]["closes"] = say("ends the round")
    return list(buttons.values())


def focus(position: Position, lifted: bool) -> str:
    """Where the mover needs a keyboard next: a pile, their grid, or the buttons."""
    if position.pending:
        return "buttons"
    choosing = not (position.opening or lifted or position.drawn is not None)
    return "draw" if choosing else str(position.turn)


def by_key(scene: Scene) -> dict[str, Card]:
    """Every card and pile of a scene, to read or to change."""
    in_grids = [card for seat in scene.get("seats", ()) for card in seat["cards"]]
    return {card["key"]: card for card in (*scene.get("piles", ()), *in_grids)}


def annotate(card: Card, mark: Mark, place: Literal["mark", "flip"] = "mark") -> None:
    """A card has a "mark" for the move that a click makes, and may have one for its "flip"."""
    card[place] = mark.note()
    card["label"] += f". {mark.label.removesuffix('.')}"


def _card(position: Position, key: str, place: str, cell: Cell | None) -> Card:
    if isinstance(cell, int):
        deck, text = position.rules.deck, number(cell)
        return {
            "key": key,
            "face": "up",
            "label": say("{place}: {card}", place=place, card=text),
            "text": text,
            "colour": css_colour(cell, deck),
            "level": round(level(cell, deck), 2),
        }
    said = say("face down" if cell == DOWN else "cleared" if cell == GONE else "empty")
    label = say("{place}: {card}", place=place, card=said)
    return {"key": key, "face": "down" if cell == DOWN else "none", "label": label}


def _seat(position: Position, seat: int, name: str) -> Seat:
    grid, moving = position.grids[seat], seat == position.turn and not position.over
    shown = [_card(position, card_key(seat, at), at, grid[at]) for at in CELLS]
    # The closer's score is not known, doubled or not, until every grid is face up.
    settled = seat != position.closer or not any(DOWN in each for each in position.grids)
    revealed = position.over and DOWN not in grid and settled
    for i, column in enumerate(grid.columns):
        if revealed and is_triple(column) and triple_score(int(column[0]), position.rules) == 0:
            for card in shown[i::4]:
                card["faded"] = True
                card["label"] += ", " + say("cleared")
        elif moving and position.pending == CELLS[i][0]:
            for card in shown[i::4]:
                card["chosen"] = True
    points = grid_score(grid, position.rules) if revealed else grid.showing
    return {
        "name": seat_label(name),
        "cards": shown,
        "active": moving,
        "tag": say("closed") if seat == position.closer and DOWN not in grid else "",
        "note": say("Score {n}" if revealed else "Showing {n}", n=number(points)),
        "total": say("Total {n}", n=number(position.totals[seat])),
    }


def _piles(position: Position, lifted: bool) -> list[Card]:
    discard, hand, left = position.discard, position.drawn, pile_size(position)
    if lifted:
        discard, hand = (discard[:-1], discard[-1]) if hand is None else ((*discard, hand), None)
    piles = [
        _card(position, key, title, cell) | {"title": title}
        for key, title, cell in (
            ("draw", say_as("the pile", "Draw"), DOWN if left else None),
            ("discard", say("Discard"), discard[-1] if discard else None),
            ("hand", say("In hand"), hand),
        )
    ]
    piles[0]["count"] = f"×{left}"
    piles[0]["label"] = say("Draw pile, cards left: {n}", n=number(left))
    piles[2]["chosen"] = hand is not None
    return piles


def _playable(position: Position, lifted: bool) -> list[str]:
    if position.over or position.pending:
        return []
    action = card_action(position, lifted)
    if action == "take" and not lifted:
        return ["draw", "discard"]
    own = [card_key(position.turn, move.cell) for move in position.moves() if move.action == action]
    return [*own, "discard"] if action == "swap" else own


def _closing(position: Position, lifted: bool) -> set[str]:
    """The last face-down card, and the discard pile if a click on it leaves only that to flip."""
    moves = [move for move in position.moves() if move.cell and closes(position, move)]
    keys = {card_key(position.turn, move.cell) for move in moves}
    return keys | {"discard"} if keys and card_action(position, lifted) == "swap" else keys


def _next_click(position: Position, lifted: bool, move: Move) -> str:
    """Where to click now, on the way to this move."""
    if move is DRAW:
        return "draw"
    ready = move.action == card_action(position, lifted) and (lifted or move.action != "take")
    return card_key(position.turn, move.cell) if ready else "discard"


def _placed(position: Position, lifted: bool, marks: Mapping[Move, Mark]) -> dict[str, Mark]:
    """Each move's mark where you would click for it. The best flip's is on the discard pile.

    A star on its own, with no figure, leads from one click to the next.
    """
    if position.pending:
        return {}
    if len(marks) == 1:
        return {_next_click(position, lifted, move): mark for move, mark in marks.items()}
    action = card_action(position, lifted)
    flips = [marks[move] for move in marks if move.action == "flip"]
    if lifted and action == "flip" and len(set(flips)) == 1 and flips[0].heat is None:
        return {"discard": flips[0]}  # no need to write the same on every card
    placed = {card_key(position.turn, m.cell): marks[m] for m in marks if m.action == action}
    if DRAW in marks:
        placed["draw"] = marks[DRAW]
    if action == "swap" and flips:
        placed["discard"] = max(flips, key=lambda mark: (mark.best, mark.heat or 0))
    return placed
