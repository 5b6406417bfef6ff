"""A family that tells the analysis board its game, by the taps that a page would send."""

import cardgrid as cg
from cardgrid.i18n import number, say
from cardgrid.widgets.analysis_board.corrections import move_of, turns_of
from widgets.clicking import click, keys_for, press

FAMILY = ["Ada", "Bo", "Cy", "Di"]


def played(players=FAMILY, seed=1, rules=None, bot=None):
    """A whole game, dealt by the kit and played by a bot."""
    game, bot = cg.Game(players, seed, rules or cg.Rules()), bot or cg.bots.threshold(4)
    while not game.over:
        game = game.play(bot(game.position))
    return game


def turns(game):
    return turns_of(cg.read_game(game.notation()), {})


def taps_for(turn):
    """The cards' keys and the buttons' labels that tell a turn."""
    if turn.word in ("discard", "reveal"):
        return [number(int(card)) for card in turn.lines[0].split()[1:]]
    game, taps, move = turn.before, [], None
    for line in turn.lines:
        flipped, move = move and move.action == "flip", move_of(line)
        if not game.position.pending:
            taps += [key for key in keys_for(game.position, move) if key != "draw"]
            taps += [number(int(line.split()[-1]))] if line != move else []
        elif not flipped:
            taps.append(say("Clear the column" if line == "clear" else "Keep it"))
        elif (line == "keep") != taps[-1].startswith("−"):
            unusual = "{card}, but kept" if line == "keep" else "{card}, but cleared"
            taps[-1] = say(unusual, card=taps[-1])
        game = game.play(line)
    return taps


def is_card(tap):
    return tap == "discard" or tap[1:2] == ":"


def tap(board, *taps):
    for each in taps:
        scene = click(board, each) if is_card(each) else press(board, each)
        assert not scene["notice"], (each, scene["notice"])
    return board._scene


def tell(board, told):
    for turn in told:
        tap(board, *taps_for(turn))
    return board._scene
