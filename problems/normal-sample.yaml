id: normal-sample
title: {en: A Normal sample, ko: 표본으로 정규 사전분포 갱신하기}
topics: [normal, predictive]
params: {m: 20..50 step 5, v: [2, 3, 4, 5], s: [8, 12, 16, 20], n: [2, 3, 4, 5, 6, 8], gap: [-6, -5, -4, -3, 3, 4, 5, 6], xbar: m + gap}
model: mu ~ Normal(m, v); x ~ Normal(mu, s); next ~ Normal(mu, s)
data: "x = {n: n, mean: xbar}"
stories:
  - what: {en: The times in minutes that a bus takes on its route, ko: 버스가 노선을 한 번 도는 데 걸리는 시간(분)은}
  - what: {en: The masses in grams of the plums from an orchard, ko: 어느 과수원에서 딴 자두의 무게(g)는}
text:
  en: >-
    {{ what }} are independent and Normal, with unknown mean $\mu$ and known variance {{ s }}. Your prior for $\mu$ is Normal,
    with mean {{ m }} and variance {{ v }}. A sample of {{ n }} has mean {{ xbar }}.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\mu$, 분산이 {{ s }}인 정규분포를 따른다. $\mu$의 사전분포는 평균이 {{ m }}, 분산이 {{ v }}인
    정규분포이다. 크기가 {{ n }}인 표본의 평균은 {{ xbar }}이다.
parts:
  - ask: mean(mu)
    text: {en: Find the posterior mean of $\mu$., ko: $\mu$의 사후 평균을 구하시오.}
    solution:
      en: Weight the prior mean {{ m }} and the sample mean {{ xbar }} by their precisions, $1/{{ v }}$ and ${{ n }}/{{ s }}$.
      ko: 사전 평균 {{ m }}{{ m | josa('과') }} 표본평균 {{ xbar }}{{ xbar | josa('을') }} 가중평균한다. 가중치는 각각의 정밀도 $1/{{ v }}$과 ${{ n }}/{{ s }}$에 비례한다.
  - ask: var(mu)
    text: {en: Find the posterior variance of $\mu$., ko: $\mu$의 사후 분산을 구하시오.}
  - ask: var(next)
    text:
      en: Find the variance of the posterior predictive distribution of one new observation.
      ko: 새 관측값 하나에 대한 사후 예측분포의 분산을 구하시오.
    solution:
      en: A new observation is $\mu$ plus independent noise, so add the noise variance, {{ s }}, to the posterior variance.
      ko: 새 관측값은 $\mu$에 독립인 잡음을 더한 것이므로, 사후 분산에 잡음의 분산 {{ s }}{{ s | josa('을') }} 더한다.
