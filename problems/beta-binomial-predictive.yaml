id: beta-binomial-predictive
title: {en: The beta-binomial predictive, ko: 베타–이항 예측분포}
topics: [predictive, beta-binomial]
params: {a: 1..4, b: 1..4, n: 6..15, successes: 2..n-2, more: 4..8}
where: [abs(successes/n - 1/2) > 0.1, abs(successes/n - a/(a + b)) > 0.15]
model: p ~ Beta(a, b); k ~ Binomial(n, p); z ~ Binomial(more, p)
data: k = successes
stories:
  - setting:
      en: Each visitor to a stall buys something with probability $p$, independently. Of the first {{ n }} visitors, {{ successes }} buy.
      ko: 가판대에 들른 손님은 서로 독립적으로 확률 $p$로 물건을 산다. 처음 {{ n }}명 가운데 {{ successes }}명이 물건을 샀다.
    future: {en: "the number of buyers among the next {{ more }} visitors", ko: "다음 손님 {{ more }}명 가운데 물건을 사는 사람의 수"}
    counted: {en: "the number of buyers among the first {{ n }} visitors", ko: "처음 {{ n }}명 가운데 물건을 산 사람의 수"}
  - setting:
      en: Each egg in an incubator hatches with probability $p$, independently. Of the first {{ n }} eggs, {{ successes }} hatch.
      ko: 부화기에 넣은 알은 서로 독립적으로 확률 $p$로 부화한다. 처음 {{ n }}개 가운데 {{ successes }}개가 부화하였다.
    future: {en: "the number that hatch among the next {{ more }} eggs", ko: "다음 알 {{ more }}개 가운데 부화하는 알의 수"}
    counted: {en: "the number that hatched among the first {{ n }} eggs", ko: "처음 {{ n }}개 가운데 부화한 알의 수"}
text:
  en: >-
    {{ setting }} Your prior was $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. Let $z$ be {{ future }}.
  ko: >-
    {{ setting }} 사전분포는 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$이다. {{ future }}를 $z$라 하자.
names:
  k: "{{ counted }}"
  z: "{{ future }}"
parts:
  - ask: posterior(p)
    text: {en: Find the posterior distribution of $p$., ko: $p$의 사후분포를 구하시오.}
  - ask: posterior(z)
    text:
      en: Name the posterior predictive distribution of $z$, with its parameters.
      ko: $z$의 사후 예측분포가 어떤 분포인지 모수와 함께 쓰시오.
  - ask: mean(z)
    text: {en: Find the posterior predictive mean of $z$., ko: $z$의 사후 예측 평균을 구하시오.}
  - ask: P(z = 0)
    text: {en: Find the posterior predictive probability that $z = 0$., ko: $z = 0$일 사후 예측 확률을 구하시오.}
    solution:
      en: >-
        A Binomial with the posterior mean put in for $p$ would give a smaller probability. It treats $p$ as known,
        whereas doubt about $p$ makes extreme counts more likely.
      ko: >-
        $p$에 사후 평균을 대입한 이항분포로 계산하면 이보다 작은 값이 나온다. 그것은 $p$를 안다고 치는 계산인데, $p$가
        불확실하면 극단적인 결과가 더 잘 나오기 때문이다.
