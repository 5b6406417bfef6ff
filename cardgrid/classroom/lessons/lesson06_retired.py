"""What only earlier copies of lesson 06 use."""

from cardgrid.classroom import Guess, exercise, prediction, tabulate
from cardgrid.classroom.lessons import measured
from cardgrid.classroom.lessons.lesson06_charts import interval, worth
from cardgrid.classroom.lessons.lesson06b import kitchen
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.i18n import number, say
from cardgrid.simulation.estimates import Estimate

exercise("06.bayes")(kitchen)


@prediction("06.worth")
def _worth() -> Guess:
    why = say(
        "That is one simple bot’s gain, estimated from {n} simulated deals: {interval}.",
        n=number(worth(2).n),
        interval=interval(worth(2)),
    )
    return Guess(
        say("With two players, how many points a round is counting worth, on average?"),
        worth(2).value,
        digits=2,
        why=why,
    )


def _finding(saved: Estimate) -> str:
    if saved.could_be_chance:
        return say("too small to tell from luck")
    return say("counting helps") if saved.value > 0 else say("counting hurts this bot")


def answer() -> Shown:
    """The long run's result at each size of table."""
    sizes = map(int, measured.load("counting"))
    rows = [(n, repr(worth(n)), _finding(worth(n))) for n in sizes]
    return tabulate(rows, [say("Players"), say("Points gained a round"), say("Finding")])
