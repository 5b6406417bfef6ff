"""A student's function that never returns, or raises."""

import bdb
import inspect
import pickle
import statistics
import sys
from functools import cache, partial
from itertools import count

import pytest

import cardgrid as cg
from cardgrid import _watchdog as watchdog
from cardgrid.classroom import Function, Judged
from cardgrid.classroom.judging import judge
from cardgrid.simulation import BotError

SAME = Function(lambda n: n, [7, 8])


@pytest.fixture
def clock(monkeypatch):
    """A clock that gains a millisecond each time that it is read, on a machine of any speed."""
    monkeypatch.setattr(watchdog, "monotonic", partial(next, count(0, 0.001)))


def loops(n):
    while n:
        n += 1


def loops_on_one_line(n):
    while True: pass  # fmt: skip  # noqa: E701


def swallows(n):
    while True:
        try:
            loops(n)
        except Exception:
            continue


def swallows_everything(n):
    while True:
        try:
            while True:
                try:
                    loops(n)
                except:  # noqa: E722
                    n += 1
        except BaseException:
            n += 1


def loops_in_a_library(n):
    return statistics.fmean(map(statistics.NormalDist().cdf, count()))


def prints(n):
    while True:
        print(n)


class Looper:
    def __call__(self, n):
        return min(m for m in count() if m < 0)


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize("wanted", [SAME, Judged(lambda function: function(7))])
@pytest.mark.parametrize(
    "function",
    [
        *(loops, loops_on_one_line, swallows, swallows_everything, loops_in_a_library),
        *(cache(loops), partial(loops), Looper()),
    ],
)
def test_an_endless_call_is_stopped_and_named(wanted, function):
    before = sys.gettrace(), sys.stdout, sys.stderr
    outcome, message, _ = judge(wanted, function)
    assert outcome == "timed out"
    assert "7) did not finish" in message
    assert "\n    Line " in message
    assert (sys.gettrace(), sys.stdout, sys.stderr) == before


def test_the_real_clock_stops_it_too(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS", 0.01)
    assert "loops(7) did not finish" in judge(SAME, loops).message


@pytest.mark.usefixtures("clock")
def test_endless_printing_is_cut_short(capsys):
    assert judge(SAME, prints).outcome == "timed out"
    assert capsys.readouterr().out == "7\n" * 100 + "\n(The rest of the printing is not shown.)\n"


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    ("lines", "slowness", "outcome"),
    [(3000, 1, "right"), (9000, 1, "timed out"), (9000, 3, "right")],
)
def test_each_call_has_its_own_time_and_a_slow_machine_more(lines, slowness, outcome, monkeypatch):
    def slow(n):
        for _ in range(lines // 2):
            pass
        return n

    monkeypatch.setattr(watchdog, "_slowness", lambda: slowness)
    assert judge(Function(lambda n: n, range(5)), slow).outcome == outcome


@pytest.mark.usefixtures("clock")
def test_a_tracer_is_put_back_and_a_debugger_is_never_put_aside():
    def tracer(*_):
        return None

    debugger, seen, before = bdb.Bdb(), [], sys.gettrace()
    debugger.reset()
    try:
        sys.settrace(tracer)
        judge(SAME, swallows_everything)
        seen.append(sys.gettrace())
        sys.settrace(debugger.trace_dispatch)
        judge(Function(lambda n: n, [7]), lambda n: seen.append(sys.gettrace()))
    finally:
        sys.settrace(before)
    assert seen == [tracer, debugger.trace_dispatch]


def test_endless_recursion_is_named():
    def again(n):
        return again(n + 1)

    message = judge(SAME, again).message
    assert message.startswith("again(7) did not finish: a function calls itself")
    assert message.endswith("in again: return again(n + 1)")


def mistaken(position):
    return position.grid["Z9"]


MISTAKE = f'Line {inspect.getsourcelines(mistaken)[1] + 1}, in mistaken: return position.grid["Z9"]'


def test_a_function_that_raises_is_told_its_own_line_and_not_the_kits():
    assert judge(Function(id, [cg.Game(seed=1).position]), mistaken).message.endswith(MISTAKE)


def test_so_is_a_bot_in_a_check():
    verdict = cg.check("08.bot", mistaken)
    assert "The bot mistaken raised" in repr(verdict)
    assert MISTAKE in repr(verdict)
    assert verdict._repr_html_().count("<pre") == 2  # the line, and the position to paste


def test_a_notebook_shows_a_bots_error_without_the_kits_lines():
    with pytest.raises(BotError) as caught:
        cg.simulate([mistaken, cg.bots.random()], rounds=1, seed=1)
    call, line, _, sentence = caught.value._render_traceback_()
    assert "cg.simulate([mistaken" in call
    assert line.strip() == MISTAKE
    assert sentence.endswith(str(caught.value))
    assert caught.value.__cause__ is not None
    assert line in pickle.loads(pickle.dumps(caught.value))._render_traceback_()


@pytest.mark.usefixtures("clock")
def test_a_bot_that_never_answers_is_stopped():
    def thinker(position):
        while position.opening:
            pass

    assert "thinker(Position(" in (said := repr(cg.check("08.bot", thinker)))
    assert "did not finish" in said


def test_an_untouched_bot_is_not_a_mistake():
    assert "Your turn" in repr(cg.check("08.bot", lambda position: ...))
