"""Simulated games, written down in many ways, to count how often the reader is wrong in silence.

For the table of docs/score-sheets.md: python tests/sheets/simulated_sheets.py 1000
"""

import random
import sys
import warnings
from collections import Counter
from functools import cache
from itertools import accumulate

import cardgrid as cg
from cardgrid.classroom.sheets import SheetWarning

NAMES = ["Zoé", "Malik", "Anaïs", "Tom", "Inès", "Hugo", "Mei", "Sami"]
LIKE_HEADINGS = [
    "Åge",
    "Age",
    "Day",
    "No",
    "Max",
    "Hand",
    "Tour",
    "Match",
    "Note",
    "Winner",
    "Best",
]
COUNTERS = ["hand_id", "Runde", "k", "Donne", "row"]
FORMULAS = [min, max, sum, lambda r: round(sum(r) / len(r), 1), lambda r: max(r) - min(r)]


@cache
def played(players):
    bots = [cg.bots.rule(3, care=5), cg.bots.threshold(4), cg.bots.threshold(2)] * 2
    return cg.simulate(bots[:players], rounds=3000, seed=players).scores.tolist()


def game(dice, length=None):
    """The rounds of a whole game. With a length, they are drawn until they end it just then."""
    pool = played(dice.randint(2, 6))
    while True:
        rounds = []
        while not rounds or max(running(rounds)[-1]) < 100:
            rounds.append(dice.choice(pool))
        if length in (None, len(rounds)):
            return rounds


def unfinished(dice, length):
    return next(
        rounds[:length] for rounds in iter(lambda: game(dice), None) if len(rounds) > length
    )


def running(rounds):
    return [list(row) for row in zip(*map(accumulate, zip(*rounds, strict=True)), strict=True)]


def table(names, rows, **extra):
    return [
        [*names, *extra],
        *([*row, *more] for row, *more in zip(rows, *extra.values(), strict=True)),
    ]


def ids(dice, names, rounds):
    start, room = dice.choice([1, 1, 0, 101]), dice.choice([1, 1, 3, 12, 2026])
    first, second = dice.choice(["game_id", "Salle", "Spiel", "session"]), dice.choice(COUNTERS)
    return [[first, second, *names], *([room, start + n, *row] for n, row in enumerate(rounds))]


def formulas(dice, names, rounds):
    chosen = zip(
        dice.sample(["Best", "Mini", "Beste", "Top", "Q"], 2), dice.sample(FORMULAS, 2), strict=True
    )
    extra = {name: list(map(formula, rounds)) for name, formula in chosen}
    return table(names, rounds, **dict(list(extra.items())[: dice.randint(1, 2)]))


def beside(dice, names, rounds):
    second = dice.choice(["{}", "{} total", "", "Stand", "{} so far"])
    rows = [(names, map(second.format, names)), *zip(rounds, running(rounds), strict=True)]
    return [[cell for pair in zip(*row, strict=True) for cell in pair] for row in rows]


def one_a_line(dice, names, rounds):
    heads = dice.choice(
        ["game_id hand_id player total_score", "Spiel Runde Spieler Punkte", "g h who n"]
    )
    lines = [
        [1, n, *pair] for n, row in enumerate(rounds, 1) for pair in zip(names, row, strict=True)
    ]
    return [
        heads.split(),
        *sorted(lines, key=lambda line: names.index(line[2]) * (len(rounds) % 2)),
    ]


def with_tally(dice, names, rounds):
    return [*table(names, rounds), *tally(dice)]


def tally(dice):
    deck = cg.Rules().deck
    seen = Counter(dice.choices(list(deck), list(deck.values()), k=dice.randint(30, 200)))
    values = dice.choice([list(deck), sorted(seen)])
    rows = [["Wert", *values], ["Anzahl", *(seen[value] for value in values)]]
    return dice.choice(
        [rows, [row[1:] for row in rows], [list(x) for x in zip(*rows, strict=True)]]
    )


def plainly(dice, names, rounds):
    return table(names, rounds)


def as_totals(dice, names, rounds):
    return table(names, running(rounds))


def with_zeros(dice, names, rounds):
    return table(names, rounds + [[0] * len(names)] * dice.randint(1, 4))


def twins(dice, names, rounds):
    names[-1] = f"{names[0]} (2)"
    return table([*names[:-1], names[0]], rounds)


def like_a_heading(dice, names, rounds):
    names[dice.randrange(len(names))] = dice.choice(LIKE_HEADINGS)
    return table(names, rounds)


def two_rounds(dice):
    return game(dice, 2)


def any_length(dice):
    return dice.choice([game(dice), unfinished(dice, dice.randint(2, 4))])


KINDS = {
    "Round scores": (game, plainly),
    "Round scores, stopped after 2 rounds": (lambda dice: unfinished(dice, 2), plainly),
    "Round scores, stopped after 3 rounds": (lambda dice: unfinished(dice, 3), plainly),
    "Running totals": (game, as_totals),
    "Running totals of a two-round game": (two_rounds, as_totals),
    "Running totals, stopped after 2 rounds": (lambda dice: unfinished(dice, 2), as_totals),
    "Running totals, stopped after 3 rounds": (lambda dice: unfinished(dice, 3), as_totals),
    "Columns that count or never change": (any_length, ids),
    "Columns worked out from the scores": (any_length, formulas),
    "A running total beside each score": (any_length, beside),
    "One score to a line": (any_length, one_a_line),
    "Two players with one name": (any_length, twins),
    "A name like a heading": (any_length, like_a_heading),
    "Rows of zeros at the end": (any_length, with_zeros),
    "A tally under the game": (any_length, with_tally),
}


def sheet(kind, seed):
    """The text of a sheet, and the names and rounds that it holds."""
    dice, (play, write) = random.Random(seed), KINDS[kind]
    rounds = play(dice)
    names = dice.sample(NAMES, len(rounds[0]))
    rows = write(dice, names, rounds)
    if write not in (ids, one_a_line, with_tally) and dice.random() < 0.7:
        rows = [[n or "Round", *row] for n, row in enumerate(rows)]
        if dice.random() < 0.3:
            rows = list(zip(*rows, strict=True))
    separator = dice.choice(",;\t")
    return "\n".join(separator.join(map(str, row)) for row in rows), names, rounds


def outcome(text, names, rounds):
    with warnings.catch_warnings(action="ignore", category=SheetWarning):
        try:
            read = cg.read_scores(text)
        except ValueError:
            return "refused"
    if (read.players, read.rounds) == (names, rounds):
        return "right, warned" if read.notes else "right"
    return "wrong, warned" if read.notes else "wrong in silence"


def outcomes(kind, sheets):
    return Counter(outcome(*sheet(kind, seed)) for seed in range(sheets))


if __name__ == "__main__":
    columns = ["right", "right, warned", "wrong, warned", "refused", "wrong in silence"]
    print("| Sheet |", " | ".join(map(str.capitalize, columns)), "|\n|---|" + "--:|" * len(columns))
    for name in KINDS:
        counted = outcomes(name, int(sys.argv[1]))
        print(f"| {name} |", " | ".join(str(counted[column]) for column in columns), "|")
