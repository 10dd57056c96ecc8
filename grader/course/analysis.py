"""What the marks say about the class, and about the questions."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import StatisticsError, correlation, fmean, median, variance

from grader.bank.instance import Instance
from grader.bank.problem import Problem
from grader.course.cache import key_of
from grader.course.gradebook import Gradebook, Mark, Record
from grader.course.issued import Item
from grader.expr.arithmetic import rational
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import to_text
from grader.expr.tree import LISTS, Dist, Node, children, is_op
from grader.marking.key_text import read_frozen_key
from grader.marking.numbers import rounded

_MIN_GROUP = 5
_CLEAR_GAP = 3.0  # standard errors; many splits are tried, so the bar is high
_BY_LUCK = 0.5


@dataclass(frozen=True)
class ItemFigures:
    item: Item
    answered: list[Record]
    blank: list[Record]
    difficulty: float | None  # the mean share of the points: higher is easier
    discrimination: float | None  # its correlation with the rest of the total


@dataclass(frozen=True)
class Gap:
    question: int
    harder: str  # such as "n > 19"
    means: tuple[float, float]  # of those variants, and of the others
    groups: tuple[list[Record], list[Record]]


@dataclass(frozen=True)
class Resemblance:
    student: str
    other: str
    items: list[str]
    is_a_version: bool = False  # `other` names one, and no student


@dataclass(frozen=True)
class BorrowedSetUp:
    student: str
    item: str
    others: list[str]  # the students whose numbers it fits, or the codes of a quiz's variants
    are_versions: bool = False  # or else the versions


def takers(book: Gradebook) -> list[Record]:
    """Those with work to judge, be it only on paper and marked by a person."""
    return [record for record in book.records if not record.missing and not record.excused]


def _is_answered(mark: Mark) -> bool:
    return mark.verdict.status != "blank" or mark.decided is not None


def lost_marks(book: Gradebook, item: Item) -> list[Record]:
    """Those who answered the item and did not get it right. A person's mark outranks the marker's."""
    return [record for record in takers(book) if record.marks[item.label].status in ("partial", "incorrect")]


def _share(mark: Mark) -> float | None:
    """Before any late penalty, which says nothing about the question."""
    if mark.points is None or mark.voided or not mark.out_of:
        return None
    return float(mark.decided.decision.share if mark.decided else mark.verdict.score or 0)


def item_figures(book: Gradebook) -> list[ItemFigures]:
    records, found = takers(book), []
    earned = [sum((_share(mark) or 0) * float(mark.out_of) for mark in record.marks.values()) for record in records]
    for label, item in book.issued.items.items():
        shares = [
            (share, total)
            for record, total in zip(records, earned, strict=True)
            if (share := _share(record.marks[label])) is not None
        ]
        try:
            fit = correlation(
                [share for share, _ in shares], [total - share * float(item.points) for share, total in shares]
            )
        except StatisticsError:
            fit = None
        answered = [record for record in records if _is_answered(record.marks[label])]
        blank = [record for record in records if not _is_answered(record.marks[label])]
        found.append(ItemFigures(item, answered, blank, fmean(share for share, _ in shares) if shares else None, fit))
    return found


def _splits(problem: Problem, instances: list[Instance]) -> Iterator[tuple[str, str, list[bool]]]:
    """By story, and at the median of each number: the name of each side, and who is on the first."""
    stories = range(len(problem.stories))
    for story in stories[1:] if len(stories) == 2 else stories:
        yield f"story = {story + 1}", f"story ≠ {story + 1}", [one.variant.story == story for one in instances]
    for name in problem.parameters.names:
        values = [float(one.values[name]) for one in instances]
        middle = median(values)
        cut = middle if max(values) > middle else min(values)
        yield f"{name} > {cut:g}", f"{name} ≤ {cut:g}", [value > cut for value in values]


def _version_splits(names: list[str], records: list[Record]) -> Iterator[tuple[str, str, list[bool]]]:
    """A version's numbers all come together, so no one of them can be blamed."""
    for name in names[1:] if len(names) == 2 else names:
        yield f"version = {name}", f"version ≠ {name}", [record.student.version == name for record in records]


def _gaps_in(book: Gradebook, number: int) -> Iterator[Gap]:
    items, scored, instances = book.issued.items_of(number), [], []
    for record in takers(book):
        marks = [record.marks[item.label] for item in items]
        if shares := [share for mark in marks if (share := _share(mark)) is not None]:
            scored.append((record, fmean(shares)))
            instances.append(book.instance(marks[0]))
    if len(scored) < 2 * _MIN_GROUP:
        return
    spread = variance(score for _, score in scored)
    question, versions = book.issued.questions[number], book.issued.versions
    splits = _splits(question.problem, instances)
    if versions and not question.textbook:
        splits = _version_splits(list(versions), [record for record, _ in scored])
    for inside, outside, chosen in splits:
        sides = {
            name: [one for one, flag in zip(scored, chosen, strict=True) if flag == side]
            for name, side in ((inside, True), (outside, False))
        }
        if min(map(len, sides.values())) < _MIN_GROUP:
            continue
        means = {name: fmean(score for _, score in own) for name, own in sides.items()}
        harder, easier = sorted(sides, key=means.__getitem__)
        few, rest = ([record for record, _ in sides[name]] for name in (harder, easier))
        if spread and means[easier] - means[harder] > _CLEAR_GAP * (spread * (1 / len(few) + 1 / len(rest))) ** 0.5:
            yield Gap(number, harder, (means[harder], means[easier]), (few, rest))


def harder_variants(book: Gradebook) -> list[Gap]:
    return [gap for number in range(len(book.issued.questions)) for gap in _gaps_in(book, number)]


def _signature(value: Node) -> str:
    """Equal for values that agree to three digits."""
    if isinstance(value, Dist):
        return f"{value.family}({', '.join(map(_signature, value.args))})"
    if is_op(value, ":", *LISTS):
        return f"[{', '.join(map(_signature, children(value)))}]"
    try:
        return str(rounded(rational(evaluate(value, {})), 3))
    except NoValue:
        return to_text(value)


def _key_signatures(keys: list[str]) -> dict[str, str]:
    return {key: _signature(read_frozen_key(key)) for key in keys}


def _holders(book: Gradebook) -> dict[tuple[str, str], list[str]]:
    """The students, or the versions, that have each key, by its item and signature."""
    short = [
        label
        for label, item in book.issued.items.items()
        if (item.part.ask or item.part.key) and not item.part.is_proof
    ]
    keys = [(record.student.id, label, book.key(record.marks[label])) for record in book.records for label in short]
    if book.issued.versions:
        keys = [(name, label, book.issued.version_key(name, label)) for name in book.issued.versions for label in short]
    texts = sorted({key for _, _, key in keys})
    signatures = book.cache.remembered(key_of("signatures", texts), partial(_key_signatures, texts))
    holders = defaultdict(list)
    for student, label, key in keys:
        holders[label, signatures[key]].append(student)
    return holders


def resemblances(book: Gradebook, explained: Container[tuple[str, str]]) -> list[Resemblance]:
    """Wrong answers that are right for one other student: on three items or in two problems, and hardly by luck.

    `explained` holds the students and items whose answers come from their own key, such as by doubling it.
    """
    owners, sheets = _holders(book), len(book.issued.versions or book.records)
    found = []
    for record in takers(book):
        fits: dict[str, list[str]] = defaultdict(list)
        chance: dict[str, float] = {}  # how many students would fit this well by luck
        for label, mark in record.marks.items():
            verdict = mark.verdict
            if verdict.value is None or verdict.mistaken or (record.student.id, label) in explained:
                continue
            if verdict.status == "incorrect" or verdict.reason == "follow-through":
                for other in (others := owners.get((label, _signature(verdict.value)), [])):
                    fits[other].append(label)
                    chance[other] = chance.get(other, sheets) * len(others) / sheets
        for other, labels in fits.items():
            questions = {book.issued.items[label].question for label in labels}
            if (
                other != (record.student.version or record.student.id)
                and len(labels) > 1
                and (len(labels) > 2 or len(questions) > 1)
                and chance[other] < _BY_LUCK
            ):
                found.append(Resemblance(record.student.id, other, labels, bool(book.issued.versions)))
    return sorted(found, key=lambda resemblance: -len(resemblance.items))


def borrowed_set_ups(book: Gradebook) -> list[BorrowedSetUp]:
    found = []
    for record in takers(book):
        for label, mark in record.marks.items():
            if codes := mark.verdict.fits_variants:
                holders = [other.student.id for other in book.records if other.marks[label].variant in codes]
                versions = [name for name, own in book.issued.versions.items() if own[mark.item.question] in codes]
                found.append(
                    BorrowedSetUp(record.student.id, label, versions or holders or list(codes), bool(versions))
                )
    return found
