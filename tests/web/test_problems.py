from lxml import html

from grader.course.course_folder import CourseFolder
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
