"""Spell out the labels of a LaTeX file that pandoc would drop: those of lists and of homework templates."""

import re

from grader.documents.signs import OUT_OF_PLACE, OWN_LABEL

_PROBLEM = r"(?:[pP]roblem|prob|[eE]xercise|[qQ]uestion|homeworkProblem)"
_FRAME = r"(?:[sS]olution|soln?|[aA]nswer|tcolorbox|mdframed|framed|shaded|flushleft|proof)\*?"
_COUNTERS = {r"\alph*": "a", r"\Alph*": "A", r"\arabic*": "1", r"\roman*": "i", r"\Roman*": "I"}
_REWRITES = {
    r"(?<!\\)%[^\n]*": "%",
    r"\\(begin|end)\{(?:questions|parts|subparts)\}": r"\\\1{enumerate}",  # the exam class
    r"\\(?:question|part|subpart)\b(?!\s*[{*}])(?:\[\d+\])?": r"\\item ",
    r"\\item\s*\[([^\]\n]{1,40})\]": rf"\\item {OWN_LABEL}\1 ",
    rf"\\begin\{{{_PROBLEM}\*?\}}\s*[\[{{](?:{_PROBLEM} )?([^\]}}\n]{{1,20}})[\]}}]": r"\n\n\\section*{Problem \1}",
    rf"\\(?:begin|end)\{{(?:{_FRAME}|{_PROBLEM}\*?)\}}(?:\[[^\]\n]{{0,200}}\])?": "\n\n",
    # These only arrange the page, and pandoc would take a number after one for its argument.
    r"\\(?:[hv]fill|(?:no)?indent|(?:small|med|big)skip|(?:new|clear)page|centering|end\w*(?:head|foot))\b": " ",
    r"\\(?:fbox|framebox|mbox)\{": "{",
}
_LIST_OPTIONS = re.compile(r"(\\begin\{enumerate\})\s*\[([^\]\n]{0,200}=[^\]\n]{0,200})\]")
_RENUMBERED = re.compile(r"\\(?:labelenum|theenum|setlist|addtocounter|stepcounter)")
_UNNUMBERED_PROBLEM = re.compile(rf"\\begin\{{{_PROBLEM}\}}(?!\s*[\[{{])")
_SECTION = re.compile(r"\\(sub)?section\{(\s*\})?")


def _with_section_numbers(body: str) -> str:
    """A heading with no title is there for its number, which need not be the sheet's."""
    problem = part = 0

    def numbered(heading: re.Match[str]) -> str:
        nonlocal problem, part
        problem, part = (problem, part + 1) if heading[1] else (problem + 1, 0)
        label = f"({chr(ord('a') + (part - 1) % 26)})" if part else f"Problem {problem}"
        return rf"\section*{{{label}{OUT_OF_PLACE}}}" if heading[2] else heading[0]

    return _SECTION.sub(numbered, body)


def _list_style(match: re.Match[str]) -> str:
    """From enumitem's `[label=(\\alph*)]` to `[(a)]`."""
    style = next((f"[{first}.]" for counter, first in _COUNTERS.items() if counter in match[2]), "")
    counts_its_own_way = re.search(r"label\s*=[^,]*(?:\d|\\the)|start|resume", match[2])
    return (f"{OUT_OF_PLACE}\n\n" if counts_its_own_way else "") + match[1] + style


def prepared_tex(source: str) -> str:
    preamble, start, body = "\n".join(source.splitlines()).rpartition(r"\begin{document}")
    is_renumbered = _RENUMBERED.search(source) or _UNNUMBERED_PROBLEM.search(body)
    numbers = iter(range(1, len(body) + 1))
    body = _UNNUMBERED_PROBLEM.sub(lambda match: f"{match[0]}{{{next(numbers)}}}", body)
    for old, new in _REWRITES.items():
        body = re.sub(old, new, body)
    body = _with_section_numbers(_LIST_OPTIONS.sub(_list_style, body))
    return preamble + start + (f"\n{OUT_OF_PLACE}\n\n" if is_renumbered else "") + body
