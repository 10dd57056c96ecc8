"""Which assignment and sheet an answer file belongs to, and what the file is called."""

import re
import unicodedata

from grader.bank import dealing
from grader.course.folder import Folder
from grader.course.issued import Issued, Question
from grader.course.settings import Settings
from grader.course.students import Student
from grader.errors import GraderError
from grader.files import safe_name
from grader.language import remedy, tr

_TITLE_IN_NAME = 40  # characters
_ASSIGNMENT_IN_NAME = re.compile(r"(?<=-answers)-[\w-]*-[0-9a-f]{4}(?![^\W_])")


def _code(*parts: object) -> str:
    return f"{dealing.digest(*parts):024x}"[:12]


def assignment_id(folder: Folder, settings: Settings, questions: list[Question]) -> str:
    """Two folders may have one seed and one title, but not one place. Starting again gives a new id too."""
    problems = (question.problem.model_dump_json(include={"id", "params", "where"}) for question in questions)
    earlier = (path.name for path in folder.earlier_issues())
    return _code(settings.seed, "assignment", ascii(str(folder.root.resolve())), settings.title, *problems, *earlier)


def sheet_code(issued: Issued, student: Student) -> str:
    """Stands for the student's numbers in this assignment. It outlasts new wording, keys, names and titles.

    The first title is in it because version 0.1.0 gave two assignments with one seed the same id.
    """
    return _code(issued.id, issued.titles[0], *student.variants)


def in_this_folder(issued: Issued, folder: Folder, title: str) -> Issued:
    """With today's title and folder name. Both being new is the sign of a copy that is meant as another assignment."""
    name = unicodedata.normalize("NFC", folder.root.resolve().name.encode("utf-8", "replace").decode())
    if title != issued.title and issued.folder_name not in ("", name):
        raise GraderError(
            remedy(
                command=tr(
                    "{root}: this was issued as '{title}' in a folder named {name}, and would share that assignment's "
                    "numbers and answer files. To make it another assignment: grader generate {root} --start-again. "
                    "If it is the same one, run `grader generate` once with the earlier title, and then change the "
                    "title.",
                    root=folder.root,
                    title=issued.title,
                    name=issued.folder_name,
                ),
                page=tr(
                    "{root}: this was issued as '{title}' in a folder named {name}, and would share that assignment's "
                    "numbers and answer files. To make it another assignment, start again on the Set up tab. If it "
                    "is the same one, issue it once with the earlier title, and then change the title.",
                    root=folder.root,
                    title=issued.title,
                    name=issued.folder_name,
                ),
            )
        )
    return issued.retitled(title).changed(folder_name=name)


def answer_file_name(issued: Issued, student: Student) -> str:
    """The start of the id tells apart two assignments with one title."""
    title = "-".join(re.findall(r"[^\W_]+", issued.title))[:_TITLE_IN_NAME].rstrip("-")
    return f"{safe_name(student.id)}-answers-{title}-{issued.id[:4]}.json"


def without_assignment(file_name: str) -> str:
    """A course number or a name in the title says nothing of whose the file is."""
    return _ASSIGNMENT_IN_NAME.sub("", file_name) if file_name.lower().endswith(".json") else file_name
