id: normal-proof
aliases: ["10.5"]
title: {en: The Normal posterior, ko: 정규 사후분포의 유도}
topics: [normal]
params:
  m: -5..6
  v: [1, 2, 3, 4, 5, 6]
  s: [1, 2, 3, 4, 5]
textbook: {m: 0, v: 1, s: 1}
model: mu ~ Normal(m, v); x ~ Normal(mu, s)
data: x
stories:
  - setting: {en: An unknown mean $\mu$ is observed once with noise., ko: 모르는 평균 $\mu$를 잡음과 함께 한 번 관측한다.}
  - setting: {en: A sensor gives one noisy reading $x$ of an offset $\mu$., ko: 센서가 오프셋 $\mu$를 한 번 재어 잡음이 섞인 값 $x$를 준다.}
text:
  en: >-
    {{ setting }} The prior is $\mu \sim \mathcal{N}({{ m }}, {{ v }})$, and the observation is
    $x \mid \mu \sim \mathcal{N}(\mu, {{ s }})$.
  ko: >-
    {{ setting }} 사전분포는 $\mu \sim \mathcal{N}({{ m }}, {{ v }})$이고 관측값은
    $x \mid \mu \sim \mathcal{N}(\mu, {{ s }})${{ s | josa('을') }} 따른다.
names:
  x: {en: the noisy reading of $\mu$, ko: $\mu$를 잡음과 함께 관측한 값}
parts:
  - ask: derive(mu)
    text:
      en: >-
        Show that the posterior is $\mu \mid x \sim {{ target }}$. Write out likelihood times prior,
        expand the exponent, complete the square, and name the distribution.
      ko: >-
        사후분포가 $\mu \mid x \sim {{ target }}$임을 보이시오. 가능도와 사전분포의 곱을 쓰고,
        지수를 전개하여 완전제곱꼴로 고친 뒤, 어떤 분포인지 밝히시오.
