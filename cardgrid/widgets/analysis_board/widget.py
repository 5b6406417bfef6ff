"""The analysis board: set up any position, and ask about it."""

from collections.abc import Iterable, Mapping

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
from cardgrid.engine.game import Game
from cardgrid.engine.moves import DRAW, IllegalMove, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT, MAX_PLAYERS, Rules
from cardgrid.engine.turns import advance, legal, reveals
from cardgrid.i18n import language, say, speaking
from cardgrid.widgets.analysis_board import drafts
from cardgrid.widgets.analysis_board.editor import Editor, palette, remark
from cardgrid.widgets.board import Board
from cardgrid.widgets.coach import Coach, coached_help


class AnalysisBoard(Board):
    """A board for the position on your own table. `board.position` is the one on show.

    It holds no hidden card: when a move that you try shows one, you say which it is.

    Args:
        position: a Position, or a Game for its position. Without one, every card is face down.
        players: their number or their names.
        rules: for a board that starts without a position.
        goal: "margin" or "win", as for `cg.advise`.
        tutor: whether a costly move is questioned when you try it.
        lang: "en" or "fr".

    >>> import cardgrid as cg
    >>> board = cg.AnalysisBoard(players=3)  # shown at the end of a cell
    >>> len(board.position.grids)
    3
    """

    def __init__(
        self,
        position: Position | Game | None = None,
        *,
        players: int | Iterable[str] | None = None,
        rules: Rules | None = None,
        goal: str = "margin",
        tutor: bool = False,
        lang: str | None = None,
    ) -> None:
        with speaking(lang or language()):
            draft, names = _set_up(position, players, rules)
            names += tuple(say("Player {n}", n=s + 1) for s in range(len(names), MAX_PLAYERS))
            coach = Coach(goal, tutor)
        super().__init__(lang)
        self._editor = Editor(draft, names, self._start_afresh)
        self._tried = 0  # moves
        self._coach, self._editing, self._odds = coach, position is None, True
        self._which = False  # is the card to turn over being asked for?
        self._flips: Flips | None = None  # the last answer to that
        self._lifted, self._news = False, ""
        self._waiting: Move | None = None  # a move that needs to be told the card it shows
        self._paint()

    @property
    def position(self) -> Position:
        """The position on show. If it is impossible, a ValueError says why."""
        with speaking(self._lang):
            return drafts.checked(self._editor.draft, self._editor.names)

    @property
    def _epoch(self) -> int:
        return self._tried

    def _start_afresh(self) -> None:
        self._put_back()
        self._news = ""

    def _put_back(self) -> None:
        self._lifted, self._waiting = False, None

    def _answer(self, message: Message) -> None:
        if message["action"] != "coach":
            self._coach.doubted = None
        match message["action"]:
            case "edit":
                self._toggle_editing()
            case "apply":
                self._editor.apply(message["form"])
                self._analyse()
            case "undo" if self._lifted or self._waiting:
                self._put_back()
            case "undo":
                self._editor.undo()
            case "odds":
                self._odds = not self._odds
            case "which":
                self._toggle_which()
            case "calculation":
                self._editor.dialog = which_card_scene.calculation(self._ranked(), message["value"])
            case "coach":
                self._consult(message["value"])
            case "card":
                self._click(message["key"])
            case "move":
                self._choose(message["value"])
            case "shown":
                self._told(message["value"])
            case _:
                self._editor.answer(message)

    # The tools

    def _toggle_editing(self) -> None:
        if self._editing:
            self._analyse()
        else:
            self._editing = True
            self._put_back()

    def _analyse(self) -> None:
        """Stop setting up, unless the position is impossible."""
        if problem := self._editor.problem:
            raise IllegalMove(problem)
        self._editing, self._waiting = False, None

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
            self._coach.watch(self.position)
        elif choice == "rollouts":
            self._working(say("Playing out the close calls… The first time takes longer."))
        elif choice == "think":
            self._put_back()
        if move := self._coach.answer(choice):
            self._try(move)

    # Trying a move

    def _click(self, key: str) -> None:
        if self._editing:
            if key in card_scene.by_key(self._scene):
                self._editor.pick(key)
            return
        self._analyse()
        moment = Moment.at(self.position, self._editor.names)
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
        if reveals(self._editor.draft, move):
            self._waiting = move
        else:
            self._play(move, 0)

    def _told(self, card: int) -> None:
        if self._waiting and card in shown_by(self._editor.draft, self._waiting):
            self._play(self._waiting, card)

    def _play(self, move: Move, card: int) -> None:
        before = self._editor.draft
        self._editor.change(advance(before, move, card))
        name = self._editor.names[before.turn]
        self._news = say(
            "You tried this: {move}." if is_you(name) else "Tried for {name}: {move}.",
            name=name,
            move=in_words(before, move),
        )
        self._tried += 1

    # The scene

    def _compose(self) -> Scene:
        problem = self._editor.problem
        self._coach.watch(None if problem or self._editing else self._editor.draft)
        if self._editing:
            scene = self._editor.scene()
            scene["panels"] += [] if problem else self._exact_odds()
        elif problem:
            scene = card_scene.cards(self._editor.draft, self._editor.names) | {
                "headline": say("No move can be tried here.")
            }
        else:
            scene = self._asking(self._waiting) if self._waiting else self._analysis()
        return scene | {
            "notice": "" if self._editor.dialog else problem,
            "title": say("Analysis board"),
            "help": coached_help(),
            "tools": self._usable(self._tools()),
            "menu": Menu(label=say("Menu"), items=self._usable(self._items())),
            "dialog": self._editor.dialog,
        }

    def _tools(self) -> list[Button]:
        can_undo = bool(self._editor.can_undo or self._lifted or self._waiting)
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
        return [tool | {"enabled": False} for tool in tools] if self._editor.dialog else tools

    def _exact_odds(self) -> list[Panel]:
        seat = self._editor.draft.turn
        return (
            panels.odds_panels(self._editor.draft, seat, self._editor.names[seat])
            if self._odds
            else []
        )

    def _analysis(self) -> Scene:
        position, lifted = self._editor.draft, self._lifted
        marks: Mapping[Move, Mark] = self._coach.marks()
        side = [*self._coach.panels(rollouts=True), *self._exact_odds()]
        if self._coach.figures and not marks and (marks := panels.one_turn_marks(position)):
            side.insert(0, panels.one_turn_legend())
        scene = card_scene.cards(
            position, self._editor.names, lifted=lifted, playable=True, marks=marks
        ) | {
            "headline": narration.whose_turn(position, self._editor.names),
            "prompt": narration.prompt(position, lifted),
            "last": f"{self._news} {remark(position, self._editor.names)}".strip()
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
        position = self._editor.draft
        scene = card_scene.cards(position, self._editor.names, lifted=self._lifted)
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
                palette(position, "shown", shown_by(position, move), [back]),
                *self._exact_odds(),
            ],
            "focus": "palette",
        }


def _set_up(
    start: object, players: int | Iterable[str] | None, rules: Rules | None
) -> tuple[Position, tuple[str, ...]]:
    """The position and the names that the arguments of `AnalysisBoard` ask for."""
    if start is None:
        game = Game(2 if players is None else players, 0, DEFAULT if rules is None else rules)
        return drafts.blank(len(game.players), game.rules), game.players
    if isinstance(start, Game):
        players, start = start.players if players is None else players, start.position
    if not isinstance(start, Position):
        raise ValueError(
            say(
                "An analysis board starts from a Position, a Game or nothing, not from {value}. "
                "To type a position, write cg.AnalysisBoard() and press “Type it”.",
                value=f"{start!r:.40}",
            )
        )
    if rules is not None:
        raise ValueError(say("A position has its own rules: leave that argument out."))
    return start, Moment.at(start, players).game.players
