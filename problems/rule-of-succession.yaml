id: rule-of-succession
aliases: ["10.3"]
title: {en: The rule of succession, ko: 계승 규칙}
topics: [beta-binomial, predictive]
params: {n: 4..40, successes: 0..n}
textbook: {n: 8, successes: 0}
model: p ~ Beta(1, 1); k ~ Binomial(n, p); next ~ Bernoulli(p)
data: k = successes
stories:
  - text:
      en: >-
        An experiment succeeds with an unknown probability $p$, whose prior is uniform on $(0, 1)$.
        The number of successes in {{ n }} independent trials is {{ successes }}.
      ko: >-
        어떤 실험의 성공 확률 $p$의 사전분포가 $(0, 1)$에서의 균등분포이다.
        독립적으로 {{ n }}번 시도하여 {{ successes }}번 성공하였다.
    event: {en: the next trial succeeds, ko: 다음 시도가 성공할}
    counted: {en: the number of successes so far, ko: 지금까지 성공한 횟수}
    outcome:
      en: "the next trial's result: 1 for a success, and 0 for a failure"
      ko: 다음 시도가 성공하면 1, 실패하면 0인 변수
  - text:
      en: >-
        Each morning the bus is on time with an unknown probability $p$, independently of other days.
        Your prior for $p$ is uniform on $(0, 1)$. It has been on time on {{ successes }} of {{ n }} mornings.
      ko: >-
        아침 버스는 날마다 독립적으로 확률 $p$로 제시간에 온다. $p$의 사전분포는 $(0, 1)$에서의 균등분포이다.
        지난 {{ n }}일 가운데 버스가 제시간에 온 날은 {{ successes }}일이었다.
    event: {en: it is on time tomorrow, ko: 내일 버스가 제시간에 올}
    counted: {en: the number of mornings on which the bus was on time, ko: 버스가 제시간에 온 날의 수}
    outcome: {en: "tomorrow's result: 1 if the bus is on time, and 0 if not", ko: "내일 버스가 제시간에 오면 1, 아니면 0인 변수"}
names:
  k: "{{ counted }}"
  next: "{{ outcome }}"
parts:
  - ask: P(next = 1)
    text:
      en: Use the rule of succession to find the probability that {{ event }}.
      ko: 계승 규칙을 써서 {{ event }} 확률을 구하시오.
    solution:
      en: >-
        The rule adds one imagined success and one imagined failure to the data. {% if successes == 0 %}The sample
        proportion, 0, would call a success impossible just because none has been seen.{% elif successes == n %}The
        sample proportion, 1, would call a failure impossible just because none has been seen.{% else %}So, unlike the
        sample proportion, it can never give 0 or 1.{% endif %}
      ko: >-
        계승 규칙은 데이터에 가상의 성공 한 번과 실패 한 번을 보태는 셈이다. {% if successes == 0 %}표본비율 0을 그대로
        쓰면, 아직 보지 못했다는 이유만으로 성공이 불가능하다고 단정하게 된다.{% elif successes == n %}표본비율 1을
        그대로 쓰면, 아직 보지 못했다는 이유만으로 실패가 불가능하다고 단정하게 된다.{% else %}그래서 표본비율과 달리 0이나 1이
        되는 일이 없다.{% endif %}
