"""A simulated class's hand-ins, zipped as Moodle would. No student in it exists.

python benchmarks/simulated_class.py handins.zip 02 04 08 --students 30 --lang fr
python benchmarks/simulated_class.py class.csv             # their roster, for `cardgrid quiz`
python benchmarks/simulated_class.py quizzes.zip --quiz FOLDER

Each student has a skill, which sets how often they are right. Otherwise they give one of the
lesson's usual wrong answers, leave a blank, slip, loop for ever, paste a check or delete a cell.
"""

import argparse
import json
import random
import re
import textwrap
import zipfile
from pathlib import Path

from cardgrid.classroom import ListOf, Number, OneOf, attempts
from cardgrid.classroom.answers import echo
from cardgrid.classroom.checks import EXERCISES
from cardgrid.classroom.numerals import readings
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.classroom.student_names import name_cell
from cardgrid.i18n import LANGUAGES, language, speaking
from cardgrid.teaching.handouts import find_notebooks
from cardgrid.teaching.marking.lessons import Lesson
from cardgrid.teaching.marking.steps import needed
from cardgrid.teaching.markup import BLOCK, WRITTEN, source, without_comments
from cardgrid.teaching.notebook_files import read
from cardgrid.teaching.quiz import keys
from cardgrid.teaching.student_copies import student_copy

TREES = (
    "Alder Aspen Beech Birch Cedar Cherry Cyprès Damson Elm Érable Fig Fir Ginkgo Hazel Holly "
    "Juniper Larch Linden Maple Mélèze Oak Olive Pine Poplar Quince Rowan Spruce Teak Willow Yew"
)
SURNAMES = "Simulated Invented Imaginary Fictional Pretend Unreal Made-Up Mock Dummy Sample"
MISHAPS = {
    "usual": 52,
    "other": 11,
    "blank": 20,
    "slip": 9,
    "loop": 2,
    "pasted": 3,
    "deleted": 3,
}
SHRUGS = {
    "en": ["I am not sure.", "I think it is mostly luck.", "It depends on the other players."],
    "fr": ["Je ne sais pas trop.", "C’est surtout de la chance.", "Ça dépend des autres joueurs."],
}
SLIPS_IN_CODE = [
    ("own >= best", "own > best"),
    ("first >= limit", "first > limit"),
    ("mean_of(2)", "mean_of(10)"),
    (" and own > 0", ""),
    ("sum(counts.values())", "len(counts)"),
    ("sum(counts.values())", "150"),
    (" - len(seen)", ""),
    (" - seen.count(value)", ""),
    ("draw_cost(old)", "old"),
    ("max(highest, mean)", "highest"),
    ("return draws", "return draws - 1"),
    ("min(held, mean) - ", ""),
    ("<= 2", "<= 8"),
]


def names(count):
    trees, surnames = TREES.split(), SURNAMES.split()
    return [f"{trees[i % 30]} {surnames[i // 30 % 10]}" + "+" * (i // 300) for i in range(count)]


def handin(path, name, skill, dice):
    """One student's notebook, and what they did for each exercise."""
    teachers = read(path)
    lesson, notebook = Lesson(path, teachers, own=False), student_copy(teachers)
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    solved = {cell["id"]: source(cell) for cell in lesson.cells}
    done, tries = {}, {}
    for place, exercise in enumerate(lesson.exercises):
        cell, wanted = cells[exercise.cell_id], EXERCISES.make(exercise.name)
        right = dice.random() < skill - 0.06 * place
        did = "right" if right else dice.choices(list(MISHAPS), MISHAPS.values())[0]
        did = done[exercise.name] = "blank" if did == "pasted" and not place else did
        usual = _usual(wanted, dice)
        if did == "deleted":
            notebook["cells"].remove(cell)
        elif did == "pasted":
            cell["source"] = cells[lesson.exercises[0].cell_id]["source"]
        elif did != "blank":
            cell["source"] = _answer(solved[cell["id"]], source(cell), did, usual, dice)
        if did == "usual" or (right and dice.random() > skill):
            tries[exercise.name] = {"right": False, "answer": echo(usual)}
        elif did in ("right", "other"):
            tries[exercise.name] = {"right": right, "answer": ""}
    for key, text in solved.items():
        if (block := WRITTEN.search(text)) and dice.random() < skill:
            words = _words(block[1], dice)
            cells[key]["source"] = without_comments(WRITTEN.sub(lambda _, w=words: w, text))
    guesses = {x: _guess(x, dice) for x in lesson.predictions if dice.random() < 0.93}
    kept = {"version": attempts.VERSION, "guesses": guesses, "first_tries": tries}
    notebook["metadata"][attempts.METADATA] = kept
    if "own-sample" in cells:
        cells["own-sample"]["outputs"] = [_own_sample(lesson, dice)]
    notebook["cells"].insert(0, name_cell(name if dice.random() < 0.85 else ""))
    return notebook, done


def _own_sample(lesson, dice):
    """What the cell that draws a student's own sample shows, with a seed of theirs."""
    cell = [step for step in lesson.steps if lesson.cells[step.cell]["id"] == "own-sample"]
    steps = needed(lesson.steps[: lesson.steps.index(cell[-1]) + 1])
    *first, last = (
        re.sub(r"my_seed\(.*?\)", f"my_seed({dice.getrandbits(30)})", x.text) for x in steps
    )
    names = {"print": lambda *_: None}
    exec("\n".join(first), names)
    return {"output_type": "stream", "name": "stdout", "text": repr(eval(last, names))}


def answered_quiz(folder, paper, skill, dice):
    notebook = json.loads((folder / "students" / f"{paper.file}.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for n, question in enumerate(paper.questions, 1):
        usual = [value for value, _ in question.wrong[:3]]
        value = question.answer if dice.random() < skill - 0.1 else dice.choice([*usual, None])
        typed = "" if value is None else echo(value)
        cells[f"answer-{n}"]["source"] = source(cells[f"answer-{n}"]) + typed
    return notebook


def _usual(wanted, dice):
    """One of the usual wrong answers, the first ones more often, if they can be typed."""
    if not (isinstance(wanted, Number | OneOf | ListOf) and wanted.wrong):
        return None
    (answer,) = dice.choices(list(wanted.wrong), [0.45**i for i in range(len(wanted.wrong))])
    return _typed(answer)


def _typed(answer):
    if isinstance(answer, tuple):
        return [_typed(item) for item in answer]
    if isinstance(answer, str):
        return str(answer)
    return int(answer) if answer == int(answer) else float(f"{float(answer):.5g}")


def _answer(solved, blank, did, usual, dice):
    """The cell, as a student who `did` this leaves it."""
    right = BLOCK.sub(lambda block: block[2].rstrip("\n"), solved)
    if "position.top > 2" in right:  # no two bots are quite alike
        right = right.replace("top > 2", f"top > {dice.choice([1, 2, 2])}")
        right = right.replace("value > 3", f"value > {dice.choice([3, 3, 4])}")
    if did == "right":
        return right
    if did in ("usual", "other") and usual is None:
        slips = [right.replace(*pair) for pair in SLIPS_IN_CODE if pair[0] in right]
        return dice.choice(slips) if slips else blank.replace("...", "0", 1)
    typed = {
        "usual": repr(usual),
        "other": repr(round(dice.uniform(13, 19), 1) + 0.037),
        "slip": dice.choice(["0,05", "12 %", "3 x 4", "sqrt(2)", "2(3 + 4)"]),
    }

    def filled(found):
        line = f"{found[2]}{typed.get(did, 'n')}"
        loop = "n = 1\nwhile n > 0:\n    n += 1\n" * (did == "loop")
        return textwrap.indent(loop + line, found[1])

    return re.sub(r"(?m)^( *)(\w+ = |return )\.\.\..*", filled, blank)


def _words(solution, dice):
    sentences = re.split(r"(?<=[.?]) ", re.sub(r"[*`$]", "", without_comments(solution)).strip())
    start = dice.randrange(len(sentences))
    words = " ".join(sentences[start : start + dice.randint(1, 2)])
    return dice.choice(SHRUGS[language()]) if dice.random() < 0.3 else words


def _guess(name, dice):
    asked = PREDICTIONS.make(name)
    if asked.options:
        option = dice.choice([*asked.options, asked.options[0]])
        return {"guess": option, "option": list(asked.options).index(option), "lang": language()}
    guess = float(readings(asked.answer)[0].value) * dice.lognormvariate(0.1, 0.45)
    return {"guess": float(f"{min(guess, 0.95) if asked.percent else guess:.2g}")}


def write_class(path, lessons, students=30, lang="en", seed=1, quiz=None):
    """Write the zip, and return what each student did: {file: {exercise: "right", ...}}."""
    dice, truth = random.Random(seed), {}
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive, speaking(lang):
        notebooks = find_notebooks(list(lessons), lang) if lessons else []
        papers = {paper.name: paper for paper in keys.load(quiz / keys.FILE).papers} if quiz else {}
        for i, name in enumerate(names(students)):
            folder, skill = f"{name}_{41000 + i}_assignsubmission_file", dice.uniform(0.55, 1.05)
            for lesson in notebooks:
                file = f"{folder}/{lesson.name}"
                notebook, truth[file] = handin(lesson, name, skill, dice)
                archive.writestr(file, json.dumps(notebook, indent=1))
            if name in papers:
                notebook = answered_quiz(quiz, papers[name], skill, dice)
                archive.writestr(f"{folder}/{papers[name].file}.ipynb", json.dumps(notebook))
        archive.writestr("SIMULATED.txt", "This class is simulated. None of its students exists.")
        if notebooks:
            late = f"Walnut Simulated_40999_assignsubmission_file/{notebooks[0].name}"
            archive.writestr(late, json.dumps(notebook)[:500])
            archive.writestr(f"{folder}/photo.jpg", b"\xff\xd8\xff")
    return truth


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("path", type=Path, help="a zip to write, or a .csv for the roster")
    parser.add_argument("lessons", nargs="*", help="numbers, such as 04")
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quiz", type=Path, help="a folder made by `cardgrid quiz`, to answer")
    args = parser.parse_args()
    if args.path.suffix == ".csv":
        with args.path.open("x", encoding="utf-8") as roster:
            print("Name", *names(args.students), sep="\n", file=roster)
    else:
        write_class(args.path, args.lessons, args.students, args.lang, args.seed, args.quiz)
    print(f"{args.path}: {args.students} simulated students")
