"""A small class in which every kind of outcome happens to someone."""

from tests.support import Homework, run

PROBLEM = """id: coin
title: {en: A bent coin, ko: 휘어진 동전}
model: p ~ Beta(217, 138); k ~ Binomial(1000, p)
data: k = 612
text:
  en: A coin with the prior $p \\sim \\mathrm{Beta}(217, 138)$ shows 612 heads in 1000 tosses.
  ko: 사전분포가 $p \\sim \\mathrm{Beta}(217, 138)$인 동전을 1000번 던져 앞면이 612번 나왔다.
parts:
  - {ask: posterior(p), text: {en: Find the posterior., ko: 사후분포를 구하라.}, points: 2}
  - ask: mean(p)
    text: {en: Find its mean., ko: 사후 평균을 구하라.}
    solution: {en: It lies between the prior mean and the share of heads., ko: 사전 평균과 앞면의 비율 사이에 있다.}
  - {ask: "interval(p, 0.9)", text: {en: Find a 90% interval., ko: 90% 신용구간을 구하라.}}
  - {ask: derive(p), text: {en: Derive the posterior., ko: 사후분포를 유도하라.}}
  - {manual: true, text: {en: Is the coin fair?, ko: 이 동전은 공정한가?}}
"""
SETTINGS = """seed: a-test-seed
title: {title}
language: {language}
problems: [coin.yaml]
due: 2020-03-14 23:59
timezone: UTC
late_penalty: {{flat: 15%}}
excused: [excused]
"""
SECRETS = ("829", "526", "828", "525", "1355", "0.6118", "0.611", "0.612", "0.58", "0.59", "0.633")  # of the keys
PROOF = """p(p|k) ∝ p^612 (1-p)^388 * p^216 (1-p)^137
∝ p^828 (1-p)^525
p|k ~ Beta(829, 526)"""
ALIGNED = r"""## 풀이
**베이즈 정리**에 의해 사후분포는 $p$에 대하여
\begin{align*}
f(p \mid k) &\propto \binom{1000}{612} p^{612} (1-p)^{388}
    \cdot \frac{p^{216} (1-p)^{137}}{B(217, 138)} \\
  &\propto p^{838} (1-p)^{525}
\end{align*}
이므로 $p \mid k ~ \mathrm{Beta}(839, 526)$이다."""
WRONG_SET_UP = "p(p|k) ∝ p^612 (1-p)^1000 * p^216 (1-p)^137\n∝ p^(612+216) (1-p)^1137\np|k ~ Beta(612+217, 1138)"
RIGHT = {"1a": "Beta(829, 526)", "1b": r"$\frac{829}{1355}$", "1c": "[0.58994, 0.63348]", "1d": PROOF}
WORK = {
    "right": RIGHT,
    "invented": {"1a": "Beta(700, 300)", "1b": "0.7", "1c": "[0.2, 1.3]", "1d": WRONG_SET_UP},
    "mistaken": {"1a": "Beta(605, 750)", "1b": "605/1355", "1d": PROOF.partition("\n")[0]},
    "copied": {"1a": "Beta(217, 138)", "1b": "217/355", "1d": "p|k ~ Beta(217+612, 138+388)"},
    "slips": {"1a": "Beta(829, 500)", "1b": "0.61", "1c": "[0.58994, 0.7]", "1d": PROOF.replace("∝ p^612", "= p^612")},
    "latex": {"1a": r"p \mid k \sim \mathrm{Beta}(839, 526)", "1b": "0.5 or 0.7", "1c": "0.3/@", "1d": ALIGNED},
    "overruled": {
        "1a": "Beta(1, 2)",
        "1b": "1.4",
        "1c": "0.1 or 0.2",
        "1d": ALIGNED,
        "1e": "No: $P(p > 1/2)$ is large.",
    },
    "excused": {"1a": "Beta(700, 300)", "1d": ALIGNED},
}
LATE = {"late": RIGHT | {"1b": "0.61", "1c": "[0.1, 0.2]"}}
OVERRIDES = [("1a", "2", ""), ("1b", "0.5", ""), ("1c", "0", ""), ("1d", "4", ""), ("1e", "0.5", "Say how large.")]


def marked_class(root, language="en"):
    root.mkdir()
    title = {"en": "Sample homework", "ko": "예시 과제"}[language]
    (root / "coin.yaml").write_text(PROBLEM, "utf-8")
    (root / "assignment.yaml").write_text(SETTINGS.format(title=title, language=language), "utf-8")
    hw = Homework(root)
    names = enumerate([*WORK, *LATE, "missing"], 1)
    hw.enrol([[name, f"Sample Student {number}", f"{name}@example.com"] for number, name in names])
    hw.grade(WORK)
    hw.grade(LATE, "--submitted", "2020-03-15 09:00", name="late.csv")
    for item, points, note in OVERRIDES:
        run("override", root, "overruled", item, points, "--note", note)
    return hw
