"""The coach of a board: the hint, the cards' figures and the tutor. It only sees positions."""

from collections.abc import Sequence

from cardgrid.analysis.advice import Advice, advise, cautions, reasons_of
from cardgrid.analysis.values import GOALS, known_goal, untrained_note
from cardgrid.analysis.wording import in_words
from cardgrid.display import advice_scene, panels
from cardgrid.display.scene import (
    Button,
    Mark,
    Panel,
    Scene,
    button,
)
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import say, say_as
from cardgrid.widgets.board import keys_help


class Coach:
    """Its board lets it `watch` each position, and passes it the action "coach"."""

    def __init__(self, goal: str = "margin", tutor: bool = False) -> None:
        self.goal, self.tutor, self.heat = known_goal(goal), bool(tutor), False
        self.hinted = False
        self.figures = False  # the one-turn figures, which share the cards with the heat map
        self.doubted: Move | None = None  # the move that the tutor is asking about
        self._position: Position | None = None
        self._names: Sequence[str] = ()
        self._found: dict[str, Advice | str] = {}  # by goal: the advice, or why there is none
        self._rolled: set[str] = set()  # the goals for which rollouts have been asked

    def watch(self, position: Position | None, names: Sequence[str] = ()) -> None:
        """Advise on this position from now on, or on none. `names` are its players'."""
        self._names = names
        if position != self._position:
            self._position, self._found, self._rolled = position, {}, set()
            self.hinted, self.doubted = False, None

    def answer(self, choice: str) -> Move | None:
        """Obey one of the coach's buttons. Returns the move, if one is now to be played."""
        if choice in GOALS:
            self.goal, self.doubted = choice, None
        elif choice == "hint":
            self.hinted = not self.hinted
        elif choice == "heat":
            self.heat, self.figures = not self.heat, False
        elif choice == "figures":
            self.figures, self.heat, self.hinted = not self.figures, False, False
        elif choice == "tutor":
            self.tutor, self.doubted = not self.tutor, None
        elif choice == "rollouts":
            self._consult(rollouts=True)
            self._rolled.add(self.goal)
        else:
            move, self.doubted = self.doubted, None
            return move if choice == "anyway" else None
        return None

    def allows(self, move: Move) -> bool:
        """May this move be played at once? If not, the tutor asks about it."""
        advice = self._advice() if self.tutor else None
        self.doubted = move if advice and advice_scene.costly(advice, move) else None
        return self.doubted is None

    def _advice(self) -> Advice | None:
        if self.goal not in self._found:
            self._consult()
        found = self._found.get(self.goal)
        return found if isinstance(found, Advice) else None

    def _consult(self, rollouts: bool = False) -> None:
        if self._position is not None:
            try:
                self._found[self.goal] = advise(self._position, self.goal, rollouts)
            except ValueError as error:  # the expert's files are missing or damaged
                self._found[self.goal] = say(
                    "The coach cannot help, but you can play on. {why}", why=error
                )

    # The scene

    def tools(self, enabled: bool) -> list[Button]:
        """The buttons that a turn needs."""
        hint = button("coach", say("Hint"), value="hint", shortcut=say_as("key for a hint", "H"))
        figures = button("coach", say("Figures"), value="figures", pressed=self.figures)
        return [
            hint | {"pressed": self.hinted, "enabled": enabled},
            figures | {"hint": say("Figures on the cards")},
        ]

    def ticks(self) -> list[Button]:
        """The settings, for a menu."""
        winning = self.goal == "win"
        aim = "margin" if winning else "win"
        return [
            button("coach", say("Heat map"), value="heat", pressed=self.heat),
            button("coach", say("Tutor"), value="tutor", pressed=self.tutor),
            button("coach", say("Advise on winning the game"), value=aim, pressed=winning),
        ]

    @property
    def _on_show(self) -> Advice | None:
        return self._advice() if self.heat or self.hinted else None

    def marks(self) -> dict[Move, Mark]:
        """The heat map or the hint's star, if either is on show."""
        if not (advice := self._on_show):
            return {}
        return advice_scene.heat_marks(advice) if self.heat else advice_scene.hint_mark(advice)

    def panels(self, rollouts: bool = False) -> list[Panel]:
        """The hint, and the key to the heat map. With `rollouts`, a button offers them."""
        advice = self._on_show
        if advice is None:
            trouble = self._trouble()
            return [panels.panel(say("Coach"), panels.text(trouble))] if trouble else []
        shown = []
        if self.hinted:
            title, why, *notes = self._hint(advice)
            shown.append(
                panels.panel(title, panels.text(why, strong=True), *map(panels.text, notes))
            )
        if self.heat:
            shown.append(self._key(advice))
        open_ended = any(verdict.doubled is None for verdict in advice.values())
        if rollouts and open_ended and self.goal not in self._rolled:
            offer = button("coach", say("Play out the close calls"), value="rollouts")
            shown[0]["blocks"].append(panels.buttons([offer]))
        return [shown[0] | {"lead": True}, *shown[1:]]

    def speech(self) -> Scene:
        """What the coach changes in the words under the cards."""
        scene: Scene = {}
        if self.hinted and (advice := self._advice()):
            lines = self._hint(advice)
            scene = {"last": lines[0], "aside": " ".join(lines[1:]), "hinted": True}
        elif trouble := self._trouble():
            scene = {"aside": trouble}
        if self.doubted and (advice := self._advice()):
            scene = _question(advice, self.doubted, self._names) | scene | {"aside": ""}
        return scene

    def _trouble(self) -> str:
        if (self.heat or self.hinted or self.tutor) and not self._advice():
            return str(self._found.get(self.goal, ""))
        return ""

    def _hint(self, advice: Advice) -> list[str]:
        """The move, its one sentence, and a warning where one is due."""
        title = say("Hint: {move}.", move=in_words(advice.position, advice.best))
        reasons = reasons_of(advice, self._names)
        notes = cautions(advice.position, advice.goal, reasons.found.values())
        if self.goal in self._rolled:
            notes = self._notes(advice)
        return [title, reasons.why(advice.best), *([] if self.heat else notes)]

    def _key(self, advice: Advice) -> Panel:
        """What the heat map means, and how far to trust it."""
        sure = advice_scene.certainty(self.goal, advice[advice.best])
        if rival := advice_scene.rival_move(advice):
            sure += " " + say("About as good: {move}.", move=in_words(advice.position, rival))
        goals = (
            button(
                "coach",
                say("Chance to win" if goal == "win" else "Margin"),
                value=goal,
                pressed=goal == self.goal,
            )
            for goal in GOALS
        )
        return panels.panel(
            say("Heat map"),
            *advice_scene.legend(advice),
            *map(panels.text, (sure, *self._notes(advice))),
            panels.buttons(goals),
        )

    def _notes(self, advice: Advice) -> list[str]:
        notes = advice_scene.warnings(advice)
        if self.goal in self._rolled and not any(verdict.rollouts for verdict in advice.values()):
            notes.append(
                say(
                    "Playing this position out would take too long here, so the values are "
                    "unchanged."
                )
            )
        return notes


def coached_help() -> str:
    """The keys of a board that has a coach."""
    return keys_help() + " " + say("H gives a hint.")


def _question(advice: Advice, move: Move, names: Sequence[str]) -> Scene:
    """The tutor names the cost and its cause, and leaves the better move to be found."""
    cost = say(
        "To {move} costs {cost} against the best move."
        if advice[move].cost_error
        else "To {move} costs {cost} on average against the best move (exact).",
        move=in_words(advice.position, move),
        cost=advice_scene.cost(advice, move),
    )
    unplayed = say("Nothing is played yet, and no card has been shown.")
    return {
        "headline": say("Are you sure?"),
        "prompt": f"{cost} {reasons_of(advice, names).clue(move)}".strip(),
        "last": " ".join(filter(None, (unplayed, untrained_note(advice.position, advice.goal)))),
        "buttons": [
            button("coach", say("Think again"), value="think", primary=True),
            button("coach", say("Play it anyway"), value="anyway"),
        ],
        "focus": "buttons",
    }
