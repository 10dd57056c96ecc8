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
      en: >-
        Likelihood times prior is easy to evaluate at one point. The evidence $p(D) = \int p(D \mid \theta) p(\theta) \, d\theta$ is one constant,
        but a grid for it grows exponentially with the number of parameters. MCMC uses ratios of posterior densities, in which it cancels;
        variational inference maximises a lower bound on its logarithm.
      ko: >-
        가능도와 사전밀도의 곱은 한 점에서 쉽게 계산된다. 증거 $p(D) = \int p(D \mid \theta) p(\theta) \, d\theta$는 상수 하나이지만,
        수치 적분에 필요한 격자점은 모수의 개수에 따라 지수적으로 늘어난다. MCMC는 증거가 약분되는 사후밀도의 비를 쓰고,
        변분 추론은 로그 증거의 하한을 최대화한다.
