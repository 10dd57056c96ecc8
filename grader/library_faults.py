"""What pydantic and PyYAML find wrong with a file, in our own words, since theirs are English and for programmers."""

from pydantic_core import ErrorDetails
from yaml import YAMLError

from grader.language import to_translate, tr

# By pydantic's type of error, or by its first word. The blanks are filled from the error's context.
_WHAT_TO_WRITE = {
    "bool": to_translate("write true or false"),
    "int": to_translate("write a whole number"),
    "float": to_translate("write a number, such as 2 or 0.5"),
    "string": to_translate("write one piece of text, in quotes if it holds a colon or a bracket"),
    "string_too_long": to_translate("write at most {max_length} characters"),
    "string_too_short": to_translate("write at least {min_length} characters"),
    "string_pattern_mismatch": to_translate("write it in the form {pattern}"),
    "list": to_translate("write a list, such as [a, b]"),
    "dict": to_translate("write lines of `name: value` under it"),
    "too_short": to_translate("give at least {min_length}"),
    "too_long": to_translate("give at most {max_length}"),
    "greater_than": to_translate("write a number above {gt}"),
    "greater_than_equal": to_translate("write a number that is {ge} or more"),
    "less_than": to_translate("write a number below {lt}"),
    "less_than_equal": to_translate("write a number that is {le} or less"),
    "literal": to_translate("write one of {expected}"),
}
_WHAT_TO_WRITE |= {"tuple": _WHAT_TO_WRITE["list"], "model": _WHAT_TO_WRITE["dict"]}

# By words in PyYAML's account of the problem. The first that fits is taken.
_YAML_PROBLEMS = {
    "nest": to_translate("it is nested too deeply"),
    "end of stream": to_translate("a quotation mark is not closed"),
    "escape": to_translate("a backslash stands inside double quotes; use single ones"),
    "expected ','": to_translate("a bracket is not closed, or a comma is missing"),
    "expected ':'": to_translate("a colon is missing"),
    "mapping values": to_translate("a colon is out of place, or the indent is wrong"),
    "tab": to_translate("a tab is used to indent"),
    "any token": to_translate("text starts with a tab, or a sign such as @, % or `"),
    "alias": to_translate("text starts with a star"),
    "another document": to_translate("a line of --- starts a second document"),
    "characters are not allowed": to_translate("a control character"),
}


def of_pydantic(error: ErrorDetails) -> str:
    advice = _WHAT_TO_WRITE.get(error["type"]) or _WHAT_TO_WRITE.get(error["type"].partition("_")[0])
    if advice is None:
        return tr("this kind of value does not fit here; compare it with the manual's example")
    return tr(advice, **{name: str(value).replace("' or '", "', '") for name, value in error.get("ctx", {}).items()})


def of_yaml(error: YAMLError) -> str:
    said = getattr(error, "problem", None) or getattr(error, "reason", "")
    known = next((problem for words, problem in _YAML_PROBLEMS.items() if words in said), None)
    return tr(known) if known else tr("the indent is uneven, or something is out of place")
