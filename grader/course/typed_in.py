"""Answers that a person typed in from paper or a photo. Each takes the place of what it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from grader.course.events import Answer, Transcription
from grader.course.handed_in import CameIn, Entry, HandedIn, notice_on_late_answers
from grader.course.log import Log, Made
from grader.course.student_entries import bytes_of
from grader.errors import GraderError
from grader.language import remedy, tr

MAX_TYPED_LENGTH = 20_000
EARLIER = "earlier"  # in place of a late file: the work that came before it
_BETWEEN = "\n——\n"


@dataclass(frozen=True, kw_only=True)
class TypedEntry(Entry):
    typing: Made[Transcription]
    original: Entry | None  # as it was handed in; None for paper alone

    @property
    def by(self) -> str:
        return self.typing.event.by

    @property
    def gives_way(self) -> bool:
        """What a person chose to take from a late file counts, less the penalty."""
        return self.original is not None and self.original.gives_way


def _original(entry: Entry | None) -> Entry | None:
    return entry.original if isinstance(entry, TypedEntry) else entry


def late_files(work: HandedIn, student: str, entry: Entry | None) -> dict[str, str]:
    """The student's files that are later than this answer was, each with a name that no other has."""
    original, lateness = _original(entry), work.lateness.get(student, {})
    days = (original.days_late or 0) if original else 0
    found: dict[str, str] = {}
    for path in reversed(work.files.get(student, [])):
        if (own := lateness[bytes_of(path)]) is None or own > days:
            name = unquote(PurePosixPath(path).name)
            found[path] = f"{name} ({len(found) + 1})" if name in found.values() else name
    return found


def _late_source(late: dict[str, str], read_from: str) -> str:
    """Only the person can tell whether what they typed bears the late penalty."""
    paths = {EARLIER: ""} | {name: path for path, name in late.items()} | {path: path for path in late}
    if not late or read_from in paths:
        return paths.get(read_from, "")
    raise GraderError(
        remedy(
            command=tr(
                "this student sent a late file after this answer: {names}. Say where you read the answer: "
                "--from and that file's name, or --from earlier.",
                names=", ".join(late.values()),
            ),
            page=tr("This student sent a late file too. Choose where you read the answer."),
        )
    )


def typing_in(work: HandedIn, student: str, item: str, variant: str, text: str, read_from: str = "") -> Transcription:
    """An empty text says that nothing was written. `read_from` is needed where there are `late_files`."""
    if len(text) > MAX_TYPED_LENGTH:
        raise GraderError(tr("an answer may have {most} characters. Shorten it.", most=MAX_TYPED_LENGTH))
    original = _original(work.counted(student, item))
    return Transcription(
        student=student,
        item=item,
        text=text.replace("\r\n", "\n").strip(),
        stands_for=original.answer.text if original else "",
        variant=variant,
        read_from=_late_source(late_files(work, student, original), read_from),
    )


def _typed(
    log: Log, typings: list[Made[Transcription]], original: Entry | None, lateness: Mapping[str, int | None]
) -> TypedEntry:
    said = log.last_word(typings, lambda one: one.change.text.split())
    answer = Answer(
        text=_BETWEEN.join(one.change.text for one in said),
        held="readings-differ" if len(said) > 1 else "",
        path=original.answer.path if original else "",
    )
    on_paper = Entry(answer, said[-1].change.variant, source="", time=None, days_late=0, run=0, came_in=CameIn.TABLE)
    entry = replace(original or on_paper, answer=answer)
    if late_file := said[-1].change.read_from:
        entry = replace(entry, answer=answer.model_copy(update={"path": late_file}))
        entry = replace(entry, days_late=lateness[bytes_of(late_file)])
    return TypedEntry(**vars(entry), typing=said[-1], original=original)


def as_handed_in(entries: list[Entry]) -> list[Entry]:
    return list(filter(None, map(_original, entries)))


def with_typed_in(work: HandedIn, log: Log) -> HandedIn:
    """Each keeps the turn of what it stands for, so newer work replaces it as it would have that.

    It has that one's lateness too, or that of the late file that it was read from, and goes if either is withdrawn.
    `work` may be an earlier gradebook's, with what was typed in then.
    """
    found: dict[tuple[str, str], dict[tuple[str, str], list[Made[Transcription]]]] = {}
    for typed in log.changes(Transcription):
        found[typed.student, typed.item] = {}
    for made in log.standing(Transcription):
        typed = made.change
        if not typed.read_from or bytes_of(typed.read_from) in work.lateness.get(typed.student, {}):
            found[typed.student, typed.item].setdefault((typed.stands_for, typed.variant), []).append(made)
    entries = {student: dict(own) for student, own in work.entries.items()}
    for (student, item), by_original in found.items():
        lateness = work.lateness.get(student, {})
        on_paper = (typings for (text, _), typings in by_original.items() if not text)
        own: list[Entry] = [_typed(log, typings, None, lateness) for typings in on_paper]
        for entry in as_handed_in(work.entries.get(student, {}).get(item, [])):
            typings = by_original.get((entry.answer.text, entry.variant))
            own.append(_typed(log, typings, entry, lateness) if typings else entry)
        entries.setdefault(student, {})[item] = own
    work = replace(work, entries=entries)
    students = dict.fromkeys(student for student, _ in found)
    notices = {student: notice_on_late_answers(work, student) for student in students}
    return replace(work, on_late_answers=work.on_late_answers | notices)
