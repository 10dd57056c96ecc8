id: normal-sample
title: {en: A Normal sample, ko: 표본으로 정규 사전분포 갱신하기}
topics: [normal, predictive]
params: {m: 20..50 step 5, v: [2, 3, 4, 5], s: [8, 12, 16, 20], n: [2, 3, 4, 5, 6, 8], gap: [-6, -5, -4, -3, 3, 4, 5, 6], xbar: m + gap}
model: mu ~ Normal(m, v); x ~ Normal(mu, s); next ~ Normal(mu, s)
data: "x = {n: n, mean: xbar}"
stories:
  - what: {en: The times in minutes that a bus takes on its route, ko: 버스가 노선을 한 번 도는 데 걸리는 시간(분)은}
    measured: {en: the time of the $i$th trip, ko: $i$번째 운행에 걸린 시간}
    future: {en: the time of one new trip, ko: 새로 한 번 운행하는 데 걸리는 시간}
  - what: {en: The masses in grams of the plums from an orchard, ko: 어느 과수원에서 딴 자두의 무게(g)는}
    measured: {en: the mass of the $i$th plum, ko: $i$번째 자두의 무게}
    future: {en: the mass of one new plum, ko: 새로 딴 자두 하나의 무게}
text:
  en: >-
    {{ what }} are independent and Normal, with unknown mean $\mu$ and known variance {{ s }}. Your prior for $\mu$ is Normal,
    with mean {{ m }} and variance {{ v }}. A sample of {{ n }} has mean {{ xbar }}.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\mu$, 분산이 {{ s }}인 정규분포를 따른다. $\mu$의 사전분포는 평균이 {{ m }}, 분산이 {{ v }}인
    정규분포이다. 크기가 {{ n }}인 표본의 평균은 {{ xbar }}이다.
names:
  x: "{{ measured }}"
  next: "{{ future }}"
parts:
  - ask: mean(mu)
    text: {en: Find the posterior mean of $\mu$., ko: $\mu$의 사후 평균을 구하시오.}
    solution:
      en: >-
        This is an average of the prior mean {{ m }} and the sample mean {{ xbar }}, weighted by their precisions,
        $1/{{ v }}$ and ${{ n }}/{{ s }}$. A larger sample would pull it nearer to {{ xbar }}.
      ko: >-
        이는 사전 평균 {{ m }}{{ m | josa('과') }} 표본평균 {{ xbar }}{{ xbar | josa('을') }} 각각의 정밀도 $1/{{ v }}$,
        ${{ n }}/{{ s }}$에 비례하게 가중평균한 값이다. 표본이 클수록 표본평균에 가까워진다.
  - ask: var(mu)
    text: {en: Find the posterior variance of $\mu$., ko: $\mu$의 사후 분산을 구하시오.}
  - ask: var(next)
    text:
      en: Find the variance of the posterior predictive distribution of one new observation.
      ko: 새 관측값 하나에 대한 사후 예측분포의 분산을 구하시오.
    solution:
      en: >-
        More data would shrink the doubt about $\mu$, but not the {{ s }}: a new observation always has its own noise.
      ko: >-
        데이터가 늘면 $\mu$의 불확실성은 줄지만 {{ s }}{{ s | josa('은') }} 줄지 않는다. 새 관측값에는 언제나 그 자체의
        잡음이 있기 때문이다.
