id: gamma-exponential
title: {en: Updating a failure rate, ko: 고장률의 갱신}
topics: [gamma-exponential]
params: {a: 2..6, b: 4..20 step 2, n: 3..8, total: 2*n..6*n}
model: lambda ~ Gamma(a, b); y ~ Exponential(lambda)
data: "y = {n: n, sum: total}"
stories:
  - what: {en: The lifetimes in years of a make of pump, ko: 어떤 펌프의 수명(년)은}
    measured: {en: the lifetime of the $i$th pump, ko: $i$번째 펌프의 수명}
  - what: {en: The times in days between a printer's jams, ko: 프린터의 고장 간격(일)은}
    measured: {en: the $i$th time between jams, ko: $i$번째 고장 간격}
text:
  en: >-
    {{ what }} are independent, with the density $\lambda e^{-\lambda y}$ for $y > 0$. Your prior for $\lambda$ is Gamma,
    with shape {{ a }} and rate {{ b }}. A sample of {{ n }} adds up to {{ total }}.
  ko: >-
    {{ what }} 서로 독립이고 $y > 0$에서 밀도가 $\lambda e^{-\lambda y}$이다. $\lambda$의 사전분포는 형상 모수가 {{ a }},
    비율 모수가 {{ b }}인 감마 분포이다. 관측값 {{ n }}개의 합은 {{ total }}이다.
names:
  y: "{{ measured }}"
parts:
  - ask: posterior(lambda)
    text:
      en: Find the posterior distribution of $\lambda$. Give its parameters in the same order as the prior's.
      ko: $\lambda$의 사후분포를 구하시오. 모수는 사전분포와 같은 순서로 쓰시오.
    solution:
      en: >-
        The number of observations is added to the shape, and their sum to the rate. For Poisson counts it is the other
        way round.
      ko: 관측값의 개수는 형상 모수에, 관측값의 합은 비율 모수에 더해진다. 포아송 분포일 때와는 반대이다.
  - ask: mean(lambda)
    text: {en: Find the posterior mean of $\lambda$., ko: $\lambda$의 사후 평균을 구하시오.}
  - ask: mean(1/lambda)
    text: {en: Find the posterior mean of $1/\lambda$., ko: $1/\lambda$의 사후 평균을 구하시오.}
    solution:
      en: >-
        This is more than one over the previous answer, ${{ b + total }}/{{ a + n }}$. The mean of a reciprocal is not
        the reciprocal of the mean.
      ko: 이 값은 앞 문항의 답의 역수 ${{ b + total }}/{{ a + n }}$보다 크다. 역수의 평균은 평균의 역수와 다르다.
