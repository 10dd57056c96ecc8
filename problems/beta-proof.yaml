id: beta-proof
aliases: ["theorem-10.3"]
title: {en: The Beta prior is conjugate, ko: 베타 사전분포의 켤레성}
topics: [beta-binomial]
model: p ~ Beta(alpha, beta); k ~ Binomial(n, p)
data: k
text:
  en: The prior is $p \sim \mathrm{Beta}(\alpha, \beta)$, and $k$ of $n$ independent trials succeed, each with probability $p$.
  ko: 성공 확률 $p$의 사전분포가 $\mathrm{Beta}(\alpha, \beta)$이고, 독립 시행 $n$번 가운데 $k$번 성공하였다.
names:
  k: {en: the number of trials that succeed, ko: 성공한 시행의 수}
parts:
  - ask: derive(p)
    text:
      en: Show that the posterior is ${{ target }}$. Write out likelihood times prior, collect the powers, and name the distribution.
      ko: 사후분포가 ${{ target }}$임을 보이시오. 가능도와 사전분포의 곱을 쓰고, 지수를 모은 뒤, 어떤 분포인지 밝히시오.
    solution:
      en: >-
        The posterior is a Beta again, which is what it means for the prior to be conjugate. Successes add to the first parameter, and failures to the second.
      ko: >-
        사후분포가 다시 베타 분포이므로 베타 사전분포는 켤레 사전분포이다. 성공 횟수는 첫째 모수에, 실패 횟수는 둘째 모수에 더해진다.
