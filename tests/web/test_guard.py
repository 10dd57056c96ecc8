"""Who gets in, and what a request can reach."""

import os
import re
import shutil
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.desks import ORIGIN
from tests.support import A, refusal, snapshot, typed

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"


def every_route(desk):
    for rule in desk.app.url_map.iter_rules():
        address = rule.rule.replace("<assignment:root>", "hw")
        address = re.sub(r"<any\('?([\w.-]+)[^>]*>", r"\1", address)
        yield from ((method, re.sub("<[^>]*>", "1", address)) for method in rule.methods - {"OPTIONS"})


def test_no_route_answers_without_the_secret(open_desk, small):
    desk, before = open_desk(small.beside), snapshot(small.beside)
    stranger = desk.app.test_client()
    stranger.set_cookie("grader-8765", "a guess", domain="127.0.0.1")
    for method, address in every_route(desk):
        reply = stranger.open(f"{address}?key=a-guess", method=method, base_url=ORIGIN, headers={"Origin": ORIGIN})
        assert (reply.status_code, "Set-Cookie" in reply.headers) == (403, False), address
        assert small.beside.name not in reply.text
    assert snapshot(small.beside) == before


@pytest.mark.parametrize("origin", [None, "null", "http://example.com", "http://127.0.0.1:1", "https://127.0.0.1:8765"])
def test_no_change_is_taken_from_another_origin(open_desk, small, origin):
    desk = open_desk(small.beside)
    changes = [address for method, address in every_route(desk) if method == "POST"]
    assert len(changes) > 10
    for address in changes:
        reply = desk.client.post(address, base_url=ORIGIN, headers={"Origin": origin} if origin else {})
        is_for_the_lms = address in ("/lti/login", "/lti/launch")  # which exist only under `grader serve`
        assert reply.status_code == (404 if is_for_the_lms else 403), address


def test_each_run_has_its_own_secret(open_desk, small):
    assert open_desk(small.beside).desk.secret != open_desk(small.beside).desk.secret


def asked(address, path=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    connection.request("GET", path or f"/?{parts.query}", headers=headers)
    reply = connection.getresponse()
    reply.text = reply.read().decode("utf-8", "replace")
    connection.close()
    return reply


def test_another_name_for_this_computer_is_refused_even_with_the_secret(serve, small):
    address = serve(small.beside)
    port = urlsplit(address).port
    for host in (f"example.com:{port}", "127.0.0.1", f"127.0.0.1.example.com:{port}", "127.0.0.1:1", ""):
        assert asked(address, Host=host).status == 403
    reply = asked(address)
    assert reply.status == 200
    assert {"HttpOnly", "SameSite=Strict"} <= set(reply.headers["Set-Cookie"].split("; "))
    assert "script-src 'self';" in reply.headers["Content-Security-Policy"]


def test_open_makes_the_course_prints_one_address_and_ends_quietly(tmp_path):
    command = [sys.executable, "-m", "grader", "open", tmp_path / "new course", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        try:
            address = running.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[\w-]{32}", address)
            assert "Set your first assignment" in asked(address).text
            assert "cannot be used" in refusal("open", tmp_path, "--no-browser", "--port", urlsplit(address).port)
        finally:
            running.send_signal(signal.SIGTERM)
        output, errors = running.communicate(timeout=60)
    assert (output, "Traceback" in errors) == ("", False)
    assert running.returncode == 0 or os.name == "nt"


@pytest.mark.parametrize(
    "address",
    [
        "/assignments/../outside/report/grades.csv",
        "/assignments/..%2Foutside/report/grades.csv",
        "/assignments/linked/report/grades.csv",
        "/assignments/hw/export/..%2F..%2Fassignment.yaml",
        "/assignments/hw/file/original?path=../../outside/secret.txt",
        "/assignments/hw/file/original?path=assignment.yaml",
        "/assignments/hw/file/original?path=submissions/files/link.txt",
        "/assignments/hw/work/glimpse?path=../../outside/secret.txt",
        "/assignments/hw/student/sheet.pdf?student=../../outside/secret",
        f"/assignments/hw/student/sheet.html?student={A}",
        "/problems/example?source=../outside/own.yaml",
        "/shared/..%2Fpyproject.toml",
        "/static/../../../pyproject.toml",
    ],
)
def test_no_request_reaches_outside_the_course(open_desk, small, address):
    course, outside = small.beside / "course", small.beside / "outside"
    course.mkdir()
    shutil.copytree(small.root, course / "hw")
    small.root.rename(outside)
    (outside / "secret.txt").write_text("not for the page")
    (course / "linked").symlink_to(outside)
    (course / "hw/submissions/files").mkdir(parents=True)
    (course / "hw/submissions/log").mkdir()
    (course / f"hw/sheets/{A}.html").unlink()
    for link in ("submissions/files/link.txt", f"sheets/{A}.html"):
        (course / "hw" / link).symlink_to(outside / "secret.txt")
    reply = open_desk(course).client.get(address, base_url=ORIGIN)
    assert reply.status_code in (404, 422) or "not among the work" in reply.text
    assert "not for the page" not in reply.text


@pytest.mark.parametrize("name", ["../../escaped.txt", "..\\..\\escaped.txt", "/escaped.txt", "C:escaped.txt"])
def test_a_dropped_files_name_leads_nowhere(open_desk, small, name):
    desk = open_desk(small.beside)
    desk.post("/assignments/hw/work", {"files": (name, b"1a: 5")})
    (kept,) = small.beside.rglob("*escaped*")
    assert kept.is_relative_to(small.root / "submissions" / "files")


def test_students_text_and_files_stay_inert(open_desk, small):
    small.enrol([[A, MARKUP, "sample1@example.com"]], "html", "--same-people")
    desk = open_desk(small.beside)
    dropped = [
        (f"{A}.txt", typed({"1a": MARKUP}).encode()),
        ("<img src=x onerror=alert(1)>.html", f"<html><body>{MARKUP}</body></html>".encode()),
        ("drawing.svg", b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'),
    ]
    desk.post("/assignments/hw/work", {"files": dropped})
    for screen in ("", "work", "students", f"student?student={A}", "grid", "marking", "mail", "report/page"):
        page = desk.page(f"/assignments/hw/{screen}")
        assert page.xpath("//script[contains(., 'alert(1)') and not(@type='application/json')] | //*[@onerror]") == []
    work = desk.page("/assignments/hw/work")
    for address in work.xpath("//@data-load"):
        assert "<script" not in desk.get(address).json["show"]
    downloads = work.xpath("//td[@class='file']/a/@href")
    assert len(downloads) == 3
    for address in downloads:
        headers = desk.get(address).headers
        assert headers["Content-Type"] == "application/octet-stream"
        assert headers["Content-Disposition"].startswith("attachment")
        assert headers["Content-Security-Policy"].startswith("sandbox;")
