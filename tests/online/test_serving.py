"""`grader serve` as a program: where it agrees to listen, its workers, and what outlasts its being killed."""

import multiprocessing
import operator
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import pytest
import requests

from grader.course import log_files
from grader.course.course_folder import CourseFolder
from grader.course.folder import Folder
from grader.course.identity import sheet_code
from grader.course.issued import load_issued
from grader.course.online.drafts import Drafts
from grader.course.online.hand_ins import online_hand_ins
from grader.services.online.refusal import TryLater
from grader.services.online.workers import Pool, TooHeavy
from grader.web.site import Site
from tests.classes import InThisProcess
from tests.online.sheets import ADDRESS, OnlineSheet, configure
from tests.support import A, B, read_csv, refusal, run

PUBLIC = "https://bayes.example.edu"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--host", "0.0.0.0"], "plain HTTP"),
        (["--host", "0.0.0.0", "--url", PUBLIC], "plain HTTP"),
        (["--url", "http://bayes.example.edu"], "plain HTTP"),
        (["--host", "0.0.0.0", "--allow-plain-http"], "--url"),
        (["--url", "bayes.example.edu"], "not an address"),
        (["--url", f"{PUBLIC}/course"], "has a path"),
    ],
)
def test_it_refuses_an_unsafe_or_unusable_address(tmp_path, options, said):
    assert said in refusal("serve", tmp_path, *options)


def test_it_says_if_the_course_that_was_online_is_a_folder_further_in(tmp_path):
    (tmp_path / "restored" / ".online").mkdir(parents=True)
    assert "restored has been online before" in refusal("serve", tmp_path, "--host", "0.0.0.0")


def test_behind_a_proxy_it_keeps_to_its_public_address(small, open_class):
    served = open_class(small.beside)
    served.desk.site = Site(PUBLIC, InThisProcess(), InThisProcess())
    client, own_name = served.app.test_client(), {"base_url": "http://127.0.0.1:8765"}
    reply = client.get(f"/?key={served.desk.secret}", headers={"Host": "bayes.example.edu"}, **own_name)
    assert re.match(r"__Host-.*; Secure; HttpOnly", reply.headers["Set-Cookie"])
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    for headers in ({"Host": "other.example.edu"}, {"X-Forwarded-Proto": "http"}):
        assert client.get(f"/?key={served.desk.secret}", headers=headers, **own_name).status_code == 403


def test_one_students_rate_does_not_count_against_another_at_the_same_address(small, open_class, monkeypatch):
    monkeypatch.setattr("grader.web.rates.time.monotonic", lambda: 0.0)
    configure(small, online=True)
    served = open_class(small.beside)
    eager = OnlineSheet(served.student(A))
    for number in range(10):
        eager.hand_in({"1a": str(number)})
    assert "too many" in eager.hand_in({"1a": "10"}, 429)["error"]
    assert OnlineSheet(served.student(B)).hand_in({"1a": "1"})["isHandedIn"]


def test_a_heavy_answer_holds_up_nobody_else_and_is_stopped():
    pool, (begun, tell_of_it), (wait_here, let_go) = Pool(2, 60, int), *(multiprocessing.Pipe() for _ in range(2))
    heavy = partial(list, map(operator.call, [partial(tell_of_it.send, 1), wait_here.recv]))
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(pool.run, A, heavy)
        begun.recv()
        assert pool.run(B, partial(abs, -2)) == 2
        with pytest.raises(TryLater):
            pool.run(A, int)
        let_go.send("done")
        assert waiting.result() == [None, "done"]
    pool.stop()
    impatient = Pool(1, 0.5, int)
    with pytest.raises(TooHeavy):
        impatient.run(A, partial(time.sleep, 600))
    impatient.stop()


@contextmanager
def running(course):
    command = [sys.executable, "-m", "grader", "serve", course, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[\w-]{32}", address)
            yield server, address.partition("/?")[0]
        finally:
            server.kill()


def _keep_handing_in(url, link, sheet, acknowledged):
    """Until the server dies. The answer counts up, and each is saved and then handed in."""
    student, browser = link["student_id"], requests.Session()
    browser.headers.update({"Origin": url, "X-Grader-Student": student, "Accept": "application/json"})
    with suppress(requests.RequestException):
        browser.get(link["url"], timeout=60)
        for count in range(1, 11):
            edits = {"1a": {"text": str(count), "version": str(count), "follows": [str(count - 1)]}}
            for action, content in (("draft", {"edits": edits}), ("hand-in", {"seen": {"1a": str(count)}})):
                reply = browser.post(f"{url}{ADDRESS}/{action}", json={"sheet": sheet} | content, timeout=60)
                assert reply.status_code == 200, reply.text
                acknowledged.append((student, action, count))


def test_killed_under_load_it_loses_nothing_that_it_acknowledged(small):
    small.enrol([[f"9{n:04}", f"Sample Student {n}", ""] for n in range(30)], "html", "--start-again")
    configure(small, online=True)
    folder, acknowledged = Folder(small.root), []
    issued = load_issued(folder)
    with ThreadPoolExecutor(30) as threads, running(small.beside) as (server, url):
        run("links", small.beside, "--url", url, "--out", small.beside / "links.csv")
        students = [
            threads.submit(
                _keep_handing_in, url, link, sheet_code(issued, issued.directory[link["student_id"]]), acknowledged
            )
            for link in read_csv(small.beside / "links.csv")
        ]
        while len(acknowledged) < 200 and not all(student.done() for student in students):
            time.sleep(0.005)
        server.kill()
    for student in students:
        student.result()
    assert len(acknowledged) >= 200

    hand_ins = online_hand_ins(issued, log_files.load_log(folder))
    for student, action, count in acknowledged:
        draft = Drafts(CourseFolder(small.beside), issued, issued.directory[student]).current()
        assert int(draft.written["1a"]) >= count
        assert action == "draft" or {"1a": str(count)} in [one.answers for one in hand_ins[student]]
    run("grade", small.root)
    assert all(small.answer(student, "1a")["answer"] == own[-1].answers["1a"] for student, own in hand_ins.items())


def test_hand_ins_are_marked_in_the_background(small, serve_class, open_class, monkeypatch):
    monkeypatch.setattr("grader.services.catching_up.PAUSE_SECONDS", 0)
    configure(small, online=True)
    OnlineSheet(open_class(small.beside).student(A)).hand_in(small.key[A])
    serve_class(small.beside)
    for _ in range(1200):
        if (small.root / "results" / "report.html").exists():
            break
        time.sleep(0.1)
    assert small.totals[A] == 2
    assert log_files.load_log(Folder(small.root)).marks[A, "1a"] == "1"
