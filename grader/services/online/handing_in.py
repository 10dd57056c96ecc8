"""A draft goes into the log, where it is marked like any other work."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from threading import Lock

from grader import files
from grader.course import log_files
from grader.course.events import Answer, Intake, Work
from grader.course.online.drafts import Draft, Edit, kept_at
from grader.language import tr
from grader.lms.upload import Upload, folder_for
from grader.services.online.homework import Homework
from grader.services.online.refusal import Refusal

MOST_HAND_INS = 100  # of one student, for one assignment
MOST_BYTES = 200_000_000  # of the different files in them all
_turns: dict[tuple[str, str], Lock] = defaultdict(Lock)  # by sheet and student


def _receipt(digest: str) -> str:
    return "-".join(digest[start : start + 4] for start in (0, 4, 8)).upper()


def _answer_file(homework: Homework, draft: Draft, time: str) -> Upload:
    """As a sheet would save it, with the time and the files too, so that its digest stands for the whole hand-in."""
    issued, student = homework.offer.issued, homework.student
    content = {
        "format": 1,
        "assignment": issued.id,
        "sheet": homework.sheet,
        "title": issued.title,
        "student_id": student.id,
        "name": student.name,
        "answers": draft.written,
        "handed_in": time,
        "files": {file.digest: file.name for file in draft.files},
    }
    return Upload(f"{files.safe_name(student.id)}-online.json", json.dumps(content, ensure_ascii=False).encode())


def intake_of(homework: Homework, draft: Draft, *, store: bool = True) -> Intake:
    """With `store`, its files are on the disk when this returns."""
    folder, time, account = homework.offer.folder, homework.now.isoformat(), homework.student.id

    def keep(upload: Upload) -> None:
        if store and not (folder.root / upload.kept_at).is_file():
            folder.log.mkdir(parents=True, exist_ok=True)  # files with no log would mean that it was lost
            files.write(folder.root / upload.kept_at, upload.data, durable=True, by_way_of=folder.incoming)

    keep(typed := _answer_file(homework, draft, time))
    answers = {label: Answer(text=text) for label, text in draft.written.items()}
    works = [Work(account=account, file=typed.name, time=time, answers=answers)]
    for file in draft.files:
        keep(upload := Upload(file.name, files.read_bytes(kept_at(homework.course, file.digest))))
        attachment = upload.for_a_person("attachment")
        works.append(Work(account=account, file=file.name, place=file.name, time=time, attachment=attachment))
    return Intake(name=typed.name, digest=typed.digest, path=typed.kept_at, works=works, receipt=_receipt(typed.digest))


def _refuse_too_much(homework: Homework, draft: Draft) -> None:
    root, earlier = homework.offer.folder.root, {path for one in homework.hand_ins for path in one.files}
    kept = sum((root / path).stat().st_size for path in earlier if (root / path).is_file())
    folders = {str(PurePosixPath(path).parent) for path in earlier}
    new = sum(file.size for file in draft.files if folder_for(file.digest) not in folders)
    if len(homework.hand_ins) >= MOST_HAND_INS or (new and kept + new > MOST_BYTES):
        raise Refusal(
            tr(
                "You have reached the limit of {count} hand-ins, or of {size} MB of files in them. Your draft is "
                "saved: ask your instructor to accept it.",
                count=MOST_HAND_INS,
                size=MOST_BYTES // 10**6,
            )
        )


def hand_in(homework: Homework, edits: Mapping[str, Edit], seen: Mapping[str, str], seen_files: Sequence[str]) -> Draft:
    """`seen` has the version of each answer on the student's screen. The work is on the disk when this returns.

    Asking again for what is in already changes nothing, even after the deadline, so a lost reply does no harm.
    """
    with _turns[homework.sheet, homework.student.id]:
        homework = homework.refreshed()  # with any hand-in that this one has waited for
        draft = homework.save(edits)
        versions = {label: typed.version for label, typed in draft.answers.items()}
        is_as_seen = versions == dict(seen) and {file.digest for file in draft.files} == set(seen_files)
        if is_as_seen and homework.is_handed_in(draft):
            return draft
        homework.refuse_if_closed()
        if not is_as_seen:
            raise Refusal(
                tr("Nothing was handed in: your work was changed in another window. Look it over, and hand in again.")
            )
        if draft.is_empty:
            raise Refusal(tr("There is nothing to hand in yet. Answer something, or attach a file."))
        _refuse_too_much(homework, draft)
        log_files.append_unlocked(homework.offer.folder, homework.student.id, [intake_of(homework, draft)])
        return draft
