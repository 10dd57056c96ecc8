"""Documents and photos, as students' programs save them."""

import io
import json
import subprocess
import zipfile

import pikepdf
from PIL import Image

from grader.render.markup import working_pandoc

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" xmlns:v="urn:schemas-microsoft-com:vml"'
)


def converted(markdown, kind, *options):
    command = [working_pandoc(), "--from", "markdown+hard_line_breaks", "--to", kind, "-s", "-o", "-", *options]
    return subprocess.run(command, input=markdown.encode(), capture_output=True, check=True).stdout


def with_parts(package, parts):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as old, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, content)
    return output.getvalue()


def run_of(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs):
    """Each is plain text, or the XML of its runs."""
    body = "".join(f"<w:p>{one if one.startswith('<') else run_of(one)}</w:p>" for one in paragraphs)
    document = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return with_parts(converted("", "docx"), {"word/document.xml": document})


def notebook(*cells):
    """A text is a Markdown cell, and a pair is a program with what it printed."""
    made = [
        {"cell_type": "markdown", "metadata": {}, "source": cell}
        if isinstance(cell, str)
        else {
            "cell_type": "code",
            "metadata": {},
            "execution_count": 1,
            "source": cell[0],
            "outputs": [{"output_type": "stream", "name": "stdout", "text": cell[1]}],
        }
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": made}).encode()


def photo(kind="JPEG", size=(60, 40), colour="navy", mode="RGB", **options):
    output = io.BytesIO()
    Image.new(mode, size, colour).save(output, kind, **options)
    return output.getvalue()


def typeset(source):
    """A PDF, from Typst's markup."""
    import typst

    return typst.compile(source.encode())


def changed_pdf(data, change=lambda pdf: None, **options):
    output = io.BytesIO()
    with pikepdf.open(io.BytesIO(data)) as pdf:
        change(pdf)
        pdf.save(output, **options)
    return output.getvalue()


def locked_pdf():
    return changed_pdf(typeset("1a: 1"), encryption=pikepdf.Encryption(user="secret", owner="secret"))


def odt(body, styles=""):
    names = {"office": "office", "text": "text", "style": "style", "draw": "drawing"}
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for short, name in names.items()
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return with_parts(converted("", "odt"), {"content.xml": content})


def hwpx(*paragraphs):
    """Each is a text, or a text and the script of an equation after it."""
    from hwpx import HwpxDocument

    document = HwpxDocument.new()
    for paragraph in paragraphs:
        text, *scripts = [paragraph] if isinstance(paragraph, str) else paragraph
        added = document.add_paragraph(text)
        for script in scripts:
            added.add_equation(script)
    return document.to_bytes()


def annotated(data, *notes):
    """Each note is a page's number from 0, a box on it, and the text that is typed there; with none, it is ink."""

    def annotate(pdf):
        for number, box, text in notes:
            kind = pikepdf.Name.FreeText if text else pikepdf.Name.Ink
            note = pikepdf.Dictionary(Type=pikepdf.Name.Annot, Subtype=kind, Rect=box, Contents=text)
            page = pdf.pages[number]
            page.Annots = pikepdf.Array([*page.get("/Annots", []), pdf.make_indirect(note)])

    return changed_pdf(data, annotate)
