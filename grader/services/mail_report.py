"""What the instructor is told about a mailing, before it and after it."""

from grader.course.mail_log import Fate, Kind
from grader.errors import some_of
from grader.language import remedy, tr, tr_n
from grader.services.mailing import Mailed
from grader.services.outbox import Letter, Outbox, Status

_MOST_NAMED = 50


def _names(box: Outbox, status: Status) -> str:
    return some_of((letter.student.id for letter in box.having(status) if not letter.goes), _MOST_NAMED)


def _in_doubt(names: str) -> str:
    return remedy(
        command=tr(
            "It is not known whether these students' messages went, so they are not sent again: {names}. "
            "Ask them, and then use --arrived ID or --resend ID.",
            names=names,
        ),
        page=tr(
            "It is not known whether these students' messages went, so they are not sent again: {names}. "
            "Ask them, and then decide in their rows.",
            names=names,
        ),
    )


def faults(box: Outbox) -> list[str]:
    """Students who get nothing until the instructor acts."""
    found = []
    if names := _names(box, Status.UNKNOWN):
        found.append(_in_doubt(names))
    if names := _names(box, Status.NO_EMAIL):
        found.append(tr("The roster has no email for: {names}. Add it, and issue the roster again.", names=names))
    if names := _names(box, Status.BAD_EMAIL):
        found.append(
            tr(
                "The roster's email is not one plain address for: {names}. Correct it, and issue the roster again.",
                names=names,
            )
        )
    if names := _names(box, Status.NO_SHEET):
        command = tr("There is no sheet for: {names}. Run `grader generate` to write it again.", names=names)
        page = tr("There is no sheet for: {names}. Issue the sheets again, under Set up.", names=names)
        found.append(remedy(command=command, page=page))
    if names := _names(box, Status.NO_LINK):
        command = tr("These students cannot have a link: {names}. `grader links` says why.", names=names)
        page = tr("These students cannot have a link: {names}. The People page says why.", names=names)
        found.append(remedy(command=command, page=page))
    return found


def _has_a_link_at_another_address(letter: Letter) -> bool:
    now, taken = letter.sending, (one for one in letter.earlier if one.fate in (Fate.SENT, Fate.BEGUN))
    same_link = (one for one in taken if one.kind is Kind.LINKS and one.content == now.content)
    return letter.status is Status.CHANGED and any(
        one.address.casefold() != now.address.casefold() for one in same_link
    )


def of_links(box: Outbox) -> list[str]:
    found = []
    if names := _names(box, Status.REVOKED):
        found.append(tr("Not sent, since their link was revoked: {names}.", names=names))
    if names := some_of((one.student.id for one in box.letters if _has_a_link_at_another_address(one)), _MOST_NAMED):
        found.append(
            tr(
                "Their link went to an earlier address, and still works: {names}. If that address was someone "
                "else's, give them a new link.",
                names=names,
            )
        )
    return found


def outdated(box: Outbox) -> list[str]:
    if not any(letter.is_outdated for letter in box.letters):
        return []
    cause = tr("The sheets were written before the deadline, the points or the title changed, and show the old ones.")
    advice = remedy(
        command=tr("`grader generate --reword` writes every sheet again with the new words and the same numbers."),
        page=tr("“Write the sheets again”, under Set up, gives them the new words and the same numbers."),
    )
    return [f"{cause} {advice}"]


def notes(box: Outbox) -> list[str]:
    found = [*box.notices, *outdated(box), *of_links(box)]
    if names := some_of((letter.student.id for letter in box.going if letter.says_no_work), _MOST_NAMED):
        found.append(tr("The feedback tells these students that no work of theirs was received: {names}.", names=names))
    if names := _names(box, Status.IN_REVIEW):
        found.append(
            tr("Kept back until all their items are marked, or their held work is assigned: {names}.", names=names)
        )
    if names := _names(box, Status.NOT_MARKED):
        found.append(tr("Kept back, since their work may still come in: {names}.", names=names))
    if names := _names(box, Status.STILL_OPEN):
        found.append(tr("Kept back while they can still hand in online: {names}.", names=names))
    if names := _names(box, Status.DRAFT):
        found.append(tr("Kept back until you accept or decline their online draft: {names}.", names=names))
    if names := _names(box, Status.CHANGED):
        command = tr("Changed since it was sent: {names}. To send them the new one, add --update.", names=names)
        page = tr(
            "Changed since it was sent: {names}. To send them the new one, tick the box for updates.", names=names
        )
        found.append(remedy(command=command, page=page))
    return found


def failures(mailed: Mailed) -> list[str]:
    """Of this run."""
    addresses = {letter.student.id: letter.student.email for letter in mailed.outbox.letters}
    found = [
        tr(
            "{student}: the server refused the message to {address} ({reply}). Check the address, and send again.",
            student=student,
            address=addresses[student],
            reply=mailed.replies[student].words,
        )
        for student in mailed.whose(Fate.REFUSED)
    ]
    found += map(_in_doubt, mailed.whose(Fate.BEGUN))
    if mailed.left:
        said = list(mailed.replies.values())[-1].words or tr("the connection was lost")
        found.append(
            tr_n(
                "Sending stopped with {count} message to go ({reply}). Send again later; nobody gets theirs twice.",
                "Sending stopped with {count} messages to go ({reply}). Send again later; nobody gets theirs twice.",
                mailed.left,
                reply=said,
            )
        )
    return found
