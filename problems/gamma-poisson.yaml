id: gamma-poisson
title: {en: Updating a Poisson rate, ko: 포아송 평균의 갱신}
topics: [gamma-poisson]
params: {a: 2..8, b: 2..5, n: 3..10, total: n..4*n}
model: lambda ~ Gamma(a, b); y ~ Poisson(lambda)
data: "y = {n: n, sum: total}"
stories:
  - text:
      en: >-
        The numbers of calls that a help desk takes each hour are independent and Poisson, with mean $\lambda$.
        Your prior for $\lambda$ is Gamma, with shape {{ a }} and rate {{ b }}. The desk takes {{ total }} calls in {{ n }} hours.
      ko: >-
        상담 창구에 한 시간 동안 걸려 오는 전화의 수는 시간마다 독립이고 평균이 $\lambda$인 포아송 분포를 따른다.
        $\lambda$의 사전분포는 형상 모수가 {{ a }}, 비율 모수가 {{ b }}인 감마 분포이다. {{ n }}시간 동안 전화가 모두 {{ total }}통 걸려 왔다.
    counted: {en: the number of calls in hour $i$, ko: $i$번째 시간에 걸려 온 전화의 수}
  - text:
      en: >-
        The numbers of flaws in rolls of cloth are independent and Poisson, with mean $\lambda$.
        Your prior for $\lambda$ is Gamma, with shape {{ a }} and rate {{ b }}. You find {{ total }} flaws in {{ n }} rolls.
      ko: >-
        옷감 한 필에 있는 흠의 수는 필마다 독립이고 평균이 $\lambda$인 포아송 분포를 따른다.
        $\lambda$의 사전분포는 형상 모수가 {{ a }}, 비율 모수가 {{ b }}인 감마 분포이다. 옷감 {{ n }}필에서 흠을 모두 {{ total }}개 찾았다.
    counted: {en: the number of flaws in roll $i$, ko: $i$번째 필에 있는 흠의 수}
names:
  y: "{{ counted }}"
parts:
  - ask: posterior(lambda)
    text:
      en: Find the posterior distribution of $\lambda$. Give its parameters in the same order as the prior's.
      ko: $\lambda$의 사후분포를 구하시오. 모수는 사전분포와 같은 순서로 쓰시오.
    solution:
      en: >-
        This gives a shortcut: add the total count to the prior's shape, ${{ a }} + {{ total }}$, and the number of
        observations to its rate, ${{ b }} + {{ n }}$.
      ko: >-
        결국 사전분포의 형상 모수에는 관측값의 합을 더하고(${{ a }} + {{ total }}$), 비율 모수에는 관측값의 개수를
        더하면(${{ b }} + {{ n }}$) 된다.
  - ask: mean(lambda)
    text: {en: Find the posterior mean of $\lambda$., ko: $\lambda$의 사후 평균을 구하시오.}
  - ask: mode(lambda)
    text: {en: Find the MAP estimate of $\lambda$., ko: $\lambda$의 MAP 추정값을 구하시오.}
    solution:
      en: The mode is a little below the mean, because a Gamma has a long tail on the right.
      ko: 감마 분포는 오른쪽 꼬리가 길어서 최빈값이 평균보다 조금 작다.
