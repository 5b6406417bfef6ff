"""Small boards that ask for a move, and say what it costs against the best."""

from collections.abc import Iterable
from typing import Any

from IPython import display

from cardgrid.analysis.advice import playable
from cardgrid.analysis.review import Review
from cardgrid.analysis.values import known_goal
from cardgrid.analysis.wording import is_you
from cardgrid.display import analysis_html, card_scene
from cardgrid.display.clicks import Moment
from cardgrid.display.scene import (
    Message,
    Scene,
)
from cardgrid.engine.position import Position
from cardgrid.engine.turns import legal
from cardgrid.i18n import say
from cardgrid.widgets.board import Board
from cardgrid.widgets.puzzle_set import PuzzleSet, Question, from_mistakes


class Puzzle(Board):
    """A board that asks for the mover's move. It can be tried again, and shows no hidden card.

    Args:
        position: the one to ask about.
        names: the players'.
        goal: "margin" or "win", as for `cg.advise`.
        played: the move that was made in the game, to be shown with the answer.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Puzzle
    >>> position = cg.Position(["1 4 8 0 / 2 ? ? ? / ? ? ? ?"] * 2, discard=[9])
    >>> puzzle = Puzzle(position, names=["Ada", "Bo"])  # shown at the end of a cell
    """

    def __init__(
        self,
        position: Position,
        names: Iterable[str] | None = None,
        goal: str = "margin",
        played: str | None = None,
    ) -> None:
        moment = Moment.at(playable(position), names)
        name = moment.game.players[position.turn]
        words = say(
            "Find your best move." if is_you(name) else "Find the best move for {name}.", name=name
        )
        move = None if played is None else legal(position, played)
        question = Question(moment, known_goal(goal), words, move)
        super().__init__()
        self._puzzles = PuzzleSet([question])
        self._paint()

    def _answer(self, message: Message) -> None:
        self._puzzles.answer(message)

    def _compose(self) -> Scene:
        return self._puzzles.scene()


class Puzzles(Board):
    """A review's worst mistakes, as puzzles to step through.

    Args:
        review: what `cg.review` gave.
        seat: whose mistakes, counting from 0. Without it, everyone's.
        count: how many, at most.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import Puzzles
    >>> game = cg.Game(seed=1).play("flip A1").play("flip B1")
    >>> puzzles = Puzzles(cg.review(game), seat=0)  # shown at the end of a cell
    """

    def __init__(self, review: Review, seat: int | None = None, count: int = 3) -> None:
        if not isinstance(review, Review):
            raise ValueError(
                say(
                    "Puzzles needs a review, such as cg.review(table.game), not a {kind}.",
                    kind=type(review).__name__,
                )
            )
        questions = from_mistakes(review, review.worst(count, seat))
        super().__init__()
        self._puzzles = PuzzleSet(questions) if questions else None
        self._end = card_scene.cards(review.game.position, review.game.players)
        self._paint()

    def _answer(self, message: Message) -> None:
        if self._puzzles:
            self._puzzles.answer(message)

    def _compose(self) -> Scene:
        if self._puzzles:
            return self._puzzles.scene()
        return self._end | {
            "compact": True,
            "headline": say("No mistakes were found, so there is nothing to replay."),
        }


def show_review(review: Review) -> dict[str, Any]:
    """In a notebook: the chart, the accounts, and the worst mistakes as puzzles to replay."""
    if review.steps:
        analysis_html.win_chart(review)._ipython_display_()
    bundle = analysis_html.review_accounts(review)
    display.publish_display_data(bundle)  # type: ignore[no-untyped-call]
    if review.mistakes:
        display.display(Puzzles(review))  # type: ignore[no-untyped-call]
    return bundle
