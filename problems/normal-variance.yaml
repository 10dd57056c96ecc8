id: normal-variance
title: {en: An unknown variance, ko: 분산을 모르는 정규분포}
topics: [normal-variance]
params:
  a: 2..6
  b: 6..30 step 2
  m: [50, 100, 200]
  ys[6]: m-4..m+4
where: ["sum((ys[i] - m)^2) > 10"]
model: sigma^2 ~ InverseGamma(a, b); y[i] ~ Normal(m, sigma^2)
data: y = ys
stories:
  - setting:
      en: To check a kitchen scale, you weigh a standard mass of {{ m }} grams six times.
      ko: 주방 저울을 점검하려고 {{ m }} g짜리 표준 분동을 여섯 번 달았다.
  - setting:
      en: To check a rangefinder, you aim it six times at a post that is exactly {{ m }} metres away.
      ko: 거리 측정기를 점검하려고 정확히 {{ m }} m 떨어진 기둥까지의 거리를 여섯 번 쟀다.
text:
  en: >-
    {{ setting }} The readings are {{ ys }}. They are independent and Normal, with the known mean {{ m }} and an unknown variance $\sigma^2$.
    Your prior is $\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$.
  ko: >-
    {{ setting }} 측정값은 {{ ys }}이다. 이들은 서로 독립이고 평균이 {{ m }}, 분산이 미지의 $\sigma^2$인 정규분포를 따른다.
    사전분포는 $\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$이다.
names:
  y: {en: the $i$th reading, ko: $i$번째 측정값}
parts:
  - ask: posterior(sigma^2)
    points: 2
    text: {en: Find the posterior distribution of $\sigma^2$., ko: $\sigma^2$의 사후분포를 구하시오.}
    solution:
      en: >-
        Half the number of readings is added to the prior's $a$, and half the sum of squares to its $b$. The squares are
        taken about the known mean {{ m }}, not about the sample mean.
      ko: >-
        사전분포의 $a$에는 측정 횟수의 절반이, $b$에는 제곱합의 절반이 더해진다. 제곱합은 표본평균이 아니라 알려진 평균 {{ m }}{{ m | josa('을') }}
        중심으로 구한다.
  - ask: mean(sigma^2)
    text: {en: Find the posterior mean of $\sigma^2$., ko: $\sigma^2$의 사후 평균을 구하시오.}
  - ask: mean(1/sigma^2)
    text: {en: Find the posterior mean of the precision $1/\sigma^2$., ko: 정밀도 $1/\sigma^2$의 사후 평균을 구하시오.}
    solution:
      en: >-
        A quicker way: if $\sigma^2$ is $\mathrm{InverseGamma}(a, b)$, then $1/\sigma^2$ is $\mathrm{Gamma}(a, b)$, whose
        mean is $a/b$. This is not one over the previous answer.
      ko: >-
        더 빠른 길도 있다. $\sigma^2$이 $\mathrm{InverseGamma}(a, b)$를 따르면 $1/\sigma^2$은 $\mathrm{Gamma}(a, b)$를
        따르고, 그 평균은 $a/b$이다. 앞 문항의 답의 역수와는 다르다.
