id: map-against-mle
aliases: ["definition-10.5"]
title: {en: MAP against MLE, ko: MAP와 MLE의 비교}
topics: [beta-binomial, map]
params: {a: 2..8, b: 2..8, n: [5, 8, 10, 12, 15, 16, 20], successes: 1..n-1}
where: [successes*(a + b - 2) != n*(a - 1)]
textbook: {a: 2, b: 2, n: 10, successes: 7}
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = successes
stories:
  - text:
      en: >-
        An archer hits the target with probability $p$, independently for each arrow. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. The archer shoots {{ n }} arrows and hits with {{ successes }} of them.
      ko: >-
        어느 궁수의 화살은 매번 독립적으로 확률 $p$로 과녁에 맞는다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        이 궁수가 화살 {{ n }}발을 쏘아 {{ successes }}발을 맞혔다.
    counted: {en: the number of hits, ko: 과녁에 맞은 화살의 수}
  - text:
      en: >-
        A robot arm picks up an object with probability $p$, independently at each attempt. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. It succeeds in {{ successes }} of {{ n }} attempts.
      ko: >-
        로봇 팔은 매번 독립적으로 확률 $p$로 물체를 집는 데 성공한다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        {{ n }}번 시도하여 {{ successes }}번 성공하였다.
    counted: {en: the number of successful attempts, ko: 물체를 집는 데 성공한 횟수}
names:
  k: "{{ counted }}"
parts:
  - ask: mle(p)
    text: {en: Find the maximum likelihood estimate (MLE) of $p$., ko: $p$의 최대우도 추정값(MLE)을 구하시오.}
  - ask: mode(p)
    text: {en: Find the maximum a posteriori (MAP) estimate of $p$., ko: $p$의 최대 사후(MAP) 추정값을 구하시오.}
    solution:
      en: The prior pulls the estimate away from the MLE, towards its own mode, ${{ a - 1 }}/{{ a + b - 2 }}$.
      ko: 사전분포가 추정값을 MLE에서 자신의 최빈값 ${{ a - 1 }}/{{ a + b - 2 }}$ 쪽으로 끌어당긴다.
  - text:
      en: Under which prior would the two estimates agree, whatever the data?
      ko: 데이터가 무엇이든 두 추정값이 일치하게 되는 사전분포를 고르시오.
    choices:
      - text: $\mathrm{Beta}(1, 1)$
        correct: true
      - text: $\mathrm{Beta}(2, 2)$
      - text: $\mathrm{Beta}(1/2, 1/2)$
      - text: $\mathrm{Beta}(1, 2)$
    solution:
      en: |-
        With $k$ successes in $n$ trials, the MLE is $k/n$. Under a $\mathrm{Beta}(\alpha, \beta)$ prior, the MAP
        estimate is
        $$\frac{k + \alpha - 1}{n + \alpha + \beta - 2}.$$
        These agree for all data only if $\alpha = \beta = 1$. That prior is flat, so multiplying by it does not move the
        likelihood's peak.

        Being symmetric is not enough. $\mathrm{Beta}(2, 2)$ gives $(k + 1)/(n + 2)$, which pulls towards one half, and
        $\mathrm{Beta}(1/2, 1/2)$ pushes away from it. $\mathrm{Beta}(1, 2)$ gives $k/(n + 1)$, which pulls towards 0.
      ko: |-
        $n$번 가운데 $k$번 성공하면 MLE는 $k/n$이다. 사전분포가 $\mathrm{Beta}(\alpha, \beta)$일 때 MAP 추정값은 다음과
        같다.
        $$\frac{k + \alpha - 1}{n + \alpha + \beta - 2}$$
        어떤 데이터에서나 둘이 같으려면 $\alpha = \beta = 1$이어야 한다. 이 사전밀도는 상수이므로 가능도에 곱해도 가장
        높은 곳이 달라지지 않는다.

        대칭인 것만으로는 부족하다. $\mathrm{Beta}(2, 2)$는 추정값을 $(k + 1)/(n + 2)$로 만들어 0.5 쪽으로 당기고,
        $\mathrm{Beta}(1/2, 1/2)$은 0.5에서 밀어낸다. $\mathrm{Beta}(1, 2)$는 $k/(n + 1)$로 만들어 0 쪽으로 당긴다.
