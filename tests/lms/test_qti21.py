import pytest
from lxml import etree

from tests.support import Homework, read_zip

SIXTEENTHS = """
id: sixteenths
title: Sixteenths
text: A sample problem.
parts:
  - {text: Find five sixteenths., key: 5/16, tolerance: exact}
  - {text: Find nothing., key: "0", tolerance: {rel: 0.01}}
  - {text: Find a third., key: 1/3}
"""


def item(tmp_path, problem):
    hw = Homework(tmp_path / "hw")
    hw.root.mkdir()
    (hw.root / "sixteenths.yaml").write_text(SIXTEENTHS, "utf-8")
    hw.settle(f"seed: s\nproblems: [{problem}]")
    entries = read_zip(hw.export("qti21", "qti.zip", "--variants", 1)[0])
    return hw, next(etree.fromstring(content) for name, content in entries.items() if name.startswith("q1"))


@pytest.mark.parametrize(
    ("problem", "modes"), [("beta-update", ["exact", "exact", "absolute"]), ("sixteenths.yaml", ["exact", "absolute"])]
)
def test_no_tolerance_is_zero(tmp_path, problem, modes):
    comparisons = item(tmp_path, problem)[1].findall(".//{*}equal")
    assert [node.get("toleranceMode") for node in comparisons] == modes
    assert all(float(node.get("tolerance", 1)) > 0 for node in comparisons)


def test_each_option_has_its_own_identifier_and_the_keys_use_them(tmp_path):
    hw, root = item(tmp_path, "frequentist-against-bayesian")
    options = root.findall(".//{*}simpleChoice")
    letters = {node.get("identifier"): node.text[0] for node in options}
    assert len(letters) == len(options)
    [question] = hw.issued["questions"]
    keys = [letters[node.text] for node in root.findall(".//{*}correctResponse/{*}value")]
    assert keys == question["variants"][question["pool"][0]]["keys"]


def test_a_box_for_decimals_says_so_and_is_not_used_for_an_exact_fraction(tmp_path):
    _, root = item(tmp_path, "sixteenths.yaml")
    assert [node.get("baseType") for node in root.findall("{*}responseDeclaration")] == ["string", "float", "float"]
    assert "as a decimal" in "".join(root.find("{*}itemBody").itertext())
