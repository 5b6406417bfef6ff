"""The numbers, not the headings, tell players from other columns. Names and scores are invented."""

import html
import random
import re

import pytest

import cardgrid as cg
from cardgrid.classroom.sheets import SheetWarning, blank_sheet
from cardgrid.i18n import speaking
from sheets import simulated_sheets

pytestmark = pytest.mark.filterwarnings("error::cardgrid.classroom.sheets.SheetWarning")

NAMES, ROUNDS = ["Ana", "Bo", "Cy"], [[12, 30, 5], [20, 4, 18], [9, 11, 14], [33, 8, -2]]
DECK = cg.Rules().deck
TALLY = dict(zip(DECK, [1, 2, 3, 0, 1, 2, 0, 4, 1, 2, 3, 1, 2, 1, 1], strict=True))


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def with_column(heading, numbers, place):
    rows = zip([NAMES, *ROUNDS], [heading, *numbers], strict=True)
    return [[n or "Round", *row[:place], new, *row[place:]] for n, (row, new) in enumerate(rows)]


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("place", [0, 3])
@pytest.mark.parametrize(
    ("numbers", "why"),
    [
        ([7, 7, 7, 7], "never changes"),
        ([41, 42, 43, 44], "steps of one"),
        ([5, 4, 9, -2], "lowest"),
        ([30, 20, 14, 33], "highest"),
        ([47, 42, 34, 39], "sum"),
        ([30, 34, 45, 53], "running total"),
        ([15.7, 14, 11.3, 13], "worked out"),
        ([25, 16, 5, 35], "worked out"),
        ([3, 2, 1, 3], "worked out"),
        ([12, 18, 11, 8], "worked out"),
        ([30, 17, 15, 13], "worked out"),
        ([88, 68, 59, 26], "worked out"),
        ([2, 3, 1, 3], "ranking"),
        ([0, 30, 34, 45], "running total"),
    ],
)
def test_a_column_that_is_no_player_is_named_whatever_its_heading(numbers, why, place, sideways):
    rows = with_column("Di", numbers, place)
    game = cg.read_scores(text(zip(*rows, strict=True) if sideways else rows))
    assert (game.players, game.rounds) == (NAMES, ROUNDS)
    (skipped,) = game.skipped
    assert re.search(f"“Di” was not counted: .*{why}", skipped)
    assert skipped in repr(game)
    assert skipped in game._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("name", ["Age", "Day", "No", "Hand", "Match", "Note", "Winner", "Ferme"])
def test_a_player_named_like_a_heading_stays(name, place):
    sheet = text(with_column(name, [26, 13, 41, 17], place))
    with pytest.warns(SheetWarning, match=f"“{name}” was counted as a player.*players="):
        game = cg.read_scores(sheet)
    assert (game.players[place], game.totals[place]) == (name, 97)
    assert cg.read_scores(sheet, players=game.players) == game
    assert cg.read_scores(sheet, players=NAMES).rounds == ROUNDS


@pytest.mark.parametrize(
    "places",
    [[[2, 3, 1], [3, 1, 2], [1, 2, 3], [3, 2, 1]], [[2, 3, 1], [2, 3, 1], [2, 3, 1], [3, 2, 1]]],
    ids=["in the round", "so far"],
)
def test_a_place_beside_each_score_is_no_player(places):
    pairs = zip([NAMES, *ROUNDS], [["Sija"] * 3, *places], strict=True)
    rows = [[cell for two in zip(*pair, strict=True) for cell in two] for pair in pairs]
    game = cg.read_scores(text(rows))
    assert (game.players, game.rounds, len(game.skipped)) == (NAMES, ROUNDS, 3)


def test_several_columns_of_small_numbers_are_each_in_doubt():
    with pytest.warns(SheetWarning, match="as small as ranks") as warned:
        cg.read_scores("Ana,Bo,Da,Db\n12,30,0,2\n25,4,3,0\n9,41,0,0\n33,28,1,4")
    assert len(warned) == 2


@pytest.mark.parametrize("seats", [[1, 2, 3, 1], [2, 3, 1, 2]])
def test_the_dealers_seat_starts_no_new_game(seats):
    with pytest.warns(SheetWarning, match="“Geber” was not counted.*dealer"):
        game = cg.read_scores(text(with_column("Geber", seats, 0)))
    assert (game.players, game.rounds) == (NAMES, ROUNDS)


def test_a_ranking_under_the_totals_needs_no_label():
    with pytest.warns(SheetWarning, match="label it “Total”"):
        game = cg.read_scores(text([NAMES, *ROUNDS, [74, 53, 35], [3, 2, 1]]))
    assert game.rounds == ROUNDS
    assert "ranking" in game.skipped[-1]


@pytest.mark.parametrize(
    "sheet",
    [
        "tour;nom;pts;cumul\n1;Ana;12;12\n1;Bo;30;30\n2;Ana;25;37\n2;Bo;4;34\n3;Ana;9;46\n3;Bo;41;75",
        "Player,First,Second,Third,Running total\nAna,12,25,9,46\nBo,30,4,41,75",
        ",,Running totals,\nAna,Bo,Ana,Bo\n12,30,12,30\n25,4,37,34\n9,41,46,75",
    ],
)
def test_the_heading_of_another_column_is_no_title(sheet):
    assert cg.read_scores(sheet).rounds == [[12, 30], [25, 4], [9, 41]]


def test_a_place_on_each_line_is_not_taken_for_the_round():
    lines = "1,Ana,12,1\n1,Bo,30,2\n2,Ana,25,2\n2,Bo,4,1\n3,Ana,9,1\n3,Bo,41,2"
    assert cg.read_scores("Runde,Wer,Punkte,Platz\n" + lines).rounds == [[12, 30], [25, 4], [9, 41]]


def test_bold_type_in_markdown_means_nothing():
    game = cg.read_scores("|Round|**Ana**|Bo|\n|-|-|-|\n|1|12*|**30**|\n|**Total**|**12**|**30**|")
    assert (game.players, game.rounds, game.closers) == (["Ana", "Bo"], [[12, 30]], [0])


@pytest.mark.parametrize("cell", ["12/37", "12 (37)"])
def test_a_table_with_no_readable_score_is_told_its_first_cell(cell):
    with pytest.raises(ValueError, match=r"cell A2: “12.*not a score"):
        cg.read_scores(text([["Ana", "Bo"], [cell, cell], [cell, cell]]))


def test_an_accent_makes_a_name():
    assert cg.read_scores(text(with_column("Åge", [26, 13, 41, 17], 1))).players[1] == "Åge"


def test_players_settles_a_whole_class_and_one_score_to_a_line():
    lines = [[n, *pair] for n, row in enumerate(ROUNDS, 1) for pair in zip(NAMES, row, strict=True)]
    sheets = [text([["Round", "Player", "Score"], *lines]), "Di,Total,Turns\n12,30,14"]
    found = cg.read_class(sheets, players=["ana", "Cy", "Di", "Total"])
    assert [game.players for game in found] == [["Ana", "Cy"], ["Di", "Total"]]
    assert all(f"“{name}” was not counted" in repr(found) for name in ("Bo", "Turns"))


@pytest.mark.parametrize("heading", ["Score", "Punkte"])
def test_a_season_of_games_with_one_score_to_a_line(heading):
    dice = random.Random(1)
    places = [(g, n, name) for g in range(1, 151) for n in (1, 2) for name in NAMES]
    lines = [[*place, dice.randint(10, 20)] for place in places]
    found = cg.read_class(text([["Game", "Round", "Player", heading], *lines]), running=False)
    assert found.scores == [line[-1] for line in lines]


def test_each_row_that_is_no_round_is_named():
    rows = [["Salle", 12], ["", *NAMES], *([n, *row] for n, row in enumerate(ROUNDS, 1))]
    rows += [[5, 0, 0, 0], ["Moyenne", 18.5, 13.3, 8.8], ["Platz", 3, 2, 1], ["Bravo Cy !"]]
    game = cg.read_scores(text(rows))
    assert "“Platz” was not counted: it is a ranking" in repr(game)
    assert game.rounds == ROUNDS
    assert {re.search(r"cell (\w+)", each)[1] for each in game.skipped} == {
        "A1",
        "A7",
        "A8",
        "A9",
        "A10",
    }


@pytest.mark.parametrize(
    "sheet", ["A,B,C\n86,5,18\n118,46,35", "A,B,C\n22,31,18\n47,52,44", "A,B\n31,18\n29,50\n63,77"]
)
def test_what_may_be_running_totals_is_warned_of(sheet):
    with pytest.warns(SheetWarning, match="may be running totals"):
        assert not cg.read_scores(sheet).running


def test_a_title_that_the_numbers_belie_is_warned_of():
    with pytest.warns(SheetWarning, match="do not look like running totals"):
        cg.read_scores("Running totals\nA,B,C\n32,40,25\n20,24,9\n9,11,14")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_blank_sheet_typed_in_whole_gives_its_game_and_its_tally(lang, separator, tmp_path):
    with speaking(lang):
        page = blank_sheet(tmp_path / "page.html").read_text(encoding="utf-8")
    lines = re.findall(r"<(h1|h2|p|tr)>(.*?)</\1>", page)
    rows = [re.findall(r"<t[hd].*?>(.*?)</t", line) or [html.unescape(line)] for _, line in lines]
    for row, typed in zip(rows[3:], [NAMES, *ROUNDS], strict=False):
        row[1:4] = typed
    rows[14][1:4], rows[-1] = [74, 53, 35], [count or "" for count in TALLY.values()]
    game = cg.read_scores(text(rows, separator))
    assert (game.players, game.rounds, game.tally) == (NAMES, ROUNDS, TALLY)


def test_a_class_adds_up_its_tallies():
    strokes = text([["Value", *TALLY], ["Seen", *("|" * n for n in TALLY.values())]])
    beside = [
        [*row, "", *pair]
        for row, pair in zip([NAMES, *ROUNDS] + [[""] * 3] * 10, DECK.items(), strict=True)
    ]
    found = cg.read_class([strokes, text(beside)])
    assert (found.rounds, found.tally) == (ROUNDS, {v: TALLY[v] + DECK[v] for v in DECK})
    with pytest.warns(SheetWarning, match="repeats another"):
        cg.read_class([strokes, strokes, text(beside)])
    with pytest.warns(SheetWarning, match="“1o” is not a count"):
        assert cg.read_scores(text([NAMES, *ROUNDS, DECK, ["1o", *[2] * 14]])).tally is None


def test_marking_only_doubled_closers_does_not_make_them_all_doubled():
    some, every, both = "A,B\n12,18x2\n30,9", "C,D\n12,18x2\n15x2,9", "E,F\n12,18x2\n30,9*"
    assert cg.read_class(some).doubled == cg.read_class([some, every]).doubled == []
    assert cg.read_class([some, both]).doubled == [True, False]
    assert cg.read_class(every).doubled == [True, True]
    assert "only doubled closers" in cg.read_class(some)._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("kind", simulated_sheets.KINDS)
def test_simulated_sheets_are_not_misread_in_silence(kind):
    found = simulated_sheets.outcomes(kind, 100)
    if kind == "Running totals, stopped after 2 rounds":  # some are likelier as round scores
        assert found["wrong in silence"] <= 8
    else:
        assert found["wrong in silence"] == 0
    if not kind.startswith("Running"):
        assert found["right"] + found["right, warned"] >= 90
    if kind == "Round scores":  # a reader that always warned would pass all the above
        assert found["right"] >= 95
