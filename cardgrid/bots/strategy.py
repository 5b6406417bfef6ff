"""The bot that follows docs/strategy.md and nothing else."""

from dataclasses import KW_ONLY, dataclass, fields

from cardgrid.bots.habits import check_turn, clear_or_keep, may_wait
from cardgrid.bots.rule_based import MAX_CARE, NEIGHBOURS
from cardgrid.engine.grid import DOWN, Cell, Grid, cell_at
from cardgrid.engine.moves import DRAW, FLIP, SWAP, TAKE, Move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_VALUE, on_or_off, whole

_CARD = -MAX_VALUE, MAX_VALUE
_RANGES = {"low": _CARD, "saving": (1, 2 * MAX_VALUE), "hidden": _CARD}
_RANGES_OR_NONE = {"lead": (-MAX_CARE, MAX_CARE), "chase_while": (0, 12), "last_low": _CARD}


@dataclass(frozen=True, repr=False)
class guide:
    """The bot that follows the strategy guide: it chases pairs early, and is in no hurry to close.

    A pair is two equal cards above 0 in one column. It always uses a card that completes one.

    Args:
        low: the highest card that it takes, or puts on a face-down card, for its value alone.
        lead: the lead, in points, that it wants over every rival before it ends the round with a
            score above 0. With None it closes as soon as it can.
        saving: the fewest points that it wants to save by replacing its highest card.
        hidden: what it counts for a face-down card.
        chase_while: it uses any card that makes a pair while everyone has at least this many cards
            face down. With None it never does.
        last_low: the highest card that it takes on its last turn. With None it plays that turn as
            any other.
        open_apart: open two cards of different columns, and not of one.
        spare_pairs: do not count a paired card as the highest, until someone has only one card
            face down.
        starve: nor a card that would complete the next player's pair.
        choose_flips: flip or cover a card in an untouched column first, then beside the highest
            card, and beside a pair last. With False it goes in reading order.

    >>> import cardgrid as cg
    >>> grids = ["1 2 3 4 / 0 0 0 0 / 1 1 1 ?", "2 2 2 2 / 1 1 1 1 / 0 0 ? ?"]
    >>> position = cg.Position(grids, discard=[12], drawn=9)
    >>> print(cg.bots.guide()(position))
    swap D1
    >>> print(cg.bots.guide(lead=None)(position))
    flip D3
    """

    low: int = 2
    lead: int | None = 10
    _: KW_ONLY
    saving: int = 2
    hidden: int = 5
    chase_while: int | None = 5
    last_low: int | None = 3
    open_apart: bool = True
    spare_pairs: bool = True
    starve: bool = True
    choose_flips: bool = True

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if not (span := _RANGES.get(name) or _RANGES_OR_NONE.get(name)):
                vars(self)[name] = on_or_off(value, name)
            elif value is not None or name in _RANGES:
                vars(self)[name] = whole(value, name, *span)

    def __call__(self, position: Position) -> Move:
        check_turn(position)
        grid, drawn = position.grid, position.drawn
        if position.pending:
            return clear_or_keep(position)
        if position.opening:
            downs = _downs(grid)
            fitting = (s for s in downs if (_beside(grid, s) == (DOWN, DOWN)) == self.open_apart)
            return FLIP[next(fitting, downs[0])]
        card = position.top if drawn is None else drawn
        slot, worth_taking = self._place(position, card)
        if drawn is None and (slot is None or not worth_taking):
            return DRAW
        if self._too_soon(position, slot, card):
            highest = max(grid.face_up.values())
            if drawn is None and card >= highest:
                return DRAW
            slot = grid.index(highest)
        if slot is None:
            return FLIP[self._next_down(grid)]
        return (TAKE if drawn is None else SWAP)[slot]

    def _place(self, position: Position, card: int) -> tuple[int | None, bool]:
        """Where the card goes, if anywhere, and whether it is worth taking from the discards."""
        grid, up = position.grid, _face_up(position.grid)
        twins = [_beside(grid, slot).count(card) for slot in range(12)] if 0 < card in grid else []
        if 2 in twins:
            return twins.index(2), True
        if self.last_low is not None and position.closer is not None:
            costs = up | dict.fromkeys(_downs(grid), self.hidden)
            worst = max(costs, key=costs.__getitem__)
            return worst if card < costs[worst] else None, card <= self.last_low
        fewest = min(other.count(DOWN) for other in position.grids)
        if self.chase_while is not None and fewest >= self.chase_while:
            near = [slot for slot, count in enumerate(twins) if count]
            higher = [slot for slot in near if up.get(slot, card) > card]
            if found := higher or [slot for slot in near if slot not in up]:
                return found[0], True
        spared = _paired(grid) if self.spare_pairs and fewest > 1 else {}
        following = position.grids[(position.turn + 1) % len(position.grids)]
        fed = set(_paired(following).values()) if self.starve else set()
        loose = [slot for slot in up if slot not in spared and up[slot] not in fed]
        highest = max(loose, key=up.__getitem__, default=None)
        if highest is not None and up[highest] > self.low and up[highest] - card >= self.saving:
            return highest, card <= self.low
        return self._next_down(grid) if card <= self.low else None, True

    def _next_down(self, grid: Grid) -> int:
        def appeal(slot: int) -> int:
            faces = [card for card in _beside(grid, slot) if isinstance(card, int)]
            if len(faces) == 2 and faces[0] == faces[1] > 0:
                return -MAX_VALUE - 1
            return max(faces, default=MAX_VALUE + 1)

        return max(_downs(grid), key=appeal) if self.choose_flips else grid.index(DOWN)

    def _too_soon(self, position: Position, slot: int | None, card: int) -> bool:
        """Would putting `card` there (or a flip, for None) end the round without enough lead?"""
        grid = position.grid
        if self.lead is None or position.closer is not None or not may_wait(position):
            return False
        if grid.count(DOWN) > 1 or (slot is not None and grid[slot] != DOWN):
            return False
        mine, lead, _ = outlook(position, None if slot is None else card, self.hidden)
        return mine > 0 and lead < self.lead

    def __repr__(self) -> str:
        turned = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"guide({', '.join(f'{name}={getattr(self, name)!r}' for name in turned)})"


def outlook(position: Position, card: int | None, hidden: int) -> tuple[int, int, int]:
    """The mover's likely score and lead after closing, and the nearest rival's cards face down.

    `card` covers the mover's last face-down card; with None, that one is flipped.
    """
    guesses = [(g.showing + hidden * g.count(DOWN), g.count(DOWN)) for g in position.grids]
    mine, _ = guesses.pop(position.turn)
    if card is not None:
        completes = _beside(position.grid, position.grid.index(DOWN)) == (card, card)
        clears = completes and (card > 0 or position.rules.must_clear)
        mine += (-2 * card if clears else card) - hidden
    nearest, down = min(guesses)
    return mine, nearest - mine, down


def _beside(grid: Grid, slot: int) -> tuple[Cell, Cell]:
    """The two other cells of a slot's column."""
    a, b = NEIGHBOURS[slot]
    return cell_at(grid, a), cell_at(grid, b)


def _downs(grid: Grid) -> list[int]:
    return [slot for slot, cell in enumerate(grid) if cell == DOWN]


def _face_up(grid: Grid) -> dict[int, int]:
    return {slot: card for slot, card in enumerate(grid) if isinstance(card, int)}


def _paired(grid: Grid) -> dict[int, int]:
    """The cards that belong to a pair, by slot."""
    return {slot: card for slot, card in _face_up(grid).items() if 0 < card in _beside(grid, slot)}
