"""The grid of marks."""

import io
import json

import openpyxl
import pytest
from selenium.webdriver.common.keys import Keys

from tests.browsers import DESKTOP
from tests.support import A, B, C, D, run

GRID = "/assignments/hw/grid"


@pytest.fixture
def course(small):
    small.grade({A: small.key[A], B: {"1a": "twice as much, or so"}})
    run("override", small.root, A, "1b", "0.5", "--note", '"><script>')
    return small


def cells_of(visitor):
    rows = visitor.page(GRID).xpath("//tr[@data-student]")
    return {(row.get("data-student"), item): row[place] for row in rows for place, item in ((1, "1a"), (2, "1b"))}


def edited(cells, changes):
    edits = [
        {"student": student, "item": item, "points": points, "seen": cells[student, item].get("data-stamp")}
        for (student, item), points in changes.items()
    ]
    return {"cells": json.dumps(edits)}


def test_it_shows_each_mark_with_its_state(course, open_desk):
    cells = cells_of(open_desk(course.beside))
    shown = [(cell.text, cell.get("class")) for cell in cells.values()][:5]
    assert shown == [("1", "marker"), ("0.5", "person"), (None, "waiting"), ("0", "blank"), (None, "blank")]
    assert cells[A, "1b"].get("title").endswith('"><script>')


def test_it_asks_and_then_saves_only_what_changed(course, open_desk):
    visitor = open_desk(course.beside)
    fields = edited(cells_of(visitor), {(A, "1a"): "1.0", (A, "1b"): "", (B, "1a"): "0,25", (C, "1a"): "0"})
    assert "Marks would change for 3 students" in visitor.post(GRID, fields)["ask"]
    assert course.totals[A] == 1.5
    visitor.confirm(GRID, fields)
    assert course.totals == {A: 2, B: 0.25, C: 0, D: 0}
    reasons = [course.answer(*cell)["reason"] for cell in ((A, "1a"), (A, "1b"), (C, "1a"))]
    assert reasons == ["", "", "marked-by-person"]


def test_a_cell_that_changed_meanwhile_is_refused_with_any_other_fault(course, open_desk):
    visitor = open_desk(course.beside)
    fields = edited(cells_of(visitor), {(B, "1a"): "1", (C, "1a"): "1", (D, "1b"): "9"})
    run("override", course.root, B, "1a", "0.75")
    said = visitor.refusal(GRID, fields)
    assert f"{B}, 1a: this mark or its answer has changed" in said and f"{D}, 1b: '9' is not a mark" in said
    assert (course.totals[B], course.totals[C]) == (0.75, 0)
    visitor.post(GRID, {"cells": "[1]"}, status=400)


def test_the_table_goes_out_and_comes_back(course, open_desk):
    visitor = open_desk(course.beside)
    book, saved = openpyxl.load_workbook(io.BytesIO(visitor.get(f"{GRID}/table").data)), io.BytesIO()
    book.save(saved)
    assert "Nobody" in visitor.post(f"{GRID}/table", {"table": ("marks.xlsx", saved.getvalue())})["ask"]
    book.active["C4"], book.active["D4"], saved = 0.5, 0, io.BytesIO()
    book.save(saved)
    run("override", course.root, A, "1a", "0.25")
    visitor.confirm(f"{GRID}/table", {"table": ("marks.xlsx", saved.getvalue())})
    assert course.answer(C, "1b")["reason"] == "marked-by-person"
    assert course.totals == {A: 0.75, B: 0, C: 0.5, D: 0}


def paste(page, text):
    script = """const event = new Event("paste");
        event.clipboardData = { getData: () => arguments[0] };
        document.activeElement.dispatchEvent(event);"""
    page.run(script, text)


def test_it_is_edited_from_the_keyboard_and_keeps_edits_through_a_refusal(course, serve, browser):
    page = browser.open(serve(course.beside).replace("/?", f"{GRID}?"), width=DESKTOP)
    page.wait_for(lambda: page.count(".current"))
    page.find("#editor").send_keys("7", Keys.ESCAPE, Keys.RIGHT, Keys.DELETE, Keys.TAB, "0.25", Keys.ENTER)
    paste(page, "1\t1\t1\r\n")
    assert "does not fit" in page.text("#marks")
    paste(page, "0.5\t\r\n1\t0.75\r\n")
    assert page.count("td.edited") == 5
    run("override", course.root, D, "1b", "0.1")
    page.click("#save")
    page.wait_for(lambda: "has changed since" in page.text("#marks"))
    page.reload()
    page.wait_for(lambda: f"{D}, 1b: 0.75" in page.text("#marks"))
    page.click("#save")
    page.wait_for(lambda: page.count("#question[open]"))
    page.click("#question [value=yes]")
    page.wait_for(lambda: "marks are saved" in (page.evaluate("document.body?.innerText") or ""))
    assert course.totals == {A: 2, B: 0.25, C: 0.5, D: 1.1}
    assert page.count("td.edited") == 0
