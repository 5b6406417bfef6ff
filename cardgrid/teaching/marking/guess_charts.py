"""The class's guesses beside the truth, drawn with no script."""

from collections import Counter
from math import ceil, floor, log10
from statistics import median, quantiles

from cardgrid.classroom.numerals import readings
from cardgrid.classroom.predictions import PREDICTIONS, Guess, written
from cardgrid.i18n import say
from cardgrid.teaching.pages import text

_WIDTH, _EDGE, _DOT, _TALLEST = 640, 40, 10, 90


def guesses_shown(name: str, guesses: list[float | str]) -> str:
    asked = PREDICTIONS.make(name)
    shown = (
        _options(asked, guesses) if asked.options else _numbers(asked, list(map(float, guesses)))
    )
    return f'<div class="together"><h4>{text(asked.question)}</h4>{shown}</div>'


def _options(asked: Guess, guesses: list[float | str]) -> str:
    rows = []
    for option in asked.options:
        count, true = guesses.count(option), option == asked.answer
        label = f"<b>✓ {text(option)}</b>" if true else text(option)
        width = f"width:{100 * count / len(guesses):.1f}%"
        bar = f'<span class="{"is-right" if true else "guess"}" style="{width}"></span>'
        rows.append(
            f'<tr><td>{label}</td><td class="wide"><div class="bar">{bar}</div></td>'
            f'<td class="figure">{count}</td></tr>'
        )
    return f'<table class="bare">{"".join(rows)}</table>'


def _ticks(low: float, high: float, finest: float) -> list[float]:
    """Up to seven round numbers."""
    power = 10.0 ** floor(log10(max((high - low) / 6, finest) * 1.001))
    step = next(power * k for k in (1, 2, 5, 10) if (high - low) / (power * k) <= 6)
    return [step * i for i in range(ceil(low / step), floor(high / step) + 1)]


def _numbers(asked: Guess, guesses: list[float]) -> str:
    """A dot for each guess. One wild guess must not squeeze the rest, so it is left off."""
    truth = float(readings(asked.answer)[0].value)
    first, _, third = quantiles(guesses * (2 if len(guesses) == 1 else 1), method="inclusive")
    reach = 4 * max(third - first, abs(truth - median(guesses))) or abs(truth) or 1
    near = [guess for guess in guesses if first - reach <= guess <= third + reach]
    low, high = min(truth, *near), max(truth, *near)

    def across(value: float) -> float:
        return _EDGE + (_WIDTH - 2 * _EDGE) * ((value - low) / (high - low) if high > low else 0.5)

    piles = Counter(round(across(guess) / _DOT) * _DOT for guess in near)
    step = min(_DOT, _TALLEST / max(piles.values()))
    base = 28 + step * max(piles.values())
    parts = [f'<path class="axis" d="M{_EDGE - 10} {base}H{_WIDTH - _EDGE + 10}"/>']
    parts += [
        f'<circle cx="{x}" cy="{base - _DOT / 2 - step * i:.1f}" r="{_DOT / 2 - 0.5}"/>'
        for x, count in piles.items()
        for i in range(count)
    ]
    answer = written(asked, truth)
    parts += [
        f'<path class="truth" d="M{across(truth):.1f} 17V{base + 4}"/>',
        f'<text class="truth" x="{across(truth):.1f}" y="12">✓ {text(answer)}</text>',
    ]
    for value in _ticks(low, high, 10.0 ** -(asked.digits + 2 * asked.percent)):
        label = text(written(asked, value))
        parts.append(f'<path class="axis" d="M{across(value):.1f} {base}v4"/>')
        parts.append(f'<text x="{across(value):.1f}" y="{base + 16}">{label}</text>')
    caption = say(
        "The answer: {answer}. The median guess: {median}. Below the answer: {below} of {n}.",
        answer=answer,
        median=written(asked, median(guesses)),
        below=sum(guess < truth and written(asked, guess) != answer for guess in guesses),
        n=len(guesses),
    )
    if len(near) < len(guesses):
        caption += " " + say("Too far off to be drawn: {n}.", n=len(guesses) - len(near))
    frame = f'viewBox="0 0 {_WIDTH} {base + 20:.0f}" aria-hidden="true"'
    return f'<svg {frame}>{"".join(parts)}</svg><p class="quiet">{text(caption)}</p>'
