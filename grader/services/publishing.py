"""Write what can be rebuilt: sheets/ and key/."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader import files, parallel
from grader.course.folder import Folder
from grader.course.issued import Issued
from grader.course.spreadsheets import as_csv, as_xlsx
from grader.course.students import Student
from grader.language import tr
from grader.render import sheet, solved
from grader.render.keys import key_as_an_answer
from grader.render.markup import typeset_all
from grader.render.statement import statement

FORMATS = ("pdf", "html")
TARGETS = {"pdf": "typst", "html": "html"}  # what each format's text is converted to


def solution_path(folder: Folder, student: Student) -> Path:
    return folder.key / "solutions" / f"{files.safe_name(student.id)}.html"


@dataclass(frozen=True)
class Papers:
    """What one student still lacks, ready for a worker to typeset."""

    sheets: dict[Path, sheet.Content]
    solution: Path | None
    title: str
    student: Student
    language: str
    entries: list[solved.Entry]
    html: dict[str, str]

    def rendered(self) -> dict[Path, str | bytes]:
        found: dict[Path, str | bytes] = {
            path: sheet.as_pdf(content) if path.suffix == ".pdf" else sheet.as_html(content)
            for path, content in self.sheets.items()
        }
        if self.solution:
            found[self.solution] = solved.as_html(
                self.title, self.entries, self.language, self.html.__getitem__, self.student
            )
        return found


def _write_papers(papers: Papers) -> None:
    for path, content in papers.rendered().items():
        files.write(path, content)


def missing_papers(
    folder: Folder, issued: Issued, formats: Collection[str], due: str, stale: Collection[Path]
) -> list[Papers]:
    """A sheet that exists is never written again: it may be in a student's hands."""

    def is_needed(path: Path) -> bool:
        return path in stale or not path.exists()

    language = issued.language
    wanted = [(s, [form for form in formats if is_needed(folder.sheet(s.id, form))]) for s in issued.enrolled]
    wanted = [(student, forms) for student, forms in wanted if forms or is_needed(solution_path(folder, student))]
    worded = [[statement(instance, language) for instance in issued.instances(student)] for student, _ in wanted]
    every = [one for statements in worded for one in statements]
    typeset = {"html": typeset_all(every, language, "html")}
    typeset["pdf"] = typeset_all(every, language, "typst") if "pdf" in formats else {}
    found = []
    for (student, forms), statements in zip(wanted, worded, strict=True):
        own = sheet.Sheet(issued, student, statements, due)
        pairs = enumerate(zip(issued.instances(student), statements, strict=True))
        found.append(
            Papers(
                {
                    folder.sheet(student.id, form): own.content(typeset[form].__getitem__, TARGETS[form])
                    for form in forms
                },
                path if is_needed(path := solution_path(folder, student)) else None,
                issued.title,
                student,
                language,
                [solved.Entry("", instance, one, n, issued.questions[n].points) for n, (instance, one) in pairs],
                {text: typeset["html"][text] for one in statements for text in one.texts()},
            )
        )
    return found


def _keys_of(issued: Issued, student: Student) -> list[str]:
    pairs = (zip(instance.problem.parts, instance.variant.keys, strict=True) for instance in issued.instances(student))
    return [key_as_an_answer(part, key) for own in pairs for part, key in own]


def _write_key_by_version(folder: Folder, issued: Issued) -> None:
    holders, language, place = list(map(issued.holder_of, issued.versions)), issued.language, folder.key_by_version
    for holder in holders:
        entries = [
            solved.Entry("", instance, statement(instance, language), number, issued.questions[number].points)
            for number, instance in enumerate(issued.instances(holder))
        ]
        html = typeset_all((entry.statement for entry in entries), language, "html")
        files.write(
            place / f"{holder.version}.html", solved.as_html(issued.title, entries, language, html.__getitem__, holder)
        )
    keys = [[holder.version, *_keys_of(issued, holder)] for holder in holders]
    files.write(place / "key.csv", as_csv([["version", *issued.items], *keys]))
    students = [[student.id, student.name, student.version] for student in issued.enrolled]
    files.write(place / "students.csv", as_csv([["student_id", "name", "version"], *students]))


def write_key(folder: Folder, issued: Issued, papers: list[Papers]) -> None:
    for _ in parallel.each(_write_papers, papers, tr("Typesetting")):
        pass
    rows = [[student.id, *_keys_of(issued, student)] for student in issued.enrolled]
    files.write(folder.key_table, as_csv([["student_id", *issued.items], *rows]))
    if issued.versions:
        _write_key_by_version(folder, issued)


def write_for_paper(folder: Folder, issued: Issued) -> None:
    """all.pdf, and the table for typing in what comes back, in the same order."""
    paths = [folder.sheet(student.id, "pdf") for student in issued.enrolled]
    if all(map(Path.exists, paths)):
        parallel.stop_workers()  # joining takes the most memory of anything
        with files.writing(folder.all_sheets) as file:
            sheet.join_pdfs(paths, file)
    rows = [[student.id, student.name, *[""] * len(issued.items)] for student in issued.enrolled]
    files.write(folder.entry, as_xlsx({"answers": [["student_id", "name", *issued.items], *rows]}))
