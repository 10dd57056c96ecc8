"""Driving the product as a user does."""

import csv
import io
import json
import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path

import openpyxl
from click.testing import CliRunner

from grader.cli import cli

PROJECT = Path(__file__).parent.parent
ANSWER_KINDS = ["tables.jsonl", "odds-and-summaries.jsonl", "kernels.jsonl", "laws.jsonl", "kinds-mixed.jsonl"]
ITEMS = ["1a", "1b", "1c", "2", "3", "4a", "4b", "5"]
ROSTER = [[f"0{n}001", f"Sample Student {n}", f"sample{n}@example.com"] for n in range(1, 5)]
A, B, C, D = (row[0] for row in ROSTER)
DOUBLING = """id: doubling
params: {k: 100..400}
text: Take {{ k }}.
parts:
  - {key: 2*k, text: Double it., solution: Add it to itself.}
  - {key: 3*k, text: Treble it.}
"""


def run(*arguments, status=0, typed=None):
    result = CliRunner().invoke(cli, list(map(str, arguments)), input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def refusal(*arguments):
    return run(*arguments, status=1).stderr


def write_csv(path, rows, encoding="utf-8", **options):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **options).writerows(rows)
    return path


def write_workbook(path, *sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def write_zip(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def read_csv(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def read_zip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.name not in (".lock", ".cache.sqlite"))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def cases(name):
    lines = (PROJECT / "tests" / "cases" / name).read_text("utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def typed(answers):
    return "".join(f"{item}: {answer}\n" for item, answer in answers.items())


class Homework:
    def __init__(self, root):
        self.root = root
        self.beside = root.parent

    @classmethod
    def issue(cls, root, *options, roster=ROSTER, formats="html"):
        run("init", root, "--seed", "a-test-seed", *options)
        cls(root).enrol(roster, formats)
        return cls(root)

    def enrol(self, roster, formats="html", *options, status=0):
        path = write_csv(self.beside / "roster.csv", [["student_id", "name", "email"], *roster])
        return run("generate", self.root, "--roster", path, "--format", formats, *options, status=status)

    @property
    def issued(self):
        return json.loads((self.root / "issued.json").read_text("utf-8"))

    @property
    def key(self):
        return {row.pop("student_id"): row for row in read_csv(self.root / "key" / "key.csv")}

    @property
    def grades(self):
        return {row["student_id"]: row for row in read_csv(self.root / "results" / "grades.csv")}

    @property
    def totals(self):
        return {student: float(row["total"] or "nan") for student, row in self.grades.items()}

    def answer(self, student, item):
        rows = read_csv(self.root / "results" / "answers.csv")
        return next(row for row in rows if (row["student_id"], row["item"]) == (student, item))

    def page(self, student):
        return (self.root / "results" / "feedback" / f"{student}.html").read_text("utf-8")

    def table(self, work, name="work.csv"):
        items = list(next(iter(self.key.values())))
        rows = [[student, *(answers.get(item, "") for item in items)] for student, answers in work.items()]
        return write_csv(self.beside / name, [["student_id", *items], *rows])

    def grade(self, work, *options, name="work.csv"):
        return run("grade", self.root, self.table(work, name), *options)

    def inbox(self, files, name="inbox", *options):
        for file, content in files.items():
            path = self.beside / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("grade", self.root, self.beside / name, *options)

    def answer_file(self, student, **changes):
        content = {"format": 1, "assignment": self.issued["id"], "student_id": student, "answers": self.key[student]}
        return json.dumps(content | changes)

    def settle(self, text):
        with (self.root / "assignment.yaml").open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    def export(self, target, name, *options):
        result = run("export", self.root, "--to", target, "--out", self.beside / name, *options)
        return self.beside / name, result


@contextmanager
def synced(hw):
    """A copy of the folder on another computer. Afterwards its log is put with this one's."""
    copy = Homework(shutil.copytree(hw.root, hw.beside / "copy"))
    yield copy
    shutil.copytree(copy.root / "submissions", hw.root / "submissions", dirs_exist_ok=True)
    shutil.rmtree(copy.root)
    run("grade", hw.root)
