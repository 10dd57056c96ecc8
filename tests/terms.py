"""A course whose marks a test chooses."""

import shutil

import openpyxl

from grader.services.actor import Actor
from grader.services.deciding import override
from tests.support import DOUBLING, ROSTER, Homework, run, write_csv


class Course:
    def __init__(self, root):
        self.root = root
        self.out = root.parent / "term.xlsx"
        root.mkdir()
        (root / "own.yaml").write_text(DOUBLING)

    def start(self, name, out_of=10, settings=""):
        """All its points are on item 1a."""
        (self.root / name).mkdir()
        shutil.copy(self.root / "own.yaml", self.root / name)
        text = f"title: {name}\nseed: a-test-seed\nproblems: [own.yaml]\npoints: {{1a: {out_of}, 1b: 0}}\n{settings}\n"
        (self.root / name / "assignment.yaml").write_text(text + "timezone: Asia/Seoul\n", "utf-8")
        return Homework(self.root / name)

    def add(self, name, marks, out_of=10, roster=ROSTER, settings=""):
        hw = self.start(name, out_of, settings)
        hw.enrol(roster)
        for student, points in marks.items():
            override(hw.root, Actor("sample marker"), student, "1a", str(points), "")
        return hw

    def set(self, text):
        (self.root / "course.yaml").write_text(text, "utf-8")

    def scores(self, rows, name="scores.csv", **options):
        return write_csv(self.root / name, rows, **options)

    def sheet(self, name):
        header, *rows = openpyxl.load_workbook(self.out)[name].values
        return [dict(zip(header, row, strict=True)) for row in rows]

    def term(self):
        """The rows by student. `said` then has the notes."""
        self.said = run("term", self.root, "--out", self.out).stderr
        return {row["student_id"]: row for row in self.sheet("term")}

    def column(self, heading):
        return {student: row[heading] for student, row in self.term().items()}

    def refusal(self):
        return run("term", self.root, "--out", self.out, status=1).stderr
