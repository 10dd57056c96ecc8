"""An opened assignment folder. Every change goes through `record`: one event, then the results."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course import adding_up, log_files, stored
from grader.course.cache import Cache, key_of
from grader.course.events import Change, Event, MarksChanged
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook
from grader.course.issued import Issued, load_issued
from grader.course.log import Log
from grader.course.settings import Settings, load_settings
from grader.course.students import Student
from grader.render.statement import wordings
from grader.services.actor import Actor
from grader.services.marked import Marked
from grader.services.results_folder import write_results


@dataclass
class Assignment:
    folder: Folder
    issued: Issued
    settings: Settings
    log: Log

    @classmethod
    def load(cls, root: Path, *, with_gaps: bool = False) -> "Assignment":
        """`with_gaps` opens it even if files of the log are missing or damaged."""
        folder = Folder(root)
        issued, settings = load_issued(folder), load_settings(folder)
        log = log_files.read_log(folder, skips_damage=True) if with_gaps else log_files.load_log(folder)
        return cls(folder, issued.retitled(settings.title), settings, log)

    @classmethod
    @contextmanager
    def locked(cls, root: Path, *, with_gaps: bool = False) -> Iterator["Assignment"]:
        with Folder(root).locked():
            yield cls.load(root, with_gaps=with_gaps)

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.folder.cache)

    def event(self, actor: Actor, changes: Iterable[Change] = ()) -> Event:
        return self.log.next_event(actor.name, changes)

    def book(self, event: Event | None = None, students: list[Student] | None = None) -> Gradebook:
        """The marks as they stand, or as they would after an event."""
        log = self.log.after(event) if event else self.log
        return adding_up.build(self.issued, self.settings, log, wordings, self.cache, students, root=self.folder.root)

    def append(self, event: Event) -> None:
        """The caller holds the folder's lock."""
        if not event.changes:
            log_files.note_latest(self.folder, self.log)  # an old, copied or synced folder may lack that note
            return
        if self.issued.format < stored.FORMAT:  # an older version would pass over the new event, so it must refuse
            stored.save(self.folder.issued, load_issued(self.folder))
            self.issued.format = stored.FORMAT
        self.log = log_files.append(self.folder, self.log, event)

    def record(self, event: Event, book: Gradebook | None = None) -> Marked:
        """Nothing is stored unless everyone can be marked; results come last, since they can be rebuilt."""
        book = book or self.book(event)
        marked = Marked.of(self.folder, book)
        self.append(event.model_copy(update={"changes": [*event.changes, *history_of(book)]}))
        try:
            marked.notices += write_results(self.folder, book, self.source_of(book))
        finally:
            self.cache.save()
        return marked

    def source_of(self, book: Gradebook) -> str:
        """Stands for all that results/ is made from."""
        readers = [record.student.id for record in book.records if record.sees_solutions]
        return key_of(book.issued.model_dump_json(), repr(self.settings), sorted(self.log.latest), readers)


def history_of(book: Gradebook) -> list[Change]:
    """For the event that this book comes after: the marks that it leaves changed."""
    return [MarksChanged(marks=book.changes)] if book.changes else []
