"""math-core, guarded so that no LaTeX can hang or crash the process that is marking a class."""

import re
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

from math_core import LatexError, LatexToMathML

_MAX_LENGTH = 4000
_MAX_OPEN = 12  # brackets: the converter's time doubles with each one that is never closed
_SHALLOW = 150  # characters: too few to nest deeply enough to fill any stack
_LARGE_STACK = 64 << 20
_SETTING_THE_STACK = threading.Lock()
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True, max_expansions=200)
# A macro can make a short text expand to a huge one.
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[egx]?def|let|DeclareMathOperator)(?![A-Za-z])")
_TOKEN = re.compile(r"%.*|(?:\\(?:left|right)(?![A-Za-z])\s*)?(?:\\[A-Za-z]+|\\.|\S)")
_STARTS_A_GROUP = re.compile(r"\{|\\begin$|\\left(?![A-Za-z])")
_ENDS_A_GROUP = re.compile(r"\}|\\end$|\\right(?![A-Za-z])")
_OPENS = re.compile(r"\\(?:[Bb]igg?l|mathopen)")
_CLOSES = re.compile(r"[)\]⟩]|\\(?:\}|r(?:angle|[Vv]ert|floor|ceil)|[Bb]igg?r)")


class NotTypeset(Exception):
    """The LaTeX is unsound, too large, or asks for something that a page does not allow."""


@dataclass
class _Group:
    open_brackets: int = 0
    awaited_arguments: int = 0


@lru_cache(maxsize=2048)
def _role(token: str) -> tuple[int, bool]:
    """How many arguments it takes, and whether it opens a bracket. The converter is asked, as it knows hundreds."""
    for count in range(3):
        try:
            markup = _CONVERTER.convert_with_local_state(token + " x" * count, displaystyle=False)
        except LatexError:
            continue
        opens = 'form="prefix"' in markup or any(unicodedata.category(sign) == "Ps" for sign in markup)
        return count, opens and not count
    return 1, False


def _most_open_brackets(latex: str) -> int:
    """A closing bracket closes nothing if it is in another group, or is itself an argument, as in `x^)`."""
    groups, most = [_Group()], 0
    for token in _TOKEN.findall(latex):
        group = groups[-1]
        is_an_argument = group.awaited_arguments > 0
        group.awaited_arguments -= is_an_argument
        if _STARTS_A_GROUP.match(token):
            groups.append(_Group())
        elif _ENDS_A_GROUP.match(token):
            groups = groups[:-1] or groups
        elif _CLOSES.fullmatch(token) and not is_an_argument:
            group.open_brackets = max(group.open_brackets - 1, 0)
            group.awaited_arguments += _role(token)[0]
        else:
            arguments, opens = _role(token)
            group.awaited_arguments += arguments
            if opens or _OPENS.fullmatch(token):
                group.open_brackets += 1
                most = max(most, sum(one.open_brackets for one in groups))
    return most


def _converted(latex: str, display: bool) -> str:
    """The converter recurses at each group and command, and the process dies if its stack runs out."""
    if len(latex) <= _SHALLOW:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    with ThreadPoolExecutor(1) as thread, _SETTING_THE_STACK:
        usual = threading.stack_size(_LARGE_STACK)
        try:
            return thread.submit(_CONVERTER.convert_with_local_state, latex, displaystyle=display).result()
        finally:
            threading.stack_size(usual)


def to_markup(latex: str, *, display: bool) -> str:
    """Raises NotTypeset."""
    try:
        if len(latex) > _MAX_LENGTH or _most_open_brackets(latex) > _MAX_OPEN:
            raise NotTypeset("it is too long, or has too many open brackets")
        if _DEFINITION.search(latex):
            raise NotTypeset("it defines a macro")
        return _converted(latex, display)
    except (LatexError, UnicodeError) as error:
        raise NotTypeset(str(error)) from None
