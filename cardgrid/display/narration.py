"""What the table says: the last move, what may be done now, and how a round ended."""

from collections.abc import Sequence
from dataclasses import replace

from cardgrid.analysis.wording import is_you
from cardgrid.display.clicks import Moment
from cardgrid.engine.game import Game, Round
from cardgrid.engine.grid import COLUMNS, DOWN, GONE, is_triple
from cardgrid.engine.moves import CLEAR, DRAW, KEEP, Move
from cardgrid.engine.position import Position
from cardgrid.engine.real.game import RealGame, last_line
from cardgrid.engine.scoring import grid_score, is_doubled, triple_score
from cardgrid.engine.turns import must_reshuffle
from cardgrid.i18n import number, say


def whose_turn(position: Position, names: Sequence[str]) -> str:
    if is_you(names[position.turn]):
        return say("Your turn." if position.closer is None else "Your last turn!")
    return say(
        "{name} to play." if position.closer is None else "Last turn for {name}!",
        name=names[position.turn],
    )


def prompt(position: Position, lifted: bool) -> str:
    """What the mover may do now."""
    if position.pending:
        card = number(position.grid[COLUMNS.index(position.pending)])
        return say(
            "Column {column} holds three {card}s. Clear it, or keep it?",
            column=position.pending,
            card=card,
        )
    if position.opening:
        return say(
            "Turn up two of your cards."
            if position.grid.count(DOWN) == 12
            else "Turn up one more card."
        )
    if position.drawn is None:
        return say(
            "Put the {card} on one of your cards."
            if lifted
            else "Draw a card, or take the {card} from the discard pile.",
            card=number(position.top),
        )
    return say(
        "You throw the {card} away: now flip a face-down card."
        if lifted
        else "Put the {card} on one of your cards, or throw it away on the discard pile and "
        "flip one.",
        card=number(position.drawn),
    )


def last_move(moment: Moment) -> str:
    """The last move, and what came of it."""
    if not moment.last:
        return ""
    (before, move), after, names = moment.last, moment.position, moment.game.players
    name, said = names[before.turn], []
    if move is DRAW and must_reshuffle(before):
        said.append(say("The discards were shuffled into a new draw pile."))
    said.append(did(name, deed(before, move, after)))
    if move.cell and after.grids[before.turn][move.slot] == GONE:
        said.append(
            say(
                "Three {card}s: column {column} is cleared.",
                column=move.cell[0],
                card=number(after.top),
            )
        )
    if before.closer is None and after.closer is not None:
        said.append(
            say(
                "You closed the round: everyone else gets one more turn."
                if is_you(name)
                else "{name} closed the round: everyone else gets one more turn.",
                name=name,
            )
        )
    if before.opening and not after.opening and not _chose_first(moment.game):
        said.append(_starter(after, names[after.turn], by_sum=before.starter is None))
    return " ".join(said)


def _chose_first(game: Game) -> bool:
    """Have the players of a real game just said who starts, whatever the rules say?"""
    last = last_line(game) if isinstance(game, RealGame) else None
    return bool(last and last[1].startswith("first"))


def _starter(position: Position, name: str, by_sum: bool) -> str:
    sums = [grid.showing for grid in position.grids]
    if by_sum and sums.count(position.grid.showing) > 1 and position.grid.showing == max(sums):
        return say(
            "A tie at {sum}: you play first, as the earlier seat."
            if is_you(name)
            else "A tie at {sum}: {name} plays first, as the earlier seat.",
            sum=number(max(sums)),
            name=name,
        )
    if is_you(name):
        return say(
            "You play first, with the highest sum."
            if by_sum
            else "You play first, for closing the last round."
        )
    return say(
        "First to play, with the highest sum: {name}."
        if by_sum
        else "First to play, for closing the last round: {name}.",
        name=name,
    )


def did(name: str, deeds: str) -> str:
    return say("You {did}." if is_you(name) else "{name} {did}.", name=name, did=deeds)


def deed(before: Position, move: Move, after: Position) -> str:
    """The words of `in_words`, in the past, with the cards that the move showed."""
    if move in (CLEAR, KEEP):
        return say(
            "cleared column {column}" if move is CLEAR else "kept column {column}",
            column=before.pending,
        )
    if after.drawn is not None:
        return say("drew the {card}", card=number(after.drawn))
    now = after.grids[before.turn][move.slot]
    new, old = (after.top, after.discard[-4]) if now == GONE else (now, after.top)
    facts = {"cell": move.cell, "card": number(new), "old": number(old)}
    if before.opening:
        return say("turned up {cell}: {card}", **facts)
    if move.action == "take":
        return say("took the {card} and put it on {cell}, in place of the {old}", **facts)
    if move.action == "swap":
        return say("put the {card} on {cell}, in place of the {old}", **facts)
    return say("threw the {old} away and flipped {cell}: {card}", **facts)


def round_end(ended: Round, names: Sequence[str]) -> str:
    """Why the closer was doubled or not, and which columns left at the last moment."""
    rules, said = ended.position.rules, [_doubling(ended, names)]
    for name, grid in zip(names, ended.grids, strict=True):
        for letter, column in zip(COLUMNS, grid.columns, strict=True):
            if is_triple(column) and column[0] and triple_score(int(column[0]), rules) == 0:
                said.append(
                    say(
                        "Your column {column} holds three equal cards and counts 0."
                        if is_you(name)
                        else "Column {column} ({name}) holds three equal cards and counts 0.",
                        name=name,
                        column=letter,
                    )
                )
    return " ".join(said)


def _doubling(ended: Round, names: Sequence[str]) -> str:
    rules = ended.position.rules
    sums = [grid_score(grid, rules) for grid in ended.grids]
    own = sums[ended.closer]
    best, rival = min((score, seat) for seat, score in enumerate(sums) if seat != ended.closer)
    closer, other = names[ended.closer], names[rival]
    facts = {
        "closed": say(
            "You closed with {own}" if is_you(closer) else "{name} closed with {own}",
            name=closer,
            own=number(own),
        ),
        "scored": say(
            "you scored {best}" if is_you(other) else "{name} scored {best}",
            name=other,
            best=number(best),
        ),
        "own": number(own),
        "twice": number(ended.scores[ended.closer]),
    }
    if ended.doubled:
        return say(
            "{closed}, but {scored} too. A tie doubles the closer, to {twice}."
            if best == own
            else "{closed}, but {scored}, which is less, so the {own} is doubled to {twice}.",
            **facts,
        )
    if is_doubled(own, best, replace(rules, double_nonpositive=True)):
        return say("{closed} and {scored}, but a score of zero or less is not doubled.", **facts)
    return say(
        "{closed}, and {scored} too. Under these rules a tie is not doubled."
        if own == best
        else "{closed}, the lowest score: no doubling.",
        **facts,
    )


def game_end(game: Game) -> str:
    winners, total = [game.players[seat] for seat in game.winners], number(min(game.totals))
    others = [name for name in winners if not is_you(name)]
    if not others:
        return say("You won the game, with a total of {total}!", total=total)
    if others != winners:
        return say(
            "You share the win with {name}, with a total of {total}!",
            name=", ".join(others),
            total=total,
        )
    return say(
        "{name} won the game, with a total of {total}!"
        if len(winners) == 1
        else "A shared win, with a total of {total}: {name}!",
        name=", ".join(winners),
        total=total,
    )
