"""The table's look back on its game: luck and skill, the chance to win, and the mistakes."""

from collections import Counter
from collections.abc import Callable, Sequence

from cardgrid.analysis.review import Review, Step, clue, figures, headings, headline
from cardgrid.analysis.wording import seat_label
from cardgrid.display import panels
from cardgrid.display.analysis_html import summary
from cardgrid.display.scene import (
    Block,
    Dialog,
    Line,
    Lines,
    Message,
    Panel,
    Scene,
    button,
)
from cardgrid.engine.moves import IllegalMove
from cardgrid.i18n import percent, say
from cardgrid.widgets.play import Play
from cardgrid.widgets.puzzle_set import PuzzleSet, from_mistakes

MISTAKES = 3  # are given with their cause, and as dots on the chart


class Reviewer:
    """Makes the report, and the puzzles. `working` tells the user of a wait."""

    def __init__(self, play: Play, working: Callable[[str], None]) -> None:
        self._play, self._working = play, working
        self.latest: Review | None = None
        self.puzzles: PuzzleSet | None = None  # in place of the game, while mistakes are replayed

    def report(self, goal: str) -> Dialog:
        """`goal` is the coach's, so that its best move is never a mistake."""
        if not (self.latest and self.latest.game is self._play.game and self.latest.goal == goal):
            try:
                self.latest = Review(self._play.game, goal, self._reached)
            except ValueError as error:  # the expert's files are missing or damaged
                raise IllegalMove(
                    say("The coach cannot help, but you can play on. {why}", why=error)
                ) from error
        return _report(self.latest, self._mistakes(self.latest))

    def _reached(self, round: int) -> None:
        self._working(say("Looking at every move of round {round}…", round=round))

    def pose(self, message: Message) -> bool:
        """Make puzzles of all the mistakes, from a chosen one, or of one seat's. Were there any?"""
        if self.latest:
            steps, index = self._mistakes(self.latest), message["value"]
            if message["action"] == "mistakes of":
                steps, index = [step for step in steps if step.seat == index], 0
            if steps:
                self.puzzles = PuzzleSet(from_mistakes(self.latest, steps), index)
        return self.puzzles is not None

    def _mistakes(self, judged: Review) -> list[Step]:
        """The people's or, where only bots play, theirs. The worst come first."""
        people = self._play.people
        return [step for step in judged.mistakes if step.seat in people or not people]


def puzzle_scene(puzzles: PuzzleSet) -> Scene:
    """The puzzles at the table's full size, with ways back."""
    scene = puzzles.scene()
    scene["tools"] += [
        button("review", say("Back to the review")),
        button("close", say("Back to the game")),
    ]
    return scene | {"compact": False}


def _report(judged: Review, mistakes: Sequence[Step]) -> Dialog:
    sheet = panels.sheet(
        headings(), ([seat_label(each.name), *figures(judged, each)] for each in judged.players)
    )
    notes = map(panels.text, (say("In each line, the parts add up to the result."), *judged.notes))
    accounts = panels.panel(summary(judged), sheet, *_by_player(judged, mistakes), *notes)
    caption = [
        say(
            "Each player's chance to win after each move, as the expert estimates it if all play "
            "well from there."
        ),
        *([say("Numbered dots are the worst mistakes.")] if mistakes else []),
    ]
    chart = panels.panel(
        say("Chance to win"), _chart(judged, mistakes[:MISTAKES]), panels.text(" ".join(caption))
    )
    worst, others = _listed(judged, mistakes)
    replay = button("mistake", say("Replay the mistakes"), value=0, primary=True)
    return {
        "title": say("Bad luck or bad play?"),
        "columns": [[accounts], [worst, chart, *others]],
        "buttons": [*([replay] if mistakes else []), button("close", say("Back to the game"))],
    }


def _by_player(judged: Review, mistakes: Sequence[Step]) -> list[Block]:
    """Where several have slipped, a way for each to replay only their own mistakes."""
    counts = Counter(step.seat for step in mistakes)
    own = [
        button("mistakes of", f"{seat_label(player.name)} ({counts[seat]})", value=seat)
        for seat, player in enumerate(judged.players)
        if counts[seat]
    ]
    label = panels.text(say("Replay one player's mistakes"), strong=True)
    return [label, panels.buttons(own)] if own[1:] else []


def _listed(judged: Review, mistakes: Sequence[Step]) -> tuple[Panel, list[Panel]]:
    """The worst mistakes, and a panel of the others, each of which opens its puzzle."""
    lines = [
        panels.text(f"{n}. {headline(judged, step)} {clue(step)}".strip(), strong=True)
        for n, step in enumerate(mistakes[:MISTAKES], 1)
    ]
    rest = [
        button("mistake", f"{n + 1}. {headline(judged, step)}", value=n)
        for n, step in enumerate(mistakes[MISTAKES:], MISTAKES)
    ]
    title = say("The worst mistakes" if lines else "No mistakes were found.")
    others = [panels.panel(say("The other mistakes"), panels.choices(rest))] if rest else []
    return panels.panel(title, *lines), others


def _chart(judged: Review, mistakes: Sequence[Step]) -> Lines:
    """Each player's chance to win after each move. Upright rules part the rounds."""
    lines: list[Line] = [
        {
            "name": seat_label(player.name),
            "values": [round(moment[seat], 3) for moment in judged.chances],
        }
        for seat, player in enumerate(judged.players)
    ]
    told = (
        say(
            "{name}: from {first} to {last}, lowest {lowest}, highest {highest}.",
            name=seat_label(player.name),
            first=percent(chances[0]),
            last=percent(chances[-1]),
            lowest=percent(min(chances)),
            highest=percent(max(chances)),
        )
        for player, chances in zip(judged.players, zip(*judged.chances, strict=True), strict=True)
    )
    starts = {step.round: step.number - 1 for step in reversed(judged.steps)}
    return {
        "kind": "lines",
        "label": " ".join(told),
        "lines": lines,
        "across": say("Move by move, through the numbered rounds"),
        "rules": [(move, str(n)) for n, move in starts.items()],
        "levels": [(level, percent(level)) for level in (0, 0.5, 1)],
        "dots": [(step.number, step.seat) for step in mistakes],
    }
