"""A name with all that is attached to it. `mu0`, `mu_0` and `\\mu_{0}` are all `mu_0`, and `a'_0` is `a_0'`."""

import re
from dataclasses import dataclass

from grader.expr.letters import GREEK
from grader.reading.hangul import spelt_by
from grader.reading.macros import argument
from grader.reading.scope import FUNCTIONS, Scope

_DIGITS = re.compile(r"[0-9]+(?![0-9.]?[0-9])")
_ONE_SCRIPT = re.compile(r" *(?:\(([^()]{1,20})\)|(-?(?:∞|inf(?:inity|ty)?|oo|\d+)|[\wα-ω*]))")
_BARE_SUBSCRIPT = re.compile(r"\(\w{1,12}\)|\d+|[A-Za-z]+\d*|[α-ωΓ-Ω가-힣*+]")
_DECORATION = re.compile(
    r"""(?:(?P<subscript>\ ?_\ ?)
    |\[(?P<index>[ij]|\d+)\]
    |\^?(?P<primes>'+|")|\^\{\ *(?P<braced_primes>'+)\ *(?P<primed_power>\d)?\ *\}
    |(?P<star>\^\ ?\*|\*(?=\s*(?:=|,|\)|$)))|\^\{\ *(?P<braced_star>\*)\ *(?P<starred_power>\d)?\ *\}
    |\^\{\((?P<raised_index>[ijt])\)\}
    |\^\{[\x0e(]*(?P<word>[A-Za-z]{3,12})[\x0f)]*\}
    |\^(?P<power>\d|\{(?:[^{}]|\{[^{}]*\})*\})(?=_)
    |[-\ ](?P<accent>bar|hat)\b)""",
    re.VERBOSE,
)
_RELATES = re.compile(r"[<>∈|¦‖]|^[\s\[]*[\[(].*,.*[\])]\s*$")


@dataclass
class Name:
    name: str
    end: int
    script: str = ""  # a subscript that is a formula of its own, and no part of the name
    index: str = ""  # one that is an observation, as in `theta_{x_i}`
    power: str = ""  # one that was typed before the subscript, as in `sigma^2_0`


def script(text: str, place: int) -> tuple[str, int]:
    """What stands after a `_` or `^`, and where it ends."""
    if text[place:].lstrip(" ").startswith("{"):
        group = argument(text, place, len(text))
        return text[group.start : group.end], group.after
    found = _ONE_SCRIPT.match(text, place)
    return (found[1] or found[2], found.end()) if found else ("", place)


def subscript(text: str, place: int, *, in_maths: bool) -> tuple[str, int]:
    if text.startswith("{", place):
        return script(text, place)
    found = _BARE_SUBSCRIPT.match(text, place)
    if not found:
        return "", place
    run = found[0]
    is_word = len(run) > 2 and run[0] != "i" and run[1:] not in FUNCTIONS
    is_before_another = text.startswith("_", found.end()) and len(run) == 2  # `x_iy_i`
    takes_one = run[0].isalpha() and (is_before_another or (in_maths and not is_word))
    return (run[0], place + 1) if takes_one else (run, found.end())


def _plain(subscript: str) -> str:
    """Only what tells one subscript from another: `1:n`, `(n)` and `n+1` are not `1n`, `n` and `n1`."""
    spelt = "".join(GREEK.get(letter, letter) for letter in subscript.replace("*", "low").replace("=", "eq"))
    return re.sub(r"[^\w:()+-]", "", spelt)


def decorated(run: str, text: str, place: int, scope: Scope, *, in_maths: bool) -> Name:
    """The name that starts with this run of letters, which ends at `place`."""
    spellings = scope.spellings
    found = Name(run if scope.authored and run not in GREEK.values() else spellings.get(run, run), place)
    if run == "e" and not text.startswith("_", place):
        return found
    if (digits := _DIGITS.match(text, place)) and (not in_maths or run + digits[0] in spellings or digits[0] in "01"):
        found.name, found.end = found.name + ("" if scope.authored else "_") + digits[0], digits.end()
    primes = ""
    while mark := _DECORATION.match(text, found.end):
        suffix, end = mark["index"] or mark["raised_index"] or mark["accent"] or mark["word"], mark.end()
        if mark["subscript"]:
            suffix, end = subscript(text, end, in_maths=in_maths)
            if not suffix:
                break
            is_of_a_group = f"{found.name}_{suffix.strip()[:1]}" in scope.names  # the `y_{A_i}` of a sample `y_A`
            if re.fullmatch(r"\s*[a-zA-Z]_\{?\w\}?\s*", suffix) and not (is_of_a_group and suffix.strip()[0].isupper()):
                found.index, found.end = suffix, end
                break
            if _RELATES.search(suffix) or (run in ("I", "chi") and "=" in suffix):
                found.script, found.end = suffix, end
                break
        elif mark["word"] and (spelt_by(suffix, scope.glued) or found.name == "e"):
            break
        elif mark["star"] or mark["braced_star"]:
            suffix = "star"
        primes += mark["primes"] or mark["braced_primes"] or ""
        found.power = mark["power"] or mark["primed_power"] or mark["starred_power"] or found.power
        found.name, found.end = f"{found.name}_{_plain(suffix)}" if suffix else found.name, end
    found.name += primes
    loose = spellings.get(found.name.replace("_", ""))
    if not scope.authored and found.name not in scope.names and loose in scope.names:
        found.name = loose
    if found.name == "pi" and "π" in scope.names:  # the model has a variable of that name
        found.name = "π"
    return found
