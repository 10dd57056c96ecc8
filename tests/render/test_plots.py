"""What a plot draws, and which answers it marks."""

import re

import numpy as np
import pytest
from lxml import etree, html

from grader import solve
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.render.plot.chart import chart_of
from grader.render.plot.drawing import LEFT, RIGHT, as_svg
from tests.support import ROSTER, A, Homework, run

RATE = """id: rate
model: lambda ~ Gamma(3, 2); y ~ Poisson(lambda); z ~ Poisson(lambda)
data: y = [1, 4]
text: A rate.
parts:
  - {ask: mean(lambda), text: Its mean.}
  - {ask: mode(lambda), text: Its mode.}
  - {ask: "interval(lambda, 0.9)", text: An interval.}
  - {ask: mean(1/lambda), text: The mean wait.}
  - {ask: mean(z), text: The next count.}
  - {ask: sd(lambda), text: Its spread.}
"""


def chart(model, data, name):
    return chart_of(Inference(read_model(model, data)), name)


@pytest.mark.parametrize("largest", [35, 45])
def test_the_likelihood_is_zero_just_where_the_data_is_impossible(largest):
    drawn = chart("t ~ Pareto(3, 40); y ~ Uniform(0, t)", f"y = [3, {largest}]", "t")
    assert drawn.places[0] < min(largest, 40)
    assert np.array_equal(drawn.series["likelihood"] > 0, drawn.places >= largest)
    assert np.array_equal(drawn.series["posterior"] > 0, drawn.places >= max(largest, 40))


def test_a_heavy_tail_does_not_squeeze_the_posterior():
    drawn = chart("v ~ InverseGamma(1, 1); y ~ Normal(0, v)", "y = [1, 2]", "v")
    heights = drawn.series["posterior"]
    assert np.ptp(drawn.places[heights > heights.max() / 10]) > np.ptp(drawn.places) / 5


def test_no_number_on_the_axis_is_cut_short():
    svg = etree.fromstring(
        as_svg(chart("N ~ DiscreteUniform(1, 1000); y ~ DiscreteUniform(1, N)", "y = 60", "N"), "en")
    )
    assert [text for text in svg.itertext() if text.endswith("00")] == ["200", "400", "600", "800"]


@pytest.mark.parametrize("kinds", [["prior", "posterior"], ["prior", "likelihood", "posterior"]])
def test_bars_are_centred_and_in_the_readers_words(kinds):
    drawn = chart("H ~ Discrete(ill: 0.1, well: 0.9); T ~ Bernoulli({ill: 0.9, well: 0.2}[H])", "T = 1", "H")
    for kind in drawn.series.keys() - set(kinds):
        del drawn.series[kind]
    svg = as_svg(drawn, "ko", label={"ill": "질병 <있음>", "well": "건강"}.__getitem__)
    bars = [(int(x), int(width)) for x, width in re.findall(r"M(\d+) \d+V\d+h(\d+)", svg)]
    assert len(bars) == 2 * len(kinds)
    assert abs(min(bars)[0] + sum(max(bars)) - LEFT - RIGHT) <= 4
    assert {"질병 <있음>", "건강", "사후분포"} <= set(etree.fromstring(svg).itertext())


def test_only_values_of_the_parameter_are_marked_each_with_its_item_and_whose_it_is(tmp_path):
    root = tmp_path / "hw"
    root.mkdir()
    (root / "rate.yaml").write_text(RATE)
    (root / "assignment.yaml").write_text("seed: a-test-seed\nproblems: [rate.yaml]\n")
    hw = Homework(root)
    hw.enrol(ROSTER[:1])
    hw.grade({A: {"1a": "2", "1b": "175", "1c": "[1, 3]", "1d": "1.1", "1e": "2.2", "1f": "1.3"}})
    run("release", root)
    (plot,) = html.fromstring(hw.page(A)).find_class("plot")
    assert {text.text for text in plot.iter("text") if ":" in text.text} == {
        "1a yours, right: 2",
        "1b right answer: 1.75",
        "1b your answer: 175 →",
        "1c right answer: [0.9952, 3.287]",
        "1c your answer: [1, 3]",
    }
    assert len(plot.find_class("band")) == 1
    assert len(html.tostring(plot)) < 4000


def test_a_prediction_from_several_unknowns_gets_no_plot_of_one_of_them(tmp_path):
    hw = Homework.issue(tmp_path / "hw", "--problems", "t-predictive", roster=ROSTER[:1])
    hw.grade({A: hw.key[A]})
    run("release", hw.root)
    assert "Worked solution" in hw.page(A) and 'class="plot"' not in hw.page(A)


@pytest.mark.parametrize(("form", "start"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_a_plot_is_saved_in_each_format(tmp_path, form, start):
    solve("p ~ Beta(1/2, 1/2); k ~ Binomial(4, p)", "k = 0", lang="ko").plot(tmp_path / f"plot.{form}")
    assert (tmp_path / f"plot.{form}").read_bytes().startswith(start)
