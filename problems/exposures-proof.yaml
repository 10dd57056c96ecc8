id: exposures-proof
title: {en: Conjugacy with unequal exposures, ko: 노출량이 다를 때의 켤레성}
topics: [gamma-poisson, regression]
params: {a: 2..24, b: 2..16}
model: theta ~ Gamma(a, b); y[i] ~ Poisson(x[i]*theta)
data: y
stories:
  - setting:
      en: Ward $i$ of a hospital has $y_i$ falls in $x_i$ months.
      ko: 어느 병원의 $i$번째 병동에서 $x_i$개월 동안 낙상 사고가 $y_i$건 일어났다.
    counted: {en: the number of falls in ward $i$, ko: $i$번째 병동의 낙상 사고 건수}
  - setting:
      en: Van $i$ of a fleet has $y_i$ punctures in $x_i$ years on the road.
      ko: 어느 회사의 $i$번째 화물차는 $x_i$년 동안 운행하면서 타이어가 $y_i$번 터졌다.
    counted: {en: the number of punctures of van $i$, ko: $i$번째 화물차의 타이어가 터진 횟수}
text:
  en: >-
    {{ setting }} The exposures $x_1, \dots, x_n$ are known. Given the rate $\theta$, the counts are independent, with
    $y_i \sim \mathrm{Poisson}(x_i \theta)$. The prior is $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$. Type $\sum_i y_i$ as `sum(y_i)`.
  ko: >-
    {{ setting }} 노출량 $x_1, \dots, x_n$은 알려져 있다. 발생률 $\theta$가 주어지면 관측값은 서로 독립이고
    $y_i \sim \mathrm{Poisson}(x_i \theta)$이다. 사전분포는 $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다. $\sum_i y_i$는 `sum(y_i)`처럼 입력한다.
names:
  y: "{{ counted }}"
parts:
  - ask: derive(theta)
    text:
      en: Show that the posterior is $\mathrm{Gamma}({{ a }} + \sum_i y_i, {{ b }} + \sum_i x_i)$. Write out likelihood times prior, collect the terms in $\theta$, and name the distribution.
      ko: 사후분포가 $\mathrm{Gamma}({{ a }} + \sum_i y_i, {{ b }} + \sum_i x_i)$임을 보이시오. 가능도와 사전분포의 곱을 쓰고, $\theta$에 관한 항을 모은 뒤, 어떤 분포인지 밝히시오.
  - ask: mean(theta)
    text:
      en: Write the posterior mean of $\theta$ in terms of the data.
      ko: $\theta$의 사후 평균을 데이터의 식으로 쓰시오.
