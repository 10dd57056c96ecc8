id: prior-fades
title: {en: How the prior fades, ko: 데이터가 늘 때 사전분포의 영향}
topics: [beta-binomial]
params:
  a: 2..9
  b: 2..9
  n: [5, 10]
  successes: 1..n-1
  times: [10, 20]
  big: times*n
  many: times*successes
where: [abs(successes/n - a/(a + b)) >= 0.2]
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = successes
stories:
  - text:
      en: >-
        A proportion $p$ of a city's residents support a new tram line. Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        Consider two possible random samples. In the small one, support comes from {{ successes }} of {{ n }} residents;
        in the large one, from {{ many }} of {{ big }}.
      ko: >-
        새 전차 노선에 찬성하는 시민의 비율 $p$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다. 임의표본을 뽑은 두 경우를 비교하자.
        작은 표본에서는 {{ n }}명 가운데 {{ successes }}명이, 큰 표본에서는 {{ big }}명 가운데 {{ many }}명이 찬성하였다.
  - text:
      en: >-
        A model labels an image correctly with probability $p$. Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        Consider two possible random samples. In the small one, it is right on {{ successes }} of {{ n }} images;
        in the large one, on {{ many }} of {{ big }}.
      ko: >-
        어떤 모형이 사진을 옳게 분류할 확률 $p$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다. 임의표본을 뽑은 두 경우를 비교하자.
        작은 표본에서는 {{ n }}장 가운데 {{ successes }}장을, 큰 표본에서는 {{ big }}장 가운데 {{ many }}장을 맞혔다.
parts:
  - ask: mean(p)
    text:
      en: Find the posterior mean of $p$ given the small sample alone.
      ko: 작은 표본만 보았을 때 $p$의 사후 평균을 구하시오.
  - ask: mean(p)
    model: p ~ Beta(a, b); k ~ Binomial(big, p)
    data: k = many
    allow_mistakes: [mode-for-mean, exponent-for-parameter]
    text:
      en: Find the posterior mean of $p$ given the large sample alone.
      ko: 큰 표본만 보았을 때 $p$의 사후 평균을 구하시오.
  - key: (a + b)/(a + b + big)
    text:
      en: >-
        For the large sample, the posterior mean is a weighted average of the prior mean and the sample proportion,
        with weights that sum to 1. Find the weight of the prior mean.
      ko: >-
        큰 표본의 사후 평균은 사전 평균과 표본비율의 가중평균이다(가중치의 합은 1). 사전 평균에 붙는 가중치를 구하시오.
    solution:
      en: >-
        With $k$ successes in $n$ trials,
        $$\frac{\alpha + k}{\alpha + \beta + n} = \frac{\alpha + \beta}{\alpha + \beta + n} \cdot \frac{\alpha}{\alpha + \beta} + \frac{n}{\alpha + \beta + n} \cdot \frac{k}{n}.$$
        The prior's weight falls from ${{ a + b }}/{{ a + b + n }}$ in the small sample to ${{ a + b }}/{{ a + b + big }}$ in the large one.
        As $n$ grows it tends to 0, and the posterior mean approaches the MLE.
      ko: >-
        $n$번 가운데 $k$번 성공하였을 때 사후 평균은 다음과 같다.
        $$\frac{\alpha + k}{\alpha + \beta + n} = \frac{\alpha + \beta}{\alpha + \beta + n} \cdot \frac{\alpha}{\alpha + \beta} + \frac{n}{\alpha + \beta + n} \cdot \frac{k}{n}$$
        사전 평균의 가중치는 작은 표본에서 ${{ a + b }}/{{ a + b + n }}$이고, 큰 표본에서는 ${{ a + b }}/{{ a + b + big }}$이다.
        $n$이 커질수록 이 가중치는 0으로 가고 사후 평균은 MLE에 가까워진다.
