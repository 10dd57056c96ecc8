id: posterior-quantiles
title: {en: Quantiles after no failures, ko: 실패가 없었을 때의 분위수}
topics: [decisions, credible-interval]
params: {b: 3..15, n: 10..40, cost: [3, 4, 9]}
model: p ~ Beta(1, b); k ~ Binomial(n, p)
data: k = 0
stories:
  - setting:
      en: Each weld from a new robot leaks with probability $p$, independently. You test {{ n }} welds, and none leaks.
      ko: 새 로봇이 용접한 이음매는 서로 독립적으로 확률 $p$로 샌다. 이음매 {{ n }}곳을 시험하였는데 새는 곳이 없었다.
    counted: {en: the number of welds that leak, ko: 새는 이음매의 수}
  - setting:
      en: Each start of a standby generator fails with probability $p$, independently. You start it {{ n }} times, and it never fails.
      ko: 비상 발전기의 시동은 매번 독립적으로 확률 $p$로 실패한다. 시동을 {{ n }}번 걸었는데 한 번도 실패하지 않았다.
    counted: {en: the number of failed starts, ko: 시동에 실패한 횟수}
text:
  en: >-
    {{ setting }} Your prior is $p \sim \mathrm{Beta}(1, {{ b }})$.
    A $\mathrm{Beta}(1, \beta)$ has the distribution function $F(p) = 1 - (1 - p)^\beta$. You will need a calculator.
  ko: >-
    {{ setting }} 사전분포는 $p \sim \mathrm{Beta}(1, {{ b }})$이다.
    $\mathrm{Beta}(1, \beta)$의 누적분포함수는 $F(p) = 1 - (1 - p)^\beta$이다. 계산기가 필요하다.
names:
  k: "{{ counted }}"
parts:
  - ask: posterior(p)
    text: {en: Find the posterior distribution of $p$., ko: $p$의 사후분포를 구하시오.}
  - ask: median(p)
    text:
      en: Find the posterior median of $p$, which is the best estimate under absolute error.
      ko: 절대오차 손실에서 최적인 추정값, 곧 $p$의 사후 중앙값을 구하시오.
  - ask: quantile(p, 0.95)
    text:
      en: Find the value that $p$ lies below with posterior probability 0.95.
      ko: $p$가 그보다 작을 사후확률이 0.95인 값을 구하시오.
    solution:
      en: >-
        Seeing no failure does not show that $p = 0$. It gives an upper bound, which more trials without a failure would
        lower.
      ko: 실패를 보지 못했다고 $p = 0$인 것은 아니다. 얻는 것은 $p$의 상한이고, 실패 없는 시행이 늘수록 이 상한은 낮아진다.
  - ask: quantile(p, cost/(cost + 1))
    text:
      en: An estimate that is too low costs {{ cost }} times as much, per unit of error, as one that is too high. Find the estimate with the least posterior expected loss.
      ko: 오차의 크기가 같을 때 과소추정의 손실이 과대추정의 {{ cost }}배이다. 사후 기대손실이 가장 작은 추정값을 구하시오.
    approach:
      en: >-
        Let $F$ be the posterior's distribution function, and raise an estimate $q$ a little. With probability $F(q)$ it
        was already too high, and the loss grows at the rate 1. With probability $1 - F(q)$ it was too low, and the loss
        falls at the rate {{ cost }}. The best estimate is where these balance:
        $$F(q) = {{ cost }}(1 - F(q)) \Rightarrow F(q) = \frac{ {{ cost }} }{ {{ cost + 1 }} } = {{ cost / (cost + 1) }}.$$
      ko: >-
        사후분포의 누적분포함수를 $F$라 하고, 추정값 $q$를 조금 올려 보자. 확률 $F(q)$로는 이미 과대추정이어서 손실이
        올린 만큼 늘고, 확률 $1 - F(q)$로는 과소추정이어서 손실이 그 {{ cost }}배만큼 줄어든다. 둘이 균형을 이루는 곳이
        최적의 추정값이다.
        $$F(q) = {{ cost }}(1 - F(q)) \Rightarrow F(q) = \frac{ {{ cost }} }{ {{ cost + 1 }} } = {{ cost / (cost + 1) }}$$
