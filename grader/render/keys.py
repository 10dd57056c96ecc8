"""A frozen key as an instructor reads it."""

from grader.bank.problem import Part
from grader.course.gradebook import Gradebook, Mark
from grader.errors import GraderError
from grader.expr.latex import to_latex
from grader.expr.printer import to_text
from grader.expr.tree import Dist, Op
from grader.marking.key_text import read_frozen_key
from grader.render.decimals import with_decimal

_MOST_PLAIN = 11  # characters of an exact key whose size can be judged at a glance, such as 26993/52690


def _with_its_decimal(part: Part, key: str, *, laws_too: bool) -> str:
    if part.is_proof or not (part.ask or part.key):
        return key
    try:
        tree = read_frozen_key(key)
    except GraderError:
        return key
    near = with_decimal(tree, 4)
    has_a_decimal = isinstance(near, Op) and near.args[0] == tree and (laws_too or not isinstance(tree, Dist))
    return f"{key} {near.name} {to_text(near.args[1])}" if has_a_decimal and isinstance(near, Op) else key


def key_text(book: Gradebook, mark: Mark) -> str:
    """To set beside a student's answer, which is most often a decimal."""
    return _with_its_decimal(mark.item.part, book.key(mark), laws_too=True)


def key_as_an_answer(part: Part, key: str) -> str:
    """For key.csv, in which each cell earns full marks."""
    return _with_its_decimal(part, key, laws_too=False) if len(key) > _MOST_PLAIN else key


def key_as_latex(part: Part, key: str) -> str:
    """Of a short answer with its decimal, or the letter of a choice."""
    return rf"\mathrm{{{key}}}" if part.choices else to_latex(with_decimal(read_frozen_key(key)))
