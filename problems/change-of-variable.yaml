id: change-of-variable
title: {en: From a probability to its odds, ko: 확률에서 오즈로의 변수변환}
topics: [change-of-variable, beta-binomial]
params: {a: 1..4, b: 2..5, n: 4..11, successes: 1..n-1}
where: [2*successes != n]
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = successes
stories:
  - setting:
      en: A rowing crew wins each race with probability $p$, independently. It has won {{ successes }} of {{ n }} races.
      ko: 어느 조정 팀은 경기마다 독립적으로 확률 $p$로 이긴다. 지금까지 {{ n }}경기 가운데 {{ successes }}경기를 이겼다.
    counted: {en: the number of races won, ko: 이긴 경기의 수}
  - setting:
      en: A builder wins each tender with probability $p$, independently. The firm has won {{ successes }} of {{ n }} tenders.
      ko: 어느 건설사는 입찰마다 독립적으로 확률 $p$로 낙찰받는다. 지금까지 입찰 {{ n }}건 가운데 {{ successes }}건을 따냈다.
    counted: {en: the number of tenders won, ko: 따낸 입찰의 수}
text:
  en: >-
    {{ setting }} Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. You are asked to report on the odds of a win, $x = p/(1 - p)$.
  ko: >-
    {{ setting }} 사전분포는 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$이다. 결과는 오즈 $x = p/(1 - p)$에 대해 보고해야 한다.
names:
  k: "{{ counted }}"
parts:
  - ask: posterior(p)
    text: {en: Find the posterior distribution of $p$., ko: $p$의 사후분포를 구하시오.}
  - ask: density(p/(1 - p))
    points: 2
    text:
      en: Find the posterior density of $x$ for $x > 0$.
      ko: $x > 0$에서 $x$의 사후밀도를 구하시오.
    solution:
      en: >-
        Without the Jacobian, the new density would not integrate to 1. The range $0 < p < 1$ is stretched over all
        $x > 0$, so the same probability is spread more thinly.
      ko: >-
        야코비안을 빠뜨리면 새 밀도의 적분이 1이 되지 않는다. 구간 $0 < p < 1$이 $x > 0$ 전체로 늘어나므로 같은 확률이 더
        얇게 퍼지기 때문이다.
  - ask: mean(p/(1 - p))
    text: {en: Find the posterior mean of $x$., ko: $x$의 사후 평균을 구하시오.}
    solution:
      en: >-
        This is more than ${{ a + successes }}/{{ b + n - successes }}$, the odds at the posterior mean of $p$. The mean
        of a formula is not in general the formula at the mean.
      ko: >-
        이 값은 $p$의 사후 평균에서 계산한 오즈 ${{ a + successes }}/{{ b + n - successes }}$보다 크다. 식의 평균은
        일반적으로 그 식에 평균을 대입한 값과 다르다.
