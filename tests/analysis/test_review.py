"""The review of a game. Nothing here depends on what the expert has learned."""

from collections import Counter
from statistics import mean, stdev

import pytest

import cardgrid as cg
from cardgrid.analysis.review import figures, headline
from cardgrid.display.analysis_html import win_chart
from cardgrid.display.charts import caption

MINE, THEIRS = "2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "6 6 0 3 / 6 1 -2 2 / ? 4 ? 0"
LATE = cg.Position([MINE, THEIRS], [12, 10, 8], drawn=6, totals=[95, 90], rules=cg.Rules.official())


def played(game, bots, moves=10_000):
    while not game.over and moves:
        game, moves = game.play(bots[game.position.turn](game.position)), moves - 1
    return game


@pytest.mark.parametrize("goal", ["margin", "win"])
def test_a_whole_game_adds_up(goal):
    game = cg.Game(["<b>Zoé</b>", "Bo"], seed=2, rules=cg.Rules(target=110))
    game = played(game, [cg.bots.threshold(2), cg.bots.threshold(4)])
    review, (a, b) = cg.review(game, goal), game.totals
    assert len(game.rounds) > 1
    results = [b - a, a - b] if goal == "margin" else [float(a < b), float(b < a)]
    assert [player.result for player in review.players] == pytest.approx(results)
    for seat, p in enumerate(review.players):
        assert p.start + p.luck + p.skill + p.rivals + p.unexplained == pytest.approx(p.result)
        assert p.rivals == pytest.approx(-review.players[1 - seat].skill)
        texts = [text.replace("−", "-").rstrip("%") for text in figures(review, p)]
        assert sum(map(float, texts[:-1])) == pytest.approx(float(texts[-1]))
    assert len(review.chances) == len(game.history) + 1
    assert review.chances[-1] == (a < b, b < a)
    assert review.worst(1, seat=1)[0].cost == max(s.cost for s in review.steps if s.seat == 1)
    html = review._repr_mimebundle_()["text/html"] + caption(win_chart(review))
    assert "&lt;b&gt;Zoé" in html
    assert "<b>Zoé" not in html


@pytest.mark.parametrize(("players", "goal"), [(2, "margin"), (3, "win"), (8, "margin")])
def test_following_the_advice_makes_no_mistakes(players, goal):
    bots = [lambda position: cg.advise(position, goal).best] + [cg.bots.random()] * (players - 1)
    review = cg.review(played(cg.Game(players, seed=1), bots, 30 + 2 * players), goal)
    assert review.players[0].skill == 0
    assert not review.worst(seat=0)
    assert sum(player.skill for player in review.players) < 0
    for part in ("luck", "unexplained"):
        assert sum(getattr(player, part) for player in review.players) == pytest.approx(0, abs=1e-6)
    assert "not over" in repr(review)


def test_a_mistake_is_a_puzzle():
    position = cg.Position(
        [THEIRS, MINE.replace("?", "6")], [12, 10, 8, 3], closer=1, rules=LATE.rules
    )
    (mistake,) = cg.review(cg.Game.from_position(position, seed=1).play("take A3")).mistakes
    assert (mistake.position, mistake.played, mistake.better) == (position, "take A3", "draw")
    assert mistake.exact
    assert mistake.cost == pytest.approx(11.467742 - 7.316409, abs=1e-5)
    assert "4.15 points behind “draw a card”" in mistake.reason


def test_luck_averages_zero_even_for_a_bad_player():
    games = (cg.Game.from_position(LATE, seed).play("flip C3") for seed in range(60))
    lucks = [cg.review(played(g, [cg.bots.threshold(4)] * 2)).players[0].luck for g in games]
    assert stdev(lucks) > 5
    assert abs(mean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_a_review_shows_no_hidden_card():
    """Two games with the same public story have the same review."""
    reviews = [cg.review(cg.Game.from_position(LATE, seed).play("swap A1")) for seed in (1, 2)]
    assert reviews[0].players == reviews[1].players
    assert reviews[0].steps[0].luck == (0, 0)


def test_a_game_with_no_move():
    review = cg.review(cg.Game(seed=1))
    assert all(player.result == player.start for player in review.players)
    assert "Nobody has moved" in review._repr_mimebundle_()["text/html"]


def test_bad_input():
    with pytest.raises(ValueError, match="whole Game"):
        cg.review(LATE)
    with pytest.raises(ValueError, match="Unknown goal"):
        cg.review(cg.Game(seed=1), "points")


@pytest.mark.parametrize("goal", ["margin", "win"])
def test_a_real_game_is_reviewed_wherever_it_stops(goal):
    dealt = cg.Game(["Ada", "Bo", "Cy"], seed=1)
    while len(dealt.rounds) < 1:
        dealt = dealt.play(cg.bots.threshold(4)(dealt.position))
    lines = [line for line in dealt.notation().splitlines() if line.strip()]
    discard, reveal = (
        next(n for n, line in enumerate(lines) if line.startswith(word))
        for word in ("discard", "reveal")
    )
    texts = [lines[:stop] for stop in (discard, discard + 1, reveal, reveal + 1, len(lines))]
    texts += [[*lines[: discard + 7], f"first {name}"] for name in dealt.players[:2]]
    reviews = [cg.review(cg.read_game("\n".join(text)), goal) for text in texts]
    for review in reviews:
        total = sum(player.result for player in review.players)
        assert total == pytest.approx(float(goal == "win"), abs=1e-6)
        assert "Ada" in repr(review) + caption(win_chart(review))
        assert "Ada" in review._repr_mimebundle_()["text/html"]
    assert reviews[4].players == cg.review(dealt, goal).players
    if goal == "margin":
        scores = dealt.rounds[0].scores
        assert reviews[3].players[0].result == pytest.approx(mean(scores[1:]) - scores[0])
        assert reviews[2].players[0].result != 0


def test_moves_are_named_by_the_round_and_the_player_s_own_turn():
    game = played(cg.Game(3, seed=4), [cg.bots.threshold(9)] * 3, moves=90)
    review, begun = cg.review(game), Counter()
    assert game.rounds
    for step in review.steps:
        begun[step.round, step.seat] += step.played.action in ("take", "draw")
        assert step.turn == begun[step.round, step.seat]
        turn = "opening" if step.position.opening else f"turn {step.turn}"
        assert headline(review, step).startswith(f"Round {step.round}, {turn}: ")
