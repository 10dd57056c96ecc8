id: poisson-predictive
title: {en: The negative binomial predictive, ko: 음이항 예측분포}
topics: [predictive, gamma-poisson]
params:
  a: 2..6
  b: 2..4
  ys[4]: 0..3
where: ["sum(ys[i]) > 2"]
model: lambda ~ Gamma(a, b); y[i] ~ Poisson(lambda); z ~ Poisson(lambda)
data: y = ys
stories:
  - what: {en: The numbers of call-outs that a lifeboat has each week, ko: 어느 구조선이 한 주 동안 출동하는 횟수는}
    counted: {en: the number of call-outs in week $i$, ko: $i$번째 주의 출동 횟수}
  - what: {en: The numbers of pianos that a shop sells each week, ko: 어느 악기점에서 한 주 동안 팔리는 피아노의 수는}
    counted: {en: the number of pianos sold in week $i$, ko: $i$번째 주에 팔린 피아노의 수}
text:
  en: >-
    {{ what }} are independent and Poisson, with mean $\lambda$. Your prior is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$.
    The counts in four weeks are {{ ys }}. Let $z$ be next week's count.
  ko: >-
    {{ what }} 주마다 독립이고 평균이 $\lambda$인 포아송 분포를 따른다. 사전분포는 $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다.
    네 주 동안의 관측값은 {{ ys }}이다. 다음 주의 값을 $z$라 하자.
names:
  y: "{{ counted }}"
  z: {en: next week's count, ko: 다음 주의 값}
parts:
  - ask: posterior(lambda)
    text: {en: Find the posterior distribution of $\lambda$., ko: $\lambda$의 사후분포를 구하시오.}
  - ask: posterior(z)
    text:
      en: >-
        The posterior predictive distribution of $z$ is $\mathrm{NegativeBinomial}(r, p)$, with probabilities
        $\binom{z + r - 1}{z} p^r (1 - p)^z$. Find it.
      ko: >-
        $z$의 사후 예측분포는 확률질량함수가 $\binom{z + r - 1}{z} p^r (1 - p)^z$인 $\mathrm{NegativeBinomial}(r, p)$이다. 이 분포를 구하시오.
    solution:
      en: In general, a $\mathrm{Gamma}(a, b)$ posterior gives $r = a$ and $p = b/(b + 1)$.
      ko: 일반적으로 사후분포가 $\mathrm{Gamma}(a, b)$이면 $r = a$, $p = b/(b + 1)$이다.
  - ask: P(z = 0)
    text: {en: Find the posterior predictive probability that $z = 0$., ko: $z = 0$일 사후 예측 확률을 구하시오.}
  - ask: var(z)
    text: {en: Find the posterior predictive variance of $z$., ko: $z$의 사후 예측 분산을 구하시오.}
    solution:
      en: >-
        A Poisson's variance equals its mean. This one is larger, by exactly the posterior variance of $\lambda$: doubt
        about the rate adds to the count's own noise.
      ko: >-
        포아송 분포라면 분산이 평균과 같지만, 이 분산은 평균보다 꼭 $\lambda$의 사후 분산만큼 크다. 관측 자체의 잡음에
        $\lambda$의 불확실성이 더해지기 때문이다.
