"""Cut an HTML page down to what a reader sees, in the tags that pandoc knows."""

import re
from typing import Any

from grader.documents.signs import LOST, OUT_OF_PLACE, UNREAD, UNSURE

_UNSEEN = (
    "//head | //script | //style | //nav | //button | //template | //noscript | //*[@hidden or @id='TOC']"
    " | //*[contains(translate(@style, ' ', ''), 'display:none')]"
)
# Of exported notebooks and knitted pages: prompts, links to headings, and what a formula is drawn with.
_TRAPPINGS = {
    "prompt", "jp-InputPrompt", "jp-OutputPrompt", "anchor-link", "header-section-number", "date",
    "MathJax_Preview", "katex-html", "cell-output-stderr", "output_stderr",
}  # fmt: skip
_OUTPUTS = {"output_area", "jp-OutputArea-output", "cell-output"}
_PROGRAMS = {"input_area", "jp-CodeMirrorEditor", "highlight"}
_STYLES = {
    r"vertical-align:\s*super": "sup",
    r"vertical-align:\s*sub": "sub",
    r"decoration[\w-]*:[^;]*line-through": "s",
}
_RULE_OF_A_CLASS = re.compile(r"(?:^|(?<=\}))\s*(?:span)?\.([\w-]{1,40})\s*\{([^{}]*)\}")


def _replace(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _keep_formulas(root: Any) -> None:
    """A page that was saved from a browser has each formula several times: drawn, as MathML, and as LaTeX."""
    for script in root.xpath("//script[starts-with(@type, 'math/tex')]"):
        for drawn in root.xpath("//*[@id=$frame]", frame=f"{script.get('id')}-Frame"):
            drawn.drop_tree()
        _replace(script, f" ${script.text or ''}$ ")
    for drawn in list(root.iter("mjx-container")):
        formulas = list(drawn.iter("math"))[:1]
        _replace(drawn, "" if formulas else LOST)
        drawn.extend(formulas)
    for picture in root.xpath("//img[@data-equation-content]"):
        _replace(picture, f" ${picture.get('data-equation-content')}$ ")


def _apply_styles(root: Any) -> None:
    """Google Docs and Word make a power, or strike text out, with a style."""
    rules = dict(_RULE_OF_A_CLASS.findall("".join(root.xpath("//style/text()"))))
    for element in list(root.iter("span")):
        style = ";".join([element.get("style", ""), *(rules.get(name, "") for name in element.classes)])
        element.tag = next((tag for look, tag in _STYLES.items() if re.search(look, style)), "span")


def _simplify(element: Any) -> None:
    classes = set(element.classes)
    if classes & _TRAPPINGS:
        element.drop_tree()
    elif classes & _OUTPUTS:
        element.set("class", "output")
    elif classes & _PROGRAMS:
        for program in element.iter("pre"):
            program.set("class", "code")
    elif element.tag in ("img", "svg", "canvas", "iframe", "object", "embed", "video", "input", "textarea"):
        _replace(element, UNREAD)
    elif element.tag in ("main", "header"):  # pandoc would read nothing but the one, and pass over the other
        element.tag = "div"
        element.attrib.clear()
    elif element.tag == "li" and element.get("value"):
        element.text = (element.text or "") + OUT_OF_PLACE
    elif element.tag in ("em", "strong") and _stands_in_a_product(element):
        element.text, element.tail = f"*{element.text or ''}", f"*{UNSURE}{element.tail}"


def _stands_in_a_product(emphasis: Any) -> bool:
    """Markdown makes `2*3*4` into 2<em>3</em>4."""
    previous = emphasis.getprevious()
    before = (emphasis.getparent().text if previous is None else previous.tail) or ""
    return bool(re.search(r"[A-Za-z\d)]$", before) and re.match(r"[A-Za-z\d(]", emphasis.tail or ""))


def prepared_page(page: str) -> str:
    from lxml import etree, html

    root = html.document_fromstring(page.encode(), parser=html.HTMLParser(encoding="utf-8", huge_tree=True))
    _keep_formulas(root)
    _apply_styles(root)
    for element in root.xpath(_UNSEEN):
        element.drop_tree()
    for element in list(root.iter(etree.Element)):
        if element.getparent() is not None:
            _simplify(element)
    return str(html.tostring(root, encoding="unicode"))
