"""The commands that give students and assistants their way in."""

from pathlib import Path

import click

from grader.cli.console import PATH, by, note, say
from grader.language import tr
from grader.services.actor import Actor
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
    from grader.services.online import course_address, personal_links

    room = personal_links.class_of(existing_course(root))
    address = (
        course_address.given_or_kept(room.course, url, allows_plain_http=allow_plain_http)
        if url or out or renew
        else ""
    )
    personal_links.named(room, [*revoke, *renew])  # so that one mistyped id changes nothing
    if url:
        keep_address(room.course, address)
    for one in personal_links.revoke(room, revoke):
        say(f"Revoked the link of {one.student.id}.")
    for one in personal_links.renew(room, renew):
        say(f"{one.student.id}  {one.url(address)}")
    everyone = personal_links.give(room)
    if out:
        files.write(out, personal_links.as_table(everyone, address), private=True)
        note(personal_links.of_unread_rosters(room) + personal_links.left_out(everyone))
        note(course_address.notes(address))
        say(f"Wrote {out}: {counted(sum(bool(one.url(address)) for one in everyone), 'link')}.")


@click.command("assistants")
@course
@click.option("--add", multiple=True, metavar="NAME", help="Add an assistant. Their marks will bear this name.")
@click.option("--revoke", multiple=True, metavar="NAME", help="Stop this assistant's link, and sign them out.")
@click.option("--renew", multiple=True, metavar="NAME", help="Give this assistant a new link in place of the old one.")
@url
@allow_plain_http
@by
def list_assistants(
    root: Path, add: tuple[str, ...], revoke: tuple[str, ...], renew: tuple[str, ...], url: str | None,
    allow_plain_http: bool, actor: Actor,
) -> None:  # fmt: skip
    """List the assistants, each with their own link for marking online."""
    from grader.course.course_folder import existing_course
    from grader.course.online.links import changing, keep_address
    from grader.services.online import assistants, course_address

    course = existing_course(root)
    if revoke and not (add or renew or url):
        with changing(course):
            names = [assistants.revoke(course, name).holder.name for name in revoke]
        say(f"Revoked the link of {', '.join(names)}.")
        return
    address = course_address.given_or_kept(course, url, allows_plain_http=allow_plain_http)
    with changing(course):  # all or nothing
        keep_address(course, address)
        for name in add:
            assistants.add(course, actor, name)
        for name in revoke:
            assistants.revoke(course, name)
        for name in renew:
            assistants.renew(course, name)
    lines = [f"{link.holder.name}  {link.url(address) or 'revoked'}" for link in assistants.listed(course)]
    say("\n".join(lines) or "No assistants.")


@click.command()
@course
@click.option("--out", type=PATH, required=True, metavar="FILE.zip", help="Where to write it, outside the course.")
def backup(root: Path, out: Path) -> None:
    """Copy a whole course into a zip file, even while it is being served.

    To restore it, unpack it and serve the folder that it holds. Keep it private: it has the keys and everyone's link.
    """
    from grader.course.course_folder import existing_course
    from grader.services.backup import back_up

    made = back_up(existing_course(root), out)
    note(made.notices)
    say(f"Wrote {out}: {counted(made.assignments, 'assignment')}, {counted(made.files, 'file')}.")
