"""Why one move beats another, in one sentence: the gap, its error, and its cause."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardgrid.analysis.causes import Cause, Causes
from cardgrid.analysis.chance import kind_of
from cardgrid.analysis.endgame import closes
from cardgrid.analysis.values import Value, gap_error
from cardgrid.analysis.wording import amount, in_words, is_clear, is_you, likelihood
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, phrase, say

# What a move does, for each kind of cause. Its subject is "it", "which" or "a better move".
DEEDS = {
    "points": phrase("leaves the grid {points} lower on average"),
    "column": phrase("completes a column of {card}s"),
    "third card": phrase("hands a third {card} {to_next}"),
    "second card": phrase("hands a second {card} {to_next}, for a pair"),
    "low card": phrase("offers the {card} {to_next}"),
    "useless card": phrase("offers only the {card} {to_next}"),
    "pair": phrase("makes a pair of {card}s"),
    "broken pair": phrase("breaks up the pair of {card}s"),
    "hurry": phrase("brings the end of the round nearer while in the lead"),
    "haste": phrase("brings the end of the round nearer while not in the lead"),
    "close ahead": phrase("ends the round while in the lead"),
    "close": phrase("ends the round before the others can improve"),
    "early close": phrase("ends the round while there is more to gain by playing on"),
    "doubled": phrase("ends the round, and is doubled {chance} of the time"),
    "more doubled": phrase("is doubled {chance} of the time, against {otherwise}"),
    "closer doubled": phrase("gets {closer} doubled {chance} of the time, against {otherwise}"),
    "look": phrase("shows a hidden card, in time to replace it if it is high"),
    "look after a draw": phrase("earns a look at a hidden card if the one drawn is no use"),
    "better look": phrase("looks where knowing is worth more, {where}"),
    "totals": phrase("suits the game's totals, though it gains no points on average"),
}


class Reasons:
    """The reasons in one position. `found` has the best move first; `names` are the players'."""

    def __init__(
        self, position: Position, goal: str, found: Mapping[Move, Value], names: Sequence[str] = ()
    ) -> None:
        self.position, self.goal, self.found, self.names = position, goal, found, names
        self.best, self._causes = next(iter(found)), Causes(position, goal, found)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its causes are left out: they hold the expert's whole network."""
        return Reasons, (self.position, self.goal, self.found, self.names)

    def gap(self, move: Move, other: Move) -> tuple[float, float]:
        """How far `move` is ahead of `other`, and half a 95% interval of that."""
        a, b = self.found[move], self.found[other]
        return round(a.value - b.value, 10) + 0.0, gap_error(self.position, self.goal, a, b)

    def cause(self, move: Move, other: Move) -> Cause | None:
        """What decides between two moves. A gap within its error has no cause."""
        gap, error = self.gap(move, other)
        if not is_clear(self.goal, abs(gap), error):
            return None
        return self._causes.between(*((move, other) if gap > 0 else (other, move)))

    def alternative(self) -> Move | None:
        """The move to compare the best with: the next that is really different, if there is one.

        The same idea in another place is different only if it is clearly worse. With a card in
        hand that could end the round, the alternative to playing on is to end it.
        """
        position, best = self.position, self.best
        others = [m for m in self.found if kind_of(position, m) != kind_of(position, best)]
        different = [
            move
            for move in others
            if self._idea(move) != self._idea(best) or is_clear(self.goal, *self.gap(best, move))
        ]
        if position.drawn is not None and not closes(position, best):
            different = [move for move in others if closes(position, move)] or different
        return next(iter(different or others), None)

    def why(self, move: Move, other: Move | None = None) -> str:
        """`move` against `other`: by default the best, or for the best its `alternative`."""
        other = other or (self.alternative() if move == self.best else self.best)
        if other is None:
            return say("Every choice comes to the same here.")
        cause = self.cause(move, other)
        sentence = self._comparison(move, other, cause)
        if not (cause and "doubled" in cause.kind):
            sentence += self._risk(move, other)
        return sentence + "."

    def clue(self, move: Move) -> str:
        """What makes `move` worse than the best, without naming the best; or nothing."""
        if not (cause := self.cause(move, self.best)):
            return ""
        return say(
            "It {deed}." if cause.move == move else "A better move {deed}.",
            deed=self._deed(cause, self.best if cause.move == move else move),
        )

    def _idea(self, move: Move) -> tuple[object, ...]:
        return move.action, self.position.grid[move.slot] if move.cell else None

    def _comparison(self, move: Move, other: Move, cause: Cause | None) -> str:
        (gap, error), named = self.gap(move, other), in_words(self.position, other)
        if not gap:
            return self._level(move, other)
        standing = say(
            "{gap} ahead of “{other}”" if gap > 0 else "{gap} behind “{other}”",
            gap=amount(self.goal, abs(gap), error),
            other=named,
        )
        standing = standing if error else say("Exactly {standing}", standing=standing)
        if cause and cause.move == move:
            return say(
                "{standing}, partly because it {deed}"
                if cause.partly
                else "{standing}, because it {deed}",
                standing=standing,
                deed=self._deed(cause, other),
            )
        if cause:
            return say(
                "{standing}, which among other things {deed}"
                if cause.partly
                else "{standing}, which {deed}",
                standing=standing,
                deed=self._deed(cause, move),
            )
        return say(
            "{standing}, with no one cause standing out"
            if is_clear(self.goal, abs(gap), error)
            else "{standing}: too close to call",
            standing=standing,
        )

    def _level(self, move: Move, other: Move) -> str:
        named = in_words(self.position, other)
        if kind_of(self.position, move) == kind_of(self.position, other):
            return say("The same as “{other}”", other=named)
        if self.goal == "win" and self.found[move].value in (0, 1) and not self.found[move].error:
            return say(
                "A sure win, as is “{other}”"
                if self.found[move].value
                else "No chance to win is left, with this or with “{other}”",
                other=named,
            )
        return say("As good as “{other}”", other=named)

    def _deed(self, cause: Cause, against: Move) -> str:
        position = self.position
        following = self._name((position.turn + 1) % len(position.grids))
        return say(
            DEEDS[cause.kind],
            card=number(cause.card),
            points=amount("margin", cause.points, digits=1 if cause.points >= 0.1 else 2),
            to_next=say("to {name}", name=following) if following else say("to the next player"),
            closer=self._name(position.closer) or say("the closer"),
            chance=self._doubled(cause.move),
            otherwise=likelihood(self.found[against].doubled or 0.0),
            where=self._where(cause.move),
        )

    def _risk(self, move: Move, other: Move) -> str:
        """The chance of doubling, where the round is ending."""
        if not (chance := self._doubled(move) or self._doubled(other)):
            return ""
        otherwise, closed = self._doubled(other), self.position.closer is not None
        if otherwise not in ("", chance):  # one figure alone could be taken for the other move's
            said = (
                phrase("({closer} is doubled {chance} of the time this way, against {otherwise})")
                if closed
                else phrase(
                    "(closing this way is doubled {chance} of the time, against {otherwise})"
                )
            )
        elif closed:
            said = phrase("({closer} is doubled {chance} of the time)")
        elif self._doubled(move):
            said = phrase("(closing this way is doubled {chance} of the time)")
        else:
            said = phrase("(closing now is doubled {chance} of the time)")
        closer = self._name(self.position.closer) or say("the closer")
        return " " + say(said, closer=closer, chance=chance, otherwise=otherwise)

    def _doubled(self, move: Move) -> str:
        value = self.found[move]
        return "" if value.doubled is None else likelihood(value.doubled, value.doubled_error)

    def _where(self, move: Move) -> str:
        faces = [c for c in self.position.grid.columns[move.slot % 4] if isinstance(c, int)]
        if not faces:
            return say("in an untouched column")
        a, b = number(faces[0]), number(faces[-1])
        if len(faces) == 1:
            return say("beside the {a}", a=a)
        return say("beside the pair of {a}s" if a == b else "beside the {a} and the {b}", a=a, b=b)

    def _name(self, seat: int | None) -> str:
        """A rival's name, if there is one: "You" is not."""
        name = self.names[seat] if self.names and seat is not None else ""
        return "" if is_you(name) else name
