"""A typed formula as LaTeX that shows what the marker took it for.

The marker is more forgiving than TeX: `p^10` and `p^(k+1)` are powers to it, and `{a+b}` is a bracket. Such things are
spelt out here. Nothing is parsed or rearranged, so a slash stays a slash.
"""

import re
import unicodedata

from grader.bayes.families import SPELLINGS
from grader.expr.letters import LETTERS
from grader.expr.limits import MAX_NESTING, Unreadable
from grader.reading import commands
from grader.reading.latex import is_only_for_tex
from grader.reading.macros import argument
from grader.reading.names import subscript
from grader.render.maths import can_typeset
from grader.render.own_work import notation


class Uncertain(Exception):
    """Typeset, it might be taken for something other than what was marked."""


def _is_the_writers_own(command: str) -> bool:
    return not can_typeset(rf"\{command}(x)")


def _closing(text: str, start: int) -> int:
    """The place of the bracket that closes the one at `start`."""
    depth = 0
    for place in range(start, len(text)):
        depth += (text[place] == "(") - (text[place] == ")")
        if not depth:
            return place
    raise Uncertain


class _Speller:
    def __init__(self, text: str, *, in_maths: bool, depth: int = 0) -> None:
        """`in_maths` is for text between dollars or their like, where spaces and braces are TeX's."""
        if depth > MAX_NESTING:
            raise Uncertain
        self.text, self.in_maths, self.depth = text, in_maths, depth
        self.place, self.latex = 0, ""
        self.tables = 0  # how many environments are open, in which `&` parts the cells

    @property
    def rest(self) -> str:
        return self.text[self.place :]

    def run(self) -> str:
        while token := notation.TOKEN.match(self.text, self.place):
            self.place = token.end()
            spelt = getattr(self, token.lastgroup or "")(token)
            self.latex += spelt
        return self.latex

    def take(self, pattern: str) -> str:
        """What matches here, if anything does."""
        found = re.match(pattern, self.rest)
        self.place += found.end() if found else 0
        return found[0] if found else ""

    def inner(self, start: int, end: int) -> str:
        return _Speller(self.text[start:end], in_maths=self.in_maths, depth=self.depth + 1).run()

    def next_argument(self, *, as_typed: bool = False) -> str:
        given = argument(self.text, self.place, len(self.text))
        is_unclosed = given.after == given.end and self.rest.lstrip().startswith("{")
        is_in_round_brackets = given.after == given.end and self.text[given.start : given.end] == "("
        if is_unclosed or is_in_round_brackets:
            raise Uncertain
        self.place = given.after
        return "{" + (self.text[given.start : given.end] if as_typed else self.inner(given.start, given.end)) + "}"

    def in_brackets(self) -> str:
        """What stands in the round brackets that open here."""
        start, end = self.place, _closing(self.text, self.place)
        self.place = end + 1
        return self.inner(start + 1, end)

    def command(self, token: re.Match[str]) -> str:
        name = token[0][1:]
        if name in commands.HIDDEN:
            hidden = self.next_argument(as_typed=True)
            return {"tag": rf"\quad\text{{({hidden[1:-1]})}}", "hspace": r"\quad "}.get(name, "")
        if name in ("begin", "end"):
            self.tables += 1 if name == "begin" else -1
            environment = self.next_argument(as_typed=True)
            has_columns = name == "begin" and environment == "{array}"
            return token[0] + environment + (self.next_argument(as_typed=True) if has_columns else "")
        if name in commands.TEXTS:
            return self.remark()
        if name in notation.WITH_TWO_ARGUMENTS or name in notation.WITH_ONE_ARGUMENT:
            return self.with_arguments(name)
        if name in notation.INSTEAD:
            return notation.INSTEAD[name]
        if (
            name.isalpha()
            and notation.CALL.match(self.rest)
            and name not in commands.SIZES
            and _is_the_writers_own(name)
        ):
            return rf"\mathrm{{{name}}}"
        return token[0] + " " * name.isalpha()

    def with_arguments(self, name: str) -> str:
        command = notation.INSTEAD.get(name, f"\\{name}") + (self.take(r"\*") if name == "operatorname" else "")
        if name in commands.LOOKS and re.match(r"\s*\{[A-Za-z -]+\}", self.rest):
            return command + self.next_argument(as_typed=True)
        if re.match(r"\s*(?:[*\[]|\\(?:math|bold|bm))", self.rest):  # it has an option, or its argument has no braces
            raise Uncertain
        return command + "".join(self.next_argument() for _ in range(2 if name in notation.WITH_TWO_ARGUMENTS else 1))

    def remark(self) -> str:
        """Words in a formula, with perhaps another formula among them."""
        parts = re.split(r"(?<!\\)\$", self.next_argument(as_typed=True)[1:-1])
        return "".join(
            _Speller(part, in_maths=True, depth=self.depth + 1).run()
            if place % 2
            else r"\text{" + re.sub(r"(?<!\\)([#%&_])", r"\\\1", " ".join(re.split(r"\s+", part))) + "}"
            for place, part in enumerate(parts)
        )

    def root(self, token: re.Match[str]) -> str:
        if self.rest.startswith("("):
            return rf"\sqrt{{{self.in_brackets()}}}"
        if token[0] == r"\sqrt":
            degree = self.take(r"\[\w\]")
            return rf"\sqrt{degree}{self.next_argument()}"
        if number := self.take(r"\d++(?:\.\d++)?+(?![\w(^])"):
            return rf"\sqrt{{{number}}}"
        raise Uncertain

    def small(self, token: re.Match[str]) -> str:
        """Unicode's own raised or lowered characters."""
        mark = "_" if "SUBSCRIPT" in unicodedata.name(token[0][0], "") else "^"
        return f"{mark}{{{unicodedata.normalize('NFKC', token[0])}}}"

    def accented(self, token: re.Match[str]) -> str:
        if token[0].lower() in ("that", "what"):
            return rf"\mathrm{{{token[0]}}}"
        accent = notation.ACCENTS.get(token["accent"], token["accent"].lstrip("_"))
        return f"\\{accent}{{{notation.WORDS.get(token['stem'], token['stem'])}}}"

    def number(self, token: re.Match[str]) -> str:
        return rf"\text{{{token[0]}}}" if "e" in token[0].lower() else token[0]

    def letters(self, token: re.Match[str]) -> str:
        run, is_called = token[0], self.rest.startswith("(")
        is_a_family = is_called and (run == "gamma" or (run == "beta" and re.match(r"\([^()]*,", self.rest)))
        is_an_integral = run == "int" and notation.INTEGRAND.match(self.rest)
        if run in notation.WORDS and not is_a_family and (run != "int" or is_an_integral):
            spelt = notation.WORDS[run]
        else:
            is_a_word = len(run) > 3 or (len(run) == 3 and (is_called or not self.in_maths))
            spelt = rf"\mathrm{{{run}}}" if is_a_word else run
        is_a_letter = run in LETTERS or (len(run) == 1 and run not in "de")
        if is_a_letter and not self.in_maths and (digits := self.take(r"\d+(?![\d.])")):  # as in `mu0`
            return f"{spelt}_{{{digits}}}"
        return spelt

    def hangul(self, token: re.Match[str]) -> str:
        return rf"\text{{{token[0]}}}"

    def is_beside_an_operator(self) -> bool:
        return bool(
            re.search(rf"{notation.OPERATOR} ?$", self.latex) or re.match(rf"propto|{notation.OPERATOR}", self.rest)
        )

    def space(self, token: re.Match[str]) -> str:
        """In plain text a space parts two factors, as in `1/2 x`, and a wide one parts two formulas."""
        before, after = self.text[: token.start()][-1:], self.rest[:1]
        if before.isdecimal() and after.isdecimal():
            return r"\ "
        parts_operands = re.match(r"[\w)\]}!,;]", before) and re.match(r"[\w(\[\\]", after)
        if self.in_maths or not parts_operands or self.is_beside_an_operator():
            return " "
        return r"\quad " if len(token[0]) > 2 or "\t" in token[0] else r"\," * (before not in ",;")

    def script(self, token: re.Match[str]) -> str:
        self.take(r"\s*")
        mark = "_" if token[0] == "_" else "^"
        if self.rest.startswith("{"):
            return mark + self.next_argument()
        if mark == "_":
            return f"_{{{self.lowered()}}}"
        raised = self.in_brackets() if self.rest.startswith("(") else self.raised()
        if self.rest.startswith(("!", "%", "'", "**")):  # the marker takes these into the exponent
            raise Uncertain
        return f"^{{{raised}}}"

    def lowered(self) -> str:
        if command := re.match(r"\\([A-Za-z]+)", self.rest):
            self.place += command.end()
            return self.command(command)
        start = self.place
        run, self.place = subscript(self.text, start, in_maths=self.in_maths)
        is_a_limit = notation.LARGE_SIGN.search(self.latex)
        if not run or (is_a_limit and (self.rest.startswith("=") or (len(run) > 1 and not run.isdecimal()))):
            raise Uncertain
        return self.inner(start, self.place) if run in notation.WORDS or len(run) < 3 else rf"\text{{{run}}}"

    def raised(self) -> str:
        """An exponent with neither braces nor brackets."""
        found = notation.EXPONENT.match(self.rest)
        if found is None:
            raise Uncertain
        sign, atom = found["sign"], found["atom"]
        if atom.isalpha() and len(atom) > 1 and atom not in notation.WORDS:
            if not self.in_maths or len(atom) > 3:
                raise Uncertain
            atom = atom[0]
        self.place += len(sign + atom)
        command = notation.TOKEN.match(atom) if atom.startswith("\\") else None
        spelt = self.command(command) if command else notation.WORDS.get(atom, atom)
        is_a_name = not (atom[0].isdecimal() or atom in "*'" or notation.LARGE_SIGN.search(self.latex))
        if is_a_name and not self.in_maths and self.take("_(?!{)"):  # `p^x_i` is p to the power of x_i
            spelt += f"_{{{self.lowered()}}}"
        goes_on = is_a_name and re.match(r"[_\d\u0302-\u0305]", self.rest)
        may_take_more = (sign or self.latex.endswith("e")) and re.match(r"[\w\\]", self.rest)  # as `e^2x` does
        if goes_on or may_take_more or atom.lstrip("\\") in ("exp", "log", "ln", "sum", "prod"):
            raise Uncertain
        return sign + spelt

    def group(self) -> str:
        """Braces that are no command's argument. TeX does not show them, but they may hold a sum together."""
        self.place -= 1
        before, given = self.latex.rstrip(), argument(self.text, self.place, len(self.text))
        typed, spelt = self.text[given.start : given.end], self.next_argument()
        is_latex = self.in_maths or "\\" in typed or not typed
        if (is_latex and is_only_for_tex(typed)) or re.search(r"\\(?:over|choose)\b", typed):
            return spelt
        if not self.in_maths:
            return rf"\{{{spelt[1:-1]}\}}"
        holds_together = before.endswith(("/", r"\exp", r"\log", r"\ln")) or self.rest.lstrip().startswith(("^", "!"))
        is_a_sum = re.search(r"[-+]", re.sub(r"\{[^{}]*\}|\([^()]*\)", "", typed))
        fills_brackets = before.endswith(("(", "[")) and re.match(r"\s*(?:\\right)?[)\]]", self.rest)
        return rf"\left({spelt}\right)" if (holds_together or is_a_sum) and not fills_brackets else spelt

    def tilde(self) -> str:
        """TeX shows a space, but before a family the marker reads "is distributed as"."""
        called = notation.CALLS_A_FAMILY.match(self.rest)
        is_before_a_family = called and called[1].lower() in (*SPELLINGS, "exp")
        if not self.in_maths or (is_before_a_family and re.search(r"[\w)}]\s*$", self.latex)):
            return r"\sim "
        if re.match(r"\s*\d", self.rest) and self.latex.rstrip()[-1:].isdecimal():
            raise Uncertain
        return "~"

    def sign(self, token: re.Match[str]) -> str:
        match token[0]:
            case "{":
                return self.group()
            case "~":
                return self.tilde()
            case "%" if self.in_maths and not self.latex.rstrip()[-1:].isdecimal():  # a comment
                self.take(r".*")
                return ""
            case "%":
                return r"\%"
            case "*":  # with nothing to multiply, it is the star of a name
                return r"\cdot " if re.match(r"\s*[\w(\[{\\|∑∏√]", self.rest) else "*"
            case "&" if not self.tables:
                sign = notation.RELATION
                is_at_a_relation = re.match(rf"\s*{sign}", self.rest) or re.search(rf"{sign}\s*$", self.latex)
                return " " if is_at_a_relation or not self.latex.strip() else r"\quad "
            case "∫" if re.match(r"[-\d]", self.rest):  # its limits have no `_`
                raise Uncertain
            case sign if sign in "}$" or "\u0300" <= sign <= "\u036f":
                raise Uncertain
        return notation.SIGNS.get(token[0], token[0])


def as_latex(typed: str, *, in_maths: bool) -> str | None:
    """None where it cannot be done with certainty."""
    plain = re.sub(r"(?<!\\)\\$", "", typed).replace("ȳ", "y\u0304")  # a last `\ ` has lost its space
    try:
        return _Speller(plain, in_maths=in_maths).run().strip()
    except (Uncertain, Unreadable):
        return None
