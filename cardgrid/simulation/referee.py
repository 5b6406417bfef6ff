"""Any bots, played through the engine, and held to the rules."""

from cardgrid._errors import described
from cardgrid._own_lines import Line, own_lines
from cardgrid.bots.habits import MAX_TURNS
from cardgrid.engine.game import Game
from cardgrid.engine.grid import DOWN
from cardgrid.engine.moves import CODES, IllegalMove, read_move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say
from cardgrid.simulation.job import Job, Records
from cardgrid.simulation.limits import max_rounds
from cardgrid.simulation.lineup import Bot, is_ours
from cardgrid.simulation.log import log_of


class BotError(ValueError):
    """A bot failed, broke a rule or would not end a round. `position` is where it happened.

    >>> import cardgrid as cg
    >>> try:
    ...     cg.simulate([lambda position: "pass", cg.bots.random()], rounds=1, seed=1)
    ... except cg.simulation.BotError as error:
    ...     print(error.position.opening)
    True
    """

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.position = position
        self.what, self.stalled = message, False  # without the position; is every bot to blame?
        self.lines: list[Line] = []  # the bot's own: unlike a traceback, they cross processes

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of the kit's own calls."""
        lines = [f"    {line}" for line in own_lines(self) + self.lines]
        return [*lines, "", f"\x1b[31m{type(self).__name__}\x1b[0m: {self}"]


def play(job: Job, start: int, records: Records) -> None:
    """Fill `records` with the games from number `start`."""
    keep_moves = not all(map(is_ours, job.bots))
    for row in range(len(records.scores)):
        moves = bytearray()
        game, seats, length = play_one(job, start + row, moves)
        last = game.rounds[-1]
        for bot, score in zip(seats, game.totals if job.whole_games else last.scores, strict=True):
            records.scores[row, bot] = score
        records.lengths[row], records.doubled[row] = length, last.doubled
        records.closer[row] = seats[last.closer]
        if job.shuffled:
            records.seating[row] = seats
        if keep_moves:
            records.moves[start + row] = bytes(moves)
        if job.logged:
            with_moves = job.logged == "moves"
            records.logs[start + row] = log_of(game, start + row, with_moves=with_moves)


def play_one(job: Job, index: int, moves: bytearray | None = None) -> tuple[Game, list[int], int]:
    """That game or round played out, which bot had each seat, and its length. Fills `moves`."""
    moves = bytearray() if moves is None else moves
    game, seats = job.deal(index)
    seated = [job.bots[bot] for bot in seats]
    game, turns = _play_round(game, seated, moves)
    while job.whole_games and not game.over:
        if len(game.rounds) == max_rounds(job.rules):
            rounds, target = number(len(game.rounds)), job.rules.target
            raise ValueError(
                say(
                    "A game is not over after {rounds} rounds: the totals are {totals}, and one "
                    "must reach {target}. Use rounds=, a lower target or a deck with more points.",
                    rounds=rounds,
                    target=target,
                    totals=game.totals,
                )
            )
        game, _ = _play_round(game, seated, moves)
    return game, seats, len(game.rounds) if job.whole_games else turns


def _play_round(game: Game, seated: list[Bot], moves: bytearray) -> tuple[Game, int]:
    earlier, position = game.rounds, game.position
    turns = -sum([max(0, grid.count(DOWN) - 10) for grid in position.grids])  # less the opening
    while game.rounds is earlier:
        if turns == MAX_TURNS:
            raise _stalled(game)
        try:
            move = seated[position.turn](position)
        except Exception as error:
            why = described(error)
            bot = game.players[position.turn]
            fault = _fault(say("The bot {bot} raised {why}", bot=bot, why=why), game)
            fault.lines = own_lines(error)
            raise fault from error
        try:
            game = game.play(move)
        except IllegalMove as error:
            raise _fault(_refusal(game.players[position.turn], move, error), game) from None
        moves.append(CODES[move] if move in CODES else CODES[read_move(move)])
        position = game.position
        turns += position.drawn is None and position.pending is None
    return game, turns


def _refusal(bot: str, move: object, error: IllegalMove) -> str:
    if move is None:
        return say(
            "The bot {bot} answered None. Does each of its branches return a move? "
            "position.moves() lists the legal ones.",
            bot=bot,
        )
    return say(
        "The bot {bot} answered {move}. {why}", bot=bot, move=f"{move!r:.40}", why=str(error)
    )


def _stalled(game: Game) -> BotError:
    """Any one of the bots could have ended the round, so all are named."""
    what = say(
        "A round is not over after {turns} turns: none of the bots ({bots}) turns up its last "
        "card. A bot must sometimes flip or replace a face-down card.",
        turns=number(MAX_TURNS),
        bots=", ".join(game.players),
    )
    fault = _fault(what, game)
    fault.stalled = True
    return fault


def _fault(what: str, game: Game) -> BotError:
    where = say("To try your bot where it happened, paste this:")
    fault = BotError(f"{what}\n{where}\n\nposition = {as_code(game.position)}", game.position)
    fault.what = what
    return fault


def as_code(position: Position) -> str:
    return "cg." + repr(position).replace("rules=Rules(", "rules=cg.Rules(")
