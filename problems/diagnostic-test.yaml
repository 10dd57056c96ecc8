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
    has: {en: ill, ko: 병 있음}
    lacks: {en: healthy, ko: 병 없음}
    flagged: {en: positive, ko: 양성}
    things: {en: people, ko: 명}
  - text:
      en: >-
        Of the parts that a factory makes, {{ prevalence | percent }} are cracked. A scanner flags {{ sensitivity | percent }} of
        cracked parts, and {{ alarm | percent }} of sound ones. One part is chosen at random and scanned.
      ko: >-
        어느 공장에서 만든 부품의 {{ prevalence | percent }}에 균열이 있다. 검사 장비는 균열이 있는 부품의 {{ sensitivity | percent }},
        정상 부품의 {{ alarm | percent }}에서 경보를 울린다. 부품 하나를 임의로 뽑아 검사한다.
    signal: {en: the part is flagged, ko: 경보가 울릴}
    cause: {en: it is cracked, ko: 이 부품에 실제로 균열이 있을}
    has: {en: cracked, ko: 균열}
    lacks: {en: sound, ko: 정상}
    flagged: {en: flagged, ko: 경보}
    things: {en: parts, ko: 개}
names:
  H = present: "{{ has }}"
  H = absent: "{{ lacks }}"
  T = 1: "{{ flagged }}"
parts:
  - ask: evidence
    text:
      en: Find the probability that {{ signal }}.
      ko: "{{ signal }} 확률을 구하시오."
  - ask: P(H = present)
    text:
      en: Given that {{ signal }}, find the probability that {{ cause }}.
      ko: "{{ signal }} 때, {{ cause }} 확률을 구하시오."
    solution:
      en: >-
        It may help to count. Of 10,000 {{ things }}, we expect {{ 10000 * prevalence }} to be {{ has }}, and {{ 10000 * prevalence * sensitivity }}
        of those to be {{ flagged }}. But about {{ (10000 * (1 - prevalence) * alarm) | round | int }} of the others are {{ flagged }}
        too. The answer is the first group's share of all that are {{ flagged }}, which is a different thing from the {{ sensitivity | percent }}
        in the question.
      ko: >-
        수를 세어 보면 이해하기 쉽다. 10,000{{ things }}{{ things | josa('을') }} 검사하면 실제로 이상이 있는 약 {{ 10000 * prevalence }}{{ things }}
        가운데 {{ 10000 * prevalence * sensitivity }}{{ things }}에서 {{ flagged }}{{ flagged | josa('이') }} 나온다.
        그런데 나머지에서도 약 {{ (10000 * (1 - prevalence) * alarm) | round | int }}{{ things }}에서 {{ flagged }}{{ flagged | josa('이') }}
        나온다. 구한 확률은 {{ flagged }} 전체에서 앞쪽이 차지하는 비율이며, 문제에 나온 {{ sensitivity | percent }}와는
        다른 양이다.
