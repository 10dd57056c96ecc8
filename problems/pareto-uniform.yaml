id: pareto-uniform
title: {en: An unknown upper limit, ko: 균등분포의 상한 추정}
topics: [pareto-uniform]
params: {a: 2..8, low: 10..60 step 5, top: low-4..low+15, y1: 2..top-1, y3: 1..top-1, y4: 1..top-1}
where: [top != low]
model: theta ~ Pareto(a, low); y ~ Uniform(0, theta)
data: y = [y1, top, y3, y4]
stories:
  - what: {en: Your waits in minutes for a shuttle bus, ko: 셔틀버스를 기다리는 시간(분)은}
    measured: {en: the $i$th wait, ko: $i$번째로 기다린 시간}
  - what: {en: The delays in seconds before a program retries, ko: 프로그램이 재시도하기까지의 지연 시간(초)은}
    measured: {en: the $i$th delay, ko: $i$번째 지연 시간}
text:
  en: >-
    {{ what }} are independent and uniform on $(0, \theta)$. Your prior is $\theta \sim \mathrm{Pareto}({{ a }}, {{ low }})$, where
    $\mathrm{Pareto}(\alpha, m)$ has the density $\alpha m^\alpha / \theta^{\alpha + 1}$ for $\theta \ge m$.
    You observe {{ y1 }}, {{ top }}, {{ y3 }} and {{ y4 }}.
  ko: >-
    {{ what }} 서로 독립이고 $(0, \theta)$에서의 균등분포를 따른다. 사전분포는 $\theta \sim \mathrm{Pareto}({{ a }}, {{ low }})$이며,
    $\mathrm{Pareto}(\alpha, m)$의 밀도는 $\theta \ge m$에서 $\alpha m^\alpha / \theta^{\alpha + 1}$이다.
    관측값은 {{ y1 }}, {{ top }}, {{ y3 }}, {{ y4 }}이다.
names:
  y: "{{ measured }}"
parts:
  - ask: posterior(theta)
    points: 2
    text: {en: Find the posterior distribution of $\theta$., ko: $\theta$의 사후분포를 구하시오.}
    solution:
      en: >-
        Only the number of observations and the largest of them matter. The other values could be anything below {{ top }},
        and the posterior would be the same.
      ko: >-
        데이터에서 중요한 것은 관측값의 개수와 최댓값뿐이다. 나머지 값은 {{ top }}보다 작기만 하면 얼마이든 사후분포가
        같다.
  - ask: mean(theta)
    text: {en: Find the posterior mean of $\theta$., ko: $\theta$의 사후 평균을 구하시오.}
