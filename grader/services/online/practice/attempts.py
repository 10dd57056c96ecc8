"""One student at one exercise. Every step first asks again whether they may practise it, with these numbers."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial

from grader.course.issued import labels_of
from grader.course.online.class_list import Member
from grader.course.online.practice import NUMBERS_REMEMBERED, Attempt, Notebook, Solved, Tally
from grader.expr.limits import MAX_ANSWER_LENGTH, MAX_PROOF_LENGTH
from grader.language import tr
from grader.render.practice.verdicts import Told
from grader.services.online.classroom import Classroom
from grader.services.online.practice import tutor
from grader.services.online.practice.closing import Run, constant_parts_of, why_closed
from grader.services.online.practice.exercises import Exercise, opened
from grader.services.online.practice.fresh_numbers import fresh_variant
from grader.services.online.practice.sheets import Taken, kin_of, taken
from grader.services.online.refusal import Refusal


class OutOfDate(Refusal):
    """The page holds an attempt that is over."""

    status = 409


def exercise_named(room: Classroom, source: str) -> Exercise:
    if exercise := opened(room.course, room.settings.practice).exercises.get(source):
        return exercise
    raise Refusal(tr("This problem is not open for practice. Choose another."))


def _how_solved(attempt: Attempt) -> Solved:
    if attempt.saw_the_solution:
        return Solved.AFTER_THE_SOLUTION
    return Solved.WITH_HINTS if any(attempt.hints.values()) else Solved.ALONE


class Practice:
    """It lasts for one request."""

    def __init__(self, room: Classroom, member: Member, source: str, run: Run) -> None:
        self.exercise = exercise_named(room, source)
        self.labels = labels_of(0, self.exercise.problem)
        self._member, self._run, self._kin = member, run, kin_of(room, self.exercise)
        self._notebook = Notebook(room.course, room.members, member)
        if closed := why_closed(room, self.exercise, self._kin, run):
            raise Refusal(closed.for_the_student(member))

    @cached_property
    def _taken(self) -> Taken:
        return taken(self._kin, self.exercise, self._member)

    @property
    def _constant_parts(self) -> frozenset[int]:
        return constant_parts_of(self.exercise, self._run) if self._kin else frozenset()

    def place_of(self, label: str) -> int:
        if label not in self.labels:
            raise OutOfDate(tr("This page is out of date. Reload it, and try again."))
        return self.labels.index(label)

    def _may_go_on(self, attempt: Attempt) -> bool:
        """Since it began, the problem may have been edited, or a sheet issued with its numbers."""
        return attempt.problem == self.exercise.digest and not self._taken.forbids(
            attempt.variant, self._constant_parts
        )

    def _still_in_hand(self, attempt: Attempt | None, token: str) -> Attempt:
        if attempt is None or attempt.token != token:
            raise OutOfDate(tr("You have taken new numbers in another window. Reload this page."))
        return attempt

    def _attempt(self, token: str) -> Attempt:
        attempt = self._still_in_hand(self._notebook.work_on(self.exercise.source).attempt, token)
        if not self._may_go_on(attempt):
            raise OutOfDate(tr("These numbers can no longer be practised. Take new numbers."))
        return attempt

    @contextmanager
    def _changing(self, token: str, *, counts: bool = True) -> Iterator[tuple[Tally, Attempt]]:
        with self._notebook.changing(self.exercise.source) as (tally, work):
            attempt = self._still_in_hand(work.attempt, token)
            if counts and not attempt.is_counted:
                attempt.is_counted = True
                tally.attempts += 1
            yield tally, attempt

    def _dealt(self) -> Attempt:
        earlier = self._notebook.work_on(self.exercise.source).earlier
        variant = self._run(partial(fresh_variant, self.exercise.problem, self._taken, self._constant_parts, earlier))
        if variant is None:
            raise Refusal(tr("This problem has no numbers to spare for practice just now. Choose another."))
        attempt = Attempt(token=secrets.token_urlsafe(12), problem=self.exercise.digest, variant=variant)
        with self._notebook.changing(self.exercise.source) as (_, work):
            others = [values for values in work.earlier if values != variant.values]
            work.attempt, work.earlier = attempt, [*others, variant.values][-NUMBERS_REMEMBERED:]
        return attempt

    def begin(self, *, instead_of: str = "") -> tuple[Attempt, tutor.Page]:
        """The attempt in hand, or else a new one. Asking twice to replace one attempt deals only once."""
        attempt = self._notebook.work_on(self.exercise.source).attempt
        if attempt is None or attempt.token == instead_of or not self._may_go_on(attempt):
            attempt = self._dealt()
        return attempt, self._run(partial(tutor.page, self.exercise.problem, attempt))

    def refuse_if_too_long(self, label: str, text: str) -> None:
        most = MAX_PROOF_LENGTH if self.exercise.problem.parts[self.place_of(label)].is_long else MAX_ANSWER_LENGTH
        if len(text) > most:
            raise Refusal(tr("The answer to {item} is over {most:,} characters. Shorten it.", item=label, most=most))

    def keep(self, token: str, answers: Mapping[str, str]) -> Attempt:
        """Stores what was typed, by label. The other parts stay as they are."""
        for label, text in answers.items():
            self.refuse_if_too_long(label, text)
        self._attempt(token)
        with self._changing(token, counts=False) as (_, attempt):
            attempt.answers |= {self.place_of(label): text for label, text in answers.items()}
        return attempt

    def lines(self, token: str, label: str, text: str, writing: int | None) -> str:
        """Of a derivation, in which the student is still on the line `writing`."""
        attempt, place = self.keep(token, {label: text}), self.place_of(label)
        return self._run(partial(tutor.lines, self.exercise.problem, attempt, place, writing))

    def check(self, token: str, answers: Mapping[str, str]) -> tuple[Attempt, list[Told]]:
        sent = self.keep(token, answers)
        if not any(text.strip() for text in sent.answers.values()):
            raise Refusal(tr("Write an answer first."))
        marked = self._run(partial(tutor.marked, self.exercise.problem, sent))
        with self._changing(token) as (tally, attempt):
            attempt.checked = sent.answers
            new_mistakes = [code for code in marked.mistakes if code not in attempt.mistakes]
            attempt.mistakes += new_mistakes
            tally.mistakes.update(new_mistakes)
            if marked.is_solved and not attempt.solved:
                attempt.solved = _how_solved(attempt)
                tally.solved[attempt.solved] += 1
        return attempt, marked.parts

    def hint(self, token: str, answers: Mapping[str, str], label: str) -> str:
        """All the hints for this part so far, with one more if there is one."""
        sent, place = self.keep(token, answers), self.place_of(label)
        names, html = self._run(partial(tutor.one_more_hint, self.exercise.problem, sent, place))
        with self._changing(token, counts=bool(names)) as (_, attempt):
            attempt.hints[place] = names
        return html

    def solution(self, token: str) -> list[str]:
        """By part."""
        worked = self._run(partial(tutor.solution, self.exercise.problem, self._attempt(token)))
        with self._changing(token) as (_, attempt):
            attempt.saw_the_solution = True
        return worked
