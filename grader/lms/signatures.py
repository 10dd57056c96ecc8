"""Who a student's own file says that it is from: by its name, and by the heading above its answers."""

import re
from pathlib import PurePosixPath

from grader.course.events import Work
from grader.course.identity import without_assignment
from grader.course.students import Directory, name_key

_HEADING_LINES, _LINE_LENGTH = 40, 300
_MAX_NAME_WORDS = 4
_ID_LABEL = r"(?:student[ _]?(?:id|number|no\.?)|학번|\bid\b|e-?mail|이메일)"
_LABELLED_ID = re.compile(rf"(?i){_ID_LABEL}[*_\s]*(?:[:=：|][*_\s]*)?([A-Za-z\d][A-Za-z\d.@+_-]*)")
_OWN_DETAILS = (
    r"(?:(?:my |full |student )?name|student|author|department|major|class|section|이름|성명|학과|전공|소속|분반)"
)
# `Name: …` up to the next field.
_OWN_FIELD = re.compile(rf"(?i)(?:^|(?<=[,;|/]))[\W_]*{_OWN_DETAILS}[*_\s]*[:=：|].*?(?=[,;|/(]|{_ID_LABEL}|$)")
_TITLE = re.compile(
    r"(?i:\b(?:homework|assignment|hw|my|is)(?![a-z]))|과제|숙제|[가-힣]{1,12}(?:학과|학부|전공)|\b[A-Z]{2,5} ?\d{3}\b"
)
_OTHER_PEOPLE = re.compile(r"(?i)\bwith\b|partner|collab|thanks|\bteam|\bgroup|함께|같이|공동|도움|조원|팀원")
_JOINED_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d_])(?=\d{5})|(?<=\d{5})(?=[^\W\d_])")
_MAY_BE_AN_ID = re.compile(r"[A-Za-z\d.+_-]+@[A-Za-z\d.-]+|[A-Za-z]*\d[A-Za-z\d]{2,}")


def is_surely_an_id(piece: str) -> bool:
    """A short number in a name is as likely a course's, a section's or a year."""
    return not piece.isdecimal() or len(piece) > 4


def guesses_from(name: str) -> list[str]:
    """What may be an id in a file's name, or in those of its folders."""
    path = PurePosixPath(without_assignment(name))
    stem = re.sub(r" ?\(\d+\)$", "", path.stem)
    found = [stem.partition("-answers")[0], *_pieces(stem)]
    for folder in reversed(path.parent.parts):
        found += [folder, *filter(is_surely_an_id, _pieces(folder))]
    return [piece for piece in dict.fromkeys(found) if len(piece) > 2]


def _pieces(text: str) -> list[str]:
    words = [piece for piece in re.findall(r"[A-Za-z\d@.]+", text) if re.search(r"[\d@]", piece)]
    return words + re.findall(r"\d{5,}", text)


def _namesakes(texts: list[str], directory: Directory) -> list[str]:
    """The students whose whole name stands in one of the texts."""
    found = []
    for words in (re.findall(r"[^\W_]+", _JOINED_WORDS.sub(" ", text)) for text in texts):
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MAX_NAME_WORDS, len(words)) + 1):
                found += [student.id for student in directory.namesakes(" ".join(words[start:end]))]
    return list(dict.fromkeys(found))


def _says_nothing_else(text: str, own_id: str, directory: Directory) -> bool:
    """Nothing but ids, the writer's own details and a title."""
    rest = _MAY_BE_AN_ID.sub("", _TITLE.sub("", _LABELLED_ID.sub("", _OWN_FIELD.sub("", text))))
    student = directory.find(own_id)
    return {word for word in name_key(rest) if not word.isdecimal()} <= set(name_key(student.name if student else ""))


class _Heading:
    """Read from the top. An id with no label is the writer's only until the heading has spoken of something else."""

    def __init__(self, work: Work, directory: Directory) -> None:
        self.work, self.directory = work, directory
        self.names: list[str] = []
        self.has_strayed = False
        self.is_about_others = False  # as under "Worked with:"

    def _read_ids(self, line: str) -> None:
        work, directory = self.work, self.directory
        for match in _LABELLED_ID.finditer(line):
            stated = match[1].rstrip(".-_")
            if not directory.find(stated) and directory.find(stated.replace("-", "")):
                stated = stated.replace("-", "")
            if re.search(r"[\d@]", stated) or directory.find(stated):
                is_own = not self.is_about_others and _says_nothing_else(line[: match.start()], stated, directory)
                (work.claims if is_own else work.mentions).append(stated)
        for found in _MAY_BE_AN_ID.findall(_LABELLED_ID.sub("", line)):
            is_own = not self.has_strayed and len(found) > 3 and _says_nothing_else(line, found, directory)
            (work.guesses if is_own else work.mentions).append(found)

    def read(self, line: str) -> None:
        self._read_ids(line)
        self.names += _OWN_FIELD.findall(line)
        if self.directory.namesakes(line) and not self.has_strayed:
            self.names.append(line)
            return
        ids = _MAY_BE_AN_ID.findall(line)
        is_plain = _says_nothing_else(re.sub(f"(?i){_ID_LABEL}", "", line), ids[0] if ids else "", self.directory)
        mentions_others = bool(_OTHER_PEOPLE.search(line))
        self.has_strayed |= mentions_others or not (is_plain or _TITLE.search(line))
        self.is_about_others |= mentions_others and not ids


def _with_table_turned(lines: list[str]) -> list[str]:
    """A cover page may have a row of field names above one row of details. More rows would be a group's."""
    rows = [line.strip("| ").split("|") for line in lines if line.startswith("|")]
    if len(rows) != 2 or len(rows[0]) != len(rows[1]) or re.search(r"[\d@]", "".join(rows[0])):
        return lines
    if not any(re.fullmatch(_ID_LABEL, name.strip(), re.IGNORECASE) for name in rows[0]):
        return lines
    first = next(place for place, line in enumerate(lines) if line.startswith("|"))
    after = [line for line in lines[first:] if not line.startswith("|")]
    return [*lines[:first], *map(":".join, zip(*rows, strict=True)), *after]


def signed(file: str, heading: str, directory: Directory) -> Work:
    """Work with no answers yet."""
    reader = _Heading(Work(file=file, guesses=guesses_from(file)), directory)
    for line in _with_table_turned(heading.splitlines()[:_HEADING_LINES]):
        reader.read(line[:_LINE_LENGTH].strip())
    in_its_name = PurePosixPath(without_assignment(file)).with_suffix("").parts[-2:]
    reader.work.namesakes = _namesakes([*in_its_name, *reader.names], directory)
    return reader.work
