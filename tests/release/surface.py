"""What a release promises, as plain data. To pin one: `python tests/release/surface.py NAME`."""

import inspect
import json
import re
import sys
from importlib import import_module
from pathlib import Path

import cardgrid as cg
from cardgrid import cli
from cardgrid._files import shipped

HERE = Path(__file__).parent
MODULES = ["", ".odds", ".bots", ".simulation", ".classroom", ".classroom.sheets"]
MODULES += [".environment"]
BOT_KIT = {"columns", "face_up", "face_down", "showing", "opening", "action", "cell"}


def samples():
    """One object of each kind that the public functions give back."""
    from cardgrid.classroom import Chart, sheets

    pair = [cg.bots.threshold(4)] * 2
    rounds = cg.simulate(pair, rounds=3, seed=1)
    game = rounds.replay(0)
    position = cg.Position(["7 9 ? 0 / 7 ? ? 1 / ? ? ? ?"] * 2, [4])
    advice, flips, review = cg.advise(position), cg.which_card(position), cg.review(game)
    class_scores = cg.read_class(sheets.SAMPLES)
    return {
        "game": game,
        "round": game.rounds[0],
        "position": position,
        "grid": position.grid,
        "move": position.moves()[0],
        "rules": game.rules,
        "distribution": cg.odds.face_down(position),
        "rounds": rounds,
        "games": cg.compare(pair, games=3, seed=1),
        "estimate": rounds.mean_score,
        "advice": advice,
        "verdict": advice[advice.best],
        "flips": flips,
        "choice": flips.choices[0],
        "outcome": flips.choices[0].outcomes[0],
        "review": review,
        "step": review.steps[0],
        "player": review.players[0],
        "solitaire": cg.solitaire(1, 1),
        "table": cg.Table(seed=1),
        "analysis board": cg.AnalysisBoard(position),
        "chart": Chart("title", x="x", y="y", text="text"),
        "class scores": class_scores,
        "scores": class_scores[0],
    }


def arguments(thing):
    """Each argument's name, its kind and its default, or None for what cannot be called."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, BaseException)):
        return None
    return [
        [p.name, p.kind.name, _default(p)] for p in inspect.signature(thing).parameters.values()
    ]


def _default(parameter):
    if parameter.default is parameter.empty:
        return "required"
    simple = isinstance(parameter.default, int | float | str | None)
    return repr(parameter.default) if simple else "optional"


def flags():
    """Each command's options."""
    (commands,) = cli._parser()._subparsers._group_actions
    return {name: sorted(each._option_string_actions) for name, each in commands.choices.items()}


def _record():
    root = shipped("notebooks").parent
    docs = "\n".join(page.read_text("utf-8") for page in root.glob("docs/*.md"))
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", docs)))) | BOT_KIT
    notebooks = {
        path.relative_to(root / "notebooks").as_posix(): json.loads(path.read_bytes())["cells"]
        for path in sorted(root.glob("notebooks/**/*.ipynb"))
    }
    names = {
        f"cardgrid{module}:{name}"
        for module in MODULES
        for name in import_module(f"cardgrid{module}").__all__
    }
    text = "\n".join("".join(cell["source"]) for cells in notebooks.values() for cell in cells)
    used = re.findall(r"\b(lesson\d\d|stages)\.([A-Za-z]\w*)", text)
    names |= {f"cardgrid.classroom.lessons.{module}:{name}" for module, name in used}
    built_for_us = ("Rounds", "Games", "Scores", "ClassScores")
    return {
        "names": {
            x: None if x.endswith(built_for_us) else arguments(find(x)) for x in sorted(names)
        },
        "attributes": {
            kind: {name: arguments(getattr(thing, name)) for name in _own(thing) if name in listed}
            for kind, thing in samples().items()
        },
        "commands": flags(),
        "modules to run": sorted(set(re.findall(r"python -m (cardgrid[\w.]*\w)", docs))),
        "notebooks": {name: list(_code(cells)) for name, cells in notebooks.items()},
    }


def find(name):
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def _own(thing):
    ours = [kind for kind in type(thing).__mro__ if kind.__module__.startswith("cardgrid")]
    widget = hasattr(thing, "comm")
    found = {name for kind in ours for name in vars(kind)}
    found |= set() if widget else set(getattr(thing, "__dict__", ()))
    return sorted(name for name in found if name[0] != "_")


def _code(cells):
    """The code cells, and then the code that holds the figures of the prose."""
    texts = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    yield from (text for kind, text in texts if kind == "code")
    for held in re.findall(r"(?s)<!--=(.*?)-->", "\n".join(t for k, t in texts if k == "markdown")):
        if held.strip() != "given":
            yield f"_ = ({held.strip()})"


if __name__ == "__main__":
    with (HERE / f"{sys.argv[1]}.json").open("x", encoding="utf-8") as file:
        parts = (
            f' "{key}": {{\n'
            + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in part.items())
            + "\n }"
            if isinstance(part, dict)
            else f' "{key}": {json.dumps(part)}'
            for key, part in _record().items()
        )
        file.write("{\n" + ",\n".join(parts) + "\n}\n")
