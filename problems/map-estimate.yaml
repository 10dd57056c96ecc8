id: map-estimate
aliases: ["10.2"]
title: {en: The MAP estimate, ko: MAP 추정}
topics: [beta-binomial, map]
params: {a: 2..7, b: 2..7, n: 8..25, successes: 1..n-1}
textbook: {a: 2, b: 2, n: 10, successes: 7}
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = successes
stories:
  - text:
      en: >-
        A bent coin lands heads with probability $p$, and your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        The number of heads in {{ n }} tosses is {{ successes }}.
      ko: >-
        휘어진 동전의 앞면이 나올 확률 $p$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        이 동전을 {{ n }}번 던져 앞면을 {{ successes }}번 보았다.
    counted: {en: the number of heads, ko: 앞면이 나온 횟수}
  - text:
      en: >-
        A reader opens a newsletter with probability $p$, and your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        You send it to {{ n }} readers, who act independently, and it is opened by {{ successes }} of them.
      ko: >-
        독자가 소식지를 열어 볼 확률 $p$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        서로 독립적으로 행동하는 독자 {{ n }}명에게 소식지를 보냈더니 {{ successes }}명이 열어 보았다.
    counted: {en: the number of readers who open it, ko: 소식지를 열어 본 독자의 수}
names:
  k: "{{ counted }}"
parts:
  - ask: mode(p)
    text:
      en: Find the maximum a posteriori (MAP) estimate of $p$.
      ko: $p$의 최대 사후(MAP) 추정값을 구하시오.
    solution:
      en: >-
        The MAP estimate is the share of successes once the prior has added {{ a - 1 }} to the successes and {{ b - 1 }}
        to the failures. The posterior mean has a different formula, with no 1 or 2 taken away.
      ko: >-
        MAP 추정값은 성공에 {{ a - 1 }}번, 실패에 {{ b - 1 }}번을 사전분포의 몫으로 보탠 뒤에 구한 성공의 비율이다.
        분자와 분모에서 1과 2를 빼지 않는 사후 평균의 공식과 혼동하지 말자.
