r"""Put a number into a text so that the formula around it keeps its meaning: `m^2` with m = -3 is `(-3)^2`."""

import re

# A filled template holds each number between these two, which no author types.
OPEN, CLOSE = "\ue000", "\ue001"
NUMBER = re.compile(r"(?:-|[-+] )?(?:\d+(?:\.\d+)?(?:/\d+)?%?|\\frac\{\d+\}\{\d+\})")

_PLACE = re.compile(f"{OPEN}(.*?){CLOSE}")
_MATHS = re.compile(r"(\$\$.+?\$\$|(?<!\\)\$(?!\s)[^$]+?(?<![\s\\])\$(?!\d))", re.DOTALL)
_SPACE = r"(?:\s|~|(?<!\\)\\[,;:! ])*"
_SPACE_BEFORE, _SPACE_AFTER = re.compile(rf"{_SPACE}\Z"), re.compile(rf"\A{_SPACE}")
_RELATION = (
    r"[=<>&,;:]|\\\\|\\(?:[lg]eq?|[lg]t|neq?|approx|sim|simeq|equiv|propto|in|mid|to|[rR]ightarrow|implies|q?quad)\b"
)
_TEXT = r"\\text\{[^{}]*\}"
_OPERATOR = r"[-+*]|\\(?:cdot|times|pm|mp)\b"
_STARTS_TERM = re.compile(rf"(?:\A\$*|[(\[{{]|\\l(?:vert|floor|ceil|angle)|{_TEXT}|{_RELATION})\Z")
_ENDS_TERM = re.compile(rf"\$|[)\]}}|.]|\\(?:\}}|right|r(?:vert|floor|ceil|angle)|end)|{_TEXT}|{_RELATION}|{_OPERATOR}")
_AFTER_OPERATOR = re.compile(rf"(?:{_OPERATOR})\Z")
_BINDS_TIGHTLY = re.compile(r"[\^!²³]|\*\*\s?\w")
_ARGUMENT = r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\w)"
_TAKES_ONE_TOKEN = re.compile(
    rf"(?:[\^_]|\\(?:sqrt(?:\[[^\]]*\])?|bar|hat|overline)|\\(?:[dt]?frac|[dt]?binom)\s*{_ARGUMENT}?)\Z"
)
_TYPEFACE = re.compile(r"\\(?:math[a-z]+|boldsymbol)\Z")
_STARTS_NUMBER = re.compile(r"[1-9]|0\.|\\[dt]?frac\s*\{?\s*\d")


def _surroundings(before: str, after: str) -> tuple[str, str]:
    """What the reader sees on each side. Spaces do not print, and nor do braces that only group."""
    before, after = _SPACE_BEFORE.sub("", before), _SPACE_AFTER.sub("", after)
    if before.endswith("{") and not before.endswith(r"\{") and after.startswith("}"):
        outside = _TYPEFACE.sub("", before[:-1].rstrip())
        if not _TAKES_ONE_TOKEN.search(outside) and not outside.endswith(r"\text"):
            return _surroundings(outside, after[1:])
    return before, after


def _starts_term(before: str) -> bool:
    is_opening_bar = before.endswith("|") and before.count("|") % 2 == 1
    return is_opening_bar or bool(_STARTS_TERM.search(before))


def _needs_brackets(number: str, before: str, after: str) -> bool:
    is_negative, is_fraction = number.startswith("-"), "/" in number or "frac" in number
    if _BINDS_TIGHTLY.match(after):
        return is_negative or is_fraction
    if is_negative and not _starts_term(before):
        return True
    stands_alone = (_starts_term(before) or _AFTER_OPERATOR.search(before)) and _ENDS_TERM.match(after)
    return "/" in number and not stands_alone


def _in_maths(number: str, written_before: str, written_after: str) -> str:
    number = number.replace("%", r"\%")  # or the rest of the formula would be a comment
    if _TAKES_ONE_TOKEN.search(written_before.rstrip()):
        return f"{{{number}}}"
    before, after = _surroundings(written_before, written_after)
    if re.search(r"\d\.\Z", before):
        return number  # the decimals of `0.{{ d }}`
    follows_number = before[-1:].isdigit()
    if _needs_brackets(number, before, after) or (follows_number and re.search(r"/\s*[\d.]+\Z", before)):
        return rf"\left({number}\right)" if "frac" in number else f"({number})"
    return r"\cdot " * follows_number + number + r" \cdot " * bool(_STARTS_NUMBER.match(after))


def _in_prose(number: str, before: str, after: str) -> str:
    """Outside `$`, only what is plainly arithmetic is touched."""
    is_negative, is_fraction = number.startswith("-"), "/" in number
    is_bound = re.search(r"[/^÷] ?\Z", before) or re.match(r" ?\^|[²³]|\*\*\d", after)
    follows_operand = re.search(r"[\w)] ?[-+*×·] ?\Z|[\d)]\Z", before)
    is_divided = is_fraction and re.match(r" ?/", after)
    needs_brackets = ((is_negative or is_fraction) and is_bound) or (is_negative and follows_operand) or is_divided
    return f"({number})" if needs_brackets else number


def _with_numbers(text: str, *, is_maths: bool) -> str:
    done, *rest = _PLACE.split(text)
    for place in range(0, len(rest), 2):
        number, following = rest[place : place + 2]
        after = following + "x" * (place + 2 < len(rest))  # the next number sets itself apart from this one
        if number[1:2] == " ":  # from the `signed` filter, whose sign is an operator unless a power follows
            keeps_sign = number[0] == "-" and _BINDS_TIGHTLY.match(after.lstrip())
            done, number = (f"{done}+ ", f"-{number[2:]}") if keeps_sign else (done + number[:2], number[2:])
        done += (_in_maths if is_maths else _in_prose)(number, done, after) + following
    return done


def placed(text: str) -> str:
    """With each marked number written as its place needs."""
    if OPEN not in text:
        return text
    return "".join(_with_numbers(piece, is_maths=place % 2 == 1) for place, piece in enumerate(_MATHS.split(text)))
