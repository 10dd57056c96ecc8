id: normal-reference-prior
title: {en: A Normal sample under the reference prior, ko: 준거 사전분포와 정규 표본}
topics: [normal-variance, priors]
params:
  level: 15..40 step 5
  ys[5]: level-6..level+6
  ybar: sum(ys[i])/5
  squares: sum((ys[i] - ybar)^2)
where: [squares > 20]
model: mu ~ Flat(); sigma^2 ~ Jeffreys(); y[i] ~ Normal(mu, sigma^2)
data: y = ys
stories:
  - what: {en: "The yields in kg of five apple trees of a new variety", ko: 새 품종 사과나무 다섯 그루의 수확량(kg)은}
    measured: {en: the yield of the $i$th tree, ko: $i$번째 나무의 수확량}
  - what: {en: "The times in minutes of five journeys to a new office", ko: 새 사무실까지 다섯 번 출근하는 데 걸린 시간(분)은}
    measured: {en: the time of the $i$th journey, ko: $i$번째 출근에 걸린 시간}
text:
  en: >-
    {{ what }} are {{ ys }}. Take them as independent and Normal, with unknown mean $\mu$ and unknown variance $\sigma^2$.
    Use the reference prior $p(\mu, \sigma^2) \propto 1/\sigma^2$.
  ko: >-
    {{ what }} {{ ys }}이다. 이들은 서로 독립이고 평균이 $\mu$, 분산이 $\sigma^2$인 정규분포를 따르며, 두 모수를 모두 모른다.
    준거(reference) 사전분포 $p(\mu, \sigma^2) \propto 1/\sigma^2$을 쓴다.
names:
  y: "{{ measured }}"
parts:
  - ask: posterior(sigma^2)
    text:
      en: Find the marginal posterior distribution of $\sigma^2$.
      ko: $\sigma^2$의 주변 사후분포를 구하시오.
    solution:
      en: >-
        The shape is $(n - 1)/2$ and not $n/2$, because one degree of freedom went into learning $\mu$.
      ko: >-
        $\mu$를 알아내는 데 자유도 하나를 썼으므로, 형상 모수는 $n/2$이 아니라 $(n - 1)/2$이다.
  - ask: posterior(mu)
    text:
      en: Find the marginal posterior distribution of $\mu$.
      ko: $\mu$의 주변 사후분포를 구하시오.
    solution:
      en: >-
        The location is the sample mean, and the scale is its usual standard error.
      ko: >-
        위치는 표본평균이고, 척도는 흔히 쓰는 표본평균의 표준오차와 같다.
  - ask: interval(mu, 0.9)
    text:
      en: Find the 90% credible interval for $\mu$ with equal tails, as `[lower, upper]`. Use a $t$ table or software.
      ko: 양쪽 꼬리의 확률이 같은 $\mu$의 90% 신용구간을 `[하한, 상한]` 꼴로 구하시오. $t$ 분포표나 소프트웨어를 쓰시오.
    solution:
      en: Under this prior it has the same ends as the usual $t$ confidence interval.
      ko: 이 사전분포에서는 흔히 쓰는 $t$ 신뢰구간과 끝점이 같다.
