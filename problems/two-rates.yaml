id: two-rates
title: {en: Comparing two rates, ko: 두 발생률의 비교}
topics: [two-groups, gamma-poisson]
params: {b: 2..3, a: b+1..2*b+1, n1: 4..9, n2: 4..9, k1: 2*n1..4*n1, k2: n2..3*n2}
where: [k1/n1 - k2/n2 > 0.4, k1/n1 - k2/n2 < 1.5]
model: lambda_1 ~ Gamma(a, b); lambda_2 ~ Gamma(a, b); y1 ~ Poisson(n1*lambda_1); y2 ~ Poisson(n2*lambda_2)
data: y1 = k1; y2 = k2
stories:
  - setting:
      en: >-
        A road had {{ k1 }} accidents in the {{ n1 }} months before its speed limit was lowered, and {{ k2 }} in the {{ n2 }} months after.
        The monthly counts are independent and Poisson, with mean $\lambda_1$ before and $\lambda_2$ after.
      ko: >-
        어느 도로에서 제한 속도를 낮추기 전 {{ n1 }}개월 동안 {{ k1 }}건, 낮춘 뒤 {{ n2 }}개월 동안 {{ k2 }}건의 사고가 났다.
        월별 사고 건수는 서로 독립이고 포아송 분포를 따르며, 그 평균은 낮추기 전에 $\lambda_1$, 낮춘 뒤에 $\lambda_2$이다.
    first: {en: the total number of accidents before the change, ko: 제한 속도를 낮추기 전의 전체 사고 건수}
    second: {en: the total number of accidents after the change, ko: 제한 속도를 낮춘 뒤의 전체 사고 건수}
  - setting:
      en: >-
        A trap by a pond caught {{ k1 }} hawk moths in {{ n1 }} nights, and one by a road caught {{ k2 }} in {{ n2 }} nights.
        The nightly counts are independent and Poisson, with mean $\lambda_1$ by the pond and $\lambda_2$ by the road.
      ko: >-
        연못가의 채집등에는 {{ n1 }}일 동안 박각시가 {{ k1 }}마리, 길가의 채집등에는 {{ n2 }}일 동안 {{ k2 }}마리 잡혔다.
        하룻밤에 잡히는 수는 서로 독립이고 포아송 분포를 따르며, 그 평균은 연못가에서 $\lambda_1$, 길가에서 $\lambda_2$이다.
    first: {en: the total catch by the pond, ko: 연못가에서 잡힌 전체 마릿수}
    second: {en: the total catch by the road, ko: 길가에서 잡힌 전체 마릿수}
text:
  en: '{{ setting }} The two priors are independent, and each is $\mathrm{Gamma}({{ a }}, {{ b }})$.'
  ko: '{{ setting }} 두 사전분포는 서로 독립이고 모두 $\mathrm{Gamma}({{ a }}, {{ b }})$이다.'
names:
  y1: "{{ first }}"
  y2: "{{ second }}"
parts:
  - ask: posterior(lambda_1)
    text: {en: Find the posterior distribution of $\lambda_1$., ko: $\lambda_1$의 사후분포를 구하시오.}
    approach:
      en: >-
        Only the total is given. A sum of independent Poisson counts is Poisson, and their means add, so the total of {{ n1 }}
        counts has the mean ${{ n1 }}\lambda_1$.
      ko: >-
        주어진 것은 합계뿐이다. 서로 독립인 포아송 변수의 합은 다시 포아송 분포를 따르고 평균은 더해지므로, 관측값 {{ n1 }}개의
        합은 평균이 ${{ n1 }}\lambda_1$이다.
  - ask: posterior(lambda_2)
    text: {en: Find the posterior distribution of $\lambda_2$., ko: $\lambda_2$의 사후분포를 구하시오.}
  - ask: mean(lambda_1/lambda_2)
    text: {en: Find the posterior mean of the ratio $\lambda_1/\lambda_2$., ko: 비 $\lambda_1/\lambda_2$의 사후 평균을 구하시오.}
    solution:
      en: >-
        This is more than the ratio of the two posterior means, because the mean of $1/\lambda_2$ is more than one over
        the mean of $\lambda_2$.
      ko: 이 값은 두 사후 평균의 비보다 크다. $1/\lambda_2$의 평균이 $\lambda_2$의 평균의 역수보다 크기 때문이다.
  - ask: P(lambda_1 > lambda_2)
    tolerance: {abs: 0.01}
    text:
      en: Find the posterior probability that $\lambda_1 > \lambda_2$. Use software, for instance with 100,000 draws from each posterior.
      ko: $\lambda_1 > \lambda_2$일 사후확률을 구하시오. 각 사후분포에서 10만 개씩 뽑는 등 소프트웨어를 쓰시오.
