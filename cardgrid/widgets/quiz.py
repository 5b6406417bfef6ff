"""Positions that ask for their best move. No widget is needed here, and no card is ever dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgrid.analysis.advice import Advice, advise
from cardgrid.analysis.reasons import amount
from cardgrid.analysis.review import Review, Step
from cardgrid.analysis.values import goal_meaning
from cardgrid.display import advising, narration, panels, view
from cardgrid.display.moment import Moment, card_key
from cardgrid.display.view import Scene, button
from cardgrid.engine.moves import IllegalMove, Move
from cardgrid.engine.turns import legal
from cardgrid.i18n import phrase, say
from cardgrid.widgets.board import Message

ACTIONS = ("card", "move", "quiz")


@dataclass(frozen=True)
class Question:
    moment: Moment
    goal: str
    words: str
    played: Move | None = None  # in the game that it comes from


def from_mistakes(review: Review, steps: Sequence[Step]) -> list[Question]:
    names = review.game.players
    return [
        Question(
            Moment.at(step.position, names),
            review.goal,
            say(
                "Mistake {n} of {count}, from round {round}. Find a better move for {name}.",
                n=n,
                count=len(steps),
                round=step.round,
                name=names[step.seat],
            ),
            step.played,
        )
        for n, step in enumerate(steps, 1)
    ]


class Quiz:
    """Its board passes it the ACTIONS, and shows its `scene`."""

    def __init__(self, questions: Sequence[Question], index: int = 0) -> None:
        self._questions = questions
        self._ask(index)

    def _ask(self, index: int) -> None:
        self._index = max(0, min(index, len(self._questions) - 1))
        self._question = self._questions[self._index]
        self._now = self._question.moment
        self._advice: Advice | None = None  # until there is an answer
        self._tried: Move | None = None

    def answer(self, message: Message) -> None:
        action, value = message["action"], message.get("value")
        if action == "quiz" and value == "reveal":
            self._judge(None)
        elif action == "quiz":
            self._ask(self._index + {"previous": -1, "retry": 0, "next": 1}[str(value)])
        elif self._advice:  # only the discard pile still answers: it shows the flips, or the swaps
            if message.get("key") == "discard" and self._now.position.drawn is not None:
                self._now = replace(self._now, lifted=not self._now.lifted)
        elif action == "move":
            self._judge(legal(self._now.position, value))
        elif isinstance(result := self._now.click(message["key"]), Moment):
            self._now = result
        else:
            self._judge(result)

    def _judge(self, move: Move | None) -> None:
        self._now = replace(self._now, lifted=False)
        try:
            self._advice, self._tried = advise(self._now.position, self._question.goal), move
        except ValueError as error:  # the expert's files are missing or damaged
            raise IllegalMove(str(error)) from error

    def scene(self) -> Scene:
        scene = self._answered(self._advice) if self._advice else self._asked()
        if len(self._questions) > 1:
            first, last = self._index == 0, self._index == len(self._questions) - 1
            scene["tools"] += [
                button("quiz", say("Previous"), value="previous", enabled=not first),
                button("quiz", say("Next mistake"), value="next", enabled=not last),
            ]
        return scene | {"compact": True}

    def _asked(self) -> Scene:
        position, names, lifted = self._now.position, self._now.game.players, self._now.lifted
        goal = panels.panel(say("The goal"), panels.text(goal_meaning(self._question.goal)))
        return view.cards(position, names, lifted=lifted, playable=True) | {
            "instruction": self._question.words,
            "headline": narration.whose_turn(position, names),
            "prompt": narration.prompt(position, lifted),
            "buttons": view.choices(position, {}),
            "tools": [button("quiz", say("Show the answer"), value="reveal")],
            "panels": [goal, *panels.odds_panels(position, position.turn, names[position.turn])],
            "focus": view.focus(position, lifted),
        }

    def _answered(self, advice: Advice) -> Scene:
        position, tried, played = advice.position, self._tried, self._question.played
        marks, lifted = advising.heat_marks(advice), self._now.lifted
        scene = view.cards(position, self._now.game.players, lifted=lifted, marks=marks)
        view.by_key(scene)["discard"]["live"] = position.drawn is not None
        if tried and not position.pending:
            key = card_key(position.turn, tried.cell) if tried.cell else "draw"
            view.by_key(scene)[key]["recent"] = True
        moves = {
            phrase("The best move: {move}."): tried
            if tried and not advice[tried].cost
            else advice.best
        }
        if tried and advice[tried].cost:
            moves[phrase("Your move: {move}.")] = tried
        if played and played not in moves.values():
            moves[phrase("In the game: {move}.")] = played
        told = {
            say(key, move=advising.in_words(position, move)): advising.reason(advice, move)
            for key, move in moves.items()
        }
        titles = list(told)
        notes = [advising.certainty(advice.goal, advice[advice.best]), *advising.warnings(advice)]
        side = [panels.panel(title, panels.text(why)) for title, why in told.items()]
        side[0]["blocks"] += map(panels.text, notes)
        side.append(panels.panel(say("Heat map"), *advising.legend(advice)))
        history = played and say("In the game: {move}.", move=advising.in_words(position, played))
        return scene | {
            "instruction": _verdict(advice, tried) if tried else self._question.words,
            "success": bool(tried and not advising.costly(advice, tried)),
            "headline": titles[0],
            "last": history or "",
            "aside": " ".join((*told.values(), *notes)),
            "buttons": [button("quiz", say("Try again"), value="retry", primary=True)],
            "tools": [button("quiz", say("Show the answer"), value="reveal", enabled=False)],
            "panels": side,
            "focus": "buttons",
        }


def _verdict(advice: Advice, move: Move) -> str:
    if not advice[move].cost:
        return say("That is the best move.")
    cost = amount(advice.goal, advice[move].cost)
    if not advising.costly(advice, move):
        return say("Good enough: that is only {cost} behind the best move.", cost=cost)
    return say(
        "That move costs {cost} on average against the best (exact)."
        if advising.solved(advice, move)
        else "That move costs about {cost} against the best.",
        cost=cost,
    )
