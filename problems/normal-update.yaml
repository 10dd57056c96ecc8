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
names:
  x: {en: the reading, ko: "{{ tool }}의 측정값"}
parts:
  - ask: mean(mu)
    text: {en: Find the posterior mean of $\mu$., ko: $\mu$의 사후 평균을 구하시오.}
    solution:
      en: >-
        This is an average of the prior mean {{ m }} and the reading {{ reading }}, weighted by their precisions. The {{ 'prior' if v < s else 'reading' }}
        has the smaller variance, so the result is nearer to {{ m if v < s else reading }}.
      ko: >-
        이는 사전 평균 {{ m }}{{ m | josa('과') }} 측정값 {{ reading }}{{ reading | josa('을') }} 각각의 정밀도로
        가중평균한 값이다. {{ '사전분포' if v < s else '측정값' }}의 분산이 더 작으므로 {{ m if v < s else reading }}에
        더 가깝다.
  - ask: var(mu)
    text: {en: Find the posterior variance of $\mu$., ko: $\mu$의 사후 분산을 구하시오.}
    solution:
      en: >-
        It is smaller than both {{ v }} and {{ s }}: the prior and the reading together tell us more than either alone.
      ko: >-
        사후 분산은 {{ v }}보다도, {{ s }}보다도 작다. 사전 정보와 측정값을 합치면 어느 하나만 있을 때보다 많이 알게 되기
        때문이다.
