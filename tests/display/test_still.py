from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageFont

import cardgrid as cg
from cardgrid.display import painting, still


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_game_is_a_small_picture_that_follows_its_cards(players):
    game = cg.Game(players, seed=1)
    before, after = (each._repr_mimebundle_() for each in (game, game.play("flip A1")))
    assert set(before) == {"text/plain", "image/png"}
    assert all(before[kind] != after[kind] for kind in before)
    png = b64decode(after["image/png"])
    assert Image.open(BytesIO(png)).width <= 1000
    assert len(png) < 30_000


def test_a_positions_text_rebuilds_it():
    position = cg.Game(seed=1).play("flip A1").position
    assert eval(position._repr_mimebundle_()["text/plain"], vars(cg)) == position


def test_without_pillow_the_picture_is_plain_html(monkeypatch):
    monkeypatch.setattr(still, "find_spec", lambda _: None)
    game = cg.Game(["<b>Zoé</b>", "Bo"], seed=1).play("flip A1")
    html = game._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;Zoé&lt;/b&gt;" in html
    assert "<b>Zoé" not in html
    assert html.count(">?<") == 23


def test_a_computer_with_no_fonts_still_gets_a_picture(monkeypatch):
    monkeypatch.setattr(painting, "_font", lambda size, bold: (ImageFont.load_default(size), False))
    accented, plain = (cg.Game([name, "Bo"], seed=1) for name in ("Zoé", "Zoe"))
    assert accented._repr_mimebundle_()["image/png"] == plain._repr_mimebundle_()["image/png"]


def test_a_dollar_in_a_name_is_never_mathematics(monkeypatch):
    monkeypatch.setattr(still, "find_spec", lambda _: None)
    bots = {"A$AP": cg.bots.threshold(4), "Ke$ha": cg.bots.threshold(2)}
    result = cg.simulate(bots, rounds=2, seed=1)
    for shown in (result, result.replay(0), cg.review(result.replay(0))):
        html = shown._repr_mimebundle_()["text/html"]
        assert "A<span>$</span>AP" in html
        assert "A$AP" not in html
