id: normal-sample-proof
title: {en: The Normal posterior for a sample, ko: 표본에 대한 정규 사후분포의 유도}
topics: [normal]
params: {m: -7..7, v: 1..6, s: 1..5}
model: mu ~ Normal(m, v); x[i] ~ Normal(mu, s)
data: x
stories:
  - setting: {en: An unknown mean $\mu$ is observed $n$ times with noise., ko: 모르는 평균 $\mu$를 잡음과 함께 $n$번 관측한다.}
  - setting: {en: A clock's daily drift $\mu$ is measured on $n$ days., ko: 시계의 하루 오차 $\mu$를 $n$일 동안 날마다 잰다.}
text:
  en: >-
    {{ setting }} The prior is $\mu \sim \mathcal{N}({{ m }}, {{ v }})$. Given $\mu$, the observations $x_1, \dots, x_n$ are independent,
    with $x_i \sim \mathcal{N}(\mu, {{ s }})$. The second argument is the variance. Type $\sum_i x_i$ as `sum(x_i)`.
  ko: >-
    {{ setting }} 사전분포는 $\mu \sim \mathcal{N}({{ m }}, {{ v }})$이다. $\mu$가 주어지면 관측값 $x_1, \dots, x_n$은 서로 독립이고
    $x_i \sim \mathcal{N}(\mu, {{ s }})$이다. 둘째 모수는 분산이다. $\sum_i x_i$는 `sum(x_i)`처럼 입력한다.
names:
  x: {en: the $i$th noisy reading of $\mu$, ko: $\mu$를 $i$번째로 관측한 값}
parts:
  - ask: derive(mu)
    text:
      en: >-
        Show that the posterior is ${{ target }}$. Write out likelihood times prior,
        expand the exponent, complete the square, and name the distribution.
      ko: >-
        사후분포가 ${{ target }}$임을 보이시오. 가능도와 사전분포의 곱을 쓰고,
        지수를 전개하여 완전제곱꼴로 고친 뒤, 어떤 분포인지 밝히시오.
