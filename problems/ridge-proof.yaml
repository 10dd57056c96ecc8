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
          working:
            - words:
                en: 'The weights are independent, so the prior is the product of their densities:'
                ko: 가중치들이 서로 독립이므로 사전밀도는 각 밀도의 곱이다.
              line: p(w) = prod_j(exp(-w_j^2/(2*tau^2))/sqrt(2*pi*tau^2))
          words:
            en: 'The factors $1/\sqrt{2\pi\tau^2}$ do not depend on $w$, so drop them. In a product of exponentials the exponents add:'
            ko: 인수 $1/\sqrt{2\pi\tau^2}$은 $w$와 무관하므로 생략한다. 지수함수의 곱에서는 지수끼리 더한다.
          line: p(w) ∝ exp(-sum_j(w_j^2)/(2*tau^2))
          also: ["exp(-w_j^2/(2*tau^2))"]
        - name: {en: its negative logarithm, ko: 사전밀도의 음의 로그}
          working:
            - words:
                en: 'Take minus the logarithm. The logarithm undoes the exponential, and turns the dropped factor into an added constant:'
                ko: 음의 로그를 취한다. 로그는 지수함수를 되돌리고, 앞에서 생략한 인수는 더해지는 상수가 된다.
              line: -log(p(w)) = sum_j(w_j^2)/(2*tau^2) + const
          words:
            en: 'The sum of the squares is $\lVert w \rVert^2$:'
            ko: 제곱의 합이 곧 $\lVert w \rVert^2$이다.
          line: -log(p(w)) = ||w||^2/(2*tau^2) + const
        - name: {en: Bayes' rule, ko: 베이즈 정리}
          working:
            - words:
                en: 'By Bayes'' rule the posterior is the likelihood $p(D \mid w)$ times the prior $p(w)$, over the evidence $p(D)$. The logarithm turns a product into a sum, and a quotient into a difference:'
                ko: 베이즈 정리에 따라 사후밀도는 가능도 $p(D \mid w)$와 사전밀도 $p(w)$의 곱을 증거 $p(D)$로 나눈 것이다. 로그를 취하면 곱은 합이 되고 몫은 차가 된다.
              line: -log(p(w | D)) = -log(p(D | w)) - log(p(w)) + log(p(D))
          words:
            en: 'The evidence $p(D)$ does not depend on $w$, so the last term is a constant:'
            ko: 증거 $p(D)$는 $w$와 무관하므로 마지막 항은 상수이다.
          line: -log(p(w | D)) = -log(p(D | w)) - log(p(w)) + const
          also: ["p(D | w) * p(w)", "p(D | w) * exp(-sum_j(w_j^2)/(2*tau^2))"]
        - name: {en: the penalised loss, ko: 벌점이 붙은 손실}
          words:
            en: 'Put in $-\ln p(w)$ from above, and merge the two constants:'
            ko: 위에서 구한 $-\ln p(w)$를 대입하고 두 상수를 하나로 합친다.
          line: -log(p(w | D)) = -log(p(D | w)) + ||w||^2/(2*tau^2) + const
    solution:
      en: >-
        The MAP estimate maximises $p(w \mid D)$. Minus the logarithm is a decreasing function, so the same $w$ minimises the last line.
        The constant does not move the minimum, which leaves the loss plus the L2 penalty.
      ko: >-
        MAP 추정값은 $p(w \mid D)$의 최대점이다. 음의 로그는 감소함수이므로 이는 마지막 식의 최소점과 같다.
        상수는 최소점을 옮기지 않으므로, 손실에 L2 벌점을 더한 식을 최소화하면 된다.
