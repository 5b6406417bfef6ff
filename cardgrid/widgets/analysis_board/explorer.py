"""The half of the analysis board that sets up any position, asks about it and tries moves."""

from collections.abc import Callable, Mapping, Sequence

from cardgrid.analysis.chance import shown_by
from cardgrid.analysis.which_card import Flips, which_card
from cardgrid.analysis.wording import in_words, is_you
from cardgrid.display import card_scene, narration, panels, which_card_scene
from cardgrid.display.clicks import Moment, card_key
from cardgrid.display.scene import (
    Button,
    Mark,
    Menu,
    Message,
    Panel,
    Scene,
    button,
)
from cardgrid.engine.grid import FRESH
from cardgrid.engine.moves import DRAW, IllegalMove, Move
from cardgrid.engine.position import Position
from cardgrid.engine.turns import advance, legal, reveals
from cardgrid.i18n import say
from cardgrid.odds.forgotten import cleared_columns, forgets_discards
from cardgrid.widgets.analysis_board import drafts
from cardgrid.widgets.analysis_board.editor import Editor
from cardgrid.widgets.analysis_board.questions import palette, remark
from cardgrid.widgets.coach import Coach


class Explorer:
    """It holds an editor and a coach. `working` tells the user of a wait."""

    ACTIONS = (
        *("edit", "apply", "undo", "odds", "which", "calculation", "coach", "card", "move"),
        *("shown", "value", "stack", "seats", "turn", "wipe", "type", "close", "ask", "went"),
    )

    def __init__(
        self,
        draft: Position,
        names: Sequence[str],
        coach: Coach,
        working: Callable[[str], None],
        *,
        editing: bool,
    ) -> None:
        self.editor = Editor(draft, names, self._start_afresh)
        self.tried = 0  # moves
        self._coach, self._working, self._editing, self._odds = coach, working, editing, True
        self._which = False  # is the card to turn over being asked for?
        self._flips: Flips | None = None  # the last answer to that
        self._lifted, self._news = False, ""
        self._waiting: Move | None = None  # a move that needs to be told the card it shows

    @property
    def position(self) -> Position:
        return drafts.checked(self.editor.draft, self.editor.names)

    def look_at(self, position: Position, names: Sequence[str]) -> None:
        """Take a copy of a game's position. Undo leads back to what was set up before."""
        self.editor.rename(names)
        self.editor.change(position)
        self._editing = set(position.grids) == {FRESH}

    def _start_afresh(self) -> None:
        self._put_back()
        self._news = ""

    def _put_back(self) -> None:
        self._lifted, self._waiting = False, None

    def answer(self, message: Message) -> None:
        if message["action"] != "coach":
            self._coach.doubted = None
        match message["action"]:
            case "edit":
                self._toggle_editing()
            case "apply":
                self.editor.apply(message["form"])
                self._editing, self._waiting = False, None
            case "undo" if self._lifted or self._waiting:
                self._put_back()
            case "undo":
                self.editor.undo()
            case "odds":
                self._odds = not self._odds
            case "which":
                self._toggle_which()
            case "calculation":
                self.editor.dialog = which_card_scene.calculation(self._ranked(), message["value"])
            case "coach":
                self._consult(message["value"])
            case "card":
                self._click(message["key"])
            case "move":
                self._choose(message["value"])
            case "shown":
                self._told(message["value"])
            case _:
                self.editor.answer(message)

    # The tools

    def _toggle_editing(self) -> None:
        if self._editing or self.editor.asking:
            self._analyse()
        else:
            self._editing = True
            self._put_back()

    def _analyse(self) -> None:
        """Stop setting up, unless the position is impossible."""
        if problem := self.editor.problem:
            raise IllegalMove(problem)
        self._editing, self._waiting, self.editor.asking = False, None, []

    def _toggle_which(self) -> None:
        asked = self._editing or not self._which
        self._analyse()
        self._which = asked
        if asked:
            self._coach.hinted = self._coach.heat = self._coach.figures = False

    def _ranked(self) -> Flips:
        try:
            if self._flips is None or self._flips.position != self.position:
                self._flips = which_card(self.position)
        except ValueError as error:  # no card to turn over, or no expert to ask
            raise IllegalMove(str(error)) from error
        return self._flips

    def _consult(self, choice: str) -> None:
        if choice in ("hint", "heat", "figures"):
            self._coach.heat &= not self._editing
            self._coach.figures &= not self._editing
            self._analyse()
            self._which = False
            self._coach.watch(self.position, self.editor.names)
        elif choice == "rollouts":
            self._working(say("Playing out the close calls… The first time takes longer."))
        elif choice == "think":
            self._put_back()
        if move := self._coach.answer(choice):
            self._try(move)

    # Trying a move

    def _click(self, key: str) -> None:
        if self._editing or self.editor.asking:
            self._editing = True
            if key in card_scene.by_key(self.editor.scene()):
                self.editor.pick(key)
            return
        self._analyse()
        moment = Moment.at(self.position, self.editor.names)
        result = Moment(moment.game, lifted=self._lifted).click(key)
        if isinstance(result, Moment):
            self._lifted = result.lifted
        elif self._coach.allows(result):
            self._try(result)

    def _choose(self, choice: str) -> None:
        self._analyse()
        if self._coach.allows(move := legal(self.position, choice)):
            self._try(move)

    def _try(self, move: Move) -> None:
        if reveals(self.editor.draft, move):
            self._waiting = move
        else:
            self._play(move, 0)

    def _told(self, card: int) -> None:
        if self._waiting and card in shown_by(self.editor.draft, self._waiting):
            self._play(self._waiting, card)

    def _play(self, move: Move, card: int) -> None:
        before = self.editor.draft
        self.editor.change(advance(before, move, card))
        name = self.editor.names[before.turn]
        self._news = say(
            "You tried this: {move}." if is_you(name) else "Tried for {name}: {move}.",
            name=name,
            move=in_words(before, move),
        )
        self.tried += 1

    # The scene

    def scene(self) -> Scene:
        problem = self.editor.problem
        editing = self._editing or bool(self.editor.asking)
        self._coach.watch(None if problem or editing else self.editor.draft, self.editor.names)
        if editing:
            scene = self.editor.scene()
            scene["panels"] += [] if problem else self._exact_odds()
        elif problem:
            scene = card_scene.cards(self.editor.draft, self.editor.names) | {
                "headline": say("No move can be tried here.")
            }
        else:
            scene = self._asking(self._waiting) if self._waiting else self._analysis()
        return scene | {
            "notice": "" if self.editor.dialog else problem,
            "title": say("Analysis board"),
            "tools": self._usable(self._tools()),
            "menu": Menu(label=say("Menu"), items=self._usable(self._items())),
            "dialog": self.editor.dialog,
        }

    def _tools(self) -> list[Button]:
        can_undo = bool(self.editor.can_undo or self._lifted or self._waiting)
        return [
            button("edit", say("Set up"), pressed=self._editing),
            button("undo", say("Undo"), enabled=can_undo),
            button(
                "which",
                say("Which card should I turn over?"),
                pressed=self._which and not self._editing,
            ),
            *self._coach.tools(enabled=True),
        ]

    def _items(self) -> list[Button]:
        odds = button("odds", say("Odds"), pressed=self._odds)
        return [button("type", say("Type it")), odds, *self._coach.ticks()]

    def _usable(self, tools: list[Button]) -> list[Button]:
        return [tool | {"enabled": False} for tool in tools] if self.editor.dialog else tools

    def _exact_odds(self) -> list[Panel]:
        draft = self.editor.draft
        if not self._odds:
            return []
        shown = panels.odds_panels(draft, draft.turn, self.editor.names[draft.turn])
        if not forgets_discards(draft):
            if not draft.opening and draft.pile is None:
                note = say("These odds suppose that every discard is on the board.")
                shown[0]["blocks"].append(panels.text(note))
        elif cleared_columns(draft) and not self.editor.asking:
            shown[0]["blocks"].append(panels.buttons([button("ask", say("Say which cards went"))]))
        return shown

    def _analysis(self) -> Scene:
        position, lifted = self.editor.draft, self._lifted
        marks: Mapping[Move, Mark] = self._coach.marks()
        side = [*self._coach.panels(rollouts=True), *self._exact_odds()]
        if self._coach.figures and not marks and (marks := panels.one_turn_marks(position)):
            side.insert(0, panels.one_turn_legend())
        scene = card_scene.cards(
            position, self.editor.names, lifted=lifted, playable=True, marks=marks
        ) | {
            "headline": narration.whose_turn(position, self.editor.names),
            "prompt": narration.prompt(position, lifted),
            "last": f"{self._news} {remark(position, self.editor.names)}".strip()
            or say("Try a move, or ask a question above."),
            "buttons": card_scene.choices(position, marks),
            "panels": side,
            "focus": card_scene.focus(position, lifted),
        }
        if self._which:
            self._add_ranking(scene)
        return scene | self._coach.speech()

    def _add_ranking(self, scene: Scene) -> None:
        try:
            flips = self._ranked()
        except IllegalMove as refusal:
            words = str(refusal)
            lead = panels.panel(say("Which card should I turn over?"), panels.text(words))
        else:
            which_card_scene.mark(scene, flips)
            lead, words = which_card_scene.ranking(flips), flips.verdict
        scene.update({"panels": [lead, *scene["panels"]], "aside": words})

    def _asking(self, move: Move) -> Scene:
        """The move shows a card, and only the user can know which."""
        position = self.editor.draft
        scene = card_scene.cards(position, self.editor.names, lifted=self._lifted)
        key = "hand" if move is DRAW else card_key(position.turn, move.cell)
        card_scene.by_key(scene)[key]["chosen"] = True
        back = button("undo", say("Take the move back"))
        return scene | {
            "headline": say(
                "Which card was under {cell}?" if move.cell else "Which card was drawn?",
                cell=move.cell,
            ),
            "prompt": say("This board deals no cards: pick the value yourself."),
            "panels": [
                palette(position, "shown", shown_by(position, move), back),
                *self._exact_odds(),
            ],
            "focus": "palette",
        }
