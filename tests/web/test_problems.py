import pytest
from lxml import html

from grader.bank import library
from grader.course.course_folder import CourseFolder
from grader.render.markup import convert
from grader.services import shelf


def shown(visitor, address):
    return " ".join(html.fromstring(visitor.get(address).json["show"]).text_content().split())


def test_a_course_is_offered_the_files_that_it_names_and_then_the_bank(small):
    own, *bank = shelf.offered(CourseFolder(small.beside))
    assert (own.source, own.use_in(small.root), own.points) == ("hw/own.yaml", "own.yaml", 2)
    coin = next(one for one in bank if one.source == "beta-update")
    assert (coin.title, coin.kind, coin.points) == ("Updating a Beta prior", "calculation", 3)
    assert "free throw" in coin.searchable and "자유투" in coin.searchable


def test_an_example_has_its_solution_only_on_request(open_desk, tmp_path):
    visitor, address = open_desk(tmp_path), "/problems/example?source=beta-update"
    assert "You toss it 10 times" in shown(visitor, address)
    assert "shortcut" not in shown(visitor, address)
    assert "shortcut" in shown(visitor, f"{address}&solved")
    assert "10번 던졌더니" in shown(visitor, f"{address}&language=ko")


def test_the_page_lists_own_problems_and_names_a_file_that_cannot_be_read(open_desk, small):
    (small.beside / "problems").mkdir()
    (small.beside / "problems" / "torn.yaml").write_text("id: torn\nparts: [\n")
    page = open_desk(small.beside, "ko").page("/problems")
    own, bank = (page.get_element_by_id(name) for name in ("own", "bank"))
    assert "hw/own.yaml" in own.text_content() and "problems/torn.yaml" in own.find_class("fault")[0].text_content()
    assert len(bank.find_class("problem")) == len(library.bank_paths())
    assert "베타 사전분포의 갱신" in bank.text_content()


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[here](javascript:alert(1)) [there](/problems) <file:///notes.txt>",
        "![a](plot.svg) ![b](/problems) ![c](sheet.css) ![d](data:image/svg+xml;base64,AAAA)",
        "[![a][picture]][link]\n\n[picture]: plot.svg\n[link]: JavaScript:alert(1)",
    ],
)
def test_a_problems_text_can_neither_run_nor_read_a_file(text):
    for target in ("html", "mathjax", "mathml"):
        assert {element.tag for element in html.fromstring(convert([text], target)[text]).iter()} == {"p"}
    assert "#" not in convert([text], "typst")[text]


def test_a_link_to_the_web_stays_a_link():
    text = "[notes](https://example.com/notes)"
    assert convert([text], "html")[text] == '<p><a href="https://example.com/notes">notes</a></p>'
