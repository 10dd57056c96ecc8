id: diagnostic-test
title: {en: A positive test, ko: 양성 판정}
topics: [bayes-rule]
params:
  prevalence: [0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1]
  sensitivity: [0.8, 0.85, 0.9, 0.92, 0.95, 0.96, 0.98, 0.99]
  alarm: [0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12]
textbook: {prevalence: 0.01, sensitivity: 0.99, alarm: 0.05}
model: "H ~ Discrete(present: prevalence, absent: 1 - prevalence); T ~ Bernoulli({present: sensitivity, absent: alarm}[H])"
data: T = 1
stories:
  - text:
      en: >-
        A disease affects {{ prevalence | percent }} of a population. A test is positive for {{ sensitivity | percent }} of
        people who have it, and for {{ alarm | percent }} of people who do not. One person is chosen at random and tested.
      ko: >-
        어느 집단의 {{ prevalence | percent }}가 어떤 병을 앓고 있다. 검사는 병이 있는 사람의 {{ sensitivity | percent }},
        병이 없는 사람의 {{ alarm | percent }}에서 양성으로 나온다. 이 집단에서 한 사람을 임의로 뽑아 검사한다.
    signal: {en: the test is positive, ko: 검사 결과가 양성일}
    cause: {en: the person has the disease, ko: 이 사람에게 실제로 병이 있을}
  - text:
      en: >-
        Of the parts that a factory makes, {{ prevalence | percent }} are cracked. A scanner flags {{ sensitivity | percent }} of
        cracked parts, and {{ alarm | percent }} of sound ones. One part is chosen at random and scanned.
      ko: >-
        어느 공장에서 만든 부품의 {{ prevalence | percent }}에 균열이 있다. 검사 장비는 균열이 있는 부품의 {{ sensitivity | percent }},
        정상 부품의 {{ alarm | percent }}에서 경보를 울린다. 부품 하나를 임의로 뽑아 검사한다.
    signal: {en: the part is flagged, ko: 경보가 울릴}
    cause: {en: it is cracked, ko: 이 부품에 실제로 균열이 있을}
parts:
  - ask: evidence
    text:
      en: Find the probability that {{ signal }}.
      ko: "{{ signal }} 확률을 구하시오."
  - ask: P(H = present)
    text:
      en: Given that {{ signal }}, find the probability that {{ cause }}.
      ko: "{{ signal }} 때, {{ cause }} 확률을 구하시오."
