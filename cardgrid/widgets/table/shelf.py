"""The games that a table can go back to: those that it set aside, and those that were saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from cardgrid.analysis.wording import seat_label, turn_of, when
from cardgrid.display.clicks import Moment
from cardgrid.display.scene import Dialog, Scene, button
from cardgrid.engine.game import Game
from cardgrid.i18n import number, say
from cardgrid.widgets import seats
from cardgrid.widgets.autosave import MOST_OF_A_TABLE, Autosave, Saved
from cardgrid.widgets.forms import dialog, field, group
from cardgrid.widgets.play import Bot, Play

MOST_LISTED = 20


@dataclass(frozen=True)
class Shelved:
    moment: Moment
    bots: Sequence[Bot | None]
    file: Saved | None = None
    warning: str = ""  # of a bot that is not to be had


class Shelf:
    """Every change of game at a table passes through `put`, so that none is lost."""

    def __init__(self, play: Play, autosave: Autosave) -> None:
        self._play, self._autosave = play, autosave
        self._own_bots = play.bots  # those that the cell gave, which no file can hold
        self._aside: list[Shelved] = []  # the newest first
        self._listed: list[Shelved] = []  # in the form
        saved = autosave.latest()
        # The offer to continue stands until the person has chosen.
        self.offer = self._from_file(saved) if saved and saved.game != play.game else None
        self.just_left: Shelved | None = None  # until the person plays on

    def resume(self) -> str:
        """Take up the table's own last game unasked, writing nothing. Returns any warning."""
        last = self.offer
        if not (last and last.file and self._autosave.owns(last.file)):
            return ""
        self._seat(last)
        return last.warning

    def put(self, game: Shelved) -> None:
        """Set the table's game aside, and play this one."""
        play, autosave, offered = self._play, self._autosave, self.offer
        if play.game.history and not autosave.safe:
            autosave.keep(play.game, seats.names_of(play.bots))
        left = Shelved(Moment(play.game, play.now.resting), play.bots, autosave.file)
        if not play.game.history:
            autosave.drop()
        self._aside = [left, *(each for each in self._aside if each is not game)][:MOST_OF_A_TABLE]
        self._seat(game)
        self.just_left = left if game is not offered and game is not self.just_left else None

    def _seat(self, game: Shelved) -> None:
        self._play.bots, self.offer = tuple(game.bots), None
        self._play.go(game.moment)
        self._autosave.go_on_from(game.file)

    def _from_file(self, saved: Saved) -> Shelved:
        bots, warning = seats.found(saved.seats, (*self._own_bots, *self._play.bots))
        return Shelved(Moment.after(saved.game), bots, saved, warning)

    def form(self) -> Dialog:
        """A choice among the games that were begun."""
        on_file = map(self._from_file, islice(self._autosave.games(), MOST_LISTED))
        self._listed = []
        for each in (*self._aside, *on_file):
            seen = [self._play.game, *(other.moment.game for other in self._listed)]
            if each.moment.game.history and each.moment.game not in seen:
                self._listed.append(each)
        if not self._listed:
            return dialog(say("Earlier games"), [group(title=say("There is no other game yet."))])
        options = [[str(n), described(each.moment.game)] for n, each in enumerate(self._listed)]
        games = field("select", "game", say("Game"), "0", options=options)
        kept = say("The game on the table will be kept here too.")
        reopen = button("reopen", say("Open"), value="listed", primary=True)
        return dialog(say("Earlier games"), [group(games, title=kept)], reopen)

    def chosen(self, which: str, listed: str) -> Shelved | None:
        """The game that a button asks for. A second view may ask for one that has gone."""
        if which == "listed":
            return {str(n): each for n, each in enumerate(self._listed)}.get(listed)
        return self.offer if which == "offer" else self.just_left

    def question(self) -> Scene:
        """What the offer changes in the words under the cards."""
        if not self.offer:
            return {}
        game = self.offer.moment.game
        again = say("Reopen it" if game.over else "Continue")
        return {
            "headline": say("Reopen your last game?" if game.over else "Continue your last game?"),
            "prompt": described(game) + ".",
            "last": say("Or play the cards that are on the table."),
            "buttons": [
                button("reopen", again, value="offer", primary=True),
                button("decline", say("No, thanks")),
            ],
            "focus": "buttons",
        }


def described(game: Game) -> str:
    """Enough to know a game again, and nothing that is face down."""
    totals = " · ".join(
        say("{player}: {total}", player=seat_label(name), total=number(total))
        for name, total in zip(game.players, game.totals, strict=True)
    )
    if not game.over and Moment.after(game).resting:
        return say("End of round {round} ({totals})", round=len(game.rounds), totals=totals)
    if game.over:
        return say("Finished in round {round} ({totals})", round=len(game.rounds), totals=totals)
    return f"{when(len(game.rounds) + 1, turn_of(game))} ({totals})"
