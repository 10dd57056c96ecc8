id: ridge-lasso
aliases: ["theorem-10.6-calculation"]
title: {en: Ridge and lasso estimates of one weight, ko: 가중치 하나의 릿지 추정과 라쏘 추정}
topics: [regularisation, map]
params:
  n: [2, 4, 5, 8, 10]
  s: [1, 2, 4]
  ybar: [-3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3]
  v: [0.25, 0.5, 1, 2]
  b: [0.25, 0.5, 1, 2]
where: [abs(ybar) != s/(n*b)]
model: w ~ Normal(0, v); y ~ Normal(w, s)
data: "y = {n: n, mean: ybar}"
stories:
  - setting: {en: A regression model has a single weight $w$ for its intercept., ko: 어떤 회귀 모형의 가중치는 절편 $w$ 하나뿐이다.}
  - setting: {en: A recommender learns one user's rating bias $w$., ko: 추천 모형이 한 사용자의 평점 편향 $w$를 학습한다.}
text:
  en: >-
    {{ setting }} Given $w$, the {{ n }} observations $y_i$ are independent and Normal, with mean $w$ and variance {{ s }}.
    Their mean is $\bar{y} = {{ ybar }}$.
  ko: >-
    {{ setting }} $w$가 주어지면 관측값 $y_i$ {{ n }}개는 서로 독립이고 평균이 $w$, 분산이 {{ s }}인 정규분포를 따른다.
    표본평균은 $\bar{y} = {{ ybar }}$이다.
parts:
  - ask: mode(w)
    text:
      en: Find the MAP estimate of $w$ under a Normal prior with mean 0 and variance {{ v }} (ridge).
      ko: 사전분포가 평균 0, 분산 {{ v }}인 정규분포일 때(릿지) $w$의 MAP 추정값을 구하시오.
    solution:
      en: >-
        With noise variance $\sigma^2$ and prior variance $\tau^2$, the negative log posterior is
        $\frac{n}{2\sigma^2} (w - \bar{y})^2 + \frac{1}{2\tau^2} w^2$ plus a constant:
        a squared error with an L2 penalty.
      ko: >-
        잡음의 분산을 $\sigma^2$, 사전 분산을 $\tau^2$이라 하자.
        음의 로그 사후밀도는 상수를 빼면 $\frac{n}{2\sigma^2} (w - \bar{y})^2 + \frac{1}{2\tau^2} w^2$, 곧
        제곱오차에 L2 벌점을 더한 것이다.
  - ask: mode(w)
    model: w ~ Laplace(0, b); y ~ Normal(w, s)
    points: 2
    allow_mistakes: [mean-for-mode, ignored-data]
    text:
      en: Find the MAP estimate of $w$ under the Laplace prior $p(w) \propto e^{-|w|/b}$ with $b = {{ b }}$ (lasso).
      ko: 사전분포가 라플라스 분포 $p(w) \propto e^{-|w|/b}$이고 $b = {{ b }}$일 때(라쏘) $w$의 MAP 추정값을 구하시오.
    solution:
      en: >-
        Now minimise $\frac{n}{2\sigma^2} (w - \bar{y})^2 + |w|/b$. Differentiating on each side of 0 shows that
        the L1 penalty moves $\bar{y}$ towards 0 by $\sigma^2/(nb) = {{ s / (n * b) }}$, and stops at 0 if it gets there.
      ko: >-
        이번에는 $\frac{n}{2\sigma^2} (w - \bar{y})^2 + |w|/b$를 최소화한다. 0의 양쪽에서 각각 미분하면,
        L1 벌점은 $\bar{y}$를 0 쪽으로 $\sigma^2/(nb) = {{ s / (n * b) }}$만큼 옮기되 0을 넘기지는 않음을 알 수 있다.
