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
from cardgrid.engine.scoring import with_doubling
from cardgrid.odds import face_down
from cardgrid.words import number, percent, say

TABLE = Position(
    grids=["2 0 4 1 / 1 -1 2 1 / 3 0 ? 2", "4 0 2 -1 / 1 7 0 2 / 0 ? 1 3"],
    discard=[12, 9, 11, 8, 10, 12, 7, 9, 11, 10],
    drawn=3,
    rules=Rules.official(),
)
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
SAME_LEAD = {
    "one_down": "4 0 4 -1 / 3 7 0 2 / 0 ? 1 3",
    "five_down": "? 0 ? -1 / 1 7 0 ? / -2 ? ? -2",
    "a_pair": "1 7 0 -1 / 3 7 2 0 / 0 ? 1 3",
}


def _but(**changes: Any) -> Position:
    return Position(**arguments(TABLE) | changes)


def _margin(mine: int, theirs: int) -> int:
    """The closer's margin."""
    closer, rival = with_doubling([mine, theirs], 0, TABLE.rules)
    return rival - closer


def _lead(rival: str) -> Fraction:
    grid = Grid(rival)
    return grid.showing + grid.count(DOWN) * face_down(_but(grids=[TABLE.grid, grid])).mean - MINE


@cache
def _both(goal: str, **changes: Any) -> tuple[Verdict, Verdict]:
    """Closing, and the best move that does not, at the lesson's table with some changes."""
    advice = advise(_but(**changes), goal)
    return advice["swap C3"], next(advice[move] for move in advice if move.cell != "C3")


def _against(rival: str) -> tuple[Verdict, Verdict]:
    return _both("margin", grids=(TABLE.grid, rival))


@prediction("10.asleep")
def _asleep() -> Guess:
    mean = HIDDEN.expect(lambda card: _margin(MINE, THEIRS + card))
    return Guess(say("lesson10.asleep"), mean, why=say("lesson10.asleep_why"))


@prediction("10.reply")
def _reply() -> Guess:
    grids = [str(TABLE.grid).replace(DOWN, "3"), TABLE.grids[1]]
    closed = _but(grids=grids, discard=[*TABLE.discard, 8], turn=1, closer=0, drawn=-1)
    options = {"swap B2": say("lesson10.on_seven"), "swap B3": say("lesson10.on_hidden")}
    return Guess(
        say("lesson10.reply"),
        options[advise(closed).best],
        options=list(options.values()),
        why=say("lesson10.reply_why"),
    )


@prediction("10.lead")
def _enough() -> Guess:
    too_small = [_lead(r) for r in RIVALS if _against(r)[0].value < _against(r)[1].value]
    options = [say("lesson10.small_lead"), say("lesson10.fair_lead"), say("lesson10.big_lead")]
    answer = options[sum(max(too_small, default=0) > limit for limit in (3, 6))]
    return Guess(say("lesson10.lead"), answer, options=options, why=say("lesson10.lead_why"))


@prediction("10.win")
def _win() -> Guess:
    close, _ = _both("win", totals=(65, 95))
    return Guess(say("lesson10.win"), close.value, percent=True, why=say("lesson10.win_why"))


@exercise("10.tie")
def _tie() -> Number:
    score = 12
    return Number(
        _margin(score, score),
        wrong={
            0: say("lesson10.tie_doubles"),
            score: say("lesson10.sign"),
            2 * score: say("lesson10.only_score"),
            -2 * score: say("lesson10.only_score"),
        },
        hint=say("lesson10.tie_hint"),
        why=say("lesson10.tie_why"),
    )


@exercise("10.bear")
def _bear() -> Number:
    score, lead = 20, 3
    return Number(
        Fraction(lead, score),
        wrong={
            Fraction(1, 2): say("lesson10.not_half"),
            Fraction(lead, 2 * score): say("lesson10.once_more"),
            Fraction(lead, score + lead): say("lesson10.own_score"),
            Fraction(score, lead): say("lesson10.upside_down"),
            1 - Fraction(lead, score): say("lesson10.complement"),
        },
        hint=say("lesson10.bear_hint"),
        why=say("lesson10.bear_why"),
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
            (0, closer - mean): say("lesson10.no_doubling"),
            (0, risky): say("lesson10.tie_doubles"),
            (sure, -_margin(closer, mean)): say("lesson10.mean_first"),
            (showing + drawn, mean): say("lesson10.scores_only"),
            (-sure, -risky): say("lesson10.other_seat"),
        },
        hint=say("lesson10.seat_hint"),
        why=say("lesson10.seat_why"),
    )


@exercise("10.rule")
def _rule() -> Number:
    showing, down, highest = 14, 2, 8
    total = showing + 5 * down
    at_best = total - highest + min(HIDDEN)
    return Number(
        at_best - 1,
        wrong={
            at_best: say("lesson10.strictly"),
            total - 1: say("lesson10.last_turn"),
            total: say("lesson10.last_turn"),
            total - highest - 1: say("lesson10.minus_two"),
            total - highest: say("lesson10.minus_two"),
            at_best - 1 - 5: say("lesson10.both_down"),
            at_best - 1 - 5 * down: say("lesson10.both_down"),
        },
        hint=say("lesson10.rule_hint"),
        why=say("lesson10.rule_why"),
    )


@exercise("10.last")
def _last() -> Number:
    ahead, mine, theirs = 92 - 74, 16, (10, 15, 16, 20, 22)
    wins = [ahead + _margin(mine, score) > 0 for score in theirs]
    safe = [score > mine for score in theirs]
    return Number(
        Fraction(sum(wins), len(theirs)),
        wrong={
            Fraction(sum(safe), len(theirs)): say("lesson10.doubled_not_lost"),
            Fraction(sum(safe) + 1, len(theirs)): say("lesson10.doubled_not_lost"),
            1: say("lesson10.no_doubling"),
        },
        hint=say("lesson10.last_hint"),
        why=say("lesson10.last_why"),
    )


def cliff() -> Control:
    """The closer's margin for each hidden card of a rival who only turns it up."""

    def draw(mine: int) -> Chart:
        margins = {card: _margin(mine, THEIRS + card) for card in HIDDEN}
        doubled = [card for card in HIDDEN if margins[card] != THEIRS + card - mine]
        facts = {
            "mine": mine,
            "risk": percent(sum(HIDDEN[card] for card in doubled)),
            "lead": number(THEIRS + HIDDEN.mean - mine, 1, signed=True),
            "mean": number(HIDDEN.expect(margins.__getitem__), 1, signed=True),
        }
        return Chart(
            say("lesson10.cliff_title", **facts),
            x=say("lesson10.cliff_x"),
            y=say("lesson10.your_margin"),
            text=say("lesson10.cliff_text", **facts),
            y_range=(-36, 20),
        ).bars(margins, highlight=doubled)

    return control(draw, mine=slider(say("lesson10.you_close"), range(14, 27), start=MINE))


def reply(replies: Callable[[int], Mapping[str, float]]) -> Control:
    """The rival's three moves with one card, valued by the notebook's `replies`."""
    names = {
        "swap B3": say("lesson10.to_hidden"),
        "swap B2": say("lesson10.to_seven"),
        "flip B3": say("lesson10.thrown"),
    }

    def draw(card: int) -> Chart:
        margins, blind = replies(card), THEIRS + HIDDEN.mean
        means: list[float] = [THEIRS + card, float(blind - HIGHEST + card), float(blind)]
        scores = dict(zip(names, means, strict=True))
        best, lowest = min(names, key=margins.__getitem__), min(names, key=scores.__getitem__)
        facts = {"best": number(scores[best], 1), "lowest": number(scores[lowest], 1)}
        return Chart(
            say("lesson10.reply_title", card=number(card), move=names[best]),
            x=say("lesson10.reply_x"),
            y=say("lesson10.your_mean"),
            text=say("lesson10.reply_same" if best == lowest else "lesson10.reply_other", **facts),
            y_range=(-21, 14),
        ).bars({names[move]: margins[move] for move in names}, highlight=[names[best]])

    return control(draw, card=slider(say("lesson10.rival_draws"), list(HIDDEN), start=-1))


def _verdict(close: Verdict, play_on: Verdict) -> str:
    if abs(close.value - play_on.value) <= play_on.error:
        return say("lesson10.too_close")
    return say("lesson10.close" if close.value > play_on.value else "lesson10.play_on")


def _compared(chart: Chart, pairs: Mapping[int, tuple[Verdict, Verdict]], most: float) -> Chart:
    """Exact dots for closing; a line in a band of its error, up to `most`, for playing on."""
    open_ = [play_on for _, play_on in pairs.values()]
    low, high = [v.value - v.error for v in open_], [min(most, v.value + v.error) for v in open_]
    chart.points(list(pairs), [c.value for c, _ in pairs.values()], name=say("lesson10.exact"))
    chart.line(list(pairs), [v.value for v in open_], name=say("lesson10.estimated"))
    return chart.band(list(pairs), low, high, name=say("lesson10.error"))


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
            say("lesson10.lead_title", **facts),
            x=say("lesson10.lead_x"),
            y=say("lesson10.your_mean"),
            text=say("lesson10.lead_text", **facts),
        )
        return _compared(chart, pairs, float("inf")).mark(say("lesson10.here"), x=showing)

    return control(draw, showing=slider(say("lesson10.rival_shows"), list(rivals), start=THEIRS))


def same_lead() -> Control:
    """Three rivals who look alike to the rule of thumb, and the exact risk against each."""

    def draw(rival: str, shown: bool) -> list[object]:
        grid, (close, _) = Grid(rival), _against(rival)
        rows = [[row + 1, *grid[4 * row : 4 * row + 4]] for row in range(3)]
        facts = {"showing": grid.showing, "down": grid.count(DOWN)}
        risk = {"risk": percent(close.doubled or 0), "mean": number(close.value, 1, signed=True)}
        answer = say("lesson10.risk", **risk) if shown else say("lesson10.guess_risk")
        return [say("lesson10.their_grid", **facts), tabulate(rows, [" ", *"ABCD"]), answer]

    rivals = {say(f"lesson10.{name}"): grid for name, grid in SAME_LEAD.items()}
    return control(
        draw, rival=choice(say("lesson10.rival"), rivals), shown=toggle(say("lesson10.show_risk"))
    )


def to_win() -> Control:
    """The chance to win by closing and by playing on, against your total, with the rival at 95."""
    pairs = {total: _both("win", totals=(total, 95)) for total in range(59, 99, 3)}

    def draw(total: int) -> Chart:
        close, play_on = pairs[total]
        facts = {"close": percent(close.value, 1), "open": percent(play_on.value)}
        chart = Chart(
            say("lesson10.win_title", total=total, verdict=_verdict(close, play_on)),
            x=say("lesson10.win_x"),
            y=say("lesson10.win_y"),
            text=say("lesson10.win_text", **facts),
            percent=True,
            y_range=(0.3, 1.03),
        )
        return _compared(chart, pairs, 1).mark(say("lesson10.here"), x=total)

    return control(draw, total=slider(say("lesson10.your_total"), list(pairs), start=65))
