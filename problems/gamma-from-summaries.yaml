id: gamma-from-summaries
title: {en: A Gamma prior from a mean and a mode, ko: 평균과 최빈값으로 정하는 감마 사전분포}
topics: [priors, gamma-poisson]
params: {centre: 3..9, gap: [0.2, 0.25, 0.5], peak: centre - gap, n: 3..8, total: floor(n*centre/2)..floor(3*n*centre/2)}
where: [abs(total/n - centre) > 0.7]
model: lambda ~ Gamma(mean=centre, mode=peak); y ~ Poisson(lambda)
data: "y = {n: n, sum: total}"
stories:
  - what: {en: The numbers of bicycles that a shop repairs each day, ko: 어느 가게에서 하루에 수리하는 자전거의 수는}
    who: {en: the owner, ko: 가게 주인}
    counted: {en: the number of bicycles repaired on day $i$, ko: $i$번째 날에 수리한 자전거의 수}
  - what: {en: The numbers of umbrellas handed in at a station each day, ko: 어느 역에 하루 동안 분실물로 들어오는 우산의 수는}
    who: {en: the station master, ko: 역장}
    counted: {en: the number of umbrellas handed in on day $i$, ko: $i$번째 날에 들어온 우산의 수}
text:
  en: >-
    {{ what }} are independent and Poisson, with mean $\lambda$. For {{ who }}, the most plausible value of $\lambda$ is {{ peak }},
    and its expected value is {{ centre }}.
  ko: >-
    {{ what }} 날마다 독립이고 평균이 $\lambda$인 포아송 분포를 따른다. {{ who }}은 $\lambda$의 가장 그럴듯한 값을 {{ peak }},
    기댓값을 {{ centre }}{{ centre | josa('으로') }} 본다.
names:
  y: "{{ counted }}"
parts:
  - ask: posterior(lambda)
    data: ""
    points: 2
    text:
      en: Find the Gamma prior that has this mode and mean. Give its shape first and its rate second.
      ko: 이 값들을 최빈값과 평균으로 갖는 감마 사전분포를 구하시오. 모수는 형상, 비율의 순서로 쓰시오.
    solution:
      en: >-
        As a check, the mean of a Gamma exceeds its mode by $1/b$, and here the gap is {{ gap }}. The opinion carries as
        much weight as {{ 1 / gap }} days of data.
      ko: >-
        검산해 보자. 감마 분포의 평균은 최빈값보다 $1/b$만큼 크고, 여기서 그 차는 {{ gap }}이다. 이 의견은 {{ 1 / gap }}일치
        데이터만큼의 무게를 갖는다.
  - ask: posterior(lambda)
    text:
      en: Over {{ n }} days the total is {{ total }}. Find the posterior distribution of $\lambda$.
      ko: '{{ n }}일 동안의 합계는 {{ total }}이다. $\lambda$의 사후분포를 구하시오.'
  - ask: mode(lambda)
    text: {en: Find the posterior mode of $\lambda$., ko: $\lambda$의 사후 최빈값을 구하시오.}
