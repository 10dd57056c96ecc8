"""The tokens of a typed formula, and their LaTeX."""

import re

from grader.expr.letters import LETTERS
from grader.reading import commands

_LETTER = "|".join([*sorted(LETTERS, key=len, reverse=True), "[A-Za-zα-ω]"])
TOKEN = re.compile(
    rf"""(?P<root>\\?sqrt(?![A-Za-z])|√)
    |(?P<command>\\(?:[A-Za-z]+|.))
    |(?P<accented>(?P<stem>{_LETTER})(?P<accent>[\u0302-\u0305]|_?(?:bar|hat)(?![a-z])))
    |(?P<number>\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)
    |(?P<letters>[A-Za-z]+|[α-ω])
    |(?P<small>[⁰¹²³⁴-ⁿᵃ-ᵡᶜᶠᶿʰʲʳʷʸˡˢˣᵀ]+|[₀-ₜᵢ-ᵥⱼ]+)
    |(?P<hangul>[가-힣]+(?:\ [가-힣]+)*)
    |(?P<space>\s+)
    |(?P<script>[_^]|\*\*)
    |(?P<sign><=>|=+>|-+>|<=|>=|(?<=\s)!=|~=|=~|\+/-|\.\.\.+|\{{,\}}|.)""",
    re.VERBOSE | re.DOTALL,
)
SIGNS = {
    "<=>": r"\iff ", "=>": r"\Rightarrow ", "==>": r"\Rightarrow ", "->": r"\to ", "-->": r"\to ", "<=": r"\le ",
    ">=": r"\ge ", "!=": r"\ne ", "~=": r"\approx ", "=~": r"\approx ", "+/-": r"\pm ", "...": r"\dots ", "#": r"\#",
    "∑": r"\sum ", "Σ": r"\sum ", "∏": r"\prod ", "Π": r"\prod ", "∴": r"\therefore ", "·": r"\cdot ",
    "ㆍ": r"\cdot ",
}  # fmt: skip
WORDS = {
    **{name: f"\\{name} " for name in (*LETTERS, "exp", "log", "ln", "max", "min", "sum", "prod", "propto")},
    **{f"d{name}": rf"d\{name} " for name in LETTERS},
    "Gamma": r"\mathrm{Gamma}", "int": r"\int ", "oo": r"\infty ", "const": r"\mathrm{const}",
}  # fmt: skip
ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar"}
WITH_TWO_ARGUMENTS = {*commands.FRACTIONS, "overset", "underset", "stackrel"}
WITH_ONE_ARGUMENT = {*commands.LOOKS, *commands.ACCENTS, "underbrace", "overbrace", "dot", "ddot", "substack"}
INSTEAD = {
    **dict.fromkeys(["nonumber", "notag", "displaystyle", "qed", "qedhere", "pagebreak"], ""),
    **dict.fromkeys(["dotsc", "dotsb", "dotsm", "dotso", "hdots"], r"\dots "),
    **dict.fromkeys(["pmb", "bm", "bold"], r"\boldsymbol"),
    **dict.fromkeys(["given", "cond"], r"\mid "),
    "\n": " ", "*": "*", "mathbbm": r"\mathbb", "mathds": r"\mathbb", "iid": r"\overset{\mathrm{iid}}{\sim}",
}  # fmt: skip
CALL = re.compile(r"\s*(?:\\(?:left|[bB]igg?l?)\s*)?\(")
EXPONENT = re.compile(r"(?P<sign>[-+−]?)(?P<atom>\d+(?:\.\d+)?|\\?[A-Za-z]+|[α-ω∞*'])")
CALLS_A_FAMILY = re.compile(r"\s*(?:\\[a-z]+\s*\{)?\s*\\?([A-Za-z]+)\}?\s*(?:\\left)?[(\[]")
RELATION = r"(?:[=<>∝≈]|\\(?:propto|sim|approx|equiv|[lg]eq?)\b)"
OPERATOR = rf"(?:{RELATION}|\\(?:mid|cdot|times|left|right|in)\b)"
INTEGRAND = re.compile(r"_|[^=]*[ )]d ?[a-zα-ω]+\b")
LARGE_SIGN = re.compile(r"\\(?:sum|prod|int|Sigma|Pi) ?(?:\\limits ?)?$")
