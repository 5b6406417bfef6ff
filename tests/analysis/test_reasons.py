"""Reasons: they lead with the gap, and name a cause only if it is true."""

import copy
import dataclasses
import pickle
import re
from collections import Counter

import pytest

import cardgrid as cg
from analysis.cause_checks import CHECKS, borne_out, comparisons
from cardgrid.analysis import causes
from cardgrid.analysis.advice import Verdict, reasons_of
from cardgrid.analysis.reasons import DEEDS
from cardgrid.analysis.wording import amount, is_clear, likelihood
from cardgrid.engine.moves import read_move
from cardgrid.i18n import speaking

OFFICIAL = cg.Rules.official()
START, PLAIN = "1 4 8 0 / 2 ? ? ? / ? ? ? ?", "3 1 ? ? / 5 ? ? ? / ? ? ? ?"
EIGHTS = "8 1 ? ? / 8 ? ? ? / ? ? ? ?"
GIFT = cg.Position([START, EIGHTS], [9], drawn=0, rules=OFFICIAL)
NEARLY, LOW = "2 0 5 1 / 1 -1 3 0 / 4 0 ? 2", "0 1 0 -1 / 2 0 1 0 / -1 3 ? ?"
HIGH = "9 7 6 12 / 11 10 8 7 / ? 9 ? ?"
TRIPLE = cg.Position(
    ["-1 -1 3 -2 / 0 -1 0 4 / 5 -1 0 1", "1 0 4 2 / 1 9 2 3 / ? ? -1 -2"], [7], pending="B"
)


def two(mine, theirs=PLAIN, top=9, **more):
    return cg.Position([mine, theirs], [top], rules=OFFICIAL, **more)


# The cause, the table, the better move, the worse one, and the words.
CASES = [
    ("third card", GIFT, "swap D2", "swap C1", "because it hands a third 8 to the next player"),
    ("low card", TRIPLE, "keep", "clear", "because it offers the −1 to the next player"),
    ("points", two(START, drawn=-2), "swap C1", "flip C2", None),
    ("column", two("7 4 8 0 / 7 ? ? ? / ? ? ? ?", top=7), "take A3", "draw", "a column of 7s"),
    ("pair", two(START, top=8), "take C2", "take D2", "which makes a pair of 8s"),
    ("broken pair", two("7 7 1 0 / 7 ? ? ? / ? ? ? ?", drawn=2), "swap B1", "swap A1", "of 7s"),
    ("look", two(START, drawn=5), "flip D2", "swap D2", "shows a hidden card"),
    ("doubled", two(NEARLY, LOW, drawn=4), "swap C1", "swap C3", "and is doubled"),
    ("close ahead", two(NEARLY, HIGH, drawn=0), "swap C3", "swap C1", "while in the lead"),
]


@pytest.mark.parametrize(("kind", "position", "better", "worse", "words"), CASES)
def test_a_plain_cause_is_named_and_its_opposite_is_not_borne_out(
    kind, position, better, worse, words
):
    advice, better, worse = cg.advise(position), read_move(better), read_move(worse)
    reasons = reasons_of(advice, ())
    cause = reasons.cause(better, worse)
    assert (cause.kind, cause) == (kind, reasons.cause(worse, better))
    assert (words or "") in advice.why(worse, better)
    assert borne_out(reasons, cause, better, worse)
    if kind != "look":  # a swap has no look to value
        assert not borne_out(
            reasons,
            dataclasses.replace(cause, move=worse if cause.move == better else better),
            worse,
            better,
        )


def test_the_gift_is_no_cause_once_the_rival_has_no_pair():
    assert "8" not in cg.advise(two(START, drawn=0)).why("swap C1", "swap D2").partition("”")[2]


def test_the_totals_are_the_cause_when_a_gamble_wins_more():
    grids = ["9 0 . . / 0 1 . . / ? 0 . .", "1 0 . . / 0 1 . . / 0 0 . ."]
    position = cg.Position(grids, [3], drawn=2, closer=1, totals=[95, 99])
    assert "totals" not in cg.advise(position, "win").why("swap A1", "swap A3")
    grids = ["4 0 . . / 0 1 . . / ? 0 . .", "1 0 . . / 0 1 . . / 0 0 . ."]
    advice = cg.advise(cg.Position(grids, [3], drawn=1, closer=1, totals=[99, 99]), "win")
    assert "because it suits the game's totals" in advice.why("swap A1", "swap A3")


@pytest.mark.slow
def test_the_causes_in_played_games_are_borne_out():
    assert set(CHECKS) == set(DEEDS)
    verdicts, kinds = Counter(), set()
    for players, share in (2, 0.1), (4, 0.04):
        for reasons, better, worse in comparisons(players, 1, share):
            cause, (gap, error) = reasons.cause(better, worse), reasons.gap(better, worse)
            sentence = reasons.why(worse, better)
            assert not gap or amount(reasons.goal, gap, error) + " behind" in sentence[:45]
            assert ("too close" in sentence) == (gap and not is_clear(reasons.goal, gap, error))
            assert len(re.findall(r"\d+\.\d+|\d+%", sentence)) <= 4
            if cause:
                verdicts[borne_out(reasons, cause, better, worse)] += 1
                kinds.add(cause.kind)
    assert verdicts[True] >= max(30, 15 * verdicts[False])
    assert len(kinds) >= 4


def test_a_gap_within_its_error_has_no_cause():
    advice = cg.advise(cg.Position([START, PLAIN, EIGHTS], [9], drawn=0))
    assert "0.05 points lower" not in advice.why("swap C2", "swap D2")  # too little to be a cause
    assert advice.why("swap B2", "swap C2").endswith(": too close to call.")
    assert advice.why("swap C2", "swap C3") == "The same as “put the 0 on C3”."
    assert (advice[advice.best].cost_error, advice["flip C2"].cost_error > 0) == (0, True)
    assert cg.advise(cg.Game(seed=1).position).why("flip A1").startswith("Every choice")


def test_why_takes_any_spelling_and_refuses_an_illegal_move():
    advice = cg.advise(GIFT)
    assert advice.why("SWAP c1") == advice.why("swap C1", advice.best) == advice["swap C1"].reason
    assert advice.why(advice.best, advice.best) == advice[advice.best].reason
    for moves in ["draw"], ["swap C1", "flip A1"], [None], ["swap C1", 3]:
        with pytest.raises(ValueError, match=r"cannot play|not a move"):
            advice.why(*moves)


def test_names_and_french():
    advice = cg.advise(GIFT)
    assert "a third 8 to {Bo}." in reasons_of(advice, ["Ada", "{Bo}"]).why(read_move("swap C1"))
    assert "the next player" in reasons_of(advice, ["Ada", "You"]).why(read_move("swap C1"))
    with speaking("fr"):
        french = cg.advise(GIFT)
        assert "third 8" in advice["swap C1"].reason  # as it was asked
    assert "offre un troisième 8 au joueur suivant" in french["swap C1"].reason


@pytest.mark.parametrize("players", [2, 3, 5])
def test_closing_advice_names_the_chance_of_doubling(players):
    rivals = [LOW, HIGH, "4 5 6 3 / 2 3 4 5 / 6 ? 11 10", "12 11 10 9 / 8 7 6 5 / 4 3 ? ?"]
    advice = cg.advise(cg.Position([NEARLY, *rivals[: players - 1]], [12], drawn=-2))
    for move in "swap C3", "flip C3":
        assert likelihood(advice[move].doubled, advice[move].doubled_error) in advice[move].reason
    assert "doubled" in advice[advice.best].reason
    assert advice["swap A1"].doubled is advice["swap A1"].doubled_error is None


@pytest.mark.parametrize(
    ("rival", "closer", "drawn"),
    [("0 1 0 -1 / 2 0 1 0 / -1 3 9 2", 1, 12), ("0 1 0 -1 / 2 0 1 12 / 10 3 9 ?", None, -2)],
)
def test_two_different_chances_of_doubling_are_both_given(rival, closer, drawn):
    advice = cg.advise(cg.Position([NEARLY, rival], [12], drawn=drawn, closer=closer))
    mine, other = (likelihood(advice[move].doubled) for move in ("swap C3", "flip C3"))
    assert mine != other
    pattern = f"doubled {mine} of the time( this way)?, against {other}"
    assert re.search(rf"\(.*{pattern}\)", advice.why("swap C3", "flip C3"))


def test_a_verdict_is_a_plain_record_whose_reason_waits_to_be_read(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(causes, "WhatIf")
        verdicts = [cg.advise(GIFT)["swap C1"] for _ in range(4)]
    verdict = verdicts.pop()
    assert b"third 8" in (stored := pickle.dumps(verdict))
    assert len(stored) < 500
    assert pickle.loads(stored) == copy.copy(verdicts.pop()) == verdicts.pop()
    assert f"reason={verdict.reason!r}" in repr(verdicts.pop())
    assert hash(Verdict(**dataclasses.asdict(verdict))) == hash(verdict)
    assert Verdict(1.0, True, 0.0, 0.0, "Mine.", None, 0).reason == "Mine."
    assert pickle.loads(stored := pickle.dumps(cg.advise(GIFT))).why("swap C1") == verdict.reason
    assert len(stored) < 20_000  # the expert's network stays behind
    with pytest.raises(dataclasses.FrozenInstanceError):
        verdict.reason = ""


def test_advice_says_when_discards_are_missing():
    cleared = two("1 4 8 . / 2 ? ? . / ? ? ? .")
    assert "missing from the discards" in cg.advise(cleared).notes[0]
    assert not any("missing" in note for note in cg.advise(GIFT).notes)


def test_figures_never_round_a_doubt_away():
    assert amount("margin", 0.004, 0.001) == "0.00\xa0±\xa00.01 points"
    assert not is_clear("margin", 0.54, 0.46)
    chances = [likelihood(0.0), likelihood(0.0, 0.01), likelihood(0.999), likelihood(0.5, 0.02)]
    assert chances == ["0%", "under 1%", "over 99%", "about 50%"]
