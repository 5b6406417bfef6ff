"""`cardgrid.expert.rollouts`, compiled."""

from typing import Any

from cardgrid.expert.compiled import luck, policy
from cardgrid.expert.compiled.memory import Brain, Pad
from cardgrid.kernel.compiling import entry
from cardgrid.kernel.moves import over
from cardgrid.kernel.table import Table, branch, copy, hide


@entry
def roll(
    start: Table,
    table: Table,
    brain: Brain,
    pad: Pad,
    first: int,
    power: float,
    seed: Any,
    done: int,
    out: Any,
) -> None:
    """Fill `out` with the mover's margin and chance, less luck, in rounds begun with `first`.

    `done` rollouts of the same seed have been played already. `power` is for `luck.settle`.
    """
    outcome = luck.new_ledger()
    for number in range(len(out)):
        copy(start, table)
        hide(table, branch(seed, done + number))
        ledger, forced = luck.new_ledger(), True
        while not over(table):
            move = policy.decide(table, brain, pad, policy.FULL_STRENGTH)
            luck.play(table, brain, pad, first if forced else move, ledger)
            forced = False
        luck.settle(table, brain, pad, outcome, power)
        for goal in range(2):
            out[number, goal] = outcome[goal, start.turn] - ledger[goal, start.turn]
