"""The commands that give students and assistants their way in."""

from pathlib import Path

import click

from grader.cli.console import PATH, note, say
from grader.language import tr
from grader.services.outcome import counted

course = click.argument("root", metavar="COURSE", type=PATH)
url = click.option("--url", metavar="PUBLIC", help="Where students reach the course. It is kept for the next time.")
allow_plain_http = click.option(
    "--allow-plain-http", is_flag=True, help="Accept an address without HTTPS, on a network you trust."
)


@click.command()
@course
@url
@click.option("--out", type=PATH, metavar="FILE", help="The CSV to write, with student_id and url.")
@click.option("--revoke", multiple=True, metavar="ID", help="Stop this student's link, and sign them out.")
@click.option("--renew", multiple=True, metavar="ID", help="Give this student a new link in place of the old one.")
@allow_plain_http
def links(
    root: Path, url: str | None, out: Path | None, revoke: tuple[str, ...], renew: tuple[str, ...],
    allow_plain_http: bool,
) -> None:  # fmt: skip
    """Write each student's own link to the course online.

    Run it again for new students: the others keep their links. Whoever has a link can act as that student.
    """
    if not (out or revoke or renew):
        raise click.UsageError(tr("Give --out FILE for the links, or --revoke ID or --renew ID for one student's."))
    from grader import files
    from grader.course.course_folder import existing_course
    from grader.course.online.links import keep_address
    from grader.services.online import personal_links

    room = personal_links.class_of(existing_course(root))
    address = personal_links.checked_address(url, allows_plain_http=allow_plain_http) if url else ""
    if out or renew:
        address = personal_links.address_of(room.course, address)
    if address:
        keep_address(room.course, address)
    for one in personal_links.revoke(room, revoke):
        say(f"Revoked the link of {one.student.id}.")
    renewed = {one.member for one in personal_links.renew(room, renew)}
    everyone = personal_links.give(room)
    for one in everyone:
        if one.member in renewed:
            say(f"{one.student.id}  {one.url(address)}")
    if out:
        files.write(out, personal_links.as_table(everyone, address), private=True)
        note(personal_links.of_unread_rosters(room) + personal_links.left_out(everyone))
        note(personal_links.of_the_address(address))
        say(f"Wrote {out}: {counted(sum(bool(one.url(address)) for one in everyone), 'link')}.")
