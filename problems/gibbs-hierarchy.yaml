id: gibbs-hierarchy
title: {en: Full conditionals in a hierarchy, ko: 계층 모형의 완전조건부분포}
topics: [computation, gamma-poisson]
params:
  a: 2..4
  c: 1..3
  d: 2..4
  t1: 2..6
  t2: 2..6
  k1: t1..3*t1
  k2: 1..2*t2
  start: [0.5, 1.5, 2, 2.5]
  l1: floor(10*(a + k1)/(start + t1))/10 + 0.2
  l2: floor(10*(a + k2)/(start + t2))/10 - 0.1
model: >-
  beta ~ Gamma(c, d); lambda_1 ~ Gamma(a, beta); lambda_2 ~ Gamma(a, beta);
  y1 ~ Poisson(t1*lambda_1); y2 ~ Poisson(t2*lambda_2)
data: y1 = k1; y2 = k2
stories:
  - setting:
      en: Two lifts break down at the rates $\lambda_1$ and $\lambda_2$ per year. The first has had {{ k1 }} breakdowns in {{ t1 }} years, and the second {{ k2 }} in {{ t2 }} years.
      ko: 두 승강기의 연간 고장률은 $\lambda_1$, $\lambda_2$이다. 첫째 승강기는 {{ t1 }}년 동안 {{ k1 }}번, 둘째 승강기는 {{ t2 }}년 동안 {{ k2 }}번 고장 났다.
    first: {en: the first lift's number of breakdowns, ko: 첫째 승강기의 고장 횟수}
    second: {en: the second lift's number of breakdowns, ko: 둘째 승강기의 고장 횟수}
  - setting:
      en: Two junctions have accidents at the rates $\lambda_1$ and $\lambda_2$ per year. The first has had {{ k1 }} accidents in {{ t1 }} years, and the second {{ k2 }} in {{ t2 }} years.
      ko: 두 교차로의 연간 사고 발생률은 $\lambda_1$, $\lambda_2$이다. 첫째 교차로에서는 {{ t1 }}년 동안 {{ k1 }}건, 둘째 교차로에서는 {{ t2 }}년 동안 {{ k2 }}건의 사고가 났다.
    first: {en: the first junction's number of accidents, ko: 첫째 교차로의 사고 건수}
    second: {en: the second junction's number of accidents, ko: 둘째 교차로의 사고 건수}
text:
  en: >-
    {{ setting }} Given the rates, the counts are independent and Poisson. Given $\beta$, the rates are independent and
    $\mathrm{Gamma}({{ a }}, \beta)$, and $\beta \sim \mathrm{Gamma}({{ c }}, {{ d }})$. A Gibbs sampler draws $\lambda_1$, $\lambda_2$ and $\beta$ in turn.
  ko: >-
    {{ setting }} $\lambda_1$, $\lambda_2$가 주어지면 두 횟수는 서로 독립이고 포아송 분포를 따른다. $\beta$가 주어지면 $\lambda_1$, $\lambda_2$는 서로 독립이고
    $\mathrm{Gamma}({{ a }}, \beta)$를 따르며, $\beta \sim \mathrm{Gamma}({{ c }}, {{ d }})$이다. 깁스 표집기는 $\lambda_1$, $\lambda_2$, $\beta$를 차례로 뽑는다.
names:
  y1: "{{ first }}"
  y2: "{{ second }}"
parts:
  - ask: posterior(lambda_1 | beta = start)
    text:
      en: The sampler has $\beta = {{ start }}$. From which distribution does it draw $\lambda_1$?
      ko: 현재 $\beta = {{ start }}$이다. $\lambda_1$을 뽑는 분포를 구하시오.
    approach:
      en: >-
        A Gibbs sampler draws each unknown from its conditional distribution, given the data and the latest values of the
        others. A count over {{ t1 }} years at the rate $\lambda_1$ has the mean ${{ t1 }}\lambda_1$.
      ko: >-
        깁스 표집기는 데이터와 다른 모수의 가장 최근 값이 주어졌을 때의 조건부분포에서 각 모수를 뽑는다. 연간 발생률이
        $\lambda_1$이면 {{ t1 }}년 동안의 횟수는 평균이 ${{ t1 }}\lambda_1$이다.
  - ask: mean(lambda_2 | beta = start)
    text:
      en: Find the mean of the distribution from which it draws $\lambda_2$.
      ko: $\lambda_2$를 뽑는 분포의 평균을 구하시오.
  - ask: posterior(beta | lambda_1 = l1, lambda_2 = l2)
    points: 2
    text:
      en: It draws $\lambda_1 = {{ l1 }}$ and $\lambda_2 = {{ l2 }}$. From which distribution does it then draw $\beta$?
      ko: $\lambda_1 = {{ l1 }}$, $\lambda_2 = {{ l2 }}${{ l2 | josa('이') }} 뽑혔다. 이어서 $\beta$를 뽑는 분포를 구하시오.
    approach:
      en: >-
        Now the two rates play the part of data. The counts drop out, since they depend on $\beta$ only through the
        rates.
      ko: >-
        이번에는 $\lambda_1$, $\lambda_2$가 데이터의 구실을 한다. 횟수는 이 둘을 통해서만 $\beta$에 의존하므로 식에서
        빠진다.
    solution:
      en: >-
        The factor $\beta^{{ a }}$ in each rate's density was a constant in the earlier parts. Here it holds the unknown,
        and must be kept.
      ko: 감마 밀도의 인수 $\beta^{{ a }}$은 앞 문항에서는 상수였지만, 여기서는 미지수가 들어 있으므로 버리면 안 된다.
