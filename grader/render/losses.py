"""Where the points of one item went: the marker's deductions, a person's mark and lateness."""

from dataclasses import dataclass
from fractions import Fraction

from grader.course.gradebook import Mark, points_text
from grader.render.explain import Explainer, faults_in
from grader.render.statement import shown


@dataclass(frozen=True)
class Loss:
    points: Fraction  # below 0 for what a comment or an adjustment gives back
    why: str
    is_for_lateness: bool = False


def verdict_stands(mark: Mark) -> bool:
    """Whether the mark is the marker's, or a person gave the same."""
    return not mark.voided and (mark.decided is None or mark.decided.decision.share == mark.verdict.score)


def _is_explained(mark: Mark) -> bool:
    """Whether the person who gave it wrote a note, or a reply in place of one."""
    assert mark.decided
    decision = mark.decided.decision
    return bool((mark.appeal.reply_text if decision.on_appeal and mark.appeal else decision.note).strip())


def faults_stand(mark: Mark) -> bool:
    """Whether the faults that the marker found may be shown.

    A person who raises a mark may have overruled any of them. Below full marks, and with no note or comment, they
    are still the best account of what was lost.
    """
    if verdict_stands(mark) or mark.decided is None:
        return not mark.voided
    decision, score = mark.decided.decision, mark.verdict.score
    is_lowered = score is not None and decision.share < score
    return is_lowered or (decision.share < 1 and not (_is_explained(mark) or mark.decided.comments))


def _what_the_marker_found(mark: Mark, explainer: Explainer, *, by_line: bool) -> str:
    """Without what it would have cost, since a person has settled that."""
    verdict, words = mark.verdict, explainer.words
    if not faults_stand(mark) or verdict.follows_from or verdict.status == "blank":
        return ""
    found = [explainer.prose(words["doubts"].get(verdict.reason, ""))]
    if verdict.lines:
        found.append(explainer.faulty_lines(faults_in(verdict) if by_line else []))
        found.append(explainer.stages_not_reached(verdict) if verdict.score is not None else "")
    else:
        found += explainer.deductions(verdict)
    text = explainer.joined(found)
    return explainer.sentence(words["feedback"]["marker-found"], text=text) if text else ""


def _by_a_person(mark: Mark, explainer: Explainer) -> str:
    assert mark.decided
    decision = mark.decided.decision
    who = explainer.words["feedback"]["marked-again" if decision.on_appeal else "by-person"]
    return explainer.joined(map(explainer.prose, [who, decision.note]))


def _by_the_rubric(mark: Mark, explainer: Explainer, *, by_line: bool) -> list[tuple[Fraction, str]]:
    """Each comment at its own cost, and then whatever makes those add up to the mark."""
    assert mark.decided
    decision, words = mark.decided.decision, explainer.words["feedback"]
    lost = [(-comment.share, comment.text) for comment in mark.decided.comments]
    if decision.adjustment:
        lost.append((-decision.adjustment / decision.out_of, words["adjusted"]))
    if beyond := 1 - decision.share - sum(share for share, _ in lost):
        lost.append((beyond, words["at-most-full" if beyond > 0 else "at-least-zero"]))
    found = _what_the_marker_found(mark, explainer, by_line=by_line) if decision.share < 1 else ""
    return [*((share, explainer.prose(why)) for share, why in lost), *([(Fraction(0), found)] if found else [])]


def _shares_lost(mark: Mark, explainer: Explainer, *, by_line: bool) -> list[tuple[Fraction, str]]:
    if mark.decided and mark.decided.comments:
        return _by_the_rubric(mark, explainer, by_line=by_line)
    if verdict_stands(mark):
        shares = (deduction.share for deduction in mark.verdict.deductions)
        return list(zip(shares, explainer.deductions(mark.verdict, by_line=by_line), strict=True))
    assert mark.decided
    decision = mark.decided.decision
    if decision.share == 1:
        return []
    found = _what_the_marker_found(mark, explainer, by_line=by_line)
    has_note = _is_explained(mark) or decision.on_appeal
    said = _by_a_person(mark, explainer) if has_note else explainer.prose(explainer.words["feedback"]["no-note"])
    return [(1 - decision.share, explainer.joined([said, found]))]


def losses(mark: Mark, explainer: Explainer, *, by_line: bool = True) -> list[Loss]:
    """They add up to what the item's points lack of its maximum. An item that waits has lost nothing yet."""
    if mark.voided or mark.points is None:
        return []
    found, share_left, points_left = [], Fraction(1), round(mark.out_of, 4)
    for share, why in _shares_lost(mark, explainer, by_line=by_line):
        share_left -= share
        found.append(Loss(points_left - round(mark.out_of * share_left, 4), why))
        points_left -= found[-1].points
    if mark.points < points_left:
        why = explainer.sentence(explainer.words["feedback"]["late"], share=shown(mark.penalty * 100))
        found.append(Loss(points_left - mark.points, why, is_for_lateness=True))
    return found


def who_typed_it(mark: Mark, explainer: Explainer) -> str:
    if mark.typed_in is None or mark.typed_in.answer.held:
        return ""
    words = explainer.words["feedback"]
    return explainer.sentence(
        words["typed-in" if mark.answer else "seen-blank"], name=mark.typed_in.by or words["someone"]
    )


def appeal_in_words(mark: Mark, explainer: Explainer) -> list[tuple[str, str]]:
    """The student's question and what came of it: each a sentence of ours, and the words that a person wrote."""
    if mark.appeal is None:
        return []
    asked, words = mark.appeal.asked.change, explainer.words["feedback"]
    score = f"{points_text(asked.points)} / {points_text(asked.out_of)}"
    said = [(words["questioned"].format(score=score), asked.words)]
    if mark.appeal.reply:
        said.append((words["reply" if mark.appeal.reply_text else "looked-again"], mark.appeal.reply_text))
    elif mark.is_questioned:
        said.append((words["question-waits"], ""))
    return said


def remark_on(mark: Mark, explainer: Explainer, *, by_line: bool = True) -> str:
    """What is to be said apart from the losses."""
    if mark.voided:
        return explainer.prose(explainer.words["feedback"][mark.voided])
    said = explainer.remark(mark.verdict, by_line=by_line) if verdict_stands(mark) else ""
    if mark.decided and (verdict_stands(mark) or mark.decided.decision.share == 1 or mark.decided.comments):
        said = explainer.joined([_by_a_person(mark, explainer), said])
    late = explainer.prose(explainer.words["feedback"]["late-rival"]) if mark.has_a_late_rival else ""
    return explainer.joined([said, late])
