import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

from cardgrid import Distribution

D = Distribution({3: 1, -1: 2, 0: 7, 9: 0})


def test_it_is_a_sorted_mapping_to_fractions():
    assert list(D.items()) == [(-1, F(1, 5)), (0, F(7, 10)), (3, F(1, 10))]
    assert (D[9], 9 in D, 3 in D) == (0, False, True)
    assert repr(D) == "Distribution({-1: 1/5, 0: 7/10, 3: 1/10})"
    assert pickle.loads(pickle.dumps(D)) == D


def test_it_is_built_from_weights_or_values():
    assert Distribution({-1: 0.2, 0: 0.7, 3: 0.1}) == D
    assert Distribution(np.array([-1] * 2 + [0] * 7 + [3])) == D


def test_its_figures():
    assert (D.mean, D.variance) == (F(1, 10), F(109, 100))
    assert (D.at_most(0), D.at_most(-0.5), D.at_least(np.int64(0))) == (F(9, 10), F(1, 5), F(4, 5))
    assert D.expect(abs) == F(1, 2)
    assert [D.quantile(share) for share in (0, 0.2, 0.21, 0.9, 1)] == [-1, -1, 0, 0, 3]


def test_it_converts_to_numpy_and_scipy():
    values, chances = D.to_numpy()
    assert (values.tolist(), chances.tolist()) == ([-1, 0, 3], [0.2, 0.7, 0.1])
    law = D.to_scipy()
    assert (law.mean(), law.std(), law.cdf(0)) == pytest.approx((0.1, D.sd, 0.9))


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: -1, 2: 3}, {1.5: 1}, {1: np.nan}, "12", 3])
def test_bad_weights(weights):
    with pytest.raises(ValueError, match="whole-number values"):
        Distribution(weights)


def test_bad_arguments():
    for ask in (D.at_most, D.at_least, D.quantile):
        for wrong in ("4", None, np.nan):
            with pytest.raises(ValueError, match="needs a number"):
                ask(wrong)
    with pytest.raises(ValueError, match="from 0 to 1"):
        D.quantile(90)


CARDS = pd.Series([5, 5, 7], name="card")


@pytest.mark.parametrize(
    "given",
    [
        CARDS,
        CARDS.value_counts(),
        CARDS.value_counts().sort_index(ascending=False),
        CARDS.to_frame().groupby("card").size(),
        CARDS.to_frame().value_counts(),
        pd.Series([5, 0, 5, 7], name="card")[lambda cards: cards > 0],
        pd.Series([5, 5, 7], name="count"),
        pd.DataFrame({"game": [1, 2, 3], "card": CARDS}).groupby("game").card.sum(),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_series_of_values_or_of_counts(given):
    assert Distribution(given) == {5: F(2, 3), 7: F(1, 3)}


def test_a_series_of_shares():
    assert Distribution(pd.Series([5, 5, 5, 7]).value_counts(normalize=True))[5] == F(3, 4)


def test_a_series_that_could_be_either_is_warned_about_and_a_frame_refused():
    with pytest.warns(UserWarning, match=r"list of values.*to_dict"):
        assert list(Distribution(pd.Series({5: 2, 7: 1}))) == [1, 2]
    with pytest.raises(ValueError, match="A distribution needs"):
        Distribution(pd.DataFrame([[5, 7]]))


def test_a_count_for_each_game_is_a_list_of_values():
    moves = pd.DataFrame({"game": [0, 0, 5, 5, 9]})
    assert Distribution(moves.groupby("game").size()) == {1: F(1, 3), 2: F(2, 3)}
