"""How well the read-back agrees with the marker, and how fast it is: `python -m tests.faithfulness [--show] FILE...`

The files hold cases for `grader check`. Each is set as a problem whose wording prints its model, as a sheet's does.
"""

import json
import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from grader.bank import library
from grader.bank.dealing import textbook
from grader.bank.instance import Instance, Variant
from grader.bank.problem import AS_STORED, Problem
from grader.bayes.model_reading import read_model
from grader.bayes.query_reading import default_query
from grader.errors import GraderError
from grader.expr.limits import Unreadable
from grader.expr.tree import Dist, names_in, op, readings, substitute, symbols
from grader.marking.asides import are_alike
from grader.marking.conventions import chances_in, standard
from grader.marking.key_text import read_key_tree
from grader.marking.numbers import read_tolerance
from grader.marking.proof import mark_proof
from grader.marking.short import mark_short
from grader.marking.unkeyed.derivation import follow
from grader.marking.unkeyed.remarks import About
from grader.marking.unkeyed.short import understand
from grader.reading.statements import read_page
from grader.render.read_back.values import latex_of_tree
from grader.services.checking import _derived, _given_key
from grader.services.online.read_back import asked_by, read_back

UNREAD = ("unreadable", "too-large", "hedged", "several-answers")
ALARMED = "credited, but the read-back warns"
SILENT = "in review as unread, but the read-back says nothing"
DIFFERENT = "marked on a value that the read-back does not show"
FORMULAS_DIFFER = "a formula is parsed otherwise"


@cache
def _instance(problem="", key=None, model="", data="", ask=None):
    if problem:
        return Instance(library.load(problem), textbook(library.load(problem)))
    if key is not None:
        fields = {"text": " ".join(f"`{name}`" for name in symbols(read_key_tree(key))), "parts": [{"key": key}]}
    else:
        ask = ask or default_query(read_model(model, data))
        printed = [*model.split(";"), *data.split(";"), *ask.removesuffix(")").split(" = ")[1:]]
        text = " ".join(f"`{formula.replace('[i]', '_i')}`" for formula in printed if formula.strip())
        fields = {"model": model, "data": data, "text": text, "parts": [{"ask": ask}]}
    return Instance(Problem.model_validate({"id": "case", **fields}, context=AS_STORED), Variant("case", {}))


def instance_of(case):
    return _instance(**{name: case[name] for name in ("problem", "key", "model", "data", "ask") if name in case})


def _verdict(case):
    tolerance = read_tolerance(case.get("tolerance"))
    if "key" in case:
        return mark_short(case["answer"], _given_key(case["key"], frozenset(case.get("positive", ()))), tolerance)
    return _derived(case["model"], case.get("data", ""), case.get("ask"))[0](case["answer"], tolerance)


def _is_a_table(tree):
    return isinstance(tree, Dist) and bool(chances_in(tree))


def _is_shown(value, understood, key):
    """A kernel may be in a letter of the student's own."""
    shown = [tree for reading in understood.readings for chain in reading for one in chain for tree in readings(one)]
    shown = [standard(tree) or tree if isinstance(tree, Dist) else tree for tree in shown]
    if isinstance(value, Dist) and value.family == "Discrete":  # a label may be 1/5 in one and 0.2 in the other
        chances = [pair.args[1] for pair in value.args]
        return any([pair.args[1] for pair in tree.args] == chances for tree in shown if _is_a_table(tree))
    if key and key.is_curve:
        meanings = (key.axis.variable, op("sqrt", key.axis.variable))
        shown += [substitute(tree, {name: it}) for tree in shown for name in names_in(tree) for it in meanings]
    return any(latex_of_tree(tree) == latex_of_tree(value) or are_alike(tree, value) for tree in shown)


def _warns(html):
    return 'class="warning"' in html or 'class="unfinished"' in html


def _of_a_short_answer(case, instance, asked):
    verdict, html = _verdict(case), read_back(case["answer"], asked)
    key = None if "key" in case else instance.key_for(0, instance.solve(0))
    warns = _warns(html)
    understood = understand(case["answer"], asked)
    if verdict.score:
        yield ALARMED, warns
    if verdict.reason in UNREAD:
        yield SILENT, not understood.remarks
    if verdict.value is not None and not warns and not (key and verdict.value == key.tree):
        yield DIFFERENT, not _is_shown(verdict.value, understood, key)


def _parsed(page):
    """By place: a formula's readings, or None if it has none."""
    found = {}
    for segment in (segment for segment in page.segments if segment.kind == "MATHS"):
        try:
            found[segment.start] = segment.tree
        except Unreadable:
            found[segment.start] = None
    return found


def _looks(tree):
    return {latex_of_tree(one).replace(r"\,", "").replace(" ", "") for one in readings(tree)}


def _of_a_derivation(case, instance, asked):
    theirs, followed = (
        _parsed(read_page(case["answer"], instance.proof(0).setting.scope)),
        follow(case["answer"], asked),
    )
    ours = {
        segment.start: followed.trees.get(segment.start) for segment in followed.segments if segment.kind == "MATHS"
    }
    ends = {segment.start: segment.tokens[-1].start for segment in followed.segments}
    unread = [remark for remark in followed.remarks if remark.position is not None and remark.about is not About.CUT]
    verdict = mark_proof(case["answer"], instance.proof(0))
    if verdict.score == 1:
        yield "a derivation has full marks, but the read-back warns", _warns(read_back(case["answer"], asked))
    if verdict.status == "review":
        why = "as unread" if verdict.reason in UNREAD else "for what it claims"
        yield f"a derivation is in review {why}, but the read-back says nothing", not followed.remarks
    for start, tree in theirs.items():
        is_pointed_at = any(start <= remark.position <= ends.get(start, -1) for remark in unread)
        if tree is None:
            yield "a formula is unread, but not pointed at", not is_pointed_at
        else:
            yield "a formula is read, but pointed at", is_pointed_at
            yield FORMULAS_DIFFER, not is_pointed_at and (not ours.get(start) or not _looks(tree) & _looks(ours[start]))


def comparisons(case):
    """Each way in which the two could disagree about this case, and whether they do."""
    try:
        instance = instance_of(case)
        asked = asked_by(instance.problem, 0)
        return list((_of_a_derivation if asked.kind == "derivation" else _of_a_short_answer)(case, instance, asked))
    except (GraderError, Unreadable):  # the case is of a refusal
        return []


def _milliseconds(text, asked):
    start = time.process_time()
    read_back(text, asked)
    return 1000 * (time.process_time() - start)


def timings(cases):
    """Of a short answer that is new, and of a derivation that was last seen without its last line."""
    found = defaultdict(list)
    for case in cases:
        try:
            asked = asked_by(instance_of(case).problem, 0)
        except GraderError:
            continue
        read_back(case["answer"].rstrip().rpartition("\n")[0] if asked.kind == "derivation" else "0", asked)
        found[asked.kind].append(_milliseconds(case["answer"], asked))
    return found


def main(arguments):
    lines = (line for name in arguments if name != "--show" for line in Path(name).read_text("utf-8").split("\n"))
    loaded = (json.loads(line) for line in lines if line)
    fields = ("answer", "problem", "key", "model", "data", "ask")
    cases = list({tuple(map(case.get, fields)): case for case in loaded if case.get("answer", "").strip()}.values())
    for kind, times in timings(cases).items():
        median, most = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{len(times)} {kind}: median {median:.1f} ms, 95% under {most:.1f} ms, longest {max(times):.0f} ms")
    chances, misses = Counter(), Counter()
    for case in cases:
        found = comparisons(case)
        chances.update(kind for kind, _ in found)
        misses.update(kind for kind, differs in found if differs)
        for kind in {kind for kind, differs in found if differs and "--show" in arguments}:
            print(kind, json.dumps(case, ensure_ascii=False), sep="\t")
    for kind, count in sorted(chances.items()):
        print(f"{misses[kind]} of {count}: {kind}")


if __name__ == "__main__":
    main(sys.argv[1:])
