"""A list of parameters, such as a small data set. `ys[3]` declares the plain parameters ys_1, ys_2 and ys_3."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.errors import GraderError
from grader.expr.tree import Index, Node, Num, Sum, Sym, indexed, joined, rewrite
from grader.language import tr

MAX_LENGTH = 30
_DECLARED = re.compile(r"([A-Za-z]+)\[(.*)\]")
_WHOLE_VALUE = re.compile(r"(?<==)[ \t]*([A-Za-z]+)[ \t]*(?=;|$)", re.MULTILINE)


def declared_list(written: str) -> tuple[str, int] | None:
    """The name and length in `ys[3]`."""
    if not (found := _DECLARED.fullmatch(written)):
        return None
    if not re.fullmatch(r"[0-9]{1,2}", found[2]) or not 2 <= int(found[2]) <= MAX_LENGTH:
        raise GraderError(
            tr("give a list a length from 2 to {max_length}, as in {name}[5].", max_length=MAX_LENGTH, name=found[1])
        )
    return found[1], int(found[2])


@dataclass
class Lists:
    members: dict[str, list[str]] = field(default_factory=dict)  # by list

    def add(self, name: str, length: int) -> None:
        self.members[name] = [f"{name}_{place}" for place in range(1, length + 1)]

    def at_place(self, tree: Node, place: int) -> Node:
        """With `i` as this place, counted from 1, and `xs[i]` as that member."""

        def chosen(node: Node) -> Node | None:
            match node:
                case Sum():
                    return node  # it has an i of its own
                case Sym("i"):
                    return Num(place)
                case Index(Sym(name), Sym("i")):
                    return self._member(name, place)
                case Sym(name) if name.endswith("_i") and name[:-2] in self.members:
                    return self._member(name[:-2], place)
            return None

        return rewrite(tree, chosen)

    def _member(self, name: str, place: int) -> Sym:
        if place > len(self.members[name]):
            raise GraderError(
                tr(
                    "the list '{name}' has only {length} members. Make the lengths agree.",
                    name=name,
                    length=len(self.members[name]),
                )
            )
        return Sym(self.members[name][place - 1])

    def with_sums_written_out(self, tree: Node) -> Node:
        def written_out(node: Node) -> Node | None:
            if not isinstance(node, Sum) or node.lower or node.upper:
                return None
            body = self.with_sums_written_out(node.body)
            names = indexed(body)
            if not names or not names <= self.members.keys():
                raise GraderError(tr("a sum runs over lists that are declared above, as in sum(xs[i]*ys[i])."))
            length = max(len(self.members[name]) for name in names)
            return joined("+", [self.at_place(body, place) for place in range(1, length + 1)])

        return rewrite(tree, written_out) if self.members else tree

    def written_out_in(self, data: str) -> str:
        """`y = ys` as `y = [ys_1, ys_2, ys_3]`."""

        def listed(found: re.Match[str]) -> str:
            return f" [{', '.join(self.members[found[1]])}]" if found[1] in self.members else found[0]

        return _WHOLE_VALUE.sub(listed, data) if self.members else data

    def values_in(self, values: Mapping[str, object]) -> dict[str, tuple[object, ...]]:
        return {name: tuple(values[member] for member in members) for name, members in self.members.items()}
