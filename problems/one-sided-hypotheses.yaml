id: one-sided-hypotheses
title: {en: Weighing a one-sided claim, ko: 단측 가설의 평가}
topics: [bayes-factor, normal]
params:
  limit: 30..80 step 10
  t: [2, 4, 5]
  m: limit-2..limit-1
  s: [4, 6, 8]
  n: [4, 6, 8, 10, 12]
  xbar: limit+1..limit+5 step 0.5
  precision: 1/t^2 + n/s^2
  gap: (m/t^2 + n*xbar/s^2)/precision - limit
where: [gap > 0, gap^2*precision > 0.1, gap^2*precision < 2.5]
model: mu ~ Normal(m, sd=t); x ~ Normal(mu, sd=s)
data: "x = {n: n, mean: xbar}"
stories:
  - setting:
      en: Residents claim that the mean noise level $\mu$ in their street is above {{ limit }} decibels.
      ko: 주민들은 동네 도로의 평균 소음 $\mu$가 {{ limit }}데시벨을 넘는다고 주장한다.
  - setting:
      en: A maker claims that the mean range $\mu$ of its electric bicycles is above {{ limit }} km.
      ko: 어느 제조사는 자사 전기 자전거의 평균 주행거리 $\mu$가 {{ limit }} km를 넘는다고 주장한다.
text:
  en: >-
    {{ setting }} Measurements are independent and Normal, with mean $\mu$ and standard deviation {{ s }}.
    Your prior for $\mu$ is Normal, with mean {{ m }} and standard deviation {{ t }}. The mean of {{ n }} measurements is {{ xbar }}.
    Use a Normal table or software.
  ko: >-
    {{ setting }} 측정값은 서로 독립이고 평균이 $\mu$, 표준편차가 {{ s }}인 정규분포를 따른다.
    $\mu$의 사전분포는 평균이 {{ m }}, 표준편차가 {{ t }}인 정규분포이다. 측정값 {{ n }}개의 평균은 {{ xbar }}이다.
    정규분포표나 소프트웨어를 쓰시오.
names:
  x: {en: the $i$th measurement, ko: $i$번째 측정값}
parts:
  - ask: posterior(mu)
    text:
      en: Find the posterior distribution of $\mu$, with its mean first and its variance second.
      ko: $\mu$의 사후분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
  - ask: odds(mu > limit)
    tolerance: {rel: 0.03}
    text: {en: Find the posterior odds that the claim is true., ko: 이 주장이 참일 사후 오즈를 구하시오.}
  - ask: bayes_factor(mu > limit)
    tolerance: {rel: 0.03}
    text:
      en: Find the Bayes factor for $\mu > {{ limit }}$ against $\mu \le {{ limit }}$.
      ko: 가설 $\mu \le {{ limit }}$에 대한 가설 $\mu > {{ limit }}$의 베이즈 인자를 구하시오.
    solution:
      en: >-
        The Bayes factor is larger than the posterior odds, because the prior leaned against the claim and the data had
        to overcome that.
      ko: >-
        베이즈 인자가 사후 오즈보다 크다. 사전분포가 이 주장에 불리한 쪽으로 기울어 있었고, 데이터가 그것까지 뒤집었기
        때문이다.
