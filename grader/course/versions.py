"""An exam's few sets of numbers, and who gets which."""

from collections import Counter
from string import ascii_uppercase

from grader.course.students import Student

VERSION_NAMES = ascii_uppercase


def share_out(names: list[str], roster: list[Student]) -> list[str]:
    """Each student's version. Whoever has none gets one that neither neighbour has, and of those the least used."""
    dealt = [student.version for student in roster]
    held = Counter(dealt)
    for place in range(len(dealt)):
        if not dealt[place]:
            neighbours = dealt[max(place - 1, 0) : place + 2]
            _, _, dealt[place] = min((neighbours.count(name), held[name], name) for name in names)
            held[dealt[place]] += 1
    return dealt
