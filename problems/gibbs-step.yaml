id: gibbs-step
title: {en: One round of a Gibbs sampler, ko: 깁스 표집의 한 단계}
topics: [computation, normal-variance]
params:
  m: 10..30 step 5
  w: [2, 4, 5]
  a: 2..4
  b: 6..20 step 2
  shift: [-3, 3]
  ys[4]: m+shift-3..m+shift+3
  v0: [6, 8, 12]
  drawn: floor(sum(ys[i])/4 - shift/3)
model: mu ~ Normal(m, w); sigma^2 ~ InverseGamma(a, b); y[i] ~ Normal(mu, sigma^2)
data: y = ys
stories:
  - what: {en: The heights in cm of four seedlings, ko: 묘목 네 그루의 키(cm)는}
    measured: {en: the height of the $i$th seedling, ko: $i$번째 묘목의 키}
  - what: {en: The times in hours that four batteries last, ko: 배터리 네 개의 사용 시간(시간)은}
    measured: {en: the time that the $i$th battery lasts, ko: $i$번째 배터리의 사용 시간}
text:
  en: >-
    {{ what }} are {{ ys }}. They are independent and Normal, with mean $\mu$ and variance $\sigma^2$. The priors are independent:
    $\mu \sim \mathcal{N}({{ m }}, {{ w }})$ and $\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$.
    A Gibbs sampler starts at $\sigma^2 = {{ v0 }}$, and draws $\mu$ and $\sigma^2$ in turn.
  ko: >-
    {{ what }} {{ ys }}이다. 이들은 서로 독립이고 평균이 $\mu$, 분산이 $\sigma^2$인 정규분포를 따른다. 두 모수의 사전분포는 서로 독립이며
    $\mu \sim \mathcal{N}({{ m }}, {{ w }})$, $\sigma^2 \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$이다.
    깁스 표집기는 $\sigma^2 = {{ v0 }}$에서 출발하여 $\mu$와 $\sigma^2$을 번갈아 뽑는다.
names:
  y: "{{ measured }}"
parts:
  - ask: posterior(mu | sigma^2 = v0)
    points: 2
    text:
      en: From which distribution does it first draw $\mu$? Give the mean first and the variance second.
      ko: 처음에 $\mu$를 뽑는 분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
    approach:
      en: >-
        A Gibbs sampler draws each unknown from its conditional distribution, given the data and the latest value of the
        other.
      ko: 깁스 표집기는 데이터와 다른 모수의 가장 최근 값이 주어졌을 때의 조건부분포에서 각 모수를 뽑는다.
  - ask: posterior(sigma^2 | mu = drawn)
    points: 2
    text:
      en: Suppose that it draws $\mu = {{ drawn }}$. From which distribution does it then draw $\sigma^2$?
      ko: $\mu = {{ drawn }}${{ drawn | josa('이') }} 뽑혔다고 하자. 이어서 $\sigma^2$을 뽑는 분포를 구하시오.
    solution:
      en: The squares are taken about the value just drawn, $\mu = {{ drawn }}$, and not about the sample mean.
      ko: 제곱합은 표본평균이 아니라 방금 뽑은 $\mu = {{ drawn }}${{ drawn | josa('을') }} 중심으로 구한다.
  - text:
      en: After many rounds you keep the draws of $\mu$ and discard those of $\sigma^2$. Which distribution do they approximate?
      ko: 여러 번 반복한 뒤 $\sigma^2$의 표본은 버리고 $\mu$의 표본만 남겼다. 이 표본이 근사하는 분포는?
    choices:
      - text: {en: The marginal posterior of $\mu$, ko: $\mu$의 주변 사후분포}
        correct: true
      - text: {en: The posterior of $\mu$ given the starting value of $\sigma^2$, ko: $\sigma^2$을 초깃값으로 고정했을 때 $\mu$의 사후분포}
      - text: {en: The posterior of $\mu$ given the last draw of $\sigma^2$, ko: $\sigma^2$을 마지막에 뽑은 값으로 고정했을 때 $\mu$의 사후분포}
      - text: {en: The posterior predictive distribution of a new observation, ko: 새 관측값의 사후 예측분포}
    solution:
      en: |-
        After many rounds, the pairs $(\mu, \sigma^2)$ follow the joint posterior. Discarding $\sigma^2$ pools the draws
        of $\mu$ over all its values, which is what integrating it out does:
        $$p(\mu \mid y) = \int p(\mu, \sigma^2 \mid y) \, d\sigma^2.$$
        This is the marginal posterior of $\mu$.

        Each draw of $\mu$ was given a different $\sigma^2$, so the draws are not conditional on its first value or on
        its last. Nor are they new observations, which would need the noise added.
      ko: |-
        충분히 반복하면 쌍 $(\mu, \sigma^2)$은 결합 사후분포를 따른다. $\sigma^2$을 버리면 그 값이 무엇이었든 $\mu$의
        표본을 한데 모으게 되고, 이는 $\sigma^2$을 적분해 없애는 것과 같다.
        $$p(\mu \mid y) = \int p(\mu, \sigma^2 \mid y) \, d\sigma^2$$
        이것이 $\mu$의 주변 사후분포이다.

        $\mu$를 뽑을 때마다 $\sigma^2$이 달랐으므로, 초깃값이나 마지막 값 하나로 고정한 분포가 아니다. 새 관측값의 분포도
        아니다. 그것을 얻으려면 $\mu$에 관측의 잡음을 더해야 한다.
