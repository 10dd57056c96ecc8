"""Which part of a problem an error is about. The steps that failed are taken again, one field at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from grader.bank import dealing
from grader.bank.filling import Filler
from grader.bank.instance import Instance
from grader.bank.parameters import Parameters
from grader.bank.problem import Part, Problem
from grader.bank.screening import Unfit
from grader.bayes.inference import Inference
from grader.bayes.query_reading import default_query, read_query
from grader.errors import GraderError
from grader.language import tr
from grader.render.korean import particle
from grader.render.markup import convert
from grader.services.findings import Finding, Found, check_text
from grader.yaml_files import Fault, Place, under

_TRIED = 5  # variants, to tell a fault of all from bad luck with one
_DRAWS = 50  # to tell a range that is always empty


@contextmanager
def _instead_of(error: GraderError) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Found(str(error), Finding(tuple(fault.place), str(fault))) from None


def _try_numbers(problem: Problem) -> None:
    written = list(problem.params.items())
    for count, (name, _) in enumerate(written, 1):
        so_far = Parameters(dict(written[:count]), [])
        with under("params", name):
            draws = (so_far.draw(lambda own, size: dealing.digest(n, own) % size) for n in range(_DRAWS))  # noqa: B023
            if not any(list(draws)):
                raise GraderError(tr("This has no value. Start a range at its smaller end, and do not divide by 0."))
    if problem.where and next(dealing.settings(problem, ""), None) is None:
        raise Fault(["where"], tr("No numbers meet these conditions. Loosen them, or widen the ranges."))


def _fails_alike(instance: Instance, part: Part, error: GraderError) -> bool:
    """Whether the first posterior of this part's model and data does."""
    try:
        model = instance.problem.model_of(part)
        Inference(model, instance.values).answer(read_query(default_query(model), model))
    except GraderError as other:
        return str(other) in str(error)
    return False


def _place_of_a_key(instance: Instance, place: int, error: GraderError) -> Place:
    """If the posterior itself cannot be found, the query is not to blame."""
    part = instance.problem.parts[place]
    if not part.ask:
        return "parts", place, "key" if part.key else "choices" if part.choices else "prove"
    if not _fails_alike(instance, part, error):
        return "parts", place, "ask"
    as_symbols = "; ".join(instance.problem.model_of(part).observed)
    if any(_fails_alike(instance, part.model_copy(update={"data": data}), error) for data in ("", as_symbols)):
        return ("parts", place, "model") if part.model else ("model",)
    return ("data",) if part.data is None else ("parts", place, "data")


def _key_fault(instance: Instance) -> Finding | None:
    for place in range(len(instance.problem.parts)):
        try:
            instance.full_marks_answer(place)
        except GraderError as error:
            return Finding(_place_of_a_key(instance, place, error), str(error.__context__ or error))
    return None


def _samples(problem: Problem) -> list[Instance]:
    drawn = islice(dealing.settings(problem, ""), _TRIED)
    return [Instance(problem, dealing.dressed(problem, values, "")) for values in drawn]


def fault_of_every_key(problem: Problem) -> Finding | None:
    """Dealing would try hundreds of variants before it gave up."""
    faults = []
    for instance in _samples(problem):
        if not (fault := _key_fault(instance)):
            return None
        faults.append(fault)
    return faults[0] if faults else None


def _try_dealing(problem: Problem) -> None:
    _try_numbers(problem)
    if fault := fault_of_every_key(problem):
        raise Fault(fault.place, fault.text)
    _try_texts(_samples(problem))
    results = [dealing.finished(problem, (), instance.variant) for instance in _samples(problem)]
    unfit = [result for result in results if isinstance(result, Unfit)]
    if unfit and len(unfit) == len(results):
        raise Fault(unfit[0].place, unfit[0].message)
    if problem.textbook:
        with under("textbook"):
            dealing.textbook(problem)


@contextmanager
def while_dealing(problem: Problem) -> Iterator[None]:
    try:
        yield
    except GraderError as error:
        with _instead_of(error):
            _try_dealing(problem)
        raise


def _texts_of(instance: Instance) -> Iterator[tuple[Place, dict[str, str]]]:
    problem, story = instance.problem, instance.variant.story
    own = problem.stories[story] if problem.stories else {}
    yield (("stories", story, "text"), own["text"]) if "text" in own else (("text",), problem.text)
    yield from ((("names", name), words) for name, words in problem.names.items())
    for place, part in enumerate(problem.parts):
        yield from ((("parts", place, key), getattr(part, key)) for key in ("text", "approach", "solution"))
        yield from ((("parts", place, "choices", n, "text"), option.text) for n, option in enumerate(part.choices))
        for number, stage in enumerate(part.prove.milestones if part.prove else ()):
            inside = ("parts", place, "prove", "milestones", number)
            yield from (((*inside, "name"), stage.name), ((*inside, "words"), stage.words))
            yield from (((*inside, "working", n, "words"), step.words) for n, step in enumerate(stage.working))


def _filled_texts(instance: Instance, filler: Filler) -> Iterator[tuple[str, Place]]:
    problem, story = instance.problem, instance.variant.story
    context = instance.values | problem.parameters.lists.values_in(instance.values) | {"target": "x"}
    words = problem.stories[story].items() if problem.stories else ()
    named = [(("stories", story, name), text) for name, text in words if name != "text"]
    for place, text in [*named, *_texts_of(instance)]:
        filled = ""
        for language in text:
            with under(*place, language):
                filled = filler.filled(text, language, context)
            yield filled, (*place, language)
        if (place, text) in named:
            context[str(place[-1])] = filled


def _try_texts(instances: Sequence[Instance], *, as_a_pdf: bool = False) -> None:
    filler = Filler(particle)
    places: dict[str, Place] = {}
    for instance in instances:
        for text, place in _filled_texts(instance, filler):
            places.setdefault(text, place)
    for text, html in convert(places, "mathjax").items():
        with under(*places[text]):
            check_text(html)
    for place, text in {place: text for text, place in places.items() if as_a_pdf and "$" in text}.items():
        with under(*place):
            convert([text], "typst")


@contextmanager
def while_wording(instances: Sequence[Instance]) -> Iterator[None]:
    try:
        yield
    except GraderError as error:
        with _instead_of(error):
            _try_texts(instances, as_a_pdf=True)
        raise
