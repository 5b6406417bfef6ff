"""Using a board from Python, with the messages that its page would send."""

from itertools import chain

from cardgrid.engine.moves import read_move


def click(board, *keys):
    for key in keys:
        board._receive({"action": "card", "key": key, "epoch": board._scene["epoch"]})
    return board._scene


def press(board, label, **typed):
    """Press the button with this label, after typing these values in the open form."""
    scene = board._scene
    buttons = [
        *(scene.get("dialog") or {}).get("buttons", ()),
        *scene.get("buttons", ()),
        *scene["tools"],
        *scene.get("menu", {}).get("items", ()),
    ]
    buttons += [each for block in blocks(scene) for each in block.get("buttons", ())]
    found = next(each for each in buttons if label in (each["label"], each.get("hint")))
    (message,) = {
        repr(offer): offer
        for offer in board._offers()
        if (offer["action"], offer.get("value")) == (found["action"], found.get("value"))
    }.values()
    board._receive(message | {"form": message["form"] | typed})
    return board._scene


def blocks(scene):
    """Those of the open dialog's panels, then those at the side."""
    columns = (scene.get("dialog") or {}).get("columns", ())
    panels = chain(*columns, scene.get("panels", ()))
    return [block for panel in panels for block in panel["blocks"]]


def play(board, position, move):
    """Make a move by its clicks."""
    if position.pending:
        board._receive({"action": "move", "value": move})
    return click(board, *keys_for(position, move))


def let_bots_play(board):
    while board._scene["auto"] is not None:
        board._receive({"action": "auto", "epoch": board._scene["epoch"]})
    return board._scene


def keys_for(position, move):
    """The piles and cards to click for a move; none for `clear` and `keep`, which are buttons."""
    move = read_move(move)
    if not move.cell:
        return ["draw"] if move == "draw" else []
    lift = move.action == "take" or (move.action == "flip" and not position.opening)
    return ["discard"] * lift + [f"{position.turn}:{move.cell}"]
