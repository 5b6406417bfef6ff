"""The controls of lesson 10."""

from collections.abc import Callable, Mapping

from cardgrid.analysis.advice import Verdict
from cardgrid.classroom import Chart, choice, control, slider, toggle
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured
from cardgrid.classroom.lessons.lesson10_tables import (
    HIDDEN,
    HIGHEST,
    MINE,
    SAME_LEAD,
    TABLE,
    THEIRS,
    against,
    both,
    margin,
    table_with,
)
from cardgrid.engine.scoring import is_doubled
from cardgrid.i18n import number, percent, say
from cardgrid.simulation.estimates import Estimate


def cliff() -> Control:
    """The closer's margin for each hidden card of a rival who only turns it up."""

    def draw(mine: int) -> Chart:
        margins = {card: margin(mine, THEIRS + card) for card in HIDDEN}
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
                "Your lead is {lead}, and your expected margin {mean}.",
                **facts,
            ),
            y_range=(-36, 20),
        ).bars(margins, highlight=doubled)

    return control(draw, mine=slider(say("You close with"), range(14, 27), start=MINE))


def reply(replies: Callable[[int], Mapping[str, float]]) -> Control:
    """The rival's three moves with one card, valued by the notebook's `replies`.

    Args:
        replies: takes the card that your rival draws, and returns your expected margin after
            each of their moves.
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
            y=say("Your expected margin"),
            text=(
                say(
                    "The best reply, in orange, also gives your rival the lowest expected score, "
                    "{best}.",
                    **facts,
                )
                if best == lowest
                else say(
                    "The best reply, in orange, gives your rival an expected score of {best}. "
                    "Another move would score only {lowest}, but would double you less often.",
                    **facts,
                )
            ),
            y_range=(-21, 14),
        ).bars({names[move]: margins[move] for move in names}, highlight=[names[best]])

    return control(draw, card=slider(say("Your rival draws"), list(HIDDEN), start=-1))


def more_rivals() -> Control:
    """The probability of being doubled by at least one of several independent rivals."""

    def draw(each: float, rivals: int) -> Chart:
        risks = {n: 1 - (1 - each) ** n for n in range(1, 8)}
        facts = {"players": rivals + 1, "rivals": rivals, "risk": percent(risks[rivals])}
        return Chart(
            say("At a table of {players}, you are doubled {risk} of the time", **facts),
            x=say("Rivals"),
            y=say("Probability of being doubled"),
            text=say(
                "You are lowest with probability {safe} to the power {rivals}, which is {lowest}. "
                "Exact, if the rivals are independent.",
                safe=number(1 - each, 2),
                lowest=percent(1 - risks[rivals]),
                **facts,
            ),
            percent=True,
            y_range=(0, 1),
        ).bars(risks, highlight=[rivals])

    each = {percent(p): p for p in (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)}
    return control(
        draw,
        each=slider(say("Risk from each rival"), each, start=0.1),
        rivals=slider(say("Rivals"), range(1, 8)),
    )


def patience() -> Control:
    """What the strategy guide's bot gains by wanting another lead than 10 before it closes."""
    found = measured.load("patience")

    def draw(players: int) -> Chart:
        margins = {int(lead): Estimate(*figure) for lead, figure in found[str(players)].items()}
        leads = sorted([*margins, 10])
        names = [say("{lead} points", lead=lead) for lead in leads[2:]]
        return Chart(
            say(
                "Closing at once costs this bot {points} points a round",
                points=number(-margins[0].value, 1),
            ),
            x=say("The lead that the bot waits for"),
            y=say("Its mean margin"),
            text=say(
                "Each bar is {rounds} simulated rounds of the strategy guide's bot, with its 95% "
                "confidence interval. Its rivals are twins that wait for 10, so the bar at 10 is "
                "zero.",
                rounds=number(margins[0].n),
            ),
            y_range=(-7, 1),
        ).bars(
            [say("no waiting"), say("1 point"), *names],
            [margins[lead].value if lead in margins else 0 for lead in leads],
            errors=[margins[lead].error if lead in margins else 0 for lead in leads],
        )

    return control(draw, players=choice(say("Players"), [int(size) for size in found]))


def same_lead() -> Control:
    """Three rivals who look alike to the rule, and the exact risk against each."""

    def draw(rival: str, shown: bool) -> list[object]:
        answer = say("You close with 18, and a lead of 10. How often will you be doubled?")
        if shown:
            close, _ = against(rival)
            answer = say(
                "Against the best reply you are doubled **{risk}** of the time, and your expected "
                "margin is **{mean}**. Both are exact.",
                risk=percent(close.doubled or 0),
                mean=number(close.value, 1, signed=True),
            )
        return [answer, table_with(grids=[TABLE.grid, rival])]

    names = say("one card down"), say("five cards down"), say("a pair of 7s")
    rivals = dict(zip(names, SAME_LEAD, strict=True))
    return control(
        draw, rival=choice(say("Your rival has"), rivals), shown=toggle(say("Show the risk"))
    )


def verdict(close: Verdict, play_on: Verdict) -> str:
    if abs(close.value - play_on.value) <= play_on.error:
        return say("too close to call")
    return say("close now") if close.value > play_on.value else say("play on")


def compared(chart: Chart, pairs: Mapping[int, tuple[Verdict, Verdict]], most: float) -> Chart:
    """Exact dots for closing; a line in a band of its error, up to `most`, for playing on."""
    open_ = [play_on for _, play_on in pairs.values()]
    low, high = [v.value - v.error for v in open_], [min(most, v.value + v.error) for v in open_]
    chart.points(list(pairs), [c.value for c, _ in pairs.values()], name=say("Close (exact)"))
    chart.line(list(pairs), [v.value for v in open_], name=say("Play on (the expert's estimate)"))
    return chart.band(list(pairs), low, high, name=say("The estimate's error"))


def to_win() -> Control:
    """The chance to win by closing and by playing on, against your total, with the rival at 95."""
    pairs = {total: both("win", totals=(total, 95)) for total in range(59, 99, 3)}

    def draw(total: int) -> Chart:
        close, play_on = pairs[total]
        facts = {"close": percent(close.value, 1), "open": percent(play_on.value)}
        chart = Chart(
            say("At {total} against 95: {verdict}", total=total, verdict=verdict(close, play_on)),
            x=say("Your total before this round (your rival's is 95)"),
            y=say("Your probability of winning the game"),
            text=say(
                "Closing wins the game with probability {close} (an exact value, rounded). "
                "Playing on wins with about {open}.",
                **facts,
            ),
            percent=True,
            y_range=(0.3, 1.03),
        )
        return compared(chart, pairs, 1).mark(say("here"), x=total)

    return control(draw, total=slider(say("Your total"), list(pairs), start=65))
