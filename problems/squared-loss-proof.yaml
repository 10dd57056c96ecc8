id: squared-loss-proof
title: {en: The best estimate under squared error, ko: 제곱오차 손실에서 최적인 추정값}
topics: [decisions, gamma-poisson]
params: {a: 2..9, b: 2..6, count: 1..14}
model: theta ~ Gamma(a, b); y ~ Poisson(theta)
data: y
stories:
  - setting:
      en: A kiosk sells $y$ maps in a day, and must report an estimate $d$ of its mean daily sales $\theta$.
      ko: 어느 매점이 하루에 지도를 $y$장 팔았고, 하루 평균 판매량 $\theta$의 추정값 $d$를 보고해야 한다.
    counted: {en: the number of maps sold, ko: 팔린 지도의 수}
  - setting:
      en: A ranger sees $y$ eagles in a day, and must report an estimate $d$ of the mean daily count $\theta$.
      ko: 어느 산림 감시원이 하루에 독수리를 $y$마리 보았고, 하루 평균 관찰 수 $\theta$의 추정값 $d$를 보고해야 한다.
    counted: {en: the number of eagles seen, ko: 관찰한 독수리의 수}
text:
  en: >-
    {{ setting }} Given $\theta$, the count is Poisson, and the prior is $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$.
    The loss is $(\theta - d)^2$. Type a posterior expectation as `E(theta | y)` and a variance as `Var(theta | y)`.
  ko: >-
    {{ setting }} $\theta$가 주어지면 $y$는 포아송 분포를 따르고, 사전분포는 $\theta \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다.
    손실은 $(\theta - d)^2$이다. 사후 기댓값은 `E(theta | y)`, 사후 분산은 `Var(theta | y)`처럼 입력한다.
names:
  y: "{{ counted }}"
parts:
  - text:
      en: Show that, for any $d$, $$E[(\theta - d)^2 \mid y] = \mathrm{Var}(\theta \mid y) + (E(\theta \mid y) - d)^2.$$
      ko: 모든 $d$에 대해 다음이 성립함을 보이시오. $$E[(\theta - d)^2 \mid y] = \mathrm{Var}(\theta \mid y) + (E(\theta \mid y) - d)^2$$
    prove:
      milestones:
        - name: {en: expanding the square, ko: 제곱의 전개}
          working:
            - words:
                en: 'Expand the square, by $(u - v)^2 = u^2 - 2uv + v^2$:'
                ko: '$(u - v)^2 = u^2 - 2uv + v^2$을 써서 제곱을 전개한다.'
              line: E((theta - d)^2 | y) = E(theta^2 - 2*d*theta + d^2 | y)
          words:
            en: 'The expectation of a sum is the sum of the expectations. The estimate $d$ is a fixed number, so it comes outside:'
            ko: 합의 기댓값은 기댓값의 합이다. 추정값 $d$는 정해진 수이므로 기댓값 밖으로 나온다.
          line: E((theta - d)^2 | y) = E(theta^2 | y) - 2*d*E(theta | y) + d^2
          weight: 2
        - words:
            en: 'A variance is the mean of the square less the square of the mean. So $E(\theta^2 \mid y)$ is the variance plus the square of the mean:'
            ko: 분산은 제곱의 평균에서 평균의 제곱을 뺀 것이다. 따라서 $E(\theta^2 \mid y)$는 분산에 평균의 제곱을 더한 것이다.
          line: = Var(theta | y) + E(theta | y)^2 - 2*d*E(theta | y) + d^2
          weight: 0
        - name: {en: the identity itself, ko: 결론}
          words:
            en: 'The last three terms are a square, by the first rule read backwards with $u = E(\theta \mid y)$ and $v = d$:'
            ko: 처음의 전개 공식을 $u = E(\theta \mid y)$, $v = d$로 놓고 거꾸로 쓰면, 마지막 세 항은 완전제곱식이다.
          line: = Var(theta | y) + (E(theta | y) - d)^2
    solution:
      en: Only the square depends on $d$, and it is 0 when $d$ is the posterior mean. That is the best estimate, and its expected loss is the posterior variance.
      ko: $d$가 들어 있는 것은 제곱 항뿐이고, 이 항은 $d$가 사후 평균일 때 0이 된다. 따라서 최적의 추정값은 사후 평균이고, 그때의 기대손실은 사후 분산이다.
  - ask: mean(theta)
    data: y = count
    text:
      en: Suppose that $y = {{ count }}$. Find the estimate with the least posterior expected loss.
      ko: $y = {{ count }}$일 때, 사후 기대손실이 가장 작은 추정값을 구하시오.
    approach:
      en: >-
        By the first part, the expected loss is least when the estimate is the posterior mean. So find the posterior, and
        then its mean.
      ko: 첫 문항에 따르면 기대손실은 추정값이 사후 평균일 때 가장 작다. 그러므로 사후분포를 구한 뒤 그 평균을 구한다.
  - ask: var(theta)
    data: y = count
    text: {en: Find that least expected loss., ko: 그때의 사후 기대손실을 구하시오.}
    approach:
      en: At that estimate the square in the first part is 0, which leaves the posterior variance.
      ko: 이 추정값에서는 첫 문항의 식에서 제곱 항이 0이 되고 사후 분산만 남는다.
