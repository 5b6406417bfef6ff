import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageFont

import cardgrid as cg
from cardgrid.display import painting, still


def text_and_drawing(html):
    text, source = re.fullmatch('<img alt="([^"]*)" [^>]*base64,(.*)">', html).groups()
    return unescape(text), ElementTree.fromstring(b64decode(source))


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_game_is_a_small_picture_that_follows_its_cards(players):
    game = cg.Game(players, seed=1)
    before, after = (each._repr_mimebundle_() for each in (game, game.play("flip A1")))
    assert set(before) == {"text/plain", "text/html", "image/png"}
    assert all(before[kind] != after[kind] for kind in before)
    png = b64decode(after["image/png"])
    assert Image.open(BytesIO(png)).width <= 1000
    assert len(png) < 30_000
    assert len(after["text/html"]) < 1500 + 2200 * players


def test_a_positions_text_rebuilds_it():
    position = cg.Game(seed=1).play("flip A1").position
    assert eval(position._repr_mimebundle_()["text/plain"], vars(cg)) == position


def test_a_picture_is_told_in_words():
    grids = ["1 ? 3 -2 / 5 ? 7 8 / 9 ? 11 12", "? ? ? ? / ? ? ? ? / ? ? 0 4"]
    text, _ = text_and_drawing(cg.Position(grids, [6])._repr_mimebundle_()["text/html"])
    assert text == (
        "Player 1 to play. Draw: ×125. Discard: 6. "
        "Player 1, Showing 54, Total 0. Row 1: 1, face down, 3, −2. Row 2: 5, face down, 7, 8. "
        "Row 3: 9, face down, 11, 12. "
        "Player 2, Showing 4, Total 0. Row 1: face down, face down, face down, face down. "
        "Row 2: face down, face down, face down, face down. Row 3: face down, face down, 0, 4."
    )


def test_a_picture_and_its_text_hold_no_face_down_card():
    games = [cg.Game(seed=seed) for seed in range(40)]
    one, other, *_ = (game for game in games if game.position.discard == games[0].position.discard)
    assert one.play("flip A1").position != other.play("flip A1").position
    for shown in (one, other), (cg.Table(one), cg.Table(other)):
        bundles = [each._repr_mimebundle_() for each in shown]
        first, second = (each[0] if isinstance(each, tuple) else each for each in bundles)
        assert first["text/html"] == second["text/html"]


def test_without_pillow_the_picture_is_there_and_names_stay_text(monkeypatch):
    monkeypatch.setattr(still, "find_spec", lambda _: None)
    bundle = cg.Game([name := '<b>"Zoé"&', "Bo"], seed=1).play("flip A1")._repr_mimebundle_()
    assert set(bundle) == {"text/plain", "text/html"}
    text, drawing = text_and_drawing(bundle["text/html"])
    assert name in text
    assert name in drawing.itertext()
    assert list(drawing.itertext()).count("?") == 23


def test_a_computer_with_no_fonts_still_gets_a_picture(monkeypatch):
    monkeypatch.setattr(painting, "_font", lambda size, bold: (ImageFont.load_default(size), False))
    accented, plain = (cg.Game([name, "Bo"], seed=1) for name in ("Zoé", "Zoe"))
    assert accented._repr_mimebundle_()["image/png"] == plain._repr_mimebundle_()["image/png"]


def test_a_dollar_in_a_name_is_never_mathematics():
    bots = {"A$AP": cg.bots.threshold(4), "Ke$ha": cg.bots.threshold(2)}
    result = cg.simulate(bots, rounds=2, seed=1)
    for shown in (result, cg.review(result.replay(0))):
        html = shown._repr_mimebundle_()["text/html"]
        assert "A<span>$</span>AP" in html
        assert "A$AP" not in re.sub("<img [^>]*>", "", html)
    assert "A$AP" in text_and_drawing(result.replay(0)._repr_mimebundle_()["text/html"])[0]
