"""`grader demo`: a sample class, with answers made up from each student's own numbers."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import cycle
from pathlib import Path

from grader import files, yaml_editing
from grader.bank.digits import USUAL
from grader.bank.instance import Instance
from grader.bank.screening import as_typed
from grader.course.course_folder import CourseFolder
from grader.course.course_settings import CourseSettings
from grader.course.folder import Folder
from grader.course.issued import Issued, load_issued
from grader.course.spreadsheets import as_csv
from grader.course.students import Student
from grader.errors import GraderError
from grader.expr.evaluate import evaluate
from grader.expr.latex import to_latex
from grader.expr.printer import significant, to_text
from grader.language import speaking, tr
from grader.marking.choice import LETTERS
from grader.render.words import messages
from grader.services.actor import Actor
from grader.services.deciding import release
from grader.services.generating import Generated, Generating, generate
from grader.services.grading import Grading, grade
from grader.services.marked import Marked
from grader.services.starting import init

_SEED = "demo"
# How each sample student answers 1a, 1b, 1c, 2, 3, 4a, 4b and 5. A mistake's code stands for its value.
_CLASS = """
exact exact exact exact exact exact exact exact
exact exact decimal decimal percent exact decimal exact
exact exact latex mean-for-mode exact exact exact slip
ignored-prior ignored-prior ignored-prior ignored-prior ignored-prior other doubled setup
exact n-for-failures follows exact exact exact exact exact
exact exact two-digits decimal decimal exact blank slip
exact exact exact mean-for-mode ignored-prior other doubled bluff
exact exact chain exact hedged exact exact exact
swapped-counts swapped-counts follows exact exact exact doubled setup
exact exact mode-for-mean exact percent exact exact exact
exact exact exact blank blank other blank blank
blank blank blank blank blank blank blank blank
"""
# The same class online: one homework that is over, one that is open, and practice.
_LAST_WEEK, _THIS_WEEK = "last-week", "this-week"
_LAST_WEEKS_ANSWERS = ("exact inverse-probability", "decimal decimal", "exact two-digits")
_PRACTICE = ("diagnostic-test", "bayes-rule-proof", "week-03", "gamma-poisson", "gamma-poisson-proof", "normal-proof")


def _rounded(instance: Instance, place: int, digits: int, times: int = 1) -> str:
    return significant(evaluate(instance.key(place).tree, {}) * times, digits)


def _digits(instance: Instance, place: int) -> int:
    return instance.variant.digits.get(place, USUAL)


def _with_a_slip(proof: str) -> str:
    first, second, *rest = proof.split("\n")
    return "\n".join([first, second.replace("exp(-", "exp(", 1), *rest])


_MANNERS: dict[str, Callable[[Instance, int, str], str]] = {
    "exact": lambda instance, place, key: key,
    "blank": lambda instance, place, key: "",
    "decimal": lambda instance, place, key: _rounded(instance, place, _digits(instance, place)),
    "two-digits": lambda instance, place, key: _rounded(instance, place, 2),
    "doubled": lambda instance, place, key: _rounded(instance, place, 3, 2),
    "percent": lambda instance, place, key: _rounded(instance, place, _digits(instance, place), 100) + "%",
    "latex": lambda instance, place, key: f"${to_latex(instance.key(place).tree)}$",
    "chain": lambda instance, place, key: f"{key} ≈ {_rounded(instance, place, 2)}",
    "hedged": lambda instance, place, key: f"{key} or {_rounded(instance, place, 2, 2)}",
    "other": lambda instance, place, key: LETTERS[key == "A"],
    "slip": lambda instance, place, key: _with_a_slip(key),
    "setup": lambda instance, place, key: key.split("\n")[0],
    "bluff": lambda instance, place, key: key.split("\n")[-1],
}


def _row(issued: Issued, student: Student, manners: list[str]) -> list[str]:
    instances, row = issued.instances(student), [student.id]
    for item, manner in zip(issued.items.values(), manners, strict=True):
        instance = instances[item.question]
        key = instance.variant.keys[item.place]
        if manner == "follows":
            row.append(f"{row[-2]}/({row[-2]} + {row[-1]})")
        elif manner in _MANNERS:
            row.append(_MANNERS[manner](instance, item.place, key))
        else:
            slip = next((value for code, value in instance.mistaken_values(item.place) if code == manner), None)
            row.append(to_text(as_typed(slip, _digits(instance, item.place))) if slip else key)
    return row


def _answer(root: Path, actor: Actor, plans: Iterable[list[str]]) -> Marked:
    issued = load_issued(Folder(root))
    rows = [_row(issued, student, manners) for student, manners in zip(issued.enrolled, plans, strict=False)]
    files.write(root / "answers.csv", as_csv([["student_id", *issued.items], *rows]))
    return grade(root, actor, Grading([root / "answers.csv"]))


def _issue_online(root: Path, actor: Actor, language: str, title: str, problems: list[str], due_in_days: int) -> None:
    if not Folder(root).settings.exists():
        init(root, problems, language, f"{_SEED}-{root.name}", title=title)
    due = f"{datetime.now().astimezone() + timedelta(days=due_in_days):%Y-%m-%d 23:59%z}"
    generate(
        root, actor, Generating(root.parent / "roster.csv", formats=["html"]), lambda _: {"due": due, "online": True}
    )


def _put_online(root: Path, actor: Actor, language: str) -> None:
    """The folder is then a course too, which holds two more assignments."""
    with speaking(language):
        titles = tr("Last week's homework"), tr("This week's homework")
    _issue_online(root / _LAST_WEEK, actor, language, titles[0], ["diagnostic-test"], -2)
    _answer(root / _LAST_WEEK, actor, cycle(map(str.split, _LAST_WEEKS_ANSWERS)))
    release(root / _LAST_WEEK, actor)
    problems = ["gamma-poisson", "likelihood-not-distribution", "gamma-poisson-proof"]
    _issue_online(root / _THIS_WEEK, actor, language, titles[1], problems, 14)
    if not (settings := CourseFolder(root).settings).exists():
        yaml_editing.change(settings, CourseSettings, {"practice": _PRACTICE, "not_counted": [_LAST_WEEK, _THIS_WEEK]})


def demo(root: Path, actor: Actor, language: str = "en") -> tuple[Generated, Marked, str]:
    """Returns the id of a student whose pages are worth a look too."""
    folder, plans = Folder(root), [line.split() for line in _CLASS.strip().splitlines()]
    if folder.issued.is_file() and (issued := load_issued(folder)).seed == _SEED:
        if issued.language != language:
            raise GraderError(tr("{path}: this holds a demo in another language. Name a new folder.", path=root))
    elif root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise GraderError(
            tr("{path}: this is already in use. Name a new folder, as in `grader demo my-demo`.", path=root)
        )
    else:
        init(root, language=language, seed=_SEED)
    name = messages(language)["sample-student"]
    roster = [[f"2027{n:04}", name.format(number=n), f"sample{n}@example.com"] for n in range(1, len(plans) + 1)]
    files.write(root / "roster.csv", as_csv([["student_id", "name", "email"], *roster]))
    generated = generate(root, actor, Generating(root / "roster.csv"))
    marked = _answer(root, actor, plans)
    _put_online(root, actor, language)
    return generated, marked, roster[2][0]
