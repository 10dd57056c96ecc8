import base64
import io
import os
import time

import pytest
from PIL import Image

from grader.documents import child, limits
from grader.documents.limits import Unreadable
from grader.errors import GraderError
from grader.language import Reader, speaking_to
from grader.lms.upload import Upload
from grader.services import viewing
from tests.documents.making import converted, locked_pdf, photo, typeset, with_parts, word
from tests.support import PROJECT


@pytest.fixture
def keep(tmp_path):
    def keep(name, data):
        path = Upload(name, data).kept_at
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
        return tmp_path, path

    return keep


def drawn(kept, number=1):
    return Image.open(io.BytesIO(viewing.page(*kept, number).data), formats=["JPEG"])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP"])
def test_a_photo_is_one_page(keep, kind):
    kept = keep(f"풀이 1.{kind}", photo(kind))
    assert viewing.preview(*kept) == viewing.Preview(f"풀이 1.{kind.lower()}", pages=1)
    assert drawn(kept).size == (60, 40)


def test_a_photo_is_turned_as_the_phone_was_held(keep):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert drawn(keep("a.jpg", photo(exif=exif))).size == (40, 60)


def test_a_phones_heic_is_shown_upright(keep):
    """It is stored 128 by 64, white on the left and navy on the right, with a quarter turn clockwise to undo that."""
    picture = drawn(keep("IMG_0001.HEIC", (PROJECT / "tests" / "fixtures" / "sideways.heic").read_bytes()))
    assert picture.size == (64, 128)
    assert picture.getpixel((32, 20))[0] > 240 > 20 > picture.getpixel((32, 108))[0]


def test_a_clear_ground_is_white(keep):
    assert drawn(keep("a.png", photo("PNG", colour=(0, 0, 0, 0), mode="RGBA"))).getpixel((5, 5)) == (255, 255, 255)


def test_each_page_of_a_pdf_is_drawn_once(keep, monkeypatch):
    kept = keep("a.pdf", typeset("One #pagebreak() #set page(flipped: true)\nTwo"))
    assert viewing.preview(*kept).pages == 2
    assert [max(drawn(kept, 1).size), drawn(kept, 2).width] == [2400, 2400]
    with pytest.raises(GraderError, match="no page 3"):
        viewing.page(*kept, 3)
    monkeypatch.delattr(viewing, "apart")
    assert drawn(kept, 2).width == 2400


@pytest.mark.parametrize("kind", ["docx", "odt", "ipynb", "html"])
def test_a_document_gives_its_text_and_its_pictures(keep, kind):
    address = "data:image/png;base64," + base64.b64encode(photo("PNG")).decode()
    kept = keep(f"a.{kind}", converted(f"1a: nine\n\n1b: ![]({address})", kind))
    shown = viewing.preview(*kept)
    assert (shown.pages, shown.text.split()) == (1, ["1a:", "nine", "1b:", "[…]"])
    assert drawn(kept).size == (60, 40)


def test_a_drawing_with_a_script_is_only_text(keep):
    drawing = "<svg><script>alert(1)</script></svg>"
    assert viewing.preview(*keep("a.svg", drawing.encode())) == viewing.Preview("a.svg", text=drawing)
    assert "damaged" in viewing.preview(*keep("a.png", drawing.encode())).reason


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("a.pdf", locked_pdf, "has a password"),
        ("a.pdf", lambda: b"%PDF-1.7 cut short", "damaged"),
        ("a.png", lambda: photo("PNG", (10_000, 9_000), 0, "1"), "too large"),
        ("a.docx", lambda: with_parts(word("1a: 9"), {"filler": bytes(201_000_000)}), "too large"),
        ("a.pages", lambda: b"PK", "This kind of file"),
    ],
)
def test_what_cannot_be_shown_has_a_reason_in_the_readers_language(keep, name, make, reason):
    kept = keep(name, make())
    assert reason in viewing.preview(*kept).reason
    with speaking_to(Reader("ko")):
        assert "파일" in viewing.preview(*kept).reason


@pytest.mark.parametrize("path", ["issued.json", "submissions/files/../../issued.json", "submissions/files/\0", ""])
def test_only_what_was_handed_in_can_be_named(small, path):
    with pytest.raises(GraderError, match="not among the work"):
        viewing.page(small.root, path, 1)


@pytest.mark.parametrize(
    ("work", "argument", "limit", "reason"),
    [
        (os._exit, 1, {}, limits.DAMAGED),
        (time.sleep, 600, {"MAX_SECONDS": 0}, limits.OVERSIZED),
        (time.sleep, 600, {"MAX_MEMORY_BYTES": 1000}, limits.OVERSIZED),
    ],
)
def test_a_decoder_that_crashes_or_goes_over_a_limit_costs_one_call(monkeypatch, work, argument, limit, reason):
    with monkeypatch.context() as patch, pytest.raises(Unreadable, match=reason):
        for name, value in limit.items():
            patch.setattr(limits, name, value)
        child.apart(work, argument)
    assert child.apart(abs, -1) == 1
