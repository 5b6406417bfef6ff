"""Which students of a roster have no quiz yet, and a paper for each of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import count

from cardgrid.classroom.quiz_drawing import Kind, draw
from cardgrid.teaching.names import file_name, name_words
from cardgrid.teaching.quiz.keys import Keys, Paper
from cardgrid.teaching.quiz.roster import Student

# How a student is known again among namesakes, from the surest way to the least sure.
_SAME: list[Callable[[Student, Paper], bool]] = [
    lambda student, paper: bool(student.id) and student.id == paper.id,
    lambda student, paper: student.name == paper.name and not _differ(student.id, paper.id),
    lambda student, paper: not _differ(student.id, paper.id),
]


def newcomers(students: Sequence[Student], papers: Sequence[Paper]) -> list[Student]:
    free = defaultdict(list)
    for paper in papers:
        free[name_words(paper.name)].append(paper)
    left = list(students)
    for same in _SAME:
        waiting, left = left, []
        for student in waiting:
            namesakes = free[name_words(student.name)]
            if paper := next((each for each in namesakes if same(student, each)), None):  # type: ignore[assignment]
                namesakes.remove(paper)
            else:
                left.append(student)
    return left


def new_papers(keys: Keys, students: Sequence[Student], kinds: Sequence[Kind]) -> list[Paper]:
    """Each one's numbers depend on the secret and on who they are, and on nobody else."""
    identities = {paper.identity for paper in keys.papers}
    labels = {paper.label for paper in keys.papers}
    files = {paper.file.casefold() for paper in keys.papers}
    bearers = Counter([*(each.name for each in students), *(each.name for each in keys.papers)])
    papers = []
    for name, id in students:
        identity = _unused(f"{name}|{id}", identities)
        shown = f"{name} ({id.partition(':')[2][:40]})" if id and bearers[name] > 1 else name
        label = _unused(shown, labels)
        file = _unused(file_name(label), files, str.casefold)
        questions = [draw(kind, keys.seed("question", identity, kind.name)) for kind in kinds]
        code = f"{keys.code}-{keys.seed('paper', identity).hex()[:12]}"
        papers.append(Paper(code, identity, name, id, label, file, questions))
    return papers


def _differ(one: str, other: str) -> bool:
    """Two ids tell two people apart only if they are of one sort, such as two addresses."""
    return bool(one) and one != other and one.partition(":")[0] == other.partition(":")[0]


def _unused(text: str, taken: set[str], key: Callable[[str], str] = str) -> str:
    """The text, or else "text (2)" and so on. It is added to `taken`."""
    forms = (text if n == 1 else f"{text} ({n})" for n in count(1))
    free = next(form for form in forms if key(form) not in taken)
    taken.add(key(free))
    return free
