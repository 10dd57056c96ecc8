"""Work that was handed in online, as the log has it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from grader.course.events import Event, Intake
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.online.drafts import Draft


@dataclass(frozen=True)
class OnlineHandIn:
    event: Event
    intake: Intake  # its first work has the typed answers, and each other has a file

    @property
    def receipt(self) -> str:
        return self.intake.receipt

    @property
    def was_accepted(self) -> bool:
        """By the instructor, in place of the student's handing it in."""
        return self.event.by != self.intake.works[0].account

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.intake.works[0].time)

    @property
    def answers(self) -> dict[str, str]:
        return {label: answer.text for label, answer in self.intake.works[0].answers.items()}

    @property
    def files(self) -> dict[str, str]:
        """The name of each, by the path of its copy."""
        return {work.attachment.path: work.place for work in self.intake.works if work.attachment}


def is_handed_in(draft: Draft, hand_ins: list[OnlineHandIn]) -> bool:
    """Whether the latest hand-in is this very draft. A kept file's folder is the start of its digest."""
    if not hand_ins or hand_ins[-1].answers != draft.written or len(hand_ins[-1].files) != len(draft.files):
        return False
    starts = tuple(PurePosixPath(path).parent.name for path in hand_ins[-1].files)
    return all(file.digest.startswith(starts) for file in draft.files)


def online_hand_ins(issued: Issued, log: Log) -> dict[str, list[OnlineHandIn]]:
    """By student, oldest first. Those that were withdrawn are left out."""
    found = defaultdict(list)
    for run, intake in log.intakes:
        if intake.receipt and (student := issued.directory.find(intake.works[0].account)):
            found[student.id].append(OnlineHandIn(log.events[run], intake))
    return dict(found)
