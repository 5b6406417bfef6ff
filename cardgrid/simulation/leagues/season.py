"""Plays a schedule to its end, and leaves out the bots that forfeit.

Matches are played side by side but judged in the order of the schedule: a fault counts only if
nobody at its table was already out. So the number of cores changes nothing.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue

from cardgrid.i18n import number, say, speaking
from cardgrid.simulation.job import Job
from cardgrid.simulation.leagues import schedule
from cardgrid.simulation.leagues.matches import Fault, Forfeit, Played
from cardgrid.simulation.leagues.schedule import Match, Table
from cardgrid.simulation.leagues.venue import Venue
from cardgrid.simulation.progress import Progress

Outcome = Played | Fault
Task = Callable[[], Outcome]
TRIAL = 4  # games against itself, for the only bot left


@dataclass
class Season:
    """The matches among the bots of `job`, and what came of them."""

    job: Job
    players: int
    common: bool  # do all tables get the same deals?
    complete: bool = False  # is every possible table played equally often?
    played: list[tuple[Match, Played]] = field(default_factory=list)
    forfeits: dict[int, Forfeit] = field(default_factory=dict)

    def at(self, table: Table) -> Job:
        """The job of one table."""
        job = self.job
        bots, names = tuple(job.bots[b] for b in table), tuple(job.names[b] for b in table)
        seed = job.seed if self.common else schedule.own_seed(job.seed, table)
        return replace(job, bots=bots, names=names, seed=seed)

    def run(self, venue: Venue, games: int, *, progress: bool, final: bool = False) -> None:
        """Play until each bot that is left has had `games` against others that are left."""
        first = 0
        while len(left := [b for b in range(len(self.job.names)) if b not in self.forfeits]) > 1:
            had = dict.fromkeys(left, 0)
            for match, _ in self.played:
                for bot in match.table:
                    had[bot] += match.games
            if (missing := games - min(had.values())) <= 0:
                return
            if not self.played:
                self.players = min(self.players, len(left))
                self.complete = schedule.is_complete(len(left), self.players, games)
            matches = schedule.leg(
                left,
                self.players,
                missing,
                complete=self.complete,
                seed=self.job.seed,
                first=first,
                longest=lambda table: venue.longest(self.at(table)),
            )
            first = max(match.first + match.games for match in matches)
            total = sum(match.games for match in matches)
            size = say("the final’s {n} games" if final else "{n} games", n=number(total))
            with Progress(total, size, wanted=progress) as shown:
                self._record(_Leg(self, matches, venue).play(shown))
        if left and not final:  # its rivals may have failed before it had to show that it can play
            trial = Match((left[0], left[0]), first, TRIAL, 0)
            self._record(_Leg(self, [trial], venue).play(Progress(TRIAL, "", wanted=False)))
            self.played = []

    def _record(self, leg: _Leg) -> None:
        self.forfeits |= {bot: leg.faults[at].forfeit() for bot, at in leg.out.items()}
        self.played += [(leg.matches[at], leg.played[at]) for at in sorted(leg.played)]
        self.played = [
            each for each in self.played if self.forfeits.keys().isdisjoint(each[0].table)
        ]


class _Leg:
    """Matches are known by their place in the list. `out` has the one that put each bot out."""

    def __init__(self, season: Season, matches: list[Match], venue: Venue) -> None:
        self._season, self.matches, self._venue = season, matches, venue
        self.played: dict[int, Played] = {}
        self.faults: dict[int, Fault] = {}
        self.out: dict[int, int] = {}
        self._busy: set[int] = set()
        self._waiting = deque(range(len(matches)))
        self._dropped: list[int] = []

    def play(self, shown: Progress) -> _Leg:
        with _lanes(self._venue.lanes, self._season.job.language) as (start, ended):
            while self._waiting or self._busy:
                while len(self._busy) < max(1, self._venue.lanes):
                    if (at := self._next(shown)) is None:
                        break
                    self._busy.add(at)
                    start(at, self._task(self.matches[at]))
                try:
                    if self._busy:
                        self._judge(*ended.get(timeout=0.1), shown)
                except Empty:
                    pass
                shown.refresh()
        return self

    def _task(self, match: Match) -> Task:
        return lambda: self._venue.play(self._season.at(match.table), match.first, match.games)

    def _next(self, shown: Progress) -> int | None:
        """The first match that still counts, and whose bots are free."""
        seated = [self.matches[at].table for at in self._busy] if self._venue.exclusive else []
        taken, passed, found = {bot for table in seated for bot in table}, [], None
        while self._waiting and found is None:
            at = self._waiting.popleft()
            if not self._counts(at):
                self._dropped.append(at)
                shown.done += self.matches[at].games
            elif taken.isdisjoint(self.matches[at].table):
                found = at
            else:
                passed.append(at)
        self._waiting.extendleft(reversed(passed))
        return found

    def _counts(self, at: int) -> bool:
        return all(self.out.get(bot, at) >= at for bot in self.matches[at].table)

    def _judge(self, at: int, outcome: Outcome | BaseException, shown: Progress) -> None:
        if isinstance(outcome, BaseException):
            raise outcome
        self._busy.remove(at)
        shown.done += self.matches[at].games
        if isinstance(outcome, Played):
            self.played[at] = outcome
            return
        self.faults[at], self.out = outcome, {}
        for each, fault in sorted(self.faults.items()):
            if self._counts(each):
                self.out |= {self.matches[each].table[seat]: each for seat in fault.seats}
        if back := set(filter(self._counts, self._dropped)):  # a later fault no longer counts
            self._dropped = [each for each in self._dropped if each not in back]
            self._waiting = deque(sorted([*back, *self._waiting]))
            shown.done -= sum(self.matches[each].games for each in back)


@contextmanager
def _lanes(
    count: int, language: str
) -> Iterator[tuple[Callable[[int, Task], None], SimpleQueue[tuple[int, Outcome | BaseException]]]]:
    """A way to start a task, and the queue where it ends up. Daemons let an interrupt be prompt."""
    tasks: SimpleQueue[tuple[int, Task] | None] = SimpleQueue()
    ended: SimpleQueue[tuple[int, Outcome | BaseException]] = SimpleQueue()

    def work() -> None:
        with speaking(language):
            for at, task in iter(tasks.get, None):
                try:
                    ended.put((at, task()))
                except BaseException as error:
                    ended.put((at, error))

    for _ in range(count):
        threading.Thread(target=work, name="cardgrid", daemon=True).start()
    try:
        yield lambda at, task: tasks.put((at, task)) if count else ended.put((at, task())), ended
    finally:
        for _ in range(count):
            tasks.put(None)
