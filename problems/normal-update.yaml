id: normal-update
title: {en: One Normal observation, ko: 관측 하나로 정규 사전분포 갱신하기}
topics: [normal]
params: {m: 10..30, v: [2, 3, 4, 6, 8, 9, 12], s: [2, 3, 4, 6], gap: [-6, -5, -4, -3, 3, 4, 5, 6], reading: m + gap}
where: [v != s]
model: mu ~ Normal(m, v); x ~ Normal(mu, s)
data: x = reading
stories:
  - what: {en: the temperature of a greenhouse in degrees Celsius, ko: 온실의 섭씨온도}
    tool: {en: A thermometer, ko: 온도계}
  - what: {en: the distance in metres from a robot to a wall, ko: 로봇에서 벽까지의 거리(m)}
    tool: {en: A range finder, ko: 거리 센서}
text:
  en: >-
    Let $\mu$ be {{ what }}. Your prior for $\mu$ is Normal, with mean {{ m }} and variance {{ v }}.
    {{ tool }} gives a reading that is Normal, with mean $\mu$ and variance {{ s }}. It reads {{ reading }}.
  ko: >-
    {{ what }}를 $\mu$라 하자. $\mu$의 사전분포는 평균이 {{ m }}, 분산이 {{ v }}인 정규분포이다.
    {{ tool }}의 측정값은 평균이 $\mu$, 분산이 {{ s }}인 정규분포를 따른다. 한 번 측정하여 {{ reading }}{{ reading | josa('을') }} 얻었다.
parts:
  - ask: mean(mu)
    text: {en: Find the posterior mean of $\mu$., ko: $\mu$의 사후 평균을 구하시오.}
    solution:
      en: Weight the prior mean {{ m }} and the reading {{ reading }} by their precisions, $1/{{ v }}$ and $1/{{ s }}$.
      ko: 사전 평균 {{ m }}{{ m | josa('과') }} 측정값 {{ reading }}{{ reading | josa('을') }} 가중평균한다. 가중치는 각각의 정밀도 $1/{{ v }}$과 $1/{{ s }}$에 비례한다.
  - ask: var(mu)
    text: {en: Find the posterior variance of $\mu$., ko: $\mu$의 사후 분산을 구하시오.}
