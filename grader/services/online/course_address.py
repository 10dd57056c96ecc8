"""The public address that a course's links begin with. It is kept from the last time that it was given."""

from urllib.parse import urlsplit

from grader.course.course_folder import CourseFolder
from grader.course.online import links
from grader.course.online.addresses import is_this_computer, is_unprotected, public_address
from grader.errors import GraderError
from grader.language import remedy, to_translate, tr


def checked(url: str, *, allows_plain_http: bool = False) -> str:
    address = public_address(url)
    if is_unprotected(address) and not allows_plain_http:
        cause = tr("{url} is plain HTTP, where anyone on the way can read a link and sign in with it.", url=address)
        advice = remedy(
            command=tr("Give an https address. On a network that you trust, add --allow-plain-http."),
            page=tr("Give an https address."),
        )
        raise GraderError(f"{cause} {advice}")
    return address


def of_its_lack() -> str:
    return remedy(
        command=tr("say with --url at which address students reach the course, such as https://bayes.example.edu."),
        page=tr("The course has no public address yet. Give it on the People page."),
    )


def given_or_kept(course: CourseFolder, url: str | None = None, *, allows_plain_http: bool = False) -> str:
    if address := checked(url, allows_plain_http=allows_plain_http) if url else links.kept_address(course):
        return address
    raise GraderError(of_its_lack())


def _is_private(address: str) -> bool:
    return is_this_computer(urlsplit(address).hostname or "")


def note_served(course: CourseFolder, address: str, *, was_given: bool) -> None:
    """A trial on this computer leaves the public address as it was, but still shows that this folder is the course."""
    with links.changing(course):
        links.keep_address(course, address if was_given or not _is_private(address) else links.kept_address(course))


def served_before_inside(course: CourseFolder) -> list[str]:
    """As when the place where a backup was unpacked is taken for the course."""
    inside = [] if course.database.is_file() else sorted(course.root.glob(f"*/{course.online.name}"))
    sentence = to_translate("{path} has been online before. Its links and drafts work only if you serve that folder.")
    return [tr(sentence, path=online.parent) for online in inside]


def notes(address: str) -> list[str]:
    if not _is_private(address):
        return []
    return [tr("Links to {url} work only on this computer. Students need the course's public address.", url=address)]
