"""Class lists, as schools save them."""

import openpyxl
import pytest

from cardgrid.teaching.quiz.roster import read_roster

NAMES = ["Léa Roy", "Bo Li", "Zoé de la Tour"]
FORMS = {
    "a list": "Léa Roy\nBo Li\n\nZoé de la Tour",
    "a numbered list": "Class 2B\n\n1. Léa Roy\n2. Bo Li\n3. Zoé de la Tour\n3 students",
    "pasted from a chat": "```\nLéa Roy\nBo Li\nZoé de la Tour\n```",
    "one line": "Léa Roy, Bo Li, Zoé de la Tour",
    "one column": "Name\nLéa Roy\nBo Li\nZoé de la Tour\n",
    "French": "Lycée Jean Moulin;;\n;;\nNom;Prénom;Classe\nRoy;Léa;2B\nLi;Bo;2B\nde la Tour;Zoé;2B",
    "Moodle": "First name,Surname,Email address\nLéa,Roy,l@x.org\nBo,Li,\nZoé,de la Tour,z@x.org",
    "Canvas": "Student,Quiz\n  Points Possible,4\nLéa Roy,\nBo Li,\nZoé de la Tour,",
    "a title that is a heading": "Students\nN°\tÉlève\n1\tLéa Roy\n2\tBo Li\n3\tZoé de la Tour",
    "no headings": "Lycée Moulin\n1;Léa;Roy;F\n2;Bo;Li;M\n3;Zoé;de la Tour;F",
    "two pages": "sep=,\nname,group\nLéa Roy,A\nBo Li,A\nname,group\nZoé de la Tour,B\nTotal,3",
}


def names(roster):
    return [student.name for student in read_roster(roster).students]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_a_text_file(form, encoding, tmp_path):
    (path := tmp_path / "class.csv").write_bytes(FORMS[form].replace("\n", "\r\n").encode(encoding))
    assert names(path) == NAMES


def test_a_workbook_with_a_hidden_row_and_another_tab(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["2B"],
        [],
        ["Prénom", "Nom"],
        *(name.split(" ", 1) for name in [*NAMES, "Al Gone"]),
    ]:
        book.active.append(row)
    book.active.row_dimensions[7].hidden = True
    book.create_sheet("Notes").append(["Bring cards"])
    book.save(path := tmp_path / "class.xlsx")
    assert names(path) == NAMES
    assert read_roster(path).passed_over == ["2B", "Al Gone"]
    book.create_sheet("2C").append(["Name"])
    book.save(path)
    with pytest.raises(ValueError, match="several tabs: Sheet, 2C"):
        read_roster(path)


@pytest.mark.parametrize(
    "listed",
    [["Student 1", "Student 2"], ["=1+1", "<script>", "李明", "X"], ["Ana", "Ana"], ["Ana Roy"]],
)
def test_odd_names_are_all_kept(listed):
    assert names("\n".join(listed) + "\n") == names("name\n" + "\n".join(listed)) == listed


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "holds no names"),
        (b"Nom;Prenom\n", "holds no names"),
        (b"%PDF-1.4", "not a CSV"),
        (b"PK\x03\x04 cut", "damaged"),
        (b'{"cells": []}', "not a list of names"),
        (b'Ana\n"Bo\nCy\n', "line 2: a quotation mark"),
        (b"Ana,Roy,Blue\nBo,Li,Red\n", "which columns"),
        (b"Ana\n" * 2001, "too large"),
        (b"Ana " * 30, "more than 80 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_roster_is_explained(content, words, tmp_path):
    (path := tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        read_roster(path)
