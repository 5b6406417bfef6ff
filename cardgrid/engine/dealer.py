"""The kit's own random numbers (splitmix64), so that a seed deals the same cards everywhere.

Saved games and classroom seeds depend on every line here: none may change what it returns.
"""

GAMMA = 0x9E3779B97F4A7C15
MAX_SEED = MASK = 2**64 - 1


def mix(z: int) -> int:
    """Scramble a 64-bit number."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def branch(seed: int, number: int) -> int:
    """An unrelated seed for each `number`: a game's rounds, or a simulation's games."""
    return mix((mix((seed + GAMMA) & MASK) + (number + 1) * GAMMA) & MASK)


def pick(cards: list[int], count: int, state: int) -> tuple[list[int], int]:
    """Remove `count` random cards from `cards`; return them, and the generator's next state.

    A pile is never shuffled ahead. Each card is picked when it is needed, and the last one
    fills its place.
    """
    picked = []
    for _ in range(count):
        state = (state + GAMMA) & MASK
        at = (mix(state) >> 32) * len(cards) >> 32
        picked.append(cards[at])
        cards[at] = cards[-1]
        cards.pop()
    return picked, state
