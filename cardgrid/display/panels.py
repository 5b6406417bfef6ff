"""The panels beside the cards, as plain data: the odds and the score sheet.

A panel is a title and blocks, such as those of `text`, `facts`, `bars` and `sheet`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from cardgrid import odds
from cardgrid.analysis.wording import is_you, seat_label
from cardgrid.display.card_art import css_colour
from cardgrid.display.scene import (
    Bar,
    Bars,
    Block,
    Button,
    Buttons,
    Facts,
    Mark,
    Panel,
    Scale,
    Sheet,
    Text,
)
from cardgrid.engine.game import Game
from cardgrid.engine.grid import COLUMNS, DOWN
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, percent, say, say_as
from cardgrid.odds.cards import drawable, one_pool
from cardgrid.odds.forgotten import forgets_discards

MOST_LABELS = 16  # more bars than this have no room for a figure each


def panel(title: str, *blocks: Block) -> Panel:
    return {"title": title, "blocks": list(blocks)}


def text(words: str, *, strong: bool = False) -> Text:
    return {"kind": "text", "text": words, "strong": strong}


def buttons(row: Iterable[Button], label: str = "") -> Buttons:
    return {"kind": "buttons", "buttons": list(row), "label": label}


def choices(rows: Iterable[Button]) -> Buttons:
    """Buttons with long labels, one under the other."""
    return {"kind": "choices", "buttons": list(rows)}


def scale(worst: str, best: str) -> Scale:
    """The colours of a heat map, between the names of its two ends."""
    return {"kind": "scale", "ends": [worst, best]}


def facts(rows: Iterable[tuple[str, str]]) -> Facts:
    """Lines of a label and its figure."""
    return {"kind": "facts", "rows": [list(row) for row in rows]}


def bars(label: str, columns: Iterable[Bar]) -> Bars:
    """A small chart. `label` tells it to a screen reader."""
    return {"kind": "bars", "label": label, "bars": list(columns)}


def sheet(head: Sequence[str], rows: Iterable[Sequence[str]]) -> Sheet:
    """A table whose first column names the rows, and whose last one stands out."""
    return {"kind": "sheet", "head": list(head), "rows": [list(row) for row in rows]}


def score_sheet(game: Game) -> Panel:
    rows = [
        [seat_label(name)]
        + [
            number(ended.scores[seat]) + ("*" if ended.doubled and ended.closer == seat else "")
            for ended in game.rounds
        ]
        + [number(game.totals[seat])]
        for seat, name in enumerate(game.players)
    ]
    rounds = [str(n + 1) for n in range(len(game.rounds))]
    blocks: list[Block] = [
        sheet([say("Round" if rounds else "Player"), *rounds, say("Total")], rows)
    ]
    if any(ended.doubled for ended in game.rounds):
        blocks.append(text(say("* doubled")))
    return panel(
        say("Score sheet (game ends at {target})", target=number(game.rules.target)), *blocks
    )


def odds_panels(position: Position, seat: int, name: str) -> list[Panel]:
    """The exact odds of the cards, and those of one seat's grid."""
    unseen = position.unseen()
    counts = panel(
        say("Cards not yet seen: {n}", n=number(unseen.total())), _counts(unseen, position)
    )
    if forgets_discards(position):
        note = say(
            "Cards are missing from the discards, such as those of a cleared column. "
            "These odds suppose them forgotten, and count them as unseen."
        )
        counts["blocks"].append(text(note, strong=True))
    return [
        counts,
        _next_card(position),
        _total(position, seat, name),
        *_pairs(position, seat),
    ]


def one_turn_marks(position: Position) -> dict[Move, Mark]:
    """Each move's `one_turn` value. The opening flips are all worth the same, and get none."""
    if position.over or position.opening:
        return {}
    figures = {move: number(value, 1) for move, value in odds.one_turn(position).items()}
    return {
        move: Mark(figure, say("Mean score {n}, looking one turn ahead", n=figure))
        for move, figure in figures.items()
    }


def one_turn_legend() -> Panel:
    words = say(
        "Your mean score if you play there, looking only one turn ahead. It ignores your rivals "
        "and doubling, so the lowest is not always the best move."
    )
    return panel(say("Small numbers on the cards"), text(words))


def _counts(cards: Counter[int], position: Position) -> Bars:
    deck, most = position.rules.deck, max(cards.values(), default=1)
    columns = [Bar(height=cards[v] / most, colour=css_colour(v, deck)) for v in deck]
    for column, value in zip(columns, deck, strict=True):
        if len(deck) <= MOST_LABELS:
            column.update({"over": number(cards[value]), "under": number(value)})
        elif value in (min(deck), max(deck)):
            column["under"] = number(value)
    listed = (say("card {card}: {n} left", card=number(v), n=number(cards[v])) for v in deck)
    return bars(say("; ").join(listed), columns)


def _next_card(position: Position) -> Panel:
    card = odds.next_card(position)
    below = percent(card.at_most(position.top - 1), 1)
    rows = [
        (say("Mean"), number(card.mean, 2)),
        (say("Lower than the discard ({card})", card=number(position.top)), below),
    ]
    if one_pool(position):
        title = say(
            "Next card drawn (some discards forgotten)"
            if forgets_discards(position)
            else "Next card drawn (exact odds)"
        )
        return panel(title, facts(rows))
    return panel(
        say("Next card: a reshuffled discard"), _counts(drawable(position), position), facts(rows)
    )


def _total(position: Position, seat: int, name: str) -> Panel:
    total = odds.grid_total(position, seat)
    low, high = total.quantile(0.1), total.quantile(0.9)
    inside = percent(total.at_most(high) - total.at_most(low - 1))
    between = say("From {low} to {high}", low=number(low), high=number(high))
    chances = {value: float(chance) for value, chance in total.items()}
    return panel(
        say(
            "Your score if turned up now" if is_you(name) else "{name}: score if turned up now",
            name=name,
        ),
        _histogram(chances, low, high, f"{between}: {inside}"),
        facts([(say("Mean"), number(total.mean, 1)), (between, inside)]),
    )


def _histogram(chances: Mapping[int, float], low: int, high: int, label: str) -> Bars:
    """The likely values, with those from `low` to `high` in a stronger colour."""
    peak = max(chances.values())
    visible = [value for value, chance in chances.items() if chance > peak / 50]
    first, last = min(*visible, low) - 2, max(*visible, high) + 2
    step = (last - first) // 100 + 1
    starts = range(first, last + 1, step)
    heights = [sum(chances.get(start + i, 0) for i in range(step)) for start in starts]
    columns: Iterable[Bar] = (
        {
            "height": round(height / max(heights), 3),
            "pale": not low - step < start <= high,
            "under": next((number(v) for v in (low, high) if start <= v < start + step), ""),
        }
        for start, height in zip(starts, heights, strict=True)
    )
    return bars(label, columns) | {"dense": True}


def _pairs(position: Position, seat: int) -> list[Panel]:
    """For each column with two equal cards: the chance to draw the third, or to hold it already."""
    rows = []
    for letter, column in zip(COLUMNS, position.grids[seat].columns, strict=True):
        for value in {card for card in column if isinstance(card, int) and column.count(card) == 2}:
            hidden = percent(odds.face_down(position)[value], 1) if DOWN in column else "–"
            name = say("{column}: two {card}s", column=letter, card=number(value))
            rows.append([name, hidden, percent(odds.next_card(position)[value], 1)])
    head = [say("Column"), say_as("a narrow column", "Face down"), say("Next draw")]
    return [panel(say("Chance to complete a pair"), sheet(head, rows))] if rows else []
