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
from cardgrid.i18n import number, say
from cardgrid.widgets.seats import default_names
from cardgrid.widgets.stage import Stage

__all__ = [
    "choose",
    "clear",
    "close",
    "finish",
    "flip",
    "next_round",
    "opening",
    "reshuffle",
    "revenge",
    "risk",
    "swap",
    "take",
]

Guard = Callable[[Game, Move], str | None]  # why a move is refused, or None to allow it
Ending = Callable[[Game], str | None]  # the last words, or None while the table goes on

YOU, RIVAL = 0, 1
RIVAL_OPENS = "flip A1", "flip B1"


def opening() -> Stage:
    """Each player turns up two cards, and the highest sum starts."""

    def done(game: Game) -> str | None:
        if game.position.opening:
            return None
        sums = _sums(game)
        if sums["yours"] == sums["theirs"]:
            return say(
                "Your two cards add up to {yours}, and Bo's to {theirs}. "
                "A tie goes to the earlier seat, so you start.",
                **sums,
            )
        mine = game.position.turn == YOU
        return (
            say(
                "Your two cards add up to {yours}, and Bo's to {theirs}. "
                "The highest sum starts: you.",
                **sums,
            )
            if mine
            else say(
                "Your two cards add up to {yours}, and Bo's to {theirs}. "
                "The highest sum starts: Bo.",
                **sums,
            )
        )

    return Stage(
        Game(_names(), seed=1),
        say("Click two of your cards to turn them up. Then Bo does the same."),
        done=done,
        rival=RIVAL_OPENS,
    )


def take() -> Stage:
    """Take the discard, in place of a face-up card."""
    game = _game("3 ? ? ? / ? ? 12 ? / ? ? ? ?", "? 5 ? ? / ? ? ? ? / ? ? 8 ?", [0])
    guard = _only(
        "take C2",
        draw=say(
            "You may draw, but that is a gamble, and the 0 is a sure gain. Click the discard pile."
        ),
        take=say(
            "The 0 may go there, but each card counts its number. "
            "Which of yours surely costs the most?"
        ),
    )
    return Stage(
        game,
        say("Take the 0: click the discard pile, then the card that you most want to be rid of."),
        guard=guard,
        done=_after_your_turn(
            say(
                "That saves 12 points. The 0 lies face up, and your 12 is now the discard, which "
                "Bo could take."
            )
        ),
    )


def swap() -> Stage:
    """Draw, and swap with a face-down card."""

    def guard(game: Game, move: Move) -> str | None:
        if move.action == "take":
            return _draw_instead(game)
        if move.action == "flip":
            return say(
                "You may throw it away, but most cards are higher than a 2. Keep it: "
                "click one of your cards."
            )
        if move.action == "swap" and (card := game.position.grid[move.slot]) != DOWN:
            return say(
                "Your {card} is already lower than the 2. You may replace a face-down card too.",
                card=number(card),
            )
        return None

    def done(game: Game) -> str | None:
        position = game.position
        return (
            None
            if position.turn == YOU
            else say(
                "The card that you gave up is on the discard pile: it was worth {old}. "
                "You find out only after the swap, and cannot take it back.",
                old=number(position.top),
            )
        )

    game = _game("0 ? ? ? / ? ? -1 ? / ? ? ? 1", "? 5 ? ? / ? 2 ? ? / ? ? 8 ?", [12, 11], seed=482)
    told = _once_drawn(
        say("Nobody wants that 11. Click the draw pile instead."),
        say("A 2 is a good card. Swap it in: click the card that it should replace."),
    )
    return Stage(game, told, guard=guard, done=done)


def flip() -> Stage:
    """Draw, discard, and flip a face-down card."""
    game = _game("0 2 ? ? / ? ? -1 ? / ? ? ? 1", "? 5 ? ? / ? 2 ? 3 / ? ? 8 ?", [11, 9], seed=18)
    told = _once_drawn(
        say("The 9 is too high as well. Draw again."),
        say(
            "A 12! Click the discard pile to throw it away, then flip one of your face-down cards."
        ),
    )
    guard = _only(
        "draw",
        "flip",
        take=_draw_instead(game),
        swap=say(
            "That would put the 12 in your grid, and no card is worse. "
            "Click the discard pile first."
        ),
    )
    return Stage(
        game,
        told,
        guard=guard,
        done=_after_your_turn(
            say(
                "Throwing a card away always comes with a flip. "
                "Good or bad, the flipped card stays where it is."
            )
        ),
    )


def clear() -> Stage:
    """Complete a column and clear it."""
    game = _game("1 5 ? ? / ? 12 0 ? / ? 5 ? 3", "? 4 ? 0 / 7 2 ? ? / ? ? 1 6", [10, 9, 5])
    guard = _completing(
        "take B2",
        "clear",
        keep=say(
            "You may keep them, but three 5s do you no good. Clear them, and see where they go."
        ),
    )
    done = _after_your_turn(
        say(
            "The column is gone for the rest of the round. "
            "Your 12 was discarded first and the three 5s on top, so Bo is offered a 5."
        )
    )
    return Stage(
        game,
        say("Use the discard to make a column of three equal cards, then clear it."),
        guard=guard,
        done=done,
    )


def choose() -> Stage:
    """Complete a column that is better kept."""
    game = _game("? 4 ? -2 / 6 ? ? -2 / ? 1 ? ?", "3 ? ? 0 / ? 2 ? ? / ? ? 1 6", [10, 9, -2])
    guard = _completing(
        "take D3",
        "keep",
        clear=say("You may, but add them up first. Would your score go down, or up?"),
    )
    done = _after_your_turn(
        say(
            "Three −2s count −6, which is better than nothing. "
            "You are asked again only if you play into that column again."
        )
    )
    return Stage(
        game, say("Complete a column again. Then think before you choose."), guard=guard, done=done
    )


def close() -> Stage:
    """Close the round with the lowest score."""
    yours, theirs = "2 0 . 1 / 1 -1 . 0 / 3 ? . 2", "4 ? 6 0 / 7 2 ? 3 / ? 5 1 ?"
    return Stage(
        _game(yours, theirs, [6, 6, 6, 1], seed=70),
        say(
            "You are far ahead. Close the round: "
            "put the 1 in place of your last face-down card, and watch."
        ),
        guard=_closing("take B3"),
        done=_after_the_round(
            lambda yours, theirs: say(
                "Bo had one more turn, then every card was turned up and counted: "
                "{yours} for you, {theirs} for Bo.",
                yours=yours,
                theirs=theirs,
            )
        ),
        rival=["draw", "swap A2"],
    )


def risk() -> Stage:
    """Close the round, and lose it to a column that the final reveal completes."""
    yours, theirs = "3 . 0 2 / 1 . -1 ? / 4 . 0 -1", "9 0 2 -1 / 9 1 0 ? / ? 3 -2 1"
    return Stage(
        _game(yours, theirs, [7, 7, 7, 2], seed=1268),
        say("Bo shows 22 points, and the 2 would give you 10. It looks safe: close the round."),
        guard=_closing("take D2"),
        done=_after_the_round(
            lambda yours, theirs: say(
                "Ouch! Bo's last card was a third 9, so that column counts nothing and Bo scores "
                "{theirs}. You closed without being lowest: your 10 becomes {yours}.",
                yours=yours,
                theirs=theirs,
            )
        ),
        rival=["draw", "flip D2"],
    )


def revenge() -> Stage:
    """On a last turn, double the closer with a tie."""
    guard = _sure(
        "take C2",
        take=say(
            "Your face-down card would still count, and it could be a 12. "
            "Do you have to beat Bo, or is a tie enough?"
        ),
    )
    done = _after_the_round(
        lambda yours, theirs: say(
            "A tie is enough: Bo scores {theirs}. You have no face-down card either, but only the "
            "first to get there is the closer, so you score {yours}.",
            yours=yours,
            theirs=theirs,
        )
    )
    return Stage(
        _last_turn(),
        say(
            "Bo has closed with 12, and this is your last turn. "
            "Find the move that is sure to double Bo's score."
        ),
        guard=guard,
        done=done,
    )


def next_round() -> Stage:
    """The closer starts the next round, whatever the opening sums."""

    def done(game: Game) -> str | None:
        return (
            None
            if game.position.opening
            else say(
                "Your cards add up to {yours} and Bo's to only {theirs}, yet Bo starts. "
                "After the first round, the last closer always does.",
                **_sums(game),
            )
        )

    game = _last_turn().play("take C2")
    return Stage(
        game,
        say("Click “Next round”, then turn up two cards. Who will start?"),
        done=done,
        rival=RIVAL_OPENS,
    )


def reshuffle() -> Stage:
    """Draw from the empty pile of a table of eight."""

    def done(game: Game) -> str | None:
        position = game.position
        if position.drawn is None:
            return None
        return say(
            "The {top} stayed, and the discards under it were shuffled into a new pile. "
            "You drew one, which leaves {left}.",
            top=number(position.top),
            left=pile_size(position),
        )

    bot = bots.threshold(4)
    game = Game(default_names([None, *[bot] * 7]), seed=9)
    while not must_reshuffle(game.position) or game.position.drawn is not None:
        game = game.play(bot(game.position))
    guard = _only(
        "draw",
        take=say("You may still take the discard. But try the empty pile, to see what happens."),
    )
    return Stage(
        game, say("The draw pile is empty. Click it all the same."), guard=guard, done=done
    )


def finish() -> Stage:
    """Reach the target, and win all the same."""
    yours, theirs = "8 12 3 . / 8 0 -1 . / ? 4 2 .", "2 . 1 0 / 0 . -1 3 / 0 . 1 0"
    game = _game(yours, theirs, [5, 5, 5, 10, 10, 10, 8], closer=RIVAL, totals=(80, 98))
    guard = _sure(
        "take A3",
        "clear",
        "keep",
        take=say(
            "Bo will end on 104, so you can afford 23 points at most. "
            "Where does the 8 surely save enough?"
        ),
    )

    def done(game: Game) -> str | None:
        yours, theirs = game.totals
        return (
            say(
                "You have {yours} and Bo has {theirs}. Reaching 100 ends the game but does not "
                "lose it: the lowest total wins, and it is yours!",
                yours=yours,
                theirs=theirs,
            )
            if game.over
            else None
        )

    return Stage(
        game,
        say(
            "Bo had a total of 98, and has closed with 6. Your total is 80. "
            "Find the move that is sure to win the game."
        ),
        guard=guard,
        done=done,
    )


def _names() -> list[str]:
    return [say("You"), say("Bo")]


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


def _draw_instead(game: Game) -> str:
    return say(
        "You may take the {card}, but then you must put it in your grid. Draw instead.",
        card=number(game.position.top),
    )


def _once_drawn(before: str, after: str) -> Callable[[Game], str]:
    return lambda game: before if game.position.drawn is None else after


def _only(*allowed: str, **reasons: str) -> Guard:
    """Allow these moves or kinds of move, and refuse each other kind with its reason."""
    return lambda _, move: None if {move, move.action} & {*allowed} else reasons[move.action]


def _completing(*allowed: str, **reasons: str) -> Guard:
    """`_only`, where the discard completes a column."""
    return _only(
        *allowed,
        draw=say("No need to gamble: the card that completes a column is on the discard pile."),
        take=say("That completes no column. The three equal cards must be one above the other."),
        **reasons,
    )


def _sure(*allowed: str, **reasons: str) -> Guard:
    """`_only`, where one move needs no luck."""
    gamble = say("Drawing might work, with luck. There is a move that needs none.")
    return _only(*allowed, draw=gamble, **reasons)


def _closing(move: str) -> Guard:
    return _only(
        move,
        draw=say(
            "You could close after drawing too, but you might draw a high card. Take the discard."
        ),
        take=say("That leaves a card face down, so the round would go on."),
    )


def _after_your_turn(words: str) -> Ending:
    return lambda game: None if game.position.turn == YOU else words


def _after_the_round(words: Callable[[str, str], str]) -> Ending:
    """End with the round. `words` gets your score and your rival's."""

    def done(game: Game) -> str | None:
        if not game.rounds:
            return None
        yours, theirs = game.rounds[-1].scores
        return words(number(yours), number(theirs))

    return done
