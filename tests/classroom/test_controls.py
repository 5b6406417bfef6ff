"""Controls and prediction boxes, and the driver that works them."""

import anywidget
import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import cardgrid as cg
from cardgrid.classroom import (
    Chart,
    Guess,
    bigger,
    button,
    choice,
    control,
    prediction,
    slider,
    toggle,
)
from cardgrid.display.plotly_json import PLOTLY
from cardgrid.i18n import speaking
from cardgrid.teaching.rehearsal import drive


def knobs(shown):
    return shown.children[0].children


def test_each_knob_redraws_in_place_and_nothing_leaks():
    shown = control(
        lambda **values: str(list(values.values())),
        n=slider("Cards", [1, 10, 1000], 10),
        law=choice("Law", {"With": True, "Without": False}),
        on=toggle("Band"),
        again=button("Again"),
        size=bigger("More", 5, 500),
    )
    assert repr(shown) == "[Cards 10] [Law With] [Band ☐] [Again] [More]\n[10, True, False, 0, 5]"
    widgets = len(_instances)
    n, law, on, again, more = knobs(shown)
    n.index, law.index, on.value = 2, 1, True
    again.click()
    more.click()
    assert "[1000, False, True, 1, 500]" in shown._screen._parts[0]["html"]
    again.click()
    assert repr(shown).endswith("2, 5]")
    assert len(_instances) == widgets


def test_the_saved_form_is_the_first_chart_or_else_html():
    chart = Chart("Title", x="x", y="y", text="Text").bars({1: 2})
    assert PLOTLY in control(lambda: ["Words", chart])._repr_mimebundle_()
    assert "<b>4</b>" in control(lambda: "**4**")._repr_mimebundle_()["text/html"]


def test_a_control_keeps_the_language_it_was_made_in():
    with speaking("fr"):
        shown = control(lambda n: cg.Distribution([n]), n=slider("n", [1, 2]))
    knobs(shown)[0].index = 1
    assert "espérance 2,00" in repr(shown)


def test_a_failure_at_the_far_corner_is_found_and_shown():
    shown = control(
        lambda a, b: str(1 / (a + b - 200)), a=slider("A", range(101)), b=slider("B", range(101))
    )
    assert drive(shown) == ['Working the control "B" raised ZeroDivisionError: division by zero']
    with pytest.raises(ZeroDivisionError):
        knobs(shown)[0].index = knobs(shown)[1].index = 100
    assert "could not be drawn" in shown._screen._parts[0]["html"]


def test_a_long_run_is_driven_at_its_small_size():
    sizes = []
    assert drive(control(lambda n: sizes.append(n), n=bigger("More", 5, 10**9))) == []
    assert sizes == [5, 5, 5]


@pytest.mark.parametrize(
    "make",
    [
        *(ipywidgets.IntSlider, ipywidgets.FloatSlider, ipywidgets.FloatLogSlider),
        *(ipywidgets.IntRangeSlider, ipywidgets.IntText, ipywidgets.BoundedFloatText),
        *(ipywidgets.Checkbox, ipywidgets.ToggleButton, ipywidgets.Text, ipywidgets.Textarea),
        lambda: ipywidgets.Dropdown(options="abc"),
        lambda: ipywidgets.SelectMultiple(options="abc"),
        lambda: ipywidgets.SelectionRangeSlider(options="abc"),
    ],
)
def test_a_stock_widgets_callback_cannot_fail_unseen(make):
    widget = make()
    assert drive(widget) == []
    widget.observe(lambda _: 1 / 0, "value")
    assert "ZeroDivisionError" in drive(ipywidgets.VBox([widget]))[0]


def test_a_custom_widget_must_say_how_to_drive_it():
    class Custom(anywidget.AnyWidget):
        _esm = "export default {}"

    widget = Custom()
    widget.on_msg(lambda _, message, __: 1 / message["n"])
    assert "_rehearsal" in drive(widget)[0]
    widget._rehearsal = lambda: [{"n": 1}, {"n": 0}]
    assert "ZeroDivisionError" in drive(widget)[0]


def box(guess):
    prediction("test.guess")(lambda: guess)
    return cg.predict("test.guess")


def guessed(shown, text):
    shown._handle_custom_msg({"guess": text}, [])
    return shown._reply["said"]


def test_the_answer_shows_only_after_a_guess_and_the_guess_stands():
    shown = box(Guess("How often?", 0.437, percent=True, why="Secret."))
    assert "percentage" in guessed(shown, "")
    assert "percentage" in guessed(shown, "120")
    before = str([shown._asked, shown._reply, shown._repr_mimebundle_()])
    assert "How often?" in before
    assert "43.7" not in before
    assert "Secret" not in before
    assert guessed(shown, "12,5") == "You said: 12.5%. The answer: 43.7%."
    assert guessed(shown, "43.7") == "You said: 12.5%. The answer: 43.7%."
    assert shown._reply["why"] == "Secret."


def test_a_choice_is_one_of_its_options():
    assert guessed(box(Guess("?", "Draw", options=["Take", "Draw"])), "Draw").startswith("Well")
    with pytest.raises(ValueError, match="one of its options"):
        Guess("?", "Flip", options=["Take", "Draw"])
