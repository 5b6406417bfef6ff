"""The simulated class of lesson 12: its score sheets, and its tally of opening cards.

To remake them in data/: python -m cardgrid.classroom.sheets.samples
"""

from collections import Counter
from collections.abc import Iterator

from cardgrid import bots
from cardgrid._files import shipped, write
from cardgrid.engine.game import Game, Round, steps
from cardgrid.engine.rules import DECK

SEED = 1290  # its six games last 24 rounds, an hour's worth for a class
TABLES = [
    ["Zoé", "Malik", "Anaïs", "Tom"],
    ["Inès", "Hugo", "Mei", "Sami"],
    ["Léa", "Noah", "Priya", "Yanis"],
    ["Jade", "Omar", "Elsa", "Luca"],
    ["Nina", "Adam", "Chloé", "Kofi"],
    ["Maya", "Théo", "Sara", "Ivan"],
]
# Stand-ins for people: one is hasty, and two chase pairs.
PLAYERS = [
    bots.rule(3, care=5),
    bots.rule(2),
    bots.rule(3, chase_pairs=True, care=5),
    bots.rule(4, chase_pairs=True, care=5),
]
SIMULATED = "Simulated: bots played these games, and the names are invented."


def files() -> dict[str, str]:
    """The text of each file, by its path under data/."""
    games = [_play(names, SEED + n) for n, names in enumerate(TABLES)]
    tally = Counter(card for game in games for card in _opening_cards(game))
    made = {f"sheets/table-{n}.csv": _sheet(game) for n, game in enumerate(games, start=1)}
    rows = [f'"{SIMULATED}"', "Value,Count", *(f"{value},{tally[value]}" for value in DECK)]
    return made | {"opening-cards.csv": "\n".join(rows) + "\n"}


def _play(names: list[str], seed: int) -> Game:
    game = Game(names, seed)
    while not game.over:
        game = game.play(PLAYERS[(game.position.turn + seed) % 4](game.position))
    return game


def _opening_cards(game: Game) -> Iterator[int]:
    moves_made: Counter[int] = Counter()
    for before, move, after in steps(game):
        moves_made[len(before.rounds)] += 1
        if moves_made[len(before.rounds)] <= 2 * len(game.players):
            yield int(after.position.grids[before.position.turn][move.slot])


def _sheet(game: Game) -> str:
    rows = [[f'"{SIMULATED}"'], ["Round", *game.players]]
    for n, played in enumerate(game.rounds, start=1):
        rows.append([str(n), *(_written(played, seat) for seat in range(len(game.players)))])
    rows.append(["Total", *map(str, game.totals)])
    return "".join(",".join(row) + "\n" for row in rows)


def _written(played: Round, seat: int) -> str:
    score = played.scores[seat]
    if seat != played.closer:
        return str(score)
    return f"{score // 2}x2" if played.doubled else f"{score}*"


if __name__ == "__main__":
    (shipped("data") / "sheets").mkdir(exist_ok=True)
    for name, text in files().items():
        write(shipped("data") / name, text.encode(), overwrite=True)
