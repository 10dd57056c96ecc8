"""What is read from each kind of document, for exercises 10.1 to 10.5."""

import base64

import pytest
from hwpx import HwpxDocument

from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.documents.packages import opened
from grader.lms.student_files import read_work
from grader.lms.upload import Upload
from grader.render.statement import statement
from tests.documents.making import (
    WORD,
    annotated,
    converted,
    hwpx,
    locked_pdf,
    notebook,
    odt,
    photo,
    run_of,
    typeset,
    with_parts,
    word,
)
from tests.support import A, B

PICTURE = "![](data:image/png;base64," + base64.b64encode(photo("PNG")).decode() + ")"
POWER = '<w:vertAlign w:val="superscript"/>'


@pytest.fixture(scope="module")
def issued(issued_once):
    return load_issued(Folder(issued_once))


@pytest.fixture
def read(issued):
    """Each answer, with the reason if it is in doubt; and under "rest", why the other items go to a person."""

    def read(kind, data):
        work = read_work(Upload(f"work.{kind}", data if isinstance(data, bytes) else data.encode()), issued)
        found = {label: (one.text, one.doubt) if one.doubt else one.text for label, one in work.answers.items()}
        return found | ({"rest": work.attachment.held} if work.attachment else {})

    return read


def written(kind, markdown):
    return converted(markdown, {"tex": "latex"}.get(kind, kind), *["--mathml"] * (kind == "html"))


@pytest.mark.parametrize("kind", ["docx", "odt", "tex", "html"])
@pytest.mark.parametrize(
    "markdown",
    [
        "1a: 9\n\n1b: x^2^\n\n1c: $\\frac{9}{14}$\n\n2: ~~0.4~~ 0.5",
        "# 1a\n9\n\n# 1b\nx^2^\n\n# 1c\n$$\\frac{9}{14}$$\n\n# Problem 2\n**0.5**",
        "1.  (a) 9\n    (b) x^2^\n    (c) $\\frac{9}{14}$\n2.  0.5",
        "| Item | Answer |\n|--|--|\n| 1a | 9 |\n| 1b | x^2^ |\n| 1c | $\\frac{9}{14}$ |\n| 2 | 0.5 |",
        "| 1a | 1b | 1c | 2 |\n|--|--|--|--|\n| 9 | x^2^ | $\\frac{9}{14}$ | 0.5 |",
    ],
    ids=["labels", "headings", "numbered", "table", "table across"],
)
def test_answers_as_students_lay_them_out(read, kind, markdown):
    found = read(kind, written(kind, markdown))
    texts = {label: answer if isinstance(answer, str) else answer[0] for label, answer in found.items()}
    texts.pop("rest", None)
    assert texts == {"1a": "9", "1b": "x^(2)", "1c": r"$\frac{9}{14}$", "2": "0.5"}


def test_its_heading_says_whose_it_is(issued):
    document = converted(f"---\ntitle: Homework 1\nauthor: '{A}'\n---\n1a: 9", "docx")
    assert A in read_work(Upload("hw.docx", document), issued).guesses


@pytest.mark.parametrize("kind", ["docx", "odt", "html", "ipynb", "md"])
def test_a_picture_may_hold_an_answer(read, kind):
    markdown = f"1a: 9\n\n1b: {PICTURE}\n\n1c: 0.5\n\n{PICTURE}"
    found = read(kind, markdown if kind == "md" else written(kind, markdown))
    assert found == {"1a": "9", "1c": ("0.5", "beside-a-picture"), "rest": "not-found"}


@pytest.mark.parametrize(
    ("lines", "rest"),
    [
        (["Homework 1", "1a: 9", "1b:", "2: 0.5"], None),
        (["1a: 9", "For the next one I got five."], "not-found"),
        (["Problem 1", "Nine heads and five tails.", "2: 0.5"], "not-found"),
        (["Nine, and then five."], "attachment"),
    ],
)
def test_an_item_is_blank_only_if_nothing_is_left_over(read, lines, rest):
    assert read("docx", word(*lines)).get("rest") == rest


def test_a_table_of_numbers_is_one_answer(read):
    found = read("docx", converted("1a:\n\n| k | p |\n|--|--|\n| 2 | 0.25 |\n| 3 | 0.75 |", "docx"))
    assert found == {"1a": "| k | p |\n| 2 | 0.25 |\n| 3 | 0.75 |", "rest": "not-found"}


def test_a_list_that_counts_the_items_straight_through_costs_nothing(read):
    found = read("docx", converted("1. 9\n2. 5\n3. 9/14", "docx"))
    assert found == {"2": ("5", "may-be-misread"), "3": ("9/14", "may-be-misread"), "rest": "not-found"}


@pytest.mark.parametrize(
    ("runs", "answer"),
    [
        (
            '<w:del w:author="s" w:id="1"><w:r><w:delText>4</w:delText></w:r></w:del><w:ins w:author="s" w:id="2">'
            + run_of("5")
            + "</w:ins>",
            "5",
        ),
        (run_of("4", "<w:dstrike/>") + run_of("3", "<w:vanish/>") + run_of("5"), "5"),
        (run_of("2") + run_of("3", POWER), "2^(3)"),
        (run_of("5") + '<w:r><w:commentReference w:id="1"/></w:r>', ("5", "beside-a-picture")),
        (run_of("2") + run_of("3", '<w:position w:val="8"/>'), None),
        (run_of("2") + "<w:r><w:object><v:shape/></w:object></w:r>", None),
        ("<m:oMath><m:r><w:rPr><w:strike/></w:rPr><m:t>4</m:t></m:r><m:r><m:t>5</m:t></m:r></m:oMath>", None),
        (
            f"<w:r><w:pict><v:shape><w:txbxContent><w:p>{run_of('0.5')}</w:p></w:txbxContent></v:shape></w:pict></w:r>",
            ("0.5", "beside-a-picture"),
        ),
    ],
    ids=["tracked", "hidden", "power", "comment", "raised", "old equation", "struck equation", "text box"],
)
def test_what_word_can_do_to_an_answer(read, runs, answer):
    found = read("docx", word(run_of("1a: ") + runs))
    assert found.get("1a") == answer
    assert answer or "rest" in found


def test_what_writer_can_do_to_an_answer(read):
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties style:{look}/></style:style>'
        for name, look in {"up": 'text-position="33% 58%"', "out": 'text-line-through-style="wave"'}.items()
    )
    body = (
        '<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>2: 7</text:p></text:deletion>'
        "</text:changed-region></text:tracked-changes>"
        '<text:p>1a: 2<text:span text:style-name="up">3</text:span></text:p>'
        '<text:p>1b: <text:span text:style-name="out">4</text:span>5<text:change text:change-id="c"/></text:p>'
        "<text:p>1c: 6<office:annotation><text:p>or 7</text:p></office:annotation></text:p>"
    )
    expected = {"1a": "2^(3)", "1b": "5", "1c": ("6", "beside-a-picture"), "rest": "not-found"}
    assert read("odt", odt(body, styles)) == expected


def test_a_list_in_writer_goes_on_counting_after_a_break(read):
    levels = "".join(
        f'<text:list-level-style-number text:level="{level}" style:num-format="{form}" style:num-suffix=")"/>'
        for level, form in enumerate("1a", 1)
    )
    item = "<text:list-item><text:p>{}</text:p>{}</text:list-item>".format
    listing = '<text:list text:style-name="L" text:continue-numbering="true">{}</text:list>'.format
    parts = f"<text:list>{item(9, '')}{item(5, '')}{item(0.6, '')}</text:list>"
    body = listing(item("", parts)) + "<text:p/>" + listing(item("0.5", ""))
    found = read("odt", odt(body, f'<text:list-style style:name="L">{levels}</text:list-style>'))
    assert {label: found[label][0] for label in ("1a", "1b", "1c", "2")} == {
        "1a": "9",
        "1b": "5",
        "1c": "0.6",
        "2": "0.5",
    }


def test_labelled_lines_that_run_together_on_the_page_are_still_apart(read):
    assert read("tex", "1a: 9\n1b: 2 +\n3\n2: 0.5") == {"1a": "9", "1b": "2 + 3", "2": "0.5"}


def test_hanguls_equations_can_earn_marks_but_lose_none(read):
    found = read("hwpx", hwpx("1a: 9", ("1b: ", "2x over 3y"), ("1c: ", "{9} over {14}"), "2번 0.5"))
    assert found == {"1a": "9", "1c": (r"$\frac{9}{14}$", "may-be-misread"), "2": "0.5", "rest": "not-found"}


def test_a_notebooks_answers_are_in_its_text_and_its_output(read):
    cells = [
        "## 1a\n2*3*4",
        "## 1b",
        ("b = 2 + 3\nprint(b)", "5\n"),
        ("# 1c\nprint(9 / 14)", "0.643"),
        ("f()", "2: 0.5"),
    ]
    from_code = {label: (text, "from-code") for label, text in {"1b": "5", "1c": "0.643", "2": "0.5"}.items()}
    assert read("ipynb", notebook(*cells)) == {"1a": "2*3*4", **from_code, "rest": "not-found"}


@pytest.mark.parametrize("kind", ["Rmd", "qmd"])
def test_code_that_was_not_run_can_lose_no_marks(read, kind):
    source = (
        "---\ntitle: Homework\ndate: 3/14\n---\n## 1a\n~~8~~ 9 <!-- or 7 -->\n\n## 1b\n```{r}\n# 2 tails\nb <- 5\n```\n"
        "## 1c\n`r 9/14`"
    )
    from_code = {"1b": "# 2 tails\nb <- 5", "1c": "`r 9/14`", "2": "0.5"}
    expected = {"1a": "9", **{label: (text, "from-code") for label, text in from_code.items()}, "rest": "not-found"}
    assert read(kind, source + "\n## 2\n0.5\n```{r}\nplot(1:3)\n```") == expected


@pytest.mark.parametrize(
    ("program", "is_marked"),
    [("9", True), ("a <- 2 + 7 # heads\nprint(a)", True), ("a <- 9\na + 1", False), ("a = 9; a - n", False)],
)
def test_a_number_that_a_program_only_passes_through_is_no_answer(read, program, is_marked):
    found = read("Rmd", f"1a:\n```{{r}}\n{program}\n```\n1b: 5")
    assert found.get("1a") == ((program, "from-code") if is_marked else None)
    assert found["rest"] == "not-found"


def test_a_power_that_is_stored_in_pieces_is_one_power(read):
    page = "<p>1a: x<sup>1</sup><b><sup>4</sup></b></p><p>1b: x<sub>1</sub><sup>n</sup> <i><sup>+ 1</sup></i></p>"
    assert read("html", page) == {"1a": "x^(14)", "1b": "x_{1}^(n + 1)"}
    hangul = HwpxDocument.new()
    line = hangul.add_paragraph("1a: x")
    for digit, is_bold in (("1", False), ("4", True)):
        line.add_run(digit, char_pr_id_ref=hangul.styles.ensure_run(script="sup", bold=is_bold))
    assert read("hwpx", hangul.to_bytes()) == {"1a": "x^(14)"}


def test_the_copyright_sign_that_word_makes_of_a_label(read):
    found = read("docx", word("© 2027 Samples", "1(a) 9", "1(b) 5", "1© 9/14", "4a: ©"))
    assert found == {"1a": "9", "1b": "5", "1c": "9/14", "4a": "(c)"}


def test_a_label_that_was_typed_in_the_equation_editor(read):
    assert read("docx", converted("1a: 9\n\n$1b:\\ x = 5$", "docx")) == {"1a": "9", "1b": "$x = 5$"}


@pytest.mark.parametrize("kind", ["docx", "txt"])
def test_a_date_on_the_cover_is_no_label(read, kind):
    lines = ["Homework 1", "3 March 2027", "1a: 9", "3: 0.1"]
    assert read(kind, word(*lines) if kind == "docx" else "\n".join(lines)) == {"1a": "9", "3": "0.1"}


@pytest.mark.parametrize(("head", "answer"), [("Question | Answer", "5"), ("Answer | Points", ("5", "may-be-misread"))])
def test_a_tables_head_says_which_column_holds_the_answers(read, head, answer):
    assert read("docx", converted(f"| Item | {head} |\n|--|--|--|\n| 1b | | 5 |", "docx"))["1b"] == answer


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (lambda: word("1a: 9"), "9"),
        (lambda: converted("1a: 9", "odt"), "9"),
        (lambda: hwpx("1a: 9"), "9"),
        (lambda: typeset("1a: 9"), ("9", "from-a-pdf")),
    ],
)
@pytest.mark.parametrize("named", ["pdf", "docx"])
def test_a_document_with_the_wrong_ending_is_read_as_what_it_is(read, make, answer, named):
    assert read(named, make())["1a"] == answer


def with_a_header(kind, header, *lines):
    if kind == "docx":
        runs = "<w:r><w:tab/></w:r>".join(map(run_of, header.split()))
        return with_parts(word(*lines), {"word/header1.xml": f"<w:hdr {WORD}><w:p>{runs}</w:p></w:hdr>"})
    if kind == "odt":
        package = converted("\n\n".join(lines), "odt")
        styles = opened(package).read("styles.xml").decode()
        own = f"<style:header><text:p>{header}</text:p></style:header><style:footer>"
        return with_parts(package, {"styles.xml": styles.replace("<style:footer>", own)})
    hangul = HwpxDocument.open(hwpx(*lines))
    hangul.page.set_header(text=header)
    return hangul.to_bytes()


@pytest.mark.parametrize("kind", ["docx", "odt", "hwpx"])
def test_a_page_header_says_whose_it_is_if_nothing_else_does(issued, kind):
    def work(*lines):
        return read_work(Upload(f"hw.{kind}", with_a_header(kind, f"Student ID: {A}", *lines)), issued)

    assert (work("1a: 9").claims, work("1a: 9").attachment) == ([A], None)
    assert work(f"Student ID: {B}", "1a: 9").claims == [B]


@pytest.mark.parametrize(
    ("rows", "claims"),
    [
        (["과목 | 베이즈 통계", f"학번 | {A}"], [A]),
        (["학과 | 학번", f"통계학과 | {A}"], [A]),
        (["Name | Student ID", f"Sample | {A}"], [A]),
        (["Name | Student ID", f"Sample | {A}", f"Other | {B}"], []),
        (["과목 | 베이즈 통계", f"조원 학번 | {B}"], []),
    ],
)
def test_a_table_on_the_cover_says_whose_it_is(issued, rows, claims):
    table = "\n".join(f"| {row} |" for row in (rows[0], "-|-", *rows[1:]))
    assert read_work(Upload("hw.docx", converted(f"{table}\n\n1a: 9", "docx")), issued).claims == claims


def test_a_short_answer_under_a_pdfs_heading_is_no_piece_of_it(read):
    found = read("pdf", typeset("A line in the usual type.\n== Problem 1\n(a) 9\n== Problem 2\n0.5"))
    assert (found["1a"], found["2"]) == (("9", "from-a-pdf"), ("0.5", "from-a-pdf"))


def test_a_knitted_page(read):
    page = """<html><head><script>var a = "1a: 0"</script><style>.c3{vertical-align:super}</style></head><body>
        <div id="TOC"><a href="#a">1a</a></div><h2>1a</h2><p>2<span class="c3">3</span></p>
        <h2>1b</h2><pre class="r"><code>b &lt;- 2 + 3</code></pre><pre><code>## [1] 5</code></pre>
        <h2>1c</h2><p><span class="math inline">\\(\\frac{9}{14}\\)</span></p><h2>2</h2><p>2<em>3</em>4</p>"""
    assert read("html", page) == {
        "1a": "2^(3)",
        "1b": ("5", "from-code"),
        "1c": r"\(\frac{9}{14}\)",
        "2": ("2*3*4", "may-be-misread"),
        "rest": "not-found",
    }


def test_latexs_sections_with_no_title_are_labelled_by_their_numbers(read):
    found = read("tex", r"\section{} \subsection{} 9 \subsection{} 5 \section{} 0.5")
    in_doubt = {label: (text, "may-be-misread") for label, text in {"1a": "9", "1b": "5", "2": "0.5"}.items()}
    assert found == {**in_doubt, "rest": "not-found"}


def test_latexs_own_labels_and_macros_count_and_no_other_file_is_read(read, tmp_path):
    (tmp_path / "other.tex").write_text("3: 77")
    source = rf"""\documentclass{{article}} \newcommand{{\half}}{{\frac{{1}}{{2}}}} \begin{{document}}
        \begin{{problem}}{{1}} \begin{{enumerate}} \item[(a)] \fbox{{9}} % or 8
        \item[(c)] $\half$ \end{{enumerate}} \end{{problem}}
        \section*{{2}} 50\%

        \input{{{tmp_path.as_posix()}/other.tex}} \end{{document}}"""
    assert read("tex", source) == {
        "1a": ("9", "may-be-misread"),
        "1c": (r"$\frac{1}{2}$", "may-be-misread"),
        "2": ("50%", "beside-a-picture"),
        "rest": "not-found",
    }


@pytest.mark.parametrize("kind", ["docx", "Rmd"])
def test_copied_questions_and_their_options_are_no_answers(read, issued, kind):
    answers, lines = (
        {"1a": "9", "1b": "5", "1c": "9/14", "2": "2/3", "3": "0.1", "4a": "B", "4b": "7", "5": "x = y"},
        [],
    )
    for number, instance in enumerate(issued.instances(issued.directory[A])):
        worded = statement(instance, issued.language)
        lines += [f"{number + 1}\\. {worded.title}", worded.text]
        for item, part in zip(issued.items_of(number), worded.parts, strict=True):
            options = [f"{letter}\\. {text}" for letter, text in zip("ABCDEF", part.choices, strict=False)]
            lines += [f"{item.label} {part.text} (1 point)", *options, answers[item.label]]
    text = "\n\n".join(lines)
    assert read(kind, converted(text, kind) if kind == "docx" else text.replace("\\. ", ". ")) == answers


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("0.643", "0.643"),
        ("2#super[3]", "2^{3}"),
        ("$2^3$", "2^{3}"),
        ("$9/14$", r"\frac{9}{14}"),
        ("$ 9/14 $", r"\frac{9}{14}"),
        ("#box(stroke: 0.4pt, inset: 3pt)[0.643]", "0.643"),
        ("#underline[9]\\ 14", "9\n14"),
        ("2#box(move(dy: -4pt)[3])", None),
        ("2#sub[3]", None),
        ("$2^3$#box(move(dy: -11pt, text(6pt)[2]))", None),
        ("$1 binom(5, 2)$", None),
        ("\\ #h(5em) #underline[9] \\ #h(5em) 4", None),
        ("#strike[2]3", None),
        ("$sqrt(4)$", r"\sqrt{4}"),
        ("$2 sqrt(3^2 + 1) + 5$", r"2\sqrt{3^{2} + 1} + 5"),
        ("$ sqrt(2/3) $", r"\sqrt{\frac{2}{3}}"),
        ("$sqrt(6)/3$", r"\frac{\sqrt{6}}{3}"),
        ("$root(3, 8)$", None),
        ("$2 root(3, 8/27)$", None),
        ("#box[#place(dy: 4pt, line(length: 18pt, stroke: 0.5pt))$sqrt(4)$]", None),
        ("$0.overline(3)$", None),
        ("#box(place[7])3", None),
        ("#text(fill: rgb(0, 0, 0, 0))[3]", None),
    ],
)
def test_a_pdf_gives_what_the_page_shows_or_nothing(read, source, text):
    found = read("pdf", typeset(f'#set page(numbering: "1")\nHomework 1\n\n1a: {source}\n\n1b:'))
    assert (found.get("1a"), found.get("1b")) == (text and (text, "from-a-pdf"), None)
    assert "rest" in found


def test_a_plot_of_many_strokes_is_one_picture(read):
    plot = "#for n in range(2100) { place(dx: n * 0.1pt, line(length: 2pt)) }"
    found = read("pdf", typeset(f"1a: 9\n\n1b:\n\n{plot} #v(3em)\n\n1c: 5"))
    assert found == {"1a": ("9", "from-a-pdf"), "1c": ("5", "from-a-pdf"), "rest": "not-found"}


def test_ink_over_a_pdfs_text_spoils_it(read):
    page = typeset("#set page(height: 200pt, margin: 20pt)\n1a: 9 #v(80pt) 1b: 5")
    found = read("pdf", annotated(page, (0, [30, 165, 60, 185], "")))
    assert found == {"1b": ("5", "from-a-pdf"), "rest": "not-found"}


@pytest.mark.parametrize(
    ("kind", "make", "reason"),
    [
        ("pdf", locked_pdf, "locked-document"),
        ("docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked-document"),
        ("docx", lambda: word("1a: 9")[:-200], "damaged-document"),
        ("hwpx", lambda: b"PK and then nothing", "damaged-document"),
        ("docx", lambda: rb"{\rtf1 1a: 9}", "attachment"),
        ("pdf", photo, "attachment"),
        ("ipynb", lambda: b'{"cells": [', "damaged-document"),
        ("pdf", lambda: typeset("#pagebreak()" * 100), "oversized-document"),
        ("odt", lambda: bytes(50_000_001), "oversized-document"),
    ],
)
def test_what_cannot_be_read_goes_to_a_person_with_the_reason(read, kind, make, reason):
    assert read(kind, make()) == {"rest": reason}
