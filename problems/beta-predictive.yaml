id: beta-predictive
aliases: ["section-10.4"]
title: {en: Predicting further trials, ko: 베타–이항 사후 예측}
topics: [beta-binomial, predictive]
params: {a: 1..4, b: 1..4, n: 4..12, successes: 1..n-1, more: 2..3}
model: p ~ Beta(a, b); k ~ Binomial(n, p); next ~ Bernoulli(p); m ~ Binomial(more, p)
data: k = successes
stories:
  - text:
      en: >-
        A treatment works with probability $p$, independently for each patient. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. So far it has worked for {{ successes }} of {{ n }} patients.
      ko: >-
        어떤 치료법은 환자마다 독립적으로 확률 $p$로 효과가 있다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        지금까지 환자 {{ n }}명 가운데 {{ successes }}명에게 효과가 있었다.
    one: {en: it works for the next patient, ko: 다음 환자에게 효과가 있을}
    lead: {en: it works for each of the next, ko: 다음 환자}
    tail: {en: patients, ko: 명 모두에게 효과가 있을}
  - text:
      en: >-
        A striker scores each penalty with probability $p$, independently. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. So far the striker has scored {{ successes }} of {{ n }} penalties.
      ko: >-
        어느 선수의 페널티킥은 매번 독립적으로 확률 $p$로 성공한다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        지금까지 {{ n }}번 차서 {{ successes }}번 성공하였다.
    one: {en: the striker scores the next penalty, ko: 다음 페널티킥에 성공할}
    lead: {en: the striker scores each of the next, ko: 다음 페널티킥}
    tail: {en: penalties, ko: 번에 모두 성공할}
parts:
  - ask: P(next = 1)
    text:
      en: Find the posterior predictive probability that {{ one }}.
      ko: "{{ one }} 사후 예측 확률을 구하시오."
  - ask: P(m = more)
    points: 2
    text:
      en: Find the posterior predictive probability that {{ lead }} {{ more }} {{ tail }}.
      ko: "{{ lead }} {{ more }}{{ tail }} 사후 예측 확률을 구하시오."
    solution:
      en: >-
        The trials share the unknown $p$, so each success raises the probability of the next. The answer is
        $$E(p^{{ more }} \mid k) = \frac{ {{ a + successes }} }{ {{ a + b + n }} } \cdot \frac{ {{ a + successes + 1 }} }{ {{ a + b + n + 1 }} }
        {% if more == 3 %} \cdot \frac{ {{ a + successes + 2 }} }{ {{ a + b + n + 2 }} }{% endif %}.$$
      ko: >-
        모든 시행이 미지의 $p$를 공유하므로 한 번 성공할 때마다 다음 성공의 확률이 커진다. 구하는 값은 다음과 같다.
        $$E(p^{{ more }} \mid k) = \frac{ {{ a + successes }} }{ {{ a + b + n }} } \cdot \frac{ {{ a + successes + 1 }} }{ {{ a + b + n + 1 }} }
        {% if more == 3 %} \cdot \frac{ {{ a + successes + 2 }} }{ {{ a + b + n + 2 }} }{% endif %}$$
