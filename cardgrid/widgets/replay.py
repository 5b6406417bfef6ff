"""A playing board that can also step back and forward through the game so far."""

from cardgrid.display.moment import Moment, film
from cardgrid.display.view import Scene, button
from cardgrid.i18n import say
from cardgrid.widgets.board import Message
from cardgrid.widgets.playing import Playing, flights


class Replaying(Playing):
    _film: tuple[Moment, ...] = ()  # empty unless a replay is on
    _frame = 0

    @property
    def _shown(self) -> Moment:
        return self._film[self._frame] if self._film else self._now

    @property
    def _halted(self) -> bool:
        return bool(self._film) or super()._halted

    def _on_replay(self, _: Message) -> None:
        self._film, self._frame = () if self._film else tuple(film(self.game)), 0
        self._epoch += 1

    def _on_seek(self, message: Message) -> None:
        self._frame = max(0, min(message["value"], len(self._film) - 1))

    def _on_step(self, message: Message) -> None:
        before = self._frame
        self._on_seek({"value": before + message["value"]})
        if self._frame > before and (last := self._shown.last):
            self._flights = flights(*last, lifted=False)

    def _on_resume(self, _: Message) -> None:
        """Take back every move after the one on show."""
        game, moves = self.game, len(self._shown.game.history)
        for _move in game.history[moves:]:
            game = game.undo()
        self._go(Moment(game, self._shown.resting))
        self._film = ()

    def _compose(self) -> Scene:
        scene = super()._compose()
        if not self._film:
            return scene
        frame, last = self._frame, len(self._film) - 1
        place = say("Replay: step {n} of {last}.", n=frame, last=last)
        return scene | {
            "prompt": scene["prompt"] or place,
            "focus": "buttons",
            "slider": {
                "action": "seek",
                "label": say("Replay"),
                "value": frame,
                "most": last,
            },
            "buttons": [
                button("step", "‹", value=-1, hint=say("One move back"), enabled=frame > 0),
                button("step", "›", value=1, hint=say("One move forward"), enabled=frame < last),
                button("resume", say("Play from here"), enabled=frame < last),
            ],
        }
