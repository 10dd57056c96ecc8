"""With scripts off and at 375 px, no formula is cut short or wraps without a sign."""

import pytest

from tests.support import run

# What is wrong with each formula on the page, and how many there are.
FAULTS = """
const faults = [], formulas = [...document.querySelectorAll("math")];
for (const math of formulas) {
  const box = math.getBoundingClientRect(), frame = math.closest(".scrolls");
  const block = frame ?? math.closest("p, div, li, td, th");
  const hasNotice = frame && parseFloat(getComputedStyle(frame.firstChild, "::after").paddingBottom) > 10;
  const drawn = Math.max(box.right, ...[...math.children].map((child) => child.getBoundingClientRect().right));
  if (drawn > block.getBoundingClientRect().right + 2 && !hasNotice) faults.push(`cut: ${math.textContent}`);
  if (math.getClientRects().length > 1) faults.push(`wrapped anywhere: ${math.textContent}`);
}
for (const element of document.querySelectorAll("msub, msup, mfrac, mover, munder, mroot")) {
  if (element.children.length !== 2) faults.push(`malformed: ${element.outerHTML}`);
}
for (const whole of document.querySelectorAll(".equation, .formula")) {
  const [first, ...rest] = whole.querySelectorAll("math");
  let before = first;
  for (const piece of rest) {
    const box = piece.getBoundingClientRect(), last = before.getBoundingClientRect();
    const start = [...piece.children].find((child) => child.getClientRects().length);
    const isJoined = start.matches("mo, mtext, :has(> mo)") || before.textContent.match(/[,;]$/)
      || before.lastChild.matches("mspace[width]");
    const isIndented = box.left > first.getBoundingClientRect().left + 8;
    if (box.left < last.right - 2 && !(isJoined && isIndented)) faults.push(`no sign: ${piece.textContent}`);
    before = piece;
  }
}
return [faults, formulas.length];
"""
NOTICES = """[...document.querySelectorAll(".scrolls > *")].map(
  (content) => parseFloat(getComputedStyle(content, "::after").paddingBottom) > 10)"""
SUM = " + ".join(["0.1234"] * 6)
WIDE = rf"""id: wide
text: |
  Short: $\frac{{1}}{{2}}$. Long: $x = {SUM} = {SUM}$.

  $$\frac{{{SUM}}}{{2}}$$

  $$\frac{{{SUM} + {SUM}}}{{2}}$$

  {"| 123456 " * 12}|
  {"|---" * 12}|
  {"| $x_1$ " * 12}|
parts:
  - {{key: 2, text: Double one.}}
"""


def opened(browser, path, width=375):
    """With every solution unfolded, and laid out in the page's own font, which is loaded only when it is needed."""
    page = browser.open(path, width=width, scripts=False)
    page.run("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
    page.wait_for(lambda: page.evaluate("document.body.offsetHeight && [...document.fonts][0].status") == "loaded")
    return page


@pytest.fixture(scope="module", params=["en", "ko"])
def bank(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("bank") / "bank.html"
    run("problems", "--lang", request.param, "--out", path)
    return path


def test_every_solution_of_the_bank_fits(bank, browser):
    page = opened(browser, bank)
    faults, count = page.run(FAULTS)
    assert faults == [] and count > 1000
    assert page.fits_its_width
    assert page.count("code.latex") == 0


def test_a_table_of_values_does_not_look_like_a_fraction(tmp_path, browser):
    table = r"$\begin{array}{cc} A & B \\ \hline 0.2 & 0.8 \end{array}$"
    (tmp_path / "table.yaml").write_text(WIDE.replace("Short:", table))
    run("preview", tmp_path / "table.yaml", "--out", tmp_path / "table.html")
    cell = "getComputedStyle(document.querySelector('mtable:has(.rule-above) mtd'))"
    assert opened(browser, tmp_path / "table.html").evaluate(f"{cell}.borderRightStyle") == "solid"


def test_what_is_too_wide_shrinks_and_then_scrolls_with_a_notice(tmp_path, browser):
    (tmp_path / "wide.yaml").write_text(WIDE)
    run("preview", tmp_path / "wide.yaml", "--out", tmp_path / "wide.html")
    page = opened(browser, tmp_path / "wide.html")
    assert page.run(FAULTS)[0] == []
    assert page.fits_its_width
    assert page.evaluate(NOTICES) == [False, True, True]
    assert opened(browser, tmp_path / "wide.html", 1100).evaluate(NOTICES)[:2] == [False, False]
