id: beta-from-summaries
title: {en: A Beta prior from an expert's opinion, ko: 전문가의 의견으로 정하는 베타 사전분포}
topics: [priors, beta-binomial]
params:
  centre: [0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75, 0.8]
  spread: [0.05, 0.1]
  n: 20..60 step 5
  successes: floor(n*centre/2)..floor(n*(1 + centre)/2)
where: [abs(successes/n - centre) > 0.06]
model: p ~ Beta(mean=centre, sd=spread); k ~ Binomial(n, p)
data: k = successes
stories:
  - setting:
      en: Let $p$ be the share of a town's households that compost their food waste. You ask a council officer about it.
      ko: 어느 도시에서 음식물 쓰레기를 퇴비로 만드는 가구의 비율을 $p$라 하고, 담당 공무원에게 의견을 물었다.
    seen:
      en: In a random sample of {{ n }} households, {{ successes }} compost.
      ko: 임의로 뽑은 {{ n }}가구 가운데 {{ successes }}가구가 퇴비를 만든다.
    counted: {en: the number of households in the sample that compost, ko: 표본에서 퇴비를 만드는 가구의 수}
  - setting:
      en: Let $p$ be the share of a gym's members who will renew for another year. You ask the manager about it.
      ko: 어느 체육관에서 내년에도 등록할 회원의 비율을 $p$라 하고, 관장에게 의견을 물었다.
    seen:
      en: In a random sample of {{ n }} members, {{ successes }} renew.
      ko: 임의로 뽑은 회원 {{ n }}명 가운데 {{ successes }}명이 다시 등록하였다.
    counted: {en: the number of members in the sample who renew, ko: 표본에서 다시 등록한 회원의 수}
text:
  en: >-
    {{ setting }} The opinion that you get has mean {{ centre }} and standard deviation {{ spread }}, and you express it as a Beta prior.
    A $\mathrm{Beta}(\alpha, \beta)$ with mean $m$ has variance $m(1 - m)/(\alpha + \beta + 1)$.
  ko: >-
    {{ setting }} 그 의견을 평균이 {{ centre }}, 표준편차가 {{ spread }}인 베타 사전분포로 나타내려 한다.
    평균이 $m$인 $\mathrm{Beta}(\alpha, \beta)$의 분산은 $m(1 - m)/(\alpha + \beta + 1)$이다.
names:
  k: "{{ counted }}"
parts:
  - ask: posterior(p)
    data: ""
    points: 2
    text:
      en: Find the prior, as `Beta(alpha, beta)` with numbers for its parameters.
      ko: 사전분포를 구하여, 모수에 수를 넣은 `Beta(alpha, beta)` 꼴로 쓰시오.
    solution:
      en: >-
        The opinion carries as much weight as a sample of size
        $\alpha + \beta = {{ centre * (1 - centre) / spread ** 2 - 1 }}$. The smaller its standard deviation, the more it
        counts.
      ko: >-
        이 의견은 크기가 $\alpha + \beta = {{ centre * (1 - centre) / spread ** 2 - 1 }}$인 표본만큼의 무게를 갖는다.
        표준편차가 작은 의견일수록 무게가 크다.
  - ask: posterior(p)
    text:
      en: "{{ seen }} Find the posterior distribution of $p$."
      ko: "{{ seen }} $p$의 사후분포를 구하시오."
  - ask: sd(p)
    text: {en: Find the posterior standard deviation of $p$., ko: $p$의 사후 표준편차를 구하시오.}
