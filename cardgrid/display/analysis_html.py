"""How advice, flips, solitaires and reviews show themselves: plain HTML tables, and charts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from cardgrid.analysis.advice import sheet
from cardgrid.analysis.review import PARTS, clue, figures, headings, headline
from cardgrid.analysis.values import goal_meaning
from cardgrid.analysis.wording import in_words, is_you, seat_label
from cardgrid.display import card_scene, still
from cardgrid.display.charts import Chart
from cardgrid.display.plain_text import as_text
from cardgrid.engine.grid import CELLS, GONE
from cardgrid.i18n import number, percent, say

if TYPE_CHECKING:
    from cardgrid.analysis.advice import Advice
    from cardgrid.analysis.review import Review, Step
    from cardgrid.analysis.solitaire import Solitaire
    from cardgrid.analysis.which_card import Choice, Flips

_MOVES_SHOWN = 6
_IN_A_ROW = "display:flex;flex-wrap:wrap;gap:0 2em;align-items:center"
_MARKED = "background:rgba(43,135,200,{:.2f})"


def of_advice(advice: Advice) -> dict[str, Any]:
    heads, *lines = sheet(advice)
    heads, sides = [*heads, say("Why")], "l" + "r" * (len(heads) - 1) + "l"
    rows = [[*line, advice[line[0]].reason] for line in lines]
    html = _lead(say("The best move: {move}.", move=in_words(advice.position, advice.best)))
    html += _table(heads, rows[:_MOVES_SHOWN], sides, marked=[0])
    if rest := rows[_MOVES_SHOWN:]:
        html += _folded(say("The other moves ({n})", n=len(rest)), _table(heads, rest, sides))
    return _bundle(advice, html + _notes([goal_meaning(advice.goal), *advice.notes]))


def of_flips(flips: Flips) -> dict[str, Any]:
    heads = [
        say("Cards"),
        say("Where"),
        say("Knowing is worth (points)"),
        say("The expert (points)"),
    ]
    heads[0] = say("After {first}", first=flips.first) if flips.first else heads[0]
    rows = [
        [" ".join(c.cells), c.where, number(c.worth, 3), behind(flips, c)] for c in flips.choices
    ]
    side_by_side = _heat_map(flips) + _table(heads, rows, "llrr", marked=[0])
    html = _lead(flips.verdict)
    html += f'<div style="{_IN_A_ROW}">{side_by_side}</div>'
    html += "".join(_working(flips, choice) for choice in flips.choices)
    return _bundle(flips, html + _notes(flips.notes))


def of_solitaire(solved: Solitaire) -> dict[str, Any]:
    facts = {"turns": solved.turns, "value": number(solved.value, 2), "columns": solved.columns}
    chart = Chart(
        say("Best play scores {value} on average (columns: {columns}, turns: {turns})", **facts),
        x=say("Turns"),
        y=say("Best expected score"),
        text=say(
            "The best expected score goes from {start} with no turn to {value} with {turns}.",
            start=number(solved.values[0], 2),
            **facts,
        ),
    )
    chart.points(range(solved.turns + 1), solved.values)
    return chart._repr_mimebundle_() | {"text/plain": repr(solved)}


def of_review(review: Review) -> dict[str, Any]:
    """The accounts and the worst mistakes."""
    puzzles = "".join(_puzzle(review, step) for step in review.worst())
    return _bundle(review, _accounts(review) + puzzles)


def review_accounts(review: Review) -> dict[str, Any]:
    """The accounts and the list of mistakes, for where these follow as live puzzles."""
    return _bundle(review, _accounts(review))


def _accounts(review: Review) -> str:
    """Down to the list of the worst mistakes."""
    heads = headings()
    rows = [[seat_label(player.name), *figures(review, player)] for player in review.players]
    html = _lead(summary(review)) + _table(heads, rows, "l" + "r" * len(PARTS))
    heading = say("The worst mistakes" if review.mistakes else "No mistakes were found.")
    lines = (f"{headline(review, step)} {clue(step)}".strip() for step in review.worst())
    listed = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return html + _notes(review.notes) + _lead(heading) + (listed and f"<ol>{listed}</ol>")


def summary(review: Review) -> str:
    """Who had the cards, and who played best."""
    luckiest = max(review.players, key=lambda player: round(player.luck, 6))
    soundest = max(review.players, key=lambda player: round(player.skill, 6))
    if not review.steps:
        return say("Nobody has moved yet.")
    lucky, sound = luckiest.name, soundest.name
    cards = say(
        "You had the best of the cards" if is_you(lucky) else "{name} had the best of the cards",
        name=lucky,
    )
    if all(round(player.skill - soundest.skill, 3) == 0 for player in review.players):
        return say("{cards}, and nobody played better than the others.", cards=cards)
    return say(
        "{cards}, and you played best." if is_you(sound) else "{cards}, and {name} played best.",
        cards=cards,
        name=sound,
    )


def win_chart(review: Review) -> Chart:
    """Each player's chance to win, move by move."""
    last = review.chances[-1]
    seat = last.index(max(last))
    name, lowest = review.players[seat].name, min(chances[seat] for chances in review.chances)
    if review.game.over and last[seat] == 1:
        title = say(
            "You won, from a chance of {lowest} at its lowest"
            if is_you(name)
            else "{name} won, from a chance of {lowest} at its lowest",
            name=name,
            lowest=percent(lowest),
        )
    else:
        title = say(
            "You have a chance to win of {chance}, and none is higher"
            if is_you(name)
            else "{name} has a chance to win of {chance}, and none is higher",
            name=name,
            chance=percent(last[seat]),
        )
    chart = Chart(
        title,
        x=say("Moves played"),
        y=say("Chance to win"),
        text=say(
            "Each player's chance to win after each move, as the expert estimates it if all play "
            "well from there."
        ),
        percent=True,
        y_range=(-0.02, 1.02),
    )
    for seat, player in enumerate(review.players):
        chances = [round(moment[seat], 3) for moment in review.chances]
        chart.line(range(len(chances)), chances, name=seat_label(player.name))
    if worst := review.worst():
        heights = [round(review.chances[step.number][step.seat], 3) for step in worst]
        chart.points([step.number for step in worst], heights, name=say("The worst mistakes"))
    return chart


def behind(flips: Flips, choice: Choice) -> str:
    """How the expert rates a choice against its own."""
    if flips.expert_best in choice.cells:
        return say("its choice")
    return number(-choice.expert, 2)


def _heat_map(flips: Flips) -> str:
    """The grid, with the worth of knowing on each face-down card."""
    most, cells = flips.choices[0].worth, []
    for name, card in zip(CELLS, flips.position.grid, strict=True):
        text, fill = number(card) if isinstance(card, int) else card.strip(GONE), ""
        if name in flips:
            worth = flips[name].worth
            text = f"<b>{name}</b><br>{number(worth, 2)}"
            fill = _MARKED.format(0.08 + 0.4 * (max(0, worth / most) if most > 0 else 0) ** 2)
        edge = "transparent" if card == GONE else "rgba(128,128,128,0.6)"
        cells.append(
            f'<div style="border:1px solid {edge};border-radius:5px;width:3.4em;height:3.4em;'
            f'display:flex;align-items:center;justify-content:center;{fill}">'
            f'<span style="text-align:center;line-height:1.2">{text}</span></div>'
        )
    rows = ("".join(cells[at : at + 4]) for at in (0, 4, 8))
    lines = "".join(f'<div style="display:flex;gap:4px;margin-bottom:4px">{r}</div>' for r in rows)
    return f'<div style="margin-bottom:0.8em">{lines}</div>'


def outcome_headings(flips: Flips) -> list[str]:
    """What stands over the cards that a look can show."""
    if flips.first:
        return [
            say("First card"),
            say("Chance"),
            say("Best mean score of both"),
            say("What you then do"),
        ]
    return [say("If it is"), say("Chance"), say("Best mean score"), say("What you then do")]


def _working(flips: Flips, choice: Choice) -> str:
    """The calculation for one card, line by line."""
    heads = outcome_headings(flips)
    rows = [
        [number(o.card), percent(o.chance, 1), number(o.score, 2), o.plan] for o in choice.outcomes
    ]
    sums = {name: number(getattr(choice, name), 3) for name in ("blind", "knowing", "worth")}
    blind = say(
        "With no card turned up, two columns have a best mean score of {blind}. "
        "With two cards turned up:"
        if flips.first
        else "If you do not look, this column's best mean score is {blind}, "
        "and your plan for the next card is: {plan}. If you look:",
        plan=choice.plan,
        **sums,
    )
    total = say(
        "Chance × score, added over all lines, is {knowing}. "
        "So knowing is worth {blind} less {knowing}: {worth} points.",
        **sums,
    )
    title = say("The calculation for {cell} ({where})", cell=choice.cells[0], where=choice.where)
    return _folded(
        title, f"<p>{escape(blind)}</p>{_table(heads, rows, 'rrrl')}<p>{escape(total)}</p>"
    )


def _puzzle(review: Review, step: Step) -> str:
    """The question first; the answer is folded away."""
    names = [player.name for player in review.players]
    question = say(
        "Round {round}: what should you have played?"
        if is_you(names[step.seat])
        else "Round {round}: what should {name} have played?",
        round=step.round,
        name=names[step.seat],
    )
    table = still.image(card_scene.cards(step.position, names) | {"headline": question})
    best = say("The best move: {move}.", move=in_words(step.position, step.better))
    played = say("In the game: {move}.", move=in_words(step.position, step.played))
    answer = f"<p>{escape(best)}<br>{escape(played)} {escape(step.reason)}</p>"
    return _folded(question, f"<div>{table}</div>" + _folded(say("The answer"), answer))


def _table(
    heads: Sequence[str], rows: Iterable[Sequence[str]], sides: str, marked: Sequence[int] = ()
) -> str:
    """`sides` has an "l" or an "r" for each column. Only the last column may wrap."""

    def line(texts: Sequence[str], tag: str, fill: str = "") -> str:
        cells = (
            f'<{tag} style="text-align:{"left" if side == "l" else "right"};max-width:none;'
            f'white-space:{"nowrap" if n < len(texts) - 1 and tag == "td" else "normal"};{fill}">'
            f"{escape(text)}</{tag}>"
            for n, (text, side) in enumerate(zip(texts, sides, strict=True))
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = (line(row, "td", _MARKED.format(0.16) * (n in marked)) for n, row in enumerate(rows))
    head = f"<thead>{line(heads, 'th')}</thead>"
    style = "margin:0.3em 0 0.8em;table-layout:auto;font-size:inherit"
    return f'<table style="{style}">{head}<tbody>{"".join(body)}</tbody></table>'


def _lead(text: str) -> str:
    return f'<p style="margin:0.5em 0"><b>{escape(text)}</b></p>'


def _folded(title: str, html: str) -> str:
    return (
        f'<details style="margin:0.3em 0"><summary style="cursor:pointer">{escape(title)}</summary>'
        f'<div style="margin-left:1.2em">{html}</div></details>'
    )


def _notes(notes: Iterable[str]) -> str:
    return f'<p style="font-size:90%;margin:0.5em 0">{"<br>".join(map(escape, notes))}</p>'


def _bundle(shown: object, html: str) -> dict[str, Any]:
    return {"text/plain": repr(shown), "text/html": as_text(html, "max-width:62em")}
