"""Lesson 01: each table can be finished, refuses with its reason, and shows what its words say."""

import re
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom.lessons import lesson01, stages
from cardgrid.engine.position import pile_size
from cardgrid.i18n import LANGUAGES, say, speaking
from cardgrid.teaching.course import FIRST, sources
from lessons.stage_walks import WALKS, gist, is_button, steps
from widgets.clicking import click, let_bots_play, press


def walked(name):
    stage = getattr(stages, name)()
    for step, reason in steps(name):
        before = stage._play.now
        assert not stage._scene["success"]
        notice = (press(stage, say(step)) if is_button(step) else click(stage, step))["notice"]
        assert (stage._play.now == before) == bool(reason), step
        assert gist(reason) in notice if reason else not notice, step
    assert let_bots_play(stage)["success"]
    return stage


def endings(stage):
    """The game at the end of every way through a stage. None may leave the student stuck."""
    found, seen, waiting = [], set(), [stage._play.now]
    while waiting:
        now = waiting.pop()
        stage._play.go(now)
        stage._paint()
        if stage._scene["success"]:
            found.append(now.game)
            continue
        reached = set()
        for offer in [each for each in stage._offers() if each["action"] != "restart"]:
            stage._play.go(now)
            stage._receive(offer)
            reached.add(stage._play.now)
        assert reached - {now}, now.position
        waiting += reached - seen
        seen |= reached
    assert found
    return found


def test_the_walks_are_the_notebooks_tables():
    notebook = (shipped("notebooks") / "01-rules.ipynb").read_text("utf-8")
    assert re.findall(r"stages\.(\w+)\(\)", notebook) == list(WALKS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_first_notebook_calls_the_buttons_by_their_names(lang):
    text = sources(lang)[Path(FIRST)].read_text("utf-8")
    keys = ["Odds", "New game", "Save", "Load", "Hint", "Heat map", "Tutor", "Review"]
    with speaking(lang):
        assert [k for k in keys if f"**{say(k)}**" not in text] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", WALKS)
def test_a_table_refuses_with_its_reason_is_finished_and_starts_again(name, lang):
    with speaking(lang):
        stage = walked(name)
        assert not stage._scene["buttons"]
        again = press(stage, say("Start again"))
        assert again["instruction"] == getattr(stages, name)()._scene["instruction"]


def scores(game):
    return game.rounds[0].scores


SHOWS = {
    "take": lambda game: (game.position.grids[0]["C2"], game.position.top) == (0, 12),
    "swap": lambda game: game.position.grids[0].showing == 2 < game.position.top,
    "flip": lambda game: game.position.top == 12 and len(game.position.grids[0].face_up) == 5,
    "clear": lambda game: game.position.discard[-4:] == (12, 5, 5, 5),
    "choose": lambda game: game.position.grids[0].columns[3] == (-2, -2, -2),
    "close": lambda game: scores(game)[0] == 9 < scores(game)[1],
    "risk": lambda game: scores(game) == (20, 7) and game.rounds[0].grids[1]["A3"] == 9,
    "revenge": lambda game: scores(game) == (12, 24),
    "next_round": lambda game: (
        game.position.turn == 1 and game.position.grids[1].showing < game.position.grids[0].showing
    ),
    "reshuffle": lambda game: (len(game.position.discard), pile_size(game.position)) == (1, 52),
    "finish": lambda game: (game.totals, game.winners) == ((100, 104), (0,)),
}


@pytest.mark.parametrize("name", SHOWS)
def test_every_way_through_a_table_shows_what_its_words_say(name):
    assert all(map(SHOWS[name], endings(getattr(stages, name)())))


@pytest.mark.parametrize(
    ("cells", "words", "starter"),
    [
        (("A1", "B1"), "add up to 20, and Bo's to 7. The highest sum starts: you.", 0),
        (("A3", "B3"), "add up to −1, and Bo's to 7. The highest sum starts: Bo.", 1),
        (("C1", "A2"), "add up to 7, and Bo's to 7. A tie goes to the earlier seat", 0),
    ],
)
def test_the_opening_says_who_starts(cells, words, starter):
    stage = stages.opening()
    click(stage, *(f"0:{cell}" for cell in cells))
    assert words in let_bots_play(stage)["instruction"]
    assert stage.position.turn == starter


def test_the_figures_in_the_instructions_are_those_on_the_table():
    assert stages.risk().position.grids[1].showing == 22
    assert stages.revenge().position.grids[1].showing == 12
    last = stages.finish().position
    assert (last.totals, last.grids[1].showing) == ((80, 98), 6)
    assert [stage().position.top for stage in (stages.swap, stages.flip)] == [11, 9]


@pytest.mark.parametrize(
    ("name", "right", "wrong", "hint"),
    [
        (
            "01.pile",
            101,
            102,
            "Nearly. One more card leaves the deck before anybody plays: where does it go?",
        ),
        (
            "01.pile",
            "101",
            100,
            "Start from the whole deck. Take away the grids, then the discard pile.",
        ),
        ("01.score", 27, 48, "That is the sum of all twelve cards. Look down each column first."),
        ("01.score", 27, 18, "Three equal cards in a row do not leave. Only a column does."),
        (
            "01.closer",
            [8, 16, -3],
            [8, 8, -3],
            "Look at the tie. Is the closer strictly the lowest there?",
        ),
        (
            "01.closer",
            "8, 16, −3",
            (8, 16, -6),
            "Doubling is a penalty. What would it do to a negative score?",
        ),
        ("01.winner", "sam", "Bo", "Who closed this round, and was that the lowest sum?"),
        (
            "01.function",
            lambda own, best: own * (2 if own >= max(best, 1) else 1),
            lambda own, best: own * (2 if own > best else 1),
            "Two details are missing. What does the rule say of a tie, and of a negative score?",
        ),
    ],
)
def test_an_exercise_knows_the_right_answer_and_a_usual_wrong_one(name, right, wrong, hint):
    assert cg.check(name, right)
    assert say(hint) in repr(cg.check(name, wrong))


def test_the_boxes_can_be_ticked_to_match_the_summary():
    boxes = lesson01.switches()
    assert re.findall(r"  (−?\d+)$", repr(boxes), re.M) == ["−6", "16", "−3"]
    for box in boxes.children[0].children[1:]:
        box.value = not box.value
    assert re.findall(r"  (−?\d+)$", repr(boxes), re.M) == ["−6", "8", "−6"]
    assert say("The short summary, read with no details") in repr(boxes)
    assert "cg.Rules(tie_doubles=False, double_nonpositive=True)" in repr(boxes)


def test_the_share_of_doubled_closers_agrees_with_a_long_run_made_apart_from_the_kit():
    assert lesson01.doubled().low < 0.370 < lesson01.doubled().high
