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
  - text:
      en: >-
        A robot arm picks up an object with probability $p$, independently at each attempt. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. It succeeds in {{ successes }} of {{ n }} attempts.
      ko: >-
        로봇 팔은 매번 독립적으로 확률 $p$로 물체를 집는 데 성공한다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        {{ n }}번 시도하여 {{ successes }}번 성공하였다.
parts:
  - ask: mle(p)
    text: {en: Find the maximum likelihood estimate (MLE) of $p$., ko: $p$의 최대우도 추정값(MLE)을 구하시오.}
  - ask: mode(p)
    text: {en: Find the maximum a posteriori (MAP) estimate of $p$., ko: $p$의 최대 사후(MAP) 추정값을 구하시오.}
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
      en: >-
        The MAP estimate maximises the log likelihood plus the log prior. The density of $\mathrm{Beta}(1, 1)$ is constant,
        so adding its logarithm does not move the maximum.
      ko: >-
        MAP 추정값은 로그 가능도와 로그 사전밀도의 합을 최대로 한다. $\mathrm{Beta}(1, 1)$의 밀도는 상수이므로
        그 로그를 더해도 최대점이 달라지지 않는다.
