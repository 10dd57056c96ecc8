id: two-hypotheses
title: {en: Bayes' rule with two hypotheses, ko: 두 가설과 베이즈 정리}
params:
  share: 0.01..0.1 step 0.01
  hit: 0.85..0.99 step 0.02
  alarm: 0.02..0.12 step 0.02
model: "H ~ Discrete(sick: share, well: 1 - share); T ~ Bernoulli({sick: hit, well: alarm}[H])"
data: T = 1
text:
  en: >-
    A disease affects {{ share | percent }} of people. A test is positive for {{ hit | percent }} of those who have it,
    and for {{ alarm | percent }} of those who do not. One person's test is positive.
  ko: >-
    인구의 {{ share | percent }}가 어떤 병을 앓고 있다. 검사는 병이 있는 사람의 {{ hit | percent }},
    병이 없는 사람의 {{ alarm | percent }}에서 양성으로 나온다. 어떤 사람의 검사 결과가 양성이다.
parts:
  - ask: P(H = sick)
    text: {en: Find the probability that they have the disease., ko: 이 사람에게 병이 있을 확률을 구하시오.}
