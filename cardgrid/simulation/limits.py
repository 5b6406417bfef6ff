"""How much a simulation may be asked, and when a game is taken never to end."""

from cardgrid.engine.rules import Rules

MAX_SCORES = 200_000_000  # rounds or games, times bots: about 1.5 GB of results at most
MAX_WORKERS = 1024


def max_rounds(rules: Rules) -> int:
    """The most rounds that one game may last."""
    return 1000 + 10 * rules.target
