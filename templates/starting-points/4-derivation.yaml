id: derivation
title: {en: Deriving a posterior, ko: 사후분포의 유도}
params:
  a: 2..8
  b: 1..5
  pages: 3..12
  errors: 2..3*pages
model: lambda ~ Gamma(a, b); y[i] ~ Poisson(lambda)
data: "y = {n: pages, sum: errors}"
text:
  en: >-
    Errors per page are Poisson with mean $\lambda$, and your prior is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$.
    You find {{ errors }} errors in {{ pages }} pages.
  ko: >-
    한 쪽의 오타 수는 평균이 $\lambda$인 포아송분포를 따르고, 사전분포는 $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다.
    {{ pages }}쪽에서 오타 {{ errors }}개를 찾았다.
parts:
  - ask: derive(posterior(lambda))
    text: {en: Derive the posterior of $\lambda$., ko: $\lambda$의 사후분포를 유도하시오.}
