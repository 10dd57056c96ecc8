id: model-comparison
title: {en: 'Chance alone, or not?', ko: '우연인가, 아닌가?'}
topics: [bayes-factor, evidence]
params: {w: [0.25, 0.3, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9], n: 8..24, successes: floor(n/2)+1..n-2}
model: >-
  M ~ Discrete(even: w, free: 1 - w);
  p ~ Beta(1, 1);
  k ~ Binomial(n, {even: 1/2, free: p}[M]);
  next ~ Bernoulli({even: 1/2, free: p}[M])
data: k = successes
stories:
  - setting:
      en: A crab is put in a tunnel {{ n }} times, and turns left {{ successes }} times. Each time it turns left with probability $p$, independently.
      ko: 게 한 마리를 갈림길에 {{ n }}번 놓았더니 {{ successes }}번 왼쪽으로 갔다. 게는 매번 독립적으로 확률 $p$로 왼쪽을 고른다.
    event: {en: the crab turns left next time, ko: 다음번에 게가 왼쪽으로 갈}
    counted: {en: the number of left turns, ko: 왼쪽으로 간 횟수}
    outcome: {en: "the next turn: 1 for left, and 0 for right", ko: "다음번에 왼쪽으로 가면 1, 아니면 0인 변수"}
  - setting:
      en: In {{ n }} blind tastings of two colas, a friend prefers the cheaper one {{ successes }} times. Each time that happens with probability $p$, independently.
      ko: 친구가 상표를 가린 두 콜라를 {{ n }}번 맛보고 {{ successes }}번 싼 쪽을 골랐다. 친구는 매번 독립적으로 확률 $p$로 싼 쪽을 고른다.
    event: {en: the friend prefers the cheaper one next time, ko: 다음번에 친구가 싼 쪽을 고를}
    counted: {en: the number of times that the cheaper cola is preferred, ko: 싼 쪽을 고른 횟수}
    outcome:
      en: "the next choice: 1 for the cheaper cola, and 0 for the other"
      ko: 다음번에 싼 쪽을 고르면 1, 아니면 0인 변수
text:
  en: >-
    {{ setting }} Model $M_0$ says that $p = 1/2$. Under model $M_1$, $p$ is uniform on $(0, 1)$.
    Your prior probability for $M_0$ is {{ w }}.
  ko: >-
    {{ setting }} 모형 $M_0$에서는 $p = 1/2$이고, 모형 $M_1$에서는 $p$가 $(0, 1)$에서의 균등분포를 따른다.
    $M_0$의 사전확률은 {{ w }}이다.
names:
  M = even: M₀
  M = free: M₁
  k: "{{ counted }}"
  next: "{{ outcome }}"
parts:
  - ask: evidence
    model: p ~ Beta(1, 1); k ~ Binomial(n, p)
    text:
      en: Find the evidence for $M_1$, which is the probability under it of {{ successes }} out of {{ n }}, in any order.
      ko: $M_1$의 증거, 곧 $M_1$에서 순서에 상관없이 {{ n }}번 가운데 {{ successes }}번이 나올 확률을 구하시오.
    approach:
      en: All of this part is under $M_1$. So what it writes as $P(k = {{ successes }})$ is $P(k = {{ successes }} \mid M_1)$ in the later parts.
      ko: 이 문항은 모두 $M_1$을 가정한다. 그러므로 여기서 $P(k = {{ successes }})$라고 쓴 것이 뒤 문항에서는 $P(k = {{ successes }} \mid M_1)$이다.
    solution:
      en: >-
        Under a uniform prior, each count from 0 to {{ n }} is equally likely.
      ko: >-
        균등 사전분포에서는 0부터 {{ n }}까지 어느 횟수나 나올 확률이 같다.
  - ask: bayes_factor(M = even)
    text:
      en: Find the Bayes factor $B_{01}$, for $M_0$ against $M_1$.
      ko: $M_1$에 대한 $M_0$의 베이즈 인자 $B_{01}$을 구하시오.
    solution:
      en: >-
        A value above 1 favours $M_0$, and one below 1 favours $M_1$.
      ko: >-
        이 값이 1보다 크면 데이터는 $M_0$을, 1보다 작으면 $M_1$을 지지한다.
  - ask: P(M = even)
    text: {en: Find the posterior probability of $M_0$., ko: $M_0$의 사후확률을 구하시오.}
  - ask: P(next = 1)
    text:
      en: Averaging over both models, find the probability that {{ event }}.
      ko: 두 모형을 평균하여, {{ event }} 확률을 구하시오.
    solution:
      en: >-
        This is model averaging: neither model has to be chosen.
      ko: >-
        이것이 모형 평균이다. 두 모형 가운데 하나를 고를 필요가 없다.
