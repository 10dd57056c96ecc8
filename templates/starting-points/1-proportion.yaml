id: proportion
title: {en: Learning a proportion, ko: 비율의 추정}
params:
  a: 1..6
  b: 1..6
  n: 8..30
  heads: 1..n-1
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = heads
text:
  en: >-
    A coin lands heads with probability $p$, and your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
    In {{ n }} tosses, the number of heads is {{ heads }}.
  ko: >-
    앞면이 나올 확률이 $p$인 동전이 있고, 사전분포는 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$이다.
    이 동전을 {{ n }}번 던졌더니 앞면이 {{ heads }}번 나왔다.
parts:
  - ask: posterior(p)
    text: {en: Find the posterior of $p$., ko: $p$의 사후분포를 구하시오.}
  - ask: mean(p)
    text: {en: Find its mean., ko: 사후 평균을 구하시오.}
