"""What a Gradescope export runs for each upload."""

import json
from pathlib import Path

from grader import files
from grader.course.events import Intake
from grader.lms.intake import files_in
from grader.lms.student_files import read_work
from grader.lms.systems import gradescope
from grader.lms.upload import Upload
from grader.render.words import messages
from grader.services.actor import Actor
from grader.services.assignment import Assignment


def autograde(root: Path) -> None:
    """In Gradescope's folder layout. The account that uploaded the files decides whose numbers they answer."""
    assignment = Assignment.load(root / "source" / "assignment")
    issued = assignment.issued
    emails = [user["email"] for user in json.loads(files.read_bytes(root / "submission_metadata.json"))["users"]]
    student = issued.directory.find(*emails)
    if student is None or not student.enrolled:
        message = messages(issued.language)["feedback"]["not-on-roster"].format(email=", ".join(emails))
        text = json.dumps({"score": 0, "output": message, "output_format": "text"})
    else:
        uploads = (Upload(path.name, files.read_bytes(path)) for path in files_in(root / "submission"))
        works = [read_work(upload, issued).model_copy(update={"account": student.id}) for upload in uploads]
        event = assignment.event(Actor("Gradescope"), [Intake(name="upload", digest="", works=works)])
        book = assignment.book(event, [student])
        text = gradescope.results(book, book.records[0])
    files.write(root / "results" / "results.json", text)
