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
        The MAP estimate maximises $p(D \mid w) \, p(w)$. Taking minus the logarithm, it minimises
        $$-\ln p(D \mid w) - \ln p(w).$$
        {% if n != 1 %}In the loss, the first term is divided by {{ n }}. So multiply the whole loss by {{ n }}, which
        does not move its minimum. The penalty's coefficient becomes
        ${{ n }} \times {{ lam }} = {{ n * lam }}$:{% else %}With $\lambda = {{ lam }}$, the loss is{% endif %}
        $$-\ln p(D \mid w) + {{ n * lam }} \sum_j {{ 'w_j^2' if power == 2 else '|w_j|' }}.$$
        The first terms now agree, so the penalty is $-\ln p(w)$, up to a constant. Change its sign and take the
        exponential. The sum becomes a product, with this factor for each weight:
        $$p(w_j) \propto \exp(-{{ n * lam }} \, {{ 'w_j^2' if power == 2 else '|w_j|' }}).$$
        {% if power == 2 %}A square in the exponent makes this a Normal distribution with mean 0. A Laplace prior would
        give a penalty on $|w_j|$.{% else %}An absolute value in the exponent makes this a Laplace distribution with mean 0.
        A Normal prior would give a penalty on $w_j^2$.{% endif %} A uniform prior would give no penalty within its
        range, and an exponential one would forbid negative weights.
      ko: >-
        MAP 추정값은 $p(D \mid w) \, p(w)$를 최대로 한다. 로그를 취하고 부호를 바꾸면 다음을 최소로 하는 것과 같다.
        $$-\ln p(D \mid w) - \ln p(w)$$
        {% if n != 1 %}주어진 손실은 첫째 항이 {{ n }}{{ n | josa('으로') }} 나뉘어 있으므로 손실 전체에 {{ n }}{{ n | josa('을') }}
        곱한다. 그래도 최소점은 그대로이고, 벌점의 계수는
        ${{ n }} \times {{ lam }} = {{ n * lam }}${{ (n * lam) | josa('이') }} 된다.{% else %}$\lambda = {{ lam }}$일 때
        주어진 손실은 다음과 같다.{% endif %}
        $$-\ln p(D \mid w) + {{ n * lam }} \sum_j {{ 'w_j^2' if power == 2 else '|w_j|' }}$$
        첫째 항이 서로 같으므로, 벌점은 상수의 차이를 빼면 $-\ln p(w)$이다. 부호를 바꾸어 지수함수에 넣으면 합이 곱으로
        바뀌고, 가중치 하나의 몫은 다음과 같다.
        $$p(w_j) \propto \exp(-{{ n * lam }} \, {{ 'w_j^2' if power == 2 else '|w_j|' }})$$
        {% if power == 2 %}지수에 제곱이 있으므로 평균이 0인 정규분포이다. 라플라스 분포라면 벌점이 $|w_j|$에
        붙는다.{% else %}지수에 절댓값이 있으므로 평균이 0인 라플라스 분포이다. 정규분포라면 벌점이 $w_j^2$에
        붙는다.{% endif %} 균등분포라면 그 범위 안에서 벌점이 없고, 지수분포라면 가중치가 음수일 수 없다.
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
        {% if power == 2 %}A Normal density with mean 0 and variance $v$ is proportional to
        $\exp(-w_j^2/(2v))$.{% else %}A Laplace density with mean 0 and scale $b$ is proportional to
        $\exp(-|w_j|/b)$.{% endif %} The prior found above has the coefficient {% if n != 1 %}${{ n }} \times {{ lam }} = {{ n * lam }}${% else %}{{ lam }}{% endif %}
        in its exponent. Set the two coefficients equal, and solve:
        $${% if power == 2 %}\frac{1}{2v} = {{ n * lam }} \Rightarrow v = \frac{1}{2 \times {{ n * lam }} }{% else %}\frac{1}{b} = {{ n * lam }} \Rightarrow b = \frac{1}{ {{ n * lam }} }{% endif %} = {{ 1 / (power * n * lam) }}.$$
        So a stronger penalty is a narrower prior.
      ko: >-
        {% if power == 2 %}평균이 0, 분산이 $v$인 정규분포의 밀도는 $\exp(-w_j^2/(2v))$에 비례한다.{% else %}평균이 0,
        척도 모수가 $b$인 라플라스 분포의 밀도는 $\exp(-|w_j|/b)$에 비례한다.{% endif %} 앞에서 구한 사전밀도에서 지수의
        계수는 {% if n != 1 %}${{ n }} \times {{ lam }} = {{ n * lam }}${% else %}{{ lam }}{% endif %}이다. 두 계수를
        같다고 놓고 푼다.
        $${% if power == 2 %}\frac{1}{2v} = {{ n * lam }} \Rightarrow v = \frac{1}{2 \times {{ n * lam }} }{% else %}\frac{1}{b} = {{ n * lam }} \Rightarrow b = \frac{1}{ {{ n * lam }} }{% endif %} = {{ 1 / (power * n * lam) }}$$
        곧 벌점이 셀수록 사전분포는 좁다.
