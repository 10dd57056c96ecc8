id: regression-line
title: {en: An intercept and a slope, ko: 절편과 기울기}
topics: [regression, predictive]
params:
  m: 10..20 step 5
  va: [2, 4]
  vb: [1, 2]
  s: [2, 4]
  level: m-3..m+3
  slope: 2..3
  xs[4]: i - 1
  ys[4]: level+slope*xs[i]-1..level+slope*xs[i]+1
  new: 4..5
model: a ~ Normal(m, va); b ~ Normal(0, vb); y[i] ~ Normal(a + b*x[i], s); z ~ Normal(a + b*new, s)
data: x = xs; y = ys
stories:
  - setting: {en: A gardener measures a bamboo shoot once a day., ko: 정원사가 죽순의 키를 하루에 한 번 잰다.}
    cause: {en: Day, ko: 경과 일수}
    effect: {en: Height in cm, ko: 키(cm)}
  - setting: {en: A technician reads the temperature of a tank as it is heated., ko: 기사가 물탱크를 데우면서 수온을 잰다.}
    cause: {en: Hour, ko: 경과 시간}
    effect: {en: Temperature in °C, ko: 수온(°C)}
text:
  en: |
    {{ setting }} Given $a$ and $b$, the measurements are independent, with $y_i \sim \mathcal{N}(a + b x_i, {{ s }})$.
    The priors are independent: $a \sim \mathcal{N}({{ m }}, {{ va }})$ and $b \sim \mathcal{N}(0, {{ vb }})$.

    | Measurement | 1 | 2 | 3 | 4 |
    |---|--:|--:|--:|--:|
    | {{ cause }}, $x_i$ | {{ xs | row }} |
    | {{ effect }}, $y_i$ | {{ ys | row }} |
  ko: |
    {{ setting }} $a$와 $b$가 주어지면 측정값은 서로 독립이고 $y_i \sim \mathcal{N}(a + b x_i, {{ s }})$이다.
    두 사전분포는 서로 독립이며 $a \sim \mathcal{N}({{ m }}, {{ va }})$, $b \sim \mathcal{N}(0, {{ vb }})$이다.

    | 측정 | 1 | 2 | 3 | 4 |
    |---|--:|--:|--:|--:|
    | {{ cause }} $x_i$ | {{ xs | row }} |
    | {{ effect }} $y_i$ | {{ ys | row }} |
names:
  y: {en: the $i$th measurement, ko: $i$번째 측정값}
  z: {en: "the new measurement at $x = {{ new }}$", ko: "$x = {{ new }}$에서 새로 얻을 측정값"}
parts:
  - ask: posterior(a, b)
    points: 3
    text:
      en: Find the joint posterior of $(a, b)$.
      ko: $(a, b)$의 결합 사후분포를 구하시오.
    solution:
      en: >-
        Both variances are smaller than the prior's. The priors were independent, but the data have tied $a$ and $b$ together.
      ko: >-
        두 분산 모두 사전분포에서보다 작아졌다. 사전분포에서 독립이던 $a$와 $b$는 데이터를 본 뒤에는 독립이 아니다.
  - ask: cov(a, b)/(sd(a)*sd(b))
    text: {en: Find the posterior correlation of $a$ and $b$., ko: $a$와 $b$의 사후 상관계수를 구하시오.}
    solution:
      en: It is negative. The data lie to the right of $x = 0$, so a line that starts higher must rise more slowly to fit them.
      ko: 상관계수는 음수이다. 데이터가 $x = 0$의 오른쪽에 있으므로, 절편이 큰 직선일수록 기울기가 작아야 데이터에 맞기 때문이다.
    approach:
      en: The correlation is the covariance divided by the product of the two standard deviations.
      ko: 상관계수는 공분산을 두 표준편차의 곱으로 나눈 값이다.
  - ask: posterior(z)
    points: 2
    text:
      en: Find the posterior predictive distribution of a measurement at $x = {{ new }}$, with its mean first and its variance second.
      ko: $x = {{ new }}$에서 얻을 측정값의 사후 예측분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
    solution:
      en: >-
        More data would shrink the doubt about the line, but never the noise of {{ s }}.
      ko: >-
        데이터가 늘면 직선에 대한 불확실성은 줄지만, 잡음의 분산 {{ s }}{{ s | josa('은') }} 그대로 남는다.
