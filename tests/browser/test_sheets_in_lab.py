"""A class hands in its sheets, and lesson 12 runs on them. The names and scores are invented."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "sheets" / "examples"
TALLY = "\n".join(f"{value}\t4" for value in range(-2, 13))


def upload(book, cell, *names):
    with book.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload score sheets").press("Enter")
    chooser.value.set_files([EXAMPLES / name for name in names])


def paste(book, cell, text):
    cell.get_by_label("Or paste").fill(text)
    book.settle()
    cell.get_by_role("button", name="Add the pasted sheet").press("Enter")


def test_a_class_uploads_corrects_and_removes_and_edits_no_line(lab):
    with lab.lesson("12") as book:
        book.run_all().show("lesson12.tally_chart").get_by_text("Simulated sample").first.wait_for()
        cell = book.show("sheets.upload(")
        upload(book, cell, "club.xlsx", "slip.csv")
        cell.get_by_text("slip.csv, cell D3").wait_for()
        paste(book, cell, f"<b>Zoé</b>\t$a$\n12\t18x2\n4*\t90\n\n{TALLY}")
        cell.get_by_text("pasted.txt · <b>Zoé</b> 16, $a$ 126").wait_for()
        paste(book, cell, f"<b>Zoé</b>\t$a$\n12\t18x2\n4*\t9\n\n{TALLY}")
        cell.get_by_role("button", name="Replace pasted.txt").press("Enter")
        cell.get_by_text("pasted.txt · <b>Zoé</b> 16, $a$ 45").wait_for()
        cell.get_by_title("Remove club.xlsx").press("Enter")
        cell.get_by_text("not counted: __removed__/club.xlsx").wait_for()
        assert book.axe() == []

        book.run_all()
        book.show("our_class = ").get_by_text("Games: 1. Rounds: 2.").wait_for()
        book.show("lesson12.tally_chart").get_by_text("count 60 opening cards").first.wait_for()
        book.show("lesson12.doubling_chart").get_by_text("1 of 2 rounds").first.wait_for()
        assert book.outputs.filter(has_text="Simulated sample").count() == 0


def test_a_site_that_cannot_store_files_does_not_say_saved(site):
    code = "from cardgrid.classroom import sheets\nsheets.upload()"
    with site.notebook(code, plain_http=True) as book:
        book.run_all()
        cell = book.show("sheets.upload(")
        upload(book, cell, "club.xlsx")
        cell.get_by_text("Added class-sheets/club.xlsx").wait_for()
        cell.get_by_text("reloading the page loses the sheets").wait_for()
        assert "Saved" not in cell.text_content()


def test_a_site_that_can_store_files_remembers_what_was_added_and_removed(site):
    with site.notebook("from cardgrid.classroom import sheets\nsheets.upload()") as book:
        book.run_all()
        cell = book.show("sheets.upload(")
        upload(book, cell, "club.xlsx")
        cell.get_by_text("Saved as class-sheets/club.xlsx").wait_for()
        paste(book, cell, "Ana,Bo\n12,30")
        cell.get_by_title("Remove pasted.txt").press("Enter")
        cell.get_by_text("not counted: __removed__/pasted.txt").wait_for()
        book.reload()
        book.run_all()
        cell = book.show("sheets.upload(")
        cell.get_by_title("Remove club.xlsx").wait_for()
        assert "pasted.txt" not in cell.text_content()
