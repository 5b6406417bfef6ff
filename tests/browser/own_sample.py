"""Give a name, draw a sample of one's own and put its code on the projector, in any lesson."""

from playwright.sync_api import expect

from cardgrid.classroom.pool.codes import find_codes

NAME = "Zoé O'Hara <b>"
SAMPLE = """import random
from cardgrid.classroom.lessons import lesson02
dealer = random.Random(lesson02.my_seed())
lesson02.class_code([dealer.randrange(13) for _ in range(25)])"""


def give_a_name(book):
    book.page.get_by_label("first and last name").press_sequentially(NAME)
    book.page.keyboard.press("Enter")
    expect(book.page.locator(".cg-student")).to_be_hidden()


def code_in(cell):
    (entry,) = find_codes(cell.locator(".cg-code").text_content())
    return entry


def copy_a_code_to_the_projector(book):
    sample = book.run_cell(at := book.add_cell(), SAMPLE)
    entry = code_in(sample)
    assert (entry.name, code_in(book.run_cell(at))) == (NAME, entry)
    book.reach(sample.get_by_role("button", name="Copy")).click()
    projector = book.run_cell(book.add_cell(), "cg.pool()")
    expect(projector).to_contain_text("A simulated class")
    book.reach(projector.locator("textarea")).click()
    book.page.keyboard.press("ControlOrMeta+v")
    expect(projector.locator(".cg-picture")).to_contain_text("Zoé")
    book.reach(projector.get_by_role("button", name="Show the answer")).press("Enter")
    expect(projector).to_contain_text("True mean: 5.07")
    book.reach(projector.get_by_label("Hide names")).click()
    expect(projector.locator(".cg-picture")).to_contain_text(entry.tag)
