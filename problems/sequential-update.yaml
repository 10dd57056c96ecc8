id: sequential-update
title: {en: Updating in two rounds, ko: 순차적 갱신}
topics: [beta-binomial]
params: {a: 1..5, b: 1..5, n1: 5..12, s1: 1..n1-1, n2: 6..15, s2: 1..n2-1}
where: [n1 != n2]
model: p ~ Beta(a, b); k1 ~ Binomial(n1, p); k2 ~ Binomial(n2, p)
data: k1 = s1; k2 = s2
stories:
  - text:
      en: >-
        Each visitor to a web page clicks its banner with probability $p$, independently. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. The banner is clicked by {{ s1 }} of {{ n1 }} visitors on the first day,
        and by {{ s2 }} of {{ n2 }} on the second.
      ko: >-
        어느 웹 페이지의 방문자는 서로 독립적으로 확률 $p$로 배너를 누른다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        첫째 날에는 방문자 {{ n1 }}명 가운데 {{ s1 }}명이, 둘째 날에는 {{ n2 }}명 가운데 {{ s2 }}명이 배너를 눌렀다.
  - text:
      en: >-
        Each pot survives the kiln with probability $p$, independently. Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        The potter gets {{ s1 }} of {{ n1 }} pots out whole on the first day, and {{ s2 }} of {{ n2 }} on the second.
      ko: >-
        가마에 넣은 그릇은 서로 독립적으로 확률 $p$로 온전하게 구워진다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        첫째 날에는 {{ n1 }}개 가운데 {{ s1 }}개가, 둘째 날에는 {{ n2 }}개 가운데 {{ s2 }}개가 온전하였다.
parts:
  - ask: posterior(p)
    data: k1 = s1
    text: {en: Find the posterior of $p$ after the first day., ko: 첫째 날이 끝났을 때 $p$의 사후분포를 구하시오.}
  - ask: posterior(p)
    text: {en: Find the posterior of $p$ after both days., ko: 둘째 날까지 끝났을 때 $p$의 사후분포를 구하시오.}
    solution:
      en: The first day's posterior is the second day's prior.
      ko: 첫째 날의 사후분포가 둘째 날의 사전분포가 된다.
  - text:
      en: Had the two days' results come in the opposite order, how would the final posterior compare?
      ko: 이틀의 결과를 반대 순서로 얻었다면 최종 사후분포는 어떻게 되는가?
    choices:
      - text: {en: It would have the same mean and the same variance., ko: 평균과 분산이 모두 그대로이다.}
        correct: true
      - text: {en: It would have the same mean but a different variance., ko: 평균은 그대로이고 분산은 달라진다.}
      - text: {en: It would lean more towards the results seen first., ko: 먼저 본 결과 쪽으로 더 치우친다.}
      - text: {en: It would lean more towards the results seen last., ko: 나중에 본 결과 쪽으로 더 치우친다.}
    solution:
      en: The posterior is proportional to the prior times both likelihoods, and a product does not depend on the order of its factors.
      ko: 사후밀도는 사전밀도와 두 가능도의 곱에 비례하고, 곱은 곱하는 순서와 무관하다.
