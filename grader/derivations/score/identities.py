"""The steps of an identity. Any true rewriting is one, if it is not one of the two sides over again."""

from collections.abc import Sequence

from grader.derivations.findings import Shown
from grader.derivations.goal import Form
from grader.derivations.outlines import MakeUp, is_a_sum, make_up
from grader.derivations.resolve.resolver import Resolver
from grader.derivations.terms import Term
from grader.expr.tree import Sym, children, walk

_LONG = 6  # nodes; a side this long does not stand inside a step by chance


def _look(term: Term) -> tuple[MakeUp, bool, tuple[str, ...]]:
    """What is called by name has the tree of its meaning, which a formula that is written out may share."""
    named = tuple(sorted(f"{own.kind} {sorted(own.variables)}" for own in term.notes.named))
    return make_up(term.tree), is_a_sum(term.tree), named


def _is_related(shown: Shown) -> bool:
    return len(shown.statement.members) > 1 or bool(shown.statement.relations[0])


def is_outlined(resolver: Resolver, shown: Shown, form: Form) -> bool:
    """Whether it is written so, or called by one of the form's `parts`, and related to something. Raises `NoValue`."""
    looks = map(_look, resolver.terms(form.written or form.value))
    return _is_related(shown) and (shown.term.written in form.parts or _look(shown.term) in looks)


def steps_among(resolver: Resolver, equal: Sequence[Shown], form: Form) -> list[Shown]:
    """One for each new way of writing the value of the form's relation."""
    assert form.written is not None
    sides = [term for side in children(form.written) for term in resolver.terms(side)]
    long_sides = {side.tree for side in sides if len(walk(side.tree)) > _LONG and not side.notes.named}
    found = dict.fromkeys(map(_look, sides), equal[:0])
    for shown in equal:
        is_padded = not long_sides.isdisjoint(walk(shown.term.tree)) and not shown.term.notes.named
        if _is_related(shown) and not is_padded and not isinstance(shown.term.written, Sym):
            found.setdefault(_look(shown.term), [shown])
    return [shown for own in found.values() for shown in own]
