import io
import secrets
import stat
import sys
import zipfile

import pytest
from PIL import Image

from grader.course import log_files
from grader.course.folder import Folder
from grader.course.identity import sheet_code
from grader.course.issued import load_issued
from grader.services import backup
from tests.links import links_of, through, who
from tests.support import A, B, C, D, Homework, refusal, run


@pytest.fixture
def course(small, tmp_path):
    (tmp_path / "course").mkdir()
    small.settle("online: true")
    small.root.rename(tmp_path / "course" / "hw")
    (tmp_path / "course" / "course.yaml").write_text("title: Sample course")
    return tmp_path / "course"


class Student:
    """Does what the homework page does."""

    def __init__(self, served, links, student):
        self.guest = through(served, links[student])
        self.guest.headers = {"X-Grader-Student": student}
        issued = load_issued(Folder(served.course.root / "hw"))
        self.page = {"sheet": sheet_code(issued, issued.directory[student])}

    def draft(self, **edits):
        return self.guest.send("/me/homework/hw/draft", self.page | {"edits": edits})

    def type(self, item, text):
        follows = [one["version"] for one in self.draft()["answers"].values()]
        self.draft(**{item: {"text": text, "version": secrets.token_hex(4), "follows": follows}})

    def attach(self, colour):
        Image.new("RGB", (40, 40), colour).save(photo := io.BytesIO(), "PNG")
        self.guest.post("/me/homework/hw/files", self.page | {"file": ("photo.png", photo.getvalue())})
        return photo.getvalue()

    def hand_in(self):
        draft = self.draft()
        seen = {item: one["version"] for item, one in draft["answers"].items()}
        self.guest.send("/me/homework/hw/hand-in", self.page | {"seen": seen, "files": draft["files"]})


def restored(course):
    out = course.parent / "backup.zip"
    run("backup", course, "--out", out)
    with zipfile.ZipFile(out) as archive:
        archive.extractall(course.parent / "restored")
    return course.parent / "restored" / course.name


def test_a_restored_course_has_its_links_drafts_and_work(course, open_class):
    served, key = open_class(course), Homework(course / "hw").key
    links = links_of(course)
    handing_in, drafting = Student(served, links, A), Student(served, links, B)
    handing_in.type("1a", key[A]["1a"])
    handing_in.hand_in()
    drafting.type("1b", "half done")
    photo = drafting.attach("red")
    run("links", course, "--revoke", B)
    revoked, links = links[D], links_of(course, "--renew", B, "--revoke", D)

    copy = restored(course)
    served = open_class(copy)
    assert links_of(copy) == links
    assert who(through(served, links[C])) == C
    through(served, revoked, 403)
    assert Student(served, links, A).draft()["isHandedIn"]
    drafting = Student(served, links, B)
    draft = drafting.draft()
    assert draft["answers"]["1b"]["text"] == "half done"
    assert drafting.guest.get(f"/me/homework/hw/files/{draft['files'][0]}").data == photo
    run("grade", copy / "hw")
    assert Homework(copy / "hw").totals[A] == 1


def test_hand_ins_that_come_meanwhile_leave_the_copy_whole(course, open_class, monkeypatch):
    served, links = open_class(course), links_of(course)
    students = [Student(served, links, one) for one in (A, B, C, D)]
    handed_in, copy_one = [], backup._Copier._entry

    def with_a_hand_in(copier, path, source=None):
        copy_one(copier, path, source)
        if path.name in ("hw", "submissions", "files", "log", ".online", "attachments") or path.parent.name == "log":
            student = students[len(handed_in) % 4]
            handed_in.append(student.attach((len(handed_in), 0, 0)))
            student.hand_in()

    students[0].type("1a", "1")
    students[0].hand_in()
    monkeypatch.setattr(backup._Copier, "_entry", with_a_hand_in)
    copy = restored(course)
    folder = Folder(copy / "hw")
    log = log_files.load_log(folder)
    assert 0 < len(log.events) < len(handed_in)
    assert [path.name for path in folder.latest.iterdir()] == list(log.latest)
    assert all((folder.root / intake.path).is_file() for _, intake in log.intakes)
    served = open_class(copy)
    for student in (A, B, C, D):
        Student(served, links, student).hand_in()  # which reads each file of the draft


def test_caches_and_locks_are_left_out_and_links_are_not_followed(course, tmp_path):
    links_of(course)
    Homework(course / "hw").grade({A: {"1a": "1"}})
    (course / "hw" / ".previews").mkdir()
    (tmp_path / "private.txt").write_text("not the course's")
    (course / "elsewhere.txt").symlink_to(tmp_path / "private.txt")
    assert "elsewhere.txt" in run("backup", course, "--out", tmp_path / "backup.zip").stderr
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        names = archive.namelist()
    assert len(names) == len(set(names))
    assert {"course/course.yaml", "course/.online/online.sqlite", "course/hw/issued.json"} <= set(names)
    assert [name for name in names for left in ("cache", "lock", "previews", "-wal", "elsewhere") if left in name] == []
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "backup.zip").stat().st_mode) == 0o600


def test_one_assignment_alone_keeps_its_name_and_its_links(small):
    links = links_of(small.root)
    assert links_of(restored(small.root)) == links


def test_a_wrong_place_or_a_damaged_database_makes_no_backup(course, tmp_path):
    assert "inside the course" in refusal("backup", course, "--out", course / "hw" / "backup.zip")
    assert "End its name with .zip" in refusal("backup", course, "--out", tmp_path / "roster.csv")
    assert "no assignment here" in refusal("backup", course / "hw" / "key", "--out", tmp_path / "backup.zip")
    (course / ".online").mkdir()
    (course / ".online" / "online.sqlite").write_text("no database" * 100)
    assert "no backup was made" in refusal("backup", course, "--out", tmp_path / "backup.zip")
    assert [path for path in tmp_path.rglob("*") if path.suffix in (".zip", ".part")] == []
