"""When a student may see their marks online, and the solutions anywhere."""

from datetime import UTC, datetime
from functools import cached_property

from grader.course.dating import Deadlines
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.settings import Settings
from grader.course.students import Student


class Publication:
    """As it stands at the moment when this is made."""

    def __init__(self, issued: Issued, settings: Settings, log: Log, deadlines: Deadlines) -> None:
        self._issued, self._settings, self._log, self._deadlines = issued, settings, log, deadlines
        self._now = datetime.now(UTC)

    def _may_hand_in(self, student: Student) -> bool:
        return self._deadlines.is_open(student.id, self._now)

    @cached_property
    def _open_versions(self) -> set[str]:
        """Whoever has yet to sit a version could read its key in a classmate's feedback."""
        excused = self._issued.directory.ids_of(self._settings.excused)
        return {one.version for one in self._issued.enrolled if one.id not in excused and self._may_hand_in(one)}

    def reaches(self, student: Student) -> bool:
        if not self._log.released or self._may_hand_in(student):
            return False
        return not (student.version and student.version in self._open_versions)
