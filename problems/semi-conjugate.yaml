id: semi-conjugate
title: {en: A semi-conjugate prior, ko: 준켤레 사전분포}
topics: [computation, normal-variance]
params: {m: 15..35 step 5, w: [2, 3, 4], a: 2..4, b: 8..20 step 4, n: 5..8, gap: [-5, -4, 4, 5], ybar: m + gap, s2: 6..12}
model: mu ~ Normal(m, w); sigma^2 ~ InverseGamma(a, b); y[i] ~ Normal(mu, sigma^2)
data: "y = {n: n, mean: ybar, var: s2}"
stories:
  - what: {en: The daily milk yields in litres of a farm's cows, ko: 어느 목장 젖소의 하루 산유량(L)은}
    measured: {en: the yield of the $i$th cow, ko: $i$번째 젖소의 산유량}
  - what: {en: The times in minutes that a clinic's appointments take, ko: 어느 의원에서 진료 한 건에 걸리는 시간(분)은}
    measured: {en: the time of the $i$th appointment, ko: $i$번째 진료에 걸린 시간}
text:
  en: >-
    {{ what }} are independent and Normal, with mean $\mu$ and variance $\sigma^2$. The priors are independent:
    $\mu \sim \mathcal{N}({{ m }}, {{ w }})$ and $\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$.
    A sample of {{ n }} has mean {{ ybar }} and variance {{ s2 }}, with divisor $n - 1$.
    Neither marginal posterior is of a named family, so the last two parts need a computer.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\mu$, 분산이 $\sigma^2$인 정규분포를 따른다. 두 모수의 사전분포는 서로 독립이며
    $\mu \sim \mathcal{N}({{ m }}, {{ w }})$, $\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$이다.
    크기가 {{ n }}인 표본의 평균은 {{ ybar }}이고, $n - 1$로 나눈 표본분산은 {{ s2 }}이다.
    두 주변 사후분포는 모두 알려진 분포족이 아니므로, 마지막 두 문항에는 컴퓨터가 필요하다.
names:
  y: "{{ measured }}"
parts:
  - ask: mean(mu | sigma^2 = s2)
    text:
      en: Find the posterior mean that $\mu$ would have if $\sigma^2$ were known to be {{ s2 }}.
      ko: $\sigma^2$이 {{ s2 }}{{ s2 | josa('으로') }} 알려져 있다고 할 때 $\mu$의 사후 평균을 구하시오.
  - ask: mean(mu)
    points: 2
    tolerance: {abs: 0.03}
    text:
      en: Now let $\sigma^2$ be unknown. Find the posterior mean of $\mu$, on a fine grid or from at least 100,000 Gibbs draws.
      ko: 이제 $\sigma^2$을 모른다고 하자. 촘촘한 격자나 10만 개 이상의 깁스 표본으로 $\mu$의 사후 평균을 구하시오.
    solution:
      en: >-
        A Gibbs sampler needs no integral. It draws each unknown in turn from its distribution given the other, and averages the draws of $\mu$.
      ko: >-
        깁스 표집을 쓰면 적분이 필요 없다. 한 모수를 고정한 조건부분포에서 다른 모수를 번갈아 뽑고, 뽑은 $\mu$의 값을 평균하면 된다.
  - ask: mean(sigma^2)
    tolerance: {rel: 0.02}
    text:
      en: Find the posterior mean of $\sigma^2$ in the same way.
      ko: 같은 방법으로 $\sigma^2$의 사후 평균을 구하시오.
