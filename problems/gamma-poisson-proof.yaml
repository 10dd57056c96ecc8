id: gamma-poisson-proof
title: {en: The Gamma prior is conjugate, ko: 감마 사전분포의 켤레성}
topics: [gamma-poisson]
params: {a: 3..30, b: 2..16}
model: lambda ~ Gamma(a, b); y[i] ~ Poisson(lambda)
data: y
stories:
  - what: {en: the numbers of meteors seen on $n$ nights, ko: $n$일 동안 밤마다 본 유성의 수}
    counted: {en: the number of meteors on night $i$, ko: $i$번째 밤에 본 유성의 수}
  - what: {en: the numbers of faults that a server logs in each of $n$ weeks, ko: $n$주 동안 서버에서 주마다 발생한 오류의 수}
    counted: {en: the number of faults in week $i$, ko: $i$번째 주에 발생한 오류의 수}
  - what: {en: the numbers of colonies on $n$ culture plates, ko: 배양 접시 $n$개에서 각각 자란 집락의 수}
    counted: {en: the number of colonies on plate $i$, ko: $i$번째 접시에서 자란 집락의 수}
text:
  en: >-
    Let $y_1, \dots, y_n$ be {{ what }}. Given $\lambda$, they are independent and Poisson with mean $\lambda$.
    The prior is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$, where $\mathrm{Gamma}(\alpha, \beta)$ has a density proportional to
    $\lambda^{\alpha - 1} e^{-\beta \lambda}$. Type $\sum_i y_i$ as `sum(y_i)`.
  ko: >-
    {{ what }}를 $y_1, \dots, y_n$이라 하자. $\lambda$가 주어지면 이들은 서로 독립이고 평균이 $\lambda$인 포아송 분포를 따른다.
    사전분포는 $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$이며, $\mathrm{Gamma}(\alpha, \beta)$의 밀도는
    $\lambda^{\alpha - 1} e^{-\beta \lambda}$에 비례한다. $\sum_i y_i$는 `sum(y_i)`처럼 입력한다.
names:
  y: "{{ counted }}"
parts:
  - ask: derive(lambda)
    text:
      en: Show that the posterior is ${{ target }}$. Write out likelihood times prior, collect the terms in $\lambda$, and name the distribution.
      ko: 사후분포가 ${{ target }}$임을 보이시오. 가능도와 사전분포의 곱을 쓰고, $\lambda$에 관한 항을 모은 뒤, 어떤 분포인지 밝히시오.
    solution:
      en: >-
        The posterior is a Gamma again. The total count adds to the shape, and the number of observations to the rate.
      ko: >-
        사후분포가 다시 감마 분포이다. 관측값의 합은 형상 모수에, 관측값의 개수는 비율 모수에 더해진다.
