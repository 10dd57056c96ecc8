id: normal-both-unknown
title: {en: Mean and variance both unknown, ko: 평균과 분산을 모두 모를 때}
topics: [normal-variance, credible-interval]
params: {a: 2..4, b: 10..40 step 5, m: 20..40 step 5, k: 2..4, n: [4, 6, 8], gap: [-5, -4, -3, 3, 4, 5], ybar: m + gap, s2: 6..16}
model: sigma^2 ~ InverseGamma(a, b); mu ~ Normal(m, sigma^2/k); y[i] ~ Normal(mu, sigma^2)
data: "y = {n: n, mean: ybar, var: s2}"
stories:
  - what: {en: The lengths in cm of the trout in a lake, ko: 어느 호수에 사는 송어의 몸길이(cm)는}
    measured: {en: the length of the $i$th trout, ko: $i$번째 송어의 몸길이}
  - what: {en: The times in minutes that a new paint takes to dry, ko: 새 페인트가 마르는 데 걸리는 시간(분)은}
    measured: {en: the $i$th drying time, ko: $i$번째로 잰 건조 시간}
text:
  en: >-
    {{ what }} are independent and Normal, with unknown mean $\mu$ and unknown variance $\sigma^2$. Your prior is
    $$\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }}), \qquad \mu \mid \sigma^2 \sim \mathcal{N}({{ m }}, \sigma^2/{{ k }}).$$
    A sample of {{ n }} has mean {{ ybar }} and variance {{ s2 }}, with divisor $n - 1$.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\mu$, 분산이 $\sigma^2$인 정규분포를 따른다. 두 모수를 모두 모르며, 사전분포는 다음과 같다.
    $$\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }}), \qquad \mu \mid \sigma^2 \sim \mathcal{N}({{ m }}, \sigma^2/{{ k }})$$
    크기가 {{ n }}인 표본의 평균은 {{ ybar }}이고, $n - 1$로 나눈 표본분산은 {{ s2 }}이다.
names:
  y: "{{ measured }}"
parts:
  - ask: posterior(sigma^2)
    points: 2
    text: {en: Find the marginal posterior distribution of $\sigma^2$., ko: $\sigma^2$의 주변 사후분포를 구하시오.}
    solution:
      en: >-
        The prior's shape has grown by half the size of the sample. Its scale has grown with the spread of the sample, and with the gap between the sample mean and the prior mean.
      ko: >-
        형상 모수는 사전분포보다 표본 크기의 절반만큼 커졌다. 척도 모수에는 표본의 산포와 함께 표본평균과 사전 평균의 차이도 반영되었다.
  - ask: posterior(mu)
    points: 2
    text:
      en: Find the marginal posterior distribution of $\mu$.
      ko: $\mu$의 주변 사후분포를 구하시오.
    solution:
      en: >-
        The location is a weighted average of the prior mean {{ m }} and the sample mean {{ ybar }}, in which the prior counts as {{ k }} observations.
      ko: >-
        위치는 사전 평균 {{ m }}{{ m | josa('과') }} 표본평균 {{ ybar }}의 가중평균이며, 사전분포는 관측값 {{ k }}개만큼의 무게를 갖는다.
  - ask: interval(mu, 0.95)
    text:
      en: Find the 95% credible interval for $\mu$ with equal tails, as `[lower, upper]`. Use a $t$ table or software.
      ko: 양쪽 꼬리의 확률이 같은 $\mu$의 95% 신용구간을 `[하한, 상한]` 꼴로 구하시오. $t$ 분포표나 소프트웨어를 쓰시오.
    solution:
      en: >-
        The multiplier is larger than the Normal's 1.96. That is the price of not knowing $\sigma^2$.
      ko: >-
        곱하는 값이 정규분포의 1.96보다 크다. $\sigma^2$을 모르기 때문에 구간이 그만큼 넓어진다.
