"""Words that stand for mathematics: `9 over 14`, `14분의 9`, `posterior ∝ ...`, `+ a constant`."""

from grader.expr.tree import Density, Sym
from grader.reading.scope import Scope
from grader.reading.tokens import ENDS_OPERAND, STARTS_OPERAND, Token, partners
from grader.reading.words import QUANTITIES

_OPERATOR_KINDS = {"+": "SIGN", "-": "SIGN", "*": "TIMES", "/": "TIMES", "under": "INFIX"}
_JOINING = frozenset({"SIGN", "TIMES", "REL", "PREFIX", "FRAC"})
_NOUNS = frozenset({"const", "term", *QUANTITIES})
_NOTHING = Token("BREAK", "\n", 0)
CONSTANT = Sym("const")
PRIOR_MEAN, SAMPLE_ESTIMATE = "prior mean", "sample estimate"
RATIOS = ("prior odds", "posterior odds", "bayes factor")
_ESTIMATES: dict[tuple[str, ...], str] = {("prior", "mean"): PRIOR_MEAN, ("model", "mean"): SAMPLE_ESTIMATE}
_LONGEST_ESTIMATE = 6  # tokens


def neighbours(tokens: list[Token], place: int) -> tuple[Token, Token]:
    """The tokens on each side, looking through `$`."""
    before = next((tokens[n] for n in range(place - 1, -1, -1) if tokens[n].kind != "BOUNDARY"), _NOTHING)
    after = next((tokens[n] for n in range(place + 1, len(tokens)) if tokens[n].kind != "BOUNDARY"), _NOTHING)
    return before, after


def may_hold_words(tokens: list[Token]) -> bool:
    return any(t.kind == "PREFIX" or (t.kind == "NAME" and (len(t.text) > 1 or t.text in "aA")) for t in tokens)


def plain_words(tokens: list[Token], scope: Scope) -> list[Token]:
    """Return to prose what only looks like mathematics: the article "a", hyphens, "log" and "beta" as words."""
    found = []
    for place, token in enumerate(tokens):
        before, after = neighbours(tokens, place)
        in_prose = before.kind not in (*ENDS_OPERAND, *_JOINING, "CARET", "OPEN") or (
            before.text == "a" and token.spaced
        )
        if token.kind == "NAME" and token.text in ("a", "A") and after.spaced and not token.region:
            describes = after.kind in ("WORD", "FAMILY") or after.region or after.text.lower() in scope.families
            is_symbol = after.role in ("and", "or", "is", "to", *_OPERATOR_KINDS)
            is_named = after.text.lower() in scope.families and after.text[0].isupper()
            if describes and not is_symbol and (in_prose or is_named or after.role in ("const", "term")):
                continue
        if token.kind == "NAME" and len(token.text) > 1 and token.text.lower() in scope.families:
            spelt_out = after.role in ("distribution", *QUANTITIES) or after.text == "with"
            is_symbol = bool(token.region) and token.text in scope.names
            if in_prose and (spelt_out or token.text[0].isupper()) and after.kind not in _JOINING and not is_symbol:
                token = token.becomes("WORD")
        if token.kind == "SIGN" and token.text == "-" and not token.spaced and not after.spaced:
            sides = (before, after)
            is_word = any(side.kind == "WORD" and side.text.isascii() for side in sides)
            ends_a_formula = before.kind == "CLOSE" and after.kind == "WORD" and after.role not in _NOUNS
            if ends_a_formula or (is_word and all(len(side.text) > 2 and side.kind != "NUM" for side in sides)):
                continue
        if token.text == "-" and token.apart and after.spaced and after.kind == "WORD" and after.role not in _NOUNS:
            token = token.becomes("COMMA")  # a dash
        takes_a_sign = after.text == "-" and (token.text == "exp" or token.node is not None)
        if token.kind == "PREFIX" and not (after.kind in STARTS_OPERAND or after.role in QUANTITIES or takes_a_sign):
            token = token.becomes("WORD")
            token.role = "derivative" if token.text == "derivative" else "log" if token.text == "log" else ""
        found.append(token)
    return found


def _is_said_in_words(inside: list[Token]) -> bool:
    """The "some number" under a fraction's line."""
    return bool(inside) and all(token.kind == "WORD" and token.role not in QUANTITIES for token in inside)


def constants(tokens: list[Token]) -> list[Token]:
    """`+ const`, `+ (terms without mu)` and `+ ...` all become the one constant."""
    closing = partners(tokens)
    found: list[Token] = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        before, after = neighbours(tokens, place)
        end = place
        stands_alone = token.role == "const" and (
            before.kind == "REL" or (before.kind, after.kind) == ("OPEN", "CLOSE")
        )
        inside = tokens[place + 1 : closing.get(place, place)]
        if token.text == "{" and _is_said_in_words(inside) and (before.kind == "FRAC" or before.text == "}"):
            found += [token, token.becomes("NAME", "const", CONSTANT), tokens[closing[place]]]
            place = closing[place] + 1
            continue
        if before.kind in ("SIGN", "TIMES") or after.kind == "TIMES" or stands_alone:
            if place in closing:
                prose = not any(part.kind in ("SIGN", "TIMES", "OPEN") for part in inside)
                is_constant = prose and any(part.role in ("const", "term") for part in inside)
                end = closing[place]
            else:
                while end < len(tokens) and tokens[end].kind in ("WORD", "NAME") and end - place < 8:
                    end += 1
                phrase = tokens[place:end]
                noun = next((n for n, part in enumerate(phrase) if part.role in ("const", "term")), None)
                is_constant = noun is not None or (
                    token.kind == "DOTS" and before.kind == "SIGN" and after.kind not in ("SIGN", *STARTS_OPERAND)
                )
                # An English noun comes first, and "terms not involving mu" runs on after it.
                runs_on = noun == 0 and token.role == "term"
                end = end - 1 if runs_on else place + (noun or 0)
            if is_constant:
                found.append(token.becomes("NAME", "const", CONSTANT))
                place = end + 1
                continue
        found.append(token)
        place += 1
    return found


def own_names(tokens: list[Token]) -> list[Token]:
    """In mathematics, an unknown word next to an operator is a name, as in `SSE/2`."""
    found = []
    for place, token in enumerate(tokens):
        if token.kind == "WORD" and token.region and not token.role:
            sides = [side for side in neighbours(tokens, place) if side.region == token.region]
            kinds = {side.kind for side in sides}
            is_operand = kinds & {"SIGN", "TIMES", "CARET"} and "WORD" not in kinds
            token = token.becomes("NAME", node=Sym(token.text)) if is_operand else token
        found.append(token)
    return found


def quantities(tokens: list[Token]) -> list[Token]:
    """The words for prior, likelihood and posterior, where they take part in a formula."""
    tokens = [
        token
        for place, token in enumerate(tokens)
        if not (token.role == "distribution" and place and tokens[place - 1].role in QUANTITIES)
    ]
    closing = partners(tokens)
    found = []
    for place, token in enumerate(tokens):
        if token.kind == "WORD" and token.role in QUANTITIES:
            wrapped = closing.get(place - 1) == place + 1
            before, after = neighbours(tokens, place)
            if wrapped:
                before, after = neighbours(tokens, place - 1)[0], neighbours(tokens, place + 1)[1]
            operators = {"*", "/", "∝", "+"}
            joined = before.kind in (*_JOINING, "CALL") or after.kind in ("SIGN", "TIMES", "REL")
            is_in_a_fraction = wrapped and (after.kind == "OPEN" or before.text == "}")
            if joined or is_in_a_fraction or {before.role, after.role} & operators:
                token = token.becomes("NAMED", node=Density(token.role))
        found.append(token)
    return found


def lookalikes(tokens: list[Token]) -> list[Token]:
    """An α or ∞ that is typed for ∝. It first shows itself after a lone conditional density, before a formula."""
    found, in_use = list(tokens), ""
    shown = [(place, token) for place, token in enumerate(tokens) if token.kind != "BOUNDARY"]
    marks = [_NOTHING, _NOTHING, *(token for _, token in shown), _NOTHING]
    for (place, token), first, before, after in zip(shown, marks, marks[1:], marks[3:], strict=False):
        if token.kind != "NAME" or token.text not in ("alpha", "oo") or after.kind not in STARTS_OPERAND:
            continue
        is_alone = first.kind not in (*STARTS_OPERAND, *_JOINING, "BANG") or first.region != before.region
        is_after_a_density = isinstance(before.node, Density) and bool(before.node.given)
        if (is_after_a_density and is_alone) or (
            token.text == in_use and (is_after_a_density or before.kind == "BREAK")
        ):
            found[place], in_use = token.becomes("REL", "∝"), token.text
    return found


def operators(tokens: list[Token]) -> list[Token]:
    found: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind == "WORD" and token.role:
            before, after = neighbours(tokens, place)
            follows, precedes = before.kind in ENDS_OPERAND, after.kind in STARTS_OPERAND
            if token.role in _OPERATOR_KINDS and precedes and (follows or token.role == "-"):
                token = token.becomes(_OPERATOR_KINDS[token.role], token.role)
            elif token.role == "%" and follows:
                token = token.becomes("PERCENT", "%")
            elif token.role in ("^2", "^3") and follows:
                token = token.becomes("BANG", token.role)
            elif token.role == "∝" and precedes and token.text.isascii():
                token = token.becomes("REL", "∝")
        found.append(token)
    return found


def _estimate_in(words: list[Token]) -> tuple[str, int]:
    """The name of the estimate that these words start with, and how many they are. "MLE of t" is three."""
    roles = tuple(token.role if token.kind == "WORD" else "" for token in words[:2])
    name, length = (_ESTIMATES[roles], 2) if roles in _ESTIMATES else (SAMPLE_ESTIMATE * (roles[:1] == ("mle",)), 1)
    rest = [(place, token) for place, token in enumerate(words[length:], length) if token.kind != "BOUNDARY"]
    is_of_a_letter = len(rest) > 1 and rest[0][1].text == "of" and rest[1][1].kind == "NAME"
    return name, rest[1][0] + 1 if is_of_a_letter else length


def ratios(tokens: list[Token]) -> list[Token]:
    """The words for odds and for a Bayes factor, where they take part in a formula."""
    return [
        token.becomes("NAME", token.role, Sym(token.role))
        if token.role in RATIOS and {side.kind for side in neighbours(tokens, place)} & {"REL", "TIMES"}
        else token
        for place, token in enumerate(tokens)
    ]


def _is_a_factor(tokens: list[Token], place: int, length: int) -> bool:
    before, after = neighbours(tokens, place)[0], neighbours(tokens, place + length - 1)[1]
    if (before.kind, after.kind) == ("OPEN", "CLOSE"):
        before, after = neighbours(tokens, place - 1)[0], neighbours(tokens, place + length)[1]
    return "*" in (before.text, after.text)


def estimates(tokens: list[Token]) -> list[Token]:
    """The words "prior mean", "sample mean" and "MLE", where they are factors of a weighted average."""
    found: list[Token] = []
    place = 0
    while place < len(tokens):
        name, length = _estimate_in(tokens[place : place + _LONGEST_ESTIMATE])
        if name and _is_a_factor(tokens, place, length):
            found.append(tokens[place].becomes("NAME", name, Sym(name)))
            place += length
        else:
            found.append(tokens[place])
            place += 1
    return found
