"""What a move does to a position. Chance is explicit: the card that turns up is an argument."""

from cardgrid.engine.grid import COLUMNS, DOWN, GONE, Cell, Grid, cell_at, is_triple, trusted
from cardgrid.engine.moves import CLEAR, DRAW, IllegalMove, Move, read_move
from cardgrid.engine.position import Position, changed
from cardgrid.engine.rules import all_cards
from cardgrid.i18n import say


def legal(position: Position, text: object) -> Move:
    """The move that `text` names, or an IllegalMove that says which rule forbids it."""
    move = read_move(text)
    if why := _broken_rule(position, move):
        refusal = say(
            "You cannot play “{move}”. {why} {allowed}",
            move=move,
            why=why,
            allowed=_allowed(position),
        )
        raise IllegalMove(refusal)
    return move


def reveals(position: Position, move: Move) -> bool:
    """Does this move show a card that nobody could know?"""
    return move is DRAW or (move.slot >= 0 and position.grid[move.slot] == DOWN)


def advance(position: Position, move: Move, card: int) -> Position:
    """The position after a legal move. `card` is what the move `reveals`, if it reveals one.

    After the round's last turn the result is `.over`, with its face-down cards still down.
    """
    if move is DRAW:
        return _draw(position, card)
    cells, discard = list(position.grids[position.turn]), position.discard
    if position.pending:
        if move is CLEAR:
            discard += _clear(cells, COLUMNS.index(position.pending))
        return _end_turn(position, cells, discard)

    slot, drawn = move.slot, position.drawn
    old = cells[slot]
    shown = old if isinstance(old, int) else card
    if move.action == "take":
        cells[slot], discard = discard[-1], (*discard[:-1], shown)
    elif drawn is None:
        cells[slot] = shown
        return _open(position, cells)
    elif move.action == "swap":
        cells[slot], discard = drawn, (*discard, shown)
    else:
        cells[slot], discard = shown, (*discard, drawn)

    if is_triple(cells[slot % 4 :: 4]):
        if not position.rules.must_clear:
            grids, column = _with_grid(position, cells), COLUMNS[slot % 4]
            return changed(position, grids=grids, discard=discard, drawn=None, pending=column)
        discard += _clear(cells, slot % 4)
    return _end_turn(position, cells, discard)


def must_reshuffle(position: Position) -> bool:
    """Is the draw pile empty, so that a draw would first shuffle the discards?"""
    if position.pile is not None:
        return not position.pile
    dealt = 12 * len(position.grids) + len(position.discard) + (position.drawn is not None)
    twice = dealt - len(all_cards(position.rules))  # a cleared card counts in a grid and a pile
    return twice >= 0 and twice == sum(grid.count(GONE) for grid in position.grids)


def _draw(position: Position, card: int) -> Position:
    pile, discard = position.pile, position.discard
    if must_reshuffle(position):
        pile, discard = tuple(sorted(discard[:-1])), discard[-1:]
    if pile is None:
        return changed(position, drawn=card)
    at = pile.index(card)
    return changed(position, drawn=card, discard=discard, pile=pile[:at] + pile[at + 1 :])


def _open(position: Position, cells: list[Cell]) -> Position:
    """After an opening flip: the next seat that has cards to open, or else the one that starts."""
    grids = _with_grid(position, cells)
    seats = range(len(grids))
    for seat in (position.turn, *seats):
        if grids[seat].count(DOWN) > 10:
            return changed(position, grids=grids, turn=seat)
    first = position.starter
    if first is None:
        first = max(seats, key=lambda seat: grids[seat].showing)
    return changed(position, grids=grids, turn=first, starter=None)


def _clear(cells: list[Cell], column: int) -> tuple[int, ...]:
    """Take a column out of `cells`, and return its three cards."""
    cards = (int(cells[column]),) * 3
    cells[column::4] = [GONE] * 3
    return cards


def _end_turn(position: Position, cells: list[Cell], discard: tuple[int, ...]) -> Position:
    closes = position.closer is None and DOWN not in cells
    return changed(
        position,
        grids=_with_grid(position, cells),
        discard=discard,
        turn=(position.turn + 1) % len(position.grids),
        closer=position.turn if closes else position.closer,
        drawn=None,
        pending=None,
    )


def _with_grid(position: Position, cells: list[Cell]) -> tuple[Grid, ...]:
    grids = list(position.grids)
    grids[position.turn] = trusted(cells)
    return tuple(grids)


def _broken_rule(position: Position, move: Move) -> str | None:
    """The rule that forbids `move`, if one does."""
    action, grid = move.action, position.grids[position.turn]
    if position.turn == position.closer:
        return say("The game is over.")
    if action in ("clear", "keep"):
        if position.pending:
            return None
        if position.rules.must_clear:
            return say("Under these rules a column of three equal cards is cleared by itself.")
        return say("You clear or keep a column only just after a move makes its three cards equal.")
    if position.pending:
        return say(
            "Column {column} holds three equal cards: first clear it or keep it.",
            column=position.pending,
        )
    if position.drawn is not None:
        if action in ("take", "draw"):
            return say(
                "You have already drawn a card ({drawn}): "
                "swap it with one of yours, or discard it and flip a face-down card.",
                drawn=position.drawn,
            )
    elif grid.count(DOWN) > 10:
        if action != "flip":
            return say("A round opens with each player turning up two cards.")
    elif action == "swap":
        return say("You swap only a card that you have drawn. Draw first, or take the discard.")
    elif action == "flip":
        return say(
            "You flip only after drawing a card and discarding it. "
            "A card taken from the discard pile must be used."
        )
    if move is DRAW or (card := cell_at(grid, move.slot)) == DOWN:
        return None
    if card == GONE:
        return say(
            "The column of {cell} has been cleared: no card goes there any more.", cell=move.cell
        )
    if action == "flip":
        return say("{cell} is already face up: you can only flip a face-down card.", cell=move.cell)
    return None


def _allowed(position: Position) -> str:
    """The legal moves in short: "take A1, B1; draw"."""
    by_action: dict[str, list[str]] = {}
    for move in position.moves():
        by_action.setdefault(move.action, []).append(move.cell or "")
    moves = "; ".join(f"{action} {', '.join(cells)}".strip() for action, cells in by_action.items())
    return (
        say("Allowed now: {moves}.", moves=moves) if moves else say("Start a new game to play on.")
    )
