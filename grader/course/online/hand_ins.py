"""Work that was handed in online, as the log has it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from grader.course.events import Event, Intake
from grader.course.issued import Issued
from grader.course.log import Log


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


def online_hand_ins(issued: Issued, log: Log) -> dict[str, list[OnlineHandIn]]:
    """By student, oldest first. Those that were withdrawn are left out."""
    found = defaultdict(list)
    for run, intake in log.intakes:
        if intake.receipt and (student := issued.directory.find(intake.works[0].account)):
            found[student.id].append(OnlineHandIn(log.events[run], intake))
    return dict(found)
