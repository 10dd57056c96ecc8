"""Random steps on one folder, by the desk and by the command line. What the desk keeps in memory must stay true."""

import json
import os
import random
import shutil

import pytest
from click.testing import CliRunner

from grader.cli import cli
from grader.language import reader
from grader.services import grid
from grader.services.assignment import Assignment
from grader.services.catching_up import write_between_changes
from grader.services.kept_open import current_book
from tests.desks import ORIGIN
from tests.support import ROSTER, A, B, C, Homework, run, snapshot
from tests.web.test_marking import Marker

SEEDS, STEPS = int(os.environ.get("SEEDS", 3)), 40
HW = "/assignments/hw"
ITEMS = ("1a", "1b", "1c")
ANSWERS = ("9", "5", "9/14", "9 or 5 or 9/14", "9 or 5 or 9/14", "9 or 5 or 9/14", "see overleaf")
POINTS = ("0", "0.5", "1")
ON_TIME, LATE = "2025-04-01 10:00", "2025-04-05 10:00"


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    """Everyone has the same numbers, so that answers are often equal, and 1c follows from the other two."""
    (root := tmp_path_factory.mktemp("course") / "hw").mkdir()
    hw = Homework(root)
    hw.settle("seed: s\nproblems: [{use: '10.1', variant: textbook}]")
    hw.settle("due: 2025-04-04\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    hw.enrol(ROSTER)
    return root


class Players:
    """Any step may be refused, as when there is nothing to take back. None may crash."""

    def __init__(self, hw, visitor, seed):
        self.hw, self.visitor, self.pick = hw, visitor, random.Random(seed).choice
        self.files, self.steps_on_screen = [], ["0"]

    def _cell(self):
        return self.pick([A, B, C]), self.pick(ITEMS)

    def _command(self, name, *arguments, typed=None):
        arguments = [*name.split(), *map(str, [self.hw.root, *arguments])]
        assert CliRunner().invoke(cli, arguments, input=typed, catch_exceptions=False).exit_code in (0, 1)

    def _post(self, address, fields):
        headers = {"Origin": ORIGIN, "Accept": "application/json"}
        response = self.visitor.client.post(f"{HW}/{address}", base_url=ORIGIN, data=fields, headers=headers)
        assert response.status_code in (200, 422), response.text
        if "ask" in response.json:
            return self._post(address, fields | {"confirmed": response.json["confirmed"]})
        return response.json

    def _on_screen(self, action, **fields):
        """At a case that waits, or at any answer."""
        student, item = self._cell()
        view = Marker(self.visitor, self.hw, **self.pick([{}, {"student": student, "item": item}])).view
        if view["stop"]:
            reply = self._post(f"marking/{action}", view["way"] | view["stop"] | {"seen": view["seen"]} | fields)
            self.steps_on_screen += filter(None, [reply.get("step")])

    def hand_in(self):
        student, item = self._cell()
        name, time = f"{len(self.files)}", self.pick([ON_TIME, ON_TIME, LATE])
        if self.pick([True, True, False]):
            path = self.hw.table({one: {item: self.pick(ANSWERS)} for one in (student, self._cell()[0])}, f"{name}.csv")
        else:
            (path := self.hw.beside / f"{student}-{name}.jpg").write_bytes(b"\xff\xd8\xff" + name.encode())
        self.files.append(path)
        if self.pick([True, False]):
            self._command("grade", path, "--submitted", time)
        else:
            self.visitor.post(f"{HW}/work", {"files": path, "submitted": time})

    def at_the_terminal(self):
        student, item = self._cell()
        self._command(
            *self.pick(
                [
                    ("override", student, item, self.pick(POINTS)),
                    ("override", student, item, self.pick(POINTS), "--equal-too"),
                    ("override", student, item, "--comment", "1"),
                    ("override", student, item, "--take-back"),
                    (
                        "type-in",
                        student,
                        item,
                        self.pick(ANSWERS),
                        "--from",
                        self.pick(["earlier", self.files[-1].name]),
                    ),
                    ("type-in", student, item, "--take-back"),
                    ("rubric change", item, "1", "--points", self.pick(POINTS)),
                    ("undo", "--by", self.visitor.desk.actor.name),
                    ("undo",),
                    ("void", item, *self.pick([[], ["--restore"], ["--restore"]])),
                    ("withdraw", self.pick(self.files).name),
                    ("release", *self.pick([[], ["--withhold"]])),
                ]
            )
        )

    def review(self):
        self._command("review", typed=self.pick(["f\n", "c\n1\n\n", "z\nu\nh\n", "n\nA note.\nh\n", "s\nz\n"]))

    def mark_on_screen(self):
        self._on_screen("mark", points=self.pick(POINTS), **self.pick([{}, {}, {"alone": ""}, {"note": "A note."}]))

    def otherwise_on_screen(self):
        action, fields = self.pick(
            [
                ("type-in", {"answer": self.pick(ANSWERS), "from": "earlier"}),
                ("take-back", {"what": self.pick(["mark", "answer"])}),
                ("undo", {"step": self.steps_on_screen[-1]}),
                ("comment", {"name": "1", "worth": self.pick(POINTS)}),
                ("seen", {}),
            ]
        )
        self._on_screen(action, **fields)

    def on_another_tab(self):
        record, item = self.pick(current_book(self.hw.root).records), self.pick(ITEMS)
        student, seen = record.student.id, grid.stamp(record.marks[item])
        cell = {"student": student, "item": item, "points": self.pick([*POINTS, ""]), "seen": seen}
        self._post(
            *self.pick(
                [
                    ("grid", {"cells": json.dumps([cell])}),
                    (f"student/extend?student={student}", {"until": "2025-04-08T00:00"}),
                    (f"student/excuse?student={student}", self.pick([{}, {"take-back": ""}])),
                ]
            )
        )

    def take_a_step(self):
        often = [self.hand_in, self.at_the_terminal, self.mark_on_screen, self.otherwise_on_screen]
        step = self.pick([*often, *often, self.review, self.on_another_tab])
        step()
        return step.__name__


def facts(book):
    work = book.handed_in
    return book.records, book.log.events, book.changes, work.held, work.notices


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_open_book_and_the_results_equal_those_made_afresh(issued, tmp_path, open_desk, seed):
    hw = Homework(shutil.copytree(issued, tmp_path / "course" / "hw").resolve())
    players = Players(hw, open_desk(hw.beside), seed)
    for item in ITEMS:
        run("rubric", "add", hw.root, item, "Choose one.", "0.25")
    players.hand_in()
    for number in range(STEPS):
        step = players.take_a_step()
        fresh = Assignment.load(hw.root).book()
        assert facts(current_book(hw.root)) == facts(fresh), f"after step {number}, {step}"
        assert not fresh.changes, f"step {number}, {step}, changed marks that the history lacks"

    assert write_between_changes(hw.root, reader())
    afresh = shutil.copytree(hw.root, tmp_path / "hw", ignore=shutil.ignore_patterns("results", ".cache.sqlite"))
    run("grade", afresh)
    assert snapshot(hw.root / "results") == snapshot(afresh / "results")
