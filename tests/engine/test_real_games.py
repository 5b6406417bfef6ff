"""Games played with real cards, and the notation."""

import json
import pickle
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid.engine.game import steps
from cardgrid.engine.real.game import awaits, last_line
from cardgrid.engine.turns import advance
from cardgrid.i18n import speaking
from engine.random_play import SWITCHES, lines_of, tiny_deck, wander

SAVED = Path(__file__).with_name("saved")
OPENING = """\
players: Ada, Bo
must_clear: yes      # any switch
discard 5
flip A1 7
flip B1 -1
flip A1 3
flip C2 12
"""
BEGUN = OPENING + "draw 9\nflip C1 4\ntake A2 11\ndraw 0\nswap C2\n"
ENDING = """\
players: Ada, Bo
grid: 0 0 1 2 / 1 1 0 0 / 2 2 0 ?
grid: 5 6 7 8 / 1 2 3 4 / ? ? 0 ?
discards: 9 1
take D3 12
draw 4
flip A3 6
"""


def games():
    for seed, switches in enumerate(SWITCHES):
        players = (2, 3, 4, 8)[seed % 4]
        deck = {"deck": tiny_deck(players, spare=5)} if seed % 3 else {}
        game = cg.Game(players, seed, cg.Rules(target=40 + seed, **switches, **deck))
        yield list(wander(game, seed))


def test_each_line_means_what_the_manual_says():
    game = cg.read_game(BEGUN)
    assert game.seed is None
    assert game.position == cg.Position(
        ["7 -1 ? ? / 9 ? ? ? / ? ? ? ?", "3 ? 4 ? / ? ? 0 ? / ? ? ? ?"],
        discard=[5, 11, 12],
        rules=cg.Rules.official(),
    )
    assert game.history[4:] == ("draw", "flip C1", "take A2", "draw", "swap C2")


def test_any_dealt_game_is_read_back_move_for_move():
    for moments in games():
        for game in (*moments[::41], moments[-1]):
            real = cg.read_game(game.notation())
            assert [(a.position, m, b.position) for a, m, b in steps(real)] == [
                (a.position, m, b.position) for a, m, b in steps(game)
            ]
            for name in ("players", "rules", "position", "rounds", "over", "winners"):
                assert getattr(real, name) == getattr(game, name)
            assert real.notation() == game.notation()


def test_a_game_begun_anywhere_is_read_back():
    for moments in games():
        for start in (moment.position for moment in moments[:-1:13]):
            *_, game = wander(cg.Game.from_position(start, seed=1), 2, rounds=1)
            real = cg.read_game(game.notation())
            assert (steps(real)[0][0].position, real.rounds) == (start, game.rounds)


def test_the_text_holds_no_face_down_card():
    start = cg.read_game(BEGUN).position
    texts = {cg.Game.from_position(start, seed).play("take A1").notation() for seed in range(5)}
    assert len(texts) == 1


def test_a_text_may_stop_anywhere_and_is_saved_whole(tmp_path):
    lines = (ENDING + "reveal 3 3\ndiscard 2\nflip A1 0\n").splitlines()
    stages = []
    for end in (1, *range(4, len(lines) + 1)):
        game = cg.read_game("\n".join(lines[:end]))
        game.save(path := tmp_path / ("empty.json" if end == 1 else "game.json"))
        assert cg.load(path) == pickle.loads(pickle.dumps(game)) == game
        assert cg.read_game(game.notation()) == game
        assert not game.over
        stages.append(awaits(game))
    assert stages == ["discard", "move", "move", "move", "reveal", "discard", "move", "move"]
    assert (game.totals, game.position.starter) == ((10, 48), 0)


def test_a_save_of_another_real_game_is_not_replaced(tmp_path):
    cg.read_game(BEGUN).save(tmp_path / "game.json")
    with pytest.raises(ValueError, match="already exists"):
        cg.read_game(BEGUN.replace("draw 9", "draw 8")).save(tmp_path / "game.json")


def test_version_2_saves_and_notation_1_open_for_ever():
    game = cg.load(SAVED / "v2_real.json")
    assert game == cg.read_game(SAVED / "notation_1.txt")
    assert (game.players, game.totals, game.position.turn) == (("Zoé", "Bo, Jr"), (10, 48), 1)


def test_a_dealt_game_is_still_saved_for_older_releases(tmp_path):
    cg.Game(seed=1).save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["version"] == 1


def test_a_family_starts_with_whom_it_likes():
    assert cg.read_game(OPENING).position.turn == 1
    game = cg.read_game(OPENING + "first ada\n")
    assert (game.position.turn, game.notation().splitlines()[-1]) == (0, "first Ada")
    before, move, after = steps(game)[-1]
    assert advance(before.position, move, 12) == after.position
    assert game.play("first Bo").position.turn == last_line(game)[0].position.turn == 1


def test_undoing_the_last_flip_also_undoes_who_starts():
    """Or the game would go on with a starter that its text and its save do not name."""
    game = cg.read_game(OPENING + "first Ada\n").undo().play("flip C2 12")
    assert game.position == cg.read_game(game.notation()).position


def test_before_the_first_discard_there_is_no_top_card_and_no_move():
    position = cg.read_game("players: 2").position
    with pytest.raises(ValueError, match="discard 5"):
        assert position.top
    with pytest.raises(ValueError, match="The round is over"):
        cg.bots.expert()(position)


def test_a_slip_is_undone_across_the_end_of_a_round():
    game = cg.read_game(ENDING + "reveal 3 3\ndiscard 2\n")
    assert lines_of(game.undo()) == ["take D3 12", "draw 4"]
    assert (game.undo().rounds, game.undo().practice) == ((), False)
    assert awaits(last_line(last_line(game)[0])[0]) == "reveal"


@pytest.mark.parametrize("reveal", ["", "reveal\n"])
def test_with_nothing_face_down_the_reveal_may_be_left_out(reveal):
    text = ENDING.replace("? ? 0 ?", "? 3 0 3") + reveal + "discard 2\n"
    assert cg.read_game(text).totals == (10, 48)


@pytest.mark.parametrize(
    "names",
    [
        ["Ada", "Ada"],
        ["a, b", "#1"],
        ['"Bo"', " x\ny\u2028"],
        ["seat 2", "2"],
        ["ADA", "ada"],
        ["x: y", "back\\slash"],
    ],
)
def test_any_names_come_back(names):
    game = cg.Game(names, seed=1)
    for move in ["flip A1", "flip B1"] * 2:
        game = game.play(move)
    for seat in (0, 1):
        real = cg.read_game(cg.read_game(game.notation()).play(f"first seat {seat + 1}").notation())
        assert (list(real.players), real.position.turn) == (names, seat)


FRENCH = {"players:": "Joueurs :", "yes": "oui", "discard": "Défausse", "flip": "retourne"}
FRENCH |= {"draw": "pioche", "take": "prend", "swap": "echange"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_people_type_and_save_it(encoding, tmp_path):
    text = BEGUN.replace("-", "–" if encoding == "cp1252" else "−").replace("\n", " \r\n\r\n\t")
    for english, french in FRENCH.items():
        text = text.replace(english, french)
    (path := tmp_path / "game.txt").write_bytes(text.encode(encoding))
    assert cg.read_game(path) == cg.read_game(str(path)) == cg.read_game(BEGUN)


def test_it_is_read_in_any_letter_case():
    for text in (BEGUN.upper(), BEGUN.lower()):
        assert cg.read_game(text).position == cg.read_game(BEGUN).position


FIVE = "players: 3\ndiscard -2\n" + "flip A1 -2\nflip B1 -2\n" * 2
REFUSED = {
    "an illegal move": (OPENING + "swap A1", "Line 8, “swap A1”.*Bo to move.*Draw first"),
    "a sixth −2": (FIVE + "flip A1 -2", "Line 7.*one card of value -2 too many.*only 5"),
    "a sixth −2, drawn": (FIVE + "flip A1 0\nflip B1 0\ndraw -2", "Line 9.*The deck has 5"),
    "a sixth −2, revealed": (
        ENDING.replace("9 1", "-2 -2 -2 -2 1") + "reveal -2 -2",
        "Line 8.*too many",
    ),
    "no such card": (OPENING + "draw 13", "Line 8.*no card of value 13"),
    "a missing card": (OPENING + "\n# note\ndraw", "Line 10.*Write its value.*“draw 5”"),
    "two cards": (OPENING + "take D3 1 2", "Line 8.*shows one card"),
    "another card than is there": (OPENING + "take A1 4", "Line 8.*no new card: A1.*value 3"),
    "a word for a card": (OPENING + "draw nine", "Line 8.*'nine' is not a card.*such as 7"),
    "a turn on one line": (OPENING + "draw 9, flip C1 4", "Line 8.*a line of its own"),
    "a name before a move": (OPENING + "Bo: draw 9", "Line 8.*Begin the line with its move"),
    "a numbered move": (OPENING + "1. pioche 9", "Line 8.*Begin the line with its move"),
    "names without commas": ("players: Ada Bo Cy", "Line 1.*Put commas"),
    "a short reveal": (ENDING + "reveal 3", "Line 8.*2 in all, not 1.*Bo B3 D3"),
    "a long reveal": (ENDING + "reveal 3 3 3", "Line 8.*2 in all, not 3"),
    "no reveal": (ENDING + "discard 3", "Line 8.*Give the cards still face down"),
    "an early reveal": (BEGUN + "reveal 3", "Line 13.*not over: Ada"),
    "no discard": ("players: 2\nflip A1 3", "Line 2.*begins with the card on the discard"),
    "a late first": (BEGUN + "first Bo", "Line 13.*before the first turn"),
    "a stranger first": (OPENING + "first Cy", "Line 8.*Name one player: Ada, Bo"),
    "after the end": ("target: 9\n" + ENDING + "reveal 3 3\ndiscard 1", "Line 10.*game is over"),
    "a typo": (OPENING + "drow 9", "Line 8.*A line begins with"),
    "no players": ("discard 5\n", "begins with its players"),
    "nothing": ("", "begins with its players"),
    "one player": ("players: Ada", "Line 1.*2 to 8 players"),
    "an unknown switch": ("players: 2\nmust_clean: yes", "Line 2.*must_clear"),
    "neither yes nor no": ("players: 2\nmust_clear: 3", "Line 2.*yes or no"),
    "a heading twice": ("players: 2\nplayers: 3", "Line 2.*twice"),
    "a late heading": (OPENING + "target: 50", "Line 8.*Move this one up"),
    "a bad start": (ENDING.replace("discards: 9 1\n", ""), "Line 2.*never empty"),
    "a later notation": ("# cardgrid game, notation 2\nplayers: 2", "Upgrade"),
    "a save": (SAVED / "v1_deal.json", "cg.load"),
    "no file": ("no-such-game.txt", "Could not read"),
    "too large": ("players: 2\n" + "#" * 2_000_000, "over 2 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_faulty_text_is_refused_with_its_line_and_the_fix(case):
    with pytest.raises(ValueError, match=REFUSED[case][1]):
        cg.read_game(REFUSED[case][0])


@pytest.mark.parametrize("text", ["players: 2", ENDING, ENDING + "reveal 3 3"])
def test_advice_between_two_rounds_says_how_to_go_on(text):
    with pytest.raises(ValueError, match=r"Nobody is to move.*“discard 5”"):
        cg.advise(cg.read_game(text).position)


def test_a_refusal_in_french():
    with speaking("fr"), pytest.raises(ValueError, match=r"Ligne 8.*Écris sa valeur"):
        cg.read_game(OPENING + "pioche")
