id: hypothesis-table
title: {en: A table of hypotheses, ko: 가설별 사후확률 표}
topics: [bayes-rule, predictive]
params:
  pa: 0.2..0.5 step 0.1
  pb: 0.1..0.8-pa step 0.1
  pc: 1 - pa - pb
  ra: [0.2, 0.3, 0.4]
  rb: [0.5, 0.6]
  rc: [0.7, 0.8, 0.9]
  n: 3..6
  successes: 1..n-1
model: >-
  H ~ Discrete(A: pa, B: pb, C: pc);
  k ~ Binomial(n, {A: ra, B: rb, C: rc}[H]);
  next ~ Bernoulli({A: ra, B: rb, C: rc}[H])
data: k = successes
stories:
  - setting:
      en: A sack of tulip bulbs has lost its label. It holds one of three mixes, which differ in their share of red flowers.
      ko: 튤립 구근 한 자루의 이름표가 떨어졌다. 이 자루는 빨간 꽃의 비율이 서로 다른 세 상품 가운데 하나이다.
    kind: {en: Mix, ko: 상품}
    rate: {en: Probability of a red flower, ko: 빨간 꽃이 필 확률}
    seen:
      en: You plant {{ n }} bulbs, and {{ successes }} of them {{ 'flowers' if successes == 1 else 'flower' }} red. Given the mix, the colours are independent.
      ko: 구근 {{ n }}개를 심었더니 {{ successes }}개에서 빨간 꽃이 피었다. 상품이 주어지면 꽃의 색은 서로 독립이다.
    outcome:
      en: exactly {{ successes }} of {{ n }} bulbs {{ 'flowers' if successes == 1 else 'flower' }} red
      ko: 구근 {{ n }}개 가운데 정확히 {{ successes }}개에서 빨간 꽃이 필
    event: {en: one more bulb from the sack flowers red, ko: 이 자루의 구근을 하나 더 심었을 때 빨간 꽃이 필}
    unknown: {en: the mix that the sack holds, ko: 이 자루에 든 상품}
    counted: {en: the number of red flowers, ko: 빨간 꽃이 핀 구근의 수}
    again: {en: next is red, ko: 다음 꽃 빨강}
  - setting:
      en: A chess program plays you at one of three levels, which it picks once and does not show.
      ko: 체스 프로그램이 세 난이도 가운데 하나를 처음에 골라 두고, 어느 것인지 알려 주지 않은 채 대국한다.
    kind: {en: Level, ko: 난이도}
    rate: {en: Probability that you win a game, ko: 한 판을 이길 확률}
    seen:
      en: You win {{ successes }} of {{ n }} games. Given the level, the results are independent.
      ko: "{{ n }}판을 두어 {{ successes }}판을 이겼다. 난이도가 주어지면 각 판의 결과는 서로 독립이다."
    outcome:
      en: you win exactly {{ successes }} of {{ n }} games
      ko: "{{ n }}판 가운데 정확히 {{ successes }}판을 이길"
    event: {en: you win the next game, ko: 다음 판을 이길}
    unknown: {en: the level that the program picked, ko: 프로그램이 고른 난이도}
    counted: {en: the number of games that you win, ko: 이긴 판의 수}
    again: {en: next is won, ko: 다음 판 승리}
text:
  en: |
    {{ setting }}

    | {{ kind }} | Prior probability | {{ rate }} |
    |---|---|---|
    | A | {{ pa }} | {{ ra }} |
    | B | {{ pb }} | {{ rb }} |
    | C | {{ pc }} | {{ rc }} |

    {{ seen }}
  ko: |
    {{ setting }}

    | {{ kind }} | 사전확률 | {{ rate }} |
    |---|---|---|
    | A | {{ pa }} | {{ ra }} |
    | B | {{ pb }} | {{ rb }} |
    | C | {{ pc }} | {{ rc }} |

    {{ seen }}
names:
  H: "{{ unknown }}"
  k: "{{ counted }}"
  next = 1: "{{ again }}"
parts:
  - ask: evidence
    text:
      en: Find the evidence, which is the prior predictive probability that {{ outcome }}.
      ko: 증거, 곧 {{ outcome }} 사전 예측 확률을 구하시오.
  - ask: posterior(H)
    points: 2
    text:
      en: "Find the posterior probabilities of A, B and C."
      ko: "A, B, C의 사후확률을 구하시오."
  - ask: P(next = 1)
    text:
      en: Find the posterior predictive probability that {{ event }}.
      ko: "{{ event }} 사후 예측 확률을 구하시오."
    solution:
      en: >-
        The prediction uses all three hypotheses, each as far as we now believe it. Using only the most probable one
        would treat it as certain.
      ko: >-
        예측에는 세 가설을 각각 지금 믿는 만큼씩 모두 반영한다. 가장 유력한 가설 하나만 쓰면 그것이 확실하다고 치는
        셈이다.
