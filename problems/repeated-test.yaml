id: repeated-test
title: {en: Testing twice, ko: 검사를 두 번 했을 때}
topics: [bayes-rule]
params:
  prevalence: [0.01, 0.02, 0.03, 0.04, 0.05, 0.08, 0.1, 0.15, 0.2]
  sensitivity: [0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99]
  alarm: [0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2]
textbook: {prevalence: 0.01, sensitivity: 0.99, alarm: 0.05}
model: >-
  H ~ Discrete(present: prevalence, absent: 1 - prevalence);
  T1 ~ Bernoulli({present: sensitivity, absent: alarm}[H]);
  T2 ~ Bernoulli({present: sensitivity, absent: alarm}[H])
stories:
  - text:
      en: >-
        An infection is carried by {{ prevalence | percent }} of a herd. A test is positive for {{ sensitivity | percent }} of infected
        animals, and for {{ alarm | percent }} of the others. One animal is chosen at random and tested twice. Given whether it is
        infected, the results are independent. You may use a calculator.
      ko: >-
        어느 목장의 가축 가운데 {{ prevalence | percent }}가 감염되어 있다. 검사는 감염된 가축의 {{ sensitivity | percent }},
        감염되지 않은 가축의 {{ alarm | percent }}에서 양성으로 나온다. 한 마리를 임의로 뽑아 두 번 검사한다.
        감염 여부가 주어지면 두 결과는 서로 독립이다. 계산기를 써도 된다.
    cause: {en: the animal is infected, ko: 이 가축이 감염되었을}
    has: {en: infected, ko: 감염}
    lacks: {en: healthy, ko: 비감염}
  - text:
      en: >-
        Of a town's wells, {{ prevalence | percent }} are polluted. A test is positive for {{ sensitivity | percent }} of polluted
        wells, and for {{ alarm | percent }} of clean ones. One well is chosen at random and tested twice. Given whether it is
        polluted, the results are independent. You may use a calculator.
      ko: >-
        어느 마을의 우물 가운데 {{ prevalence | percent }}가 오염되어 있다. 수질 검사는 오염된 우물의 {{ sensitivity | percent }},
        깨끗한 우물의 {{ alarm | percent }}에서 양성으로 나온다. 우물 하나를 임의로 뽑아 두 번 검사한다.
        오염 여부가 주어지면 두 결과는 서로 독립이다. 계산기를 써도 된다.
    cause: {en: the well is polluted, ko: 이 우물이 오염되었을}
    has: {en: polluted, ko: 오염}
    lacks: {en: clean, ko: 깨끗함}
names:
  H = present: "{{ has }}"
  H = absent: "{{ lacks }}"
  T1 = 1: {en: 1st pos., ko: 1차 양성}
  T2 = 1: {en: 2nd pos., ko: 2차 양성}
  T2 = 0: {en: 2nd neg., ko: 2차 음성}
parts:
  - ask: P(H = present)
    data: T1 = 1
    text:
      en: The first result is positive. Find the probability that {{ cause }}.
      ko: 첫째 결과가 양성일 때, {{ cause }} 확률을 구하시오.
  - ask: P(H = present)
    data: T1 = 1; T2 = 1
    text:
      en: Find that probability if the second result is positive too.
      ko: 둘째 결과도 양성일 때, {{ cause }} 확률을 구하시오.
    solution:
      en: >-
        Each positive result multiplies the odds by the same factor, ${{ sensitivity }}/{{ alarm }}$. Taking the results
        one at a time or both at once gives the same answer.
      ko: >-
        양성이 한 번 나올 때마다 오즈에 같은 수 ${{ sensitivity }}/{{ alarm }}${{ sensitivity | josa('이') }} 곱해진다.
        두 결과를 하나씩 반영하든 한꺼번에 반영하든 답은 같다.
  - ask: P(H = present)
    data: T1 = 1; T2 = 0
    text:
      en: Find it if, instead, the first result is positive and the second negative.
      ko: 첫째 결과는 양성이고 둘째 결과는 음성일 때, {{ cause }} 확률을 구하시오.
    solution:
      en: >-
        {% if sensitivity + alarm == 1 %}The two results cancel exactly, and we are back at the prior. That happens only
        because the test's two error rates are equal.{% else %}The two results do not simply cancel, since the test's two
        error rates differ. Here the {{ 'negative' if sensitivity + alarm > 1 else 'positive' }} result is the stronger,
        so we end {{ 'below' if sensitivity + alarm > 1 else 'above' }} the prior, {{ prevalence }}.{% endif %}
      ko: >-
        {% if sensitivity + alarm == 1 %}두 결과가 정확히 상쇄되어 사전확률로 돌아온다. 이는 검사의 두 오류율이 마침 같기
        때문이다.{% else %}검사의 두 오류율이 다르므로 두 결과는 그냥 상쇄되지 않는다. 여기서는 {{ '음성' if sensitivity + alarm > 1 else '양성' }}
        쪽이 더 강한 근거여서 처음의 확률 {{ prevalence }}보다 {{ '작아진다' if sensitivity + alarm > 1 else '커진다' }}.{% endif %}
