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
          line: P(H_k | D) = P(H_k ∩ D)/P(D)
          also: ["P(H_k | D) * P(D)"]
        - name: {en: the product rule, ko: 곱셈 법칙}
          line: P(H_k ∩ D) = P(D | H_k) * P(H_k)
          also: ["P(D | H_k) * P(H_k)/P(D)", "P(H_k ∩ D)/P(H_k)", "P(D | H_k) * P(H_k)/sum_j(P(H_j ∩ D))"]
        - name: {en: the sum over the partition, ko: 분할에 대한 합}
          line: P(D) = sum_j(P(D | H_j) * P(H_j))
          also: ["sum_j(P(H_j ∩ D))", "P(D | H_k) * P(H_k)/sum_j(P(H_j ∩ D))"]
        - name: {en: the rule itself, ko: 결론}
          line: P(H_k | D) = P(D | H_k) * P(H_k)/sum_j(P(D | H_j) * P(H_j))
