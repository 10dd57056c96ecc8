import os
import socket
import subprocess
import sys
import threading

import pytest
import trustme

from grader import yaml_files
from grader.course import cache
from grader.course.folder import Folder
from grader.course.mail_settings import PASSWORD_VARIABLE, MailSettings
from grader.yaml_files import Fault
from tests.mail_servers import HOST, PASSWORD, SENDER, USER, tls_context
from tests.support import DOUBLING, PROJECT, ROSTER, A, B, C, D, Homework, refusal, run, snapshot

EMAILS = [row[2] for row in ROSTER]


def mail(hw, server, *options, status=0, typed=None):
    return run("mail", hw.root, *options, *server.options, status=status, typed=typed)


def attached(message):
    return {part.get_filename(): part.get_payload(decode=True) for part in message.iter_attachments()}


def at(address, reply):
    return lambda given, server: reply if given == address else None


def hanging_up_at(address):
    return lambda given, server: server.transport.abort() if given == address else None


def test_each_student_gets_their_own_sheet_once(small, smtp):
    server, before = smtp(), snapshot(small.root)
    assert "Would send 4 messages" in run("mail", small.root, "--sheets", "--dry-run").stdout
    assert snapshot(small.root) == before
    assert "Sent 4 messages." in mail(small, server, "--sheets", "--note", "Bring a pen.").stdout
    assert "Sent 0 messages. Sent earlier: 4." in mail(small, server, "--sheets", "--update").stdout
    assert server.recipients == [message["To"] for message in server.messages] == EMAILS
    for student, message in zip((A, B, C, D), server.messages, strict=True):
        sheet = (small.root / "sheets" / f"{student}.html").read_bytes()
        assert attached(message) == {f"Homework-sheet-{student}.html": sheet}
        assert "Bring a pen." in message.get_body().get_content()
    mail(small, server, "--sheets", "--resend", B)
    assert server.recipients == [*EMAILS, EMAILS[1]]


def test_the_server_comes_from_course_yaml_and_there_is_no_default(small, smtp):
    server = smtp()
    assert "--server smtp.example.edu" in refusal("mail", small.root, "--sheets")
    (small.beside / "course.yaml").write_text(f"mail: {{server: {HOST}, port: {server.port}, sender: {SENDER}}}")
    run("mail", small.root, "--sheets", "--test")
    assert (server.recipients, server.messages[0]["Subject"]) == ([SENDER], "[Test] Homework: your sheet")
    assert "Sent 4 messages." in run("mail", small.root, "--sheets").stdout


def test_korean_and_a_rosters_odd_text(tmp_path, smtp):
    title = "베이즈 통계학 3주차 과제 (사후 분포 와 예측 분포) =?utf-8?q?=0ABcc:_x@example.com?= 끝"
    roster = [
        ["학1", "예시 학생\nBcc: x@example.com", "one@example.com"],
        ["2", "Sample", "two@example.com, x@example.com"],
        ["3", "Sample", "three@example.com>\r\nRCPT TO:<x@example.com"],
        ["4", "Sample", "=?utf-8?q?x?=@example.com"],
        ["5", "Sample", ""],
    ]
    hw, server = Homework(tmp_path / "hw"), smtp()
    hw.root.mkdir()
    (hw.root / "own.yaml").write_text(DOUBLING)
    hw.settle(f"title: '{title}'\nlanguage: ko\nseed: s\nproblems: [own.yaml]\ndue: 2027-03-14\ntimezone: Asia/Seoul")
    hw.enrol(roster, "pdf,html")
    said = run("mail", hw.root, "--sheets", *server.options, "--sender", f"예시 교수, 통계학과 <{SENDER}>", status=1)
    assert "not one plain address for: 2, 3, 4." in said.stderr and "no email for: 5." in said.stderr
    (message,) = server.messages
    assert (server.recipients, message["Bcc"], message["Subject"]) == (["one@example.com"], None, f"{title}: 문제지")
    assert [(one.display_name, one.addr_spec) for one in message["From"].addresses] == [("예시 교수, 통계학과", SENDER)]
    assert [name[-11:] for name in attached(message)] == ["-문제지-학1.pdf", "문제지-학1.html"]
    assert "예시 학생" in message.get_body().get_content()
    assert "마감: 2027-03-14 23:59 KST" in message.get_body().get_content()
    assert server.envelopes[0].content.isascii()


def test_feedback_waits_for_review_and_is_updated_only_on_purpose(small, smtp, monkeypatch):
    server = smtp()
    assert "Sent 0 messages" in mail(small, server, "--feedback").stdout  # nothing was taken in
    small.grade({A: small.key[A], B: {"1a": "see overleaf"}, C: small.key[C]})
    small.settle(f"excused: [{C}]")  # results/ does not know this yet
    said = mail(small, server, "--feedback").stderr
    assert f"held work is assigned: {B}." in said and f"no work of theirs was received: {D}." in said
    assert server.recipients == [EMAILS[0], *EMAILS[2:]]
    assert b"You are excused" in attached(server.messages[1])[f"Homework-feedback-{C}.html"]

    monkeypatch.setattr(cache, "marker_version", lambda: "an upgrade")
    assert "Sent 0 messages" in mail(small, server, "--feedback", "--update").stdout

    run("override", small.root, B, "1a", "1")
    run("override", small.root, A, "1a", "0.5")
    assert f"Changed since it was sent: {A}." in mail(small, server, "--feedback").stderr
    assert server.recipients[3:] == [EMAILS[1]]
    mail(small, server, "--feedback", "--update")
    assert server.recipients[4:] == [EMAILS[0]]
    assert server.messages[4]["Subject"] == "Homework: your feedback (updated)"
    assert "Total: 1.5 / 2" in server.messages[4].get_body().get_content()
    run("release", small.root)
    assert "Sent 4 messages" in mail(small, server, "--feedback", "--update").stdout


def test_a_sheet_has_changed_only_when_its_words_have(small, smtp):
    server = smtp()
    mail(small, server, "--sheets")
    with (small.root / "sheets" / f"{A}.html").open("a") as sheet:
        sheet.write("<!-- as a later version would typeset it -->")
    small.enrol([ROSTER[0], ["09999", *ROSTER[1][1:]], *ROSTER[2:]])  # a corrected id is the same person
    assert "Sent 0 messages" in mail(small, server, "--sheets").stdout
    assert "Sent 1 message" in mail(small, server, "--sheets", "--update").stdout
    (small.root / "own.yaml").write_text(DOUBLING.replace("Take", "Start from"))
    run("generate", small.root, "--reword", "--format", "html")
    assert "Sent 0 messages" in mail(small, server, "--sheets").stdout
    assert "Sent 4 messages" in mail(small, server, "--sheets", "--update").stdout
    small.settle("instructions: No calculators.")
    assert "Sent 0 messages" in mail(small, server, "--sheets", "--update").stdout  # the sheets do not say so yet
    run("generate", small.root, "--reword", "--format", "html")
    assert "Sent 4 messages" in mail(small, server, "--sheets", "--update").stdout
    run("generate", small.root, "--start-again", "--format", "html")
    assert "Sent 4 messages" in mail(small, server, "--sheets").stdout


def test_a_link_to_the_key_is_not_sent(small, smtp):
    server, sheet = smtp(), small.root / "sheets" / f"{B}.html"
    sheet.unlink()
    assert f"no sheet for: {B}." in run("mail", small.root, "--sheets", "--dry-run").stderr
    sheet.symlink_to(small.root / "key" / "solutions" / f"{B}.html")
    assert "is a link" in mail(small, server, "--sheets", status=1).stderr
    assert server.recipients == []


@pytest.mark.parametrize("hook", ["on_address", "on_message"])
@pytest.mark.parametrize(
    ("reply", "sent"),
    [
        ("550 5.1.1 No such user", 3),
        ("452 4.2.2 Mailbox full", 3),
        ("451 4.7.1 Slow down", 1),
        ("421 Closing", 1),
        ("550 5.4.5 Daily limit exceeded", 1),
    ],
)
def test_a_refusal_is_named_and_a_limit_stops_the_run(small, smtp, hook, reply, sent):
    server = smtp()
    setattr(server, hook, at(EMAILS[1], reply))
    assert reply in mail(small, server, "--sheets", status=1).stderr
    assert len(server.recipients) == sent
    mail(small, server, "--sheets", status=1)
    assert len(server.recipients) == 3  # one who is always put off holds up nobody
    setattr(server, hook, at("", ""))
    mail(small, server, "--sheets")
    assert sorted(server.recipients) == EMAILS


def test_a_connection_lost_between_messages_resumes(small, smtp):
    server = smtp()
    server.on_address = hanging_up_at(EMAILS[2])
    assert "stopped with 2 messages to go" in mail(small, server, "--sheets", status=1).stderr
    server.on_address = at("", "")
    mail(small, server, "--sheets")
    assert sorted(server.recipients) == EMAILS


@pytest.mark.parametrize(("choice", "more"), [("--arrived", []), ("--resend", [EMAILS[1]])])
def test_an_unknown_fate_is_left_to_the_instructor(small, smtp, choice, more):
    server = smtp()
    server.on_kept = hanging_up_at(EMAILS[1])
    assert f"not sent again: {B}." in mail(small, server, "--sheets", status=1).stderr
    server.on_kept = at("", "")
    assert f"not sent again: {B}." in mail(small, server, "--sheets", "--update", status=1).stderr
    assert "no message to this student is in doubt" in mail(small, server, "--sheets", "--arrived", A, status=1).stderr
    mail(small, server, "--sheets", choice, B)
    assert "Sent earlier: 4" in mail(small, server, "--sheets").stdout
    assert server.recipients == EMAILS + more


def test_a_second_run_and_a_kill_send_nothing_twice(small, smtp):
    server, has_come, may_go_on = smtp(), threading.Event(), threading.Event()
    server.on_kept = lambda address, _: address == EMAILS[1] and (has_come.set(), may_go_on.wait(120))
    command = [sys.executable, "-m", "grader", "mail", small.root, "--sheets", *map(str, server.options)]
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(PROJECT)}) as first:
        try:
            assert has_come.wait(120)
            assert "being sent already" in mail(small, server, "--sheets", status=1).stderr
        finally:
            first.kill()
            first.wait()
            may_go_on.set()
    assert f"not sent again: {B}." in mail(small, server, "--sheets", status=1).stderr
    assert server.recipients == EMAILS


def test_a_record_that_was_cut_short_or_damaged(small, smtp):
    server = smtp()
    mail(small, server, "--sheets")
    (record,) = Folder(small.root).mail.iterdir()
    record.write_bytes(record.read_bytes()[:-20])
    assert f"not sent again: {D}." in mail(small, server, "--sheets", status=1).stderr
    record.write_bytes(b"?" + record.read_bytes())
    assert "damaged" in mail(small, server, "--sheets", status=1).stderr
    assert server.recipients == EMAILS


def test_nothing_goes_that_cannot_be_recorded(small, smtp):
    server = smtp()
    Folder(small.root).mail.write_text("a file in the folder's place")
    assert "cannot be written" in mail(small, server, "--sheets", status=1).stderr
    assert server.recipients == []


@pytest.mark.parametrize(("security", "option"), [("starttls", "tls_context"), ("tls", "ssl_context")])
def test_tls_is_verified_and_the_password_is_kept_nowhere(small, smtp, monkeypatch, tmp_path, security, option):
    authority, options = trustme.CA(), ["--sheets", "--security", security, "--user", USER]
    server, misnamed = (smtp(**{option: tls_context(authority, name)}) for name in (HOST, "other.example"))
    assert "cannot be trusted" in mail(small, server, *options, status=1, typed=PASSWORD).stderr
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert "cannot be trusted" in mail(small, misnamed, *options, status=1, typed=PASSWORD).stderr
    assert "Error: The mail server" in mail(small, smtp(), *options, status=1, typed=PASSWORD).stderr  # it has no TLS
    assert "refused the user name or password" in mail(small, server, *options, status=1, typed="wrong").stderr
    assert "only English letters" in mail(small, server, *options, status=1, typed="암호").stderr
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    assert PASSWORD not in mail(small, server, *options).output
    assert server.recipients == EMAILS
    assert not any(PASSWORD.encode() in content for content in snapshot(tmp_path).values())


def test_a_server_that_does_not_answer(small):
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        options = ["--server", HOST, "--port", closed.getsockname()[1], "--sender", SENDER]
        assert "cannot be used" in refusal("mail", small.root, "--sheets", *options)


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ({"server": "smtp.example.edu", "security": "none"}, "must be encrypted"),
        ({"server": "localhost.example.edu", "security": "none"}, "must be encrypted"),
        ({"server": "me:secret@smtp.example.edu"}, "name alone"),
        ({"sender": "a@example.edu, b@example.edu"}, "one address"),
        ({"password": "secret"}, "never kept"),
    ],
)
def test_unsafe_settings_are_refused(settings, fault):
    with pytest.raises(Fault, match=fault) as raised:
        yaml_files.validated(settings, MailSettings)
    assert "secret" not in str(raised.value)


def test_mail_is_encrypted_by_default():
    chosen = [MailSettings(server="smtp.example.edu", **own) for own in ({}, {"port": 465}, {"security": "tls"})]
    assert [(one.encryption, one.port_in_use) for one in chosen] == [("starttls", 587), ("tls", 465), ("tls", 465)]


@pytest.mark.parametrize("change", ["due: 2027-03-14\ntimezone: UTC", "points: {1a: 7}"])
def test_a_sheet_that_went_with_old_settings_has_changed_once_it_is_written_again(small, smtp, change):
    server = smtp()
    small.settle(change)
    run("grade", small.root, "--rekey")
    assert "show the old ones" in mail(small, server, "--sheets").stderr
    assert "Sent 0 messages" in mail(small, server, "--sheets", "--update").stdout
    run("generate", small.root, "--reword", "--format", "html")
    again = mail(small, server, "--sheets", "--update")
    assert "Sent 4 messages" in again.stdout
    assert "show the old ones" not in again.stderr


def test_nobody_is_told_that_no_work_came_while_a_nameless_file_waits(small, smtp, tmp_path):
    for name in (A, "homework"):
        (tmp_path / f"{name}.txt").write_text(f"1a: {len(name)}")
    run("grade", small.root, tmp_path / f"{A}.txt", tmp_path / "homework.txt")
    server = smtp()
    assert f"held work is assigned: {B}, {C}, {D}." in mail(small, server, "--feedback").stderr
    assert server.recipients == EMAILS[:1]
