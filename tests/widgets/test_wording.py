"""Every sentence of whole games: "You" is not a name, and a move has one wording."""

import json
import re
from html import unescape

import pytest

import cardgrid as cg
from cardgrid.analysis.wording import amount, in_words
from cardgrid.classroom.lessons import lesson11, stages
from cardgrid.display import analysis_html, narration
from cardgrid.i18n import say, speaking
from cardgrid.widgets.puzzle import Puzzle, Puzzles
from widgets.clicking import blocks, click, play, press

SEAT = {"en": "You", "fr": "Toi"}
# The word may stand alone or head its figure ("You: 14"). In English it also begins a sentence,
# but never with the third person's verb.
AS_A_LABEL = {"en": r"^You($| \()|\bYou: ", "fr": r"^Toi($| \()|\bToi\xa0: "}
AS_A_SUBJECT = r"(^|[.!?] )You (?!(is|has|to|plays|shows)\b)[a-z]"
NOTATION = r"\b(take|swap) [A-D][123]\b|“(draw|flip [A-D][123]|clear|keep)”|« (draw|flip|take)"
UNREAD = {"value", "action", "key"}  # what the page sends back


def sentences(shown):
    if isinstance(shown, str):
        yield from (unescape(part) for part in re.split(r"<[^>]*>|\n", shown))
    elif isinstance(shown, dict):
        yield from sentences([value for key, value in shown.items() if key not in UNREAD])
    elif isinstance(shown, list | tuple):
        for each in shown:
            yield from sentences(each)


def faults(shown, lang):
    found = set()
    for sentence in set(sentences(shown)):
        rest = re.sub(AS_A_LABEL[lang], "", sentence)
        rest = re.sub(AS_A_SUBJECT, "", rest) if lang == "en" else rest
        if re.search(rf"\b(You|Toi)\b|{NOTATION}", rest):
            found.add(sentence)
    return found


def toured(board):
    """The scenes of the tour that `cardgrid validate` makes."""
    scenes = [board._scene]
    for message in board._rehearsal():
        board._receive(message)
        scenes.append(board._scene)
    return scenes


def test_the_scan_can_fail():
    for wrong in "Last turn for You!", "You to play.", "You is playing.", "Try “take A1”.":
        assert faults([wrong], "en")
    assert faults(["Victoire pour Toi, avec 3 !"], "fr")
    assert faults(["You"], "fr")


@pytest.mark.parametrize("lang", SEAT)
@pytest.mark.parametrize(("you", "seed"), [("You", 1), ("Toi", 2)])
def test_a_whole_game_and_its_review(lang, you, seed):
    """A save holds the word of the language that it was dealt in."""
    rules, bot = cg.Rules(deck={-1: 20, 0: 20, 9: 40}, target=60), cg.bots.random()
    with speaking(lang):
        table = cg.Table(cg.Game([you, "Bo"], seed, rules), tutor=True)
        shown = [press(table, say("Heat map"))]
        while not table.game.over:
            position = table.position
            if position.over:
                shown.append(press(table, say("Next round")))
                continue
            shown += [press(table, say("Hint")), click(table, f"{1 - position.turn}:A1")]
            shown.append(play(table, position, bot(position)))
            table._receive({"action": "coach", "value": "anyway"})
            shown.append(table._scene)
        for label in "Review", "Replay the mistakes", "Show the answer", "Back to the game":
            shown.append(press(table, say(label)))
        press(table, say("Play again"))
        press(table, say("Deal"))
        shown.append(press(table, say("Earlier games")))
        review = table._reviewer.latest
        worst = review.worst(1, seat=0)[0]
        shown += [
            analysis_html.of_review(review)["text/html"],
            analysis_html.win_chart(review)._repr_mimebundle_()["text/plain"],
            toured(Puzzles(review, seat=0)),
            Puzzle(worst.position, [you, "Bo"])._scene,
            toured(cg.AnalysisBoard(worst.position, players=[you, "Bo"])),
            toured(cg.AnalysisBoard(players=[you, "Bo"])),
            toured(cg.Table(cg.Game([you, "Bo"], 1), bots=[bot, lambda _: 1 / 0])),
        ]
        assert faults(shown, lang) == set()
        chart = lesson11.round_by_round(cg.review(cg.Game(["Bo", you], 1).play("flip A1")))
        assert f"{you}," not in json.dumps(chart._repr_mimebundle_())


@pytest.mark.parametrize("lang", SEAT)
def test_every_way_to_end_a_round_and_a_game(lang):
    said = set()
    with speaking(lang):
        for seed in range(60):
            rules = cg.Rules(deck={-1: 10, 0: 10, 1: 22}, target=3, tie_doubles=bool(seed % 2))
            game = cg.Game([SEAT[lang], "Bo"], seed, rules)
            bot = cg.bots.threshold(0) if seed % 3 else cg.bots.random()
            while not game.over and len(game.rounds) < 3:
                game = game.play(bot(game.position))
            said |= {narration.round_end(ended, game.players) for ended in game.rounds}
            said |= {narration.game_end(game)} if game.over else set()
        grids, rules = (
            ["1 . . . / 2 . . . / 3 . . .", "1 . . . / 2 . . . / ? . . ."],
            cg.Rules(tie_doubles=False),
        )
        level = cg.Position(grids, [3], turn=1, closer=0, totals=[99, 99], rules=rules)
        said.add(narration.game_end(cg.Game.from_position(level, 1, game.players).play("take A3")))
    assert faults(list(said), lang) == set()
    if lang == "en":
        for words in "You won", "You share", "you scored", "You closed", "Your column", "A tie":
            assert any(words in sentence for sentence in said), words


@pytest.mark.parametrize("lang", SEAT)
def test_the_tables_of_the_rules_lesson(lang):
    with speaking(lang):
        assert faults([toured(getattr(stages, name)()) for name in stages.__all__], lang) == set()


def test_the_review_lists_each_mistake_with_its_move_and_explains_the_start():
    game = cg.Game(["You", "Bo"], 1, cg.Rules(target=1))
    while not game.over:
        game = game.play(cg.bots.random()(game.position))
    review = cg.review(game)
    shown = blocks(press(cg.Table(game), "Review"))
    texts = [block.get("text", "") for block in shown]
    texts += [button["label"] for block in shown for button in block.get("buttons", ())]
    listed = [text for text in texts if re.match(r"\d+\. Round", text)]
    listed.sort(key=lambda line: int(line.partition(".")[0]))
    assert len(listed) > 3
    for line, step in zip(listed, review.mistakes, strict=True):
        assert f"chose to {in_words(step.position, step.played)}, " in line
        assert amount("margin", step.cost, step.cost_error) in line
    output = unescape(analysis_html.review_accounts(review)["text/html"])
    assert all(line.partition(". ")[2] in output for line in listed[:3])
    for shown in " ".join(texts), output:
        assert "Start is what a seat is worth before anyone moves" in shown
