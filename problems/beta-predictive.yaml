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
    counted: {en: the number of patients for whom it has worked so far, ko: 지금까지 효과가 있었던 환자의 수}
    outcome: {en: "the next patient's result: 1 if it works, and 0 if not", ko: "다음 환자에게 효과가 있으면 1, 없으면 0인 변수"}
    future:
      en: the number of the next {{ more }} patients for whom it works
      ko: 다음 환자 {{ more }}명 가운데 효과가 있는 사람의 수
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
    counted: {en: the number of penalties scored so far, ko: 지금까지 성공한 페널티킥의 수}
    outcome:
      en: "the next penalty's result: 1 for a goal, and 0 for a miss"
      ko: 다음 페널티킥에 성공하면 1, 실패하면 0인 변수
    future: {en: "the number of goals from the next {{ more }} penalties", ko: "다음 페널티킥 {{ more }}번 가운데 성공하는 횟수"}
names:
  k: "{{ counted }}"
  next: "{{ outcome }}"
  m: "{{ future }}"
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
        This is more than the previous answer to the power {{ more }}, since each success raises the probability of the
        next. Updating after each success gives the same result:
        $$\frac{ {{ a + successes }} }{ {{ a + b + n }} } \times \frac{ {{ a + successes + 1 }} }{ {{ a + b + n + 1 }} }{% if more == 3 %} \times \frac{ {{ a + successes + 2 }} }{ {{ a + b + n + 2 }} }{% endif %}.$$
      ko: >-
        이 값은 앞 문항의 답을 {{ more }}번 곱한 것보다 크다. 한 번 성공할 때마다 다음에 성공할 확률이 커지기 때문이다.
        성공할 때마다 갱신하면서 곱해도 같은 값을 얻는다.
        $$\frac{ {{ a + successes }} }{ {{ a + b + n }} } \times \frac{ {{ a + successes + 1 }} }{ {{ a + b + n + 1 }} }{% if more == 3 %} \times \frac{ {{ a + successes + 2 }} }{ {{ a + b + n + 2 }} }{% endif %}$$
