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
      en: |-
        We are told that $P(D \mid H)$ is large, and the report concludes that $P(H \mid D)$ is. Bayes' rule links the
        two:
        $$P(H \mid D) = \frac{P(D \mid H) \, P(H)}{P(D)}.$$
        Suppose that $P(D \mid H) = 0.99$, that $H$ is rare, with $P(H) = 0.01$, and that the false alarm rate is
        $P(D \mid \neg H) = 0.05$. Then
        $$P(D) = 0.99 \times 0.01 + 0.05 \times 0.99 = 0.0594,$$
        and $P(H \mid D) = 0.0099/0.0594$, which is only $1/6$. So the conclusion does not follow.

        But $P(H \mid D)$ is not always the smaller: it is the larger whenever $P(H) > P(D)$. Neither is the probability
        that both events occur, which is $P(H \cap D)$. And $P(D \mid H)$ says nothing about $P(D \mid \neg H)$: a test
        that is always positive makes both 1.
      ko: |-
        주어진 사실은 $P(D \mid H)$가 크다는 것이고, 보고서의 결론은 $P(H \mid D)$가 크다는 것이다. 둘은 베이즈 정리로
        이어진다.
        $$P(H \mid D) = \frac{P(D \mid H) \, P(H)}{P(D)}$$
        예를 들어 $P(D \mid H) = 0.99$이고, $H$가 드물어 $P(H) = 0.01$이며, 오경보의 확률이 $P(D \mid \neg H) = 0.05$라
        하자.
        $$P(D) = 0.99 \times 0.01 + 0.05 \times 0.99 = 0.0594$$
        그러면 $P(H \mid D) = 0.0099/0.0594$, 곧 $1/6$에 그친다. 따라서 이 결론은 타당하지 않다.

        그렇다고 $P(H \mid D)$가 항상 더 작은 것은 아니다. $P(H) > P(D)$이면 오히려 더 크다. 또 두 사건이 함께 일어날
        확률은 둘 중 어느 것도 아닌 $P(H \cap D)$이다. $P(D \mid H)$가 크다고 $P(D \mid \neg H)$가 작은 것도 아니다.
        무조건 양성이라고 하는 검사에서는 둘 다 1이다.
