"""What the log holds. An event is one person's run: the changes that it made, each of a named kind."""

import hashlib
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PlainSerializer, PlainValidator, SerializerFunctionWrapHandler, model_serializer

from grader.course import stored
from grader.yaml_files import Amount

WAITING = "review"  # in place of the points, for a mark that waits for a person
Signed = Annotated[Fraction, PlainValidator(lambda value: Fraction(str(value))), PlainSerializer(str)]


def _short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


class Answer(BaseModel):
    text: str
    variant: str = ""  # where an LMS quiz drew its own
    held: str = ""  # the reason, if only a person can mark it
    doubt: str = ""  # a reason to hold it unless it earns full marks
    path: str = ""  # of the file that it came in, from the assignment folder


class Work(BaseModel):
    """What one student handed in at one time."""

    account: str = ""  # who was signed in: "moodle:7", "canvas:11", or the email that a form recorded
    claims: list[str] = []  # the ids and emails that it gives as its own
    guesses: list[str] = []  # what may be an id, such as the pieces of its file's name
    mentions: list[str] = []  # ids that it gives in passing
    namesakes: list[str] = []  # the students whose name it bears; a name can dispute an id, but finds nobody
    file: str = ""  # with its folder, if this is the student's own file and not a row of a table
    place: str = ""  # in what was taken in, for messages
    time: str = ""  # as the LMS or form wrote it
    late: bool | None = None  # where the LMS says which, without a time
    answers: dict[str, Answer] = {}  # by item
    attachment: Answer | None = None  # stands for each item that has no typed answer
    path: str = ""  # of the kept document, if its answers were read from one

    @property
    def paths(self) -> list[str]:
        """Of the kept files that a person may need to see."""
        answers = filter(None, [self.attachment, *self.answers.values()])
        paths = (self.path, *(answer.path for answer in answers))
        return [path for path in dict.fromkeys(paths) if path.startswith("submissions/")]

    @property
    def content(self) -> tuple[object, ...]:
        """Equal for the same answers, whatever they came in."""
        answers = sorted((label, one.text, one.variant, one.doubt) for label, one in self.answers.items())
        return *answers, self.attachment and self.attachment.text

    @property
    def code(self) -> str:
        """Lets a person say whose it is. A row keeps its code in a later download of its table."""
        who = self.file or self.claims or self.place
        return "w" + _short_digest(self.account, who, self.time, self.content)


class Participant(BaseModel):
    """A row of Moodle's grading worksheet."""

    claims: list[str]
    time: str = ""
    is_draft: bool = False
    extension: str = ""  # until when, as Moodle wrote it


class _OfAKind(BaseModel):
    kind: str

    @model_serializer(mode="wrap")
    def _with_its_kind(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Other fields are left out when they have their defaults."""
        return {"kind": self.kind, **write(self)}


class Intake(_OfAKind):
    """A file was taken in."""

    kind: Literal["intake"] = "intake"
    name: str
    digest: str  # of its bytes
    path: str = ""  # of the copy that is kept
    origin: str = ""  # stands for the place that it was read from, so that a later version of it is known
    was_named: bool = False  # on the command line, and not found in a folder
    submitted: str = ""  # a time given on the command line
    dates_old_work: bool = False  # nothing new came with that time, so it is meant for what had none
    version_of: str = ""  # the first name of a table that has been saved under another
    overrules: bool = False  # that time outranks recorded ones, as it did in format 1
    receipt: str = ""  # if it was handed in online. Its times are then the server's, in ISO form
    works: list[Work] = []
    participants: dict[str, Participant] = {}  # by account

    @cached_property
    def identity(self) -> str:
        """Two students may hand in the same bytes, each under their own name or in their own folder."""
        return _short_digest(self.digest, self.works[0].file if len(self.works) == 1 else "")


class Withdrawal(_OfAKind):
    kind: Literal["withdrawal"] = "withdrawal"
    intake: str  # its identity


class Attribution(_OfAKind):
    """A person said whose a piece of work is."""

    kind: Literal["attribution"] = "attribution"
    work: str  # its code
    student: str  # empty for nobody


class Decision(_OfAKind):
    """A person's mark."""

    kind: Literal["decision"] = "decision"
    student: str
    item: str
    points: Signed
    out_of: Amount
    answer: str  # that it was given for
    variant: str
    note: str = ""
    final: bool = False  # an override, which no late penalty touches
    comments: list[str] = []  # by name. With any, the points follow what those are worth today
    adjustment: Signed = Fraction(0)  # added to what the comments leave of `out_of`
    likeness: str = ""  # of the answer, if an equal one that comes later is to have this mark too
    on_appeal: bool = False  # in reply to this student's question, so it has no bearing on anyone else's mark

    @property
    def share(self) -> Fraction:
        return self.points / self.out_of if self.out_of else Fraction(1)


class CommentAdded(_OfAKind):
    """To an item's rubric."""

    kind: Literal["comment"] = "comment"
    name: str  # random, so that no other computer chooses it
    item: str
    text: str
    share: Signed  # of the item's points; below 0 for a loss


class CommentChanged(_OfAKind):
    """It holds only what changed, so one person's new text and another's new points both count."""

    kind: Literal["comment-change"] = "comment-change"
    name: str
    text: str | None = None
    share: Signed | None = None
    is_removed: bool | None = None


class Transcription(_OfAKind):
    """A person typed in the answer that they saw."""

    kind: Literal["transcription"] = "transcription"
    student: str
    item: str
    text: str  # empty if nothing was written
    stands_for: str  # the text of the answer that was handed in, which names its file; empty for paper alone
    variant: str
    read_from: str = ""  # the path of a file that came later than that answer did, and is late


class Undoing(_OfAKind):
    """These changes are read as if they had never been made."""

    kind: Literal["undoing"] = "undoing"
    event: str
    places: list[int]  # among that event's changes


class Look(_OfAKind):
    """A person looked at these files, which came after the student's typed answers."""

    kind: Literal["look"] = "look"
    student: str
    files: list[str]


class Appeal(_OfAKind):
    """A student questioned a mark."""

    kind: Literal["appeal"] = "appeal"
    student: str
    item: str
    words: str  # their own
    points: Signed  # that they saw
    out_of: Amount


class Reply(_OfAKind):
    """A person read a student's question, and settled it. Any new mark is a decision in the same event."""

    kind: Literal["reply"] = "reply"
    student: str
    item: str
    text: str = ""
    keeps_the_mark: bool


class Voiding(_OfAKind):
    kind: Literal["voiding"] = "voiding"
    item: str
    state: Literal["void", "full", ""]  # empty restores it


class Release(_OfAKind):
    """Of the worked solutions."""

    kind: Literal["release"] = "release"
    released: bool


class Loss(_OfAKind):
    """A person accepted that these events' files are gone."""

    kind: Literal["loss"] = "loss"
    events: list[str]


class MarksChanged(_OfAKind):
    """As the run left them, by student and item. They are history, and never decide a mark."""

    kind: Literal["marks"] = "marks"
    marks: dict[str, dict[str, str]]


Undoable = Decision | CommentAdded | CommentChanged | Transcription | Look | Reply
OfOneStudent = Decision | Transcription | Look | Appeal | Reply
Change = Intake | Withdrawal | Attribution | Undoable | Undoing | Appeal | Voiding | Release | Loss | MarksChanged


class Event(stored.Stored):
    name: str = Field(pattern=r"^\d+(-\w+)?$")  # a count, and a random part that no other computer chooses
    after: list[str] = []  # the latest events that its author had; through them, all that they had
    at: str
    by: str = ""
    changes: list[Annotated[Change, Field(discriminator="kind")]] = []

    @cached_property
    def count(self) -> int:
        """Greater than that of every event that its author had."""
        return int(self.name.partition("-")[0])
