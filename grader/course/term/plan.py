"""Which assignments a term has, and in which categories: course.yaml, checked against the folder."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.course.course_settings import CourseSettings
from grader.course.gradebook import points_text
from grader.errors import GraderError, nearest
from grader.language import remedy, tr


@dataclass(frozen=True)
class Plan:
    names: list[str]  # of all that counts, in the order of the table's columns
    unplaced: list[str]  # issued, but in no category and not said to be left out


def _percent(share: Fraction) -> str:
    return f"{points_text(100 * share)}%"


def _check_weights(settings: CourseSettings) -> None:
    total = sum((category.weight for category in settings.categories.values()), Fraction(0))
    if total != 1:
        each = ", ".join(f"{name} {_percent(category.weight)}" for name, category in settings.categories.items())
        raise GraderError(
            tr(
                "the weights add up to {total} ({each}). Make them add up to 100%; a third can be written 100/3%.",
                total=_percent(total),
                each=each,
            )
        )


def _homes(settings: CourseSettings) -> dict[str, str]:
    """The category of each name."""
    homes: dict[str, str] = {}
    for category, own in settings.categories.items():
        if not category.strip():
            raise GraderError(tr("A category has no name. Give it one."))
        for name in own.assignments:
            if name in homes or name in settings.not_counted:
                raise GraderError(
                    tr(
                        "{name} is listed twice, in {first} and in {second}. Keep it in one place.",
                        name=name,
                        first=homes.get(name) or remedy(command="not_counted", page=tr("Not counted")),
                        second=category,
                    )
                )
            homes[name] = category
    return homes


def _refuse_misspellings(unknown: Sequence[str], unplaced: Sequence[str]) -> None:
    """Any other unknown name is an assignment that is yet to be made."""
    for name in unknown:
        if near := nearest(name.casefold(), [one.casefold() for one in unplaced]):
            meant = next(one for one in unplaced if one.casefold() == near)
            raise GraderError(
                tr(
                    "there is no assignment '{name}', and '{near}' is in no category. Correct the name, or say where "
                    "'{near}' belongs.",
                    name=name,
                    near=meant,
                )
            )


def plan_of(settings: CourseSettings, folders: Collection[str], issued: Sequence[str]) -> Plan:
    for name in settings.outside.keys() & set(folders):
        raise GraderError(tr("'{name}' names an assignment too. Give the outside score another name.", name=name))
    available = [name for name in (*issued, *settings.outside) if name not in settings.not_counted]
    if not settings.categories:
        return Plan(available, [])
    homes = _homes(settings)
    _check_weights(settings)
    unplaced = [name for name in available if name not in homes]
    _refuse_misspellings([name for name in homes if name not in folders and name not in settings.outside], unplaced)
    return Plan(list(homes), unplaced)
