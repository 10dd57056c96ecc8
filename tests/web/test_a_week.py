"""A week in the browser, from an empty folder to exported grades, and the same week on the command line."""

from selenium.webdriver import Keys

from grader.course.folder import Folder
from grader.course.settings import load_settings
from tests.documents.making import converted, photo
from tests.support import ROSTER, A, B, C, D, Homework, read_csv, run, typed, write_csv
from tests.web.test_marking_keys import Screen

WRONG = "123456"
# 1a is worth 2, and 1b, 1c and 2 are worth 1. Item 1b is voided in the end, so the totals are out of 4.
EXPECTED = {A: "4", B: "3.5", C: "3.75", D: "2"}


class Instructor:
    def __init__(self, page):
        self.page = page

    def until_the_next_page(self, action, *arguments):
        self.page.run("window.isOld = true")
        action(*arguments)
        self.page.wait_for(lambda: self.page.evaluate("!window.isOld && document.readyState === 'complete'"))

    def press(self, selector):
        self.until_the_next_page(self.page.click, selector)

    def open_tab(self, ending):
        self.press(f".tabs a[href$='{ending}']")

    def drop(self, selector, *paths):
        self.until_the_next_page(self.page.find(selector).send_keys, "\n".join(map(str, paths)))

    def agree_to(self, selector):
        """Returns what was shown first."""
        self.page.click(selector)
        shown = self.page.wait_for(lambda: self.page.text("#question .content"))
        self.press("#question [value=yes]")
        return shown

    def find_student(self, name):
        self.open_tab("/students")
        self.until_the_next_page(self.page.find("#find input").send_keys, name + Keys.ENTER)


def set_it(instructor, roster):
    page = instructor.page
    instructor.press(".welcome .button")
    page.fill("[name=title]", "Week one")
    instructor.press(".foot button")
    page.click("[data-opens=picker]")
    for problem in ("beta-update", "map-estimate"):
        page.click(f".offer[data-source={problem}] input")
    instructor.press("#add")
    page.fill("[name=points-1a]", "2")
    page.fill("[name=due]", "2020-03-14T23:59")
    page.fill("[name=per_day]", "25")
    instructor.drop("input[name=roster]", roster)
    assert "Sample Student 4" in page.text("#draft")
    instructor.press("button[value=preview]")
    instructor.press("form.card button")


def work_of_the_class(key, folder):
    """A Word file, a photo, a file with no name in it, and a table that comes two days late."""
    folder.mkdir()
    (folder / f"{A}.docx").write_bytes(converted(typed(key[A]), "docx"))
    (folder / f"{B}.jpg").write_bytes(photo())
    (folder / "homework.txt").write_text(typed(key[C] | {"2": WRONG}), "utf-8")
    late = write_csv(folder.parent / "late.csv", [["student_id", *key[D]], [D, *key[D].values()]])
    return sorted(folder.iterdir()), late


def take_it_in(instructor, on_time, late):
    page = instructor.page
    instructor.open_tab("/work")
    instructor.drop("[name=files]", *on_time)
    assert "homework.txt" in page.text("#held")
    page.fill("#held input[name=student]", C)
    assert "Sample Student 3" in instructor.agree_to("#held .whose button")
    page.fill("[name=submitted]", "2020-03-16T09:00")
    instructor.drop("[name=files]", late)


def mark_it(instructor, homework):
    page = instructor.page
    instructor.open_tab("/marking")
    screen = Screen(page, homework)
    page.wait_for(lambda: page.count("#viewer img"))
    screen.press("t", homework.key[B]["1a"])
    page.wait_for(lambda: "Correct" in page.text("#read-back"))
    screen.press(Keys.ENTER, "z", "u", "f", "a", f"No working{Keys.TAB}0.5{Keys.ENTER}", Keys.ENTER, "f")
    assert "Nothing waits" in page.text("#end")

    instructor.find_student("student 3")
    page.click("#item-2 .overriding summary")
    page.fill("#item-2 [name=points]", "0.75")
    assert "0 → 0.75" in instructor.agree_to("#item-2 .overriding button")
    instructor.open_tab(f"/{homework.root.name}/")
    assert "Marks would change for 4 students" in instructor.agree_to("[data-item='1b'][value=void]")
    instructor.agree_to("#release button")


def on_the_command_line(root, settings, roster, on_time, late):
    run("init", root, "--problems", ",".join(one.use for one in settings.problems), "--seed", settings.seed)
    homework = Homework(root)
    homework.settle("points: {1a: 2}\ndue: 2020-03-14 23:59\ntimezone: UTC\nlate_penalty: {per_day: 25%}")
    run("generate", root, "--roster", roster, "--format", "html")
    code = run("grade", root, *on_time).stderr.partition("grader assign DIR ")[2].split()[0]
    run("assign", root, code, C)
    run("grade", root, late, "--submitted", "2020-03-16 09:00")
    run("type-in", root, B, "1a", homework.key[B]["1a"])
    run("review", root, typed="f\nh\nf\n")
    run("override", root, C, "2", "0.75")
    run("void", root, "1b")
    run("release", root)
    return homework


def test_a_week_in_the_browser_gives_the_command_lines_totals(browser, serve, tmp_path):
    course = tmp_path / "course"
    course.mkdir()
    roster = write_csv(tmp_path / "class.csv", [["student_id", "name", "email"], *ROSTER])
    instructor = Instructor(browser.open(serve(course), width=1280))
    set_it(instructor, roster)
    (homework,) = [Homework(path.parent) for path in course.glob("*/issued.json")]
    on_time, late = work_of_the_class(homework.key, tmp_path / "inbox")
    take_it_in(instructor, on_time, late)
    mark_it(instructor, homework)

    page = instructor.page
    instructor.open_tab("/export")
    page.click("[value=moodle-grades]")
    page.wait_for(lambda: "Grades > Import" in page.text("#made-moodle-grades"))
    exported = page.download("#made-moodle-grades a", tmp_path / "downloads", "*.csv")
    assert {row["ID number"]: row["Week one"] for row in read_csv(exported)} == EXPECTED

    twin = on_the_command_line(tmp_path / "twin", load_settings(Folder(homework.root)), roster, on_time, late)
    assert {student: row["total"] for student, row in twin.grades.items()} == EXPECTED
    assert twin.grades == homework.grades
