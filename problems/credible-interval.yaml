id: credible-interval
aliases: ["definition-10.8"]
title: {en: A credible interval for a mean, ko: 평균의 신용구간}
topics: [normal, credible-interval]
params:
  m: 40..80 step 5
  noise: [2, 4, 6, 10]
  ratio: [1.5, 3, 4, 9]
  n: [4, 5, 8, 10]
  v: ratio*noise
  s: n*noise
  gap: [-8, -6, -5, -4, 4, 5, 6, 8]
  xbar: m + gap
model: mu ~ Normal(m, v); x ~ Normal(mu, s)
data: "x = {n: n, mean: xbar}"
stories:
  - what: {en: The scores on a placement test, ko: 반 배치 시험의 점수는}
    measured: {en: the $i$th score, ko: $i$번째 점수}
  - what: {en: The masses in grams of the eggs from a farm, ko: 어느 농장에서 나온 달걀의 무게(g)는}
    measured: {en: the mass of the $i$th egg, ko: $i$번째 달걀의 무게}
text:
  en: >-
    {{ what }} are independent and Normal, with unknown mean $\mu$ and known variance {{ s }}. Your prior for $\mu$ is Normal,
    with mean {{ m }} and variance {{ v }}. A sample of {{ n }} has mean {{ xbar }}.
    For a standard Normal $Z$, $P(|Z| \le 1.96) = 0.95$. You will need a calculator.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\mu$, 분산이 {{ s }}인 정규분포를 따른다. $\mu$의 사전분포는 평균이 {{ m }}, 분산이 {{ v }}인
    정규분포이다. 크기가 {{ n }}인 표본의 평균은 {{ xbar }}이다.
    표준정규분포를 따르는 $Z$에 대해 $P(|Z| \le 1.96) = 0.95$이다. 계산기가 필요하다.
names:
  x: "{{ measured }}"
parts:
  - ask: posterior(mu)
    text:
      en: Find the posterior distribution of $\mu$, with its mean first and its variance second.
      ko: $\mu$의 사후분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
    solution:
      en: >-
        The posterior mean is an average of the prior mean {{ m }} and the sample mean {{ xbar }}, weighted by their
        precisions. The sample mean is {{ ratio }} times as precise as the prior, so the result is nearer to it.
      ko: >-
        사후 평균은 사전 평균 {{ m }}{{ m | josa('과') }} 표본평균 {{ xbar }}{{ xbar | josa('을') }} 각각의 정밀도로
        가중평균한 값이다. 표본평균의 정밀도가 사전분포의 {{ ratio }}배이므로 표본평균 쪽에 더 가깝다.
  - ask: interval(mu, 0.95)
    tolerance: {abs: 0.06}
    text:
      en: Find the 95% credible interval for $\mu$ with equal tails. Write it as `[lower, upper]`, to two decimal places.
      ko: 양쪽 꼬리의 확률이 같은 $\mu$의 95% 신용구간을 구하시오. 소수 둘째 자리까지 `[하한, 상한]` 꼴로 쓰시오.
    solution:
      en: >-
        Given the data and the prior, $\mu$ lies in this interval with probability 0.95. It is an interval for the mean:
        single observations vary more widely.
      ko: >-
        이 데이터와 사전분포가 주어졌을 때 $\mu$가 이 구간에 있을 확률이 0.95이다. 이는 평균에 대한 구간이고, 관측값
        하나하나는 이보다 넓게 흩어진다.
