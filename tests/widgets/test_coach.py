"""The hint, the heat map, the tutor, puzzles and the review, by the messages of a page."""

import json

import pytest
from ipywidgets.widgets.widget import _instances

import cardgrid as cg
from cardgrid.analysis.review import headline
from cardgrid.analysis.wording import in_words
from cardgrid.display.card_scene import by_key
from cardgrid.expert import network, values
from cardgrid.i18n import number, speaking
from cardgrid.teaching.rehearsal import drive
from cardgrid.widgets.puzzle import Puzzle, Puzzles
from widgets.clicking import blocks, click, let_bots_play, play, press

STEADY = cg.bots.threshold(4)
MIDDLE = cg.Position(["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", "2 ? 5 ? / 1 -1 ? ? / 4 ? ? 9"], [9, -2])
# Solved: draw −7.316409, take B1 −7.829662, take C3 −9.483871, take A3 −11.467742.
LAST = cg.Position(
    ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "2 0 5 1 / 1 -1 3 0 / 4 0 6 2"],
    [12, 10, 8, 3],
    closer=1,
    rules=cg.Rules.official(),
)


def marks(scene, place="mark"):
    return {key: card[place] for key, card in by_key(scene).items() if place in card}


def side(scene):
    return " ".join(block.get("text", "") for block in blocks(scene))


def finished(seed=1, players=2, bot=STEADY):
    game = cg.Game(["<b>Zoé</b>", "Bo", "Cy"][:players], seed, cg.Rules(target=1))
    while not game.over:
        game = game.play(bot(game.position))
    return game


def test_a_solved_hint_and_its_heat_map():
    table = cg.Table(LAST)
    scene = press(table, "Hint")
    assert scene["last"] == "Hint: draw a card."
    (sentence,), rival = scene["panels"][0]["blocks"], table.game.players[1]
    assert (
        sentence["text"]
        == scene["aside"]
        == cg.advise(LAST)["draw"].reason.replace("the closer", rival)
    )
    assert scene["aside"].startswith("Exactly 0.51 points ahead of “take the 3 and put it on B1”")
    assert {key: (m["text"], m["best"]) for key, m in marks(scene).items()} == {"draw": ("", True)}
    scene = press(table, "Heat map")
    assert "This value is exact." in side(scene)
    shown = marks(scene)
    assert [shown[key]["text"] for key in ("draw", "0:B1", "0:A3")] == ["−7.3", "−7.8", "−11.5"]
    assert 1 == shown["draw"]["heat"] > shown["0:B1"]["heat"] > shown["0:A3"]["heat"]
    assert [key for key in shown if shown[key]["best"]] == ["draw"]
    assert "one turn ahead" not in side(scene)


def test_an_estimate_has_its_error_and_a_hint_lasts_one_move():
    position = cg.Position(MIDDLE.grids, MIDDLE.discard, rules=cg.Rules(tie_doubles=False))
    table = cg.Table(position, seed=1)
    advice = cg.advise(position)
    gap = advice[advice._reasons.alternative()]
    assert press(table, "Hint")["aside"].startswith(f"{gap.cost:.1f}\xa0±\xa0{gap.cost_error:.1f} ")
    assert "not trained" in side(table._scene)
    won = cg.advise(position, "win")["draw"].value
    assert "wins in 100" in side(press(table, "Advise on winning the game"))
    assert marks(press(table, "Heat map"))["draw"]["text"] == f"{100 * won:.1f}"
    press(table, "Heat map")
    assert not marks(click(table, "draw"))


def test_the_heat_map_has_the_flips_and_the_opening():
    table = cg.Table(MIDDLE, seed=1)
    press(table, "Heat map")
    flips = marks(click(table, "draw"), "flip")
    advice = cg.advise(table.position)
    expected = {f"0:{cell}": number(advice[f"flip {cell}"].value, 1) for cell in ("B1", "D2", "A3")}
    for shown in flips, marks(click(table, "discard")):
        assert {key: mark["text"].lstrip("+") for key, mark in shown.items()} == expected
    assert len(marks(press(cg.Table(seed=1), "Heat map"))) == 12


def test_the_tutor_asks_before_any_card_is_shown():
    table = cg.Table(LAST, seed=1, tutor=True)
    game = table.game
    scene = click(table, "discard", "0:A3")
    assert "costs 4.15 points" in scene["prompt"]
    assert table.game is game
    assert by_key(press(table, "Think again"))["draw"]["live"]
    table._receive({"action": "coach", "value": "anyway"})  # from a second view, too late
    assert table.game is game
    click(table, "discard", "0:A3")
    press(table, "Play it anyway")
    assert table.game.history == ("take A3",)
    assert not table.game.practice


def test_the_tutor_lets_a_good_move_pass_and_can_be_dismissed():
    table = cg.Table(LAST, seed=1, tutor=True)
    click(table, "draw")
    assert table.game.history == ("draw",)
    table = cg.Table(LAST, seed=1, tutor=True)
    press(table, "Tutor")
    click(table, "discard", "0:A3")
    assert table.game.history == ("take A3",)


@pytest.mark.parametrize(("content", "words"), [(None, "missing"), (b"PK", "damaged")])
def test_without_weights_the_game_goes_on(content, words, tmp_path, monkeypatch):
    if content:
        (tmp_path / "expert.npz").write_bytes(content)
    load = network.load
    monkeypatch.setattr(network, "load", lambda *_: load(tmp_path / "expert.npz"))
    values._options.cache_clear()
    table = cg.Table(MIDDLE, seed=1, tutor=True)
    for label in ("Hint", "Heat map"):
        assert words in side(press(table, label))
    click(table, "discard", "0:C2")
    assert table.game.history == ("take C2",)
    assert press(table, "New game")["dialog"]
    assert words in press(cg.Table(finished()), "Review")["notice"]
    assert words in click(Puzzle(MIDDLE), "draw")["notice"]


@pytest.mark.parametrize(("drawn", "waste"), [(None, "draw"), (-2, "flip A3")])
def test_the_coach_cannot_see_the_face_down_cards(drawn, waste):
    position = cg.Position(MIDDLE.grids, MIDDLE.discard, drawn=drawn)
    stories = []
    for seed in range(3):
        table = cg.Table(position, seed=seed, tutor=True)
        story = [press(table, label) for label in ("Heat map", "Hint", "Chance to win", "Margin")]
        story += [play(table, position, waste), press(table, "Think again")]
        assert story[-2]["headline"] == "Are you sure?"
        stories.append((table.game._hidden, story))
    assert len({hidden for hidden, _ in stories}) == 3
    assert stories[0][1] == stories[1][1] == stories[2][1]


@pytest.mark.parametrize(("players", "lang"), [(2, "fr"), (8, "en")])
def test_the_coach_follows_a_whole_round(players, lang):
    deck = {0: 20, 1: 10, 9: 80}  # columns are often completed
    table = cg.Table(cg.Game(players, 4, cg.Rules(deck=deck)), tutor=True, lang=lang, odds=False)
    while not table.game.rounds:
        position = table.position
        table._receive({"action": "coach", "value": "hint"})
        assert table._scene["aside"]
        assert not table._scene["notice"]
        json.dumps(table._scene, allow_nan=False)
        play(table, position, position.moves()[-1])
        table._receive({"action": "coach", "value": "anyway"})
        assert table.position != position
    assert {"clear", "keep"} & set(table.game.history)


def test_a_puzzle_keeps_its_answer_until_asked_and_can_be_tried_again():
    puzzle = Puzzle(LAST, ["Ada", "Bo"], played="TAKE c3")
    start = puzzle._scene
    assert not marks(start)
    assert "In the game" not in json.dumps(start)
    scene = play(puzzle, LAST, "take A3")
    assert "costs 4.15 points" in scene["instruction"]
    assert not scene["success"]
    assert by_key(scene)["0:A3"]["face"] == "down"
    assert scene["last"] == "In the game: take the 3 and put it on C3."
    assert marks(scene)["draw"]["best"]
    assert press(puzzle, "Try again")["seats"] == start["seats"]
    assert click(puzzle, "draw")["success"]
    press(puzzle, "Try again")
    assert press(puzzle, "Show the answer")["headline"] == "The best move: draw a card."


def test_an_answered_puzzle_shows_its_swaps_or_its_flips():
    puzzle = Puzzle(cg.Position(MIDDLE.grids, [9], drawn=11))
    assert "put the 11 on A3" in marks(click(puzzle, "0:A1"))["0:A3"]["label"]
    assert "flip A3" in marks(click(puzzle, "discard"))["0:A3"]["label"]


def test_a_french_puzzle_names_moves_in_french():
    with speaking("fr"):
        puzzle = Puzzle(LAST)
    assert "piocher" in (text := side(play(puzzle, LAST, "take A3")))
    assert "draw" not in text


def test_puzzles_step_through_a_review():
    review = cg.review(finished())
    steps, puzzles = review.worst(2, seat=1), Puzzles(review, seat=1, count=2)
    assert not play(puzzles, steps[0].position, steps[0].played)["success"]
    assert "Mistake 2 of 2" in press(puzzles, "Next mistake")["instruction"]
    assert play(puzzles, steps[1].position, steps[1].better)["success"]
    empty = Puzzles(cg.review(cg.Game(seed=1)))
    assert "No mistakes" in click(empty, "draw")["headline"]
    assert drive(puzzles, empty, Puzzle(MIDDLE, goal="win"), cg.Table(finished())) == []


def test_a_review_in_a_notebook_offers_its_puzzles(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda each, **_: shown.append(each))
    cg.review(finished())._ipython_display_()
    assert isinstance(shown[-1], Puzzles)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Puzzle(cg.Game()), "position"),
        (lambda: Puzzle(finished().position), "over"),
        (lambda: Puzzle(LAST, ["Ada", "Bo", "Cy"]), "2"),
        (lambda: Puzzle(LAST, goal="points"), "Unknown goal"),
        (lambda: Puzzle(LAST, played="swap A1"), "draw"),
        (lambda: Puzzles(finished()), r"cg\.review"),
    ],
)
def test_a_bad_puzzle_names_the_fix(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_the_review_adds_up_replays_the_persons_mistakes_and_goes_back():
    game = finished(players=3, bot=cg.bots.random())
    table, review = cg.Table(game, bots={0: STEADY, 2: STEADY}), cg.review(game)
    end = table._scene
    sheet, chart = (
        next(block for block in blocks(press(table, "Review")) if block["kind"] == kind)
        for kind in ("sheet", "lines")
    )
    for row, player in zip(sheet["rows"], review.players, strict=True):
        *parts, result = (float(figure.replace("−", "-")) for figure in row[1:])
        assert sum(parts) == pytest.approx(result)
        assert parts[1] == pytest.approx(player.luck, abs=0.051)
    assert [len(line["values"]) for line in chart["lines"]] == [len(game.history) + 1] * 3
    worst = review.worst(seat=1)
    assert chart["dots"] == [(step.number, 1) for step in worst]
    press(table, "Replay the mistakes")
    assert play(table, worst[0].position, worst[0].better)["success"]
    assert press(table, "Back to the review")["dialog"]
    press(table, "Replay the mistakes")
    assert press(table, "Back to the game") | {"serial": 0} == end | {"serial": 0}
    assert table.game is game


def test_in_mid_game_each_player_can_replay_any_of_their_mistakes():
    game = cg.Game(["Ada", "Bo", "Cy"], seed=1)
    for _ in range(30):
        game = game.play(cg.bots.random()(game.position))
    review = cg.review(game)
    own, slightest = review.worst(99, seat=2), review.mistakes[-1]
    assert len(review.mistakes) > max(3, len(own))
    for board in cg.Table(game), cg.AnalysisBoard(cg.read_game(game.notation())):
        press(board, "Review")
        scene = press(board, f"Cy ({len(own)})")
        assert f"Mistake 1 of {len(own)}," in scene["instruction"]
        assert in_words(own[0].position, own[0].played) in scene["last"]
        assert play(board, own[0].position, own[0].better)["success"]
        press(board, "Back to the review")
        press(board, f"{len(review.mistakes)}. {headline(review, slightest)}")
        assert play(board, slightest.position, slightest.better)["success"]
        press(board, "Try again")
        scene = press(board, "Show the answer")
        assert (scene["last"] + scene["aside"]).count("In the game") == 1
        press(board, "Back to the game")
        assert board.game.history == game.history


def test_a_review_says_which_round_it_has_reached():
    game = cg.Game(seed=1)
    while not game.rounds:
        game = game.play(cg.bots.threshold(9)(game.position))
    table, said = cg.Table(game.play("flip A1")), []
    table.observe(lambda change: said.append(change.new["last"]), "_scene")
    press(table, "Review")
    assert said[:2] == [f"Looking at every move of round {n}…" for n in (1, 2)]


def test_ten_reviewed_games_make_no_widget():
    table = cg.Table(bots=[STEADY, STEADY], rules=cg.Rules(target=1), odds=False, seed=0)
    widgets = len(_instances)
    for seed in range(1, 11):
        let_bots_play(table)
        press(table, "Review")
        assert table._reviewer.latest.game is table.game
        for label in ("Replay the mistakes", "Show the answer", "Back to the game", "Play again"):
            press(table, label)
        press(table, "Deal", seed=str(seed))
    assert len(_instances) == widgets


def test_every_coach_gives_the_cause_and_names_the_rival():
    grids = ["1 4 8 0 / 2 ? ? ? / ? ? ? ?", "8 1 ? ? / 8 ? ? ? / ? ? ? ?"]
    position, cause = cg.Position(grids, [9], drawn=0), "hands a third 8 to Bo."
    game = cg.Game.from_position(position, 1, ["Ada", "Bo"])
    question = click(cg.Table(game, tutor=True), "0:C1")["prompt"]
    assert question.endswith(f"It {cause}")
    assert cg.advise(position).best.cell not in question
    assert click(Puzzle(position, game.players), "0:C1")["aside"].endswith(cause)
    review = cg.review(game.play("swap C1"))
    assert cause in repr(review)
    assert cause in review._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(("card", "words"), [(3, "A tie at 8: Ada plays"), (4, "highest sum: Bo")])
def test_a_tied_opening_is_told_as_a_tie(card, words):
    grids = ["2 6 ? ? / ? ? ? ? / ? ? ? ?", "5 ? ? ? / ? ? ? ? / ? ? ? ?"]
    position = cg.Position(grids, [9], turn=1)
    games = (cg.Game.from_position(position, seed, ["Ada", "Bo"]) for seed in range(200))
    game = next(game for game in games if game.play("flip B1").position.grids[1][1] == card)
    assert words in click(cg.Table(game), "1:B1")["last"]
