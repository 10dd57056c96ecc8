id: ridge-proof
aliases: ["theorem-10.6"]
title: {en: A Normal prior gives the L2 penalty, ko: 정규 사전분포와 L2 정규화}
topics: [regularisation, map]
text:
  en: >-
    A model with weights $w = (w_1, \dots, w_d)$ has likelihood $p(D \mid w)$. Under the prior the weights are
    independent, with $w_j \sim \mathcal{N}(0, \tau^2)$. Write $\lVert w \rVert^2 = \sum_j w_j^2$, typed as `||w||^2`.
  ko: >-
    가중치가 $w = (w_1, \dots, w_d)$인 모형의 가능도가 $p(D \mid w)$이다. 사전분포에서 가중치들은 서로 독립이고
    $w_j \sim \mathcal{N}(0, \tau^2)$이다. $\lVert w \rVert^2 = \sum_j w_j^2$로 쓰며, `||w||^2`처럼 입력한다.
parts:
  - text:
      en: >-
        Write out the prior and its negative logarithm, and use Bayes' rule to show that the MAP estimate minimises
        $-\ln p(D \mid w) + \frac{1}{2\tau^2} \lVert w \rVert^2$.
      ko: >-
        사전밀도와 그 음의 로그를 쓰고, 베이즈 정리를 이용하여 MAP 추정값이
        $-\ln p(D \mid w) + \frac{1}{2\tau^2} \lVert w \rVert^2$의 최소점임을 보이시오.
    prove:
      parameter: w
      givens:
        - p(w_j) = exp(-w_j^2/(2*tau^2))/sqrt(2*pi*tau^2)
        - p(w) = prod_j(p(w_j))
        - p(D | w)
        - p(D)
        - p(w | D) = p(D | w) * p(w)/p(D)
      milestones:
        - name: {en: the prior written out, ko: 사전밀도 쓰기}
          line: p(w) ∝ exp(-sum_j(w_j^2)/(2*tau^2))
          also: ["exp(-w_j^2/(2*tau^2))"]
        - name: {en: its negative logarithm, ko: 사전밀도의 음의 로그}
          line: -log(p(w)) = ||w||^2/(2*tau^2) + const
        - name: {en: Bayes' rule, ko: 베이즈 정리}
          line: -log(p(w | D)) = -log(p(D | w)) - log(p(w)) + const
          also: ["p(D | w) * p(w)", "p(D | w) * exp(-sum_j(w_j^2)/(2*tau^2))"]
        - name: {en: the penalised loss, ko: 벌점이 붙은 손실}
          line: -log(p(w | D)) = -log(p(D | w)) + ||w||^2/(2*tau^2) + const
