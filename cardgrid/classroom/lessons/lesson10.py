"""Lesson 10: end the round now?"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from cardgrid.analysis.advice import Verdict, advise
from cardgrid.classroom import (
    Chart,
    Guess,
    ListOf,
    Number,
    choice,
    control,
    exercise,
    prediction,
    slider,
    tabulate,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.engine.grid import DOWN, Grid
from cardgrid.engine.position import Position, arguments
from cardgrid.engine.rules import Rules
from cardgrid.engine.scoring import is_doubled, with_doubling
from cardgrid.i18n import number, percent, say
from cardgrid.odds import face_down

__all__ = ["cliff", "close_or_play_on", "reply", "same_lead", "to_win"]

TABLE = Position(
    grids=["2 0 4 1 / 1 -1 2 1 / 3 0 ? 2", "4 0 2 -1 / 1 7 0 2 / 0 ? 1 3"],
    discard=[12, 9, 11, 8, 10, 12, 7, 9, 11, 10],
    drawn=3,
    rules=Rules.official(),
)
# Your score if you close with the 3, your rival's face-up sum, and their highest card.
MINE, THEIRS, HIGHEST = TABLE.grid.showing + 3, TABLE.grids[1].showing, TABLE.grids[1]["B2"]
HIDDEN = face_down(TABLE)

# The rival's grid with other totals. Each keeps one card down, a highest card of 7, and no pair.
RIVALS = (
    "2 0 2 -1 / 1 7 0 0 / 0 ? 1 3",
    "2 0 2 -1 / 1 7 0 2 / 0 ? 1 3",
    "4 0 2 -1 / 1 7 0 2 / 0 ? 1 3",
    "4 0 4 -1 / 1 7 0 2 / 0 ? 1 3",
    "4 0 4 -1 / 3 7 0 2 / 0 ? 1 3",
    "4 0 4 -1 / 3 7 0 2 / 0 ? 1 5",
    "4 0 4 -1 / 3 7 0 2 / 0 ? 3 5",
    "4 0 4 -1 / 3 7 0 4 / 0 ? 3 5",
    "6 0 4 -1 / 3 7 0 4 / 0 ? 3 5",
    "6 0 6 -1 / 3 7 0 4 / 0 ? 3 5",
    "6 0 6 -1 / 5 7 0 4 / 0 ? 3 5",
)
# Rivals against whom the rule of thumb only just allows closing.
SAME_LEAD = (
    "4 0 4 -1 / 3 7 0 2 / 0 ? 1 3",
    "? 0 ? -1 / 1 7 0 ? / -2 ? ? -2",
    "1 7 0 -1 / 3 7 2 0 / 0 ? 1 3",
)


def _table_with(**changes: Any) -> Position:
    return Position(**arguments(TABLE) | changes)


def _margin(mine: int, theirs: int) -> int:
    """The closer's margin."""
    closer, rival = with_doubling([mine, theirs], 0, TABLE.rules)
    return rival - closer


def _lead(rival: str) -> Fraction:
    grid = Grid(rival)
    hidden = face_down(_table_with(grids=[TABLE.grid, grid])).mean
    return grid.showing + grid.count(DOWN) * hidden - MINE


@cache
def _both(goal: str, **changes: Any) -> tuple[Verdict, Verdict]:
    """Closing, and the best move that does not, at the lesson's table with some changes."""
    advice = advise(_table_with(**changes), goal)
    return advice["swap C3"], next(advice[move] for move in advice if move.cell != "C3")


def _against(rival: str) -> tuple[Verdict, Verdict]:
    return _both("margin", grids=(TABLE.grid, rival))


@prediction("10.asleep")
def _asleep() -> Guess:
    mean = HIDDEN.expect(lambda card: _margin(MINE, THEIRS + card))
    return Guess(
        say("You close against this sleeping rival. What is your margin, on average?"),
        mean,
        why=say("Less than your lead. Let's find the missing points."),
    )


@prediction("10.reply")
def _reply() -> Guess:
    grids = [str(TABLE.grid).replace(DOWN, "3"), TABLE.grids[1]]
    closed = _table_with(grids=grids, discard=[*TABLE.discard, 8], turn=1, closer=0, drawn=-1)
    options = {
        "swap B2": say("On the 7: it is my worst card"),
        "swap B3": say("On the face-down card"),
    }
    return Guess(
        say("You are Player 2 now. Where do you put the −1?"),
        options[advise(closed).best],
        options=list(options.values()),
        why=say(
            "On the 7 your mean score is lower. But on the face-down card you score exactly 18, "
            "and a tie doubles the closer for certain."
        ),
    )


@prediction("10.lead")
def _enough() -> Guess:
    too_small = [_lead(r) for r in RIVALS if _against(r)[0].value < _against(r)[1].value]
    options = [say("3 points are enough"), say("4 to 6 points"), say("More than 6 points")]
    answer = options[sum(max(too_small, default=0) > limit for limit in (3, 6))]
    return Guess(
        say("About how big a lead do you need before closing with 18 beats playing on?"),
        answer,
        options=options,
        why=say(
            "The chart shows how much more. Its line is the expert's estimate, so the crossing is "
            "only roughly known."
        ),
    )


@prediction("10.win")
def _win() -> Guess:
    close, _ = _both("win", totals=(65, 95))
    return Guess(
        say("You close with 18. What is your chance to win the game?"),
        close.value,
        percent=True,
        why=say(
            "Even doubled, you end on 101. Your rival cannot score less than 8, so ends on 103 or "
            "more."
        ),
    )


# Hints that several exercises share.
def _hint_tie_missed() -> str:
    return say("The closer must be strictly the lowest. What happens on a tie?")


def _hint_no_doubling() -> str:
    return say("That leaves out the doubling. In which cases is the closer's score doubled?")


@exercise("10.tie")
def _tie() -> Number:
    score = 12
    own_score_only = say(
        "That comes from your own score alone. The margin is your rival's score minus yours."
    )
    return Number(
        _margin(score, score),
        wrong={
            0: _hint_tie_missed(),
            score: say(
                "The size is right. But the margin is your rival's score minus yours: "
                "who came off worse?"
            ),
            2 * score: own_score_only,
            -2 * score: own_score_only,
        },
        hint=say("First decide whether you are doubled. Then take your score from your rival's."),
        why=say(
            "One more point for your rival, and your margin would have been +1. That is the cliff."
        ),
    )


@exercise("10.bear")
def _bear() -> Number:
    score, lead = 20, 3
    return Number(
        Fraction(lead, score),
        wrong={
            Fraction(1, 2): say(
                "That would be so if you stood to gain as much as to lose. "
                "How much does doubling cost you?"
            ),
            Fraction(lead, 2 * score): say(
                "Doubled, you score 40. But you would have scored some of that anyway: "
                "how much is extra?"
            ),
            Fraction(lead, score + lead): say(
                "It is your own score that is doubled, not your rival's."
            ),
            Fraction(score, lead): say(
                "A chance cannot be more than 1. Is your fraction the right way up?"
            ),
            1 - Fraction(lead, score): say("That is the chance of not being doubled."),
        },
        hint=say(
            "Put the numbers into the formula for the mean margin, and ask which chance makes it "
            "zero."
        ),
        why=say("You can be the favourite by five to one, and still lose points by closing."),
    )


@exercise("10.seat")
def _seat() -> ListOf:
    closer, showing, highest, drawn, hidden = 15, 13, 9, 2, (0, 12)
    gamble = [showing - highest + drawn + card for card in hidden]
    sure = -_margin(closer, showing + drawn)
    risky = Fraction(sum(-_margin(closer, score) for score in gamble), len(gamble))
    mean = sum(gamble) // len(gamble)
    return ListOf(
        [sure, risky],
        wrong={
            (0, closer - mean): _hint_no_doubling(),
            (0, risky): _hint_tie_missed(),
            (sure, -_margin(closer, mean)): say(
                "The first is right. For the second you used the mean card, but there is a cliff: "
                "find the margin for the 0 and for the 12, then average."
            ),
            (showing + drawn, mean): say(
                "Those are your own mean scores. Now take them from the closer's score, case by "
                "case, with any doubling."
            ),
            (-sure, -risky): say("Those are the closer's margins. You are in the other seat."),
        },
        hint=say(
            "The first move gives one sure score. The second gives two possible ones. "
            "For each, ask whether the closer is doubled."
        ),
        why=say(
            "The 9 would give you the lower mean score, 12 against 15, but making sure of the "
            "doubling is worth more."
        ),
    )


@exercise("10.rule")
def _rule() -> Number:
    showing, down, highest = 14, 2, 8
    total = showing + 5 * down
    at_best = total - highest + min(HIDDEN)
    no_last_turn = say("Your rival still has a last turn. Imagine the best that it could bring.")
    not_replaced = say("You have taken away the 8. Which card goes in its place?")
    down_cards_missed = say("Count each of the two face-down cards as 5.")
    return Number(
        at_best - 1,
        wrong={
            at_best: say("That is your rival's imagined score. Is it enough to equal it?"),
            total - 1: no_last_turn,
            total: no_last_turn,
            total - highest - 1: not_replaced,
            total - highest: not_replaced,
            at_best - 1 - 5: down_cards_missed,
            at_best - 1 - 5 * down: down_cards_missed,
        },
        hint=say(
            "Start from what your rival shows. Add the face-down cards, swap the highest card for "
            "a −2, then stay below."
        ),
        why=say("That is a lead of 11 points. Being a little ahead is not enough."),
    )


@exercise("10.last")
def _last() -> Number:
    ahead, mine, theirs = 92 - 74, 16, (10, 15, 16, 20, 22)
    wins = [ahead + _margin(mine, score) > 0 for score in theirs]
    safe = [not is_doubled(mine, score, TABLE.rules) for score in theirs]
    doubled_as_lost = say(
        "Being doubled is not the same as losing the game. "
        "Add up both totals in each of the five cases."
    )
    return Number(
        Fraction(sum(wins), len(theirs)),
        wrong={
            Fraction(sum(safe), len(theirs)): doubled_as_lost,
            Fraction(sum(safe) + 1, len(theirs)): doubled_as_lost,
            1: _hint_no_doubling(),
        },
        hint=say("For each of the five cases, write down both new totals. The lower one wins."),
        why=say("You are doubled three times in five, and yet you win four times in five."),
    )


def cliff() -> Control:
    """The closer's margin for each hidden card of a rival who only turns it up."""

    def draw(mine: int) -> Chart:
        margins = {card: _margin(mine, THEIRS + card) for card in HIDDEN}
        doubled = [card for card in HIDDEN if is_doubled(mine, THEIRS + card, TABLE.rules)]
        facts = {
            "mine": mine,
            "risk": percent(sum(HIDDEN[card] for card in doubled)),
            "lead": number(THEIRS + HIDDEN.mean - mine, 1, signed=True),
            "mean": number(HIDDEN.expect(margins.__getitem__), 1, signed=True),
        }
        return Chart(
            say("Close with {mine}, and you are doubled {risk} of the time", **facts),
            x=say("Your rival's face-down card"),
            y=say("Your margin"),
            text=say(
                "Orange bars are the cards that double you. "
                "Your mean lead is {lead}, and your mean margin {mean}.",
                **facts,
            ),
            y_range=(-36, 20),
        ).bars(margins, highlight=doubled)

    return control(draw, mine=slider(say("You close with"), range(14, 27), start=MINE))


def reply(replies: Callable[[int], Mapping[str, float]]) -> Control:
    """The rival's three moves with one card, valued by the notebook's `replies`.

    Args:
        replies: takes the card that your rival draws, and returns your mean margin after each of
            their moves.
    """
    names = {
        "swap B3": say("put it on the face-down card"),
        "swap B2": say("put it on the 7"),
        "flip B3": say("throw it away"),
    }

    def draw(card: int) -> Chart:
        margins, blind = replies(card), THEIRS + HIDDEN.mean
        means: list[float] = [THEIRS + card, float(blind - HIGHEST + card), float(blind)]
        scores = dict(zip(names, means, strict=True))
        best, lowest = min(names, key=margins.__getitem__), min(names, key=scores.__getitem__)
        facts = {"best": number(scores[best], 1), "lowest": number(scores[lowest], 1)}
        return Chart(
            say(
                "Card drawn: {card}. The best reply is to {move}",
                card=number(card),
                move=names[best],
            ),
            x=say("Your rival's move"),
            y=say("Your mean margin"),
            text=(
                say(
                    "The best reply, in orange, is also the move with your rival's lowest mean "
                    "score, {best}.",
                    **facts,
                )
                if best == lowest
                else say(
                    "The best reply, in orange, gives your rival a mean score of {best}. "
                    "Another move would score only {lowest}, but would double you less often.",
                    **facts,
                )
            ),
            y_range=(-21, 14),
        ).bars({names[move]: margins[move] for move in names}, highlight=[names[best]])

    return control(draw, card=slider(say("Your rival draws"), list(HIDDEN), start=-1))


def _verdict(close: Verdict, play_on: Verdict) -> str:
    if abs(close.value - play_on.value) <= play_on.error:
        return say("too close to call")
    return say("close now") if close.value > play_on.value else say("play on")


def _compared(chart: Chart, pairs: Mapping[int, tuple[Verdict, Verdict]], most: float) -> Chart:
    """Exact dots for closing; a line in a band of its error, up to `most`, for playing on."""
    open_ = [play_on for _, play_on in pairs.values()]
    low, high = [v.value - v.error for v in open_], [min(most, v.value + v.error) for v in open_]
    chart.points(list(pairs), [c.value for c, _ in pairs.values()], name=say("Close (exact)"))
    chart.line(list(pairs), [v.value for v in open_], name=say("Play on (the expert's estimate)"))
    return chart.band(list(pairs), low, high, name=say("The estimate's error"))


def close_or_play_on() -> Control:
    """Closing and playing on, against the rival's total."""
    rivals = {Grid(rival).showing: rival for rival in RIVALS}
    pairs = {showing: _against(rival) for showing, rival in rivals.items()}

    def draw(showing: int) -> Chart:
        close, play_on = pairs[showing]
        facts = {
            "lead": number(_lead(rivals[showing])),
            "verdict": _verdict(close, play_on),
            "close": number(close.value, 1, signed=True),
            "risk": percent(close.doubled or 0),
            "open": number(play_on.value, 1, signed=True),
            "error": number(play_on.error, 1),
        }
        chart = Chart(
            say("With a lead of about {lead}: {verdict}", **facts),
            x=say("Rival's face-up total (highest card 7, one card down)"),
            y=say("Your mean margin"),
            text=say(
                "Closing is worth {close} (an exact value, rounded), and is doubled {risk} of the "
                "time. Playing on is worth about {open}, give or take {error}.",
                **facts,
            ),
        )
        return _compared(chart, pairs, float("inf")).mark(say("here"), x=showing)

    return control(draw, showing=slider(say("Your rival shows"), list(rivals), start=THEIRS))


def same_lead() -> Control:
    """Three rivals who look alike to the rule of thumb, and the exact risk against each."""

    def draw(rival: str, shown: bool) -> list[object]:
        grid, (close, _) = Grid(rival), _against(rival)
        rows = [[row + 1, *grid[4 * row : 4 * row + 4]] for row in range(3)]
        facts = {"showing": grid.showing, "down": grid.count(DOWN)}
        risk = {"risk": percent(close.doubled or 0), "mean": number(close.value, 1, signed=True)}
        answer = (
            say(
                "Against the best reply you are doubled **{risk}** of the time, and your mean "
                "margin is **{mean}**. Both are exact.",
                **risk,
            )
            if shown
            else say("How often will you be doubled?")
        )
        return [
            say("Your rival's grid. Face-up total: {showing}. Cards face down: {down}.", **facts),
            tabulate(rows, [" ", *"ABCD"]),
            answer,
        ]

    names = say("one card down"), say("five cards down"), say("a pair of 7s")
    rivals = dict(zip(names, SAME_LEAD, strict=True))
    return control(
        draw, rival=choice(say("Your rival has"), rivals), shown=toggle(say("Show the risk"))
    )


def to_win() -> Control:
    """The chance to win by closing and by playing on, against your total, with the rival at 95."""
    pairs = {total: _both("win", totals=(total, 95)) for total in range(59, 99, 3)}

    def draw(total: int) -> Chart:
        close, play_on = pairs[total]
        facts = {"close": percent(close.value, 1), "open": percent(play_on.value)}
        chart = Chart(
            say("At {total} against 95: {verdict}", total=total, verdict=_verdict(close, play_on)),
            x=say("Your total before this round (your rival's is 95)"),
            y=say("Your chance to win the game"),
            text=say(
                "Closing wins the game with a chance of {close} (an exact value, rounded). "
                "Playing on wins with about {open}.",
                **facts,
            ),
            percent=True,
            y_range=(0.3, 1.03),
        )
        return _compared(chart, pairs, 1).mark(say("here"), x=total)

    return control(draw, total=slider(say("Your total"), list(pairs), start=65))
