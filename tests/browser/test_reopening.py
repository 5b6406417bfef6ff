"""Work that was saved is there on another day."""

from browser.harness import PHONE


def test_a_notebook_saved_on_a_phone_is_reopened_on_a_new_server(lab):
    with lab.notebook("import cardgrid as cg\ncg.Table(seed=1)", "", **PHONE) as book:
        book.reach(book.run_all().outputs.locator('[data-key="0:A1"]')).tap()
        book.outputs.locator('.cg-up[data-key="0:A1"]').wait_for()
        book.run_cell(1, "kept = 6 * 7\nkept")
        assert book.save()["cells"][1]["outputs"][0]["data"]["text/plain"] == "42"
        book.run_cell(1, "'not saved'")

        book.reopen(lab.restart)
        assert book.source(1) == "kept = 6 * 7\nkept"
        assert book.show(1).locator(".jp-OutputArea-output").text_content().strip() == "42"
        assert book.python("'kept' in dir()") == "False"
        book.run_all()
