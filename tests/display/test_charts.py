import json
from fractions import Fraction

import numpy as np
import plotly.graph_objects as go
import pytest

import cardgrid as cg
from cardgrid.classroom import Chart, prose, tabulate
from cardgrid.display.charts import caption
from cardgrid.display.plotly_json import PLOTLY
from cardgrid.i18n import speaking


def chart(**options):
    return Chart("It rises", x="Cards", y="Chance", text="Up it goes.", **options)


def figure(shown):
    return shown._repr_mimebundle_()[PLOTLY]


def test_every_kind_of_trace_is_valid_plotly_and_is_told_in_numbers():
    drawn = chart(percent=True, log_x=True, x_range=(1, 100))
    drawn.bars({1: Fraction(1, 3)}, highlight=[1]).line(np.arange(1, 3), np.array([0.5, np.nan]))
    drawn.points([2], [0.25], errors=[0.01], name="Dots").band([1, 2], [0, 0.1], [0.5, 0.6])
    drawn.mark("Ten", x=10).mark("Half", y=0.5)
    checked = go.Figure(figure(drawn)["data"], figure(drawn)["layout"])
    assert [note.x for note in checked.layout.annotations] == [1, 1]
    json.dumps(figure(drawn), allow_nan=False)
    for numbers in ("1 → 33.3%", "2 → –", "Dots: 2 → 25.0% ± 1.0%", "Ten: x = 10", "y = 50.0%"):
        assert numbers in repr(drawn)


def test_a_distribution_is_a_light_chart_with_its_numbers():
    position = cg.Game(seed=1).position
    assert len(json.dumps(cg.odds.grid_total(position, 0)._repr_mimebundle_())) < 10_000
    with speaking("fr"):
        text = cg.Distribution([0, 0, 3])._repr_mimebundle_()["text/plain"]
    assert "espérance 1,00" in text
    assert "0 → 66,7\u202f%" in text


def test_any_plotly_figure_is_taken_in_as_plain_rounded_data():
    drawn = chart(figure=go.Figure(go.Heatmap(z=np.arange(4).reshape(2, 2) / 3)))
    assert figure(drawn)["data"][0]["z"] == [[0, 0.333333], [0.666667, 1]]
    assert "[0.6667 1]" in repr(drawn)


def test_only_a_short_axis_has_a_tick_at_each_whole_number():
    drawn = chart().points([5], [1])
    assert figure(drawn)["layout"]["xaxis"]["dtick"] == 1
    assert figure(drawn.line([0.5, 99.5], [1, 1]))["layout"]["xaxis"]["dtick"] is None


def test_a_users_text_stays_text():
    name = "<b>Zoé</b>"
    drawn = Chart(name, x=name, y=name, text=name).bars([name], [1], name=name).mark(name, y=1)
    pages = [json.dumps(figure(drawn), ensure_ascii=False), caption(drawn)]
    pages += [prose(name)._repr_html_(), tabulate([[name]], [name])._repr_html_()]
    assert all(name not in page and "&lt;b&gt;Zoé" in page for page in pages)
    assert f"{name}: {name} → 1" in repr(drawn)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Chart("Title", x="x", y="y", text=" "),
        lambda: chart().bars([1, 2], [1]),
        lambda: chart().line([1, 2]),
        lambda: chart().mark("Nowhere"),
        lambda: chart(figure=3),
        lambda: tabulate([[1, 2]], ["One"]),
    ],
)
def test_what_is_incomplete_is_refused(make):
    with pytest.raises(ValueError, match=r"needs|Give|takes"):
        make()


def test_a_table_lines_up_its_numbers():
    table = tabulate({"a": (1000, Fraction(1, 3))}, ["Bot", "n", "Mean"])
    assert repr(table) == "Bot      n  Mean\n  a  1,000  0.33"


def test_a_diagram_is_told_by_its_outline():
    chart = Chart("A tree", x="x", y="y", text="Two ways.", outline=["Start", "→ <Heads>"])
    assert repr(chart) == "A tree\nTwo ways.\nStart\n→ <Heads>"
    assert "<p>→ &lt;Heads&gt;</p>" in caption(chart)
