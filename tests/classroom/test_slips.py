"""What is typed as on paper into an exercise's cell, in a real IPython."""

import subprocess
import sys
import warnings

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from cardgrid.classroom import exercise_cells
from cardgrid.i18n import speaking
from cardgrid.teaching.notebook_runner import errors_in, execute

CHECK = '\ncg.check("02.spread", answer)'


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    main, config = sys.modules["__main__"], Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path_factory.mktemp("ip")))
    exercise_cells.install()
    exercise_cells.install()
    shell.run_cell("import cardgrid as cg")
    yield shell
    InteractiveShell.clear_instance()
    shell.restore_sys_module_state()
    sys.modules["__main__"] = main


@pytest.fixture
def run(shell, capsys):
    def run(code):
        shell.run_cell(code, store_history=True)
        return "".join(capsys.readouterr())

    return run


SLIPS = {
    "comma": ["3,07", "0,064", "3,5", "1,250", "1,000", "1 - 0,95**20", "(3,5) / 2", "2 * (1,05)"],
    "two numbers": ["abs(16,9)"],
    "as a sum": ["1 1/2"],
    "absolute value": ["|3 - 7|", "2 * |-3|"],
    "stops at a sign": ["3 +", "15 /"],
    "sign ~": ["~4.12"],
    "per cent": ["10%", "10 %", "12,5 %", "10% * 150", "(10%)", "10% + 5%"],
    "slash": ["15 ÷ 150", "15 : 150", "½", "1¾", r"\frac{1}{2}"],
    "minus sign": ["−3", "5 – 2"],
    "^ is not a power": ["3^2", "0.5^2", "17^(1/2)", "2 * (1 + 2) ^ 2"],
    "** 0.5": ["sqrt(17)", "√17", "racine(17)", "sqrt 17", r"\sqrt{17}"],
    "star": [
        "2 × 3",
        "2 x 3",
        "2x3",
        "2·3",
        "2(3+4)",
        "(1+2)(3+4)",
        "2mean",
        "(1+2)3",
        r"2 \times 3",
    ],
    "two stars": ["5²", "10⁻³"],
    "no spaces": ["1 000", "1\u202f000"],
    "one point": ["3.07.", "3. 07"],
    "straight quotes": ["“10%”", "‘draw’", "« Sam »"],
    "in quotes": ["draw", "take A3", "[D2, B3]"],
    "each end": ['"draw'],
    "units": ["5 points"],
    "three dots": ["... 4.12", "...4"],
    "brackets": ["(1 + 2", "1 + 2)", "[1 + 2] / 3"],
    "not both": ["15 / 150 = 0.1", "=15 / 150", "4.12 = x"],
    "after the =": [""],
    "start with 0": ["07"],
    "commas between": ["[15; 10.5]"],
    "import math": ["math.sqrt(17)"],
    "from math import": ["comb(5, 2)", "5!", "pi"],
    "capital": ["true"],
    "cells above": ["hypergeometric(0, 12)"],
    "invisible": ["1 +\u00a02"],
    "sign €": ["5 €"],
}


@pytest.mark.parametrize(("typed", "hint"), [(x, hint) for hint in SLIPS for x in SLIPS[hint]])
def test_a_slip_gets_a_plain_hint_in_either_language(run, typed, hint):
    cell = f"\n# l’écart 3^2 ÷\nanswer = {typed}  # your answer here{CHECK}"
    with warnings.catch_warnings(record=True) as warned:
        english = run(cell)
    assert hint in english
    assert english.count("✗ Not yet.") == 1
    assert "Error" not in english
    assert not [one for one in warned if "callable" in str(one.message)]
    with speaking("fr"):
        french = run(cell)
    assert "✗" in french
    assert english.partition("Not yet.")[2][:25] not in french


@pytest.mark.parametrize(
    ("cell", "hint"),
    [
        ('cg.check("02.spread", 4,12)', "comma"),
        ('cg.check("10.seat", [15, 10,5])', "comma"),
        ('from cardgrid import check\ncheck("02.spread", 1)', "Four steps"),
        ('check("02.spread", 3,07)', "comma"),
        ('x = 15, 0,25, 0\ncg.check("07.gamble", x)', "comma"),
        ('def f(a, b):\n    return a < 3,5\ncg.check("05.should_take", f)', "comma"),
        ("answer = (lambda x: x)(50,5)" + CHECK, "comma"),
        ("answer = 1 =< 2" + CHECK, "write <="),
        ("if answer = 1:\n    pass" + CHECK, "write =="),
        ("if answer\n    pass" + CHECK, "colon"),
        (" answer = 1\n  more = 2" + CHECK, "spaces at the start"),
        (
            'def f(c):\n    return sqrt(2)\ncg.check("02.any_deck", f)',
            "Line 2, in f: return sqrt(2)",
        ),
        ('def f(c):\n    return 0.5^2\ncg.check("02.any_deck", f)', "^ is not a power"),
    ],
)
def test_a_slip_elsewhere_in_the_cell(run, cell, hint):
    run("from cardgrid import check")
    assert run(cell).count(hint) == 1


def test_a_right_answer_stays_right(run):
    assert "Right: 3. In Python, ^" in run('cg.check("08.error", 1^2)')
    assert "^" not in run("answer = 17 ** 0.5  # not 17^0.5" + CHECK)


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        ("answer = 3,07", "SyntaxError"),
        ("sqrt(17)  # cg.check(", "NameError"),
        ("import os\nos.check(sqrt(17))", "AttributeError"),
        ("own = type('Own', (), {'check': print})\nown.check(sqrt(17))", "NameError"),
        ("answer = 1 / 0" + CHECK, "ZeroDivisionError"),
        ("for for" + CHECK, "SyntaxError"),
    ],
)
def test_other_cells_and_other_errors_are_left_alone(run, cell, error):
    run("answer = 3^2" + CHECK)
    assert error in (said := run(cell))
    assert "✗" not in said


def test_a_cell_with_a_slip_is_not_rewritten(shell, run):
    run("answer = 1")
    run("answer = 4,012" + CHECK)
    assert shell.user_ns["answer"] == 1
    assert not shell.last_execution_succeeded


@pytest.mark.parametrize(
    ("before", "hooked"),
    [("", False), ("import IPython; IPython.InteractiveShell.instance();", True)],
)
def test_importing_the_kit_hooks_ipython_and_costs_nothing_elsewhere(
    before, hooked, tmp_path, monkeypatch
):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    code = before + "import cardgrid, sys; print('cardgrid.classroom' in sys.modules)"
    if hooked:
        code += "; IPython.get_ipython().cardgrid_hints"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(hooked)


@pytest.mark.slow
def test_the_teachers_tools_still_see_the_error_behind_a_hint(tmp_path):
    _, outputs = execute(["import cardgrid as cg", "answer = lost" + CHECK], tmp_path)
    assert "does not know the name lost" in outputs[0]["data"]["text/plain"]
    assert errors_in(outputs) == ["NameError: name 'lost' is not defined"]
