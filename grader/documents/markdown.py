"""Markdown is read as it was typed, since a Markdown parser takes the stars of `2*3*4` for emphasis."""

import re

from grader.documents.signs import CODE, NO_LABEL, UNREAD

PROGRAM = NO_LABEL + CODE  # at the start of each line of a chunk

_CHUNK = re.compile(r"(?ms)^[ \t]*```+ *\{[^\n]*\n(.*?)^[ \t]*```+[ \t]*\r?$")
_INLINE_CODE = re.compile(r"`(?:r|\{r\}|\{python\}) [^`\n]+`")
_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]*\)(?:\{[^}\n]{0,200}\})?|<img\b[^<>]*>")
# In a formula, ~ is a space.
_CROSSED_OUT = re.compile(
    r"(?P<formula>\$\$[^$]*\$\$|\$[^$\n]*\$)|~~(?=\S)[^~\n]{1,500}(?<=\S)~~|<(?P<tag>s|del|strike)>[^<]*</(?P=tag)>"
)
_COMMENT = re.compile(r"<!--(?:[^<]|<(?!!--))*?-->")
_LABEL_IN_CODE = re.compile(
    r"(?i)\s*#+\s*(?:q(?:uestion)?|problem|문제)? ?\d\d?(?:[a-z]\b|\([a-z]\)|[:번]|\.?\s*$)|\s*\d\d?[a-z]?:\s"
)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\r?\n(.*?)\n---[ \t]*\r?$", re.DOTALL | re.MULTILINE)


def _chunk(match: re.Match[str]) -> str:
    """Its output is not in the file. A label in it still counts, with what follows on that line."""
    lines = [line + CODE if _LABEL_IN_CODE.match(line) else PROGRAM + line for line in match[1].splitlines()]
    return "\n".join([*lines, CODE])


def _settings(match: re.Match[str]) -> str:
    """The title and the author may say whose it is; `fontsize: 11.5pt` is no answer."""
    lines = match[1].splitlines()
    if not any(re.match(r"(?:title|author|output|format):", line) for line in lines):
        return match[0]  # text between two rules
    kept = [line for line in lines if not re.match(r"\s*(?:date|output|format|font\w*|geometry|fig.\w+):", line)]
    return "\n".join(NO_LABEL + line for line in kept)


def with_signs(text: str) -> str:
    """With signs for its code and pictures, and without comments and crossed-out text."""
    text = _CHUNK.sub(_chunk, _FRONT_MATTER.sub(_settings, text))
    text = _INLINE_CODE.sub(lambda code: code[0] + CODE, _PICTURE.sub(UNREAD, _COMMENT.sub("", text)))
    return _CROSSED_OUT.sub(lambda match: match["formula"] or "", text)
