"""Quiz hand-ins, marked against their keys. Nothing in them is run."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path, PurePosixPath

from cardgrid.classroom.quiz_questions import Question, answer_text, judged
from cardgrid.classroom.sheets.headings import plain
from cardgrid.classroom.student_names import name_in
from cardgrid.i18n import say
from cardgrid.teaching.marking.marked import Marked, Result
from cardgrid.teaching.markup import Notebook
from cardgrid.teaching.names import name_words
from cardgrid.teaching.quiz.keys import FILE, Keys, Paper, load
from cardgrid.teaching.quiz.quiz_notebook import answers_in, code_in, final

_GROUP = 3  # a folder with so many papers of one quiz is not one student's
_COPIED = 3  # answers that are right only for one other student, and so are worth a note


def is_quiz(notebook: Notebook) -> bool:
    return bool(code_in(notebook))


def mark_quizzes(
    handins: Sequence[tuple[str, Notebook]], source: Path, keys: Path | None = None
) -> list[Marked | ValueError]:
    """Each (file, notebook) marked, or the reason why it could not be.

    `keys` is a quiz's folder, its keys/ or its quiz.json. Without it, the keys are looked for
    near `source`, where the hand-ins lie, and near the current folder.
    """
    codes = [code_in(notebook) for _, notebook in handins]
    found, troubles = _find_keys({code.partition("-")[0] for code in codes}, source, keys)
    papers = {paper.code: (quiz, paper) for quiz in found.values() for paper in quiz.papers}
    sittings = _sittings(found, set(codes))
    missing = say(
        "This is a quiz, and its keys were not found. Give the folder that was made with it: "
        '--keys FOLDER, or keys="FOLDER".'
    )
    marked: list[Marked | ValueError] = []
    files, owners = defaultdict(list), {}
    own_paths = _own_paths([file for file, _ in handins], codes)
    for (file, notebook), code, path in zip(handins, codes, own_paths, strict=True):
        if code not in papers:
            marked.append(ValueError(" ".join([missing, *troubles])))
            continue
        one, student = _mark(file, path, notebook, *papers[code])
        if sitting := sittings.get(papers[code][0].code):
            one = replace(one, lesson=f"{one.lesson} ({sitting})", title=f"{one.title} ({sitting})")
        owners[len(marked)] = dict.fromkeys([code, student.code])
        for each in owners[len(marked)]:
            files[each].append(file)
        marked.append(one)
    for at, involved in owners.items():
        if isinstance(one_more := marked[at], Marked):
            twice = [
                say(
                    "The quiz of {name} was handed in more than once: see also {files}.",
                    name=papers[code][1].label,
                    files=", ".join([f for f in files[code] if f != one_more.file][:5]),
                )
                for code in involved
                if len(files[code]) > 1
            ]
            marked[at] = replace(one_more, notes=(*one_more.notes, *twice))
    return marked


def _sittings(found: dict[Path, Keys], codes: set[str]) -> dict[str, str]:
    """By its code, a name for each quiz that has another's title, as a resit has: its folder's."""
    sat = {
        keys.code: (keys.title, path.absolute().parent.parent.name)
        for path, keys in found.items()
        if any(paper.code in codes for paper in keys.papers)
    }
    titles, places = Counter(title for title, _ in sat.values()), Counter(sat.values())
    return {
        code: folder if places[title, folder] == 1 else code
        for code, (title, folder) in sat.items()
        if titles[title] > 1
    }


def _mark(
    file: str, path: str, notebook: Notebook, keys: Keys, paper: Paper
) -> tuple[Marked, Paper]:
    """The marks, and whose they are. A student is only ever marked on their own questions."""
    typed, name = answers_in(notebook), name_in(notebook)
    answers = {n: final(text) for n, text in typed.items()}
    student = _signed(name, keys, paper) or _filed(path, keys, paper) or paper
    results = tuple(
        _result(kind, f"{n}. {keys.kinds[kind]}", question, typed.get(n))
        for n, (kind, question) in enumerate(zip(keys.kinds, student.questions, strict=True), 1)
    )
    notes = []
    if student is not paper:
        notes.append(
            say(
                "This is the quiz of {owner}, handed in under the name of {name}, and marked on "
                "the questions of {name}. On those of {owner} it would score {mark}.",
                owner=paper.label,
                name=student.label,
                mark=len(_right(paper, answers)),
            )
        )
    elif name and not set(name_words(name)) & set(name_words(paper.name)):
        notes.append(
            say(
                "This is the quiz of {owner}, handed in under another name: {name}.",
                owner=paper.label,
                name=name,
            )
        )
    else:
        notes += _copied(keys, paper, answers)
    if unread := [str(n) for n, result in enumerate(results, 1) if result.outcome == "failed"]:
        told = say(
            "Answers that could not be read, for you to judge: {numbers}.",
            numbers=", ".join(unread),
        )
        notes.append(told)
    lesson = "-".join(["quiz", *keys.lessons])
    roster = tuple(each.label for each in keys.papers)
    marked = Marked(file, student.label, lesson, keys.title, results, tuple(notes), roster=roster)
    return marked, student


def _result(kind: str, title: str, question: Question, typed: str | None) -> Result:
    given = final(typed or "")
    reply = judged(question, given)
    solution = say("Answer: {answer}.", answer=answer_text(question.answer))
    return Result(
        f"quiz.{kind}",
        title,
        "missing"
        if typed is None
        else "failed"
        if reply.outcome == "unreadable"
        else reply.outcome,
        given=given[:200] if reply.outcome != "blank" else "",
        work=typed if typed and typed != given else "",
        feedback=f"{reply.message}\n{solution}\n{question.working}".strip(),
        misconception=reply.message if reply.usual else "",
        question=question.text,
        table=tuple(map(tuple, question.table)),
    )


def _right(paper: Paper, answers: dict[int, str]) -> list[int]:
    asked = dict(enumerate(paper.questions, 1))
    return [n for n in answers if n in asked and judged(asked[n], answers[n]).outcome == "right"]


def _copied(keys: Keys, paper: Paper, answers: dict[int, str]) -> list[str]:
    """A note if most of the answers are wrong, and are right for one and the same classmate."""
    right = _right(paper, answers)
    wrong = {n: answer for n, answer in answers.items() if n not in right and answer}
    enough = max(_COPIED, len(paper.questions) / 2)
    if len(wrong) < enough:
        return []
    return [
        say(
            "{count} of the wrong answers are the right answers to the quiz of {name}.",
            count=count,
            name=other.label,
        )
        for other in keys.papers
        if (count := len(_right(other, wrong))) >= enough
    ]


def _signed(name: str, keys: Keys, paper: Paper) -> Paper | None:
    """The classmate whose name has been typed in place of the owner's."""
    if name == paper.label:
        return None
    return next((p for p in keys.papers if p.label == name), None) or _named(name, keys, paper)


def _own_paths(files: list[str], codes: list[str]) -> list[str]:
    """Each path less the folders of a whole group, so that "Lycée Marie Curie" names no Marie."""
    held = defaultdict(set)
    for file, code in zip(files, codes, strict=True):
        for folder in PurePosixPath(file).parents:
            held[folder, code.partition("-")[0]].add(code)
    groups = {folder for (folder, _), papers in held.items() if len(papers) >= _GROUP}
    paths = map(PurePosixPath, files)
    return [
        "/".join(p.name for p in [*path.parents[::-1], path] if p not in groups) for path in paths
    ]


def _filed(file: str, keys: Keys, paper: Paper) -> Paper | None:
    """The classmate whose name a folder, the file, or a platform's prefix to it bears."""
    parts = re.split(r"/|_(?:LATE_)?\d{3,}_", file.removesuffix(".ipynb"))
    return next(filter(None, (_named(part, keys, paper) for part in parts)), None)


def _named(text: str, keys: Keys, paper: Paper) -> Paper | None:
    """The classmate whom a text names more fully than it names the owner of `paper`."""
    words = plain(text).split()

    def fit(each: Paper) -> int:
        name = plain(each.name).split()
        run_together = {"".join(name[i:] + name[:i]) for i in range(len(name))}
        return len(name) if set(name) <= set(words) or "".join(words) in run_together else 0

    best = max(keys.papers, key=fit)
    return best if fit(best) > fit(paper) else None


def _find_keys(
    wanted: set[str], source: Path, given: Path | None
) -> tuple[dict[Path, Keys], list[str]]:
    """The keys of the quizzes with these codes, and what was wrong with any file on the way."""
    found, troubles = {}, []
    for path in _near(source.absolute()) if given is None else _within(Path(given)):
        try:
            found[path] = load(path)
            wanted = wanted - {found[path].code}
        except ValueError as error:
            troubles.append(str(error))
        if not wanted and given is None:
            break
    return found, troubles[:3]


def _within(given: Path) -> list[Path]:
    given = given.expanduser()
    places = [given, given / FILE.name, given / FILE, *sorted(given.glob(f"*/{FILE.as_posix()}"))]
    if paths := [path for path in places if path.is_file()]:
        return paths
    raise ValueError(
        say(
            "There are no quiz keys in {folder}. Name the folder that holds keys/quiz.json.",
            folder=given,
        )
    )


def _near(source: Path) -> Iterator[Path]:
    """Never from inside a hand-in's own folder, where a student could have put keys."""
    source, seen = source.resolve(), set()
    roots = [source, source.parent, Path.cwd(), source.parent.parent]
    patterns = (f"{depth}{FILE.as_posix()}" for depth in ("", "*/", "*/*/"))
    for path in chain.from_iterable(_glob(root, each) for each in patterns for root in roots):
        theirs = path.is_relative_to(source) and not _is_quiz_folder(path, source)
        if not theirs and path not in seen:
            seen.add(path)
            yield path


def _is_quiz_folder(path: Path, source: Path) -> bool:
    return path == source / FILE and (source / "students").is_dir()


def _glob(root: Path, pattern: str) -> list[Path]:
    try:
        return sorted(root.glob(pattern))
    except OSError:
        return []
