"""What the table says: the last move, what may be done now, and how a round ended."""

from collections.abc import Sequence

from cardgrid.engine.game import Game, Round
from cardgrid.engine.grid import COLUMNS, DOWN, GONE, is_triple
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, Move
from cardgrid.engine.position import Position
from cardgrid.engine.scoring import grid_score, triple_score
from cardgrid.engine.turns import must_reshuffle
from cardgrid.widgets.moment import Moment
from cardgrid.words import number, say


def whose_turn(position: Position, names: Sequence[str]) -> str:
    key = "play.turn" if position.closer is None else "play.last_turn"
    return say(key, name=names[position.turn])


def prompt(position: Position, lifted: bool) -> str:
    """What the mover may do now."""
    if position.pending:
        card = number(position.grid[COLUMNS.index(position.pending)])
        return say("play.clear_or_keep", column=position.pending, card=card)
    if position.opening:
        return say("play.open_two" if position.grid.count(DOWN) == 12 else "play.open_one")
    if position.drawn is None:
        return say("play.place" if lifted else "play.choose", card=number(position.top))
    return say("play.flip" if lifted else "play.swap", card=number(position.drawn))


def last_move(moment: Moment) -> str:
    """The last move, and what came of it."""
    if not moment.last:
        return ""
    (before, move), after, names = moment.last, moment.position, moment.game.players
    name, said = names[before.turn], []
    if move is DRAW and must_reshuffle(before):
        said.append(say("play.reshuffled"))
    said.append(_move(before, move, after, name))
    if move.cell and after.grids[before.turn][move.slot] == GONE:
        said.append(say("play.auto_cleared", column=move.cell[0], card=number(after.top)))
    if before.closer is None and after.closer is not None:
        said.append(say("play.closed", name=name))
    if before.opening and not after.opening:
        why = "play.starts_highest" if before.starter is None else "play.starts_closer"
        said.append(say(why, name=names[after.turn]))
    return " ".join(said)


def _move(before: Position, move: Move, after: Position, name: str) -> str:
    if move in (CLEAR, KEEP):
        key = "play.cleared" if move is CLEAR else "play.kept"
        return say(key, name=name, column=before.pending)
    if after.drawn is not None:
        return say("play.drew", name=name, card=number(after.drawn))
    now = after.grids[before.turn][move.slot]
    new, old = (after.top, after.discard[-4]) if now == GONE else (now, after.top)
    keys = {"take": "play.took", "swap": "play.swapped", "flip": "play.flipped"}
    key = "play.opened" if before.opening else keys[move.action]
    return say(key, name=name, cell=move.cell, card=number(new), old=number(old))


def round_end(ended: Round, names: Sequence[str]) -> str:
    """Why the closer was doubled or not, and which columns left at the last moment."""
    rules = ended.position.rules
    sums = [grid_score(grid, rules) for grid in ended.grids]
    own = sums[ended.closer]
    best, rival = min((score, seat) for seat, score in enumerate(sums) if seat != ended.closer)
    if ended.doubled:
        key = "play.doubled_tie" if best == own else "play.doubled"
    elif own < best:
        key = "play.lowest"
    else:
        key = "play.tie_spared" if own == best and not rules.tie_doubles else "play.zero_spared"
    points = {"own": number(own), "best": number(best), "twice": number(2 * own)}
    said = [say(key, name=names[ended.closer], rival=names[rival], **points)]
    for name, grid in zip(names, ended.grids, strict=True):
        for letter, column in zip(COLUMNS, grid.columns, strict=True):
            if is_triple(column) and column[0] and triple_score(int(column[0]), rules) == 0:
                said.append(say("play.last_clearing", name=name, column=letter))
    return " ".join(said)


def game_end(game: Game) -> str:
    winners = ", ".join(game.players[seat] for seat in game.winners)
    key = "play.won" if len(game.winners) == 1 else "play.shared"
    return say(key, name=winners, total=number(min(game.totals)))
