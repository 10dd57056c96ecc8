"""While the course is served, each final grade goes to the LMS, and goes again until it has arrived.

There is no queue. Each round compares what the LMS should hold with what it was sent, so a restart loses nothing, and
a grade that has changed or gone back into review is never sent late.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from threading import Event, Thread

from grader import language, process_family
from grader.course import log_files
from grader.course.course_folder import CourseFolder
from grader.course.online.drafts import count_of_declines
from grader.course.online.lti import store
from grader.course.online.lti.records import CONTEXTS, NOTHING, SENDINGS, UNKNOWN, Failure, Sending, deliveries_to
from grader.errors import GraderError
from grader.files import stamp
from grader.lms.lti.calls import LmsError
from grader.lms.lti.client import Score
from grader.services.online.classroom import Classroom, Offer, classroom
from grader.services.online.lti import matching, rosters
from grader.services.online.lti.cells import Cell, cells_of
from grader.services.online.lti.registration import connection
from grader.services.online.lti.totals import Totals, work_out
from grader.side_process import SideProcess

ROUND_SECONDS = 15
FIRST_RETRY_SECONDS = 30
LONGEST_RETRY_SECONDS = 3600
_MOST_SILENCES = 3  # in a row, after which the LMS is left alone until the next round
_WORKING_SECONDS = 1800  # for one assignment's totals
_IDLE_SECONDS = 300  # after which the worker gives back its memory
_OF_ONE_STUDENT = (Failure.REFUSED, Failure.FOREIGN)
_log = logging.getLogger("grader")

Worker = Callable[[Callable[[], Totals]], Totals]


def _deliver(course: CourseFolder, name: str, cell: Cell, account: str, score: Score) -> Failure | None:
    """It is noted first, so that a grade whose answer was lost is not taken to be the one before."""
    records, before = deliveries_to(cell.column), cell.delivery
    # Moodle refuses a timestamp unless its whole seconds are later than the last one's.
    timestamp = max(int(time.time()), before.timestamp + 1)
    tries = before.tries + 1 if cell.has_failed else 1
    wait = min(FIRST_RETRY_SECONDS * 2 ** min(tries - 1, 20), LONGEST_RETRY_SECONDS)
    delivery = before.model_copy(update={"timestamp": timestamp, "trying": cell.digest, "tries": tries})
    delivery.retry_at = time.time() + wait
    whose = {"student": cell.member.key if cell.member else "", "assignment": name}
    is_mixed = before.holds != NOTHING and before.model_dump(include=set(whose)) != whose
    in_doubt = delivery.model_copy(update=whose | {"holds": UNKNOWN} | ({"assignment": ""} if is_mixed else {}))
    records.put(course, account, in_doubt)
    try:
        connection(course).client.send(cell.column, account, score, timestamp)
    except LmsError as error:
        may_have_arrived = error.trouble.failure in (Failure.UNREACHABLE, Failure.BUSY, Failure.UNREADABLE)
        failed = in_doubt if may_have_arrived else delivery
        records.put(course, account, failed.model_copy(update={"trouble": error.trouble}))
        return error.trouble.failure
    delivery = delivery.model_copy(update=whose)
    delivery.holds, delivery.arrived_at = cell.digest, time.time()
    delivery.shown = "" if score.points is None else f"{score.points:.12g} / {score.out_of:.12g}"
    delivery.tries, delivery.trouble = 0, None
    records.put(course, account, delivery)
    return None


def sending_of(course: CourseFolder, name: str) -> Sending:
    return SENDINGS.get(course, name) or Sending()


class Sender:
    def __init__(self, course: CourseFolder) -> None:
        self._course = course
        self._totals: dict[str, tuple[object, Totals]] = {}  # by assignment, with what they were worked out from
        self.faults: dict[str, str] = {}  # by assignment, if its totals could not be worked out
        self.woken = Event()  # set when a person has decided something, so that the round begins again

    def _source_of(self, offer: Offer) -> object:
        folder = offer.folder
        files = stamp(folder.issued), stamp(folder.settings), log_files.file_names(folder)
        return files, sending_of(self._course, offer.name), count_of_declines(self._course)

    def totals_of(self, offer: Offer) -> Totals | None:
        """None unless they are those of the assignment as it stands this moment."""
        source, totals = self._totals.get(offer.name, (None, None))
        return totals if totals and totals.is_current and source == self._source_of(offer) else None

    def _work_out(self, offer: Offer, worker: Worker) -> None:
        source, sending = self._source_of(offer), sending_of(self._course, offer.name)
        totals = worker(partial(work_out, self._course, offer.name, sending.missing_is_zero))
        self._totals[offer.name] = source, totals

    def _send(self, room: Classroom, offer: Offer) -> None:
        totals, found = self.totals_of(offer), matching.matches(self._course, room.members)
        cells = cells_of(room, offer, totals, matching.approved(self._course), found)
        due, silences = [cell for cell in cells if cell.is_due(time.time())], 0
        for cell in sorted(due, key=lambda cell: cell.delivery.tries):
            is_outdated = self.totals_of(offer) is not totals or classroom(self._course) is not room
            if is_outdated or self.woken.is_set() or silences >= _MOST_SILENCES:
                return
            if cell.account and cell.total.score:
                failure = _deliver(self._course, offer.name, cell, cell.account.id, cell.total.score)
                silences = silences + 1 if failure and failure not in _OF_ONE_STUDENT else 0

    def one_round(self, worker: Worker) -> None:
        self.woken.clear()
        if not matching.approved(self._course):
            return
        room = classroom(self._course)
        rosters.refresh(room, only_if_due=True)
        linked = rosters.with_a_column(matching.approved(self._course))
        for offer in (one for one in room.offers.values() if one.name in linked):
            try:
                if offer.standing().log.released and self.totals_of(offer) is None:
                    self._work_out(offer, worker)
                self.faults.pop(offer.name, None)
                self._send(room, offer)
            except GraderError as error:
                self.faults[offer.name] = str(error)


@cache
def _sender(root: Path) -> Sender:
    return Sender(CourseFolder(root))


def sender(course: CourseFolder) -> Sender:
    return _sender(course.root)


def set_missing_is_zero(course: CourseFolder, name: str, is_zero: bool) -> None:
    SENDINGS.put(course, name, Sending(missing_is_zero=is_zero))


def retry_at_once(course: CourseFolder) -> None:
    with store.at_once(course):
        for column in (url for context in CONTEXTS.all(course).values() for url in context.columns):
            for account, delivery in deliveries_to(column).all(course).items():
                if delivery.tries:
                    deliveries_to(column).put(course, account, delivery.model_copy(update={"retry_at": 0}))


class _InAnotherProcess:
    """It starts when it is first needed."""

    def __init__(self) -> None:
        self._process = SideProcess(process_family.give_way_to_others)
        self._used = 0.0

    def __call__(self, work: Callable[[], Totals]) -> Totals:
        try:
            return self._process.run(work, _WORKING_SECONDS)
        finally:
            self._used = time.monotonic()

    def stop_if_idle(self, seconds: float) -> None:
        if time.monotonic() - self._used >= seconds:
            self._process.stop()


def _keep_sending(sending: Sender, ended: Event, reader: language.Reader) -> None:
    worker = _InAnotherProcess()
    while not ended.is_set():
        try:
            with language.speaking_to(reader):
                sending.one_round(worker)
        except (GraderError, OSError) as error:
            _log.warning(error)
        except Exception:
            _log.exception("Grades could not be sent to the LMS.")
        worker.stop_if_idle(_IDLE_SECONDS)
        if not ended.is_set():
            sending.woken.wait(ROUND_SECONDS)
    worker.stop_if_idle(0)


@contextmanager
def grades_sent(course: CourseFolder) -> Iterator[None]:
    ended = Event()
    thread = Thread(target=_keep_sending, args=(sender(course), ended, language.reader()), daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        sender(course).woken.set()
        thread.join(5)  # a grade that is cut off here goes again at the next start
