id: regression-unknown-variance
title: {en: A slope with an unknown variance, ko: 분산을 모를 때의 기울기}
topics: [regression, normal-variance]
params:
  level: 30..60 step 5
  trend: 2..5
  xs[5]: i - 3
  ys[5]: level+trend*xs[i]-3..level+trend*xs[i]+3
  ybar: sum(ys[i])/5
  fitted: sum(xs[i]*ys[i])/10
  squares: sum((ys[i] - ybar - fitted*xs[i])^2)
where: [squares > 4]
model: a ~ Flat(); b ~ Flat(); sigma^2 ~ Jeffreys(); y[i] ~ Normal(a + b*x[i], sigma^2)
data: x = xs; y = ys
stories:
  - setting: {en: A town records the rubbish that it recycles in five successive years., ko: 어느 마을이 다섯 해 동안 재활용한 폐기물의 양을 기록하였다.}
    effect: {en: Tonnes, ko: 재활용량(톤)}
  - setting: {en: A vineyard records its harvest in five successive years., ko: 어느 포도밭이 다섯 해 동안의 수확량을 기록하였다.}
    effect: {en: Tonnes, ko: 수확량(톤)}
text:
  en: |
    {{ setting }} Years are counted from the middle one. Given the parameters, the amounts are independent,
    with $y_i \sim \mathcal{N}(a + b x_i, \sigma^2)$. The prior is $p(a, b, \sigma^2) \propto 1/\sigma^2$.

    | Record | 1 | 2 | 3 | 4 | 5 |
    |---|--:|--:|--:|--:|--:|
    | Year, $x_i$ | {{ xs | row }} |
    | {{ effect }}, $y_i$ | {{ ys | row }} |
  ko: |
    {{ setting }} 연도는 가운데 해를 0으로 하여 센다. 모수가 주어지면 관측값은 서로 독립이고
    $y_i \sim \mathcal{N}(a + b x_i, \sigma^2)$이다. 사전분포는 $p(a, b, \sigma^2) \propto 1/\sigma^2$이다.

    | 기록 | 1 | 2 | 3 | 4 | 5 |
    |---|--:|--:|--:|--:|--:|
    | 연도 $x_i$ | {{ xs | row }} |
    | {{ effect }} $y_i$ | {{ ys | row }} |
names:
  y: {en: the amount in the $i$th record, ko: $i$번째 해에 기록한 양}
parts:
  - ask: posterior(sigma^2)
    points: 2
    text:
      en: Find the marginal posterior distribution of $\sigma^2$.
      ko: $\sigma^2$의 주변 사후분포를 구하시오.
    solution:
      en: >-
        The centre of the square gives the least squares line, ${{ ybar }} + {{ fitted }} x$, and $R$ is the sum of its squared residuals.
      ko: >-
        완전제곱의 중심은 최소제곱 직선 ${{ ybar }} + {{ fitted }} x$의 계수이고, $R$은 그 잔차제곱합이다.
  - ask: posterior(b)
    points: 2
    text:
      en: Find the marginal posterior distribution of the slope $b$.
      ko: 기울기 $b$의 주변 사후분포를 구하시오.
    solution:
      en: >-
        The degrees of freedom are the 5 observations less the 2 coefficients.
      ko: >-
        자유도는 관측값의 수 5에서 계수의 수 2를 뺀 값이다.
  - ask: interval(b, 0.95)
    tolerance: {abs: 0.02}
    text:
      en: Find the 95% credible interval for $b$ with equal tails, as `[lower, upper]`. Use a $t$ table or software.
      ko: 양쪽 꼬리의 확률이 같은 $b$의 95% 신용구간을 `[하한, 상한]` 꼴로 구하시오. $t$ 분포표나 소프트웨어를 쓰시오.
