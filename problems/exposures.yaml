id: exposures
title: {en: Counts with unequal exposures, ko: 노출량이 서로 다른 관측}
topics: [gamma-poisson, regression]
params:
  a: 2..6
  b: 2..5
  xs[4]: 1..8
  ys[4]: floor(xs[i]/2)..2*xs[i]
  planned: [0.5, 1.5, 2]
where: ["sum(xs[i]) > 9", "sum(ys[i]) > 4"]
model: theta ~ Gamma(a, b); y[i] ~ Poisson(x[i]*theta); z ~ Poisson(planned*theta)
data: x = xs; y = ys
stories:
  - setting:
      en: Inspectors walk four stretches of railway and count the cracked sleepers. Let $\theta$ be the rate per km.
      ko: 점검원이 철도의 네 구간을 걸으며 금이 간 침목을 센다. 1 km당 발생률을 $\theta$라 하자.
    unit: {en: Stretch, ko: 구간}
    exposure: {en: Length in km, ko: 길이(km)}
    count: {en: Cracked sleepers, ko: 금이 간 침목의 수}
    event: {en: "a further stretch of {{ planned }} km has no cracked sleeper", ko: "길이가 {{ planned }} km인 다른 구간에 금이 간 침목이 하나도 없을"}
    counted: {en: the number of cracked sleepers in stretch $i$, ko: $i$번째 구간에서 금이 간 침목의 수}
    future: {en: the number of cracked sleepers in the further stretch, ko: 새 구간에서 금이 간 침목의 수}
  - setting:
      en: A boat makes four trips to count dolphin pods. Let $\theta$ be the rate of sightings per hour.
      ko: 조사선이 네 차례 바다에 나가 돌고래 무리를 센다. 한 시간당 목격률을 $\theta$라 하자.
    unit: {en: Trip, ko: 조사}
    exposure: {en: Hours at sea, ko: 조사 시간}
    count: {en: Pods seen, ko: 목격한 무리의 수}
    event: {en: "a further trip of {{ planned }} hours sees no pod", ko: "{{ planned }}시간짜리 다음 조사에서 무리를 하나도 보지 못할"}
    counted: {en: the number of pods seen on trip $i$, ko: $i$번째 조사에서 목격한 무리의 수}
    future: {en: the number of pods seen on the further trip, ko: 다음 조사에서 목격할 무리의 수}
text:
  en: |
    {{ setting }} Given $\theta$, the counts $y_i$ are independent and Poisson with means $x_i \theta$.
    Your prior is $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$.

    | {{ unit }} | 1 | 2 | 3 | 4 |
    |---|--:|--:|--:|--:|
    | {{ exposure }}, $x_i$ | {{ xs | row }} |
    | {{ count }}, $y_i$ | {{ ys | row }} |
  ko: |
    {{ setting }} $\theta$가 주어지면 관측값 $y_i$는 서로 독립이고 평균이 $x_i \theta$인 포아송 분포를 따른다.
    사전분포는 $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다.

    | {{ unit }} | 1 | 2 | 3 | 4 |
    |---|--:|--:|--:|--:|
    | {{ exposure }} $x_i$ | {{ xs | row }} |
    | {{ count }} $y_i$ | {{ ys | row }} |
names:
  y: "{{ counted }}"
  z: "{{ future }}"
parts:
  - ask: posterior(theta)
    text: {en: Find the posterior distribution of $\theta$., ko: $\theta$의 사후분포를 구하시오.}
    solution:
      en: The prior's rate $b$ grows by the total exposure $\sum_i x_i$, not by the number of counts.
      ko: 사전분포의 비율 모수 $b$에 더해지는 것은 관측의 개수가 아니라 노출량의 합 $\sum_i x_i$이다.
  - ask: mean(theta)
    text: {en: Find the posterior mean of $\theta$., ko: $\theta$의 사후 평균을 구하시오.}
  - ask: P(z = 0)
    points: 2
    text:
      en: Find the posterior predictive probability that {{ event }}.
      ko: "{{ event }} 사후 예측 확률을 구하시오."
    solution:
      en: >-
        Putting the posterior mean of $\theta$ into $e^{-{{ planned }}\theta}$ would give too small a value, since it
        ignores the chance that the rate is lower than we think.
      ko: >-
        $e^{-{{ planned }}\theta}$에 $\theta$의 사후 평균을 대입하면 이보다 작은 값이 나온다. 발생률이 생각보다 낮을
        가능성을 무시하기 때문이다.
