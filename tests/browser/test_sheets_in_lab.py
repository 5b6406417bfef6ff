"""A class hands in its sheets, and lesson 12 runs on them."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "sheets" / "examples"


def test_upload_paste_and_change_one_line(lab):
    with lab.lesson("12") as book:
        book.run_all()
        cell = book.show("sheets.upload(")
        with book.page.expect_file_chooser() as chooser:
            cell.get_by_role("button", name="Upload score sheets").press("Enter")
        chooser.value.set_files([EXAMPLES / "club.xlsx", EXAMPLES / "slip.csv"])
        cell.get_by_text("slip.csv, cell D3").wait_for()
        cell.get_by_label("Or paste").fill("<b>Zoé</b>\t$a$\n12\t18x2\n4*\t9")
        book.settle()
        cell.get_by_role("button", name="Add the pasted sheet").press("Enter")
        cell.get_by_text("<b>Zoé</b> 16, $a$ 45").wait_for()

        line = "folder = sheets.SAMPLES"
        source = book.source(line).replace(line, 'folder = "class-sheets"')
        book.run_cell(line, source).get_by_text("Games: 2. Rounds: 6.").wait_for()
        book.run_all()
        book.cell("lesson12.doubling_chart").get_by_text("1 of 2 rounds").first.wait_for()
