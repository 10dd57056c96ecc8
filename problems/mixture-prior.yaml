id: mixture-prior
title: {en: A mixture of two priors, ko: 두 사전분포의 혼합}
topics: [mixtures, beta-binomial]
params: {w: [0.2, 0.3, 0.4, 0.6, 0.7, 0.8], a1: 1..2, b1: 3..5, a2: 3..5, b2: 1..2, n: 3..6, successes: 1..n-1}
model: >-
  Z ~ Discrete(low: w, high: 1 - w);
  p ~ Beta({low: a1, high: a2}[Z], {low: b1, high: b2}[Z]);
  k ~ Binomial(n, p)
data: k = successes
stories:
  - setting:
      en: A student answers each question of a quiz correctly with probability $p$, independently. The student may not have revised.
      ko: 어느 학생은 퀴즈의 각 문항을 독립적으로 확률 $p$로 맞힌다. 이 학생은 복습을 하지 않았을 수도 있다.
    low: {en: the student has not revised, ko: 복습을 하지 않았을}
    first: {en: not revised, ko: 복습 안 함}
    second: {en: revised, ko: 복습함}
    seen: {en: "The student gets {{ successes }} of {{ n }} questions right.", ko: "이 학생은 {{ n }}문항 가운데 {{ successes }}문항을 맞혔다."}
    counted: {en: the number of right answers, ko: 맞힌 문항의 수}
  - setting:
      en: Each seed from a packet sprouts with probability $p$, independently. The packet may have got damp.
      ko: 한 봉지의 씨앗은 서로 독립적으로 확률 $p$로 싹이 튼다. 이 봉지는 습기를 먹었을 수도 있다.
    low: {en: the packet got damp, ko: 봉지가 습기를 먹었을}
    first: {en: damp, ko: 습기 먹음}
    second: {en: dry, ko: 마름}
    seen: {en: "Of {{ n }} seeds, {{ successes }} {{ 'sprouts' if successes == 1 else 'sprout' }}.", ko: "씨앗 {{ n }}개 가운데 {{ successes }}개에서 싹이 텄다."}
    counted: {en: the number of seeds that sprout, ko: 싹이 튼 씨앗의 수}
text:
  en: >-
    {{ setting }} The prior probability of that is {{ w }}, and in that case $p \sim \mathrm{Beta}({{ a1 }}, {{ b1 }})$.
    Otherwise $p \sim \mathrm{Beta}({{ a2 }}, {{ b2 }})$. {{ seen }}
    For whole numbers, the Beta function is $B(r, s) = (r - 1)!\,(s - 1)!/(r + s - 1)!$.
  ko: >-
    {{ setting }} 그럴 사전확률은 {{ w }}이고, 그 경우 $p \sim \mathrm{Beta}({{ a1 }}, {{ b1 }})$이다.
    그렇지 않으면 $p \sim \mathrm{Beta}({{ a2 }}, {{ b2 }})$이다. {{ seen }}
    자연수 $r, s$에 대해 베타 함수는 $B(r, s) = (r - 1)!\,(s - 1)!/(r + s - 1)!$이다.
names:
  Z = low: "{{ first }}"
  Z = high: "{{ second }}"
  k: "{{ counted }}"
parts:
  - ask: P(Z = low)
    points: 2
    text:
      en: Find the posterior probability that {{ low }}.
      ko: "{{ low }} 사후확률을 구하시오."
    solution:
      en: >-
        The case whose prior predicted the data better has gained weight.
      ko: >-
        데이터를 더 잘 예측한 쪽의 가중치가 커진다.
  - ask: posterior(p)
    text:
      en: Find the posterior distribution of $p$. Write it as `w1*Beta(a1, b1) + w2*Beta(a2, b2)`, with numbers.
      ko: $p$의 사후분포를 구하시오. `w1*Beta(a1, b1) + w2*Beta(a2, b2)` 꼴에 수를 넣어 쓰시오.
    solution:
      en: >-
        The data change both the components and their weights. Keeping the prior's weights is the usual mistake.
      ko: >-
        데이터는 각 성분뿐 아니라 가중치도 바꾼다. 사전분포의 가중치를 그대로 쓰는 것이 흔한 실수이다.
  - ask: mean(p)
    text: {en: Find the posterior mean of $p$., ko: $p$의 사후 평균을 구하시오.}
