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
    counted: {en: clicks, ko: 배너를 누른 방문자의 수}
  - text:
      en: >-
        Each pot survives the kiln with probability $p$, independently. Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        The potter gets {{ s1 }} of {{ n1 }} pots out whole on the first day, and {{ s2 }} of {{ n2 }} on the second.
      ko: >-
        가마에 넣은 그릇은 서로 독립적으로 확률 $p$로 온전하게 구워진다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        첫째 날에는 {{ n1 }}개 가운데 {{ s1 }}개가, 둘째 날에는 {{ n2 }}개 가운데 {{ s2 }}개가 온전하였다.
    counted: {en: whole pots, ko: 온전하게 구워진 그릇의 수}
names:
  k1: {en: "the number of {{ counted }} on the first day", ko: "첫째 날 {{ counted }}"}
  k2: {en: "the number of {{ counted }} on the second day", ko: "둘째 날 {{ counted }}"}
parts:
  - ask: posterior(p)
    data: k1 = s1
    text: {en: Find the posterior of $p$ after the first day., ko: 첫째 날이 끝났을 때 $p$의 사후분포를 구하시오.}
  - ask: posterior(p)
    text: {en: Find the posterior of $p$ after both days., ko: 둘째 날까지 끝났을 때 $p$의 사후분포를 구하시오.}
    solution:
      en: >-
        Updating the first prior once, with all {{ s1 + s2 }} successes in {{ n1 + n2 }} trials, gives the same
        posterior.
      ko: >-
        이틀을 합쳐 {{ n1 + n2 }}번 가운데 {{ s1 + s2 }}번 성공한 것으로 보고 처음의 사전분포를 한 번에 갱신해도 같은
        사후분포를 얻는다.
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
      en: |-
        The final posterior is proportional to the prior times both days' likelihoods, and a product does not depend on
        the order of its factors. Taking the second day first gives $\mathrm{Beta}({{ a + s2 }}, {{ b + n2 - s2 }})$.
        Then add the first day's successes, {{ s1 }}, and its failures, {{ n1 - s1 }}. That gives
        $\mathrm{Beta}({{ a + s1 + s2 }}, {{ b + n1 + n2 - s1 - s2 }})$, just as before.

        It is the same distribution, so both the mean and the variance are the same. Every trial counts equally, whether
        it came first or last.
      ko: |-
        최종 사후밀도는 사전밀도와 이틀의 가능도를 모두 곱한 것에 비례하고, 곱은 순서와 무관하다. 둘째 날의 결과를 먼저
        반영하면 $\mathrm{Beta}({{ a + s2 }}, {{ b + n2 - s2 }})$이다. 여기에 첫째 날의 성공 {{ s1 }}번과 실패 {{ n1 - s1 }}번을
        더하면 앞에서와 똑같이 $\mathrm{Beta}({{ a + s1 + s2 }}, {{ b + n1 + n2 - s1 - s2 }})$이다.

        같은 분포이므로 평균도 분산도 그대로이다. 먼저 보았든 나중에 보았든 모든 시행의 무게는 같다.
