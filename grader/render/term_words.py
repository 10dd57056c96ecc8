"""A term's arithmetic in words and numbers, for the instructor."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from grader.course.gradebook import points_text
from grader.course.term.scores import Score, Scored, State
from grader.course.term.table import Term
from grader.course.term.weighing import Standing, Subtotal
from grader.errors import some_of
from grader.language import remedy, to_translate, tr, tr_n

_MOST_NAMED = 30
_LEFT_OUT = {
    State.EXCUSED: to_translate("Excused, so it is left out."),
    State.NOT_ON_ROSTER: to_translate("Not on its roster, so it is left out."),
    State.NOT_DUE: to_translate("Not due yet, so it is left out for now."),
    State.NOT_ISSUED: to_translate("Not issued yet, so it is left out for now."),
    State.NO_SCORES: to_translate("Nobody has a score yet, so it is left out for now."),
}


def decimal(number: Fraction, places: int = 4) -> str:
    """Cut short and never rounded, so that no step seems to reach a bound that the result does not."""
    cut = Fraction(math.floor(number * 10**places), 10**places)
    return points_text(cut) if cut == number else f"{float(cut):.{places}f}…"


def percent(share: Fraction) -> str:
    return f"{decimal(100 * share)}%"


def rounded(standing: Standing) -> str:
    return "" if standing.percent is None else f"{float(standing.percent):.2f}"


@dataclass(frozen=True)
class Step:
    name: str
    points: Fraction | None
    out_of: Fraction | None
    words: str
    is_left_out: bool

    @property
    def share(self) -> Fraction | None:
        return self.points / self.out_of if self.points is not None and self.out_of else None

    @property
    def score(self) -> str:
        return f"{decimal(self.points)} / {decimal(self.out_of)}" if self.points is not None and self.out_of else ""


def _why_it_waits(score: Score) -> str:
    if score.has_a_draft:
        return tr("They did not hand in their draft. Accept or decline it on the Online tab.")
    if score.is_held:
        return tr("Work that may be this student's is held. Say whose it is.")
    return score.remark or tr_n("{count} answer waits for review.", "{count} answers wait for review.", score.pending)


def _what_became_of(scored: Scored, subtotal: Subtotal) -> str:
    score = subtotal.scores[scored]
    if score.pending:
        return _why_it_waits(score)
    if score.state in _LEFT_OUT:
        return tr(_LEFT_OUT[score.state])
    if not score.counts:
        return tr("It is worth no points, so it is left out.")
    if score.yet_to_enter:
        said = to_translate("No mark is entered for these items, so they count as 0 for now: {items}.")
        return tr(said, items=", ".join(score.yet_to_enter))
    is_missing = score.state is State.MISSING
    if scored in subtotal.dropped:
        return tr("Missing, and dropped.") if is_missing else tr("Dropped: leaving it out helps most.")
    if score.may_be_unclaimed:
        return tr("Missing, so it counts as 0 for now. Some held work has no owner yet.")
    if is_missing:
        return tr("Missing, so it counts as 0.")
    return tr("It counts, but its deadline is still open.") if score.is_open else tr("It counts.")


def steps(subtotal: Subtotal) -> list[Step]:
    return [
        Step(
            scored.name,
            score.points if score.counts and not score.pending else None,
            score.out_of if score.counts else None,
            _what_became_of(scored, subtotal),
            scored not in subtotal.kept,
        )
        for scored, score in subtotal.scores.items()
    ]


def _sum(terms: list[str]) -> str:
    return f"({' + '.join(terms)})" if len(terms) > 1 else terms[0]


def working(subtotal: Subtotal) -> list[str]:
    """How one category's percent comes about."""
    if subtotal.pending:
        return [tr("There is no percent until that is settled.")]
    if subtotal.share is None:
        is_weighted = bool(subtotal.group.name)
        return [tr("Nothing counts here, so the other categories share its weight in proportion.")] * is_weighted
    kept, result = [subtotal.scores[scored] for scored in subtotal.kept], percent(subtotal.share)
    if subtotal.group.is_an_average:
        formula = f"{_sum([percent(one.points / one.out_of) for one in kept])} ÷ {len(kept)}"
        lines = [tr("The percents are averaged: {formula} = {result}", formula=formula, result=result)]
    else:
        formula = f"{_sum([decimal(one.points) for one in kept])} ÷ {_sum([decimal(one.out_of) for one in kept])}"
        lines = [tr("Points earned over points possible: {formula} = {result}", formula=formula, result=result)]
    if len(subtotal.dropped) < subtotal.group.drops:
        lines.append(tr("Fewer scores are dropped than the category allows, since one is always kept."))
    return lines


def _the_weighing(standing: Standing, exact: Fraction) -> str:
    terms = [f"{percent(one.group.weight)} × {percent(one.share)}" for one in standing.weighed if one.share is not None]
    in_use = standing.weight_in_use
    formula = " + ".join(terms) if in_use == 1 else f"({' + '.join(terms)}) ÷ {percent(in_use)}"
    return tr("Each category times its weight: {formula} = {result}", formula=formula, result=percent(exact / 100))


def why_not_final(standing: Standing) -> str:
    """Empty for a final grade."""
    if standing.is_listed_as_left:
        return tr("Listed as having left the course.")
    if standing.has_left and standing.left_before:
        return tr("Taken to have left: not on the roster of {name}, or a later one.", name=standing.left_before.name)
    if standing.pending:
        names = [scored.name for one in standing.weighed for scored, score in one.scores.items() if score.pending]
        return tr("No grade until this is settled: {names}.", names=", ".join(names))
    if standing.percent is None:
        return tr("Nothing counts for this student, so there is no grade.")
    if standing.to_come:
        return tr("Not final. Still to come: {names}.", names=", ".join(standing.to_come))
    if standing.never_set:
        names = [group.name for group in standing.never_set]
        return tr("Not final. A whole category was never issued to this student: {names}.", names=", ".join(names))
    return "" if standing.is_final else tr("Not final, since an assignment is in no category.")


def conclusion(standing: Standing) -> list[str]:
    lines = []
    if standing.exact is not None:
        lines += [_the_weighing(standing, standing.exact)] * standing.is_weighted
        lines.append(tr("To two decimals, that is {percent}%.", percent=rounded(standing)))
    if letter := standing.letter_so_far:
        bound = points_text(standing.letters[letter])
        lines.append(tr("The highest bound that it reaches is {bound}: {letter}.", bound=bound, letter=letter))
    return lines + list(filter(None, [why_not_final(standing)]))


def _named(sentence: str, names: list[str], **values: object) -> list[str]:
    return [tr(sentence, names=some_of(names, _MOST_NAMED), **values)] if names else []


def on_outside_scores(term: Term, only: Collection[str] = ()) -> list[str]:
    """A row's fault is told once, though several columns of its table are used."""
    found = []
    for scored, reading in term.readings.items():
        if only and scored.name not in only:
            continue
        unknown = to_translate("{name}: on no roster, so not counted: {names}.")
        found += _named(unknown, reading.unknown, name=scored.title)
        renamed = to_translate("{name}: the roster has another name for the id, so check these: {names}.")
        found += _named(renamed, reading.other_names, name=scored.title)
        odd: dict[str, list[str]] = {}
        for standing in term.standings:
            if (remark := standing.person.score(scored).remark) and not standing.has_left:
                odd.setdefault(remark, []).append(standing.person.student.id)
        found += [f"{scored.name}, {some_of(ids, _MOST_NAMED)}: {remark}" for remark, ids in odd.items()]
    return list(dict.fromkeys(found))


def _on_the_rosters(term: Term) -> list[str]:
    staying = [one for one in term.standings if not one.has_left]
    left = [one.person.student.id for one in term.standings if one.has_left and not one.is_listed_as_left]
    unset = [one.person.student.id for one in staying if one.never_set]
    late = [
        one.person.student.id
        for one in staying
        if not one.never_set and any(one.person.score(own).state is State.NOT_ON_ROSTER for own in term.columns)
    ]
    found = [
        *_named(to_translate("On no later roster, so taken to have left: {names}."), left),
        *_named(to_translate("A whole category was never issued to these students: {names}."), unset),
    ]
    if found:
        found.append(
            remedy(
                command=tr("To grade one on what was issued to them, list them under `grade_anyway` in course.yaml."),
                page=tr("To grade one on what was issued to them, choose that on their own page."),
            )
        )
    return found + _named(to_translate("Not on every roster, so graded on what was issued to them: {names}."), late)


def notices(term: Term) -> list[str]:
    """Everything that keeps a grade from being final, or that was passed over."""
    staying = [one for one in term.standings if not one.has_left]
    waiting = [
        one.person.student.id
        for one in staying
        if any(score.pending and not score.remark for own in one.weighed for score in own.scores.values())
    ]
    review = to_translate("No total until their answers are reviewed, or their held work is assigned: {names}.")
    found = _named(review, waiting) + on_outside_scores(term)
    found += _named(to_translate("course.yaml names students who are on no roster: {names}."), list(term.strangers))
    if not (term.categories or term.letters):
        return found
    if term.unplaced:
        names = ", ".join(term.unplaced)
        found.append(
            remedy(
                command=tr(
                    "In no category: {names}. No grade is final until each is in one, or under `not_counted`.",
                    names=names,
                ),
                page=tr(
                    "In no category: {names}. No grade is final until you say where each belongs, in Settings.",
                    names=names,
                ),
            )
        )
    to_come = [name for one in staying for name in one.to_come]
    found += _named(to_translate("Some grades are not final. Not yet issued, due or marked: {names}."), to_come)
    return found + _on_the_rosters(term)
