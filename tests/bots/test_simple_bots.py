import pickle

import pytest

import cardgrid as cg
from cardgrid.bots import counter, guide, random, rule, threshold

RIVAL = "1 2 ? ? / ? ? ? ? / ? ? ? ?"
ALL = [threshold(4), random(), random(7), counter(), counter(False), rule(2, True, "spread", 5)]
ALL += [guide(), guide(-99, 1000, saving=198, chase_while=0), guide(99, None, last_low=None)]


def at(grid, top=12, rival=RIVAL, **more):
    return cg.Position([grid, rival], [top], **more)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (at("? ? ? ? / ? ? ? ? / ? ? ? ?"), "flip A1"),
        (at("3 ? ? ? / ? ? ? ? / ? ? ? ?"), "flip B1"),
        (at("9 9 ? ? / ? ? ? ? / ? ? ? ?", top=4), "take A1"),
        (at("4 3 ? ? / ? ? ? ? / ? ? ? ?", top=0), "take C1"),
        (at("9 9 ? ? / ? ? ? ? / ? ? ? ?", top=5), "draw"),
        (at("7 9 ? ? / ? ? ? ? / ? ? ? ?", drawn=8), "swap B1"),
        (at("7 9 ? ? / ? ? ? ? / ? ? ? ?", drawn=9), "flip C1"),
        (at("0 9 ? ? / 0 ? ? ? / 0 ? ? ?", pending="A"), "clear"),
        (at("-1 9 ? ? / -1 ? ? ? / -1 ? ? ?", pending="A"), "keep"),
    ],
)
def test_threshold_follows_its_definition(position, move):
    assert threshold(4)(position) == rule(4)(position) == move


def test_chasing_completes_a_column_and_makes_pairs():
    pair = at("1 9 ? ? / ? 9 ? ? / ? ? ? ?", top=9)
    assert (rule()(pair), rule(chase_pairs=True)(pair)) == ("draw", "take B3")
    twin = at("1 3 ? ? / ? ? ? ? / ? ? ? ?", top=3)
    assert (rule()(twin), rule(chase_pairs=True)(twin)) == ("take C1", "take B2")


def test_each_way_to_flip():
    position = at("1 3 2 4 / ? ? 0 ? / ? 5 1 ?", drawn=11)
    assert [rule(flip=way)(position) for way in ("first", "column")] == ["flip A2", "flip B2"]
    position = at("1 ? 2 4 / ? 3 0 ? / ? 2 ? ?", drawn=11)
    assert [rule(flip=way)(position) for way in ("first", "spread")] == ["flip B1", "flip A2"]


def test_care_waits_unless_it_leads_by_enough():
    mine, rival = "1 2 3 4 / 0 0 0 0 / 1 1 1 ?", "2 2 2 2 / 1 1 1 1 / 0 0 ? ?"  # 18 and 22
    position = at(mine, rival=rival, drawn=9)
    assert rule(care=4)(position) == "flip D3"
    assert rule(care=5)(position) == "swap D1"


def test_only_the_counting_bot_gives_up_on_a_card_that_is_gone():
    grid = "7 1 ? ? / 7 ? ? ? / ? ? ? ?"
    position = cg.Position([grid, RIVAL], [7] * 8 + [12], drawn=3)
    assert (counter()(position), counter(counting=False)(position)) == ("swap A1", "flip C1")


def test_the_random_bot_spreads_its_moves():
    position = at("7 9 ? ? / ? ? ? ? / ? ? ? ?", drawn=8)
    assert {random(seed)(position) for seed in range(300)} == set(position.moves())


@pytest.mark.parametrize("deck", [None, {0: 26}, {5: 13, 6: 13}, {-9: 13, -1: 13}, {1: 10_000}])
@pytest.mark.parametrize("bot", [*ALL, threshold(99), threshold(-99), rule(care=1000)], ids=repr)
def test_no_bot_stalls_even_against_one_that_only_waits(bot, deck):
    def waits(position):
        moves = position.moves()
        if position.opening or position.pending:
            return moves[-1]
        return "draw" if position.drawn is None else f"swap {next(iter(position.grid.face_up))}"

    rules = cg.Rules(deck=deck) if deck else cg.Rules()
    assert set(cg.simulate([bot, waits], rounds=2, seed=1, rules=rules).closer) == {0}


@pytest.mark.parametrize("bot", ALL, ids=repr)
def test_a_bot_is_rebuilt_by_its_name_and_by_pickle(bot):
    assert eval(repr(bot), vars(cg.bots)) == pickle.loads(pickle.dumps(bot)) == bot
    with pytest.raises(ValueError, match=r"game\.position"):
        bot(cg.Game())


@pytest.mark.parametrize(
    ("maker", "knob", "value"),
    [
        (threshold, "k", "4"),
        (threshold, "k", 100),
        (random, "seed", -1),
        (counter, "counting", "no"),
        (rule, "threshold", 2.5),
        (rule, "chase_pairs", 7),
        (rule, "flip", "last"),
        (rule, "care", -1),
        (guide, "low", None),
        (guide, "lead", 2.5),
        (guide, "saving", 0),
        (guide, "chase_while", False),
        (guide, "starve", "no"),
    ],
)
def test_a_wrong_knob_is_named(maker, knob, value):
    with pytest.raises(ValueError, match=knob):
        maker(**{knob: value})
