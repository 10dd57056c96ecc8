"""Answers that a person typed in from paper or a photo. Each takes the place of what it was read from."""

from dataclasses import dataclass, replace

from grader.course.events import Answer, Transcription
from grader.course.handed_in import CameIn, Entry, HandedIn
from grader.course.log import Log, Made
from grader.errors import GraderError
from grader.language import tr

MAX_TYPED_LENGTH = 20_000
_BETWEEN = "\n——\n"


@dataclass(frozen=True, kw_only=True)
class TypedEntry(Entry):
    typing: Made[Transcription]
    original: Entry | None  # as it was handed in; None for paper alone

    @property
    def by(self) -> str:
        return self.typing.event.by


def typing_in(student: str, item: str, variant: str, entry: Entry | None, text: str) -> Transcription:
    """`entry` is the answer that counts now. An empty text says that nothing was written."""
    if len(text) > MAX_TYPED_LENGTH:
        raise GraderError(tr("an answer may have {most} characters. Shorten it.", most=MAX_TYPED_LENGTH))
    original = entry.original if isinstance(entry, TypedEntry) else entry
    return Transcription(
        student=student,
        item=item,
        text=text.replace("\r\n", "\n").strip(),
        stands_for=original.answer.text if original else "",
        variant=variant,
    )


def _typed(log: Log, typings: list[Made[Transcription]], original: Entry | None) -> TypedEntry:
    said = log.last_word(typings, lambda one: one.change.text.split())
    answer = Answer(
        text=_BETWEEN.join(one.change.text for one in said),
        held="readings-differ" if len(said) > 1 else "",
        path=original.answer.path if original else "",
    )
    on_paper = Entry(answer, said[-1].change.variant, source="", time=None, days_late=0, run=0, came_in=CameIn.TABLE)
    return TypedEntry(**vars(replace(original or on_paper, answer=answer)), typing=said[-1], original=original)


def as_handed_in(entries: list[Entry]) -> list[Entry]:
    return list(filter(None, (entry.original if isinstance(entry, TypedEntry) else entry for entry in entries)))


def with_typed_in(work: HandedIn, log: Log) -> HandedIn:
    """Each keeps the time and the turn of what it stands for, so newer work replaces it as it would have that.

    `work` may be an earlier gradebook's, with what was typed in then.
    """
    found: dict[tuple[str, str], dict[tuple[str, str], list[Made[Transcription]]]] = {}
    for typed in log.changes(Transcription):
        found[typed.student, typed.item] = {}
    for made in log.standing(Transcription):
        typed = made.change
        found[typed.student, typed.item].setdefault((typed.stands_for, typed.variant), []).append(made)
    entries = {student: dict(own) for student, own in work.entries.items()}
    for (student, item), by_original in found.items():
        own: list[Entry] = [_typed(log, typings, None) for (text, _), typings in by_original.items() if not text]
        for entry in as_handed_in(work.entries.get(student, {}).get(item, [])):
            typings = by_original.get((entry.answer.text, entry.variant))
            own.append(_typed(log, typings, entry) if typings else entry)
        entries.setdefault(student, {})[item] = own
    return replace(work, entries=entries)
