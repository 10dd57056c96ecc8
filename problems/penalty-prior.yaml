id: penalty-prior
aliases: ["10.4"]
title: {en: The prior behind a penalty, ko: 벌점에 대응하는 사전분포}
topics: [regularisation, map]
params:
  power: [1, 2]
  n: [2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50]
  lam: [0.01, 0.02, 0.04, 0.05, 0.1, 0.2, 0.25, 0.4, 0.5, 1.5, 2, 2.5]
textbook: {power: 2, n: 1, lam: 0.5}
stories:
  - learner: {en: A regression model, ko: 어떤 회귀 모형}
  - learner: {en: A classifier, ko: 어떤 분류기}
text:
  en: >-
    {{ learner }} with weights $w$ is fitted to data $D$ by minimising the loss
    $$ {% if n == 1 %} -\ln p(D \mid w) {% else %} -\frac{1}{ {{ n }} } \ln p(D \mid w) {% endif %}
    + \lambda {% if power == 2 %} \sum_j w_j^2 {% else %} \sum_j |w_j| {% endif %}, \qquad \lambda = {{ lam }}. $$
    {% if n != 1 %}The first term is the negative log likelihood averaged over the {{ n }} examples.{% endif %}
    The minimiser is the MAP estimate under a prior that makes the weights independent and alike.
  ko: >-
    {{ learner }}의 가중치 $w$를 데이터 $D$에 맞추려고 다음 손실을 최소화한다.
    $$ {% if n == 1 %} -\ln p(D \mid w) {% else %} -\frac{1}{ {{ n }} } \ln p(D \mid w) {% endif %}
    + \lambda {% if power == 2 %} \sum_j w_j^2 {% else %} \sum_j |w_j| {% endif %}, \qquad \lambda = {{ lam }} $$
    {% if n != 1 %}첫째 항은 음의 로그 가능도를 표본 {{ n }}개에 대해 평균한 것이다.{% endif %}
    이 손실의 최소점은 가중치들이 서로 독립이고 같은 사전분포를 따를 때의 MAP 추정값이다.
parts:
  - text: {en: "Which prior is it?", ko: 이 사전분포를 고르시오.}
    choices:
      - text: {en: A uniform distribution, ko: 균등분포}
      - text: {en: A Normal distribution with mean 0, ko: 평균이 0인 정규분포}
        correct: power = 2
      - text: {en: A Laplace distribution with mean 0, ko: 평균이 0인 라플라스 분포}
        correct: power = 1
      - text: {en: An exponential distribution, ko: 지수분포}
    solution:
      en: >-
        The penalty is a negative log prior, so the prior of a weight is proportional to
        $\exp(-{{ n * lam }} {{ 'w_j^2' if power == 2 else '|w_j|' }})$.
      ko: >-
        벌점은 음의 로그 사전밀도이므로 가중치 하나의 사전밀도는
        $\exp(-{{ n * lam }} {{ 'w_j^2' if power == 2 else '|w_j|' }})$에 비례한다.
  - key: 1/(power*n*lam)
    text:
      en: >-
        Give the spread of that prior for one weight: the width if it is uniform, the variance if Normal,
        the scale parameter if Laplace, the mean if exponential.
      ko: >-
        가중치 하나의 사전분포가 퍼진 정도를 구하시오. 균등분포이면 구간의 길이를, 정규분포이면 분산을,
        라플라스 분포이면 척도 모수를, 지수분포이면 평균을 쓰시오.
    solution:
      en: >-
        {% if power == 2 %}A Normal prior with variance $v$ adds $w_j^2/(2v)$ to the negative log likelihood, so $1/(2v) = {{ n * lam }}$.
        {% else %}A Laplace prior with scale $b$ adds $|w_j|/b$ to the negative log likelihood, so $1/b = {{ n * lam }}$.{% endif %}
      ko: >-
        {% if power == 2 %}분산이 $v$인 정규 사전분포는 음의 로그 가능도에 $w_j^2/(2v)$를 더하므로 $1/(2v) = {{ n * lam }}$이다.
        {% else %}척도가 $b$인 라플라스 사전분포는 음의 로그 가능도에 $|w_j|/b$를 더하므로 $1/b = {{ n * lam }}$이다.{% endif %}
