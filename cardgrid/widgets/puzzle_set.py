"""Positions that ask for their best move, on any board that holds them. No card is dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from cardgrid.analysis.advice import Advice, advise, reasons_of
from cardgrid.analysis.review import Review, Step
from cardgrid.analysis.values import goal_meaning
from cardgrid.analysis.wording import in_words, is_you, when
from cardgrid.display import advice_scene, card_scene, narration, panels
from cardgrid.display.clicks import Moment, card_key
from cardgrid.display.scene import (
    Message,
    Scene,
    button,
)
from cardgrid.engine.moves import IllegalMove, Move
from cardgrid.engine.turns import legal
from cardgrid.i18n import say

ACTIONS = ("card", "move", "puzzle")


@dataclass(frozen=True)
class Question:
    moment: Moment
    goal: str
    words: str
    played: Move | None = None  # in the game that it comes from
    reminder: str = ""  # stands under the cards until there is an answer


def from_mistakes(review: Review, steps: Sequence[Step]) -> list[Question]:
    names = review.game.players
    return [
        Question(
            Moment.at(step.position, names),
            review.goal,
            say(
                "Mistake {n} of {count}, from round {round}. Find a better move than yours."
                if is_you(names[step.seat])
                else "Mistake {n} of {count}, from round {round}. Find a better move for {name}.",
                n=n,
                count=len(steps),
                round=step.round,
                name=names[step.seat],
            ),
            step.played,
            f"{when(step.round, step.turn)}. "
            + say("In the game: {move}.", move=in_words(step.position, step.played)),
        )
        for n, step in enumerate(steps, 1)
    ]


class PuzzleSet:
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
        if action == "puzzle" and value == "reveal":
            self._judge(None)
        elif action == "puzzle":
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
                button("puzzle", say("Previous"), value="previous", enabled=not first),
                button("puzzle", say("Next mistake"), value="next", enabled=not last),
            ]
        return scene | {"compact": True}

    def _asked(self) -> Scene:
        position, names, lifted = self._now.position, self._now.game.players, self._now.lifted
        goal = panels.panel(say("The goal"), panels.text(goal_meaning(self._question.goal)))
        return card_scene.cards(position, names, lifted=lifted, playable=True) | {
            "instruction": self._question.words,
            "headline": narration.whose_turn(position, names),
            "prompt": narration.prompt(position, lifted),
            "last": self._question.reminder,
            "buttons": card_scene.choices(position, {}),
            "tools": [button("puzzle", say("Show the answer"), value="reveal")],
            "panels": [goal, *panels.odds_panels(position, position.turn, names[position.turn])],
            "focus": card_scene.focus(position, lifted),
        }

    def _answered(self, advice: Advice) -> Scene:
        position, tried, played = advice.position, self._tried, self._question.played
        best = tried if tried and not advice[tried].cost else advice.best
        marks, lifted = advice_scene.heat_marks(advice, best), self._now.lifted
        scene = card_scene.cards(position, self._now.game.players, lifted=lifted, marks=marks)
        card_scene.by_key(scene)["discard"]["live"] = position.drawn is not None
        if tried and not position.pending:
            key = card_key(position.turn, tried.cell) if tried.cell else "draw"
            card_scene.by_key(scene)[key]["recent"] = True
        words = partial(in_words, position)
        history = say("In the game: {move}.", move=words(played)) if played else ""
        moves = {say("The best move: {move}.", move=words(best)): best}
        if tried and advice[tried].cost:
            moves[say("Your move: {move}.", move=words(tried))] = tried
        if played and played not in moves.values():
            moves[history] = played
        reasons = reasons_of(advice, self._now.game.players)
        told = {
            title: reasons.why(move, reasons.alternative() if move == best else best)
            for title, move in moves.items()
        }
        titles = list(told)
        heading = titles[1] if titles[1:] and titles[1] != history else ""  # not said twice
        notes = [
            advice_scene.certainty(advice.goal, advice[advice.best]),
            *advice_scene.warnings(advice),
        ]
        side = [panels.panel(title, panels.text(why)) for title, why in told.items()]
        side[0]["blocks"] += map(panels.text, notes)
        side.append(panels.panel(say("Heat map"), *advice_scene.legend(advice)))
        return scene | {
            "instruction": _verdict(advice, tried) if tried else self._question.words,
            "success": bool(tried and not advice_scene.costly(advice, tried)),
            "headline": titles[0],
            "last": history,
            "aside": f"{heading} {told[titles[:2][-1]]}".strip(),
            "buttons": [button("puzzle", say("Try again"), value="retry", primary=True)],
            "tools": [button("puzzle", say("Show the answer"), value="reveal", enabled=False)],
            "panels": side,
            "focus": "buttons",
        }


def _verdict(advice: Advice, move: Move) -> str:
    if not advice[move].cost:
        return say("That is the best move.")
    cost = advice_scene.cost(advice, move)
    if not advice_scene.costly(advice, move):
        return say("Good enough: that is only {cost} behind the best move.", cost=cost)
    return say(
        "That move costs {cost} against the best."
        if advice[move].cost_error
        else "That move costs {cost} on average against the best (exact).",
        cost=cost,
    )
