id: why-approximate
title: {en: Why MCMC or variational inference, ko: MCMC와 변분 추론이 필요한 까닭}
topics: [evidence, interpretation]
text:
  en: >-
    A model has hundreds of continuous parameters $\theta$ and a prior that is not conjugate. Its posterior is usually found by
    Markov chain Monte Carlo (MCMC) or by variational inference.
  ko: >-
    어떤 모형에 연속인 모수 $\theta$가 수백 개 있고 사전분포는 켤레가 아니다. 이런 모형의 사후분포는 보통
    마르코프 연쇄 몬테카를로(MCMC)나 변분 추론으로 구한다.
parts:
  - text: {en: "Why not apply Bayes' rule directly?", ko: 베이즈 정리로 직접 계산하지 않는 까닭을 고르시오.}
    choices:
      - text:
          en: The evidence is an integral over all of $\theta$, with no closed form.
          ko: 증거가 $\theta$ 전체에 대한 적분이고 닫힌 꼴이 없기 때문이다.
        correct: true
      - text:
          en: The likelihood cannot be evaluated at any single value of $\theta$.
          ko: $\theta$의 값을 하나 정해도 가능도를 계산할 수 없기 때문이다.
      - text:
          en: Bayes' rule holds only when the prior and likelihood are conjugate.
          ko: 베이즈 정리는 사전분포가 켤레일 때에만 성립하기 때문이다.
      - text:
          en: The evidence changes with $\theta$, so it must be found at each value.
          ko: 증거가 $\theta$에 따라 달라져 값마다 다시 구해야 하기 때문이다.
    solution:
      en: |-
        Bayes' rule divides likelihood times prior by the evidence,
        $$p(D) = \int p(D \mid \theta) \, p(\theta) \, d\theta,$$
        where $D$ is the data. Without a conjugate prior this integral seldom has a closed form. A grid is hopeless: 10
        points for each of 100 parameters make $10^{100}$ points. MCMC avoids it by using ratios of posterior densities,
        in which it cancels. Variational inference maximises a lower bound on its logarithm instead.

        The likelihood is easy to evaluate at any one $\theta$, and both methods rely on that. Bayes' rule holds for
        every prior: conjugacy only makes it easy. And the evidence is one constant, since $\theta$ has been integrated
        out.
      ko: |-
        베이즈 정리에서는 가능도와 사전밀도의 곱을 증거로 나눈다. 데이터를 $D$라 하면 증거는 다음과 같다.
        $$p(D) = \int p(D \mid \theta) \, p(\theta) \, d\theta$$
        사전분포가 켤레가 아니면 이 적분에는 대개 닫힌 꼴이 없다. 격자로 계산할 수도 없다. 모수 100개에 격자점을 10개씩만
        잡아도 $10^{100}$개가 된다. 그래서 MCMC는 증거가 약분되는 사후밀도의 비를 쓰고, 변분 추론은 로그 증거의 하한을
        최대화한다.

        $\theta$를 하나 정하면 가능도는 쉽게 계산되며, 두 방법 모두 이를 이용한다. 베이즈 정리는 어떤 사전분포에서나
        성립하고, 켤레이면 계산이 쉬울 뿐이다. 또 증거는 $\theta$를 적분해 없앤 것이므로 $\theta$와 무관한 상수 하나이다.
