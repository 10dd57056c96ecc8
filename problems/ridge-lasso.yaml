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
names:
  y: {en: the $i$th observation of $w$ with noise, ko: $w$를 잡음과 함께 $i$번째로 관측한 값}
parts:
  - ask: mode(w)
    text:
      en: Find the MAP estimate of $w$ under a Normal prior with mean 0 and variance {{ v }} (ridge).
      ko: 사전분포가 평균 0, 분산 {{ v }}인 정규분포일 때(릿지) $w$의 MAP 추정값을 구하시오.
    solution:
      en: >-
        The prior acts as an L2 penalty on $w^2$. It multiplies $\bar{y}$ by a factor below 1, here {{ n * v / (n * v + s) }}.
        So ridge shrinks the estimate towards 0, but never all the way.
      ko: >-
        이 사전분포는 $w^2$에 붙는 L2 벌점의 구실을 하여, $\bar{y}$에 1보다 작은 수(여기서는 {{ n * v / (n * v + s) }})를
        곱한다. 그래서 릿지는 추정값을 0 쪽으로 줄이지만 0으로 만들지는 않는다.
  - ask: mode(w)
    model: w ~ Laplace(0, b); y ~ Normal(w, s)
    points: 2
    allow_mistakes: [mean-for-mode, ignored-data]
    text:
      en: Find the MAP estimate of $w$ under the Laplace prior $p(w) \propto e^{-|w|/b}$ with $b = {{ b }}$ (lasso).
      ko: 사전분포가 라플라스 분포 $p(w) \propto e^{-|w|/b}$이고 $b = {{ b }}$일 때(라쏘) $w$의 MAP 추정값을 구하시오.
    solution:
      en: >-
        This prior acts as an L1 penalty on $|w|$. It moves $\bar{y}$ towards 0 by a fixed amount, and stops at 0. That
        amount is the variance of $\bar{y}$ divided by $b$, here {{ s / (n * b) }}. {% if (ybar | abs) < s / (n * b) %}Since
        $|\bar{y}|$ is less than that, the estimate is exactly 0. This is how the lasso drops weights from a
        model.{% else %}Had $|\bar{y}|$ been less than that, the estimate would have been exactly 0.{% endif %}
      ko: >-
        이 사전분포는 $|w|$에 붙는 L1 벌점의 구실을 하여, $\bar{y}$를 0 쪽으로 일정한 양만큼 옮기되 0에서 멈춘다. 그 양은
        $\bar{y}$의 분산을 $b$로 나눈 값으로, 여기서는 {{ s / (n * b) }}이다. {% if (ybar | abs) < s / (n * b) %}$|\bar{y}|$가
        이보다 작으므로 추정값은 정확히 0이다. 라쏘는 이렇게 하여 모형에서 가중치를 없앤다.{% else %}$|\bar{y}|$가 이보다
        작았다면 추정값은 정확히 0이 되었을 것이다.{% endif %}
