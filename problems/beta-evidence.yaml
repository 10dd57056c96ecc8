id: beta-evidence
aliases: ["theorem-10.1-parameter"]
title: {en: The evidence, ko: 증거(주변 가능도)의 계산}
topics: [beta-binomial, evidence]
params: {a: 1..5, b: 1..5, n: 3..8, successes: 1..n-1}
where: [a + b > 2]
model: theta ~ Beta(a, b); k ~ Binomial(n, theta)
data: k = successes
stories:
  - trial: {en: A spun coin lands heads, ko: 동전을 돌렸을 때 앞면이 나올}
    count: {en: heads, ko: 앞면이 나온}
  - trial: {en: A packet sent over a weak link arrives, ko: 불안정한 회선으로 보낸 패킷이 도착할}
    count: {en: arrivals, ko: 패킷이 도착한}
  - trial: {en: A graft on a fruit tree takes, ko: 과일나무의 접붙이기가 성공할}
    count: {en: successes, ko: 성공한}
text:
  en: >-
    {{ trial }} with probability $\theta$, and your prior is $\theta \sim \mathrm{Beta}({{ a }}, {{ b }})$.
    In {{ n }} independent trials the number of {{ count }} is $k = {{ successes }}$; their order is not recorded.
    For whole numbers $r, s \ge 0$,
    $$\int_0^1 \theta^r (1 - \theta)^s \, d\theta = \frac{r!\, s!}{(r + s + 1)!}.$$
    You may use a calculator.
  ko: >-
    {{ trial }} 확률 $\theta$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
    독립 시행 {{ n }}번 가운데 {{ count }} 횟수는 $k = {{ successes }}$이고, 순서는 기록하지 않았다.
    음이 아닌 정수 $r, s$에 대해 다음이 성립한다.
    $$\int_0^1 \theta^r (1 - \theta)^s \, d\theta = \frac{r!\, s!}{(r + s + 1)!}$$
    계산기를 써도 된다.
names:
  k: {en: "the number of {{ count }}", ko: "{{ count }} 횟수"}
parts:
  - ask: posterior(theta)
    text: {en: Find the posterior distribution of $\theta$., ko: $\theta$의 사후분포를 구하시오.}
  - ask: evidence
    points: 2
    text:
      en: Find the evidence $P(k = {{ successes }})$, the denominator in Bayes' rule.
      ko: 베이즈 정리의 분모인 증거 $P(k = {{ successes }})${{ successes | josa('을') }} 구하시오.
    solution:
      en: >-
        The evidence is how probable this count was before the trials, averaged over the prior. It has no $\theta$ in it,
        which is why the posterior could be found without it.
      ko: >-
        증거는 시행을 하기 전에 이 횟수가 나올 확률을 사전분포로 평균한 값이다. $\theta$와 무관한 상수이므로, 사후분포는
        증거를 계산하지 않고도 구할 수 있었다.
