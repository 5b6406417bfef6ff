"""The deck, and the switches on which versions of the rules disagree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any, Self

from cardgrid.i18n import phrase, say

MIN_PLAYERS, MAX_PLAYERS = 2, 8
MAX_VALUE, MAX_CARDS, MAX_TARGET = 99, 10_000, 10_000


def whole(value: Any, name: str, low: int, high: int) -> int:
    """`value` if it is a whole number from `low` to `high`, or else an error that says so."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise ValueError(
        say(
            "{name} must be a whole number from {low} to {high}, not {value}.",
            name=name,
            value=f"{value!r:.40}",
            low=low,
            high=high,
        )
    )


def on_or_off(value: Any, name: str) -> bool:
    """`value` if it is True or False, or else an error that says so."""
    if value not in (True, False):
        raise ValueError(
            say("{name} must be True or False, not {value}.", name=name, value=f"{value!r:.40}")
        )
    return bool(value)


class Deck(Mapping[int, int]):
    """How many cards there are of each value, lowest value first."""

    def __init__(self, counts: Mapping[int, int]) -> None:
        if not isinstance(counts, Mapping):
            raise ValueError(
                say("A deck is a mapping from value to count, such as {{0: 20, 1: 20}}.")
            )
        pairs = sorted(
            (whole(value, "card", -MAX_VALUE, MAX_VALUE), whole(n, f"deck[{value}]", 0, MAX_CARDS))
            for value, n in counts.items()
        )
        self._counts = {value: n for value, n in pairs if n}
        self._cards = tuple(value for value, n in pairs for _ in range(n))
        self._hash = hash(self._cards)
        if len(self._cards) > MAX_CARDS:
            raise ValueError(
                say(
                    "This deck has {cards} cards. Use at most {most}.",
                    cards=len(self._cards),
                    most=MAX_CARDS,
                )
            )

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


def _switch(default: bool, label: str) -> bool:
    """A rule that is on or off. The forms, the saves and the kernel's table all follow from this.

    A save that is older than a switch gets its default, which must therefore change nothing.
    """
    return field(default=default, metadata={"label": label})


@dataclass(frozen=True, repr=False)
class Rules:
    """The rules of one game.

    Args:
        must_clear: a column of three equal cards always leaves the grid.
        tie_doubles: the closer is doubled on a tie too, not only when someone is lower.
        double_nonpositive: a beaten closer's score is doubled even at zero or less.
        target: the total that ends the game.
        deck: how many cards there are of each value.

    >>> import cardgrid as cg
    >>> rules = cg.Rules(target=50)
    >>> rules.deck[0], cg.Game(rules=rules).rules.target
    (15, 50)
    """

    must_clear: bool = _switch(
        False, phrase("A column of three equal cards must be cleared (the publisher's rule)")
    )
    tie_doubles: bool = _switch(True, phrase("Whoever closes the round is doubled on a tie too"))
    double_nonpositive: bool = _switch(
        False, phrase("A score of zero or less can be doubled too (−3 becomes −6)")
    )
    target: int = 100
    deck: Mapping[int, int] = DECK

    def __post_init__(self) -> None:
        for switch in SWITCHES:
            object.__setattr__(self, switch, on_or_off(getattr(self, switch), switch))
        object.__setattr__(self, "target", whole(self.target, "target", 1, MAX_TARGET))
        object.__setattr__(self, "deck", Deck(self.deck))
        check_table(MIN_PLAYERS, self)

    @classmethod
    def official(cls) -> Self:
        """The publisher's rules: the default, but clearing a column is compulsory.

        >>> import cardgrid as cg
        >>> cg.Rules.official()
        Rules(must_clear=True)
        """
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
        raise ValueError(
            say(
                "rules must be made by Rules(...) or Rules.official(), not {value}.",
                value=f"{rules!r:.40}",
            )
        )
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(
            say(
                "The game is for {low} to {high} players, not {players}.",
                players=players,
                low=MIN_PLAYERS,
                high=MAX_PLAYERS,
            )
        )
    if (cards := len(all_cards(rules))) < (needed := 12 * players + 2):
        raise ValueError(
            say(
                "A deck of {cards} cards is too small for {players} players: "
                "it needs 12 a player and two more, so {needed}. Add cards or seat fewer players.",
                cards=cards,
                players=players,
                needed=needed,
            )
        )


SWITCHES: dict[str, str] = {  # each one's label, to be given to `say`
    f.name: f.metadata.get("label", f.name) for f in fields(Rules) if isinstance(f.default, bool)
}
DEFAULT = Rules()
