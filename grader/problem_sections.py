"""What a message calls a section of a problem: its key in the file, or its heading in the form on the page."""

from grader.language import remedy, tr


def params() -> str:
    return remedy(command="params", page=tr("“Numbers that vary”"))


def where() -> str:
    return remedy(command="`where`", page=tr("“Conditions”"))


def allow_mistakes() -> str:
    return remedy(command="allow_mistakes", page=tr("“Mistakes that may lie close to the key”"))


def givens() -> str:
    return remedy(command="`givens`", page=tr("“Definitions”"))


def assume() -> str:
    return remedy(command="`assume`", page=tr("“Assumptions”"))


def variable() -> str:
    return remedy(command="`variable`", page=tr("“The variable of a line with ∝”"))
