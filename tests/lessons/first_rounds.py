"""Cards turned up in real play, to hold a rule about face-down cards to."""

from functools import cache

import cardgrid as cg


@cache
def flips_in_play():
    """Each flip after the opening of 100 first rounds of four: the position, and the card."""
    bot, found = cg.bots.threshold(4), []
    for seed in range(100):
        game = cg.Game(["Ada", "Bo", "Cy", "Di"], seed=seed)
        while (before := game.position).closer is None:
            game = game.play(move := bot(before))
            if move.startswith("flip") and not before.opening:
                card = game.position.grids[before.turn][move.slot]
                found += [(before, card)] * isinstance(card, int)
    return found
