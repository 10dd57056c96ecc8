"""The steps towards any quantity: a rule that gives it through others, that rule worked out, and a closed form."""

from collections.abc import Sequence
from contextlib import suppress

from grader.derivations import outlines
from grader.derivations.findings import Shown, Truth
from grader.derivations.goal import Form, Shape, UpTo
from grader.derivations.resolve.resolver import Resolver
from grader.derivations.shapes import has_factors_making
from grader.derivations.terms import Named, Term
from grader.derivations.values import Values, are_equal, are_proportional
from grader.expr.limits import NoValue
from grader.expr.shapes import factors, product_of
from grader.expr.tree import (
    Average,
    Density,
    Derivative,
    Dist,
    Expectation,
    Integral,
    Node,
    Reduction,
    Sum,
    Sym,
    contains,
    names_in,
    op,
    readings,
    substitute,
    symbols,
    uses,
    walk,
)

SHAPES = (Shape.RULE, Shape.APPLIED, Shape.CLOSED, Shape.CLAIMED, Shape.ARRANGED, Shape.OTHERWISE, Shape.MERGED)
_SPECIAL_FUNCTIONS = ("gamma", "factorial", "binomial", "B")
_READINGS_TRIED = 3


def _is_over_a_variable(term: Term, node: Node) -> bool:
    is_a_total = isinstance(node, Integral) or (isinstance(node, Sum) and node.upper is not None)
    variables = term.values.table.setting.joint.factors.keys()
    return (
        is_a_total
        and isinstance(node, Reduction)
        and (type(node) is Integral or bool(names_in(node.variable) & variables))
    )


def is_worked_out(term: Term) -> bool:
    """Whether nothing in it is only named, and nothing is still to be integrated, summed or differentiated."""
    is_open = contains(term.tree, Derivative, Average) or any(_is_over_a_variable(term, own) for own in walk(term.tree))
    return not (is_open or term.notes.named or term.notes.names_a_function or term.notes.uses_result)


def _has_a_variable_to_cancel(term: Term, form: Form) -> bool:
    """As likelihood times prior over posterior has."""
    joint = term.values.table.setting.joint
    own = {form.view or joint.unknown} if form.up_to is not UpTo.EQUALITY else set()
    unknowns = joint.variables_in(term.tree) - joint.known - own
    return bool(unknowns - joint.variables_in(form.value))


def _is_closed(term: Term, form: Form) -> bool:
    return is_worked_out(term) and not (term.values.free or _has_a_variable_to_cancel(term, form))


def _is(values: Values, form: Form) -> bool:
    with suppress(NoValue):
        wanted = values.table.of(form.value)
        is_loose = form.up_to is not UpTo.EQUALITY and not wanted.is_flat
        return are_proportional(values, wanted) if is_loose else are_equal(values, wanted)
    return False


def _readings(term: Term, named: Named) -> list[Values]:
    return [term.values.table.of(tree) for tree in readings(named.meaning)[:_READINGS_TRIED]]


def _names_the_target(resolver: Resolver, term: Term, form: Form) -> bool:
    """Whether the quantity stands in its own rule."""
    targets = resolver.terms(form.written)[0].notes.named if form.written else []
    own = [(named.kind, named.variables) for named in targets]
    if len(own) > 1:  # arithmetic on several, which are steps towards it
        return outlines.make_up(term.tree) == outlines.make_up(form.value)
    alike = (named for named in term.notes.named if (named.kind, named.variables) in own or named.kind == "function")
    return any(_is(values, form) for named in alike if not named.is_nested for values in _readings(term, named))


def _fixed_factors(written: Node) -> list[tuple[Node, bool]]:
    """Those that name nothing, outside its integrals or free of what they are over."""
    found = []
    for part, is_up in factors(written):
        if isinstance(part, Integral):
            inner = _fixed_factors(part.body)
            found += [(own, way == is_up) for own, way in inner if names_in(own).isdisjoint(names_in(part.variable))]
        elif not contains(part, Density, Expectation, Integral, Dist):
            found.append((part, is_up))
    return found


def _is_padded(resolver: Resolver, term: Term, form: Form) -> bool:
    """Whether the result stands in it as it is, beside something that comes to 1 or 0."""
    pieces = [product_of(_fixed_factors(own)) for own, _ in outlines.terms_of(term.written)]
    closed = (own for own in outlines.terms_of(term.written) if not contains(own[0], Density, Expectation, Integral))
    for piece in {*pieces, outlines.signed(list(closed))} - {term.written}:
        with suppress(NoValue):
            found = resolver.terms(piece, term.segment)[0]
            if len(walk(piece)) > 1 and _is_closed(found, form) and _is(found.values, form):
                return True
    return any(
        names_in(own.body).isdisjoint(names_in(own.variable)) for own in walk(term.tree) if type(own) is Integral
    )


def is_another_integral(term: Term, form: Form) -> bool:
    """Whether it is offered for the evidence and has that value, but is not of likelihood times prior."""
    table = term.values.table
    joint, integrals = table.setting.joint, [own for own in walk(term.tree) if type(own) is Integral]
    if term.notes.named or not integrals or not joint.observed or joint.parameters != {joint.unknown}:
        return False
    if joint.factors[joint.unknown].components != (Sym(joint.unknown),) or form.up_to is not UpTo.EQUALITY:
        return False
    with suppress(NoValue):
        bodies = (substitute(own.body, dict.fromkeys(names_in(own.variable), Sym(joint.unknown))) for own in integrals)
        evidence = table.of(joint.density(joint.observed))
        is_the_evidence = are_equal(table.of(form.value), evidence) and are_equal(term.values, evidence)
        return is_the_evidence and not any(
            are_proportional(table.of(body), table.landmark("posterior")) for body in bodies
        )
    return False


def _is_a_rule(resolver: Resolver, term: Term, form: Form) -> bool:
    if _is_closed(term, form) or term.notes.uses_result or isinstance(term.written, Sym | Dist):
        return False
    if is_another_integral(term, form):
        return False
    is_only_unknown = is_worked_out(term) and not _has_a_variable_to_cancel(term, form)
    return not (is_only_unknown or _names_the_target(resolver, term, form) or _is_padded(resolver, term, form))


def _gives(other: Shown, named: Named, tree: Node) -> bool:
    """Whether a formula is, or holds, what this name stands for."""
    values = other.meant.table.of(tree)
    with suppress(NoValue):
        if (
            named.kind == "p"
            and values.varies
            and named.variables & {values.table.setting.joint.unknown, *values.table.setting.joint.observed}
        ):
            return are_proportional(other.meant, values) or has_factors_making(other.term, values)
        return are_equal(other.meant, values) or outlines.has_as_a_part(other.term.tree, values)
    return False


def _is_there_to_be_read(term: Term, named: Named, target: Sequence[Named]) -> bool:
    """A prior, beside something that is written out; or the mean or variance of another variable."""
    joint = term.values.table.setting.joint
    if named.kind == "p":
        is_a_prior = named.variables <= joint.parameters and joint.product(named.variables) in readings(named.meaning)
        is_flat = is_a_prior and not joint.variables_in(joint.product(named.variables))
        return is_flat or (is_a_prior and len(term.notes.named) == 1)
    if term.values.table.setting.information:  # the mean of a derivative that has been worked out
        return named.kind in ("E", "Var") and not (named.is_nested or contains(term.written, Derivative))
    is_of_another = all(named.variables != own.variables for own in target)
    return named.kind in ("E", "Var") and named.is_simple and is_of_another


def _is_applied(resolver: Resolver, shown: Shown, form: Form, every: Sequence[Shown]) -> bool:
    term, target = shown.term, resolver.terms(form.written)[0].notes.named if form.written else []
    written = [own for own in every if is_worked_out(own.term) and own.result is not Truth.UNKNOWN]
    if any(isinstance(own, Derivative) and isinstance(own.body, Sym) for own in walk(term.written)):
        return False  # a Jacobian that is only named
    for named in term.notes.named:
        if _is_there_to_be_read(term, named, target):
            continue
        trees = [values.tree for values in _readings(term, named) if not _is(values, form)]
        if not any(_gives(other, named, tree) for tree in trees for other in written):
            return False
    return True


def _is_as_simple(term: Term, formula: Node) -> bool:
    """Whether it has no symbol or special function that the formula has done away with."""
    has_more_functions = uses(term.tree, *_SPECIAL_FUNCTIONS) and not uses(formula, *_SPECIAL_FUNCTIONS)
    return not has_more_functions and symbols(term.tree) <= symbols(formula) | {"n"}


def _is_arranged(term: Term, form: Form) -> bool:
    formula, table = form.parts[0], term.values.table
    if len(outlines.terms_of(formula)) > 1:
        return not contains(term.written, Integral) and outlines.is_arranged_as(term.tree, formula, table)
    return _is_closed(term, form) and _is_as_simple(term, formula)


def _is_merged(term: Term) -> bool:
    """Whether the unknown stands only in one sum, as in a mixture's kernel."""
    varying = term.values.table.setting.varying
    holding = [part for part, _ in factors(term.tree) if names_in(part) & varying]
    return len(holding) == 1 and len(outlines.terms_of(holding[0])) > 1


def _is_claimed(resolver: Resolver, shown: Shown, form: Form) -> bool:
    """If the form has a name, the chain must start from that."""
    if shown.head is None or is_worked_out(shown.head):
        return False
    wanted = resolver.terms(form.written)[0].notes.named if form.written else []
    return all(
        any((own.kind, own.variables) == (one.kind, one.variables) for own in shown.head.notes.named) for one in wanted
    )


def has_shape(resolver: Resolver, shown: Shown, form: Form, every: Sequence[Shown]) -> bool:
    """Raises `NoValue`."""
    term = shown.term
    if form.shape in (Shape.RULE, Shape.APPLIED):
        is_a_rule = _is_a_rule(resolver, term, form)
        return is_a_rule and (form.shape is Shape.RULE or _is_applied(resolver, shown, form, every))
    if form.shape is Shape.ARRANGED:
        return _is_arranged(term, form)
    if not _is_closed(term, form) and not (form.up_to is not UpTo.EQUALITY and is_worked_out(term)):
        return False
    if form.shape is Shape.OTHERWISE:
        terms = (term.values.table.of(own) for own, _ in outlines.terms_of(form.parts[0]))
        return not any(outlines.has_as_a_part(term.tree, own) for own in terms)
    if form.shape is Shape.MERGED:
        return _is_merged(term)
    return form.shape is Shape.CLOSED or _is_claimed(resolver, shown, form)


def is_built(shown: Shown, form: Form) -> bool:
    """Whether it, or something in it, is the form's value with each of its parts to be seen. Raises `NoValue`."""
    term, table = shown.term, shown.meant.table
    if term.notes.named or term.notes.uses_result or term.has_names:
        return False
    if form.written and outlines.make_up(term.tree) == outlines.make_up(form.written):  # the result, only stated
        return False
    wanted = table.of(form.value)
    wholes = [
        own
        for own in dict.fromkeys(walk(term.tree))
        if outlines.has_the_value(op("abs", own), table.of(op("abs", wanted.tree)))
    ]
    wholes += [shown.mended or term.tree] * outlines.has_the_value(shown.meant.tree, wanted)
    return any(all(outlines.has_as_a_part(whole, table.of(part)) for part in form.parts) for whole in wholes)
