"""`grader problems`, `sets`, `copy`, `preview` and `schema`."""

import json
import re
from functools import partial
from pathlib import Path

from grader import files, parallel, yaml_files
from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bank.problem import Problem
from grader.bank.sets import every_set, named_set
from grader.course.course_settings import CourseSettings
from grader.course.settings import Settings
from grader.errors import GraderError, at, suggestion
from grader.language import tr
from grader.render import catalogue, solved
from grader.render.markup import typeset_all
from grader.render.statement import statement
from grader.render.words import messages
from grader.resources import LANGUAGES, in_language
from grader.services.outcome import Outcome
from grader.yaml_files import Schema
from grader.yaml_rewriting import rewritten

_WORTH_WORKERS = 20  # problems; dealing one takes about half a second
SCHEMAS: dict[str, type[Schema]] = {"problem": Problem, "assignment": Settings, "course": CourseSettings}


def example(problem: Problem) -> Instance:
    fixed = problem.textbook or not problem.params
    return Instance(problem, dealing.textbook(problem) if fixed else dealing.deal(problem, "example", 1)[0])


def entry_of(heading: str, instance: Instance, language: str) -> solved.Entry:
    return solved.Entry(heading, instance, solved.with_digit_notes(statement(instance, language), language))


def _as_text(entries: list[solved.Entry], language: str) -> Outcome:
    return Outcome(["\n\n\n".join(solved.as_text(entry, language) for entry in entries)])


def _listed(problem: Problem, name: str | None, language: str) -> catalogue.Listed:
    instance = example(problem)
    source = name.replace("\\", "/") if name and library.is_file_name(name) else problem.id
    translations = [statement(instance, other) for other in LANGUAGES]
    entry = entry_of(problem.id, instance, language)
    return catalogue.Listed(source, entry, entry.parts(language), translations)


def _write_catalogue(title: str, found: list[Problem], name: str | None, language: str, out: Path) -> Outcome:
    work = partial(_listed, name=name, language=language)
    listed = list(parallel.each(work, found, tr("Dealing examples"), worth_workers=_WORTH_WORKERS, batch=1))
    html = typeset_all((one.entry.statement for one in listed), language, "html")
    files.write(out, catalogue.as_html(title, listed, every_set(), language, html.__getitem__))
    return Outcome([f"Wrote {out}."])


def problems(
    name: str | None = None,
    topic: str | None = None,
    kind: str | None = None,
    language: str = "en",
    out: Path | None = None,
    set_name: str | None = None,
) -> Outcome:
    title = messages(language)["bank"]
    if set_name is not None:
        ready = named_set(set_name)
        title, found = in_language(ready.title, language), list(map(library.load, ready.problems))
    else:
        found = [library.load(name)] if name else library.bank()
        found.sort(key=lambda problem: (catalogue.teaching_order(catalogue.main_topic(problem)), problem.id))
    topics = sorted({own for problem in found for own in problem.topics})
    if topic and topic not in topics:
        raise GraderError(
            tr("there is no topic '{topic}'. {suggestion}", topic=topic, suggestion=suggestion(topic, topics))
        )
    found = [problem for problem in found if topic in (None, *problem.topics) and kind in (None, problem.kind)]
    if out:
        return _write_catalogue(title, found, name, language, out)
    if name:
        return _as_text([entry_of(problem.id, example(problem), language) for problem in found], language)
    rows = [("id", "also", "kind", "topics", "title")]
    rows += [(p.id, ", ".join(p.aliases), p.kind, ", ".join(p.topics), in_language(p.title, language)) for p in found]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return Outcome(["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows])


def sets(language: str = "en") -> Outcome:
    lines = []
    for name, ready in every_set().items():
        lines += [f"{name}  {in_language(ready.title, language)}", f"{'':{len(name)}}  {', '.join(ready.problems)}"]
    return Outcome(lines)


def preview(name: str, count: int = 3, language: str = "en", out: Path | None = None) -> Outcome:
    problem = library.load(name)
    with at(name):
        variants = dealing.deal(problem, "preview", count if problem.params else 1)
        entries = [
            entry_of(f"{problem.id} #{n}", Instance(problem, one), language) for n, one in enumerate(variants, 1)
        ]
        if out is None:
            return _as_text(entries, language)
        html = typeset_all((entry.statement for entry in entries), language, "html")
        title = in_language(problem.title, language) or problem.id
        files.write(out, solved.as_html(title, entries, language, html.__getitem__))
    return Outcome([f"Wrote {out}."])


def renamed(text: str, name: str) -> str:
    """A problem file's text under another id, and without the original's other names."""
    content = yaml_files.unchecked(text.encode("utf-8", "replace")) | {"id": name}
    return rewritten(text, {key: value for key, value in content.items() if key != "aliases"})


def copy(name: str, out: Path) -> Outcome:
    if out.exists() or not library.is_file_name(out.name):
        raise GraderError(tr("{path}: give a name that ends in .yaml and is not yet taken.", path=out))
    text = files.decode(files.read_bytes(library.locate(name)))
    own = re.sub(r"[^\w.-]", "-", out.stem)[:60]
    files.write(out, renamed(text, own), durable=True)
    return Outcome([f"Wrote {out}. Edit it, then try `grader preview {out}` and `grader lint {out}`."])


def schema(kind: str) -> Outcome:
    content = {"$schema": "https://json-schema.org/draft/2020-12/schema", **SCHEMAS[kind].model_json_schema()}
    return Outcome([json.dumps(content, indent=1, ensure_ascii=False)])
