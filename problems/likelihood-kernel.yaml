id: likelihood-kernel
title: {en: From the likelihood to the posterior, ko: 가능도에서 사후분포로}
topics: [beta-binomial, likelihood]
params:
  a: 2..5
  b: 2..6
  ys[4]: 1..8
where: ["sum(ys[i]) > 8"]
model: p ~ Beta(a, b); y[i] ~ Geometric(p)
data: y = ys
stories:
  - setting:
      en: Each time that you ring a busy clinic, you get through with probability $p$, independently. On four days you ring until you get through.
      ko: 붐비는 병원에 전화를 걸면 매번 독립적으로 확률 $p$로 연결된다. 나흘 동안 날마다 연결될 때까지 전화를 걸었다.
    counted:
      en: the number of calls on day $i$, counting the one that gets through
      ko: $i$번째 날에 연결될 때까지 전화를 건 횟수
  - setting:
      en: Each attempt at a skateboard trick succeeds with probability $p$, independently. In four sessions a skater tries until it succeeds.
      ko: 어느 스케이트보드 기술은 시도할 때마다 독립적으로 확률 $p$로 성공한다. 네 차례의 연습에서 매번 성공할 때까지 시도하였다.
    counted:
      en: the number of attempts in session $i$, counting the one that succeeds
      ko: $i$번째 연습에서 성공할 때까지 시도한 횟수
text:
  en: >-
    {{ setting }} The numbers of attempts, counting the one that succeeds, are {{ ys }}.
  ko: >-
    {{ setting }} 성공한 시도까지 센 시도 횟수는 각각 {{ ys }}이다.
names:
  y: "{{ counted }}"
parts:
  - ask: likelihood(p)
    text:
      en: Write the likelihood as a function of $p$.
      ko: 가능도를 $p$의 함수로 쓰시오.
    solution:
      en: >-
        In words: a factor $p$ for each of the four successes, and a factor $1 - p$ for each failed attempt.
      ko: 네 번의 성공마다 $p$를, 실패한 시도마다 $1 - p$를 한 번씩 곱한 것이다.
    approach:
      en: The number of attempts up to and including the first success has a Geometric distribution.
      ko: 처음 성공할 때까지의 시도 횟수는 기하분포를 따른다.
  - ask: mle(p)
    text: {en: Find the maximum likelihood estimate of $p$., ko: $p$의 최대가능도 추정값을 구하시오.}
    solution:
      en: It is the share of all the attempts that succeeded.
      ko: 이는 전체 시도 가운데 성공한 시도의 비율이다.
  - ask: posterior(p)
    text:
      en: Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. Find the posterior distribution of $p$.
      ko: 사전분포가 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$일 때 $p$의 사후분포를 구하시오.
    solution:
      en: As a function of $p$ the likelihood has the same form as a Binomial one, so the Beta prior is conjugate here too.
      ko: $p$의 함수로 보면 이 가능도는 이항분포의 가능도와 꼴이 같으므로, 여기서도 베타 분포가 켤레 사전분포이다.
