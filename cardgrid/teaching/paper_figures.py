"""The deck and a position as plain tables, which suit a black-and-white printer."""

import ast
from collections.abc import Iterable

from cardgrid.engine.grid import COLUMNS, DOWN, GONE, Cell, Grid
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DECK, Rules
from cardgrid.i18n import number, say


def deck_table() -> str:
    values = _row(say("Value"), map(number, DECK), say("In all"))
    counts = _row(say("Cards"), map(number, DECK.values()), number(sum(DECK.values())))
    return f'<table class="deck">{values}{counts}</table>'


def position_in(text: str) -> Position | None:
    """The position whose `repr` is `text`, if it is one. Nothing in the text is run."""
    try:
        found = _built(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, TypeError):
        return None
    return found if isinstance(found, Position) else None


def position_tables(position: Position) -> str:
    names = [say("Player {n}", n=seat + 1) for seat in range(len(position.grids))]
    facts = [say("Discards, the top one last: {cards}.", cards=_listed(position.discard))]
    if position.drawn is not None:
        facts.append(say("Card drawn: {card}.", card=number(position.drawn)))
    if position.closer is not None:
        facts.append(say("{name} has ended the round.", name=names[position.closer]))
    if any(position.totals):
        facts.append(say("Totals, in order of seats: {totals}.", totals=_listed(position.totals)))
    if not position.over:
        facts.append(say("{name} is to play.", name=names[position.turn]))
    grids = "".join(map(_grid, names, position.grids))
    return f'<figure class="position"><div>{grids}</div><p>{" ".join(facts)}</p></figure>'


def _built(node: ast.expr) -> object:
    if not isinstance(node, ast.Call):
        return ast.literal_eval(node)
    kinds = {"Position": Position, "Rules": Rules}
    if ast.unparse(node.func) not in kinds:
        raise ValueError
    return kinds[ast.unparse(node.func)](**{str(k.arg): _built(k.value) for k in node.keywords})


def _grid(name: str, grid: Grid) -> str:
    head = "".join(f"<th>{column}</th>" for column in ("", *COLUMNS))
    rows = "".join(
        f"<tr><th>{row + 1}</th>{''.join(map(_card, grid[4 * row : 4 * row + 4]))}</tr>"
        for row in range(3)
    )
    return f'<table class="grid"><caption>{name}</caption><tr>{head}</tr>{rows}</table>'


def _card(card: Cell) -> str:
    if isinstance(card, int):
        return f"<td>{number(card)}</td>"
    return {DOWN: '<td class="down">?</td>', GONE: '<td class="gone"></td>'}[card]


def _row(heading: str, cells: Iterable[str], last: str) -> str:
    return (
        f"<tr><th>{heading}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}<th>{last}</th></tr>"
    )


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(number, numbers))
