"""The mathematics font. A browser needs one for tall brackets, roots and sums, and many devices have none."""

import base64
import io
import re
import unicodedata
from functools import cache, lru_cache
from html import unescape
from string import ascii_letters, digits

from grader.resources import TEMPLATES

_FILE = TEMPLATES / "maths-font" / "latinmodern-math.otf"
_GREEK = "αβγδεζηθικλμνξπρστυφχψωϕϵ"
_TOKEN = re.compile(r"<m(i|n|o|text)\b([^>]*)>([^<]+)")
_ODD_ITALICS = {"h": "ℎ", "ϕ": "𝜙", "ϵ": "𝜖", "ϑ": "𝜗", "ϱ": "𝜚", "ϖ": "𝜛", "∂": "𝜕"}
# The font's plain primes are already raised. MathML raises them too, so it needs the forms made for scripts.
_PRIMES = {ord("′"): "minute.st", ord("″"): "uni2033.st", ord("‴"): "uni2034.st"}


@cache
def italic(letter: str) -> str:
    """The character that a browser draws for an `mi` of one letter."""
    if letter in _ODD_ITALICS:
        return _ODD_ITALICS[letter]
    name = re.sub("^(LATIN|GREEK) (SMALL|CAPITAL) LETTER", r"MATHEMATICAL ITALIC \2", unicodedata.name(letter, ""))
    try:
        return unicodedata.lookup(name)
    except KeyError:
        return letter


# Every page gets these, so that most pages of a class need the same subset, which is then made once.
_ALWAYS = frozenset(digits + "()[]=+−×⋅/.,<>≈∣∝∼√ \xa0").union(map(italic, "abcdeiknpxyz"))
# What a page's script may come to typeset.
_TYPED = frozenset(ascii_letters + "{}|!%:;±≤≥≠∑∏∫∞′¯ˆΓΣΦ").union(map(italic, ascii_letters + _GREEK))


@cache
def advances() -> dict[str, float]:
    """Each character's width, in em."""
    from fontTools.ttLib import TTFont

    with TTFont(_FILE) as font:
        widths, size = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): widths[glyph][0] / size for code, glyph in font.getBestCmap().items()}


@lru_cache(maxsize=64)
def _subset(characters: frozenset[str]) -> str:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    options = Options(layout_features=[], hinting=False, desubroutinize=True, name_IDs=[0, 1, 2])
    options.drop_tables += ["GSUB", "GPOS", "FFTM"]
    with TTFont(_FILE, recalcTimestamp=False, recalcBBoxes=False) as font:
        for table in font["cmap"].tables:
            table.cmap.update(_PRIMES if table.isUnicode() else {})
        subsetter = Subsetter(options)
        subsetter.populate(unicodes=map(ord, characters))
        subsetter.subset(font)
        font.flavor, output = "woff", io.BytesIO()
        font.save(output)
    return base64.b64encode(output.getvalue()).decode()


@cache
def whole_font() -> bytes:
    """For pages that are served, whose formulas are not known beforehand."""
    return base64.b64decode(_subset(frozenset(advances())))


def font_face(html: str, *, for_typing: bool = False) -> str:
    """A CSS rule that embeds the glyphs of the MathML in `html`, as a PDF would; empty if there is none."""
    used: set[str] = set(_TYPED if for_typing else ())
    for tag, attributes, escaped in set(_TOKEN.findall(html)):
        text = unescape(escaped)
        used.update(italic(text) if tag == "i" and len(text) == 1 and "normal" not in attributes else text)
    if not used:
        return ""
    data = _subset(frozenset((used | _ALWAYS) & advances().keys()))
    return f"@font-face{{font-family:Maths;src:url(data:font/woff;base64,{data})}}"
