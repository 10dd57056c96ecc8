id: regression-origin
title: {en: A line through the origin, ko: 원점을 지나는 회귀직선}
topics: [regression, predictive]
params:
  m: 2..4
  w: [0.1, 0.2, 0.25]
  s: [2, 4]
  slope: [m - 1, m + 1]
  xs[4]: 1+floor(3*(i - 1)/2)..floor(3*i/2)
  ys[4]: max(1, slope*xs[i] - 2)..slope*xs[i]+2
  new: 7..9
model: beta ~ Normal(m, w); y[i] ~ Normal(beta*x[i], s); z ~ Normal(beta*new, s)
data: x = xs; y = ys
stories:
  - setting: {en: A spring stretches in proportion to its load., ko: 용수철은 매단 추의 무게에 비례하여 늘어난다.}
    cause: {en: Load in kg, ko: 추의 무게(kg)}
    effect: {en: Stretch in mm, ko: 늘어난 길이(mm)}
    measured: {en: the stretch in trial $i$, ko: $i$번째 실험에서 늘어난 길이}
  - setting: {en: A pump uses fuel in proportion to the time that it runs., ko: 양수기는 가동 시간에 비례하여 연료를 쓴다.}
    cause: {en: Hours run, ko: 가동 시간}
    effect: {en: Fuel in litres, ko: 연료(L)}
    measured: {en: the fuel used in trial $i$, ko: $i$번째 실험에서 쓴 연료}
text:
  en: |
    {{ setting }} Given the slope $\beta$, the measurements are independent, with $y_i \sim \mathcal{N}(\beta x_i, {{ s }})$.
    Your prior is $\beta \sim \mathcal{N}({{ m }}, {{ w }})$. Give each Normal with its mean first and its variance second.

    | Trial | 1 | 2 | 3 | 4 |
    |---|--:|--:|--:|--:|
    | {{ cause }}, $x_i$ | {{ xs | row }} |
    | {{ effect }}, $y_i$ | {{ ys | row }} |
  ko: |
    {{ setting }} 기울기 $\beta$가 주어지면 측정값은 서로 독립이고 $y_i \sim \mathcal{N}(\beta x_i, {{ s }})$이다.
    사전분포는 $\beta \sim \mathcal{N}({{ m }}, {{ w }})$이다. 정규분포의 모수는 평균, 분산의 순서로 쓰시오.

    | 실험 | 1 | 2 | 3 | 4 |
    |---|--:|--:|--:|--:|
    | {{ cause }} $x_i$ | {{ xs | row }} |
    | {{ effect }} $y_i$ | {{ ys | row }} |
names:
  y: "{{ measured }}"
  z: {en: "the new measurement at $x = {{ new }}$", ko: "$x = {{ new }}$에서 새로 얻을 측정값"}
parts:
  - ask: mle(beta)
    text: {en: Find the least squares estimate of $\beta$., ko: $\beta$의 최소제곱 추정값을 구하시오.}
    approach:
      en: >-
        With Normal errors, the likelihood is highest where the sum of squared errors is least. So the least squares
        estimate is the maximum likelihood estimate.
      ko: >-
        오차가 정규분포를 따르면 오차의 제곱합이 가장 작은 곳에서 가능도가 가장 크다. 그러므로 최소제곱 추정값은
        최대가능도 추정값과 같다.
    solution:
      en: >-
        For any line through the origin, this comes to $\sum_i x_i y_i / \sum_i x_i^2$, whatever the variance of the
        errors.
      ko: 원점을 지나는 직선에서는 오차의 분산이 얼마이든 이 값이 $\sum_i x_i y_i / \sum_i x_i^2$이다.
  - ask: posterior(beta)
    points: 2
    text: {en: Find the posterior distribution of $\beta$., ko: $\beta$의 사후분포를 구하시오.}
  - ask: posterior(z)
    text:
      en: Find the posterior predictive distribution of a new measurement at $x = {{ new }}$.
      ko: $x = {{ new }}$에서 새로 얻을 측정값의 사후 예측분포를 구하시오.
    solution:
      en: Doubt about the slope is multiplied by $x^2$, so a prediction is less certain the further it is from the origin.
      ko: 기울기의 분산에는 $x^2$이 곱해지므로, 원점에서 멀수록 예측이 불확실해진다.
