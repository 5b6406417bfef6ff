"""A playing board with a coach beside it."""

from collections.abc import Mapping

from cardgrid.display import panels
from cardgrid.display.moment import Moment
from cardgrid.display.view import Mark, Scene
from cardgrid.engine.moves import Move
from cardgrid.widgets.board import Message
from cardgrid.widgets.coach import Coach
from cardgrid.widgets.replay import Replaying


class Coached(Replaying):
    _coach: Coach

    @property
    def _advisable(self) -> bool:
        return not (self.position.over or self._bot)

    def _answer(self, message: Message) -> None:
        if message["action"] != "coach":
            self._coach.doubted = None
        super()._answer(message)

    def _attempt(self, move: Move) -> None:
        if self._coach.allows(move):
            super()._attempt(move)

    def _on_coach(self, message: Message) -> None:
        if message["value"] == "think" and self._coach.doubted:
            self._now = Moment(self.game)
        if move := self._coach.answer(message["value"]):
            self._play(move)

    def _compose(self) -> Scene:
        self._coach.watch(self.position if self._advisable else None)
        return super()._compose() | self._coach.speech()

    def _marks(self) -> Mapping[Move, Mark]:
        return self._coach.marks() or super()._marks()

    def _panels(self) -> list[Scene]:
        legend = [panels.one_turn_legend()] if self._coach.marks() else []
        return [*self._coach.panels(), *(each for each in super()._panels() if each not in legend)]
