"""What would send a short answer to a person whatever the key, and what its writer may want to look at again."""

from collections.abc import Iterator

from grader.expr.limits import Unreadable
from grader.expr.tree import LISTS, ZERO, Dist, Node, Sym, children, is_op, readings
from grader.marking.conventions import standard
from grader.marking.key import Key
from grader.marking.statements import own_letters
from grader.marking.unkeyed.arithmetic import calculated, differ, fault_in, is_arithmetic
from grader.marking.unkeyed.asked import Asked, Printed
from grader.marking.unkeyed.attempts import Attempt
from grader.marking.unkeyed.cues import Cues
from grader.marking.unkeyed.remarks import About, Remark, why_unread
from grader.reading.tokens import Token

_BOUNDING = frozenset({"above", "below", "than", "between", "lower", "upper", "bound", "to"})


def has_its_parameters(law: Node | None) -> bool:
    likeliest = readings(law)[0] if law else None
    return isinstance(likeliest, Dist) and standard(likeliest) is not None


def _hedge(position: int, tokens: list[Token]) -> Remark:
    """The marker stops at the word, or at the value that a word or a sign makes a bound of."""
    nearest = sorted(tokens, key=lambda token: abs(token.start - position))
    for token in nearest[:1] if nearest and nearest[0].kind == "WORD" else nearest:
        if token.role == "not" or token.text == "!=":
            return Remark(About.NEGATION, token.start)
        if token.role == "or":
            return Remark(About.CHOICE, token.start)
        if token.role in _BOUNDING or (token.kind == "REL" and token.text[0] in "<>"):
            return Remark(About.BOUND, token.start)
    return Remark(About.HEDGED, position)


def _refusal(error: Unreadable, cues: Cues) -> Remark:
    if error.reason == "hedged":
        return _hedge(error.position, cues.tokens)
    if error.reason == "unreadable" and not cues.formulas:
        return Remark(About.NO_VALUE)
    if error.reason in ("unreadable", "too-large"):
        return why_unread(error, cues.tokens)
    return Remark(About.UNEQUAL if error.reason == "several-answers" else About.OTHER_FORM, error.position)


def _about_the_wording(attempt: Attempt, cues: Cues, asked: Asked) -> Remark | None:
    if attempt.choice is not None and attempt.has_rivals:
        return Remark(About.CHOICE, attempt.choice)
    if differ(filter(is_arithmetic, attempt.chain)):
        return Remark(About.UNEQUAL)
    if attempt.objection == "hedged":
        return _hedge(attempt.start, cues.tokens)
    if attempt.objection == "other-form":
        return Remark(About.OTHER_FORM)
    if asked.form == "table":
        return None
    if attempt.has_rivals or attempt.objection == "several-answers":
        return Remark(About.SEVERAL)
    if attempt.is_a_ratio and asked.form != "odds":
        return Remark(About.RATIO)
    return Remark(About.ONE_NUMBER) if attempt.is_gathered and "interval" not in attempt.names else None


def _about_the_value(value: Node, cues: Cues, asked: Asked, printed: Printed) -> Iterator[Remark]:
    is_a_kernel = asked.form == "formula" or "∝" in cues.signs  # which may be in any one letter
    known = printed.names | ({cues.variable} if is_a_kernel else set())
    if isinstance(value, Dist) and not has_its_parameters(value):
        yield Remark(About.PARAMETERS)
    elif letters := own_letters(value, Key(ZERO, names=known)):
        yield Remark(About.OWN_LETTERS, trees=tuple(map(Sym, sorted(letters))))
    if fault := fault_in(value):
        yield Remark(fault)
    if is_op(value, *LISTS) and len(children(value)) == 2:
        low, high = map(calculated, children(value))
        if low is not None and high is not None and low > high:
            yield Remark(About.DESCENDING)


def advice_on(attempt: Attempt, cues: Cues, asked: Asked, printed: Printed) -> list[Remark]:
    if attempt.value is None:
        return [_refusal(attempt.refusal or Unreadable(0), cues)]
    if asked.labels and not isinstance(attempt.value, Dist):
        return [Remark(About.NO_TABLE)]
    wording = _about_the_wording(attempt, cues, asked)
    return [*filter(None, [wording]), *_about_the_value(attempt.value, cues, asked, printed)]
