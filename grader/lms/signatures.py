"""Who a student's own file says that it is from: by its name, and by the heading above its answers."""

import re
from pathlib import PurePosixPath

from grader.course.events import Work
from grader.course.students import Directory, name_key

_HEADING_LINES, _LINE_LENGTH = 40, 300
_MAX_NAME_WORDS = 4
_ID_LABEL = r"(?:student[ _]?(?:id|number|no\.?)|학번|\bid\b|e-?mail|이메일)"
_LABELLED_ID = re.compile(rf"(?i){_ID_LABEL}[*_\s]*(?:[:=：][*_\s]*)?([A-Za-z\d][A-Za-z\d.@+_-]*)")
_OWN_DETAILS = (
    r"(?:(?:my |full |student )?name|student|author|department|major|class|section|이름|성명|학과|전공|소속|분반)"
)
# `Name: …` up to the next field.
_OWN_FIELD = re.compile(rf"(?i)(?:^|(?<=[,;|/]))[\W_]*{_OWN_DETAILS}[*_\s]*[:=：].*?(?=[,;|/(]|{_ID_LABEL}|$)")
_TITLE = re.compile(r"(?i)\b(?:homework|assignment|hw|my|is)(?![a-z])|과제|숙제")
_MAY_BE_AN_ID = re.compile(r"[A-Za-z\d.+_-]+@[A-Za-z\d.-]+|[A-Za-z]*\d[A-Za-z\d]{2,}")


def guesses_from(name: str) -> list[str]:
    """What may be an id in a file's name, or in those of its folders."""
    path = PurePosixPath(name)
    found = []
    for part in (re.sub(r"-answers.*| ?\(\d+\)$", "", path.stem), *reversed(path.parent.parts)):
        pieces = [piece for piece in re.findall(r"[A-Za-z\d@.]+", part) if re.search(r"[\d@]", piece)]
        found += [piece for piece in (part, *pieces) if len(piece) > 2]
    return list(dict.fromkeys(found))


def _namesakes(texts: list[str], directory: Directory) -> list[str]:
    """The students whose whole name stands in one of the texts."""
    found = []
    for words in (re.findall(r"[^\W_]+", text) for text in texts):
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MAX_NAME_WORDS, len(words)) + 1):
                found += [student.id for student in directory.namesakes(" ".join(words[start:end]))]
    return list(dict.fromkeys(found))


def _says_nothing_else(text: str, own_id: str, directory: Directory) -> bool:
    """Nothing but ids, the writer's own details and a title."""
    rest = _TITLE.sub("", _MAY_BE_AN_ID.sub("", _LABELLED_ID.sub("", _OWN_FIELD.sub("", text))))
    student = directory.find(own_id)
    return {word for word in name_key(rest) if not word.isdecimal()} <= set(name_key(student.name if student else ""))


def _read_line(line: str, work: Work, directory: Directory, *, is_listed: bool) -> None:
    """An id on a list, such as one under "Worked with:", is only mentioned."""
    labelled = [
        match for match in _LABELLED_ID.finditer(line) if re.search(r"[\d@]", match[1]) or directory.find(match[1])
    ]
    for match in labelled:
        stated = match[1].rstrip(".-_")
        is_own = not is_listed and _says_nothing_else(line[: match.start()], stated, directory)
        (work.claims if is_own else work.mentions).append(stated)
    for found in _MAY_BE_AN_ID.findall(_LABELLED_ID.sub("", line)):
        is_own = not is_listed and len(found) > 3 and _says_nothing_else(line, found, directory)
        (work.guesses if is_own else work.mentions).append(found)


def signed(file: str, heading: str, directory: Directory) -> Work:
    """Work with no answers yet."""
    work = Work(file=file, guesses=guesses_from(file))
    lines = [line[:_LINE_LENGTH].strip() for line in heading.splitlines()[:_HEADING_LINES]]
    is_listed = False
    for line in lines:
        _read_line(line, work, directory, is_listed=is_listed)
        opens_a_list = line.rstrip("*_").endswith(":") and not re.search(rf"(?i){_ID_LABEL}|{_OWN_DETAILS}", line)
        is_listed = opens_a_list or (is_listed and bool(line))
    names = [field for line in lines for field in _OWN_FIELD.findall(line)]
    work.namesakes = _namesakes([*PurePosixPath(file).with_suffix("").parts[-2:], *names], directory)
    return work
