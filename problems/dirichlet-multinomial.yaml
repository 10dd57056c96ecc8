id: dirichlet-multinomial
title: {en: Three categories, ko: 범주가 셋일 때의 갱신}
topics: [dirichlet-multinomial, predictive]
params: {a1: 1..4, a2: 1..4, a3: 1..4, y1: 2..12, y2: 2..12, y3: 2..12, n: y1 + y2 + y3}
model: theta ~ Dirichlet(a1, a2, a3); y ~ Multinomial(n, theta)
data: y = [y1, y2, y3]
stories:
  - text:
      en: >-
        Each customer of a café independently orders coffee, tea or juice, with probabilities $\theta = (\theta_1, \theta_2, \theta_3)$.
        Your prior is $\theta \sim \mathrm{Dirichlet}({{ a1 }}, {{ a2 }}, {{ a3 }})$. Of {{ n }} customers, {{ y1 }} order coffee, {{ y2 }} tea and {{ y3 }} juice.
      ko: >-
        카페의 손님은 서로 독립적으로 커피, 차, 주스 가운데 하나를 각각 확률 $\theta_1, \theta_2, \theta_3$으로 주문한다.
        $\theta = (\theta_1, \theta_2, \theta_3)$의 사전분포는 $\mathrm{Dirichlet}({{ a1 }}, {{ a2 }}, {{ a3 }})$이다.
        손님 {{ n }}명 가운데 {{ y1 }}명이 커피를, {{ y2 }}명이 차를, {{ y3 }}명이 주스를 주문하였다.
    event: {en: the next customer orders coffee, ko: 다음 손님이 커피를 주문할}
    counted: {en: "the list of the counts of coffee, tea and juice", ko: "커피, 차, 주스의 주문 수를 차례로 적은 것"}
  - text:
      en: >-
        A team independently wins, draws or loses each match, with probabilities $\theta = (\theta_1, \theta_2, \theta_3)$.
        Your prior is $\theta \sim \mathrm{Dirichlet}({{ a1 }}, {{ a2 }}, {{ a3 }})$. Of {{ n }} matches, it wins {{ y1 }}, draws {{ y2 }} and loses {{ y3 }}.
      ko: >-
        어느 팀의 경기 결과는 서로 독립이고, 이길 확률, 비길 확률, 질 확률이 각각 $\theta_1, \theta_2, \theta_3$이다.
        $\theta = (\theta_1, \theta_2, \theta_3)$의 사전분포는 $\mathrm{Dirichlet}({{ a1 }}, {{ a2 }}, {{ a3 }})$이다.
        이 팀은 {{ n }}경기에서 {{ y1 }}승 {{ y2 }}무 {{ y3 }}패를 거두었다.
    event: {en: the team wins its next match, ko: 이 팀이 다음 경기에서 이길}
    counted: {en: "the list of the counts of wins, draws and losses", ko: "이긴 경기, 비긴 경기, 진 경기의 수를 차례로 적은 것"}
names:
  y: "{{ counted }}"
parts:
  - ask: posterior(theta)
    text: {en: Find the posterior distribution of $\theta$., ko: $\theta$의 사후분포를 구하시오.}
    solution:
      en: As with a Beta prior, each count is simply added to its own parameter.
      ko: 베타 사전분포에서와 마찬가지로, 각 범주의 횟수를 그 범주의 모수에 더하면 된다.
  - ask: mean(theta[1])
    text:
      en: Find the posterior predictive probability that {{ event }}.
      ko: "{{ event }} 사후 예측 확률을 구하시오."
    approach:
      en: >-
        If $\theta$ were known, the probability would be $\theta_1$. It is not known, so we average $\theta_1$ over the
        posterior. That is its posterior mean.
      ko: >-
        $\theta$를 안다면 구하는 확률은 $\theta_1$이다. 실제로는 모르므로 $\theta_1$을 사후분포로 평균한다. 곧
        $\theta_1$의 사후 평균을 구하면 된다.
