id: full-conditional-proof
title: {en: Deriving the full conditionals, ko: 완전조건부분포의 유도}
topics: [computation, normal-variance]
params: {m: 2..9, w: 2..5, a: 2..5, b: 2..9}
model: mu ~ Normal(m, w); v ~ InverseGamma(a, b); y[i] ~ Normal(mu, v)
data: y
stories:
  - what: {en: the masses of $n$ parcels, ko: 소포 $n$개의 무게를}
    measured: {en: the mass of the $i$th parcel, ko: $i$번째 소포의 무게}
  - what: {en: the times that $n$ people take to solve a puzzle, ko: $n$명이 퍼즐을 푸는 데 걸린 시간을}
    measured: {en: the time that the $i$th person takes, ko: $i$번째 사람이 걸린 시간}
text:
  en: >-
    Let $y_1, \dots, y_n$ be {{ what }}. Given the mean $\mu$ and the variance $v$, they are independent and $\mathcal{N}(\mu, v)$.
    The priors are independent: $\mu \sim \mathcal{N}({{ m }}, {{ w }})$ and $v \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$.
    A Gibbs sampler needs the distribution of each unknown given the other and the data. Type $\sum_i y_i$ as `sum(y_i)`.
  ko: >-
    {{ what }} $y_1, \dots, y_n$이라 하자. 평균 $\mu$와 분산 $v$가 주어지면 이들은 서로 독립이고 $\mathcal{N}(\mu, v)$를 따른다.
    두 사전분포는 서로 독립이며 $\mu \sim \mathcal{N}({{ m }}, {{ w }})$, $v \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$이다.
    깁스 표집에는 데이터와 다른 모수가 주어졌을 때 각 모수의 분포가 필요하다. $\sum_i y_i$는 `sum(y_i)`처럼 입력한다.
names:
  y: "{{ measured }}"
parts:
  - ask: derive(posterior(v | mu) = InverseGamma(a + n/2, b + sum((y_i - mu)^2)/2))
    text:
      en: >-
        Show that the full conditional of $v$ is
        $$\mathrm{InverseGamma}\left({{ a }} + \frac{n}{2}, {{ b }} + \frac{1}{2} \sum_i (y_i - \mu)^2\right).$$
      ko: >-
        $v$의 완전조건부분포가 다음과 같음을 보이시오.
        $$\mathrm{InverseGamma}\left({{ a }} + \frac{n}{2}, {{ b }} + \frac{1}{2} \sum_i (y_i - \mu)^2\right)$$
  - ask: derive(posterior(mu | v) = Normal((m*v + w*sum(y_i))/(v + w*n), w*v/(v + w*n)))
    text:
      en: >-
        Show that the full conditional of $\mu$ is
        $$\mathcal{N}\left(\frac{ {{ m }} v + {{ w }} \sum_i y_i }{ v + {{ w }} n }, \frac{ {{ w }} v }{ v + {{ w }} n }\right).$$
      ko: >-
        $\mu$의 완전조건부분포가 다음과 같음을 보이시오.
        $$\mathcal{N}\left(\frac{ {{ m }} v + {{ w }} \sum_i y_i }{ v + {{ w }} n }, \frac{ {{ w }} v }{ v + {{ w }} n }\right)$$
