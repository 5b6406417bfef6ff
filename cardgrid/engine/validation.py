"""Reading the parts of a typed position, and refusing those that no game can reach."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cardgrid.engine.grid import COLUMNS, DOWN, Grid, card_value, is_triple, tokens
from cardgrid.engine.rules import Rules, all_cards, whole
from cardgrid.i18n import say


def grids(typed: Any) -> tuple[Grid, ...]:
    if not isinstance(typed, Iterable) or isinstance(typed, str | Grid):
        raise ValueError(say("grids must be a list with one grid for each player."))
    return tuple(map(Grid, typed))


def numbers(typed: Any, name: str) -> tuple[int, ...]:
    if isinstance(typed, str):
        return tuple(map(card_value, tokens(typed.strip().strip("[]()"))))
    if not isinstance(typed, Iterable) or isinstance(typed, Mapping):
        raise ValueError(say("{name} must be a list of numbers, such as [9, 4].", name=name))
    return tuple(whole(number, name, -(10**6), 10**6) for number in typed)


def seat(typed: Any, name: str, seats: int) -> int:
    return whole(typed, name, 0, seats - 1)


def column(typed: Any) -> str:
    if (name := str(typed).strip().upper()) not in tuple(COLUMNS):
        raise ValueError(
            say("pending must be a column from A to D, not {column}.", column=f"{typed!r:.20}")
        )
    return name


def check_cards(
    table: Sequence[Grid],
    discard: tuple[int, ...],
    pile: tuple[int, ...] | None,
    drawn: int | None,
    rules: Rules,
) -> None:
    """Could the deck supply these cards?"""
    if not discard:
        raise ValueError(say("The discard pile is never empty: give at least its top card."))
    loose = discard + (pile or ()) + (() if drawn is None else (drawn,))
    seen = Counter(loose) + Counter(card for grid in table for card in grid.face_up.values())
    for value, count in seen.items():
        if not (most := rules.deck.get(value, 0)):
            raise ValueError(
                say(
                    "The deck has no card of value {value}. "
                    "Check the cards, or change the deck in the rules.",
                    value=value,
                )
            )
        if count > most:
            raise ValueError(
                say(
                    "This position shows {count} cards of value {value}, but the deck has only "
                    "{most}. Check the grids and the piles.",
                    value=value,
                    count=count,
                    most=most,
                )
            )
    down, left = sum(grid.count(DOWN) for grid in table), len(all_cards(rules)) - seen.total()
    if down > left:
        raise ValueError(
            say(
                "{down} cards are face down, but the deck has only {left} left for them. "
                "List fewer cards in the piles.",
                down=down,
                left=left,
            )
        )
    if pile is not None and len(loose) < 2:
        raise ValueError(
            say(
                "The draw pile is empty and no card lies under the top discard, so nothing could "
                "be drawn. List the other discards."
            )
        )


def check_closer(table: Sequence[Grid], turn: int, closer: int | None, pending: str | None) -> None:
    """Is the closer the one whom the face-down cards point to?"""
    down, seats = [grid.count(DOWN) for grid in table], len(table)
    if closer is not None and down[closer]:
        raise ValueError(
            say(
                "Seat {seat} (counting from 0) cannot be the closer: "
                "it still has a face-down card. Turn it up, or name no closer.",
                seat=closer,
            )
        )
    if closer is not None and max(down) > 10:
        raise ValueError(
            say(
                "Nobody can have closed while a player has not opened. "
                "Turn up at least two cards in each grid."
            )
        )
    if turn == closer and any(down):
        raise ValueError(
            say(
                "Seat {seat} (counting from 0) is the closer and has no more turns. "
                "Give the turn to a player who has one.",
                seat=closer,
            )
        )
    still_to_move = seats if closer is None else (closer - turn) % seats
    for later in range(1 if pending else 0, still_to_move):
        if not down[other := (turn + later) % seats]:
            raise ValueError(
                say(
                    "Seat {seat} (counting from 0) has no face-down card, so it has no more "
                    "turns. Make it the closer (closer={seat}), or leave one of its cards face "
                    "down.",
                    seat=other,
                )
            )


def check_turn(
    mover: Grid,
    drawn: int | None,
    pending: str | None,
    starter: int | None,
    over: bool,
    rules: Rules,
) -> None:
    """Could the mover be at this point of a turn?"""
    opening = mover.count(DOWN) > 10
    if drawn is not None and (opening or over or pending):
        raise ValueError(
            say(
                "Nobody holds a drawn card during the opening, while a column awaits clearing, or "
                "after the round. Leave the drawn card out."
            )
        )
    if pending and (
        rules.must_clear or over or not is_triple(mover.columns[COLUMNS.index(pending)])
    ):
        raise ValueError(
            say(
                "Column {column} cannot await clear or keep: that takes three equal face-up cards "
                "in the mover's grid, and optional clearing. Leave pending out.",
                column=pending,
            )
        )
    if starter is not None and not opening:
        raise ValueError(
            say("starter is only for a round's opening. Leave it out, and say who moves with turn.")
        )


def check_playable(table: Sequence[Grid], totals: Sequence[int], over: bool, rules: Rules) -> None:
    """Could play go on with these columns and totals?"""
    for owner, grid in enumerate(table):
        if rules.must_clear and not over and any(map(is_triple, grid.columns)):
            raise ValueError(
                say(
                    "Seat {seat} (counting from 0) has a column of three equal cards, but "
                    "clearing is compulsory. Write that column as cleared, with . three times.",
                    seat=owner,
                )
            )
    if len(totals) != len(table):
        raise ValueError(say("totals needs one number for each of the {n} players.", n=len(table)))
    if max(totals) >= rules.target and not over:
        raise ValueError(
            say(
                "A total of {total} has reached the target of {target}, so the game would be "
                "over. Lower that total or raise the target.",
                total=max(totals),
                target=rules.target,
            )
        )
