"""`grader check`: JSON Lines in, JSON Lines out."""

import json
import re
import sys
from io import BufferedIOBase
from time import monotonic
from typing import Any, TextIO

from grader import parallel
from grader.errors import GraderError, nearest, suggestion
from grader.language import Reader, speaking_to, tr
from grader.resources import LANGUAGES
from grader.services.checking import check

_TEXTS = ("answer", "key", "model", "data", "ask", "assignment", "student", "item", "lang")
_BLOCK_BYTES = 1 << 16
_FLUSH_SECONDS = 0.005  # flushing every quick reply would slow a long stream
_WARM_UP = 500  # requests; a stream this long is worth starting workers for


class _Typed(str):
    """A JSON number as it was written, so that 0.640 keeps its last digit."""


_UNWRITABLE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_DECODER = json.JSONDecoder(parse_int=_Typed, parse_float=_Typed)
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def _arguments(request: dict[str, Any]) -> dict[str, Any]:
    if "answer" not in request:
        raise GraderError(tr("the request has no 'answer'. Add the answer to be marked."))
    known = (*_TEXTS, "positive", "tolerance")
    given = {name: value for name, value in request.items() if value is not None}
    for name in given.keys() - {*known, "id"}:
        if nearest(name, known):  # other fields are the caller's own
            raise GraderError(
                tr("there is no field '{name}'. {suggestion}", name=name, suggestion=suggestion(name, known))
            )
    for name in given.keys() & _TEXTS:
        if not isinstance(given[name], str):
            raise GraderError(tr("'{name}' must be text. Put it in double quotes.", name=name))
    positive = given.get("positive", [])
    if not isinstance(positive, list) or not all(isinstance(name, str) for name in positive):
        raise GraderError(tr('\'positive\' must be a list of symbols. Write it as ["a", "b"].'))
    return {"answer": ""} | {name: given[name] for name in known if name in given}


def _refusal(name: object, why: str) -> dict[str, Any]:
    return {"id": name, "status": "error", "feedback": why}


def _answered(name: object, request: dict[str, Any]) -> dict[str, Any]:
    try:
        result = check(**_arguments(request))
    except GraderError as error:
        return _refusal(name, str(error))
    except Exception as error:  # one request must not end the stream
        why = tr(
            "this is beyond the engine ({error}). Restate the model, or ask something simpler.",
            error=type(error).__name__,
        )
        return _refusal(name, why)
    reply = {"id": name, **vars(result), "steps": [vars(step) for step in result.steps or ()]}
    if result.steps is None:
        del reply["steps"], reply["first_error"]
    return reply


def _reply(line: bytes) -> dict[str, Any]:
    """It may be passed on to a student, so its language is the request's and never the terminal's."""
    try:
        request = _DECODER.decode(line.decode("utf-8-sig"))
        if not isinstance(request, dict):
            raise ValueError
        name = request.get("id")
        name = name if type(name) is str or name is None else json.loads(line)["id"]
    except (ValueError, RecursionError):
        return _refusal(None, "a request must be one JSON object on one line, in UTF-8.")
    with speaking_to(Reader(request["lang"] if request.get("lang") in LANGUAGES else "en")):
        return _answered(name, request)


def _reply_line(line: bytes) -> str:
    # Some readers would take these for line breaks, and half a surrogate pair cannot be written.
    return _UNWRITABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", _ENCODER.encode(_reply(line)))


def check_stream(source: BufferedIOBase, output: TextIO) -> None:
    """Every request that has arrived is answered, and flushed, before more are waited for."""
    rest, done, is_open, flushed_at = b"", 0, True, monotonic()
    while is_open:
        block = source.read1(_BLOCK_BYTES)
        is_open = bool(block)
        *lines, rest = (rest + (block or b"\n")).split(b"\n")
        lines = list(filter(bytes.strip, lines))
        worth_workers = 50 if done >= _WARM_UP else sys.maxsize
        for reply in parallel.each(_reply_line, lines, worth_workers=worth_workers, batch=200):
            output.write(reply + "\n")
            if monotonic() - flushed_at > _FLUSH_SECONDS:
                output.flush()
                flushed_at = monotonic()
        output.flush()
        done += len(lines)
