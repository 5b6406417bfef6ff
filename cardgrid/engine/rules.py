"""The deck, and the switches on which versions of the rules disagree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Self

from cardgrid.words import say

MIN_PLAYERS, MAX_PLAYERS = 2, 8
MAX_VALUE, MAX_CARDS, MAX_TARGET = 99, 10_000, 10_000


def whole(value: Any, name: str, low: int, high: int) -> int:
    """`value` if it is a whole number from `low` to `high`, or else an error that says so."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise ValueError(say("rules.whole", name=name, value=f"{value!r:.40}", low=low, high=high))


class Deck(Mapping[int, int]):
    """How many cards there are of each value, lowest value first."""

    def __init__(self, counts: Mapping[int, int]) -> None:
        if not isinstance(counts, Mapping):
            raise ValueError(say("rules.deck_form"))
        pairs = sorted(
            (whole(value, "card", -MAX_VALUE, MAX_VALUE), whole(n, f"deck[{value}]", 0, MAX_CARDS))
            for value, n in counts.items()
        )
        self._counts = {value: n for value, n in pairs if n}
        self._cards = tuple(value for value, n in pairs for _ in range(n))
        self._hash = hash(self._cards)
        if len(self._cards) > MAX_CARDS:
            raise ValueError(say("rules.deck_large", cards=len(self._cards), most=MAX_CARDS))

    def __getitem__(self, value: int) -> int:
        return self._counts[value]

    def __iter__(self) -> Iterator[int]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __eq__(self, other: object) -> bool:
        return self._counts == other._counts if isinstance(other, Deck) else self._counts == other

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return repr(self._counts)


DECK = Deck({-2: 5, -1: 10, 0: 15} | dict.fromkeys(range(1, 13), 10))


@dataclass(frozen=True, repr=False)
class Rules:
    """The rules of one game.

    must_clear: a column of three equal cards always leaves the grid.
    tie_doubles: the closer is doubled on a tie too, not only when someone is lower.
    double_nonpositive: a beaten closer's score is doubled even at zero or less.
    target: the total that ends the game.
    deck: how many cards there are of each value.
    """

    must_clear: bool = False
    tie_doubles: bool = True
    double_nonpositive: bool = False
    target: int = 100
    deck: Mapping[int, int] = DECK

    def __post_init__(self) -> None:
        for switch in ("must_clear", "tie_doubles", "double_nonpositive"):
            if (value := getattr(self, switch)) not in (True, False):
                raise ValueError(say("rules.switch", name=switch, value=f"{value!r:.40}"))
            object.__setattr__(self, switch, bool(value))
        object.__setattr__(self, "target", whole(self.target, "target", 1, MAX_TARGET))
        object.__setattr__(self, "deck", Deck(self.deck))
        check_table(MIN_PLAYERS, self)

    @classmethod
    def official(cls) -> Self:
        """The publisher's rules: the default, but clearing a column is compulsory."""
        return cls(must_clear=True)

    def __repr__(self) -> str:
        changed = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


def all_cards(rules: Rules) -> tuple[int, ...]:
    """Every card of the deck, lowest first."""
    assert isinstance(rules.deck, Deck)
    return rules.deck._cards


def check_table(players: int, rules: Rules) -> None:
    """Refuse a number of players that the game, or this deck, cannot seat."""
    if not isinstance(rules, Rules):
        raise ValueError(say("rules.not_rules", value=f"{rules!r:.40}"))
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(say("rules.players", players=players, low=MIN_PLAYERS, high=MAX_PLAYERS))
    if (cards := len(all_cards(rules))) < (needed := 12 * players + 2):
        raise ValueError(say("rules.deck_small", cards=cards, players=players, needed=needed))


DEFAULT = Rules()
