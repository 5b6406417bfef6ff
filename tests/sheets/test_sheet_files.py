"""Encodings, workbooks, folders, limits and exports. The names and scores are invented."""

import csv
import datetime
import io
import json
import os
import random
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgrid as cg
from cardgrid.classroom.sheets import ClassScores, Scores, SheetWarning, blank_sheet, upload
from cardgrid.classroom.sheets.cells import tidy
from cardgrid.classroom.sheets.games import read_tabs, tabs_of
from cardgrid.i18n import LANGUAGES, Language, speaking

pytestmark = pytest.mark.filterwarnings("error::cardgrid.classroom.sheets.SheetWarning")

EXAMPLES = Path(__file__).with_name("examples")
TABLE = [["Manche", "Zoé", "Anaïs"], [1, 12, 36], [2, 31, -2]]
TEXT = "Manche;Zoé;Anaïs\r\n1;12;36\r\n2;31;-2\r\n"
GAME = Scores("", ["Zoé", "Anaïs"], [[12, 36], [31, -2]], [None, None])


def workbook(folder, change=lambda sheet: None, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (tabs or {"Scores": TABLE}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def ods(folder, rows, prologue=""):
    xml = f"<document><body><spreadsheet><table>{rows}</table></spreadsheet></body></document>"
    with zipfile.ZipFile(folder / "book.ods", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("content.xml", prologue + xml)
    return folder / "book.ods"


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-be",
        "utf-16-le",
        "utf-32",
        "cp1252",
        "mac_roman",
        "cp850",
    ],
)
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.xls").write_bytes(TEXT.encode(encoding))
    assert cg.read_scores(tmp_path / "a.xls") == GAME


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xlsx"])
def test_a_workbook_saved_by_libreoffice(name):
    """Its tabs: formulas under a merged title; a date; merged scores; repeated cells, a comment."""
    with pytest.warns(SheetWarning):
        found = cg.read_class(EXAMPLES / name)
    assert [game.rounds for game in found] == [[[12, 36], [31, -2]], [[7, 7], [7, 7], [None, 3]]]
    assert found[0].players == ["Zoé", "Anaïs M"]
    date, merged = found.problems
    assert "“Date”, cell C3: “2026-02-01” looks like a date" in date
    assert "“Merged”, cell C2: this cell is merged" in merged


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (datetime.date(1900, 1, 12), "date"),  # stored as the number 12
        (datetime.time(12), "date"),
        ("=18*2", "formula"),
        ("#DIV/0!", "formula"),
        (True, "not a score"),
        (0.12, "not a score"),
    ],
)
def test_what_a_spreadsheet_makes_of_a_cell_is_no_score(tmp_path, value, message):
    with pytest.raises(ValueError, match=rf"book.xlsx, tab “Scores”, cell C3: .*{message}"):
        cg.read_scores(workbook(tmp_path, lambda sheet: sheet.cell(3, 3, value)))


def test_totals_not_yet_worked_out_and_far_away_cells_do_no_harm(tmp_path):
    def change(sheet):
        sheet.append(["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"])
        sheet["XFD1048576"] = "oops"

    assert cg.read_scores(workbook(tmp_path, change)) == GAME


def test_tabs(tmp_path):
    other = [["A", "B"], [1, 2]]
    assert cg.read_scores(workbook(tmp_path, Notes=[["Bring cards"]], One=TABLE, Blank=[])) == GAME
    path = workbook(tmp_path, One=TABLE, Two=other)
    with pytest.raises(ValueError, match=r"(?s)several games.*One.*Two"):
        cg.read_scores(path)
    with pytest.raises(ValueError, match="'One', 'Two'"):
        cg.read_scores(path, tab="Three")
    assert cg.read_scores(path, tab="One") == GAME
    assert [game.totals for game in cg.read_class(path)] == [[43, 34], [1, 2]]


def test_a_bad_tab_does_not_let_another_pass_for_the_only_game(tmp_path):
    path = workbook(tmp_path, One=TABLE, Two=[["A", "B"], [1, "2o"]])
    with pytest.warns(SheetWarning, match="Two.*2o"):
        assert cg.read_scores(path) == GAME


def test_a_folder_loads_all_but_its_bad_sheets(tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    for name in ("table 10.csv", ".ipynb_checkpoints/a.csv", "~$lock.xlsx", "README.md"):
        (tmp_path / name).write_text(TEXT, encoding="utf-8")
    (tmp_path / "table 2.csv").write_text("A,B\n1*,2")
    (tmp_path / "table 3.csv").write_text("A,B\n1,2o")
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF")
    with pytest.warns(SheetWarning, match="Left out") as caught:
        found = cg.read_class(tmp_path)
    assert [game.source for game in found] == ["table 2.csv", "table 10.csv"]
    assert [problem[:9] for problem in found.problems] == ["photo.jpg", "table 3.c"]
    assert (len(caught), found.scores, found.doubled) == (2, [1, 2, 12, 36, 31, -2], [False])


def test_a_sheet_handed_in_twice_is_reported():
    with pytest.warns(SheetWarning, match="same names and scores"):
        assert len(cg.read_class([EXAMPLES / "plain.csv", EXAMPLES / "club.xlsx"])) == 2


def test_all_that_a_folder_holds_is_read_or_named(tmp_path, monkeypatch):
    for name in ("a.csv", "locked/b.csv", ".hidden/c.csv", "~$d.xlsx", "README.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(TEXT, encoding="utf-8")
    (tmp_path / "e.json").write_text('{"Zoé": [12, 31]}', encoding="utf-8")
    scandir = os.scandir

    def refusing(path):  # file permissions do not stop root, nor Windows
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    with pytest.warns(SheetWarning, match="Left out"):
        found = cg.read_class(tmp_path)
    assert (found.games, len(found.problems), len(found.skipped)) == ([GAME], 2, 3)
    for name in ("locked", "e.json", ".hidden", "d.xlsx", "README.md"):
        assert name in repr(found)
        assert name in found._repr_mimebundle_()["text/html"]


def rezipped(path, change):
    with zipfile.ZipFile(path) as book:
        parts = [change(name, book.read(name).decode()) for name in book.namelist()]
    with zipfile.ZipFile(path, "w") as book:
        for name, text in parts:
            book.writestr(name, text)
    return path


def test_parts_are_found_by_their_relationships_in_any_case(tmp_path):
    def move(name, text):
        for old, new in [
            ("xl/", "Book/"),
            ("workbook.xml", "main.xml"),
            ("sharedStrings.x", "w.x"),
        ]:
            name, text = name.replace(old, new), text.replace(old, new)
        return name.upper(), text.replace('"styles.xml', '"../book/./Styles.xml')

    (tmp_path / "a.xlsx").write_bytes((EXAMPLES / "libreoffice.xlsx").read_bytes())
    assert cg.read_scores(rezipped(tmp_path / "a.xlsx", move), tab="Formulas").totals == [43, 34]
    with pytest.raises(ValueError, match="2026-02-01"):
        cg.read_scores(tmp_path / "a.xlsx", tab="Date")


def test_dates_may_count_from_1904(tmp_path):
    def change(sheet):
        sheet.parent.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
        sheet["C3"] = datetime.date(2026, 2, 1)

    with pytest.raises(ValueError, match="“2026-02-01” looks like a date"):
        cg.read_scores(workbook(tmp_path, change))


def test_a_value_under_a_merged_cell_is_never_counted(tmp_path):
    def merged(cells, rows):
        merge = f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>'
        path = workbook(tmp_path, Scores=rows)
        return rezipped(path, lambda name, text: (name, text.replace("</sheetData>", merge)))

    for cells in ("B3:C3", "C2:C3"):
        with pytest.raises(ValueError, match="C3: this cell is merged"):
            cg.read_scores(merged(cells, TABLE))
    game = cg.read_scores(merged("A4:C4", [*TABLE, ["Pause", 7, 9]]))
    assert (game, "B4: “7” was not counted: it lies under" in repr(game)) == (GAME, True)


@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet: setattr(sheet.row_dimensions[2], "hidden", True),
        lambda sheet: setattr(sheet.column_dimensions["B"], "hidden", True),
        lambda sheet: setattr(sheet, "sheet_state", "hidden"),
    ],
)
def test_a_hidden_score_is_counted_with_a_warning(tmp_path, hide):
    with pytest.warns(SheetWarning, match="B2: this score is hidden"):
        game = cg.read_scores(workbook(tmp_path, hide, Notes=[["Bring cards"]], Scores=TABLE))
    assert (game, "“Notes” is no score sheet" in game.skipped[0]) == (GAME, True)


def test_what_an_ods_file_hides(tmp_path):
    names, scores = "<c><p>A</p></c><c><p>B</p></c>", "<c><p>12</p></c><c><p>30</p></c>"
    rows = f'<table-row>{names}</table-row><table-row visibility="collapse">{scores}</table-row>'
    with pytest.warns(SheetWarning, match="A2: this score is hidden"):
        cg.read_scores(ods(tmp_path, rows))
    covered = "<covered-table-cell><p>30</p></covered-table-cell>"
    with pytest.raises(ValueError, match="B3: this cell is merged"):
        cg.read_scores(ods(tmp_path, f"{rows}<table-row><c><p>4</p></c>{covered}</table-row>"))


@pytest.mark.parametrize("empty", ["\n", ";;\n", " ; ;\r\n", '"";""\n'])
def test_empty_rows_do_not_count_toward_the_limit(empty):
    assert cg.read_scores(empty * 60_000 + TEXT + empty * 60_000) == GAME
    with pytest.raises(ValueError, match="cell C60004"):
        cg.read_scores(TEXT + empty * 60_000 + "3;4;2o")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_what_the_first_release_exported_reads_back_whole(lang):
    """Commit c0546d0 wrote the CSV files, from games.json. They are never edited."""
    folder = EXAMPLES.with_name("exported")
    written = json.loads((folder / "games.json").read_bytes())
    games = {name: Scores("", *game) for name, game in written.items()}
    with warnings.catch_warnings(action="ignore", category=SheetWarning):
        assert {name: cg.read_scores(folder / f"{name}.{lang}.csv") for name in games} == games
        assert cg.read_class(folder / f"class.{lang}.csv").games == list(games.values())
    assert cg.read_scores(folder / f"like-formulas.{lang}.csv").notes == []


@pytest.mark.parametrize("bad", [None, 3, b"a.csv", ["a.csv", None], "a\0b", "x" * 300], ids=repr)
def test_a_bad_path_is_a_value_error(bad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for call in (
        GAME.to_csv,
        ClassScores([GAME]).to_csv,
        blank_sheet,
        cg.read_scores,
        cg.read_class,
    ):
        with pytest.raises(ValueError, match=r"file name|too long"):
            call(bad)


def test_what_was_a_type_error_still_is():
    for call in (GAME.to_csv, ClassScores([GAME]).to_csv, blank_sheet, upload):
        with pytest.raises(TypeError, match="file name"):
            call(None)


def test_wrong_arguments(tmp_path):
    for call, message in [
        (lambda: cg.read_scores(tmp_path), "read_class"),
        (lambda: cg.read_class(tmp_path), "no score sheet"),
        (lambda: cg.read_class(tmp_path / "nowhere"), "nowhere"),
        (lambda: cg.read_scores(3), "file name"),
        (lambda: cg.read_class(None), "file name"),
        (lambda: cg.read_scores(TEXT, running="yes"), "running"),
        (lambda: cg.read_scores(TEXT, target=0), "target"),
        (lambda: cg.read_scores(TEXT, players="Zoé"), "list of two names"),
        (lambda: cg.read_class(TEXT, players=3), "list of two names"),
        (lambda: cg.read_scores(TEXT, players=["Zoé", None]), "list of two names"),
        (lambda: cg.read_scores(TEXT, players=["Zoé", "Anaïs", "Bo"]), "no scores for 'Bo'"),
        (lambda: cg.read_scores(TEXT, tab=3), "No tab"),
        (lambda: blank_sheet(tmp_path / "a", players="4"), "players"),
        (lambda: GAME.to_csv(tmp_path / "a", overwrite="no"), "overwrite"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_limits(tmp_path):
    cell = '<table-cell number-columns-repeated="16384"><p>1</p></table-cell>'
    with pytest.raises(ValueError, match="50,000 cells"):
        cg.read_scores(
            ods(tmp_path, f'<table-row number-rows-repeated="999999">{cell}</table-row>')
        )
    with pytest.raises(ValueError, match="10 MB"):
        cg.read_scores(ods(tmp_path, " " * 10_000_000))
    with pytest.raises(ValueError, match="damaged"):
        cg.read_scores(ods(tmp_path, "&a;", '<!DOCTYPE d [<!ENTITY a "aaaa">]>'))
    with pytest.raises(ValueError, match="50,000 cells"):
        cg.read_scores(workbook(tmp_path, lambda tab: [tab.cell(n, n, 1) for n in range(4, 400)]))
    (tmp_path / "big.csv").write_bytes(b"1" * 5_000_001)
    with pytest.raises(ValueError, match=r"big.csv.*5 MB"):
        cg.read_scores(tmp_path / "big.csv")


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xlsx", "windows-french.csv"])
def test_damage_gives_a_message_that_names_the_file(name):
    dice, whole = random.Random(1), (EXAMPLES / name).read_bytes()
    messages = []
    for _ in range(150):
        content = bytearray(whole)
        content[dice.randrange(len(whole))] = dice.randrange(256)
        try:
            messages += read_tabs(tabs_of(bytes(content), name)).problems
        except ValueError as error:
            messages.append(str(error))
    assert messages
    assert all(message.startswith(name) for message in messages)


PIECES = ["", "", "1", "2", "3", "12", "7*", "2o", "Zoé", "Bo", "R1", "R2", "abs", "=A1"]
PIECES += ["Round", "Total", "Player", "Score", "Game", "Closer", "Notes"]


def test_any_jumble_of_cells_is_read_or_refused_in_words():
    dice, games = random.Random(2), 0
    for _ in range(1500):
        width = dice.randint(1, 5)
        lines = [",".join(dice.choices(PIECES, k=width)) for _ in range(dice.randint(1, 5))]
        if any(line.strip(",") for line in lines):
            found = read_tabs(tabs_of("\n".join(lines).encode(), "jumble"))
            assert found.games or found.problems or found.tallies
            games += len(found)
    assert games


AWKWARD = ["=1+1", "+Bo", "-2", "@x", "a;=1+1", "a,'=1", 'a;"=1', "'Bo", "Total", "7", "abs", "R1"]
NAMES = st.sampled_from(AWKWARD) | st.text("aé=+-@',;\"1 x", min_size=1, max_size=6).map(tidy)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(NAMES.filter(bool), min_size=3, max_size=3, unique=True), st.sampled_from(["en", "fr"])
)
def test_exports_hold_no_formula_and_read_back(tmp_path_factory, names, lang):
    game = Scores("", names, [[12, 36, None], [31, -2, 4]], [1, None])
    both = ClassScores([game, GAME])
    path = tmp_path_factory.mktemp("export") / "out.csv"
    for data, reader in ((game, cg.read_scores), (both, cg.read_class)):
        with speaking(lang):
            data.to_csv(path, overwrite=True)
        assert reader(path) == data
        for separator in ",;":
            rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=separator)
            starts = [field for row in rows for field in row if field.startswith(tuple("=+-@"))]
            assert set(starts) <= {"-2"}


def test_nothing_is_overwritten_unasked(tmp_path):
    for save in (GAME.to_csv, ClassScores([GAME]).to_csv, blank_sheet):
        (tmp_path / "mine").write_text("mine")
        with pytest.raises(ValueError, match="already exists"):
            save(tmp_path / "mine")
        assert (tmp_path / "mine").read_text() == "mine"


def test_names_stay_text_on_the_page():
    game = cg.read_scores("<b>Zoé</b>,$x$\n1,2")
    for shown in (game, ClassScores([game], ["<b>"])):
        html = shown._repr_mimebundle_()["text/html"]
        assert "&lt;b&gt;Zoé" in html
        assert "<b>" not in html


def test_french(tmp_path):
    with speaking("fr"):
        page = blank_sheet(tmp_path / "page.html", players=3).read_text(encoding="utf-8")
        with pytest.raises(ValueError, match=r"cellule D3.*n’est pas un score"):
            cg.read_scores(EXAMPLES / "slip.csv")
    assert "<tr><th>Manche</th><td></td><td></td><td></td></tr>" in page


def test_an_export_in_a_third_language_reads_back(tmp_path, monkeypatch):
    words = {"Game": "Spiel", "Round": "Runde", "Player": "Spieler", "Score": "Punkte"}
    words |= {"Closer": "Beendet von", "Total": "Gesamt"}
    entries = [f'msgid "{english}"\nmsgstr "{german}"\n' for english, german in words.items()]
    (tmp_path / "de.po").write_text("\n".join(entries))
    monkeypatch.setitem(LANGUAGES, "de", Language(tmp_path / "de.po", csv_separator=";"))
    game = Scores("", ["Gesamt", "Bo"], [[12, 36], [31, -2]], [1, None])
    for data, reader in ((game, cg.read_scores), (ClassScores([game, GAME]), cg.read_class)):
        with speaking("de"):
            data.to_csv(tmp_path / "out.csv", overwrite=True)
        assert "Runde" in (tmp_path / "out.csv").read_text("utf-8-sig")
        assert reader(tmp_path / "out.csv") == data
