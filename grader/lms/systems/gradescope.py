"""A Gradescope autograder: the product and one assignment, in a zip."""

import json
from importlib.metadata import requires

import yaml

from grader.course import stored
from grader.course.gradebook import Gradebook, Record
from grader.errors import GraderError, naming
from grader.language import remedy, tr
from grader.lms.system import Export, Request, System
from grader.lms.upload import zipped
from grader.render.feedback_text import text_for_student
from grader.render.words import messages
from grader.resources import PACKAGE, TEMPLATES

_NO_SEED = "withheld"
_WRONG_FILE = ("other-assignment", "damaged-file")  # said at once, while the student can still upload another


def _package() -> dict[str, bytes]:
    """The running product itself, so that Gradescope marks exactly as it does."""
    code = {
        f"grader/{path.relative_to(PACKAGE).as_posix()}": path
        for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.lark")])
    }
    words = {f"grader/templates/messages/{path.name}": path for path in sorted(TEMPLATES.glob("messages/*.yaml"))}
    return {name: path.read_bytes() for name, path in (code | words).items()}


def export(request: Request) -> Export:
    issued = request.issued
    if not any(student.email for student in issued.enrolled):
        raise GraderError(
            remedy(
                command=tr(
                    "Gradescope knows students by email. Add an email column to the roster, and generate again."
                ),
                page=tr(
                    "Gradescope knows students by email. Add an email column to the roster, and drop it on the Set up "
                    "tab."
                ),
            )
        )
    settings = {"title": issued.title, "seed": _NO_SEED, "problems": [one.source for one in issued.questions]}
    needed = [line for line in requires("bayes-grader") or [] if "extra ==" not in line]
    entries: dict[str, str | bytes] = {
        name: (TEMPLATES / "lms" / f"gradescope-{name}").read_text("utf-8") for name in ("setup.sh", "run_autograder")
    }
    entries |= {
        "requirements.txt": "\n".join(needed) + "\n",
        "assignment/assignment.yaml": yaml.safe_dump(settings),
        "assignment/issued.json": stored.as_json(issued.model_copy(update={"seed": _NO_SEED})),
    }
    no_email = [student.id for student in issued.enrolled if not student.email]
    return Export(
        zipped(entries | _package()),
        [
            tr("Create a Programming Assignment with manual grading enabled, and upload this zip as its autograder."),
            tr("Add a manually graded question to its outline. Items headed 'review' get their points there."),
            tr("Students upload the answer file that their sheet saves. Marks show once you publish grades."),
            tr("Mark the items in review before you publish. Export again after adding a student."),
        ],
        naming(tr("These have no email, so cannot be matched"), no_email),
    )


def results(book: Gradebook, record: Record) -> str:
    """results.json. Until grades are published a student sees only what was received, so guessing does not pay."""
    words = messages(book.issued.language)
    held = (mark for mark in record.marks.values() if mark.verdict.reason in _WRONG_FILE)
    faults = list(dict.fromkeys(text_for_student(book, record, mark) for mark in held))
    answers = [f"{label}: {mark.answer or words['statuses']['blank']}" for label, mark in record.marks.items()]
    received = "\n".join(faults + answers)
    tests = [
        {
            "name": f"{label} (review)" if mark.points is None else label,
            "output": text_for_student(book, record, mark),
            "output_format": "text",
            "visibility": "after_published",
            "max_score": float(mark.out_of),
            **({} if mark.points is None else {"score": float(mark.points)}),
        }
        for label, mark in record.marks.items()
    ]
    return json.dumps({"score": float(record.total), "output": received, "output_format": "text", "tests": tests})


SYSTEM = System({"gradescope": export})
