"""Small boards that ask for a move, and say what it costs against the best."""

from collections.abc import Iterable

from cardgrid.analysis.advice import playable
from cardgrid.analysis.review import Review
from cardgrid.analysis.values import known_goal
from cardgrid.display import view
from cardgrid.display.moment import Moment
from cardgrid.display.view import Scene
from cardgrid.engine.position import Position
from cardgrid.engine.turns import legal
from cardgrid.i18n import say
from cardgrid.widgets.board import Board, Message
from cardgrid.widgets.quiz import Question, Quiz, from_mistakes


class Puzzle(Board):
    """Asks for the mover's move in `position`. It can be tried again, and shows no hidden card.

    names: the players'.
    goal: "margin" or "win", as for `cg.advise`.
    played: the move that was made in the game, to be shown with the answer.
    """

    def __init__(
        self,
        position: Position,
        names: Iterable[str] | None = None,
        goal: str = "margin",
        played: str | None = None,
    ) -> None:
        moment = Moment.at(playable(position), names)
        words = say("Find the best move for {name}.", name=moment.game.players[position.turn])
        move = None if played is None else legal(position, played)
        question = Question(moment, known_goal(goal), words, move)
        super().__init__()
        self._quiz = Quiz([question])
        self._paint()

    def _answer(self, message: Message) -> None:
        self._quiz.answer(message)

    def _compose(self) -> Scene:
        return self._quiz.scene()


class Puzzles(Board):
    """A review's `count` worst mistakes, of one `seat` or of all, as puzzles to step through."""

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
        self._quiz = Quiz(questions) if questions else None
        self._end = view.cards(review.game.position, review.game.players)
        self._paint()

    def _answer(self, message: Message) -> None:
        if self._quiz:
            self._quiz.answer(message)

    def _compose(self) -> Scene:
        if self._quiz:
            return self._quiz.scene()
        return self._end | {
            "compact": True,
            "headline": say("No mistakes were found, so there is nothing to replay."),
        }
