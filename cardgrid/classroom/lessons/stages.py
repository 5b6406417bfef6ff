"""Lesson 01's tables: one for each rule, which waits for the move that shows it.

A seed deals the cards that the table's words count on. What a table refuses depends only on what
is face up.
"""

from collections.abc import Callable

from cardgrid import bots
from cardgrid.engine.game import Game
from cardgrid.engine.grid import DOWN
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position, pile_size
from cardgrid.engine.turns import must_reshuffle
from cardgrid.widgets.seats import default_names
from cardgrid.widgets.stage import Stage
from cardgrid.words import number, say

Guard = Callable[[Game, Move], str | None]
Ending = Callable[[Game], str | None]

YOU, RIVAL = 0, 1
RIVAL_OPENS = "flip A1", "flip B1"


def opening() -> Stage:
    """Each player turns up two cards, and the highest sum starts."""

    def done(game: Game) -> str | None:
        if game.position.opening:
            return None
        sums = _sums(game)
        if sums["yours"] == sums["theirs"]:
            return say("lesson01.opened_tie", **sums)
        mine = game.position.turn == YOU
        return say("lesson01.opened_you" if mine else "lesson01.opened_rival", **sums)

    return Stage(Game(_names(), seed=1), say("lesson01.open"), done=done, rival=RIVAL_OPENS)


def take() -> Stage:
    """Take the discard, in place of a face-up card."""
    game = _game("3 ? ? ? / ? ? 12 ? / ? ? ? ?", "? 5 ? ? / ? ? ? ? / ? ? 8 ?", [0])
    guard = _only("take C2", draw=say("lesson01.take_not_draw"), take=say("lesson01.take_on_12"))
    return Stage(
        game, say("lesson01.take"), guard=guard, done=_after_your_turn(say("lesson01.taken"))
    )


def swap() -> Stage:
    """Draw, and swap with a face-down card."""

    def guard(game: Game, move: Move) -> str | None:
        if move.action == "take":
            return say("lesson01.too_high", card=number(game.position.top))
        if move.action == "flip":
            return say("lesson01.swap_not_flip")
        if move.action == "swap" and (card := game.position.grid[move.slot]) != DOWN:
            return say("lesson01.swap_lower", card=number(card))
        return None

    def done(game: Game) -> str | None:
        position = game.position
        return None if position.turn == YOU else say("lesson01.swapped", old=number(position.top))

    game = _game("0 ? ? ? / ? ? -1 ? / ? ? ? 1", "? 5 ? ? / ? 2 ? ? / ? ? 8 ?", [12, 11], seed=482)
    told = _once_drawn(say("lesson01.draw"), say("lesson01.swap"))
    return Stage(game, told, guard=guard, done=done)


def flip() -> Stage:
    """Draw, discard, and flip a face-down card."""
    game = _game("0 2 ? ? / ? ? -1 ? / ? ? ? 1", "? 5 ? ? / ? 2 ? 3 / ? ? 8 ?", [11, 9], seed=18)
    told = _once_drawn(say("lesson01.draw_again"), say("lesson01.flip"))
    too_high = say("lesson01.too_high", card=game.position.top)
    guard = _only("draw", "flip", take=too_high, swap=say("lesson01.flip_not_swap"))
    return Stage(game, told, guard=guard, done=_after_your_turn(say("lesson01.flipped")))


def clear() -> Stage:
    """Complete a column and clear it."""
    game = _game("1 5 ? ? / ? 12 0 ? / ? 5 ? 3", "? 4 ? 0 / 7 2 ? ? / ? ? 1 6", [10, 9, 5])
    guard = _only(
        "take B2",
        "clear",
        draw=say("lesson01.no_need_to_draw"),
        take=say("lesson01.same_column"),
        keep=say("lesson01.clear_not_keep"),
    )
    done = _after_your_turn(say("lesson01.cleared"))
    return Stage(game, say("lesson01.clear"), guard=guard, done=done)


def choose() -> Stage:
    """Complete a column that is better kept."""
    game = _game("? 4 ? -2 / 6 ? ? -2 / ? 1 ? ?", "3 ? ? 0 / ? 2 ? ? / ? ? 1 6", [10, 9, -2])
    guard = _only(
        "take D3",
        "keep",
        draw=say("lesson01.no_need_to_draw"),
        take=say("lesson01.same_column"),
        clear=say("lesson01.keep_not_clear"),
    )
    done = _after_your_turn(say("lesson01.kept"))
    return Stage(game, say("lesson01.choose"), guard=guard, done=done)


def close() -> Stage:
    """Close the round with the lowest score."""
    yours, theirs = "2 0 . 1 / 1 -1 . 0 / 3 ? . 2", "4 ? 6 0 / 7 2 ? 3 / ? 5 1 ?"
    return Stage(
        _game(yours, theirs, [6, 6, 6, 1], seed=70),
        say("lesson01.close"),
        guard=_closing("take B3"),
        done=_after_the_round("lesson01.closed"),
        rival=["draw", "swap A2"],
    )


def risk() -> Stage:
    """Close the round, and lose it to a column that the final reveal completes."""
    yours, theirs = "3 . 0 2 / 1 . -1 ? / 4 . 0 -1", "9 0 2 -1 / 9 1 0 ? / ? 3 -2 1"
    return Stage(
        _game(yours, theirs, [7, 7, 7, 2], seed=1268),
        say("lesson01.risk"),
        guard=_closing("take D2"),
        done=_after_the_round("lesson01.doubled"),
        rival=["draw", "flip D2"],
    )


def revenge() -> Stage:
    """On a last turn, double the closer with a tie."""
    guard = _only("take C2", draw=say("lesson01.be_sure"), take=say("lesson01.tie_hidden"))
    done = _after_the_round("lesson01.tied")
    return Stage(_last_turn(), say("lesson01.revenge"), guard=guard, done=done)


def next_round() -> Stage:
    """The closer starts the next round, whatever the opening sums."""

    def done(game: Game) -> str | None:
        return None if game.position.opening else say("lesson01.closer_starts", **_sums(game))

    game = _last_turn().play("take C2")
    return Stage(game, say("lesson01.next_round"), done=done, rival=RIVAL_OPENS)


def reshuffle() -> Stage:
    """Draw from the empty pile of a table of eight."""

    def done(game: Game) -> str | None:
        position = game.position
        if position.drawn is None:
            return None
        return say("lesson01.reshuffled", top=number(position.top), left=pile_size(position))

    bot = bots.threshold(4)
    game = Game(default_names([None, *[bot] * 7]), seed=9)
    while not must_reshuffle(game.position) or game.position.drawn is not None:
        game = game.play(bot(game.position))
    guard = _only("draw", take=say("lesson01.draw_anyway"))
    return Stage(game, say("lesson01.reshuffle"), guard=guard, done=done)


def finish() -> Stage:
    """Reach the target, and win all the same."""
    yours, theirs = "8 12 3 . / 8 0 -1 . / ? 4 2 .", "2 . 1 0 / 0 . -1 3 / 0 . 1 0"
    game = _game(yours, theirs, [5, 5, 5, 10, 10, 10, 8], closer=RIVAL, totals=(80, 98))
    guard = _only(
        "take A3", "clear", "keep", draw=say("lesson01.be_sure"), take=say("lesson01.win_column")
    )

    def done(game: Game) -> str | None:
        yours, theirs = game.totals
        return say("lesson01.won", yours=yours, theirs=theirs) if game.over else None

    return Stage(game, say("lesson01.finish"), guard=guard, done=done)


def _names() -> list[str]:
    return [say("table.you"), say("lesson01.rival")]


def _game(
    yours: str,
    theirs: str,
    discard: list[int],
    *,
    seed: int = 1,
    closer: int | None = None,
    totals: tuple[int, int] | None = None,
) -> Game:
    position = Position([yours, theirs], discard, closer=closer, totals=totals)
    return Game.from_position(position, seed, _names())


def _last_turn() -> Game:
    yours, theirs = "1 0 5 . / 2 -1 ? . / 0 3 -1 .", "2 . 1 0 / 3 . -1 4 / 0 . 1 2"
    return _game(yours, theirs, [6, 6, 6, 8, 8, 8, 3], seed=132, closer=RIVAL)


def _sums(game: Game) -> dict[str, str]:
    yours, theirs = (number(grid.showing) for grid in game.position.grids)
    return {"yours": yours, "theirs": theirs}


def _once_drawn(before: str, after: str) -> Callable[[Game], str]:
    return lambda game: before if game.position.drawn is None else after


def _only(*allowed: str, **reasons: str) -> Guard:
    """Allow these moves or kinds of move, and refuse each other kind with its reason."""
    return lambda _, move: None if {move, move.action} & {*allowed} else reasons[move.action]


def _closing(move: str) -> Guard:
    return _only(move, draw=say("lesson01.close_not_draw"), take=say("lesson01.still_hidden"))


def _after_your_turn(words: str) -> Ending:
    return lambda game: None if game.position.turn == YOU else words


def _after_the_round(key: str) -> Ending:
    def done(game: Game) -> str | None:
        if not game.rounds:
            return None
        yours, theirs = game.rounds[-1].scores
        return say(key, yours=number(yours), theirs=number(theirs))

    return done
