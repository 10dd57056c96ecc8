id: transformed-density-proof
title: {en: From a rate to a mean waiting time, ko: 발생률에서 평균 대기 시간으로}
topics: [change-of-variable, gamma-exponential]
params: {a: 3..12, b: 2..36}
model: lambda ~ Gamma(a, b)
stories:
  - setting: {en: Taxis pass a corner at a rate of $\lambda$ per minute., ko: 어느 길목에 택시가 1분당 $\lambda$대꼴로 지나간다.}
  - setting: {en: A geyser erupts at a rate of $\lambda$ times per hour., ko: 어느 간헐천이 한 시간당 $\lambda$번꼴로 분출한다.}
text:
  en: >-
    {{ setting }} Your belief about the rate is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$. The mean wait is $x = 1/\lambda$.
  ko: >-
    {{ setting }} 이 발생률에 대한 믿음은 $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다. 평균 대기 시간은 $x = 1/\lambda$이다.
parts:
  - ask: derive(density(1/lambda) = b^a/Gamma(a)*x^(-a - 1)*exp(-b/x))
    text:
      en: >-
        Show by a change of variable that, for $x > 0$, the density of $x$ is
        $$p(x) = \frac{ {{ b }}^{{ a }} }{\Gamma({{ a }})}\, x^{-{{ a + 1 }} } e^{-{{ b }}/x}.$$
      ko: >-
        변수변환으로 $x > 0$에서 $x$의 밀도가 다음과 같음을 보이시오.
        $$p(x) = \frac{ {{ b }}^{{ a }} }{\Gamma({{ a }})}\, x^{-{{ a + 1 }} } e^{-{{ b }}/x}$$
  - ask: mode(1/lambda)
    text: {en: Find the mode of $x$., ko: $x$의 최빈값을 구하시오.}
    solution:
      en: It is not 1 over the mode of $\lambda$, because the Jacobian moves the peak.
      ko: 야코비안이 봉우리를 옮기므로 $\lambda$의 최빈값의 역수와 다르다.
    approach:
      en: >-
        The density of the first part is highest where its logarithm is. Up to a constant, that is
        $-{{ a + 1 }} \ln x - {{ b }}/x$. Set the derivative to 0:
        $$-\frac{ {{ a + 1 }} }{x} + \frac{ {{ b }} }{x^2} = 0 \Rightarrow x = \frac{ {{ b }} }{ {{ a + 1 }} }.$$
        As a check, we can also name the distribution of $x$ and use the formula for its mode.
      ko: >-
        첫 문항의 밀도가 가장 높은 곳은 그 로그가 가장 큰 곳이다. 상수를 생략하면 로그는
        $-{{ a + 1 }} \ln x - {{ b }}/x$이다. 도함수를 0으로 놓는다.
        $$-\frac{ {{ a + 1 }} }{x} + \frac{ {{ b }} }{x^2} = 0 \Rightarrow x = \frac{ {{ b }} }{ {{ a + 1 }} }$$
        검산 삼아 $x$가 어떤 분포를 따르는지 알아내어 최빈값의 공식도 써 보자.
