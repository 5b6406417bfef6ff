"""Kinds of sheet: each is read right, read with a warning, or refused at the cell at fault.

The names and scores are invented. In the texts, " / " stands for a line break.
"""

import random
import re
import warnings
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid.classroom.sheets import SheetWarning

pytestmark = pytest.mark.filterwarnings("error::cardgrid.classroom.sheets.SheetWarning")

EXAMPLES = Path(__file__).with_name("examples")
CLUB = [[9, -1, 44, 17], [26, 30, 7, 15], [11, 52, 20, 3], [24, 6, 35, 28]]
NAMES, ROUNDS = ["Zoé", "Bo"], [[12, 36], [31, -2], [5, 27]]


def read(text, reader=cg.read_scores, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SheetWarning)
        found = reader(text.replace(" / ", "\n") + "\n", **options)
    return found, [str(warning.message) for warning in caught]


@pytest.mark.parametrize(
    "name",
    [
        "plain.csv",
        "windows-french.csv",
        "sideways.csv",
        "clipboard.txt",
        "cumulative.csv",
        "club.xlsx",
    ],
)
def test_one_game_kept_in_many_ways(name):
    game = cg.read_scores(EXAMPLES / name)
    assert (game.players, game.rounds) == (["Inès", "Kofi", "Maël", "Yu"], CLUB)
    assert game.totals == [70, 87, 106, 63]
    assert game.running == (name == "cumulative.csv")
    assert game.closers == ([2, 2, 1, 1] if name == "clipboard.txt" else [None] * 4)


def test_the_same_game_with_something_amiss():
    assert [row[3] for row in cg.read_scores(EXAMPLES / "leaves-early.csv").rounds] == [
        17,
        15,
        None,
        None,
    ]
    with pytest.warns(SheetWarning, match="C6.*Kofi.*89.*87"):
        assert cg.read_scores(EXAMPLES / "bad-sum.csv").rounds == CLUB
    with pytest.raises(ValueError, match=r"slip\.csv, cell D3.*l7"):
        cg.read_scores(EXAMPLES / "slip.csv")


QUIET = {
    "rounds in another language": "Runde,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27",
    "scores in the headings": "Round,Zoé Score,Bo Score / 1,12,36 / 2,31,-2 / 3,5,27",
    "sums": "Zoé: 12 + 31 + 5 = 48 / Bo : 18x2 − 2 + 27",
    "who went out first": "Went out,Zoé,Bo / Bo,12,36 / Bo,31,-2 / Zoé,5,27",
    "a title with more": "Totaux cumulés - table 3 / Zoé,Bo / 12,36 / 43,34 / 48,61",
    "a title in the corner cell": "Running totals,Zoé,Bo / 1,12,36 / 2,43,34 / 3,48,61",
    "a title that denies": "Round scores (not running totals) / Zoé,Bo / 12,36 / 31,-2 / 5,27",
    "totals filled down": "Cumul / Zoé,Bo / 0,0 / 12,36 / 43,34 / 48,61 / 48,61",
    "a score a line, under any headings": "a,b,c,d / 1,1,Zoé,12 / 1,2,Zoé,31 / 1,3,Zoé,5"
    " / 1,1,Bo,36 / 1,2,Bo,-2 / 1,3,Bo,27",
    "a score a line, with its total": "hand_id,who,n,so_far / 1,Zoé,12,12 / 1,Bo,36,36"
    " / 2,Zoé,31,43 / 2,Bo,-2,34 / 3,Zoé,5,48 / 3,Bo,27,61",
    "a score a line, among other lines": "Round,Player,Score / ,,pts / 1,Zoé,12 / 1,Bo,36"
    " / Round,Player,Score / 2,Zoé,31 / 2,Bo,-2 / 3,Zoé,5 / 3,Bo,27 / Total,,109",
    "no round column": "Zoé,Bo / 12,36 / 31,-2 / 5,27",
    "empty corner": ",Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27",
    "lost corner": "Zoé\tBo / 1\t12\t36 / 2\t31\t-2 / 3\t5\t27",
    "lost corner, players as rows": "R1\tR2\tR3\tTotal / Zoé\t12\t31\t5\t48 / Bo\t36\t-2\t27\t61",
    "rounds in words": "Joueurs;Zoé;Bo / 1ère manche;12;36 / 2e manche;31;-2 / Manche n°3;5;27",
    "rounds called games": "Partie;Zoé;Bo / 1;12;36 / 2;31;-2 / 3;5;27",
    "title in the corner": "Table 3,Zoé,Bo / M1,12,36 / M2,31,-2 / M3,5,27",
    "numbered game in the corner": "Partie 1,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27",
    "round column last": "Zoé,Bo,Round / 12,36,1 / 31,-2,2 / 5,27,3",
    "newest first": "Round,Zoé,Bo / 3,5,27 / 2,31,-2 / 1,12,36",
    "details above": "Table,3 / Salle,12 / Prof,Mme A / Manche,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27",
    "title with commas": "Lundi, salle 2, table 3 / Zoé;Bo / 12;36 / 31;-2 / 5;27",
    "group heading": ",Les bleus,Les rouges / Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27",
    "units": "Round,Zoé,Bo / ,pts,pts / 1,12,36 / 2,31,-2 / 3,5,27",
    "score and total": ",Zoé,,Bo, / Manche,Score,Total,Score,Total"
    " / 1,12,12,36,36 / 2,31,43,-2,34 / 3,5,48,27,61",
    "total beside each": "Zoé,Cumul Zoé,Bo,Cumul Bo / 12,12,36,36 / 31,43,-2,34 / 5,48,27,61",
    "subtotal rows": ",Zoé,Bo / 1,12,36 / 2,31,-2 / Sous-total,43,34 / 3,5,27 / TOTAL :,48,61",
    "a sum after each round": ",Zoé,Bo / 1,12,36 / ,12,36 / 2,31,-2 / ,43,34 / 3,5,27 / ,48,61",
    "totals first": "Round,Zoé,Bo / Total,48,61 / 1,12,36 / 2,31,-2 / 3,5,27",
    "unlabelled totals": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / ,48,61",
    "totals by another name": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / Bilan,48,61",
    "statistics": ",Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / Moyenne,16,20.3 / Max,31,36 / Rang,1,2",
    "unused rows": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / 4,, / 5,, / Total,48,61",
    "remark below": "Zoé,Bo / 12,36 / 31,-2 / 5,27 / Bravo Zoé !, / 3 manches seulement,",
    "remarks beside": "Round,Zoé,Bo,, / 1,12,36,,ouch / 2,31,-2,, / 3,5,27,,well played",
    "other columns": "Date,Zoé,Bo,Durée / 12/03,12,36,9 / 12/03,31,-2,11 / 13/03,5,27,8",
    "spacers": "Round,,Zoé,,Bo / 1,,12,,36 / 2,,31,,-2 / 3,,5,,27",
    "pandas": ",Zoé,Bo / 0,12.0,36.0 / 1,31.0,-2.0 / 2,5.0,27.0",
    "decimal commas": "Zoé;Bo / 12,00;36,00 / 31,00;-2,00 / 5,00;27,00",
    "sep line": "sep=! / Zoé!Bo / 12!36 / 31!-2 / 5!27",
    "markdown": "``` / | Zoé | Bo | / |---|--:| / | 12 | 36 | / | 31 | -2 | / | 5 | 27 | / ```",
    "spaces": "  Zoé   Bo /    12   36 /    31   -2 /     5   27",
    "typography": "Zoé,Bo / +12,18 × 2 / ３１,– 2 / 5 pts,\u00a027\u200b",
    "rows": "Nom,1,2,3 / Zoé,12,31,5 / Bo,36,-2,27",
    "rows under Round": "Manche,1,2,3,Total / Zoé,12,31,5,48 / Bo,36,-2,27,61",
    "rows with a title": "Club de jeux / Salle,12 / ,M1,M2,M3 / Zoé,12,31,5 / Bo,36,-2,27 / Bravo",
    "rows with no heading": "Zoé,12,31,5 / Bo,36,-2,27",
    "rows after a colon": "Zoé: 12, 31, 5 / Bo : 36, -2, 27",
    "rounds after a colon": "Zoé; Bo / Round 1: 12; 18x2 / Round 2: 31; -2 / Round 3: 5; 27",
    "names again below": "Zoé,Bo / 12,36 / 31,-2 / 5,27 / Zoé,Bo",
    "rows, names last": "R3,R2,R1, / 5,31,12,Zoé / 27,-2,36,Bo",
    "rows with days": "Player,Mon,Tue,Wed / Zoé,12,31,5 / Bo,36,-2,27",
    "rows with a rank": "Rang,Nom,R1,R2,R3 / 1,Zoé,12,31,5 / 2,Bo,36,-2,27",
    "rows, numbered": "N°,Nom,R1,R2,R3 / 1,Zoé,12,31,5 / 2,Bo,36,-2,27",
    "rows with a total score": "Name,R1,R2,R3,Score / Zoé,12,31,5,48 / Bo,36,-2,27,61",
    "a score a line": "Round,Player,Score / 1,Zoé,12 / ,Bo,36"
    " / 2,Bo,-2 / 2,Zoé,31 / 3,Zoé,5 / 3,Bo,27",
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_read_without_a_word(text):
    game, said = read(text)
    assert (game.players, game.rounds, said) == (NAMES, ROUNDS, [])


WARNED = {
    "B5.*sum of the rounds": ",Zoé,Bo / ,12,36 / ,31,-2 / ,5,27 / ,48,61",
    "A5.*sum of the rounds": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / 4,48,61",
    "C5.*Bo.*71.*61": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / ,48,71",
    "A4.*round 3 was expected": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / 4,5,27",
    "C1.*Zoé.*running total": "Round,Zoé,Zoé,Bo / 1,12,12,36 / 2,31,43,-2 / 3,5,49,27",
    "D1.*Total Bo.*does not add up": "Round,Zoé,Bo,Total Bo / 1,12,36,30 / 2,31,-2,35 / 3,5,27,60",
    "C1.*Cy.*no score": "Zoé,Bo,Cy / 12,36, / 31,-2,abs / 5,27,",
    "D2.*beside the table": "Zoé,Bo,, / 12,36,,100 / 31,-2,, / 5,27,,",
    "A1.*before the names": "48,61 / Zoé,Bo / 12,36 / 31,-2 / 5,27",
    "A6.*after the totals": ",Zoé,Bo / 1,12,36 / 2,31,-2 / 3,5,27 / Total,48,61 / Wins,2,1",
    "B2.*two players are marked": "Zoé,Bo / 12*,18x2 / 31,-2 / 5,27",
    "A3.*douze.*between": "Zoé,Bo / 12,36 / douze, / 31,-2 / 5,27",
    "A5.*dix.*under the last": "Zoé,Bo / 12,36 / 31,-2 / 5,27 / dix,onze",
    "A5.*18 x 3.*under the last": "Zoé,Bo / 12,36 / 31,-2 / 5,27 / 18 x 3,",
    "A3.*31x2": "Zoé,Bo / 12,36 / 31*,-2 / 5,27",
    "C2.*Cy.*not a player": "Zoé,Bo,Closer / 12,36,Cy / 31,-2,bo / 5,27,ZOE",
}


@pytest.mark.parametrize(("warning", "text"), WARNED.items())
def test_read_with_a_warning(warning, text):
    with pytest.warns(SheetWarning) as caught:
        game = cg.read_scores(text.replace(" / ", "\n"))
    assert (game.players, game.rounds) == (NAMES, ROUNDS)
    assert game.notes == [str(each.message) for each in caught]
    assert any(re.search(warning, note) for note in game.notes)


REFUSED = {
    "A1.*no row of names": "12,36 / 31,-2 / 5,27",
    "A1.*row of names": "1,12,2o / 2,31,-2 / 3,5,27",
    "C2.*Write a name in C1": "Zoé,Bo, / 12,36,4 / 31,-2,9",
    "C3.*no comma": "Zoé,Bo / 12,36 / 31,5,2",
    "B3.*12.5": "Zoé,Bo / 12,36 / 31,12.5",
    "B3.*18²": "Zoé,Bo / 12,36 / 31,18²",
    "B3.*18x2=38": "Zoé,Bo / 12,36 / 31,18x2=38",
    "B3.*31 .43.": "Zoé,Bo / 12,36 / 4,31 (43)",
    "B2.*2o": "Zoé,Bo / 12,2o",
    "B2.*douze": "Round,Zoé,Bo / 1,douze,dix / 2,3,4",
    "B3.*dix": "Round,Zoé,Bo / 1,3,4 / 2,dix,onze / 3,5,6",
    "B3.*date": "Zoé,Bo / 12,36 / 31,02-janv",
    "B3.*formula": "Zoé,Bo / 12,36 / 31,#REF!",
    "B2.*281": "Zoé,Bo / 12,281",
    "B2.*282": "Zoé,Bo / 12,141x2",
    "B2.*141": "Zoé,Bo / 12,141",
    "B2.*−19": "Zoé,Bo / 12,-19",
    "B2.*−36": "Zoé,Bo / 12,-36",
    "I1.*has 9": "A,B,C,D,E,F,G,H,I / 9,8,7,6,5,4,3,2,1",
    "A1.*rows or the columns": ",Mon,Tue / Zoé,12,31 / Bo,36,-2",
    "C2.*quotation": 'Zoé,Bo,Notes / 12,36,"ouch / 31,-2, / 5,27,',
    "B1.*no column “Round”": "Player,Score / Zoé,12 / Bo,36 / Zoé,31 / Bo,-2",
    "B3.*two scores": "Round,Player,Score / 1,Zoé,12 / 1,Zoé,36",
    "only the totals": "Name,Total / Zoé,48 / Bo,61",
    "no table of scores": "Round,Zoé,Bo",
    "A2.*final totals": "Game,Zoé,Bo / 1,54,103 / 2,110,71",
    "C1.*Final totals": "PartieID,JoueurID,Score,Platz / P1,J1,54,1 / P1,J2,103,2 / P2,J1,110,2",
    "is a tally": "Card,n / 0,4 / 1,2 / 2,3 / 4,1 / 5,6 / 6,2 / 7,3 / 9,1 / 12,2",
    "is empty": " ",
}


@pytest.mark.parametrize(("message", "text"), REFUSED.items())
def test_refused(message, text):
    with pytest.raises(ValueError, match=message):
        read(text)


TWO_GAMES = {
    "stacked": "Zoé,Bo / 12,36 / 31,-2 /  / Revanche / Zoé,Bo / 5,27 / 8,1",
    "renumbered": "Round,Zoé,Bo / 1,12,36 / 2,31,-2 / Total,43,34 / 1,5,27 / 2,8,1",
    "game column": "Game,Zoé,Bo / 1,12,36 / 1,31,-2 / 2,5,27 / 2,8,1",
    "ids": "game_id,hand_id,Zoé,Bo / 1,1,12,36 / 1,2,31,-2 / 2,1,5,27 / 2,2,8,1",
    "side by side": "Round,Zoé,Bo,Round,Zoé,Bo / 1,12,36,1,5,27 / 2,31,-2,2,8,1",
    "across a gap": "Zoé,Bo,,Zoé,Bo / 12,36,,5,27 / 31,-2,,8,1",
    "stacked rows": ",R1,R2 / Zoé,12,31 / Bo,36,-2 / Revanche / ,R1,R2 / Zoé,5,8 / Bo,27,1",
    "stacked numbered rows": "Nom,1,2 / Zoé,12,31 / Bo,36,-2 / Nom,1,2 / Zoé,5,8 / Bo,27,1",
    "rows side by side": ",R1,R2,,,R1,R2 / Zoé,12,31,,Zoé,5,8 / Bo,36,-2,,Bo,27,1",
}


@pytest.mark.parametrize("text", TWO_GAMES.values(), ids=TWO_GAMES)
def test_two_games_on_one_tab_are_never_one(text):
    with pytest.raises(ValueError, match=r"several games.*read_class"):
        read(text)
    games, said = read(text, cg.read_class)
    assert [game.rounds for game in games] == [[[12, 36], [31, -2]], [[5, 27], [8, 1]]]
    assert ([game.players for game in games], said) == ([NAMES, NAMES], [])


@pytest.mark.parametrize(
    ("header", "players"),
    [
        ("Zoé,Zoé,Zoé (2)", ["Zoé", "Zoé (3)", "Zoé (2)"]),
        ("Zoé,Zoe\u0301,Max", ["Zoé", "Zoé (2)", "Max"]),
        ("101,102,103", ["101", "102", "103"]),
        ("Zoé,7,X", ["Zoé", "7", "X"]),
        ("Joueur 1,J2,<b>Zoé</b>", ["Joueur 1", "J2", "<b>Zoé</b>"]),
        ("Zoé,Nan,No", ["Zoé", "Nan", "No"]),
        ("Zoé,Total Boss,Bo", ["Zoé", "Total Boss", "Bo"]),
        ("Zoé,Day,Bo", ["Zoé", "Day", "Bo"]),
        ("Zoé,Rang,Bo", ["Zoé", "Rang", "Bo"]),
        ("Zoé,R2,Bo", ["Zoé", "R2", "Bo"]),
        ("Score Zoé,Score Bo,Cy", ["Score Zoé", "Score Bo", "Cy"]),
    ],
)
def test_names(header, players):
    game, _ = read(f"Round,{header} / 1,12,36,4 / 2,31,-2,9")
    assert (game.players, game.rounds) == (players, [[12, 36, 4], [31, -2, 9]])


def test_a_player_may_score_1_then_2():
    game, (said, *_) = read("A,B / 1,17 / 2,15 / 3,14")
    assert (game.players, "“A” was counted as a player, though" in said) == (["A", "B"], True)
    game, (said,) = read("A,B,C / 1,17,24 / 2,15,9")
    assert (game.players, "players=" in said) == (["B", "C"], True)
    assert read("A,B,C / 1*,17,24 / 2,15,9") == read("A,B,C / 1*,17,24 / 2,15,9", players=[*"ABC"])


def test_a_name_spelt_in_two_ways_is_reported():
    _, (said,) = read("Round,Player,Score / 1,Zoé,12 / 1,Bo,36 / 2,Zeo,31 / 2,Bo,4")
    assert re.search("B4.*another spelling", said)


def test_closers_and_doubling():
    game, said = read("A,B,C / 12,18x2,3 / *4,9,abs / 2x7,7,7 / 5,6,9 / 8*,8,9")
    assert (game.closers, said) == ([1, 0, 0, None, 0], [])
    assert game.doubled == [True, False, True, None, True]


def test_a_short_line_is_an_absence_with_a_warning():
    game, (said,) = read("A,B,C / 11,22,13 / 4,5")
    assert game.rounds[1] == [4, 5, None]
    assert "C3" in said


def test_rising_columns_are_round_scores_until_told():
    text = "A,B / 5,10 / 12,20 / 30,21"
    game, (said,) = read(text)
    assert (game.totals, game.running, "running totals" in said) == ([47, 51], False, True)
    assert read(text, running=False) == (game, [])
    game, said = read(text, running=True)
    assert (game.rounds, game.running, said) == ([[5, 10], [7, 10], [18, 1]], True, [])


def test_a_title_settles_the_reading():
    text = "A,B / 5,10 / 12,20 / 30,21"
    assert read(f"Totaux cumulés : / {text}") == read(text, running=True)
    assert read(f"Round scores / {text}") == read(text, running=False)
    assert not read(f"Running totals / {text}", running=False)[0].running


def test_running_totals_skip_an_absence_and_follow_the_target():
    game, said = read(",A,B,C / 1,20,9,4 / 2,38,,2 / 3,52,19,9 / Total,52,19,9", target=50)
    assert (game.rounds, said) == ([[20, 9, 4], [18, None, -2], [14, 10, 7]], [])


def test_bare_totals_under_a_finished_game_are_not_running_totals():
    game, said = read("A,B / 40,9 / 35,20 / 30,4 / 105,33")
    assert (game.totals, game.running, said) == ([105, 33], False, [])
    for last in ("105,43", "106,43"):
        assert read(f"A,B / 40,9 / 35,20 / 30,4 / {last}")[1]


def test_scores_after_the_end_are_reported():
    game, (said,) = read("A,B / 60,9 / 45,20 / 30,4")
    assert (game.totals, "A4" in said) == ([135, 33], True)


def played(seed):
    game, bot = cg.Game(2 + seed % 4, seed), cg.bots.threshold(4)
    while not game.over:
        game = game.play(bot(game.position))
    return list(game.players), [list(each.scores) for each in game.rounds]


@pytest.mark.parametrize("seed", range(25))
def test_a_real_game_in_any_layout_is_read_right_or_warned_of(seed):
    players, rounds = played(seed)
    dice = random.Random(seed)
    sums = [[sum(c) for c in zip(*rounds[: n + 1], strict=True)] for n in range(len(rounds))]
    for _ in range(20):
        body = dice.choice([rounds, [*rounds, sums[-1]], sums])
        labels = [
            dice.choice(["", "Round"]),
            *range(1, len(rounds) + 1),
            dice.choice(["", "Total"]),
        ]
        rows = [players, *body]
        if dice.random() < 0.6:
            rows = [[label, *row] for label, row in zip(labels, rows, strict=False)]
        if dice.random() < 0.4:
            rows = list(zip(*rows, strict=True))
        separator = dice.choice(",;\t")
        lines = [separator.join(map(str, row)) for row in rows]
        text = "\n".join(dice.choice([[], ["Club"], ["Table 3", ""]]) + lines)
        game, said = read(text)
        assert game.players == players, text
        assert game.rounds == rounds or (said and body is sums), text


def test_a_last_row_that_nearly_sums_the_others_is_kept_and_reported():
    with pytest.warns(UserWarning, match="cell A5: .* nearly the sum"):
        game = cg.read_scores("Ada,Bo,Cy\n30,20,4\n25,7,9\n13,13,2\n68,41,15")
    assert game.rounds[-1] == [68, 41, 15]


def test_two_scores_that_only_doubling_can_make_are_reported():
    with pytest.warns(UserWarning, match="cell A2: .* only the closer"):
        cg.read_scores("Ada,Bo,Cy\n-20,-30,25\n3,4,5")
