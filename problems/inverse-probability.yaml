id: inverse-probability
title: {en: "Which way does the conditioning go?", ko: 조건부 확률의 방향}
topics: [bayes-rule, interpretation]
stories:
  - setting:
      en: Let $H$ be the event that a person has a certain disease, and $D$ that their test is positive. Nearly everyone with the disease tests positive.
      ko: 어떤 사람에게 병이 있는 사건을 $H$, 검사 결과가 양성인 사건을 $D$라 하자. 병이 있는 사람은 거의 모두 양성으로 나온다.
    claim: {en: nearly everyone who tests positive has the disease, ko: 양성인 사람은 거의 모두 병이 있다}
  - setting:
      en: Let $H$ be the event that a payment is fraudulent, and $D$ that it is flagged. Nearly all fraudulent payments are flagged.
      ko: 어떤 결제가 부정 결제인 사건을 $H$, 경고가 뜨는 사건을 $D$라 하자. 부정 결제에는 거의 모두 경고가 뜬다.
    claim: {en: nearly all flagged payments are fraudulent, ko: 경고가 뜬 결제는 거의 모두 부정 결제이다}
text:
  en: "{{ setting }} A report concludes that {{ claim }}."
  ko: "{{ setting }} 어느 보고서는 이로부터 “{{ claim }}”라고 결론지었다."
parts:
  - text: {en: "Which assessment of the report is right?", ko: 이 결론에 대한 옳은 평가를 고르시오.}
    choices:
      - text:
          en: It does not follow, since $P(H \mid D)$ can be small when $P(D \mid H)$ is large, if $H$ is rare.
          ko: 타당하지 않다. $H$가 드물면 $P(D \mid H)$가 커도 $P(H \mid D)$는 작을 수 있다.
        correct: true
      - text:
          en: It does not follow, since $P(H \mid D)$ is always smaller than $P(D \mid H)$, however common $H$ is.
          ko: 타당하지 않다. $H$가 아무리 흔해도 $P(H \mid D)$는 항상 $P(D \mid H)$보다 작다.
      - text:
          en: It follows, since $P(H \mid D)$ and $P(D \mid H)$ both measure how often the events occur together.
          ko: 타당하다. $P(H \mid D)$와 $P(D \mid H)$는 모두 두 사건이 함께 일어날 확률이다.
      - text:
          en: It follows, since a large $P(D \mid H)$ means that $P(D \mid \neg H)$, the false alarm rate, is small.
          ko: 타당하다. $P(D \mid H)$가 크면 오경보의 확률 $P(D \mid \neg H)$는 작을 수밖에 없다.
    solution:
      en: >-
        The fact is about $P(D \mid H)$ and the conclusion about $P(H \mid D) = P(D \mid H) P(H)/P(D)$. If $P(H) = 0.01$,
        $P(D \mid H) = 0.99$ and $P(D \mid \neg H) = 0.05$, then $P(H \mid D)$ is only $1/6$: false alarms outnumber true ones.
      ko: >-
        주어진 사실은 $P(D \mid H)$에 관한 것이고, 결론은 $P(H \mid D) = P(D \mid H) P(H)/P(D)$에 관한 것이다. $P(H) = 0.01$,
        $P(D \mid H) = 0.99$, $P(D \mid \neg H) = 0.05$이면 오경보가 참 경보보다 많아 $P(H \mid D)$는 $1/6$에 그친다.
