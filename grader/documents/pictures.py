"""The pages of a file, each drawn afresh as a JPEG, so that no student's bytes reach a browser's decoder."""

import base64
import io
import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grader.documents import packages
from grader.documents.limits import DAMAGED, LOCKED, MAX_PIXELS, OVERSIZED, Unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTOS = (".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".avif", ".webp", ".gif", ".tif", ".tiff", ".bmp")
_FORMATS = ["JPEG", "PNG", "HEIF", "AVIF", "WEBP", "GIF", "TIFF", "BMP"]  # for others, Pillow may start a program
_LONG_SIDE = 2400  # pixels
_LONGEST_SIDE = 12_000  # of a scroll of notes, which would be illegible at the usual size
_THUMBNAIL_SIDE = 320
_IN_A_PAGE = re.compile(rb"""<img\b[^>]{0,500}?src=["']data:image/(?:png|jpeg|gif|webp);base64,([^"']+)""")


def open_pdf(data: bytes) -> Any:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        needs_a_key = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise Unreadable(LOCKED if needs_a_key else DAMAGED) from None
    pdf.init_forms()
    return pdf


def _open_photo(data: bytes) -> "Image":
    from pi_heif import register_heif_opener
    from PIL import Image

    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None  # checked below, once a JPEG has been told to decode at a smaller size
    photo = Image.open(io.BytesIO(data), formats=_FORMATS)
    photo.draft("RGB", _fitted(*photo.size))
    if photo.width * photo.height > MAX_PIXELS:
        raise Unreadable(OVERSIZED)
    return photo


def _fitted(width: float, height: float) -> tuple[int, int]:
    """The size at which something of this shape is shown."""
    long, short = max(width, height), min(width, height)
    scale = min(max(_LONG_SIDE / long, _LONG_SIDE / 2 / short), _LONGEST_SIDE / long)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _in_a_notebook(data: bytes) -> Iterator[bytes]:
    for cell in json.loads(data)["cells"]:
        for bundle in (
            *cell.get("attachments", {}).values(),
            *(one.get("data", {}) for one in cell.get("outputs", [])),
        ):
            kinds = [kind for kind in ("image/png", "image/jpeg", "image/gif") if kind in bundle]
            yield from (base64.b64decode("".join(bundle[kind])) for kind in kinds[:1])
        pasted = re.findall(r"data:image/(?:png|jpeg|gif);base64,([\w+/=]+)", "".join(cell.get("source", [])))
        yield from map(base64.b64decode, pasted)


def _in_a_package(data: bytes) -> list[bytes]:
    package = packages.opened(data)
    names = [name for name in package.namelist() if name.lower().endswith(PHOTOS)]
    own = [name for name in names if not name.startswith(("Thumbnails/", "Preview/", "docProps/"))]
    if all(re.search(r"/image\d+\.\w+$", name) for name in own):  # Word numbers them as they come in the text
        own.sort(key=lambda name: int(re.findall(r"\d+", name)[-1]))
    return [package.read(name) for name in own]


def _inside(data: bytes, suffix: str) -> list[bytes]:
    if suffix in packages.PACKAGES:
        return _in_a_package(data)
    if suffix == ".ipynb":
        return list(_in_a_notebook(data))
    return [base64.b64decode(picture) for picture in _IN_A_PAGE.findall(data)]


def _is_a_pdf(data: bytes, suffix: str) -> bool:
    """A phone may give a photo the ending of a PDF, or the other way round."""
    return suffix in (".pdf", *PHOTOS) and b"%PDF-" in data[:1024]


def count_pages(data: bytes, suffix: str) -> int:
    """Those of a PDF or a photo; of any other document, the pictures in it."""
    if _is_a_pdf(data, suffix):
        with open_pdf(data) as pdf:
            return len(pdf)
    if suffix in (".pdf", *PHOTOS):
        photo = _open_photo(data)
        return getattr(photo, "n_frames", 1) if photo.format in ("TIFF", "HEIF") else 1
    return len(_inside(data, suffix))


def _pdf_page(data: bytes, number: int) -> "Image":
    with open_pdf(data) as pdf:
        page = pdf[number - 1]
        width, height = page.get_size()
        picture: Image = page.render(scale=_fitted(width, height)[0] / width).to_pil().copy()
        return picture


def _upright(photo: "Image") -> "Image":
    """On white, since ink on a clear ground would otherwise be black on black."""
    from PIL import Image, ImageOps

    if photo.mode.startswith("I;16"):
        photo = photo.point(lambda value: value / 256)
    photo = ImageOps.exif_transpose(photo).convert("RGBA" if photo.has_transparency_data else "RGB")
    photo.thumbnail(_fitted(*photo.size))
    page = Image.new("RGB", photo.size, "white")
    page.paste(photo, mask=photo if photo.mode == "RGBA" else None)
    return page


def suffix_of(data: bytes) -> str:
    """For a PDF or a photo, by its bytes. Anything else raises."""
    if _is_a_pdf(data, ".pdf"):
        return ".pdf"
    suffix = f".{_open_photo(data).format}".lower()
    return suffix if suffix in PHOTOS else ".jpg"  # Pillow calls some phones' JPEGs by another name


def _page(data: bytes, suffix: str, number: int) -> "Image":
    if _is_a_pdf(data, suffix):
        picture = _pdf_page(data, number)
    elif suffix in (".pdf", *PHOTOS):
        picture = _open_photo(data)
        if number > 1:
            picture.seek(number - 1)
    else:
        picture = _open_photo(_inside(data, suffix)[number - 1])
    return _upright(picture)


def _as_jpeg(picture: "Image") -> bytes:
    output = io.BytesIO()
    picture.save(output, "JPEG", quality=85)
    return output.getvalue()


def draw_page(data: bytes, suffix: str, number: int) -> bytes:
    """Pages are counted from 1."""
    return _as_jpeg(_page(data, suffix, number))


def thumbnail(data: bytes, suffix: str) -> bytes:
    picture = _page(data, suffix, 1)
    picture.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    return _as_jpeg(picture)
