"""Are the causes that reasons name true? Each is checked in a second way, on games of the expert.

python benchmarks/reasons.py [GAMES]      (for each table size; exits 1 if a target is missed)

The checks are in tests/analysis/cause_checks.py. Some rest on few deals, so a true cause can fail.
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "analysis"))

from cause_checks import borne_out, comparisons

from cardgrid.analysis.wording import is_clear

GAMES, SHARE, TARGET = 4, 0.25, 0.95


def main(games: int) -> int:
    verdicts: dict[str, Counter[bool | None]] = defaultdict(Counter)
    said: Counter[str] = Counter()
    slowest = 0.0
    for players in (2, 3, 4, 6, 8):
        for seed in range(games):
            for reasons, better, worse in comparisons(players, seed, SHARE):
                start = time.process_time()
                reasons.why(worse, better)
                slowest = max(slowest, time.process_time() - start)
                if cause := reasons.cause(better, worse):
                    verdicts[cause.kind][borne_out(reasons, cause, better, worse)] += 1
                clear = is_clear(reasons.goal, *reasons.gap(better, worse))
                said["a cause" if cause else "no cause" if clear else "level or too close"] += 1
    print(f"{said.total()} comparisons; the slowest reason took {slowest:.3f} s of CPU")
    print(*(f"{what}: {count / said.total():.0%}" for what, count in said.most_common()), sep=", ")
    verdicts["all"] = every = sum(verdicts.values(), Counter())
    print(f"{'Cause':20}{'borne out':>10}{'not':>6}{'untested':>10}")
    for kind, counts in sorted(verdicts.items(), key=lambda item: -item[1].total()):
        print(f"{kind:20}{counts[True]:10}{counts[False]:6}{counts[None]:10}")
    return int(every[True] < TARGET * (every[True] + every[False]))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else GAMES))
