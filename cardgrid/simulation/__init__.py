"""Many rounds or games between bots.

`runs` checks the request and makes a `job`; `batches` shares it out, to the kernel (`compiled`) or
to the engine (`referee`); `rounds_and_games` holds the answer, with `estimates` and a `report`.
Its `tables` of rounds and moves come from a `log`. `leagues` ranks more bots than one table seats.
"""

from cardgrid.simulation.estimates import Estimate
from cardgrid.simulation.leagues.matches import Forfeit
from cardgrid.simulation.leagues.request import league
from cardgrid.simulation.leagues.standings import League
from cardgrid.simulation.referee import BotError
from cardgrid.simulation.rounds_and_games import Games, Rounds
from cardgrid.simulation.runs import compare, simulate

__all__ = [
    "BotError",
    "Estimate",
    "Forfeit",
    "Games",
    "League",
    "Rounds",
    "compare",
    "league",
    "simulate",
]
