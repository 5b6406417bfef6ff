"""The scene of a real game: the cards, the one question that is open, and the values to pick."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from cardgrid.analysis.wording import in_words, seat_label
from cardgrid.display import card_scene, narration, panels
from cardgrid.display.clicks import Moment, card_key
from cardgrid.display.scene import Button, Mark, Scene, button
from cardgrid.engine.game import Game
from cardgrid.engine.grid import CELLS
from cardgrid.engine.moves import CLEAR, IllegalMove, Move
from cardgrid.engine.real.game import awaits, may_choose_first
from cardgrid.i18n import number, say
from cardgrid.widgets.analysis_board.corrections import Told, Turn, move_of
from cardgrid.widgets.analysis_board.questions import palette
from cardgrid.widgets.analysis_board.record import Entry, Record
from cardgrid.widgets.play_scene import show_outcome

LISTED = 12  # turns that are offered to be entered again


def moment_of(entry: Entry) -> Moment:
    game = entry.game
    return Moment(game, bool(game.rounds) and awaits(game) in ("discard", None), entry.lifted)


def of_entry(entry: Entry, marks: Mapping[Move, Mark]) -> Scene:
    """The values stay in their place from tap to tap, lit only while one is asked for."""
    game, moment, awaited = entry.game, moment_of(entry), awaits(entry.game)
    scene = card_scene.cards(
        entry.position, game.players, lifted=entry.lifted, playable=awaited == "move", marks=marks
    )
    card_scene.by_key(scene)["draw"]["live"] = False
    show_outcome(scene, moment)
    scene |= {"last": narration.last_move(moment), "buttons": [], "panels": [], "focus": "palette"}
    if awaited is None:
        return scene | {
            "headline": narration.game_end(game),
            "prompt": narration.round_end(game.rounds[-1], game.players),
            "last": _totals(game),
            "focus": "buttons",
        }
    title = {"discard": _ask_discard, "reveal": _ask_reveal, "move": _ask_move}[awaited](
        scene, entry
    )
    scene["buttons"] = card_scene.choices(entry.position, marks) + scene["buttons"]
    scene["panels"] = [palette(entry.position, "shown", entry.values, title=title)]
    if entry.original:
        _tell_correction(scene, entry)
    return scene


def _ask_discard(scene: Scene, entry: Entry) -> str:
    game = entry.game
    if game.rounds:
        scene["headline"] = say("Round {n} is over.", n=len(game.rounds))
        scene["prompt"] = narration.round_end(game.rounds[-1], game.players)
        again = say("Deal again, then pick the card that starts the discard pile.")
        scene["last"] = f"{_totals(game)} {again}"
    else:
        scene["headline"] = say("Deal the cards.")
        scene["prompt"] = say("Then pick the card that starts the discard pile.")
        card_scene.by_key(scene)["discard"]["chosen"] = True
    return say("The first discard")


def _totals(game: Game) -> str:
    """On a phone the score sheet is out of sight."""
    totals = (
        f"{seat_label(name)} {number(n)}" for name, n in zip(game.players, game.totals, strict=True)
    )
    return say("Totals: {totals}.", totals=" · ".join(totals))


def _ask_reveal(scene: Scene, entry: Entry) -> str:
    cards, (seat, slot) = card_scene.by_key(scene), entry.to_reveal[0]
    for other, place in entry.to_reveal:
        cards[card_key(other, CELLS[place])]["live"] = True
    cards[card_key(seat, CELLS[slot])]["chosen"] = scene["seats"][seat]["active"] = True
    scene["editing"] = True
    scene["headline"] = say("Turn all the cards up.")
    scene["prompt"] = say(
        "Pick the value of the marked card. Cards to go: {n}.", n=len(entry.to_reveal)
    )
    return _of(entry.game.players[seat], CELLS[slot])


def _ask_move(scene: Scene, entry: Entry) -> str:
    position, names, move = entry.position, entry.game.players, entry.waiting
    name = names[position.turn]
    scene["headline"] = narration.whose_turn(position, names)
    if move:
        card_scene.by_key(scene)[card_key(position.turn, move.cell)]["chosen"] = True
        scene["editing"] = True
        scene["headline"] = say("Which card was under {cell}?", cell=move.cell)
        scene["prompt"] = say("The move: {move}.", move=in_words(position, move))
        if move.action == "swap":
            scene["last"] = say("If it was only flipped, tap the discard pile.")
        if entry.third:
            _offer_the_unusual(scene, *entry.third)
        return _of(name, str(move.cell))
    if entry.drawing:
        scene["prompt"] = say(
            "Pick the value drawn, or tap the {card} on the discard pile if it was taken.",
            card=number(position.top),
        )
        if may_choose_first(entry.game):
            scene["last"] += " " + say("If someone else starts, tap their name.")
            scene["buttons"] = [
                button("first", seat_label(player), value=seat, pressed=seat == position.turn)
                for seat, player in enumerate(names)
            ]
        return _of(name, say("the card drawn"))
    scene["prompt"] = _next_tap(entry)
    scene["focus"] = card_scene.focus(position, entry.lifted)
    return say("No value to pick")


def _next_tap(entry: Entry) -> str:
    position = entry.position
    if position.pending:
        return narration.prompt(position, False)
    if position.opening or (entry.lifted and position.drawn is not None):
        return say("Tap the card that was turned up.")
    if entry.lifted:
        return say("Tap the card that the {card} replaced.", card=number(position.top))
    return say(
        "Tap the card that the {card} replaced, or the discard pile if it was thrown away.",
        card=number(position.drawn or 0),
    )


def _offer_the_unusual(scene: Scene, value: int, usual: Move) -> None:
    clears, card = usual is CLEAR, number(value)
    scene["last"] = say(
        "With a third {card}, the column is cleared."
        if clears
        else "With a third {card}, the column is kept.",
        card=card,
    )
    label = say("{card}, but kept" if clears else "{card}, but cleared", card=card)
    scene["buttons"] = [button("unusual", label, value=value)]


def _of(name: str, card: str) -> str:
    return say("{place}: {card}", place=seat_label(name), card=card)


def _tell_correction(scene: Scene, entry: Entry) -> None:
    asked = (
        say("Enter this again. It was: {turn}.", turn=in_short(entry.again))
        if entry.again
        else say("Enter what is missing.")
    )
    kept = say("Later turns that are kept: {n}.", n=len(entry.later))
    scene["last"] = f"{asked} {kept}" if entry.later else asked
    scene["buttons"] += [
        button("give up", say("Cancel the correction"), value=True),
        *([button("give up", say("Drop the later turns"), value=False)] if entry.later else []),
    ]


def of_correcting(record: Record, origins: Mapping[str, Told], picked: str | None) -> Scene:
    """Any card that was told may be picked, and so may any of the last turns."""
    entry = record.now
    scene = card_scene.cards(entry.position, entry.game.players)
    for key, card in card_scene.by_key(scene).items():
        card.update({"live": key in origins, "chosen": key == picked})
    values = record.values_for(origins[picked]) if picked else set()
    title = say("The right value" if picked else "No value to pick")
    return scene | {
        "editing": True,
        "headline": say("What went wrong?"),
        "prompt": say(
            "Pick the value that this card really has."
            if picked
            else "Tap a card that has the wrong value, or choose a turn to enter again."
        ),
        "last": say("The turns that came after it are kept."),
        "buttons": [
            button("correct", say("Back to the game")),
            button("text", say("Edit the text")),
        ],
        "panels": [
            palette(entry.position, "shown", values, title=title),
            panels.panel(say("Enter a turn again"), panels.choices(_last_turns(record.turns))),
        ],
        "focus": "palette" if picked else "buttons",
    }


def _last_turns(turns: Sequence[Turn]) -> list[Button]:
    listed = [(n, turn) for n, turn in enumerate(turns) if turn.word != "first"][-LISTED:]
    return [button("again", in_short(turn), value=n) for n, turn in reversed(listed)]


def in_short(turn: Turn) -> str:
    game = turn.before
    if turn.word == "discard":
        return say("First discard: {card}", card=number(int(turn.lines[0].split()[1])))
    if turn.word == "reveal":
        return say("The last cards: {cards}", cards=" ".join(map(number, turn.revealed.values())))
    if turn.word == "first":
        return say("Who starts")
    name, deeds = game.players[game.position.turn], []
    with suppress(IllegalMove):  # a corrected value may have spoilt the rest of its own turn
        for line in turn.lines:
            before, game = game.position, game.play(line)
            deeds.append(narration.deed(before, move_of(line), game.position))
    said = deeds[1:] if turn.word == "draw" and deeds[1:] else deeds  # they name the card drawn
    return narration.did(name, ", ".join(said)).removesuffix(".")
