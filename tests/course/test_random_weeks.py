"""Random weeks through the command line, against a plain account of who should have what."""

import json
import os
import random
import shutil
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest

from tests.support import ROSTER, Homework, run, typed, write_csv

WEEKS = int(os.environ.get("WEEKS", 8))
STEPS, ITEMS = 24, ("1a", "1b")
START, DUE = datetime(2025, 4, 1), datetime(2025, 4, 4, 23, 59)


@dataclass
class Person:
    id: str
    name: str
    email: str
    key: dict
    enrolled: bool = True
    answers: dict = field(default_factory=lambda: {item: [] for item in ITEMS})  # (text, is late), oldest first
    marks: dict = field(default_factory=lambda: {item: {} for item in ITEMS})  # by the text marked; None in dispute

    def counted(self, item):
        given = self.answers[item]
        return ([one for one in given if not one[1]] or given or [("", False)])[-1]

    def grade(self, item):
        """As grades.csv has it: blank while a person must decide."""
        (text, is_late), marks = self.counted(item), self.marks[item]
        if text in marks:
            return marks[text] or ""
        if text and marks:
            return ""
        return "0" if text != self.key[item] else "0.5" if is_late else "1"


class Week:
    def __init__(self, hw, seed):
        self.hw, self.random, self.now = hw, random.Random(seed), START
        self.people = [Person(*row, hw.key[row[0]]) for row in ROSTER]
        self.files, self.rows, self.responses = {}, {}, []
        hw.settle(f"due: {DUE:%Y-%m-%d %H:%M}\ntimezone: UTC\nlate_penalty: {{flat: 50%}}")

    def someone(self):
        return self.random.choice([person for person in self.people if person.enrolled])

    def answers_of(self, person):
        return {item: self.random.choice([person.key[item], "1"]) for item in ITEMS}

    def count(self, person, answers):
        for item, text in answers.items():
            person.answers[item].append((text, self.now > DUE))

    def grade(self, name):
        if (self.hw.beside / name).exists():
            run("grade", self.hw.root, self.hw.beside / name, "--submitted", f"{self.now:%Y-%m-%d %H:%M}")

    def save_a_file(self):
        person = self.someone()
        name, earlier = self.files.get(person.email, (f"{person.id}.txt", None))
        answers = self.answers_of(person)
        self.count(person, answers if answers != earlier else {})
        self.files[person.email] = name, answers
        (self.hw.beside / "inbox").mkdir(exist_ok=True)
        (self.hw.beside / "inbox" / name).write_text(typed(answers))
        self.grade("inbox")

    def type_a_row(self):
        person = self.someone()
        answers, earlier = self.answers_of(person), self.rows.get(person.email, {})
        self.count(person, {item: text for item, text in answers.items() if earlier.get(item) != text})
        self.rows[person.email] = answers
        rows = [[email, *row.values()] for email, row in self.rows.items()]
        write_csv(self.hw.beside / "paper.csv", [["email", *ITEMS], *rows])
        if answers != earlier:
            self.grade("paper.csv")

    def respond(self, email, typed_id, answers):
        self.responses.append([f"{self.now:%Y/%m/%d %H:%M}", email, typed_id, *answers.values()])
        write_csv(self.hw.beside / "form.csv", [["Timestamp", "Email", "Student ID", *ITEMS], *self.responses])
        self.grade("form.csv")

    def fill_in_the_form(self):
        person = self.someone()
        answers = self.answers_of(person)
        self.count(person, answers)
        self.respond(person.email, self.someone().id, answers)

    def pose_as_someone(self):
        victim = self.someone()
        if victim.answers["1a"]:
            self.respond("unlisted@example.com", victim.id, dict.fromkeys(ITEMS, "3"))
        content = {"student_id": victim.id, "answers": dict.fromkeys(ITEMS, "4")}
        other = next(person for person in self.people if person is not victim)
        self.hw.inbox({f"{other.id}-answers.json": json.dumps(content)}, "stray")

    def grade_again(self):
        self.grade(self.random.choice(["inbox", "form.csv", *["paper.csv"] * (len(self.rows) > 1)]))

    def roster(self):
        return [[person.id, person.name, person.email] for person in self.people if person.enrolled]

    def change_the_roster(self):
        person = self.random.choice(self.people[2:] if (leaves := self.random.random() < 0.5) else self.people)
        if leaves:
            person.enrolled = not person.enrolled
        elif person.enrolled:
            person.id = f"9{person.id}"
        self.hw.enrol(self.roster())

    def swap_two_ids(self):
        first, second, *rest = self.roster()
        self.hw.enrol([[second[0], *first[1:]], [first[0], *second[1:]], *rest], status=1)

    def mark_in_two_copies(self):
        copy = Homework(shutil.copytree(self.hw.root, self.hw.beside / "copy"))
        given = {}
        for folder in (self.hw, copy):
            person, item, points = self.someone(), self.random.choice(ITEMS), self.random.choice(["0.25", "0.75"])
            run("override", folder.root, person.id, item, points)
            is_disputed = given.setdefault((person.email, item), points) != points
            person.marks[item][person.counted(item)[0]] = None if is_disputed else points
        shutil.copytree(copy.root / "submissions", self.hw.root / "submissions", dirs_exist_ok=True)
        shutil.rmtree(copy.root)

    def think_again(self):
        """Steps of every kind, all taken back."""
        person, item, root = self.someone(), self.random.choice(ITEMS), self.hw.root
        steps = [
            ("override", root, person.id, item, "--comment", "A slip"),
            ("rubric", "change", root, item, "A slip", "--points", "0.5"),
            ("type-in", root, person.id, item, self.random.choice([person.key[item], "1", "--nothing"])),
            ("override", root, "--table", self.hw.table({person.id: dict.fromkeys(ITEMS, "0.1")}, "marks.csv")),
        ]
        steps = [("rubric", "add", root, item, "A slip", "0.25"), *self.random.sample(steps, 2)]
        for step in [*steps, *[("undo", root)] * len(steps)]:
            run(*step, "--by", "a hesitant marker")

    def step(self):
        self.now += timedelta(hours=5)
        handing_in = [self.save_a_file, self.type_a_row, self.fill_in_the_form]
        others = [self.pose_as_someone, self.grade_again, self.change_the_roster, self.swap_two_ids, self.think_again]
        action = self.random.choice([*handing_in * 3, *others, self.grade_again, self.mark_in_two_copies])
        action()
        return action.__name__


@pytest.mark.parametrize("seed", range(WEEKS))
def test_a_random_week(small, seed, monkeypatch):
    monkeypatch.setattr("grader.services.results_folder._write_pages", lambda *_: None)  # they are slow
    week, done = Week(small, seed), []
    for _ in range(STEPS):
        done.append(week.step())
        run("grade", small.root)
        enrolled = [person for person in week.people if person.enrolled]
        assert small.key == {person.id: person.key for person in enrolled}, done
        grades = {who: [row[item] for item in ITEMS] for who, row in small.grades.items()}
        assert grades == {person.id: list(map(person.grade, ITEMS)) for person in enrolled}, done
