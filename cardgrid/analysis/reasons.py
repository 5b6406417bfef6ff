"""Why a move is worth what it is, in one sentence made from the position's own numbers."""

from collections.abc import Mapping
from fractions import Fraction

from cardgrid import odds
from cardgrid.analysis.endgame import closes
from cardgrid.analysis.values import Value
from cardgrid.analysis.wording import in_words
from cardgrid.engine.grid import COLUMNS, DOWN, Cell
from cardgrid.engine.moves import CLEAR, DRAW, Move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, percent, say
from cardgrid.odds.turn import Means


def reasons(position: Position, goal: str, found: Mapping[Move, Value]) -> dict[Move, str]:
    """A sentence for each move of `found`, which has the best first."""
    facts, best = _Facts(position), next(iter(found))
    named = in_words(position, best)
    return {
        move: say(
            "{what}: {standing}.",
            what=facts.about(move, value),
            standing=_standing(goal, value, named, found[best].value - value.value, move == best),
        )
        for move, value in found.items()
    }


def amount(goal: str, size: float) -> str:
    """A gap between two values: "1.25 points", or "3.0% of the chance to win"."""
    if goal == "win":
        return say("{size} wins in 100", size=number(100 * size, 1))
    return say("{size} points", size=number(size, 2))


def shown(goal: str, value: float) -> str:
    """A value: a margin with its sign, or a chance."""
    return percent(value, 1) if goal == "win" else number(value, 2, signed=True)


def beside(column: tuple[Cell, ...]) -> str:
    """Where a face-down card of this column is: "beside a pair of 7s"."""
    faces = [number(card) for card in column if isinstance(card, int)]
    if not faces:
        return say("in an untouched column")
    if len(faces) == 1:
        return say("beside your {card}", card=faces[0])
    if faces[0] == faces[1]:
        return say("beside your pair of {card}s", card=faces[0])
    return say("beside your {a} and {b}", a=faces[0], b=faces[1])


def _standing(goal: str, value: Value, best: str, gap: float, is_best: bool) -> str:
    if is_best and goal == "win":
        return say("the best move, with a chance to win of {value}", value=shown(goal, value.value))
    if is_best:
        return say("the best move, for a margin of {value}", value=shown(goal, value.value))
    if gap < (0.0005 if goal == "win" else 0.005):
        return say("as good as “{best}”", best=best)
    return say("{gap} behind “{best}”", gap=amount(goal, gap), best=best)


class _Facts:
    """What can be counted about each move. A "total" is the mean of a grid turned up now."""

    def __init__(self, position: Position) -> None:
        self.position, self.grid = position, position.grid
        means = Means(position.unseen(), position.rules)
        totals = [means.grid(grid) for grid in position.grids]
        self.now = totals.pop(position.turn)
        self.rival, self.after = min(totals), odds.one_turn(position)

    def about(self, move: Move, value: Value) -> str:
        total = number(self.after[move], 1)
        if value.solved and self.position.closer is None:
            return say(
                "Ending the round now is doubled {doubled} of the time against the best reply",
                doubled=_chance(value.solved.doubled),
            )
        if value.solved and move is DRAW:
            return say(
                "Drawing can bring you to {total} points on average, and the closer is doubled "
                "{doubled} of the time",
                total=total,
                doubled=_chance(value.solved.doubled),
            )
        if value.solved:
            return say(
                "This leaves you {total} points on average, and the closer is doubled {doubled} "
                "of the time",
                total=total,
                doubled=_chance(value.solved.doubled),
            )
        if closes(self.position, move):
            return say(
                "This ends the round with about {total} points, against about {rival} for your "
                "best rival before their last turn",
                total=total,
                rival=number(self.rival, 1),
            )
        change = self._change(self.after[move] - self.now)
        if move is DRAW:
            return self._draw(change)
        if self.position.pending:
            card = self.grid[COLUMNS.index(self.position.pending)]
            if move is CLEAR:
                return say(
                    "Clearing turns the column's {points} points into 0 and leaves a {card} for "
                    "the next player",
                    points=number(3 * card),
                    card=number(card),
                )
            return say(
                "Keeping leaves three {card}s in your grid, out of the next player's reach",
                card=number(card),
            )
        return self._flip(move) if move.action == "flip" else self._place(move, change)

    def _change(self, points: Fraction) -> str:
        if abs(points) < 0.05:
            return say("leaves your expected total as it is")
        return say(
            "lowers your expected total by {by}"
            if points < 0
            else "raises your expected total by {by}",
            by=number(abs(points), 1),
        )

    def _draw(self, change: str) -> str:
        lower = odds.next_card(self.position).at_most(self.position.top - 1)
        return say(
            "A draw has a chance of {lower} to be lower than the discarded {top}, and its best "
            "use {change}",
            lower=_chance(lower),
            top=number(self.position.top),
            change=change,
        )

    def _flip(self, move: Move) -> str:
        column, hidden = self.grid.columns[move.slot % 4], odds.face_down(self.position)
        faces = [card for card in column if isinstance(card, int)]
        if len(set(faces)) == 1:
            match = _chance(hidden.get(faces[0], 0))
            return say(
                "This shows whether the card {beside} needs replacing (it is the same value "
                "{match} of the time)",
                beside=beside(column),
                match=match,
            )
        return say(
            "This turns up a card {beside}, worth {mean} on average",
            beside=beside(column),
            mean=number(hidden.mean, 1),
        )

    def _place(self, move: Move, change: str) -> str:
        card = self.position.top if self.position.drawn is None else self.position.drawn
        old = self.grid[move.slot]
        matches = self.grid.columns[move.slot % 4].count(card) - (old == card)
        facts = {"card": number(card), "change": change}
        if matches == 2:
            return say("This completes a column of {card}s and {change}", **facts)
        if matches == 1 and old != card:
            third = _chance(odds.next_card(self.position).get(card, 0))
            return say(
                "This {change} and makes a pair of {card}s, which a draw completes {third} of the "
                "time",
                third=third,
                **facts,
            )
        if old == DOWN:
            return say(
                "Putting the {card} on a face-down card, worth {mean} on average, {change}",
                mean=number(odds.face_down(self.position).mean, 1),
                **facts,
            )
        could_close = self.position.closer is None and self.grid.count(DOWN) == 1
        return say(
            "Putting the {card} in place of your {old} keeps the round going and {change}"
            if could_close
            else "Putting the {card} in place of your {old} {change}",
            old=number(old),
            **facts,
        )


def _chance(chance: float | Fraction) -> str:
    """A percentage that is 0 or 100 only when that is so."""
    if 0 < chance < 0.005:
        return say("under {chance}", chance=percent(0.01))
    return say("over {chance}", chance=percent(0.99)) if 0.995 <= chance < 1 else percent(chance)
