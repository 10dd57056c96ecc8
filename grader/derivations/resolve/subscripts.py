"""What a definition may have meant, if one of its subscripts was mistyped."""

from collections.abc import Iterator
from functools import partial

from grader.derivations.resolve.resolver import Resolver
from grader.expr.tree import Index, Node, Reduction, Sym, rewrite, symbols, walk
from grader.reading.segments import Segment


def _stem(name: str) -> str:
    return name.partition("_")[0]


def _swaps(resolver: Resolver, tree: Node, defined: str) -> Iterator[tuple[Node, Node]]:
    """A name for another of the same letter, or a member of a sum for the one that the sum runs over."""
    for total in (node for node in walk(tree) if isinstance(node, Reduction)):
        members = (name for name in sorted(symbols(total.body)) if _stem(name) in resolver.setting.vectors)
        yield from ((Sym(name), Index(Sym(_stem(name)), total.variable)) for name in members if "_" in name)
    known = sorted({*resolver.setting.names, *resolver.definitions} - {defined})
    for name in sorted(symbols(tree)):
        yield from ((Sym(name), Sym(other)) for other in known if other != name and _stem(other) == _stem(name))


def _swapped(old: Node, new: Node, node: Node) -> Node | None:
    return new if node == old else None


def with_one_subscript_changed(resolver: Resolver) -> Iterator[tuple[Segment, Node]]:
    """Each with the formula that it would replace."""
    for definition in (definition for own in resolver.definitions.values() for definition in own):
        if tree := resolver.tree_of(definition.by):
            for old, new in dict.fromkeys(_swaps(resolver, tree, definition.name)):
                yield definition.by, rewrite(tree, partial(_swapped, old, new))
