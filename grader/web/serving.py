"""The server that runs the application: on this computer alone, or for a class."""

import logging
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from threading import Thread
from typing import Any

from flask import Flask
from waitress import create_server, wasyncore

from grader import parallel
from grader.course.online.addresses import is_this_computer, is_unprotected, origin_of, public_address
from grader.errors import GraderError, cause_of
from grader.language import tr
from grader.services.catching_up import results_kept_current
from grader.services.online import assistants, course_address, workers
from grader.services.online.lti.registration import framing_origins
from grader.services.online.lti.sending import grades_sent
from grader.web.app import application
from grader.web.desk import Desk
from grader.web.guard import SECRET_FIELD
from grader.web.site import Site

_THIS_COMPUTER = "127.0.0.1"
_THREADS = 16  # so that progress is still answered while several tabs wait for long work
_REST_FOR_A_CONNECTION = 1e-5  # seconds; about ten times what looking at one takes
_OPEN_FILES = 8192
_FOR_A_CLASS = {
    "threads": 2 * workers.MOST_WAITING + 2 * _THREADS,
    "connection_limit": 2000,
    "recv_bytes": 1 << 18,
    "channel_timeout": 60,
    "max_request_body_size": 200_000_000,  # it is taken in before anyone is asked who they are
    "clear_untrusted_proxy_headers": False,  # the guard reads X-Forwarded-Proto, only to refuse
}


@dataclass(frozen=True)
class Running:
    address: str  # with the secret
    thread: Thread

    def wait(self) -> None:
        while self.thread.is_alive():
            self.thread.join(0.5)  # on Windows, an endless wait would not notice Ctrl+C


@dataclass(frozen=True)
class Listening:
    host: str = _THIS_COMPUTER
    port: int = 0  # any that is free
    url: str | None = None
    allows_plain_http: bool = False

    def refuse_if_unsafe(self) -> None:
        is_exposed = not is_this_computer(self.host) or (self.url and is_unprotected(public_address(self.url)))
        if is_exposed and not self.allows_plain_http:
            raise GraderError(
                tr(
                    "other machines would be served over plain HTTP, where anyone on the way can read sign-ins and "
                    "answers. Keep --host at 127.0.0.1, put an HTTPS proxy in front, and give its address with --url. "
                    "On a network that you trust, add --allow-plain-http."
                )
            )
        if self.host in ("0.0.0.0", "::", "") and not self.url:
            raise GraderError(course_address.of_its_lack())


def _bound(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise GraderError(
            tr(
                "port {port} of {host} cannot be used ({cause}). Choose another with --port.",
                port=port,
                host=host,
                cause=cause_of(error),
            )
        ) from None


def _compile_students_pages(app: Flask) -> None:
    """Or every thread would do it when the class arrives."""
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(("desk/online/", "desk/head"))):
        app.jinja_env.get_template(name)


def _watch(connections: dict[int, object]) -> None:
    """Waitress's own loop, with a rest. Each round goes through every connection, which is slow."""
    while connections:
        wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)  # select takes only 1,024
        time.sleep(len(connections) * _REST_FOR_A_CONNECTION)


def _allow_many_connections() -> None:
    """Each is an open file, and many systems allow 1,024 or fewer unless asked."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES if most < 0 else min(_OPEN_FILES, most), most))


@contextmanager
def _running(desk: Desk, listener: socket.socket, origin: str, **options: Any) -> Iterator[Running]:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # requests are meant to wait their turn
    app = application(desk)
    if desk.site:
        _compile_students_pages(app)
    connections: dict[int, object] = {}
    server = create_server(app, connections, sockets=[listener], ident="grader", **options)
    thread = Thread(target=_watch, args=[connections], daemon=True)
    thread.start()
    with results_kept_current(desk.course, desk.actor, has_a_class=desk.site is not None):
        try:
            yield Running(f"{origin}/?{SECRET_FIELD}={desk.secret}", thread)
        finally:
            server.task_dispatcher.shutdown(timeout=60)  # a change that has begun is finished
            server.trigger.pull_trigger(server.close)


@contextmanager
def serving(desk: Desk, port: int = 0) -> Iterator[Running]:
    """Port 0 takes any that is free."""
    listener = _bound(_THIS_COMPUTER, port)
    origin = origin_of("http", _THIS_COMPUTER, listener.getsockname()[1])
    with _running(desk, listener, origin, threads=_THREADS) as running:
        yield running


@contextmanager
def serving_a_class(desk: Desk, listening: Listening) -> Iterator[Running]:
    listening.refuse_if_unsafe()
    public = listening.url and public_address(listening.url)
    assistants.note_instructor(desk.course, desk.actor)
    listener = _bound(listening.host, listening.port)
    origin = public or origin_of("http", listening.host, listener.getsockname()[1])
    course_address.note_served(desk.course, origin, was_given=bool(public))
    _allow_many_connections()
    sys.setswitchinterval(0.0005)  # or a thread that holds the database waits 5 ms at each step for its next turn
    with workers.lanes() as (reading, marking), parallel.in_the_background():
        desk.site = Site(origin, reading, marking, framed_by=partial(framing_origins, desk.course))
        with _running(desk, listener, origin, **_FOR_A_CLASS) as running, grades_sent(desk.course):
            yield running
