id: bayes-rule-proof
aliases: ["theorem-10.1"]
title: {en: Bayes' rule for a partition, ko: 분할에 대한 베이즈 정리}
topics: [bayes-rule]
text:
  en: >-
    The hypotheses $H_1, \dots, H_K$ form a partition: exactly one of them holds. Each has positive probability,
    and so does the event $D$. Type an intersection as `P(H_k, D)` and a sum as `sum_j`.
  ko: >-
    가설 $H_1, \dots, H_K$는 표본공간의 분할이다. 곧 이 가운데 정확히 하나가 성립한다. 각 가설과 사건 $D$의 확률은 양수이다.
    교집합의 확률은 `P(H_k, D)`, 합은 `sum_j`처럼 입력한다.
parts:
  - text:
      en: >-
        Starting from the definition of conditional probability, show that
        $$P(H_k \mid D) = \frac{P(D \mid H_k) P(H_k)}{\sum_j P(D \mid H_j) P(H_j)}.$$
      ko: >-
        조건부 확률의 정의에서 출발하여 다음을 보이시오.
        $$P(H_k \mid D) = \frac{P(D \mid H_k) P(H_k)}{\sum_j P(D \mid H_j) P(H_j)}$$
    prove:
      partition: H
      event: D
      milestones:
        - name: {en: the definition of conditional probability, ko: 조건부 확률의 정의}
          words:
            en: 'By definition, a conditional probability is the probability of both events, divided by that of the condition:'
            ko: 조건부 확률은 정의에 따라, 두 사건이 함께 일어날 확률을 조건이 되는 사건의 확률로 나눈 것이다.
          line: P(H_k | D) = P(H_k ∩ D)/P(D)
          also: ["P(H_k | D) * P(D)"]
        - name: {en: the product rule, ko: 곱셈 법칙}
          working:
            - words:
                en: 'The same definition holds with the two events exchanged:'
                ko: 두 사건의 역할을 바꾸어도 같은 정의가 성립한다.
              line: P(D | H_k) = P(H_k ∩ D)/P(H_k)
          words:
            en: 'Multiply both sides by $P(H_k)$. This is the product rule, and it gives the numerator:'
            ko: 양변에 $P(H_k)$를 곱하면 곱셈 법칙이 나온다. 이것이 분자이다.
          line: P(H_k ∩ D) = P(D | H_k) * P(H_k)
          also: ["P(D | H_k) * P(H_k)/P(D)", "P(H_k ∩ D)/P(H_k)", "P(D | H_k) * P(H_k)/sum_j(P(H_j ∩ D))"]
        - name: {en: the sum over the partition, ko: 분할에 대한 합}
          working:
            - words:
                en: 'Now the denominator. Exactly one hypothesis holds, so $D$ splits into the pieces $H_j \cap D$, which do not overlap. Their probabilities add:'
                ko: 이제 분모를 구한다. 가설 가운데 정확히 하나가 성립하므로 $D$는 서로 겹치지 않는 조각 $H_j \cap D$로 나뉘고, 그 확률은 조각들의 확률의 합이다.
              line: P(D) = sum_j(P(H_j ∩ D))
          words:
            en: 'Use the product rule on each piece. The result is the law of total probability:'
            ko: 각 조각에 곱셈 법칙을 쓴다. 이것이 전체 확률의 법칙이다.
          line: P(D) = sum_j(P(D | H_j) * P(H_j))
          also: ["sum_j(P(H_j ∩ D))", "P(D | H_k) * P(H_k)/sum_j(P(H_j ∩ D))"]
        - name: {en: the rule itself, ko: 결론}
          words:
            en: 'Put this numerator and this denominator into the first line:'
            ko: 이 분자와 분모를 첫 식에 대입한다.
          line: P(H_k | D) = P(D | H_k) * P(H_k)/sum_j(P(D | H_j) * P(H_j))
