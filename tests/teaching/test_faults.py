"""`refresh` and `validate` on notebooks unlike the course's: odd checks, widgets and errors."""

import subprocess
import sys

import ipywidgets
import pytest

from cardgrid.cli import main
from cardgrid.teaching import notebook_runner, refresh
from cardgrid.teaching.markup import tags
from cardgrid.teaching.notebook_files import read
from cardgrid.teaching.rehearsal import drive
from cardgrid.teaching.validate import validate
from cardgrid.teaching.worksheets import worksheet
from made_notebooks import code, saved, solved, text

START = code(
    "import ipywidgets as W\nfrom IPython.display import clear_output\n"
    "import cardgrid as cg\nfrom cardgrid import check as judge\nalias = cg.check"
)
MEANT = "raises-exception"
CHECKS = [
    'cg.check("02.negative", p)',
    'for each in [p]:\n    cg.check("02.negative", each)',
    'def mark():\n    return cg.check("02.negative", p)\nmark();',
    'cg.check("02.negative", answer=p)\nNone',
    'verdict = cg.check("02.negative", p)',
    'print("So:", cg.check("02.negative", p))',
    'judge("02.negative", p)',
    'alias("02." + "negative", p)',
    'with W.Output():\n    display(cg.check("02.negative", p))',
]
PRESSED = 'button = W.Button()\nbutton.on_click(lambda _: cg.check("02.negative", p))'


def reported(problems, cell, words):
    start = f'Cell "{cell.splitlines()[0][:50]}"'
    return any(problem.startswith(start) and words in problem for problem in problems)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = saved(
        tmp_path_factory.mktemp("sound") / "sound.ipynb",
        START,
        text("### Exercise 1\n\nHow likely is a card below zero?"),
        solved("p = 15 / 150\nother = 1 - p"),
        *map(code, [*CHECKS, PRESSED]),
        code("print('Twice', [p, p])"),
        solved("mean = 1"),
        text("## Widgets"),
        code("_ = W.interact(lambda zeros=15: zeros / 150, zeros=(0, 30))"),
        code("@W.interact_manual(n=(1, 5))\ndef _(n):\n    print(n)"),
        code("n = W.IntSlider()\nW.interactive_output(lambda n: print(n), {'n': n})"),
        code("n.value = 3"),
        code("out = W.Output()\ndisplay(out)\nwith out:\n    print(1)\nout.clear_output()\nout"),
        code("box = W.Text()\nbox.observe(lambda _: cg.check('02.lost', box.value), 'value')"),
        code("for i in range(3):\n    clear_output()\n    print(i)"),
        code("shown = display(1, display_id=True)"),
        code("shown.update(2)"),
        code("object()"),
        code('cg.Game(["Ines", "Omar"], seed=1).play("draw")', MEANT),
        code("with out:\n    1 / 0", MEANT),
        code("1 +", MEANT),
        code("'calm'", MEANT),
        code("Out[max(Out)], max(Out)", refresh.NOT_FOR_NBVAL),
        code('cg.check("02.negative", 0.5), cg.check("02.negative", 0.1)', "example-check"),
    )
    assert main(["refresh", str(path)]) == 0
    return path


def test_what_refresh_saved_is_valid(sound):
    assert validate(sound) == []


def test_what_refresh_saved_passes_nbval_with_few_outputs_left_out(sound):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    run = subprocess.run(command, cwd=sound.parent, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    ignored = [c["source"][:5] for c in read(sound)["cells"] if refresh.NOT_FOR_NBVAL in tags(c)]
    assert ignored == ["def m", "for i", "shown", "objec", "Out[m"]


def test_a_check_in_a_later_cell_is_in_the_key_and_not_on_the_sheet(sound):
    sheet, key = (worksheet(read(sound), key=key).partition("<main>")[2] for key in (False, True))
    for answer in ("Right", "0.1", "Twice", "Usual wrong answers"):
        assert answer in key
        assert answer not in sheet


def test_a_failing_check_or_control_is_found_wherever_it_stands(tmp_path):
    controls = [
        "_ = W.interact(lambda a=1: 1 / (a - 6), a=(0, 6))",
        "_ = W.interact_manual(lambda b=1: 1 / (b - 3), b=(0, 6))",
        "c = W.IntSlider(1, 0, 6)\n_ = W.interactive_output(lambda c: 1 / c, {'c': c})",
    ]
    path = saved(
        tmp_path / "wrong.ipynb",
        START,
        code("1 / 0", MEANT),
        solved("p = 2 / 15"),
        *map(code, [*CHECKS, PRESSED, *controls]),
        solved("lost = 1 / 0", 'cg.check("02.lost", lost)', MEANT),
        code("1 / 1", MEANT),
    )
    assert main(["refresh", str(path)]) == 0
    path.write_text(path.read_text("utf-8").replace('"1 / 0"', '"0 / 1"'), "utf-8")
    problems = validate(path)
    assert [c for c in CHECKS if not reported(problems, c, "does not pass its check")] == []
    assert [c for c in controls if not reported(problems, c, "ZeroDivisionError")] == []
    assert reported(problems, "lost = 1 / 0", "never reached")
    assert reported(problems, "0 / 1", "The saved output has 'ZeroDivisionError")
    assert any("which a control makes" in problem for problem in problems)
    assert len(problems) == len(CHECKS) + len(controls) + 3


def test_every_stock_widget_can_be_worked():
    kinds = [kind for kind in vars(ipywidgets).values() if isinstance(kind, type)]
    widgets = [
        kind(
            **(
                {"options": "abc"}
                if hasattr(kind, "options") and kind.__name__ != "Combobox"
                else {}
            )
        )
        for kind in kinds
        if issubclass(kind, ipywidgets.DOMWidget)
        and kind not in (ipywidgets.interactive, ipywidgets.GridspecLayout)
    ]
    widgets.append(
        ipywidgets.interactive(lambda a, b: a, {"manual": True}, a=3, b=ipywidgets.fixed(1))
    )
    assert len(widgets) > 40
    assert drive(*widgets) == []


def test_a_check_that_the_students_copy_passes_is_found_wherever_it_stands(tmp_path):
    cells = [START, code("1 / 0", MEANT), code("p = 0.1"), *map(code, CHECKS)]
    problems = validate(saved(tmp_path / "given.ipynb", *cells))
    assert [c for c in CHECKS if not reported(problems, c, "already passes")] == []


@pytest.mark.parametrize("command", ["refresh", "validate"])
def test_no_failure_skips_the_later_notebooks(tmp_path, monkeypatch, capsys, command):
    (tmp_path / "a.ipynb").mkdir()
    saved(tmp_path / "b.ipynb", code("import os; os._exit(1)"))
    saved(
        tmp_path / "c.ipynb", code("import ipywidgets as W"), code("W.interact(lambda n=0: 1 / n)")
    )
    saved(tmp_path / "d.ipynb", code("'upsets the runner'"))
    saved(tmp_path / "e.ipynb", text("<!-- BEGIN ANSWER -->"))
    run = notebook_runner.Kernel.run
    monkeypatch.setattr(
        notebook_runner.Kernel,
        "run",
        lambda kernel, code, **more: {}[7] if "upsets" in code else run(kernel, code, **more),
    )
    assert main([command, str(tmp_path)]) == 1
    said = "".join(capsys.readouterr())
    for part in (
        "a.ipynb cannot be read",
        'Cell "import os; os._exit(1)": Python stopped',
        '1 / n)": ZeroDivisionError',
        "KeyError: 7",
        "e.ipynb",
    ):
        assert part in said
    assert ("BEGIN ANSWER --> is unknown" in said) == (command == "validate")


def test_a_cell_that_never_ends_is_named_in_french_too(tmp_path, capsys, monkeypatch):
    path = saved(tmp_path / "endless.ipynb", code("import time; time.sleep(1000)"))
    monkeypatch.setattr(notebook_runner.Kernel, "_get_timeout", lambda *_: 1)
    assert main(["refresh", str(path), "--lang", "fr"]) == 1
    said = capsys.readouterr().err
    assert "time.sleep(1000)" in said
    assert "boucle sans fin" in said
