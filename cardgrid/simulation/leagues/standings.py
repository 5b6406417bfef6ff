"""What a league gives back."""

from __future__ import annotations

from math import nan
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardgrid._display import drawn_by
from cardgrid.engine.game import Game
from cardgrid.engine.rules import whole
from cardgrid.i18n import say
from cardgrid.simulation import referee
from cardgrid.simulation.estimates import Estimate
from cardgrid.simulation.leagues import shares, wording
from cardgrid.simulation.leagues.season import Season
from cardgrid.simulation.leagues.wording import Row, Summary
from cardgrid.simulation.lineup import place_of
from cardgrid.simulation.rounds_and_games import data_frame

if TYPE_CHECKING:
    from pandas import DataFrame


class League:
    """A ranking, then a `final`, which is a small league of its own.

    names, seed, rules, players: what was played. Arrays have the bots in the order of `names`.
    ranking: the names of those that did not forfeit, the best first.
    forfeits: a `Forfeit` for each of the others, by name. None of their games counts.
    seating, totals: for each game that counts, which bot had each seat, and that seat's total.
    final: the best few on fresh deals. It is None in a final, and with fewer than two bots left.

    >>> import cardgrid as cg
    >>> league = cg.league([cg.bots.threshold(k) for k in (8, 2, 5)], games=40, seed=1)
    >>> league.ranking
    ('threshold(2)', 'threshold(5)', 'threshold(8)')
    >>> league.final.names
    ('threshold(2)', 'threshold(5)')
    """

    def __init__(self, season: Season) -> None:
        job, self._season = season.job, season
        self.names, self.seed, self.rules = job.names, job.seed, job.rules
        self.players = season.players
        self.forfeits = {job.names[bot]: why for bot, why in sorted(season.forfeits.items())}
        self.final: League | None = None
        sizes = [match.games for match, _ in season.played]
        rows = [(*match.table, match.group, match.first) for match, _ in season.played]
        table = np.array(rows, np.int32).reshape(-1, self.players + 2).repeat(sizes, axis=0)
        self._match = np.arange(len(sizes)).repeat(sizes)
        self._starts = np.cumsum([0, *sizes])
        self._deals = table[:, -1] + np.arange(len(table)) - self._starts[self._match]
        self.seating: NDArray[np.int32] = table[:, :-2]
        totals = [played.totals for _, played in season.played]
        self.totals: NDArray[np.int32] = np.concatenate(totals) if totals else self.seating
        left = [bot for bot in range(len(self.names)) if bot not in season.forfeits]
        self._wins: dict[int, Estimate] = {}
        if totals:
            parts = self.seating, self.totals, self._deals, table[:, -2]
            self._shares = shares.Shares(len(self.names), *parts)
            self._wins = {bot: self._shares.share(bot) for bot in left}
            points = np.bincount(self.seating.ravel(), self.totals.ravel())
            left.sort(key=lambda b: (-round(self._wins[b].value, 12), points[b] / self._wins[b].n))
        self._order = left
        self.ranking = tuple(self.names[bot] for bot in left)

    def __len__(self) -> int:
        return len(self.totals)

    @property
    def wins(self) -> NDArray[np.float64]:
        """Each bot's share of the wins in its games, or NaN if it forfeited. A tie is split."""
        return np.array([each.value for each in self._listed()])

    @property
    def intervals(self) -> NDArray[np.float64]:
        """Each bot's 95% interval of `wins`, low and high."""
        return np.array([(each.low, each.high) for each in self._listed()])

    @property
    def winner(self) -> str | None:
        """The bot that came first in the final, or None if every bot forfeited."""
        if self.final is None:
            return next(iter(self.ranking), None)
        others = (name for name in self.ranking if name not in self.final.names)
        return self.final.winner or next(others, None)

    @property
    def verdict(self) -> str:
        """Who won, and whether its lead could be chance."""
        return wording.verdict(summarise(self))

    def gap(self, a: int | str = 0, b: int | str = 1) -> Estimate:
        """Bot `a`'s share of the wins minus bot `b`'s.

        Args:
            a: a bot's place in `names`, from 0, or its name.
            b: the bot to subtract, given in the same way.

        >>> import cardgrid as cg
        >>> league = cg.league([cg.bots.threshold(k) for k in (8, 2, 5)], games=40, seed=1)
        >>> league.gap("threshold(2)", "threshold(8)").could_be_chance
        False
        """
        pair = place_of(a, self.names), place_of(b, self.names)
        for bot in pair:
            if bot not in self._wins:
                raise ValueError(say("{bot} has no game that counts.", bot=self.names[bot]))
        return self._shares.gap(*pair)

    def replay(self, number: int) -> Game:
        """One game, as a `Game` that has just played it. `cg.Table` shows it.

        Args:
            number: its row in `totals`, from 0. A negative one counts from the end.

        >>> import cardgrid as cg
        >>> league = cg.league([cg.bots.threshold(k) for k in (8, 2, 5)], games=40, seed=1)
        >>> league.final.replay(0).players
        ('threshold(2)', 'threshold(5)')
        """
        if not len(self):
            raise ValueError(say("No game counts, so there is none to replay."))
        number = whole(number, "number", -len(self), len(self) - 1) % len(self)
        match, played = self._season.played[self._match[number]]
        job, deal = self._season.at(match.table), int(self._deals[number])
        if played.moves:
            return job.retell(deal, played.moves[deal - match.first])
        return referee.play_one(job, deal)[0]

    def to_pandas(self, rows: str = "bots") -> DataFrame:
        """A data frame of the ranking, or of the games.

        Args:
            rows: "bots" for a row for each bot, the best first, or "games" for a row for each
                seat in each game. There, `game` is the number that `replay` takes.

        >>> import cardgrid as cg
        >>> league = cg.league([cg.bots.threshold(k) for k in (8, 2, 5)], games=40, seed=1)
        >>> list(league.to_pandas().columns)
        ['rank', 'bot', 'games', 'wins', 'low', 'high', 'final_rank', 'final_wins', 'final_low',
         'final_high', 'forfeit']
        >>> list(league.to_pandas("games").columns)
        ['game', 'deal', 'seat', 'bot', 'total', 'win']
        """
        if not isinstance(rows, str) or rows not in ("bots", "games"):
            raise ValueError(say('rows is "bots" or "games", not {value}.', value=f"{rows!r:.40}"))
        lacking = say("pandas is not installed: install it, or use .wins, .intervals and .totals.")
        if rows == "bots":
            frame = data_frame(wording.columns(summarise(self)), lacking)
            return frame.astype({"rank": "Int64", "final_rank": "Int64"})
        game, seat = np.indices(self.totals.shape).reshape(2, -1)
        return data_frame(
            {
                "game": game,
                "deal": self._deals[game],
                "seat": seat,
                "bot": np.array(self.names, object)[self.seating.ravel()],
                "total": self.totals.ravel(),
                "win": shares.of_games(self.totals).ravel(),
            },
            lacking,
        )

    def _listed(self) -> list[Estimate]:
        return [self._wins.get(bot, Estimate(nan, nan, nan, 0)) for bot in range(len(self.names))]

    def __repr__(self) -> str:
        return wording.text(summarise(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.league_result", "of_league", self)

    def _ipython_display_(self) -> None:
        drawn_by("display.league_result", "display", self)


def summarise(league: League) -> Summary:
    """What a report, a page or a chart needs of a league."""
    ranked = [bot for bot in league._order if bot in league._wins]
    return Summary(
        rows=[
            Row(rank, league.names[bot], league._wins[bot]) for rank, bot in enumerate(ranked, 1)
        ],
        entered=len(league.names),
        games=len(league),
        players=league.players,
        seed=league.seed,
        rules=league.rules,
        complete=league._season.complete,
        common=league._season.common,
        lead=league.gap(*ranked[:2]) if ranked else None,
        winner=league.winner,
        forfeits=league.forfeits,
        final=None if league.final is None else summarise(league.final),
    )
