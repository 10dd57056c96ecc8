id: own-likelihood
title: {en: Finding the conjugate update yourself, ko: 처음 보는 가능도의 켤레 갱신}
topics: [likelihood]
params:
  a: 2..6
  b: 6..30 step 2
  ys[5]: 0.5..4 step 0.5
model: theta ~ Gamma(a, b); y[i] ~ Density(y*exp(-theta*y^2), 0, oo)
data: y = ys
stories:
  - what: {en: The heights in metres of the waves at a buoy, ko: 어느 부표에서 잰 파도의 높이(m)는}
    measured: {en: the height of the $i$th wave, ko: $i$번째 파도의 높이}
  - what: {en: The distances in metres by which a drone misses its landing mark, ko: 드론이 착륙 목표점에서 벗어나는 거리(m)는}
    measured: {en: the distance of the $i$th miss, ko: $i$번째 착륙에서 벗어난 거리}
text:
  en: >-
    {{ what }} are independent given $\theta$, with the density
    $$p(y \mid \theta) = 2\theta y\, e^{-\theta y^2}, \quad y > 0.$$
    Your prior is $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$. Five measurements are {{ ys }}. Type $\theta$ as `theta`.
  ko: >-
    {{ what }} $\theta$가 주어지면 서로 독립이고 밀도가 다음과 같다.
    $$p(y \mid \theta) = 2\theta y\, e^{-\theta y^2}, \quad y > 0$$
    사전분포는 $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$이고, 다섯 번 잰 값은 {{ ys }}이다. $\theta$는 `theta`로 입력한다.
names:
  y: "{{ measured }}"
parts:
  - ask: likelihood(theta)
    text:
      en: Write the likelihood as a function of $\theta$.
      ko: 가능도를 $\theta$의 함수로 쓰시오.
  - ask: posterior(theta)
    text:
      en: Name the posterior distribution of $\theta$, with its parameters.
      ko: $\theta$의 사후분포가 어떤 분포인지 모수와 함께 쓰시오.
    solution:
      en: >-
        The density was unfamiliar, but as a function of $\theta$ it has the form of a Gamma kernel. That is all that a
        Gamma prior needs in order to be conjugate.
      ko: >-
        처음 보는 밀도이지만 $\theta$의 함수로 보면 감마 분포의 커널과 꼴이 같다. 그것만으로 감마 분포가 켤레 사전분포가
        된다.
  - ask: mean(1/theta)
    text:
      en: The mean of $y^2$ given $\theta$ is $1/\theta$. Find the posterior mean of $1/\theta$.
      ko: $\theta$가 주어졌을 때 $y^2$의 평균은 $1/\theta$이다. $1/\theta$의 사후 평균을 구하시오.
