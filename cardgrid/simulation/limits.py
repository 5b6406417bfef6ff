"""How much a simulation may be asked, and when a game is taken never to end."""

from cardgrid.engine.rules import Rules
from cardgrid.i18n import number, say

MAX_SCORES = 200_000_000  # rounds or games, times bots: about 1.5 GB of results at most
MAX_ROWS = 50_000_000  # of a table of rounds or of moves: about 1.5 GB while it is made
MAX_WORKERS = 1024
MAX_LEAGUE, MAX_LEAGUE_GAMES = 10_000, 2_000_000  # bots, and games asked for in all


def max_rounds(rules: Rules) -> int:
    """The most rounds that one game may last."""
    return 1000 + 10 * rules.target


def check_rows(rows: float) -> None:
    if rows > MAX_ROWS:
        raise ValueError(
            say(
                "This table would have about {rows} rows, and the limit is {most}. Play fewer "
                "rounds or games at a time, with another seed for each run.",
                rows=number(float(f"{rows:.3g}")),
                most=number(MAX_ROWS),
            )
        )


def check_games_end(rules: Rules) -> None:
    if max(rules.deck) <= 0:
        raise ValueError(
            say(
                "This deck has no positive card, so no total can reach {target} and no game can "
                "end. Use rounds=, or another deck.",
                target=rules.target,
            )
        )
