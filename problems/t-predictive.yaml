id: t-predictive
title: {en: Predicting with an unknown variance, ko: 분산을 모를 때의 예측}
topics: [normal-variance, predictive]
params: {n: 6..12, ybar: 30..60, s: 2..6 step 0.5}
model: mu ~ Flat(); sigma^2 ~ Jeffreys(); y[i] ~ Normal(mu, sigma^2); z ~ Normal(mu, sigma^2)
data: "y = {n: n, mean: ybar, sd: s}"
stories:
  - what: {en: The strengths in MPa of blocks from a concrete mix, ko: 같은 배합으로 만든 콘크리트 블록의 강도(MPa)는}
    one: {en: the strength of one more block, ko: 새 블록 하나의 강도를}
    measured: {en: the strength of the $i$th block, ko: $i$번째 블록의 강도}
    future: {en: the strength of one more block, ko: 새 블록 하나의 강도}
  - what: {en: The times in minutes of a ferry's crossings, ko: 여객선이 해협을 한 번 건너는 데 걸리는 시간(분)은}
    one: {en: the time of the next crossing, ko: 다음 운항에 걸리는 시간을}
    measured: {en: the time of the $i$th crossing, ko: $i$번째 운항에 걸린 시간}
    future: {en: the time of the next crossing, ko: 다음 운항에 걸리는 시간}
text:
  en: >-
    {{ what }} are independent and Normal, with unknown mean $\mu$ and unknown variance $\sigma^2$. The prior is $p(\mu, \sigma^2) \propto 1/\sigma^2$.
    A sample of {{ n }} has mean {{ ybar }} and standard deviation {{ s }}, with divisor $n - 1$. Let $z$ be {{ one }}.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\mu$, 분산이 $\sigma^2$인 정규분포를 따른다. 두 모수를 모두 모르며, 사전분포는 $p(\mu, \sigma^2) \propto 1/\sigma^2$이다.
    크기가 {{ n }}인 표본의 평균은 {{ ybar }}이고, $n - 1$로 나누어 구한 표준편차는 {{ s }}이다. {{ one }} $z$라 하자.
names:
  y: "{{ measured }}"
  z: "{{ future }}"
parts:
  - ask: posterior(z)
    points: 2
    text:
      en: Find the posterior predictive distribution of $z$.
      ko: $z$의 사후 예측분포를 구하시오.
    solution:
      en: >-
        In general the scale is the sample's standard deviation times $\sqrt{1 + 1/n}$. The 1 is the new observation's own variation, and the $1/n$ is the doubt about $\mu$.
      ko: >-
        일반적으로 척도는 표본의 표준편차에 $\sqrt{1 + 1/n}$을 곱한 값이다. 여기서 1은 새 관측값 자체의 변동이고, $1/n$은 $\mu$의 불확실성이다.
  - ask: var(z)
    text: {en: Find the posterior predictive variance of $z$., ko: $z$의 사후 예측 분산을 구하시오.}
    solution:
      en: >-
        It is larger than the square of the scale, because a $t$ distribution has heavier tails than a Normal.
      ko: >-
        $t$ 분포는 정규분포보다 꼬리가 두꺼우므로, 분산이 척도의 제곱보다 크다.
  - ask: interval(z, 0.95)
    text:
      en: Find the 95% predictive interval for $z$ with equal tails, as `[lower, upper]`. Use a $t$ table or software.
      ko: 양쪽 꼬리의 확률이 같은 $z$의 95% 예측구간을 `[하한, 상한]` 꼴로 구하시오. $t$ 분포표나 소프트웨어를 쓰시오.
