id: normal-mean
title: {en: Estimating a Normal mean, ko: 정규분포 평균의 추정}
params:
  m: 40..60 step 5
  v: [4, 9, 16]
  size: 3..8
  average: m + 3..m + 12
model: mu ~ Normal(m, v); y[i] ~ Normal(mu, 25)
data: "y = {n: size, mean: average}"
text:
  en: >-
    Measurements are Normal with mean $\mu$ and variance 25, and your prior is $\mu \sim \mathcal{N}({{ m }}, {{ v }})$.
    The mean of {{ size }} measurements is {{ average }}.
  ko: >-
    측정값은 평균이 $\mu$이고 분산이 25인 정규분포를 따르며, 사전분포는 $\mu \sim \mathcal{N}({{ m }}, {{ v }})$이다.
    {{ size }}번 측정한 값의 평균은 {{ average }}이다.
parts:
  - ask: posterior(mu)
    text: {en: Find the posterior of $\mu$., ko: $\mu$의 사후분포를 구하시오.}
  - ask: interval(mu, 0.95)
    text: {en: Find a 95% credible interval with equal tails., ko: 양쪽 꼬리 확률이 같은 95% 신용구간을 구하시오.}
