id: latent-posterior
title: {en: The posterior of a latent variable, ko: 잠재변수의 사후분포}
topics: [normal, machine-learning]
params: {w: [-4, -3, -2, 2, 3, 4], c: [-3, -2, -1, 1, 2, 3], s: [2, 3, 4, 5], seen: -6..6}
where: [seen != c]
model: z ~ Normal(0, 1); x ~ Normal(w*z + c, s)
data: x = seen
stories:
  - what: {en: the centred brightness of an image, ko: 중심화한 영상 밝기}
  - what: {en: the centred pitch of a sound, ko: 중심화한 소리의 높이}
text:
  en: >-
    A tiny variational autoencoder (VAE) models $x$, {{ what }}, with one latent variable $z \sim \mathcal{N}(0, 1)$.
    Its decoder is linear: given $z$, the value $x$ is Normal with mean ${{ w }}z {{ c | signed }}$ and variance {{ s }}.
    You observe $x = {{ seen }}$. An ideal encoder $q(z \mid x)$ would equal the true posterior $p(z \mid x)$.
  ko: >-
    아주 작은 변분 오토인코더(VAE)가 {{ what }} $x$를 잠재변수 $z \sim \mathcal{N}(0, 1)$ 하나로 설명한다.
    디코더는 선형이어서, $z$가 주어지면 $x$는 평균이 ${{ w }}z {{ c | signed }}$, 분산이 {{ s }}인 정규분포를 따른다.
    관측값은 $x = {{ seen }}$이다. 이상적인 인코더 $q(z \mid x)$는 참 사후분포 $p(z \mid x)$와 일치한다.
names:
  x: "{{ what }}"
parts:
  - ask: mean(z)
    text: {en: Find the mean that an ideal encoder gives for $z$., ko: 이상적인 인코더가 내놓는 $z$의 평균을 구하시오.}
    approach:
      en: An ideal encoder gives the posterior of $z$, so find that first.
      ko: 이상적인 인코더가 내놓는 것은 $z$의 사후분포이므로 먼저 이를 구한다.
  - ask: var(z)
    text: {en: Find the variance that it gives., ko: 이상적인 인코더가 내놓는 $z$의 분산을 구하시오.}
    solution:
      en: The variance is below the prior's 1, and does not depend on the value of $x$ that was seen.
      ko: 사후 분산은 사전 분산 1보다 작고, 관측된 $x$의 값과는 무관하다.
  - text:
      en: With a deep network as the decoder, why can the encoder only approximate the posterior?
      ko: 디코더가 심층 신경망이면 인코더가 사후분포를 근사할 수밖에 없는 까닭을 고르시오.
    choices:
      - text: {en: The marginal density $p(x)$ is too hard to compute., ko: 주변밀도 $p(x)$를 계산하기 어렵기 때문이다.}
        correct: true
      - text: {en: The prior density $p(z)$ is too hard to compute., ko: 사전밀도 $p(z)$를 계산하기 어렵기 때문이다.}
      - text: {en: The likelihood $p(x \mid z)$ is too hard to compute., ko: 가능도 $p(x \mid z)$를 계산하기 어렵기 때문이다.}
      - text: {en: "The joint density $p(x, z)$ is too hard to compute.", ko: "결합밀도 $p(x, z)$를 계산하기 어렵기 때문이다."}
    solution:
      en: |-
        By Bayes' rule, $p(z \mid x) = p(x \mid z) \, p(z)/p(x)$. For any one $z$, the prior $p(z)$ is a Normal density,
        and the likelihood $p(x \mid z)$ takes one pass through the decoder. The joint density is their product. So those
        three are easy.

        The denominator needs every $z$ at once:
        $$p(x) = \int p(x \mid z) \, p(z) \, dz.$$
        With a linear decoder, completing the square deals with it. With a deep network it has no closed form.
      ko: |-
        베이즈 정리에 따라 $p(z \mid x) = p(x \mid z) \, p(z)/p(x)$이다. $z$를 하나 정하면 사전밀도 $p(z)$는 정규분포의
        밀도이고, 가능도 $p(x \mid z)$는 디코더를 한 번 계산하면 나온다. 결합밀도는 그 둘의 곱이다. 그러므로 이 셋은
        계산하기 쉽다.

        그러나 분모에는 모든 $z$가 한꺼번에 필요하다.
        $$p(x) = \int p(x \mid z) \, p(z) \, dz$$
        디코더가 선형이면 완전제곱꼴로 고쳐 해결할 수 있지만, 심층 신경망이면 이 적분에 닫힌 꼴이 없다.
