"""Stepping back and forward through the game so far."""

from cardgrid.display.clicks import Moment
from cardgrid.display.scene import (
    Scene,
    button,
)
from cardgrid.engine.game import Game, steps
from cardgrid.i18n import say
from cardgrid.widgets.play import Play, flights


class Replay:
    """While it is `on`, its table shows a past moment and the game waits."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._film: list[Moment] = []
        self._frame = 0

    @property
    def on(self) -> bool:
        return bool(self._film)

    @property
    def shown(self) -> Moment:
        return self._film[self._frame] if self.on else self._play.now

    def toggle(self) -> None:
        self._film, self._frame = [] if self.on else _film(self._play.game), 0
        self._play.epoch += 1

    def stop(self) -> None:
        self._film = []

    def seek(self, frame: int) -> None:
        self._frame = max(0, min(frame, len(self._film) - 1))

    def step(self, frames: int) -> None:
        before = self._frame
        self.seek(before + frames)
        if self._frame > before and (last := self.shown.last):
            self._play.flights = flights(*last, lifted=False)

    @property
    def can_resume(self) -> bool:
        """Could play go on from here? A real game has no cards to deal."""
        return self._frame < len(self._film) - 1 and self._play.game.seed is not None

    def from_here(self) -> Moment:
        """The game with every move after the one on show taken back."""
        game, shown = self._play.game, self.shown
        for _ in game.history[len(shown.game.history) :]:
            game = game.undo()
        return Moment(game, shown.resting)

    def controls(self, prompt: str) -> Scene:
        """What a replay changes in a scene that has this prompt."""
        frame, last = self._frame, len(self._film) - 1
        place = say("Replay: step {n} of {last}.", n=frame, last=last)
        return {
            "prompt": prompt or place,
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
            ],
        }


def _film(game: Game) -> list[Moment]:
    """Every moment of a game so far, each round's end and each new deal included."""
    story = steps(game)
    moments = [Moment(story[0][0] if story else game)]
    for _, _, after in story:
        moments.append(Moment.after(after))
        if moments[-1].resting and not after.over and after is not game:
            moments.append(Moment(after))
    return moments
