"""Which statements an answer needs, and the data that crosses between the processes."""

import json
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import cardgrid as cg
from cardgrid.teaching.marking.plain_data import decoded, encoded
from cardgrid.teaching.marking.steps import needed, steps_of
from made_notebooks import code


@pytest.mark.parametrize(
    "program",
    [
        "-x = 1 | x = 2 | answer = x",
        "x = 1 | x += 1 | -y = x | answer = x",
        "xs = [] | for i in range(3): xs.append(i) | -print(xs) | answer = xs",
        "xs = [1] | ys = xs | ys[0] = 2 | answer = xs",
        "xs = [1] | ys = xs | xs[0] = 2 | answer = ys",
        "rows = [[]] | for row in rows: row.append(1) | answer = rows",
        "def f(): return k | -k = 1 | k = 2 | answer = f()",
        "f = lambda: 1 | def g(): return f() | h = g | f = lambda: 2 | answer = h()",
        "n = 0 | def up():\n global n\n n += 1 | up() | answer = n",
        "xs = [] | def add(ys): ys.append(1) | add(xs) | answer = xs",
        "import random | random.seed(3) | xs = [1, 2, 3] | random.shuffle(xs) | answer = xs",
        "from random import Random | d = Random(1) | def r(): return d.random() | r() | answer = "
        "r()",
        "from math import * | -z = 1 | answer = sqrt(4)",
        "-i = 9 | answer = [i for i in range(2)]",
        "answer = 1 | if False: answer = 2 | answer = answer",
        "k = 1 | class A:\n def f(self): return k | a = A() | k = 2 | answer = a.f()",
        "import cardgrid as cg | xs = [1] | -cg.Distribution(xs) | answer = cg.Rules().target, xs",
    ],
)
def test_only_what_is_needed_runs_and_it_gives_what_the_whole_gives(program):
    """A minus sign marks the statements that must be left out."""
    lines = program.split(" | ")
    steps = steps_of([code(line.removeprefix("-")) for line in lines])
    kept = needed(steps)
    assert [step for step, line in zip(steps, lines, strict=True) if line[0] != "-"] == kept
    whole, part = {}, {}
    exec("\n".join(step.code for step in steps), whole)
    exec("\n".join(step.code for step in kept), part)
    assert part["answer"] == whole["answer"]


def crossed(value):
    return decoded(json.loads(json.dumps(encoded(value, repr))), str)


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, 3, 0.1, "é", ..., Fraction(1, 3), Decimal("0.30"), np.float32(0.1)),
        *([1, (2, "a")], {1, 2}, {(1, 2): [3]}, Counter("aab"), cg.Distribution([1, 1, 2])),
    ],
    ids=repr,
)
def test_plain_data_crosses_as_it_is(value):
    assert (type(crossed(value)), crossed(value)) == (type(value), value)


def test_other_collections_cross_as_lists():
    values = [np.arange(2), range(2), iter([0, 1]), {0: 1, 1: 1}.keys(), [np.int64(0), np.True_]]
    assert list(map(crossed, values)) == [[0, 1]] * 5
