"""The command line's language: how it is chosen, what follows it, and what must not."""

import json
import re
import shutil

import pytest

from grader import parallel, yaml_files
from grader.course.settings import Settings
from grader.course.times import read_deadline
from grader.errors import GraderError
from grader.language import Reader, speaking_to
from tests.support import ROSTER, refusal, run, write_csv, write_workbook

HANGUL = re.compile("[가-힣]")


@pytest.fixture
def computer(monkeypatch):
    """Sets the variables that name a language, and no others."""

    def set_to(**variables):
        for name in ("GRADER_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.delenv(name, raising=False)
        for name, value in ({"LANG": "C"} | variables).items():
            monkeypatch.setenv(name, value)

    return set_to


@pytest.fixture
def in_korean(computer):
    computer(GRADER_LANG="ko")


@pytest.mark.parametrize(
    ("variables", "course", "assignment", "expected"),
    [
        ({}, "", "", "Error"),
        ({}, "", "language: ko", "오류"),
        ({}, "", "language: ko\ntitle: [", "오류"),
        ({"LANG": "fr_FR.UTF-8"}, "", "language: ko", "오류"),
        ({"LANG": "en_GB.UTF-8"}, "", "language: ko", "Error"),
        ({"LANG": "ko_KR.UTF-8"}, "", "language: en", "오류"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C"}, "", "", "Error"),
        ({"LANGUAGE": "fr:ko:en"}, "", "", "오류"),
        ({"LANG": "en_US.UTF-8"}, "language: ko", "language: en", "오류"),
        ({"LANG": "en_US.UTF-8"}, "language: ko\nweights: {", "", "오류"),
        ({"LANG": "ko_KR.UTF-8"}, "language: [fr]", "", "오류"),
        ({"GRADER_LANG": "en"}, "language: ko", "language: ko", "Error"),
        ({"GRADER_LANG": "ko"}, "language: en", "language: en", "오류"),
    ],
)
def test_the_first_to_name_a_language_decides(tmp_path, computer, variables, course, assignment, expected):
    computer(**variables)
    (tmp_path / "hw").mkdir()
    (tmp_path / "course.yaml").write_text(course)
    (tmp_path / "hw" / "assignment.yaml").write_text(assignment)
    assert refusal("grade", "--dry-run", tmp_path / "hw").startswith(expected)
    assert f"\n{expected}: " in run("grade", tmp_path / "hw", "--no-such-option", status=2).stderr


def test_lang_counts_only_when_it_is_given(tmp_path, computer, monkeypatch):
    computer()
    monkeypatch.chdir(tmp_path)
    assert refusal("problems", "no-such", "--lang=ko").startswith("오류")
    (tmp_path / "course.yaml").write_text("language: ko")
    assert refusal("problems", "no-such").startswith("오류")
    assert refusal("problems", "no-such", "--lang", "en").startswith("Error")


@pytest.mark.usefixtures("in_korean")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("grde", "'grde' 명령은 없습니다."),
        ("grade", "다음 인자가 빠졌습니다: 'DIR'"),
        ("grade hw --dry", "'--dry' 옵션은 없습니다."),
        ("grade hw --submitted", "'--submitted' 옵션 뒤에 값을 쓰세요."),
        ("generate hw --count 0", "0 대신 x>=1 범위의 수를 쓰세요."),
        ("generate hw --count 3 --roster a.csv", "--roster와 --count 중 하나만 쓰세요."),
        ("sets one two", "필요 없는 인자가 있습니다(one two)."),
        ("sets --lang fr", "'fr' 대신 'en', 'ko' 중 하나를 쓰세요."),
    ],
)
def test_a_wrong_command_line_is_refused_in_korean(arguments, expected):
    assert expected in run(*arguments.split(), status=2).stderr


def test_help_follows_each_run(computer):
    computer(GRADER_LANG="ko")
    korean = run("rubric", "change", "-h").stdout
    assert [text for text in ("사용법:", "채점 기준과", "새 문구.", "이 도움말을") if text not in korean] == []
    computer(GRADER_LANG="en")
    assert not HANGUL.search(run("rubric", "change", "-h").stdout)


@pytest.mark.usefixtures("in_korean")
def test_a_faulty_roster_is_refused_in_korean(small, tmp_path):
    twice = write_workbook(tmp_path / "a.xlsx", [["학번"], ["7"]], [["학번"], ["8"], ["7"]])
    assert "같은 학번(7)이 1번째 시트 2행과 2번째 시트 3행에" in refusal("generate", small.root, "--roster", twice)
    assert "읽을 수 없습니다(그런 파일이나 폴더가 없음)" in refusal("generate", small.root, "--roster", tmp_path / "no")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("problems: [a]", "1번째 줄: 'seed' 설정이 없습니다."),
        ("seed: a\nproblems: a", "2번째 줄: problems: [a, b]처럼 목록으로 쓰세요."),
        ("seed: [a]\nproblems: [a]", "1번째 줄: seed: 글 하나로 쓰고"),
        ("seed: a\nproblems: [a]\ntitel: b", "3번째 줄: 'titel' 설정은 없습니다. 혹시 'title'인가요?"),
        ("seed: 'a", "따옴표가 닫히지 않음"),
        ("seed: a\nproblems: [a\ntitle: b", "괄호가 닫히지 않았거나"),
        ("seed: a: b", "콜론의 위치"),
        ("problems:\n\t- a", "탭"),
        ('title: "\\theta \\pi"', "역슬래시"),
        ("seed: \x01", "제어 문자"),
    ],
)
def test_no_librarys_english_reaches_a_korean_reader(tmp_path, text, expected):
    (tmp_path / "a.yaml").write_text(text)
    with speaking_to(Reader("ko")), pytest.raises(GraderError, match=re.escape(expected)):
        yaml_files.load(tmp_path / "a.yaml", Settings)


def _deadline(text):
    return read_deadline(text, None)


def test_a_worker_refuses_in_the_readers_language(monkeypatch):
    monkeypatch.setenv("GRADER_WORKERS", "2")
    with (
        speaking_to(Reader("ko", is_in_a_browser=True)),
        parallel.all_cores(),
        pytest.raises(GraderError, match="출제 탭에서 시간대를 고르세요") as refused,
    ):
        list(parallel.each(_deadline, ["2027-03-14"] * 2, worth_workers=1))
    assert "Traceback" in str(refused.value.__cause__)  # as only another process sends it


def test_results_are_the_same_in_every_language(small, tmp_path, computer, monkeypatch):
    """Notes differ; standard output, the codes of held work and all that is written do not."""
    student = ROSTER[0][0]
    rows = [["student_id", "1a", "1b"], [student, "1", "not sure"], ["", "2", "3"]]
    table, seen, notes = write_csv(tmp_path / "answers.csv", rows), {}, {}
    for language in ("en", "ko"):
        computer(GRADER_LANG=language)
        root = shutil.copytree(small.root, tmp_path / language / "hw")
        monkeypatch.chdir(root.parent)
        graded, shown = run("grade", "hw", table), run("show", "hw", student)
        written = {path.name: path.read_bytes() for path in (root / "results").rglob("*.*")}
        assert not any(HANGUL.search(path.read_text("utf-8")) for path in (root / "submissions/log").iterdir())
        seen[language] = graded.stdout, re.sub(r"\d{4}-\d\d-\d\d\S+", "", shown.stdout), written
        notes[language] = graded.stderr
    assert seen["ko"] == seen["en"]
    assert "answers.csv, 3행: 명단에 있는 학생의 학번이" in notes["ko"]
    assert re.findall(r"DIR w\w+", notes["ko"]) == re.findall(r"DIR w\w+", notes["en"]) != []


def test_a_korean_report_is_korean_whoever_runs_it(tmp_path):
    root = tmp_path / "hw"
    run("init", root, "--problems", "10.1", "--lang", "ko")
    run("generate", root, "--count", "2", "--format", "html")
    graded = run("grade", root, write_csv(tmp_path / "answers.csv", [["student_id", "1a"], ["9999", "1"]]))
    assert "row 2: '9999' is not on the roster." in graded.stderr
    assert "2행: 명단에 없는 학생입니다" in (root / "results" / "report.html").read_text("utf-8")


@pytest.mark.usefixtures("in_korean")
def test_checks_replies_follow_the_request_alone():
    reply = json.loads(run("check", typed='{"answer": "1"}').stdout)
    assert reply["status"] == "error"
    assert not HANGUL.search(reply["feedback"])
