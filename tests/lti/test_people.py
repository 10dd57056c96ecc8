import shutil

from grader.services.online.classroom import classroom
from tests.lti.platform import LTI, NRPS
from tests.support import ROSTER, A, B, C, D, read_csv, run, write_csv


def sync(lti):
    lti.desk.post("/lms/refresh")


def reissue(lti, rows):
    roster = write_csv(lti.hw.beside / "other.csv", rows)
    run("generate", lti.hw.root, "--roster", roster, "--format", "html", "--start-again")


def test_a_number_an_email_or_a_login_matches_and_a_name_does_not(registered):
    lms = registered.lms
    lms.enrol("u1", number=A.lstrip("0"))
    lms.enrol("u2", email="SAMPLE2@example.com")
    lms.enrol("u3", ext_user_username=C)
    lms.enrol("u4", "Sample Student 4")
    registered.approve()
    assert [registered.who(f"u{n}") for n in (1, 2, 3, 4)] == [*(row[1] for row in ROSTER[:3]), None]
    assert "No roster has" in registered.held()["u4"]
    assert D in registered.desk.page("/lms").get_element_by_id("unmatched").text_content()


def test_claims_that_disagree_are_held_and_tell_nothing_of_a_classmate(registered):
    registered.lms.enrol("u1", "Someone", A, "sample2@example.com")
    registered.lms.enrol("u3", "Sample Student 4", C)
    registered.approve()
    assert "different students" in registered.held()["u1"] and "another's name" in registered.held()["u3"]
    page = registered.launch("u1")[1].text
    assert "needs to confirm who you are" in page and "Sample Student" not in page


def test_two_accounts_that_come_together_are_both_held(registered):
    registered.lms.enrol("twin", "Someone", A)
    registered.approve()
    assert registered.who("u1") is None and registered.who("twin") is None
    registered.decide("twin", "dismissed")
    assert registered.who("u1") == "Sample Student 1"


def test_a_second_account_is_held_until_it_is_given_the_student(lti):
    first, _ = lti.launch("u1")
    lti.lms.enrol("second", "Sample Student 1", A)
    assert lti.who("second") is None and "Another account" in lti.held()["second"]
    first.get("/me")
    assert "no longer be that student" in lti.decide("second", "student", A)
    first.get("/me", status=403)
    assert (lti.who("second"), lti.who("u1")) == ("Sample Student 1", None)


def test_a_matched_account_that_comes_to_claim_another_student_is_held(lti):
    guest, _ = lti.launch("u1")
    lti.lms.enrol("u1", "Sample Student 1", B)
    sync(lti)
    guest.get("/me", status=403)
    assert (lti.who("u1"), lti.who("u2")) == (None, "Sample Student 2")
    lti.decide("u1", "student", A)
    assert lti.who("u1") == "Sample Student 1"


def test_a_held_person_does_not_inherit_the_last_students_sign_in(lti):
    guest, _ = lti.launch("u1")
    lti.lms.enrol("new", "<script>alert(1)</script>", "09009")
    assert "<script>" not in lti.launch("new", guest=guest)[1].text + lti.desk.get("/lms").text
    guest.get("/me", status=403)
    assert "no student has" in lti.desk.refusal("/lms/people", {"account": "new", "is": "student", "student": "x"})
    lti.hw.enrol([*ROSTER, ["09009", "Sample Newcomer", ""]])
    assert lti.who("new") == "Sample Newcomer"


def test_a_rows_number_is_no_student_number(registered):
    reissue(registered, [["student_id", "name"], ["1", "Sample One"], ["2", "Sample Two"]])
    registered.lms.enrol("u1", "Someone Else", "1")
    registered.lms.enrol("u2", "Sample Two", "2")
    registered.approve()
    assert (registered.who("u1"), registered.who("u2")) == (None, "Sample Two")


def test_an_id_that_two_rosters_give_to_different_people_is_held(lti):
    other = shutil.copytree(lti.hw.root, lti.hw.beside / "next")
    roster = write_csv(
        lti.hw.beside / "next.csv", [["student_id", "name", "email"], [A, "Another One", "x@example.com"]]
    )
    run("generate", other, "--roster", roster, "--format", "html", "--start-again")
    assert lti.who("u1") is None and "Two rosters" in lti.held()["u1"]
    assert "Two rosters" in lti.desk.refusal("/lms/people", {"account": "u1", "is": "student", "student": A})


def test_a_canvas_id_counts_only_from_canvas(lti):
    reissue(lti, [["student_id", "name", "canvas_user_id"], ["55001", "Sample Five", "4321"]])
    lti.lms.enrol("c1")
    custom = {"canvas_id": 4321, "canvas_login": "$Canvas.user.loginId"}
    assert lti.who("c1", custom=custom) is None
    own = {name: f"{lti.lms.url}/mod/lti/{page}.php" for name, page in (("login", "auth"), ("token", "token"))}
    own |= {"keys": f"{lti.lms.url}/mod/lti/certs.php", "issuer": lti.lms.url}
    lti.desk.post("/lms/settings", lti.registration | own | {"system": "canvas"})
    assert lti.who("c1", custom=custom) == "Sample Five"


def test_a_course_that_is_not_approved_changes_no_account(lti):
    guest, claims, state = lti.begin("u1", context="elsewhere")
    changed = claims | {f"{LTI}lis": {"person_sourcedid": B}, f"{LTI}roles": ["Instructor"]}
    assert lti.finish(guest, lti.lms.signed(changed), state).status_code == 403
    assert lti.held().keys() == {"teacher"}


def test_whoever_leaves_the_lms_course_is_signed_out(lti):
    guests = [lti.launch(user)[0] for user in ("u1", "u2", "u3")]
    del lti.lms.people["u1"]
    lti.lms.people["u2"]["status"] = "Inactive"
    sync(lti)
    for guest, status in zip(guests, (403, 403, 200), strict=True):
        guest.get("/me", status=status)


def test_a_roster_that_is_shared_later_is_fetched_in_the_next_round(registered):
    guest, claims, state = registered.begin("teacher", deep=True)
    del claims[f"{NRPS}claim/namesroleservice"]
    registered.finish(guest, registered.lms.signed(claims), state)
    registered.desk.confirm("/lms/courses", {"course": "7 stats", "approve": ""})
    assert "has not shared its roster" in registered.desk.text("/lms")
    registered.launch("teacher")
    registered.send()
    assert "Matched students (4)" in registered.desk.text("/lms")


def test_the_lms_class_becomes_a_roster(lti):
    del lti.lms.people["u4"]
    lti.lms.enrol("u5", "=표본 학생", "09009", "sample9@example.com")
    lti.lms.enrol("u1", "Sample Student 1", email="sample1@example.com")
    rows = lti.desk.get("/lms/roster.csv").data.decode("utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows] == ["student_id", A, B, C, "09009"] and "'=표본" in rows[-1]
    assert "Use the class in the LMS" in lti.desk.text("/assignments/hw/setup")
    question, _ = lti.desk.confirm("/assignments/hw/setup/roster", {"class": "lms"})
    assert D in question and "09009" in question
    assert [member.key for member in classroom(lti.course).members] == [A, B, C, "09009"]
    assert lti.who("u5") == "=표본 학생"


def test_a_new_assignment_can_begin_with_the_lms_class(lti):
    run("init", lti.hw.beside / "next")
    lti.desk.post("/assignments/next/setup", {"class": "lms", "opened": "{}"})
    assert [row["student_id"] for row in read_csv(lti.hw.beside / "next" / "roster.csv")] == [A, B, C, D]


def test_the_token_goes_to_no_other_host(lti, start_platform):
    elsewhere = start_platform()
    lti.lms.next_page_at = f"{elsewhere.url}/members"
    sync(lti)
    assert "an address that is not registered" in lti.desk.text("/lms")
    lti.lms.next_page_at, lti.lms.moved_to = None, f"{elsewhere.url}/members"
    sync(lti)
    assert "refused (302" in lti.desk.text("/lms")
    assert elsewhere.asked == []


def test_a_roster_that_never_ends_changes_nothing(lti):
    lti.lms.next_page_at = f"{lti.lms.url}/members?from=2"
    sync(lti)
    page = lti.desk.text("/lms")
    assert "could not be read" in page and "Matched students (4)" in page
    assert "could not be read" in lti.desk.refusal("/assignments/hw/setup/roster", {"class": "lms"})


def test_an_email_alone_does_not_outweigh_another_number_and_name(registered):
    registered.lms.enrol("u3", "Quite Another", "88888", "sample3@example.com")
    registered.approve()
    assert registered.who("u3") is None
    assert "another number and name" in registered.held()["u3"]


def test_a_student_who_is_made_an_assistant_cannot_mark_their_own_work(lti):
    lti.decide("u1", "assistant")
    assistant, _ = lti.launch("u1", place="document")
    assistant.get("/")
    assistant.get(f"/assignments/hw/student?student={A}", 403)


def test_staff_whom_the_lms_makes_a_student_lose_their_role(lti):
    lti.lms.enrol("t2", "Sample Teacher 2", role="Instructor")
    lti.launch("t2")
    lti.decide("t2", "instructor")
    earlier, _ = lti.launch("t2", place="document")
    earlier.get("/people")
    lti.lms.enrol("t2", "Sample Teacher 2", role="Learner")
    later, _ = lti.launch("t2", place="document")
    for browser in (earlier, later):
        browser.get("/people", 403)


def test_a_column_whose_assignment_was_renamed_is_named(lti):
    lti.desk.post("/lms/grades/hw/column")
    lti.hw.root.rename(lti.hw.beside / "first")
    assert "has a column for hw, but" in lti.desk.text("/lms")
