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
    counted: {en: the number of supporters in the sample, ko: 표본에서 찬성한 시민의 수}
  - text:
      en: >-
        A model labels an image correctly with probability $p$. Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        Consider two possible random samples. In the small one, it is right on {{ successes }} of {{ n }} images;
        in the large one, on {{ many }} of {{ big }}.
      ko: >-
        어떤 모형이 사진을 옳게 분류할 확률 $p$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다. 임의표본을 뽑은 두 경우를 비교하자.
        작은 표본에서는 {{ n }}장 가운데 {{ successes }}장을, 큰 표본에서는 {{ big }}장 가운데 {{ many }}장을 맞혔다.
    counted: {en: the number of images in the sample that it labels correctly, ko: 표본에서 옳게 분류한 사진의 수}
names:
  k: "{{ counted }}"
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
    solution:
      en: >-
        Both samples have the proportion {{ successes / n }}, but the large one brings the posterior mean much nearer to
        it.
      ko: 두 표본의 표본비율은 똑같이 {{ successes / n }}이지만, 큰 표본에서는 사후 평균이 이 값에 훨씬 가깝다.
  - key: (a + b)/(a + b + big)
    text:
      en: >-
        For the large sample, the posterior mean is a weighted average of the prior mean and the sample proportion,
        with weights that sum to 1. Find the weight of the prior mean.
      ko: >-
        큰 표본의 사후 평균은 사전 평균과 표본비율의 가중평균이다(가중치의 합은 1). 사전 평균에 붙는 가중치를 구하시오.
    solution:
      en: >-
        With a $\mathrm{Beta}(\alpha, \beta)$ prior and $k$ successes in $n$ trials, the posterior mean is
        $(\alpha + k)/(\alpha + \beta + n)$. Split it into two fractions. Then multiply and divide the first by
        $\alpha + \beta$, and the second by $n$:
        $$\frac{\alpha + \beta}{\alpha + \beta + n} \cdot \frac{\alpha}{\alpha + \beta} + \frac{n}{\alpha + \beta + n} \cdot \frac{k}{n}.$$
        Here $\alpha/(\alpha + \beta)$ is the prior mean and $k/n$ is the sample proportion. So the weight of the prior
        mean is
        $$\frac{\alpha + \beta}{\alpha + \beta + n} = \frac{ {{ a }} + {{ b }} }{ {{ a }} + {{ b }} + {{ big }} } = \frac{ {{ a + b }} }{ {{ a + b + big }} }.$$
        In the small sample it was ${{ a + b }}/{{ a + b + n }}$. The prior counts as {{ a + b }} trials, so it fades as
        $n$ grows.
      ko: >-
        사전분포가 $\mathrm{Beta}(\alpha, \beta)$이고 $n$번 가운데 $k$번 성공하면 사후 평균은
        $(\alpha + k)/(\alpha + \beta + n)$이다. 이를 두 분수로 나눈 뒤, 첫째 분수의 분자와 분모에는 $\alpha + \beta$를,
        둘째에는 $n$을 곱한다.
        $$\frac{\alpha + \beta}{\alpha + \beta + n} \cdot \frac{\alpha}{\alpha + \beta} + \frac{n}{\alpha + \beta + n} \cdot \frac{k}{n}$$
        여기서 $\alpha/(\alpha + \beta)$는 사전 평균, $k/n$는 표본비율이다. 따라서 사전 평균의 가중치는 다음과 같다.
        $$\frac{\alpha + \beta}{\alpha + \beta + n} = \frac{ {{ a }} + {{ b }} }{ {{ a }} + {{ b }} + {{ big }} } = \frac{ {{ a + b }} }{ {{ a + b + big }} }$$
        작은 표본에서는 이 가중치가 ${{ a + b }}/{{ a + b + n }}$이다. 사전분포는 시행 {{ a + b }}번만큼의 무게를
        가지므로 $n$이 커질수록 영향이 줄어든다.
