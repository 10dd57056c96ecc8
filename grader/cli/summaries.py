"""What a run did, in lines for the terminal."""

from collections.abc import Iterable
from itertools import groupby

from grader.cli.console import note, say
from grader.course.gradebook import points_text
from grader.errors import GraderError, naming, some_of
from grader.language import tr, tr_n
from grader.services.generating import Generated
from grader.services.grading import SelfTest
from grader.services.marked import MarkChange, Marked
from grader.services.outcome import counted


def issued_line(generated: Generated) -> str:
    return (
        f"Issued {counted(generated.new_sheets, 'new sheet')}; the roster has {counted(generated.students, 'student')}."
    )


def _changes_by_student(changes: Iterable[MarkChange]) -> list[str]:
    return [
        f"  {student}  " + ", ".join(f"{one.item}: {one.before or 'none'} -> {one.after or 'none'}" for one in own)
        for student, own in groupby(changes, lambda change: change.student)
    ]


def standing(marked: Marked) -> list[str]:
    changed = _changes_by_student(change for change in marked.changes if not change.is_a_first_mark)
    lines = [f"Marks changed for {counted(len(changed), 'student')}:", *changed] if changed else []
    lines.append(f"{marked.handed_in} of {counted(marked.students, 'student')} handed in work.")
    if marked.waiting:
        lines.append(f"Waiting for a person: {counted(marked.waiting, 'answer')}. Settle them with `grader review`.")
    if students := some_of(marked.to_look_at, 10):
        lines.append(
            tr("Sent a file after their answers: {students}. Look at it with `grader review`.", students=students)
        )
    if marked.held:
        lines.append(f"Held, and counted for nobody: {len(marked.held)}. `grader grade` names each.")
    if marked.marker_failures:
        failures = counted(marked.marker_failures, "answer")
        lines.append(f"The marker failed on {failures}. Please report the traceback shown above.")
    return lines


def note_held_work(marked: Marked) -> None:
    for held in marked.held:
        advice = tr("It is kept, but not marked. To count it: grader assign DIR {code} STUDENT", code=held.code)
        note([f"{held.where}: {held.why} {advice}"])


def _end(marked: Marked) -> None:
    """The class was marked, but a script must still learn that a file was at fault."""
    if marked.refused:
        raise GraderError(
            "\n".join(
                [
                    *marked.refused,
                    tr_n(
                        "Not taken in: {count} file. All else was.",
                        "Not taken in: {count} files. All else was.",
                        len(marked.refused),
                    ),
                ]
            )
        )


def report_marked(marked: Marked, first: str = "") -> None:
    note(marked.notices)
    if waiting := some_of(marked.withheld, 10):
        note(
            [
                tr(
                    "No solutions yet for {students}, whose deadline or version is open. Run `grader grade` after it.",
                    students=waiting,
                )
            ]
        )
    results = marked.folder.results
    for line in filter(
        None, [first, *standing(marked), f"Grades: {results / 'grades.csv'}", f"Report: {results / 'report.html'}"]
    ):
        say(line)
    _end(marked)


def report_dry_run(marked: Marked) -> None:
    note(marked.notices)
    changed = _changes_by_student(marked.changes)
    say("\n".join([f"Marks would change for {counted(len(changed), 'student')}. Nothing was written.", *changed]))
    _end(marked)


def report_decided(marked: Marked, is_a_dry_run: bool) -> None:
    (report_dry_run if is_a_dry_run else report_marked)(marked)


def report_self_test(test: SelfTest) -> None:
    note(naming(tr("The key has no answer where a person marks"), test.manual_items))
    for record in test.records:
        say(f"{record.student.id}  {points_text(record.total)} / {points_text(record.out_of)}")
    full = sum(record.total == record.out_of for record in test.records)
    say(f"Self-test: {full} of {len(test.records)} have full marks. Nothing was stored.")
