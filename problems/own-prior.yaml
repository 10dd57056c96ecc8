id: own-prior
title: {en: A prior of no named family, ko: 이름 없는 사전분포}
topics: [priors, likelihood]
params: {c: 2..12, n: 4..12, successes: 1..n-1}
model: theta ~ Density(1 + c*theta^2, 0, 1); k ~ Binomial(n, theta)
data: k = successes
stories:
  - setting:
      en: A new glaze survives firing with probability $\theta$. The potter is hopeful, but rules out no value.
      ko: 새 유약을 바른 그릇이 가마에서 온전히 구워질 확률은 $\theta$이다. 도예가는 큰 값을 기대하지만 어떤 값도 배제하지 않는다.
    seen:
      en: Of {{ n }} pots, fired independently, {{ successes }} {{ 'survives' if successes == 1 else 'survive' }}.
      ko: 그릇 {{ n }}개를 서로 독립적으로 구웠더니 {{ successes }}개가 온전하였다.
    counted: {en: the number of pots that survive, ko: 온전하게 구워진 그릇의 수}
  - setting:
      en: A cutting from an old vine takes root with probability $\theta$. The grower is hopeful, but rules out no value.
      ko: 오래된 포도나무의 꺾꽂이 가지가 뿌리를 내릴 확률은 $\theta$이다. 농부는 큰 값을 기대하지만 어떤 값도 배제하지 않는다.
    seen:
      en: Of {{ n }} cuttings, grown independently, {{ successes }} {{ 'takes' if successes == 1 else 'take' }} root.
      ko: 가지 {{ n }}개를 서로 독립적으로 길렀더니 {{ successes }}개가 뿌리를 내렸다.
    counted: {en: the number of cuttings that take root, ko: 뿌리를 내린 가지의 수}
text:
  en: >-
    {{ setting }} The prior density is proportional to $1 + {{ c }}\theta^2$ for $0 < \theta < 1$. {{ seen }}
    For whole numbers $r, s \ge 0$,
    $$\int_0^1 \theta^r (1 - \theta)^s \, d\theta = \frac{r!\, s!}{(r + s + 1)!}.$$
  ko: >-
    {{ setting }} 사전밀도는 $0 < \theta < 1$에서 $1 + {{ c }}\theta^2$에 비례한다. {{ seen }}
    음이 아닌 정수 $r, s$에 대해 다음이 성립한다.
    $$\int_0^1 \theta^r (1 - \theta)^s \, d\theta = \frac{r!\, s!}{(r + s + 1)!}$$
names:
  k: "{{ counted }}"
parts:
  - ask: mean(theta)
    data: ""
    text:
      en: Normalise the prior, and find the prior mean of $\theta$.
      ko: 사전밀도를 정규화하여 $\theta$의 사전 평균을 구하시오.
  - ask: posterior(theta)
    text:
      en: Write the posterior as a function of $\theta$. Type $\theta$ as `theta`.
      ko: 사후밀도를 $\theta$의 함수로 쓰시오. $\theta$는 `theta`로 입력한다.
  - ask: mean(theta)
    points: 2
    text: {en: Find the posterior mean of $\theta$., ko: $\theta$의 사후 평균을 구하시오.}
    solution:
      en: Bayes' rule needs no conjugate prior. Conjugacy only saves us these integrals.
      ko: 켤레 사전분포가 아니어도 베이즈 정리는 그대로 쓸 수 있다. 켤레이면 이런 적분을 하지 않아도 될 뿐이다.
