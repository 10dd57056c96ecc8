id: hypotheses-proof
title: {en: Bayes' rule step by step, ko: 베이즈 정리의 단계별 적용}
topics: [bayes-rule]
params:
  share: 0.1..0.4 step 0.05
  hit: 0.6..0.95 step 0.05
  alarm: 0.05..0.35 step 0.05
model: "H ~ Discrete(A: share, B: 1 - share); T ~ Bernoulli({A: hit, B: alarm}[H])"
data: T = 1
stories:
  - setting:
      en: A site has water under it ($H = A$) or is dry ($H = B$). A survey gives an echo ($T = 1$) or does not ($T = 0$).
      ko: 어느 땅 밑에는 지하수가 있거나($H = A$) 없다($H = B$). 탐사를 하면 반사파가 잡히거나($T = 1$) 잡히지 않는다($T = 0$).
    truth: {en: "the state of the site: A for water, and B for dry", ko: "지하수가 있으면 A, 없으면 B인 변수"}
    result: {en: "the survey's result: 1 for an echo, and 0 for none", ko: "반사파가 잡히면 1, 아니면 0인 변수"}
  - setting:
      en: A painting is a copy ($H = A$) or an original ($H = B$). A scan finds a modern pigment ($T = 1$) or does not ($T = 0$).
      ko: 어느 그림은 모작이거나($H = A$) 진품이다($H = B$). 검사를 하면 현대의 안료가 검출되거나($T = 1$) 검출되지 않는다($T = 0$).
    truth: {en: "the truth about the painting: A for a copy, and B for an original", ko: "모작이면 A, 진품이면 B인 변수"}
    result: {en: "the scan's result: 1 for a modern pigment, and 0 for none", ko: "현대의 안료가 검출되면 1, 아니면 0인 변수"}
text:
  en: >-
    {{ setting }} You know that $P(H = A) = {{ share }}$, $P(T = 1 \mid H = A) = {{ hit }}$ and $P(T = 1 \mid H = B) = {{ alarm }}$.
  ko: >-
    {{ setting }} $P(H = A) = {{ share }}$, $P(T = 1 \mid H = A) = {{ hit }}$, $P(T = 1 \mid H = B) = {{ alarm }}$이다.
names:
  H: "{{ truth }}"
  T: "{{ result }}"
parts:
  - ask: derive(P(H = A))
    text:
      en: Show that $P(H = A \mid T = 1) = {{ target }}$. State Bayes' rule, and show how you get its denominator.
      ko: $P(H = A \mid T = 1) = {{ target }}$임을 보이시오. 베이즈 정리를 쓰고, 분모를 구하는 과정도 보이시오.
  - ask: P(H = A)
    data: T = 0
    text: {en: Find $P(H = A \mid T = 0)$., ko: $P(H = A \mid T = 0)$을 구하시오.}
