"""The working between an integral that a proof writes out and its value."""

from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.inference import Inference
from grader.bayes.proofs.written import logarithm
from grader.bayes.ranges import LINE, Range
from grader.bayes.symbolic import Expr, NoAnswer, tidy, to_sympy, to_tree
from grader.bayes.working.areas import as_kernels
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.proving.passage import forms_of
from grader.bayes.working.rules import fresh, law_tree, quotient
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.shapes import factors
from grader.expr.tree import Density, Integral, Node, Num, Op, Sym, minus, symbols, walk
from grader.language import tr

_BRIEF = ("proof-known-integral", "proof-known-square", "proof-area-of-kernel")
_MOST_TERMS = 6  # of an antiderivative
_HIGHEST_POWER = 30  # of a bracket that is multiplied out


def _range_of(whole: Integral) -> Range:
    assert whole.lower is not None
    assert whole.upper is not None
    return to_sympy(whole.lower), to_sympy(whole.upper)


def _of_a_normal(inference: Inference, whole: Integral, outside: Node, log: Expr) -> Steps:
    unknown = to_sympy(whole.variable)
    kernel, constant = kernels.split(log, (unknown,))
    if _range_of(whole) != LINE or not {unknown**2} <= kernel.keys() <= {unknown, unknown**2}:
        return
    letters = {"x": whole.variable, **{name: fresh(inference, name.upper()) for name in "abc"}}
    values = (-2 * kernel[unknown**2], kernel.get(unknown, sympy.S.Zero), -2 * constant)
    numbers = {name: plain(tidy(value)) for name, value in zip("abc", values, strict=True)}
    inside = replace(whole, body=written("exp(-(a*x^2 - 2*b*x + c)/2)", **letters))
    yield WorkedStep(
        "proof-one-quadratic", None, "=", quotient([(outside, True), (inside, True)]), {"name": whole.variable}
    )
    yield from (WorkedStep("" if name != "a" else "joint-where", letters[name], "=", numbers[name]) for name in "abc")
    square = written("a*x^2 - 2*b*x = a*(x - b/a)^2 - b^2/a", **letters)
    area = "sqrt(2*pi/a)*exp((b^2/a - c)/2)"
    terms = {"square": square, "variance": written("1/a", **letters)}
    yield WorkedStep("joint-normal-rule", inside, "=", written(area, **letters), terms)
    yield WorkedStep("proof-put-back", whole, "=", quotient([(outside, True), (written(area, **numbers), True)]))


def _of_kernels(lesson: Lesson, inference: Inference, whole: Integral, outside: Node, log: Expr) -> Steps:
    unknown = to_sympy(whole.variable)
    kernel, constant = kernels.split(log, (unknown,))
    if found := as_kernels(inference, sympy.S.One, kernel, unknown, _range_of(whole)):
        outside = quotient([*factors(outside), *factors(to_tree(kernels.exp_of(constant)))])
        gathered = quotient([(outside, True), (found.integral, True)])
        if gathered != whole:
            yield WorkedStep("proof-known-integral", None, "=", gathered)
        yield from found.stating(lesson)
        area = quotient([(outside, True), (found.area(), True)])
        yield WorkedStep("use-area-rule", gathered, "=", area, {"rule": found.rule.law})


def _antiderivative(term: Expr, unknown: Expr) -> Expr | None:
    """Of a power, or of an exponential."""
    size, varying = term.as_independent(unknown, as_Add=False)
    base, exponent = (unknown, sympy.S.Zero) if varying == 1 else varying.as_base_exp()
    if base == sympy.E and not (slope := exponent.diff(unknown)).has(unknown):
        return term / slope
    if exponent.has(unknown) or exponent == -1 or (slope := base.diff(unknown)).has(unknown):
        return None
    return size / (slope * (exponent + 1)) * base ** (exponent + 1)


def _by_its_antiderivative(inference: Inference, whole: Integral) -> Steps:
    unknown, body = to_sympy(whole.variable), tidy(to_sympy(whole.body))
    scale, varying = body.as_independent(unknown, as_Add=False)
    is_short = varying.is_polynomial(unknown) and sympy.degree(varying, unknown) <= _HIGHEST_POWER
    terms = sympy.Add.make_args(sympy.expand(varying) if is_short and varying.is_Mul else sympy.powsimp(varying))
    found = [_antiderivative(tidy(scale) * term, unknown) for term in terms]
    if None in found or len(found) > _MOST_TERMS:
        return
    letter, primitive = fresh(inference, "F").name, sympy.Add(*found)
    low, high = _range_of(whole)
    at_the_end = sympy.S.Zero if high == sympy.oo else primitive.xreplace({unknown: high})
    at_the_start = primitive.xreplace({unknown: low}).replace(
        lambda one: one.is_Pow and one.base == 0, lambda _: sympy.S.Zero
    )
    if len(terms) > 1:
        yield WorkedStep("proof-multiply-out", None, "=", replace(whole, body=to_tree(primitive.diff(unknown))))
    yield WorkedStep("proof-antiderivative", Density(letter, (whole.variable,)), "=", to_tree(primitive))
    yield WorkedStep("proof-between-the-ends", whole, "=", minus(plain(at_the_end), plain(at_the_start)))


def _working(lesson: Lesson, inference: Inference, whole: Integral) -> Steps:
    """It carries on from the integral, and its last line is equal to it."""
    if isinstance(whole.body, Integral):
        yield from _from_the_inside(lesson, inference, whole, whole.body)
        return
    name = str(to_sympy(whole.variable))
    inside = [pair for pair in factors(whole.body) if name in symbols(pair[0])]
    outside = quotient([pair for pair in factors(whole.body) if pair not in inside])
    log = logarithm(quotient(inside))
    yield from (
        list(_of_a_normal(inference, whole, outside, log))
        or list(_of_kernels(lesson, inference, whole, outside, log))
        or _by_its_antiderivative(inference, whole)
    )


def _from_the_inside(lesson: Lesson, inference: Inference, whole: Integral, inner: Integral) -> Steps:
    first = list(_working(lesson, inference, inner))
    outer = replace(whole, body=first[-1].right) if first and first[-1].right else None
    if outer and (second := list(_working(lesson, inference, outer))):
        letter = fresh(inference, "J")
        yield WorkedStep("proof-inner-integral", letter, "=", inner)
        yield from (*first[:-1], replace(first[-1], left=letter))
        yield WorkedStep("proof-outer-integral", replace(whole, body=letter), "=", outer)
        yield from second


def _is_written_out(form: Node, *bound: str) -> bool:
    """With limits, and with no density's name or product over a sample in what is integrated."""
    if not isinstance(form, Integral) or form.lower is None or not isinstance(form.variable, Sym):
        return False
    bound = (*bound, form.variable.name)
    if isinstance(form.body, Integral):
        return _is_written_out(form.body, *bound)
    return all(isinstance(node, Sym | Num | Op) or not symbols(node) & set(bound) for node in walk(form.body))


def _stating_the_rule(lesson: Lesson, inference: Inference, line: WorkedStep) -> Steps:
    """Between a line that has a kernel's integral in it and the line that has its value."""
    assert line.right is not None
    whole = next(node for node in walk(line.right) if isinstance(node, Integral))
    unknown = to_sympy(whole.variable)
    kernel = kernels.split(logarithm(whole.body), (unknown,))[0]
    if not (found := as_kernels(inference, sympy.S.One, kernel, unknown, _range_of(whole))):
        raise NoAnswer(tr("it is not a kernel whose integral has a rule."))
    yield from found.stating(lesson)
    yield WorkedStep("proof-area-of", whole, "=", found.area(), {"law": law_tree(found.terms[0][1])})


def _start_of(steps: list[WorkedStep]) -> Node | None:
    """The name that the last chain of lines began with."""
    return next((step.left for step in reversed(steps) if step.left), None)


def _working_after(lesson: Lesson, inference: Inference, step: WorkedStep, head: Node | None) -> list[WorkedStep]:
    """The step, with the working between its integral and the rest of its chain. Nothing where there is none."""
    if not step.stage.startswith("proof-") or step.relation != "=" or step.right is None:
        return []
    is_an_equation = step.stage == "proof-share-below"  # whose integral is on its left
    first, *rest = [step.left, step.right] if is_an_equation and step.left else forms_of(step.right)
    if not (isinstance(first, Integral) and _is_written_out(first)):
        return []
    if not (steps := lesson.attempt(_working(lesson, inference, first))):
        return []
    *working, last = steps
    if is_an_equation:
        return [step, *(own for own in working if own.left), replace(last, left=last.right, right=step.right)]
    return [replace(step, right=first), *working, replace(last, left=head, right=chain(last.right, *rest))]


def with_integrals_worked(lesson: Lesson, inference: Inference, steps: list[WorkedStep]) -> list[WorkedStep]:
    """The proof's own lines about an integral are kept only where it cannot be worked more fully."""
    found: list[WorkedStep] = []
    is_worked = False
    for step in steps:
        if is_worked and step.stage in _BRIEF:
            continue
        head = step.left or _start_of(found)
        working = _working_after(lesson, inference, step, head)
        is_worked = bool(working)
        if step.stage == "proof-area-of-kernel":
            working = [
                *(lesson.attempt(_stating_the_rule(lesson, inference, found[-1])) or ()),
                replace(step, left=head),
            ]
        found += working or [step]
    return found
