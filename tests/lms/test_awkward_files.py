"""One file never stops the class."""

import openpyxl
import pytest

from grader import GraderError
from grader.course import table_files
from grader.course.settings import Settings
from grader.yaml_files import load
from tests.support import A, B, cases, refusal, run, typed, write_csv, write_zip


@pytest.mark.parametrize(
    "content",
    ["1a: 1 " * 5000, "1a: 1\n" * 30_000, "1a: 25\n" + "x" * 1_000_001, "\0" * 100, '{"answers": {"1a": "1",}}'],
    ids=["labels", "lines", "bytes", "zeros", "json"],
)
def test_an_awkward_file_goes_to_a_person(small, content):
    small.inbox({f"{A}.txt": content, f"{B}.txt": typed(small.key[B])})
    assert (small.answer(A, "1a")["status"], small.totals[B]) == ("review", 2)


@pytest.mark.parametrize("gap", [" ", "\t", "\u3000", "\n", " \n"])
def test_a_long_gap_does_no_harm(small, gap):
    small.inbox({f"{A}.txt": f"1a: {small.key[A]['1a']}{gap * 15_000}\n1b:{gap * 1000} {small.key[A]['1b']}"})
    assert small.totals[A] == 2


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-8-sig"])
def test_an_answer_file_that_notepad_saved_again(small, encoding):
    text = small.answer_file(A, name="NAME").replace("NAME", "예시 학생")
    small.inbox({"answers.json": text.encode(encoding)})
    assert small.totals[A] == 2


def test_a_damaged_answer_file_says_so_and_keeps_its_student(small):
    small.inbox({"answers.json": small.answer_file(A)[:-4]})
    assert small.answer(A, "1a")["reason"] == "damaged-file"


def test_moodles_json_download_with_no_students_is_refused_with_the_cause(small):
    (small.beside / "responses.json").write_text('[[{"1": "1a: 9"}]]')
    assert "as an HTML table" in refusal("grade", small.root, small.beside / "responses.json")


def workbook(path, cells):
    book = openpyxl.Workbook()
    book.active.append(["student_id", "1a", "1b"])
    for place, value in cells.items():
        book.active[place] = value
    book.save(path)
    return path


def test_an_error_cell_goes_to_a_person(small):
    run("grade", small.root, workbook(small.beside / "paper.xlsx", {"A2": A, "B2": small.key[A]["1a"], "C2": "#NAME?"}))
    assert (small.totals[A], small.answer(A, "1b")["reason"]) == (1, "error-cell")


def test_files_at_fault_in_a_zip_are_named_and_the_rest_are_marked(small):
    far = workbook(small.beside / "far.xlsx", {"A2": A, "B2": "1", "XFD1048576": " "}).read_bytes()
    entries = {"far.xlsx": far, "cut.xlsx": far[:99], "zeros.csv": "student_id\0", f"{B}.txt": typed(small.key[B])}
    said = refusal("grade", small.root, write_zip(small.beside / "all.zip", entries))
    assert "far.xlsx: a sheet has cells as far out as row 1048576 and column 16384" in said
    assert "cut.xlsx: this is not a workbook" in said and "zeros.csv: this" in said
    assert small.totals[B] == 2


@pytest.mark.parametrize("row", [b"a," * 5000, b"x" * 1_000_001], ids=["columns", "cell"])
def test_a_row_past_a_limit_is_named(row):
    with pytest.raises(GraderError, match="row 2: a row may have"):
        table_files.read_sheets("big.csv", b"student_id,1a\n" + row)


def test_a_far_cell_in_an_ods_file_is_refused(tmp_path):
    rows = '<table:table-row table:number-rows-repeated="1000000"/><table:table-row>'
    cells = '<table:table-cell table:number-columns-repeated="99"/><table:table-cell office:value-type="string">'
    path = write_zip(tmp_path / "far.ods", {"content.xml": f"<table:table>{rows}{cells}"})
    with pytest.raises(GraderError, match="row 1000001 and column 100"):
        table_files.read_sheets(path.name, path.read_bytes())


def test_a_damaged_entry_of_a_zip_leaves_the_others(small):
    path = write_zip(small.beside / "all.zip", {f"{A}.txt": "1a: 1" * 99, f"{B}.txt": typed(small.key[B])})
    data = path.read_bytes()
    path.write_bytes(data[:42] + b"\xff\xff" + data[44:])
    assert f"{A}.txt: this is damaged" in refusal("grade", small.root, path) and small.totals[B] == 2


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("count", [1, 40])
def test_the_delimiter_is_found_among_long_answers(tmp_path, delimiter, count):
    proofs = [case["answer"] for case in cases("blind-proofs.jsonl")]
    for start in range(0, 30, 3):
        rows = [["student_id", "1", "2"], *([str(n), "Beta(9, 5)", proofs[start + n]] for n in range(count))]
        (read,) = table_files.read_sheets(
            "a.csv", write_csv(tmp_path / "a.csv", rows, delimiter=delimiter).read_bytes()
        )
        assert [row[:2] for row in read] == [row[:2] for row in rows]


def test_a_failure_inside_a_library_refuses_that_file_alone(small, monkeypatch):
    monkeypatch.setattr(table_files, "_workbook", lambda data: 1 / 0)
    said = refusal("grade", small.root, workbook(small.beside / "odd.xlsx", {}), small.table({B: small.key[B]}))
    assert "odd.xlsx: this cannot be read" in said and small.totals[B] == 2


@pytest.mark.parametrize(
    "data", [b"\n" * 500_001, b"," * 2_000_001, b"x" * 50_000_001], ids=["lines", "cells", "bytes"]
)
def test_a_table_past_a_limit_is_refused_before_it_is_decoded(data, monkeypatch):
    monkeypatch.delattr("grader.files.decode")
    with pytest.raises(GraderError, match="a table may have"):
        table_files.read_sheets("big.csv", data)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("seed: a\nproblems: [x]\nseed: b", "line 3: 'seed' is given twice"),
        ("seed: &s a\n\ntitle: *s", "line 3: write this out in full"),
        ("seed: a\ntitle: {{ x }}", "line 2: put quotes"),
        ("seed: a\nproblems:\n  - x\n  - {use: y, variant: z}", "line 4: variant"),
        ("seed: " + "[" * 100_000, "nest"),
        ("seed: a\n  b: c", "line 2: this is not valid YAML"),
    ],
    ids=range(6),
)
def test_a_faulty_yaml_file_is_refused_with_its_line(tmp_path, text, why):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(GraderError, match=why):
        load(tmp_path / "a.yaml", Settings)
