"""Practice: which problems are open for it, and how the class is getting on."""

from flask import Blueprint, Response, render_template, request

from grader.bank.sets import every_set
from grader.course.course_settings import load_course_settings
from grader.language import reader, tr
from grader.render.catalogue import main_topic, topic_name
from grader.resources import in_language
from grader.services import course_setup, shelf
from grader.services.online.classroom import classroom
from grader.services.online.practice import exercises, progress
from grader.web import replies
from grader.web.desk import desk

blueprint = Blueprint("class_practice", __name__, url_prefix="/practice")


@blueprint.get("")
def show() -> str:
    course, language = desk().course, reader().language
    entries, bank = load_course_settings(course).practice, dict[str, list[shelf.Offered]]()
    for one in shelf.bank():
        bank.setdefault(topic_name(main_topic(one.problem), language), []).append(one)
    opened, own = exercises.opened(course, entries), {one.source: one for one in shelf.own(course)}
    return render_template(
        "desk/practice.html",
        version=course_setup.version_of(course, "practice"),
        ticked=exercises.ticked(course, entries),
        faults=opened.faults,
        sets={name: in_language(ready.title, language) for name, ready in every_set().items()},
        own=(own | {source: one for source, one in opened.exercises.items() if one.is_own}).values(),
        bank=bank,
        progress=progress.of_the_class(classroom(course)),
        is_served=desk().site is not None,
    )


@blueprint.post("")
def save() -> Response:
    exercises.open_for_practice(desk().course, request.form["version"], request.form.getlist("entry"))
    return replies.go(done=tr("Saved. Students can practise what is ticked."))
