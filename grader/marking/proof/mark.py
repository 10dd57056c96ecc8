"""Mark a proof under the rubric that its target calls for."""

from grader.marking.proof.checker import Checker
from grader.marking.proof.mode import ModeChecker
from grader.marking.proof.posterior import PosteriorChecker
from grader.marking.proof.script import read_script
from grader.marking.proof.setting import Derivation
from grader.marking.proof.stated import Stated
from grader.marking.proof.stated_rubric import StatedChecker
from grader.marking.verdict import BLANK, Verdict, review
from grader.notation.answer import is_blank
from grader.notation.evaluate import Undefined, Unknown
from grader.notation.limits import TooLarge, Unreadable


def mark_proof(answer: str, target: Derivation | Stated) -> Verdict:
    if is_blank(answer):
        return BLANK
    checker: Checker
    try:
        script = read_script(answer, target.task.scope)
        if isinstance(target, Stated):
            checker = StatedChecker(target, script)
        else:
            checker = ModeChecker(target, script) if target.mode else PosteriorChecker(target, script)
        return checker.verdict()
    except Unreadable as error:
        return review(error.reason)
    except TooLarge:
        return review("too-large")
    except (Undefined, Unknown):
        return review("unknown-route")
