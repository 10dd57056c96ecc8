"""Prior, likelihood and posterior in one picture: `chart` works out what to show, and `drawing` makes it an SVG."""

from grader.bayes.inference import Inference
from grader.render.plot.chart import chart_of
from grader.render.plot.drawing import as_svg
from grader.resources import TEMPLATES

FORMATS = ("png", "svg", "pdf")
_DOCUMENT = b"""#set document(date: none)
#set page(width: auto, height: auto, margin: 8pt)
#image(bytes(sys.inputs.picture), format: "svg", width: 12cm)"""


def plot(inference: Inference, name: str, language: str, form: str) -> bytes:
    """A file that shows the parameter behind `name`. Raises NoAnswer if symbols are left."""
    import typst

    picture = as_svg(chart_of(inference, name), language)
    if form == "svg":
        return picture.encode()
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[str(TEMPLATES / "fonts")])
    compiler = typst.Compiler(_DOCUMENT, font_paths=fonts, sys_inputs={"picture": picture})
    file = compiler.compile(format="png" if form == "png" else "pdf", ppi=200)
    assert isinstance(file, bytes)  # it has one page
    return file
