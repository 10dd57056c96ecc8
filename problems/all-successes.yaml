id: all-successes
aliases: ["example-10.4"]
title: {en: When every trial succeeds, ko: 모든 시행이 성공했을 때}
topics: [beta-binomial]
params: {a: 1..6, b: 1..6, n: 2..15}
textbook: {a: 1, b: 1, n: 3}
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = n
stories:
  - text:
      en: >-
        A coin lands heads with probability $p$, and your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        You toss it {{ n }} times, and it lands heads every time.
      ko: >-
        어떤 동전의 앞면이 나올 확률 $p$의 사전분포가 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        이 동전을 {{ n }}번 던졌더니 모두 앞면이 나왔다.
    counted: {en: the number of heads, ko: 앞면이 나온 횟수}
  - text:
      en: >-
        A new rocket reaches orbit with probability $p$, independently at each launch. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. It is launched {{ n }} times, and reaches orbit every time.
      ko: >-
        새 로켓은 발사할 때마다 독립적으로 확률 $p$로 궤도에 오른다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        이 로켓을 {{ n }}번 발사하여 모두 궤도에 올렸다.
    counted: {en: the number of launches that reach orbit, ko: 궤도에 오른 횟수}
  - text:
      en: >-
        Each customer of a new shop is satisfied with probability $p$, independently. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. You ask {{ n }} customers, and each of them is satisfied.
      ko: >-
        새로 연 가게의 손님은 서로 독립적으로 확률 $p$로 만족한다. $p$의 사전분포는 $\mathrm{Beta}({{ a }}, {{ b }})$이다.
        손님 {{ n }}명에게 물었더니 모두 만족한다고 답하였다.
    counted: {en: the number of satisfied customers, ko: 만족한 손님의 수}
names:
  k: "{{ counted }}"
parts:
  - ask: mle(p)
    text: {en: Find the maximum likelihood estimate of $p$., ko: $p$의 최대우도 추정값(MLE)을 구하시오.}
    solution:
      en: Taken at its word, this estimate says that a failure is impossible, after only {{ n }} trials.
      ko: 이 추정값을 그대로 믿으면, 겨우 {{ n }}번의 시행만 보고 실패는 불가능하다고 단정하는 셈이다.
  - ask: posterior(p)
    text: {en: Find the posterior distribution of $p$., ko: $p$의 사후분포를 구하시오.}
  - ask: mean(p)
    text: {en: Find the posterior mean of $p$., ko: $p$의 사후 평균을 구하시오.}
    solution:
      en: >-
        Unlike the MLE, the posterior mean stays below 1: the prior keeps a failure possible, even though none was seen.
      ko: MLE와 달리 사후 평균은 1보다 작다. 실패를 한 번도 보지 못했어도 사전분포가 실패의 가능성을 남겨 두기 때문이다.
