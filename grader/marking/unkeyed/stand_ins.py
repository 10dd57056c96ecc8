"""Keys that hold no answer.

The marker puts a value together according to the kind of its key. With no key, the student's own text says which
kinds are worth trying, and each is tried with a key that has that kind and nothing else.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from grader.bayes.query import Query
from grader.expr.tree import ORDERINGS, Dist, Index, Node, Num, Sym, joined, op
from grader.marking.key import Key
from grader.marking.unkeyed.asked import Asked, Label, Printed, members_of
from grader.marking.unkeyed.cues import Cues

_NOTHING = Num(Fraction(-104_729, 7919))  # no probability, no parameter, and nothing that a student types
_PAIR = op("[]", _NOTHING, _NOTHING)
_OF_A_CURVE = frozenset({"in", "between", *ORDERINGS})
_OF_A_JOINT = frozenset({"covariance", "correlation", "independent"})


class StandIns:
    def __init__(self, cues: Cues, asked: Asked, printed: Printed) -> None:
        self._cues, self._asked, self._printed = cues, asked, printed
        names = printed.names & cues.letters
        samples = frozenset(name for name in printed.samples if names & members_of(frozenset({name})))
        self._names = names | members_of(samples)
        # A key is read for its letters, and for the samples that it sums over.
        parts: list[Node] = [*map(Sym, sorted(names)), *(Index(Sym(name), Sym("i")) for name in sorted(samples))]
        self._value = joined("+", parts) if parts else _NOTHING

    def number(self, kind: str = "") -> Key:
        """Or a formula. `kind` is that of a query whose answers have wording of their own."""
        return Key(self._value, names=self._names, query=Query(kind, formula=_NOTHING) if kind else None)

    def numbers_with_units(self) -> Iterator[Key]:
        """The `yr` of `0.14/yr` is a unit, though the question has a `y`."""
        if self._names and not self._cues.letters <= self._printed.names:
            yield Key(_NOTHING)

    def interval(self) -> Key:
        return Key(op("[]", self._value, _NOTHING), names=self._names)

    def law(self, family: str) -> Key:
        hypotheses = self._cues.hypotheses if family == "Mixture" else frozenset()
        return Key(Dist(family, (_NOTHING, self._value)), names=self._names, hypotheses=hypotheses)

    def _joint(self) -> Key:
        letters = sorted(self._cues.subjects & self._printed.names)
        query = Query("posterior", formula=op("[]", *map(Sym, letters))) if len(letters) == 2 else None
        return Key(Dist("MultivariateNormal", (_PAIR, op("[]", _PAIR, _PAIR))), names=self._names, query=query)

    def _kernel(self) -> Key:
        letter = self._cues.variable or "x"
        query = Query("posterior", f"{letter}^2" if letter == "sigma" and self._cues.signs & _OF_A_CURVE else letter)
        return Key(Dist("Cauchy", (self._value, _NOTHING)), names=self._names, query=query, curve="kernel")

    def functions(self) -> Iterator[Key]:
        """Distributions and kernels that the text points to, in the order in which to try them."""
        cues = self._cues
        may_be_a_unit = cues.variable not in self._printed.names and cues.signs & _OF_A_CURVE == {"between"}
        has_a_range = cues.signs & _OF_A_CURVE and cues.variable in cues.letters and not may_be_a_unit
        if len(cues.families) > 1:
            yield self.law("Mixture")
        if cues.signs & _OF_A_JOINT or "MultivariateNormal" in cues.families:
            yield self._joint()
        if cues.families or "~" in cues.signs:
            yield self.law("StudentT" if "StudentT" in cues.families else "Normal")  # or any other family
        if self._asked.form == "formula" or "∝" in cues.signs or has_a_range:
            yield self._kernel()

    def last_resorts(self) -> Iterator[Key]:
        """They read what no other does: a matrix, "flat", "truncated" and "the mean minus the MLE"."""
        yield self._joint()
        yield self._kernel()
        yield self.number("arithmetic")

    def tables(self, labels: Sequence[Label]) -> Iterator[Key]:
        named = {label.value.name: label for label in labels if isinstance(label.value, Sym)}
        words = {(word, name) for name, label in named.items() for _, word in label.words}
        counts = Counter(word for word, _ in words)
        for stage in ("posterior", "prior"):
            yield Key(
                Dist("Discrete", tuple(op(":", label.value, self._value) for label in labels)),
                names=self._names,
                query=Query(stage, self._asked.variable),
                hypotheses=frozenset(named),
                label_words={word: name for word, name in sorted(words) if counts[word] == 1},
            )
