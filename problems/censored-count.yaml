id: censored-count
title: {en: A count known only by a bound, ko: 범위만 알려진 횟수}
topics: [censoring, beta-binomial]
params: {a: 1..4, b: 2..12, n: 6..16}
where: [b >= a]
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k < 2
stories:
  - setting:
      en: Each patient has a side effect from a drug with probability $p$, independently. To protect privacy, a report on {{ n }} patients says only that fewer than 2 had it.
      ko: 어떤 약의 부작용은 환자마다 독립적으로 확률 $p$로 나타난다. 환자 {{ n }}명에 대한 보고서에는 개인정보 보호를 위해 부작용을 겪은 사람이 2명 미만이라고만 적혀 있다.
    counted: {en: the number of patients with the side effect, ko: 부작용을 겪은 환자의 수}
  - setting:
      en: Each tile from a kiln is cracked with probability $p$, independently. A box of {{ n }} tiles passed inspection, which tells you only that fewer than 2 were cracked.
      ko: 가마에서 나온 타일에는 서로 독립적으로 확률 $p$로 금이 가 있다. 타일 {{ n }}장이 든 상자가 검사를 통과하였는데, 이는 금이 간 타일이 2장 미만이라는 것만 뜻한다.
    counted: {en: the number of cracked tiles in the box, ko: 상자에서 금이 간 타일의 수}
text:
  en: >-
    {{ setting }} Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. For whole numbers $r, s \ge 0$,
    $$\int_0^1 p^r (1 - p)^s \, dp = \frac{r!\, s!}{(r + s + 1)!}.$$
  ko: >-
    {{ setting }} 사전분포는 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$이다. 음이 아닌 정수 $r, s$에 대해 다음이 성립한다.
    $$\int_0^1 p^r (1 - p)^s \, dp = \frac{r!\, s!}{(r + s + 1)!}$$
names:
  k: "{{ counted }}"
parts:
  - ask: likelihood(p)
    text:
      en: Write the likelihood of what you know, as a function of $p$.
      ko: 알려진 사실의 가능도를 $p$의 함수로 쓰시오.
    approach:
      en: Fewer than 2 means 0 or 1, so we add the probabilities of those two counts.
      ko: 2 미만은 0 또는 1이라는 뜻이므로 두 경우의 확률을 더한다.
    solution:
      en: Putting in either count alone would claim more than we were told.
      ko: 둘 가운데 한 값만 넣으면 모르는 것까지 안다고 치는 셈이다.
  - ask: evidence
    text:
      en: Find the prior predictive probability of a count below 2.
      ko: 횟수가 2 미만일 사전 예측 확률을 구하시오.
    approach:
      en: >-
        A prior predictive probability is the likelihood averaged over the prior. For what was observed, that is the
        evidence.
      ko: 사전 예측 확률은 가능도를 사전분포로 평균한 값이다. 실제로 관측한 사건의 사전 예측 확률이 곧 증거이다.
  - ask: mean(p)
    points: 2
    text: {en: Find the posterior mean of $p$., ko: $p$의 사후 평균을 구하시오.}
    solution:
      en: >-
        The posterior is a mixture of $\mathrm{Beta}({{ a }}, {{ b + n }})$, which a count of 0 would give, and
        $\mathrm{Beta}({{ a + 1 }}, {{ b + n - 1 }})$, which a count of 1 would give. So its mean lies between theirs,
        ${{ a }}/{{ a + b + n }}$ and ${{ a + 1 }}/{{ a + b + n }}$.
      ko: >-
        사후분포는 횟수가 0일 때의 $\mathrm{Beta}({{ a }}, {{ b + n }})${{ (b + n) | josa('과') }} 1일 때의
        $\mathrm{Beta}({{ a + 1 }}, {{ b + n - 1 }})${{ (b + n - 1) | josa('을') }} 섞은 것이다. 그래서 그 평균은 두
        분포의 평균 ${{ a }}/{{ a + b + n }}$, ${{ a + 1 }}/{{ a + b + n }}$ 사이에 놓인다.
