import json
import re
import subprocess
import sys
import zipfile
from fractions import Fraction

from lxml import etree

from tests.support import A, B, Homework, read_csv, read_zip, refusal, run, write_csv, write_zip


def test_a_canvas_quiz_there_and_back(hw):
    entries = read_zip(hw.export("canvas", "quiz.zip", "--variants", 2)[0])
    name = f"a{hw.issued['id']}"
    groups = etree.fromstring(entries[f"{name}/{name}.xml"]).findall(".//{*}section/{*}section")
    firsts = [group.find("{*}item") for group in groups]
    kinds = [item.findtext(".//{*}fieldentry").removesuffix("_question") for item in firsts]
    assert kinds == ["essay", "numerical", "numerical", "essay", "essay"]
    assert [group.findtext(".//{*}points_per_item") for group in groups] == ["3", "1", "1", "2", "4"]
    assert all(len(item.findall(".//{*}respcondition")) == 1 for item in firsts)  # Canvas credits every condition

    texts = [re.sub("<.*?>", "", item.findtext(".//{*}mattext")) for item in firsts]
    keys = [question["variants"][question["pool"][0]]["keys"] for question in hw.issued["questions"]]
    typed = [
        "1a: {}\n\n1b: [LaTeX: {}](https://example.com/equation)\n\n1c: {}".format(*keys[0]),
        f"{float(Fraction(keys[1][0])):.4f}",
        firsts[2].findtext(".//{*}varequal"),
        "no labels here, 0.5",
        keys[4][0],
    ]
    header = ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt"]
    header += [cell for n, text in enumerate(texts) for cell in (f"{n}: {text}", "1.0")]
    row = ["x", "17", A, "A", "3", "2027-03-01 01:02:03 UTC", "1", *(cell for text in typed for cell in (text, "0"))]
    run("grade", hw.root, write_csv(hw.beside / "analysis.csv", [header, row]))
    assert (hw.totals[A], hw.grades[A]["pending"]) == (9, "2")


def test_a_canvas_quiz_stays_under_a_hundred_questions(hw):
    assert "--variants 20" in refusal("export", hw.root, "--to", "canvas", "--out", hw.beside / "x", "--variants", 21)


def test_a_canvas_zip_and_gradebook(tmp_path):
    hw = Homework(tmp_path / "hw")
    run("init", hw.root, "--problems", "10.2")
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    roster = [header, *([f"Sample {n}", 10 + n, f"S{n}", f"login{n}", "A"] for n in range(1, 5))]
    run("generate", hw.root, "--roster", write_csv(tmp_path / "gradebook.csv", roster), "--format", "html")
    hw.settle("due: 2027-03-02\ntimezone: UTC\nlate_penalty: {flat: 25%}\nexcused: [S3]")
    entries = {
        "samplea_11_9001_answers.txt": f"1: {hw.key['S1']['1']}",
        "sampleb_LATE_12_text.html": f"<p>1: {hw.key['S2']['1']}</p>",
    }
    run("grade", hw.root, write_zip(tmp_path / "submissions.zip", entries))
    rows = [list(row.values()) for row in read_csv(hw.export("canvas-grades", "out.csv")[0])]
    assert [(row[1], row[-1]) for row in rows] == [("", "1"), ("11", "1"), ("12", "0.75"), ("13", "EX")]


def test_a_dated_file_name_is_not_taken_for_canvass(hw):
    hw.grade({A: hw.key[A]}, name="work_2027_03_14.csv")
    assert hw.totals[A] == 11


def test_the_gradescope_zip_marks_with_its_own_copy_of_the_product(hw):
    path, _ = hw.export("gradescope", "autograder.zip")
    assert not any(b"a-test-seed" in content for content in read_zip(path).values())
    root = hw.beside / "autograder"
    with zipfile.ZipFile(path) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    (root / "submission").mkdir()
    (root / "submission" / "a.json").write_text(hw.answer_file(B, answers=hw.key[B] | {"2": "", "3": "see overleaf"}))
    (root / "submission_metadata.json").write_text(json.dumps({"users": [{"email": "sample2@example.com"}]}))
    subprocess.run([sys.executable, "-m", "grader", "autograde", root], cwd=root / "source", check=True)
    results = json.loads((root / "results" / "results.json").read_text())
    assert results["score"] == 9
    assert [test["name"] for test in results["tests"] if "score" not in test] == ["3 (review)"]


def test_the_steps_name_the_settings_that_each_route_depends_on(hw):
    assert "Convert content to New Quizzes" in hw.export("canvas", "quiz.zip", "--variants", 1)[1].stdout
    assert "manually graded question" in hw.export("gradescope", "autograder.zip")[1].stdout
