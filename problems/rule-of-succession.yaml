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
  - text:
      en: >-
        Each morning the bus is on time with an unknown probability $p$, independently of other days.
        Your prior for $p$ is uniform on $(0, 1)$. It has been on time on {{ successes }} of {{ n }} mornings.
      ko: >-
        아침 버스는 날마다 독립적으로 확률 $p$로 제시간에 온다. $p$의 사전분포는 $(0, 1)$에서의 균등분포이다.
        지난 {{ n }}일 가운데 버스가 제시간에 온 날은 {{ successes }}일이었다.
    event: {en: it is on time tomorrow, ko: 내일 버스가 제시간에 올}
parts:
  - ask: P(next = 1)
    text:
      en: Use the rule of succession to find the probability that {{ event }}.
      ko: 계승 규칙을 써서 {{ event }} 확률을 구하시오.
