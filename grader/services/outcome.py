"""What a command has to say when it is done."""

from dataclasses import dataclass, field


@dataclass
class Outcome:
    results: list[str] = field(default_factory=list)  # for standard output
    notices: list[str] = field(default_factory=list)  # for standard error


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
