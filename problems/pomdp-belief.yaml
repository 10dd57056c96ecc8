id: pomdp-belief
title: {en: A belief update in a POMDP, ko: POMDP의 믿음 갱신}
topics: [bayes-rule, machine-learning]
params:
  belief: [0.2, 0.3, 0.4, 0.6, 0.7, 0.8]
  stay: [0.7, 0.8, 0.9]
  enter: [0.2, 0.4, 0.5, 0.6]
  hit: [0.6, 0.7, 0.8, 0.9]
  alarm: [0.1, 0.2, 0.3]
  predicted: belief*stay + (1 - belief)*enter
where: [predicted != belief]
model: >-
  S0 ~ Discrete(A: belief, B: 1 - belief);
  S1 ~ Discrete(A: {A: stay, B: enter}[S0], B: {A: 1 - stay, B: 1 - enter}[S0]);
  O ~ Bernoulli({A: hit, B: alarm}[S1])
stories:
  - setting:
      en: A robot cannot see whether a door is open (state A) or shut (state B).
      ko: 로봇은 문이 열려 있는지(상태 A) 닫혀 있는지(상태 B) 직접 볼 수 없다.
    action: {en: pushes the door, ko: 문을 민다}
  - setting:
      en: A drone cannot see whether it is over its landing pad (state A) or not (state B).
      ko: 드론은 자신이 착륙장 위에 있는지(상태 A) 아닌지(상태 B) 직접 알 수 없다.
    action: {en: adjusts its position, ko: 위치를 조정한다}
text:
  en: >-
    {{ setting }} It believes that the state is A with probability {{ belief }}, and then {{ action }}.
    Under this action, A stays A with probability {{ stay }}, and B becomes A with probability {{ enter }}.
    Its sensor then beeps with probability {{ hit }} if the new state is A, and {{ alarm }} if it is B.
  ko: >-
    {{ setting }} 상태가 A일 확률을 {{ belief }}{{ belief | josa('으로') }} 믿고 있다가 {{ action }}.
    이 행동을 하면 상태 A는 확률 {{ stay }}{{ stay | josa('으로') }} 유지되고, 상태 B는 확률 {{ enter }}{{ enter | josa('으로') }} A가 된다.
    그 뒤 센서가 울릴 확률은 새 상태가 A이면 {{ hit }}, B이면 {{ alarm }}이다.
names:
  S0: {en: the state before the action, ko: 행동하기 전의 상태}
  S1: {en: the state after the action, ko: 행동한 뒤의 상태}
  O = 1: {en: beep, ko: 울림}
parts:
  - ask: P(S1 = A)
    text:
      en: Find the probability that the state is A after the action, before the sensor is read.
      ko: 행동을 마치고 센서를 확인하기 전에, 상태가 A일 확률을 구하시오.
    solution:
      en: >-
        This is the prediction step. The belief moves from {{ belief }} to {{ predicted }} because of the action alone,
        with nothing observed yet.
      ko: >-
        이것이 예측 단계이다. 아직 아무것도 관측하지 않았지만, 행동만으로 믿음이 {{ belief }}에서 {{ predicted }}{{ predicted | josa('으로') }}
        바뀐다.
  - ask: evidence
    data: O = 1
    text: {en: Find the probability that the sensor beeps., ko: 센서가 울릴 확률을 구하시오.}
  - ask: P(S1 = A)
    data: O = 1
    text:
      en: The sensor beeps. Find the updated belief that the new state is A.
      ko: 센서가 울렸다. 새 상태가 A일 확률을 갱신하시오.
    solution:
      en: >-
        This is the correction step. Its prior is the predicted {{ predicted }}, not the first belief {{ belief }}, since
        the sensor reports on the new state.
      ko: >-
        이것이 보정 단계이다. 센서는 새 상태에 반응하므로, 사전확률은 처음의 믿음 {{ belief }}{{ belief | josa('이') }}
        아니라 예측한 값 {{ predicted }}이다.
