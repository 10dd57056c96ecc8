"""The application, and the server that runs it on this computer alone."""

import importlib
import logging
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread

from flask import Flask
from waitress import create_server

from grader.errors import GraderError
from grader.language import tr
from grader.resources import TEMPLATES
from grader.services.catching_up import results_kept_current
from grader.web import faults, guard, screens, templating, turns
from grader.web.desk import AssignmentName, Desk

_HOST = "127.0.0.1"
_THREADS = 16  # so that progress is still answered while several tabs wait for long work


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
    for module in pkgutil.iter_modules(screens.__path__):
        app.register_blueprint(importlib.import_module(f"{screens.__name__}.{module.name}").blueprint)
    return app


@dataclass(frozen=True)
class Running:
    address: str  # with the secret
    thread: Thread


@contextmanager
def serving(desk: Desk, port: int = 0) -> Iterator[Running]:
    """Port 0 takes any that is free."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # requests are meant to wait their turn
    try:
        server = create_server(application(desk), host=_HOST, port=port, threads=_THREADS, ident="grader")
    except OSError:
        raise GraderError(tr("port {port} cannot be used. Choose another, or leave out --port.", port=port)) from None
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    with results_kept_current(desk.course, desk.actor):
        try:
            yield Running(f"http://{_HOST}:{server.effective_port}/?{guard.SECRET_FIELD}={desk.secret}", thread)
        finally:
            server.task_dispatcher.shutdown(timeout=60)  # a change that has begun is finished
            server.trigger.pull_trigger(server.close)
