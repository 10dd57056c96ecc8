"""The application: the desk, and the pages of students."""

import importlib
import pkgutil

from flask import Flask

from grader.resources import TEMPLATES
from grader.web import faults, guard, screens, students, templating, turns
from grader.web.desk import AssignmentName, Desk


def application(desk: Desk) -> Flask:
    app = Flask("grader", template_folder=TEMPLATES, static_folder=TEMPLATES / "desk" / "static")
    app.extensions["desk"] = desk
    app.config.update(
        MAX_CONTENT_LENGTH=faults.MAX_REQUEST_BYTES,
        MAX_FORM_PARTS=faults.MAX_FILES + 100,
        MAX_FORM_MEMORY_SIZE=5_000_000,
    )
    app.url_map.converters["assignment"] = AssignmentName
    for step in (turns.begin, guard.refuse_strangers, turns.take_a_turn):
        app.before_request(step)
    app.after_request(guard.secured)
    app.teardown_request(turns.end)
    app.register_error_handler(Exception, faults.reply_to)
    templating.equip(app)
    for package in (screens, students):
        for module in pkgutil.iter_modules(package.__path__):
            app.register_blueprint(importlib.import_module(f"{package.__name__}.{module.name}").blueprint)
    return app
