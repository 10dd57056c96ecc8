"""What a short answer states, in each way that it may be meant."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from grader.bayes.textbook_names import PI
from grader.expr.limits import MAX_ANSWER_LENGTH, NoValue, Unreadable
from grader.expr.tree import LISTS, ONE, Dist, Node, Num, Op, children, contains, is_op, op, symbols, uses
from grader.marking.key import Key, scope_with
from grader.marking.stated_odds import reciprocal
from grader.marking.stated_tables import table_offers
from grader.marking.unkeyed.advice import advice_on, has_its_parameters
from grader.marking.unkeyed.arithmetic import calculated, is_arithmetic
from grader.marking.unkeyed.asked import Asked, Label, printed_in
from grader.marking.unkeyed.attempts import Attempt, Chain, attempts_with
from grader.marking.unkeyed.cues import cues_in
from grader.marking.unkeyed.remarks import About, Remark, why_unread
from grader.marking.unkeyed.stand_ins import StandIns
from grader.reading.segments import tokenise

Reading = tuple[Chain, ...]

_JOINING_ENDS = frozenset({"to", "between", "lower", "upper"})
_OF_AN_INTERVAL = _JOINING_ENDS | {"interval", "hpd", "~"}
_ONLY_A_BETA = re.compile(r"\s*[Bb]eta ?\([^()]*\)\s*")  # as a number, `Beta(9)` would be "beta is 9"
_MOST_ENTRIES = 50  # of a table whose labels the student chose


@dataclass(frozen=True)
class Understood:
    readings: list[Reading] = field(default_factory=list)  # the likeliest first; a tree may hold more of its own
    remarks: list[Remark] = field(default_factory=list)


def _is_of_its_kind(attempt: Attempt, key: Key) -> bool:
    value = attempt.value
    if value is None:
        return False
    if key.is_curve:
        return value == ONE or contains(value, Dist) or bool(symbols(value))
    if not key.family:
        return True
    is_plain = key.family not in ("Mixture", "MultivariateNormal")
    return isinstance(value, Dist) and has_its_parameters(value) and (is_plain or value.family == key.family)


class _Reader:
    def __init__(self, text: str, asked: Asked) -> None:
        self.text, self.asked, self.printed = text, asked, printed_in(asked.formulas).for_sentences(text)
        self.cues = cues_in(tokenise(text, scope_with(self.printed.names, family="StudentT")))
        self.keys = StandIns(self.cues, asked, self.printed)

    def attempts(self, key: Key) -> list[Attempt]:
        return attempts_with(self.text, key, pi_is_a_letter=PI in self.printed.names)

    def first_that_fits(self, keys: Iterator[Key]) -> list[Attempt] | None:
        return next((found for key in keys if _is_of_its_kind((found := self.attempts(key))[0], key)), None)

    def as_a_table(self) -> Understood | None:
        """Under the labels that the sheet lists, or else under the student's own."""
        own = self.cues.labels if 1 < len(self.cues.labels) <= _MOST_ENTRIES and not self.cues.families else ()
        labels = self.asked.labels or tuple(map(Label, own))
        for key in self.keys.tables(labels) if labels else ():
            with suppress(Unreadable):
                offer = table_offers(self.text, key)[0]
                remarks = [Remark(About.SEVERAL)] * bool(offer.objection and self.cues.is_arithmetic)
                remarks += [Remark(About.ONE_NUMBER)] * (self.asked.form != "table" and not remarks)
                remarks += [Remark(About.PART_OF_A_TABLE)] * (len(children(offer.values[0])) < len(labels))
                return Understood([((offer.values[0],),)], remarks)
        return None

    def are_ends(self, gathered: Attempt) -> bool:
        """A key for an interval takes any two values for its ends, so the text must show that they are."""
        cues, names = self.cues, gathered.names - {"answer"}
        if names & {"interval", "hpd"} or sum(token.text[:1] in "<>" for token in cues.tokens) > 1:
            return True
        if cues.signs & _JOINING_ENDS:
            return names <= {"mean"}
        words = [token for token in cues.tokens if token.kind in ("WORD", "REL")]
        is_described = any(word.kind == "WORD" and word.role in ("", "probability", "with") for word in words)
        return not words or (cues.formulas <= 2 and not names and not is_described)

    def as_an_interval(self, as_a_number: Attempt) -> list[Attempt] | None:
        has_a_list = as_a_number.value is not None and uses(as_a_number.value, "±", *LISTS)
        if as_a_number.is_settled and not has_a_list and not self.cues.signs & _OF_AN_INTERVAL:
            return None
        found = self.attempts(self.keys.interval())
        fits = is_op(found[0].value, *LISTS) and (not found[0].is_gathered or self.are_ends(found[0]))
        return found if fits else None

    def as_a_quantile(self, as_a_number: Attempt) -> list[Attempt] | None:
        """The share of "the 5% quantile" is no value of its own."""
        if "interval" not in self.cues.signs or len(as_a_number.chains) == 1:
            return None
        found = self.attempts(self.keys.number("quantile"))
        return (
            found if found[0].is_settled and len(found[0].chains) == 1 and not is_op(found[0].value, *LISTS) else None
        )

    def chosen(self) -> list[Attempt]:
        """Those under the kind of key that makes most of the text."""
        if self.asked.form == "odds":
            return self.attempts(self.keys.number("bayes_factor"))
        if found := self.first_that_fits(self.keys.functions()):
            return found
        if _ONLY_A_BETA.fullmatch(self.text):
            return self.attempts(self.keys.law("Beta"))
        with_units = (self.attempts(key) for key in self.keys.numbers_with_units())
        numbers = (found for found in with_units if found[0].value and is_arithmetic(found[0].value))
        plain = next(numbers, None) or self.attempts(self.keys.number())
        if found := self.as_a_quantile(plain[0]) or self.as_an_interval(plain[0]):
            return found
        is_unfit = isinstance(plain[0].value, Dist) and not has_its_parameters(plain[0].value)
        return (self.first_that_fits(self.keys.last_resorts()) if plain[0].refusal or is_unfit else None) or plain

    def other_meanings(self, value: Node) -> Iterator[Node]:
        """What the same text is to the marker under another key."""
        match value:
            case Dist("StudentT", (first, centre, Op("either", (last, root)))) if root == op("sqrt", last):
                if not is_op(first, "=") and not is_op(centre, "=") and (calculated(last) or 1) >= 1:
                    yield Dist("StudentT", (last, first, op("either", centre, op("sqrt", centre))))
            case Dist("Beta", args) if re.search(r"\bB ?\(", self.text):
                yield Op("B", args)
            case Op("exp", (rate,)) if "exp(" in self.text.lower() and (calculated(rate) or 0) > 0:
                yield Dist("Exponential", (rate,))
            case Op("+", (Num() as low, Op("neg", (Num() as high,)))) if low.value < high.value:
                yield op("[]", low, high)
        if self.asked.form == "odds" and self.names_its_sides():
            yield reciprocal(value)

    def names_its_sides(self) -> bool:
        """The marker turns such odds round if they are of the other side, which only the key says."""
        nouns = [token for token in self.cues.tokens if token.kind == "WORD" and not token.role]
        colons = [token for token in self.cues.tokens if token.kind == "COLON"]
        is_compared = self.cues.signs & {"against", "relative to"} or any(
            one.start < nouns[-1].start for one in colons if nouns
        )
        return bool(nouns and is_compared)

    def understood(self) -> Understood:
        if table := self.as_a_table():
            return table
        first, *others = self.chosen()
        found = [first.chains, *(other.chains for other in others if other.is_settled)]
        if first.value and len(first.chains) == 1:
            found += [((value,),) for value in self.other_meanings(first.value)]
        return Understood(
            list(dict.fromkeys(filter(None, found))), advice_on(first, self.cues, self.asked, self.printed)
        )


def understand(text: str, asked: Asked) -> Understood:
    if len(text) > MAX_ANSWER_LENGTH:
        return Understood(remarks=[Remark(About.TOO_LONG)])
    try:
        return _Reader(text, asked).understood()
    except Unreadable as error:
        return Understood(remarks=[why_unread(error, [])])
    except NoValue:
        return Understood(remarks=[Remark(About.TOO_LARGE)])
