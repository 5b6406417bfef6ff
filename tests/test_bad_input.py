"""docs/api.md's promise: bad input to any public call is a ValueError in the kit's own words."""

import inspect
import traceback
from functools import cache

import pytest
from traitlets import TraitError

import cardgrid as cg
from cardgrid import classroom as room
from cardgrid import environment as zoo
from cardgrid.classroom import sheets

POSITION = cg.Position(["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?"] * 2, [4])
GAME = cg.Game(seed=1).play("flip A1")
CARD = cg.odds.face_down(POSITION)
BOTS = [lambda position: cg.bots.threshold(4)(position)] * 2
ODD = (None, 3, 1.5, "zz", [], [[1]], object())
WORDS = {"x": "x", "y": "y", "text": "text"}
AT, XY = {"position": POSITION}, {"x": [1], "y": [1]}


def chart():
    return room.Chart("title", **WORDS)


@cache
def rounds():
    return cg.simulate(BOTS, rounds=2, seed=1)


@cache
def league():
    return cg.league(BOTS, games=1, seed=1, workers=0)


def under_way():
    table = zoo.env()
    table.reset(seed=1)
    return table


def quizzes():
    """Hand-ins that start no process."""
    cg.quiz("03", roster=["Ada"], to="set")
    return "set/students"


# What to call, and good values for the arguments that it needs.
CALLS = {
    "Game": lambda: (cg.Game, {}),
    "from_position": lambda: (cg.Game.from_position, AT),
    "play": lambda: (GAME.play, {"move": "flip B1"}),
    "save": lambda: (GAME.save, {"path": "game.json"}),
    "load": lambda: (cg.load, {}),
    "Position": lambda: (cg.Position, {"grids": POSITION.grids, "discard": [4]}),
    "grid": lambda: (POSITION.grid.__getitem__, {}),
    "Rules": lambda: (cg.Rules, {}),
    "score_round": lambda: (cg.score_round, {"grids": ["1 " * 12] * 2, "closer": 0}),
    "set_language": lambda: (cg.set_language, {}),
    "Distribution": lambda: (cg.Distribution, {"weights": [1]}),
    **{
        name: lambda n=name: (getattr(CARD, n), {})
        for name in ("expect", "at_most", "quantile", "map", "given")
    },
    **{name: lambda n=name: (getattr(cg.odds, n), {}) for name in ("next_card", "one_turn")},
    "count": lambda: (cg.odds.count, AT | {"values": 7, "draws": 3}),
    "difference": lambda: (cg.odds.difference, AT | {"seat": 0, "other": 1}),
    "grid_total": lambda: (cg.odds.grid_total, AT | {"seat": 0}),
    **{name: lambda n=name: (getattr(cg.bots, n), {}) for name in cg.bots.__all__},
    "simulate": lambda: (cg.simulate, {"bots": BOTS, "rounds": 1}),
    "league": lambda: (cg.league, {"bots": BOTS, "games": 1, "workers": 0}),
    **{
        f"league {n}": lambda n=n: (getattr(league(), n), {})
        for n in ("gap", "replay", "to_pandas")
    },
    "gap": lambda: (rounds().gap, {}),
    "replay": lambda: (rounds().replay, {}),
    "to_pandas": lambda: (rounds().to_pandas, {}),
    "to_csv": lambda: (rounds().to_csv, {"path": "rounds.csv", "overwrite": True}),
    **{name: lambda n=name: (getattr(zoo, n), {}) for name in ("env", "as_bot", "parts")},
    "observe": lambda: (zoo.observe, AT),
    **{
        f"env {n}": lambda n=n: (getattr(under_way(), n), {})
        for n in ("reset", "step", "observe", "action_space", "observation_space")
    },
    "advise": lambda: (cg.advise, AT),
    "which_card": lambda: (cg.which_card, AT),
    "a choice": lambda: (cg.which_card(POSITION).__getitem__, {}),
    "review": lambda: (cg.review, {"game": GAME}),
    "worst": lambda: (cg.review(GAME).worst, {}),
    "policy": lambda: (cg.solitaire(1, 2).policy, {"board": "7 7 ?", "drawn": 7, "turns": 1}),
    "Table": lambda: (cg.Table, {}),
    "AnalysisBoard": lambda: (cg.AnalysisBoard, {}),
    "Puzzle": lambda: (room.Puzzle, AT),
    "check": lambda: (cg.check, {"name": "05.toy"}),
    "predict": lambda: (cg.predict, {}),
    "Guess": lambda: (room.Guess, {"question": "?", "answer": 1}),
    "Chart": lambda: (room.Chart, WORDS | {"title": "title"}),
    **{name: lambda n=name: (getattr(chart(), n), XY) for name in ("bars", "line", "points")},
    "mark": lambda: (chart().mark, {"label": "here", "x": 1}),
    "slider": lambda: (room.slider, {"label": "x", "values": [1]}),
    "choice": lambda: (room.choice, {"label": "x", "values": [1]}),
    "toggle": lambda: (room.toggle, {"label": "x"}),
    "button": lambda: (room.button, {}),
    "bigger": lambda: (room.bigger, {"label": "x", "small": 1, "big": 2}),
    "control": lambda: (lambda draw: room.control(draw), {}),
    "prose": lambda: (room.prose, {}),
    "tabulate": lambda: (room.tabulate, {"rows": [[1]], "headings": ["a"]}),
    "cg.mark": lambda: (cg.mark, {"handins": quizzes(), "overwrite": True, "progress": False}),
    "quiz": lambda: (
        lambda lesson="03", roster=("Ada",), to="quiz", lang=None: cg.quiz(
            lesson, roster=roster, to=to, lang=lang
        ),
        {},
    ),
    "practice": lambda: (lambda lesson: cg.practice(lesson), {}),
    "pool": lambda: (cg.pool, {"source": "no code\nhere"}),
    "hand_out": lambda: (cg.hand_out, {"lessons": "01", "to": "copies"}),
    "tournament": lambda: (cg.tournament, {"handins": quizzes(), "progress": False}),
    "Question": lambda: (room.Question, {"text": "?", "answer": 1}),
    "quiz_kind": lambda: (room.quiz_kind, {"name": "odd.kind", "title": "?"}),
    "as_number": lambda: (room.as_number, {"value": 1}),
    "as_percent": lambda: (room.as_percent, {"chance": 1}),
    "read_game": lambda: (cg.read_game, {}),
    "upload": lambda: (sheets.upload, {}),
    "blank_sheet": lambda: (sheets.blank_sheet, {"overwrite": True}),
}


def raw_errors(function, good):
    """Each odd argument that is refused by something other than one of the kit's `raise`s."""
    for name in inspect.signature(function).parameters:
        for value in ODD:
            try:
                repr(function(**good | {name: value}))
            except Exception as error:
                last = traceback.extract_tb(error.__traceback__)[-1]
                ours = "cardgrid" in last.filename and last.line.startswith("raise")
                if not (isinstance(error, ValueError) and ours):
                    yield f"{name}={value!r}: {error!r}"


@pytest.mark.parametrize("name", CALLS)
def test_an_odd_argument_is_taken_or_explained(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(raw_errors(*CALLS[name]())) == []


def test_a_raw_error_is_noticed():
    assert len(list(raw_errors(lambda text: int(text), {}))) == 5


@pytest.mark.parametrize(
    ("call", "was", "words"),
    [
        (lambda: room.slider("x", 10), TypeError, "values must be a list"),
        (lambda: room.button(3), TraitError, "label must be text"),
        (lambda: room.prose(3), AttributeError, "text must be text"),
        (lambda: cg.bots.expert(weights=3), TypeError, "Give a file name"),
        (lambda: rounds().to_csv(None), TypeError, "Give a file name"),
        (lambda: cg.which_card(POSITION)["A1"], KeyError, "^'A1' is not .* among: .*A3"),
    ],
)
def test_the_error_is_still_of_the_type_that_a_program_caught(call, was, words):
    with pytest.raises(ValueError, match=words) as caught:
        call()
    assert isinstance(caught.value, was)


def test_in_the_site_a_teachers_tool_says_where_it_runs(monkeypatch):
    with monkeypatch.context() as site:
        site.setattr("sys.platform", "emscripten")
        hand_out = cg.hand_out
    with pytest.raises(ValueError, match=r"cg\.hand_out cannot run in the site.*start\.py"):
        hand_out("02", to="copies")
