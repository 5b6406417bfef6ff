"""The scene of a game being played: its cards, its words and its odds."""

from collections.abc import Mapping

from cardgrid.display import card_scene, narration, panels
from cardgrid.display.clicks import Moment, card_key
from cardgrid.display.scene import Mark, Panel, Scene, button
from cardgrid.engine.moves import Move
from cardgrid.engine.scoring import grid_score
from cardgrid.i18n import number, say
from cardgrid.widgets.play import Play


def of_play(
    play: Play,
    shown: Moment,
    *,
    odds: bool,
    figures: bool,
    advice: Mapping[Move, Mark] | None = None,
) -> Scene:
    """`shown` is the present, or a moment of a replay. Each flight is given out once.

    odds: whether their panels are on show.
    figures: whether the cards carry their one-turn figures. Marks of `advice` replace these.
    """
    position, names = shown.position, shown.game.players
    figures = figures and not (advice or position.over)
    marks = advice or (panels.one_turn_marks(position) if figures and not play.bot else {})
    scene = card_scene.cards(
        position, names, lifted=shown.lifted, playable=play.playable, marks=marks
    )
    show_outcome(scene, shown)
    flying, play.flights = play.flights, []
    scene |= {
        "headline": _headline(play, shown),
        "prompt": "",
        "last": narration.last_move(shown),
        "notice": play.failure,
        "buttons": [],
        "panels": [
            *([panels.one_turn_legend()] if figures else []),
            *(_odds(play, shown) if odds and not position.over else []),
        ],
        "flights": flying,
        "focus": None,
        "auto": play.pace * (500 if position.opening else 1000) if play.bot else None,
    }
    if shown.resting:
        scene["prompt"] = narration.round_end(shown.game.rounds[-1], names)
        scene["focus"] = "buttons"
        if not shown.game.position.over:
            scene["buttons"] = [button("next", say("Next round"), primary=True)]
    elif play.playable:
        scene["prompt"] = narration.prompt(position, shown.lifted)
        scene["focus"] = card_scene.focus(position, shown.lifted)
        scene["buttons"] = card_scene.choices(position, marks)
    return scene


def _headline(play: Play, shown: Moment) -> str:
    game, position = shown.game, shown.position
    if game.over:
        return narration.game_end(game)
    if shown.resting:
        return say("Round {n} is over.", n=len(game.rounds))
    if position.over:  # a real game, which waits to be told some cards
        return say("The game’s text stops here.")
    if play.people == [position.turn]:
        return say("Your turn." if position.closer is None else "Your last turn!")
    return narration.whose_turn(position, game.players)


def _odds(play: Play, shown: Moment) -> list[Panel]:
    """Those of the next person to play or, where only bots play, of the mover."""
    turn = shown.position.turn
    seat = next((s for s in play.people if s >= turn), [*play.people, turn][0])
    return panels.odds_panels(shown.position, seat, shown.game.players[seat])


def show_outcome(scene: Scene, shown: Moment) -> None:
    """Point at the card that last changed, at a doubled score and at the winners."""
    if shown.last and shown.last[1].cell:
        before, move = shown.last
        card_scene.by_key(scene)[card_key(before.turn, move.cell)]["recent"] = True
    if shown.resting and (ended := shown.game.rounds[-1]).doubled:
        own = grid_score(ended.grids[ended.closer], shown.game.rules)
        doubled = say(
            "{own} × 2 = {twice}", own=number(own), twice=number(ended.scores[ended.closer])
        )
        scene["seats"][ended.closer].update({"note": doubled, "alarm": True})
    for seat in shown.game.winners:
        scene["seats"][seat].update({"tag": say("winner"), "active": True})
