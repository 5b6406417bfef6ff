"""Exercises whose answer is the list of results of a student's own simulation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import log, sqrt
from numbers import Real
from typing import Any

from cardgrid.classroom import Judged
from cardgrid.classroom.answers import Unanswered, brief
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution

FEWEST = 2_000
RISK = 1e-6  # the most often that a right simulation is refused


def simulated(
    law: Distribution, *, wrong: Iterable[tuple[Distribution, str]], hint: str, why: str
) -> Judged:
    """Results that could have come from `law`, whatever the seed. True is 1 and False is 0.

    `wrong` has the distribution of each usual mistake, with its hint.
    """
    mistakes = list(wrong)

    def judge(results: Any) -> str | None:
        if not isinstance(results, list | tuple):
            return say("This needs the list of all the results, not {given}.", given=brief(results))
        if any(result is ... for result in results):
            raise Unanswered
        if odd := [result for result in results if not isinstance(result, Real)]:
            if odd[0] is None:
                return say("One of the results is None. Is a return missing?")
            if callable(odd[0]):
                return say("To use a function, put brackets after its name.")
            return say("Each result must be one number, and one is {given}.", given=brief(odd[0]))
        if len(results) < FEWEST:
            return say("Repeat the experiment at least {count} times.", count=number(FEWEST))
        if fits(results, law):
            return None
        if len(set(results)) == 1:
            return say("All your results are the same. Each turn of the loop must draw afresh.")
        return next((said for other, said in mistakes if fits(results, other)), hint)

    return Judged(judge, why=why)


def fits(results: Sequence[Any], law: Distribution) -> bool:
    """Whether each P(X ≤ x) is met, within the bound of Dvoretzky, Kiefer and Wolfowitz."""
    seen = Counter(results)
    if not all(value in law for value in seen):
        return False
    gaps = accumulate(seen[value] / len(results) - chance for value, chance in law.items())
    return max(map(abs, gaps)) <= sqrt(log(2 / RISK) / (2 * len(results)))
