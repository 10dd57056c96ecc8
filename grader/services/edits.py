"""What to say of settings and problem files that were edited after the sheets were issued."""

from grader.course import corrections
from grader.course.corrections import Difference
from grader.course.folder import Folder
from grader.course.issued import Issued
from grader.course.settings import Settings
from grader.language import remedy, to_translate, tr

_CAUSES = {
    Difference.MARKING: to_translate(
        "A key, a tolerance or the points differ from what was issued, which still counts."
    ),
    Difference.WORDING: to_translate("The wording differs from what was issued."),
    Difference.NUMBERS: to_translate(
        "The seed, the versions or a problem's numbers differ from what was issued, which still counts."
    ),
    Difference.PROBLEMS: to_translate(
        "The problems or their parts differ from those issued, which still count, or a problem file cannot be read."
    ),
}


def _advice(difference: Difference) -> str:
    if difference is Difference.MARKING:
        return remedy(
            command=tr("`grader grade --rekey` applies them."),
            page=tr("“Apply points and keys”, under Set up, applies them."),
        )
    if difference is Difference.WORDING:
        return remedy(
            command=tr("`grader generate --reword` writes every sheet again with the new words and the same numbers."),
            page=tr("“Write the sheets again”, under Set up, gives them the new words and the same numbers."),
        )
    return remedy(
        command=tr("If nothing was handed out yet, `grader generate --start-again` issues it afresh."),
        page=tr("If nothing was handed out yet, use “Start again” under Set up."),
    )


def notices_of_edits(issued: Issued, folder: Folder, settings: Settings) -> list[str]:
    return [f"{tr(_CAUSES[one])} {_advice(one)}" for one in corrections.differences(issued, folder, settings)]
