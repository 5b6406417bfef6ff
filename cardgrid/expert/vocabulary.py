"""The expert's vocabulary. Each fact that it can notice is one row of its first table of weights.

A block is a family of facts. With shape (2, 13), its fact (i, j) is row `block + 13 * i + j`.
Changing anything here calls for new weights.
"""

from math import prod

from cardgrid.expert.columns import CONTENTS

SHAPES: dict[int, tuple[int, ...]] = {}  # by each block's first row


def _block(*shape: int) -> int:
    start = sum(map(prod, SHAPES.values()))
    SHAPES[start] = shape
    return start


NONE = _block(1)  # always zero

# What a move changes.
MY_COLUMN = _block(len(CONTENTS))
MY_PAIR = _block(2, 17, 12)  # the player before me holds its value; the value; its chance
TOP = _block(2, 3, 16)  # the player after next has a pair of it; the next has 0, 1 or 2; the card
GIFT = _block(15)  # how far the top discard is under the next player's highest card
STAGE = _block(14, 13)  # the fewest face-down cards of a rival; mine
GAP = _block(4, 81)  # the phase; my likely score less that of the rival to beat
LEAD = _block(121)  # my likely total less the best rival's
LEAD_IF_DOUBLED = _block(121)
MY_END = _block(2, 61)  # I close; my likely total, doubled if so

# The rivals in this round.
NEXT_COLUMN = _block(len(CONTENTS))
LOW_COLUMN = _block(len(CONTENTS))  # of the rival with the lowest likely score
LOW_PAIR = _block(15, 12)
LOW_SCORE = _block(2, 71)  # that rival has a turn left; the score
RIVAL = _block(2, 13, 16)  # has a turn left; face-down cards; points above the lowest rival
RIVAL_HIGH = _block(2, 2, 15)  # has a turn left; is near the lowest; highest card
FIELD = _block(41)  # the rivals' mean less the lowest
THREAT = _block(8, 13)  # the rival nearest to closing: seats after me; face-down cards
THREAT_GAP = _block(2, 41)  # has closed; points above the lowest of the other rivals

# The game.
MY_TOTAL = _block(71)
BEST_TOTAL = _block(71)  # the rivals' lowest likely total
BEST_RIVAL = _block(2, 2, 13)  # is the threat; is the lowest this round; face-down cards
WORST_TOTAL = _block(2, 101)  # the rivals' highest likely total: is the threat; the total
THREAT_END = _block(2, 61)  # has closed; the threat's total if doubled
RIVAL_TOTAL = _block(31)  # behind the best rival

# The table.
SEATING = _block(2, 7, 8)  # clearing is compulsory; players; seats from me to the mover
OPENING = _block(7, 9)  # players; seats from me to the starter, if there is one
CLOSED = _block(7, 8)  # players; seats from me to the closer
CHANCE = _block(15, 12)  # of drawing each value
MEAN_DRAWN = _block(113)
MEAN_HIDDEN = _block(113)
PILE = _block(2, 33)  # reshuffled; cards left

COUNT = sum(map(prod, SHAPES.values()))
