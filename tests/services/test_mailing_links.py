import re
import shutil

from grader.course.course_folder import CourseFolder
from grader.services.actor import Actor
from grader.web.desk import Desk
from grader.web.serving import Listening, serving_a_class
from tests.desks import ORIGIN
from tests.links import links_of, second_assignment, through, who
from tests.mail_servers import HOST, SENDER
from tests.support import ROSTER, A, B, C, D, refusal, run, snapshot

EMAILS = [row[2] for row in ROSTER]


def mail(root, server, *options, status=0):
    return run("mail", root, "--links", *options, *server.options, status=status)


def links_in(server):
    return [re.search(r"^http\S+", message.get_body().get_content(), re.M)[0] for message in server.messages]


def test_each_student_gets_their_own_link_once_whichever_assignment_sends_it(small, smtp):
    second_assignment(small, [*ROSTER[2:], ["05001", "Sample Student 5", "sample5@example.com"]])
    server, links = smtp(), links_of(small.beside)
    assert "Sent 4 messages." in mail(small.root, server, "--note", "Bring a pen.").stdout
    assert "Sent 1 message. Sent earlier: 2." in mail(small.beside / "hw2", server).stdout
    assert "Sent 0 messages. Sent earlier: 5." in mail(small.beside, server, "--update").stdout
    assert (server.recipients, links_in(server)) == ([*EMAILS, "sample5@example.com"], list(links.values()))
    assert "Bring a pen." in server.messages[0].get_body().get_content()
    mail(small.beside, server, "--resend", B)
    assert (server.recipients[5:], links_in(server)[5:]) == ([EMAILS[1]], [links[B]])


def test_no_link_is_in_a_dry_run_a_test_or_the_record(small, smtp):
    server, before = smtp(), snapshot(small.root)
    assert "--url" in refusal("mail", small.root, "--links", "--dry-run")
    assert "Would send 4 messages" in mail(small.root, server, "--dry-run", "--url", ORIGIN).stdout
    assert snapshot(small.root) == before
    tokens = [url.rpartition("/")[2] for url in links_of(small.root).values()]
    said = mail(small.root, server, "--dry-run").output + mail(small.root, server, "--test").output
    assert (server.recipients, links_in(server)) == ([SENDER], [f"{ORIGIN}/in/…"])
    said += mail(small.root, server).output
    (record,) = (small.root / ".online" / "mail").iterdir()
    assert [token for token in tokens if token in said + record.read_text()] == []


def test_a_renewed_link_is_a_change_and_a_revoked_one_is_not_sent(small, smtp, open_class):
    server = smtp()
    mail(small.root, server, "--url", ORIGIN)
    run("links", small.root, "--renew", A, "--revoke", B)
    said = mail(small.root, server).stderr
    assert f"Changed since it was sent: {A}." in said
    assert f"since their link was revoked: {B}." in said
    mail(small.root, server, "--resend", B)
    mail(small.root, server, "--update")
    assert server.recipients[4:] == [EMAILS[0]]
    assert server.messages[4]["Subject"] == "Homework: your personal link (updated)"
    assert who(through(open_class(small.root), links_in(server)[4])) == A


def test_a_corrected_id_is_no_change_and_a_corrected_email_warns(small, smtp):
    server = smtp()
    mail(small.root, server, "--url", ORIGIN)
    small.enrol([["91001", *ROSTER[0][1:]], [B, ROSTER[1][1], "corrected@example.com"], *ROSTER[2:]])
    assert f"went to an earlier address, and still works: {B}." in mail(small.root, server, "--update").stderr
    assert server.recipients[4:] == ["corrected@example.com"]


def test_a_message_in_doubt_is_not_sent_again(small, smtp):
    server = smtp()
    server.on_kept = lambda address, smtp: smtp.transport.abort() if address == EMAILS[1] else None
    mail(small.root, server, "--url", ORIGIN, status=1)
    mail(small.root, server, status=1)
    mail(small.root, server, "--arrived", B)
    assert "Sent earlier: 4." in mail(small.root, server).stdout
    assert server.recipients == EMAILS


def test_the_message_is_in_the_assignments_language(small, smtp):
    small.settle("language: ko")
    small.enrol(ROSTER, "html", "--start-again")
    (small.beside / "course.yaml").write_text("title: 베이즈 통계학", "utf-8")
    mail(small.root, server := smtp(), "--url", ORIGIN)
    assert server.messages[0]["Subject"] == "베이즈 통계학: 개인 링크"
    assert links_in(server) == list(links_of(small.beside).values())


def test_a_folder_that_is_both_an_assignment_and_a_course(small, smtp):
    inner = shutil.copytree(small.root, small.beside / "inner").rename(small.root / "inner")
    server, links = smtp(), links_of(small.root)
    links_of(small.beside)
    mail(inner, server, "--resend", C)
    mail(small.root, server)
    assert links_in(server) == [links[one] for one in (C, A, B, D)]


def test_the_address_and_the_course_are_those_that_were_served(small, smtp, serve_class):
    serve_class(small.beside)  # with no public address
    assert "--url" in refusal("mail", small.root, "--links", "--dry-run")
    desk = Desk(CourseFolder(small.beside), Actor("sample marker"))
    with serving_a_class(desk, Listening(url=ORIGIN)):
        mail(small.root, server := smtp())
    assert links_in(server) == list(links_of(small.beside).values())


def test_the_mail_tab_sends_links(small, smtp, open_class):
    server, served = smtp(), open_class(small.beside)
    (small.beside / "course.yaml").write_text(f"mail: {{server: {HOST}, port: {server.port}, sender: {SENDER}}}")
    instructor = served.instructor()
    page = instructor.page("/assignments/hw/mail?kind=links")
    fields = {"kind": "links", "version": page.xpath("//*[@id='sending']//*[@name='version']/@value")[0]}
    question, reply = instructor.confirm("/assignments/hw/mail", fields)
    assert f"{ORIGIN}/in/…" in question
    assert reply["done"] == "4 messages were sent."
    assert [who(through(served, link)) for link in links_in(server)] == [A, B, C, D]
