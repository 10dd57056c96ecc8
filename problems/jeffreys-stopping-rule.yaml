id: jeffreys-stopping-rule
title: {en: The Jeffreys prior depends on the design, ko: 실험 설계에 따라 달라지는 제프리스 사전분포}
topics: [priors, beta-binomial]
params: {r: 2..12, misses: 3..36, n: r + misses}
where: [misses > r]
model: p ~ Jeffreys(); y ~ NegativeBinomial(r, p)
data: y = misses
stories:
  - setting:
      en: Each passer-by agrees to answer a survey with probability $p$, independently. An interviewer asks {{ n }} people, and {{ r }} agree.
      ko: 행인은 서로 독립적으로 확률 $p$로 설문에 응한다. 조사원이 {{ n }}명에게 부탁하여 {{ r }}명의 응답을 받았다.
    successes: {en: the number of people who agree, ko: 설문에 응한 사람의 수}
    failures: {en: the number of people who refuse, ko: 설문을 거절한 사람의 수}
  - setting:
      en: Each rock that a collector splits holds a fossil with probability $p$, independently. Of {{ n }} rocks, {{ r }} hold one.
      ko: 수집가가 쪼갠 돌에는 서로 독립적으로 확률 $p$로 화석이 들어 있다. 돌 {{ n }}개를 쪼개어 {{ r }}개에서 화석을 찾았다.
    successes: {en: the number of rocks that hold a fossil, ko: 화석이 든 돌의 수}
    failures: {en: the number of rocks with no fossil, ko: 화석이 없는 돌의 수}
text:
  en: >-
    {{ setting }} You want to use the Jeffreys prior for $p$, but were not told why the trials stopped.
  ko: >-
    {{ setting }} $p$에 제프리스 사전분포를 쓰려 하는데, 시행을 멈춘 이유는 듣지 못하였다.
names:
  k: "{{ successes }}"
  y: "{{ failures }}"
parts:
  - ask: posterior(p)
    model: p ~ Jeffreys(); k ~ Binomial(n, p)
    data: k = r
    text:
      en: Suppose that the number of trials was fixed at {{ n }} in advance. Find the posterior distribution of $p$.
      ko: 시행 횟수를 {{ n }}번으로 미리 정해 두었다고 하자. $p$의 사후분포를 구하시오.
  - ask: prior(p)
    points: 2
    text:
      en: >-
        Suppose instead that the plan was to stop at success number {{ r }}. The number of failures is then negative binomial,
        with mean ${{ r }}(1 - p)/p$. Write the Jeffreys prior for this design.
      ko: >-
        이번에는 {{ r }}번째 성공에서 멈추기로 했다고 하자. 그러면 실패 횟수는 평균이 ${{ r }}(1 - p)/p$인 음이항분포를 따른다.
        이 설계의 제프리스 사전밀도를 쓰시오.
  - ask: posterior(p)
    text:
      en: Find the posterior distribution of $p$ under this second design.
      ko: 둘째 설계에서 $p$의 사후분포를 구하시오.
    solution:
      en: >-
        The two likelihoods are proportional, yet the posteriors differ. The Fisher information averages over all the
        data that might have been seen, and those depend on the rule for stopping.
      ko: >-
        두 가능도는 서로 비례하는데도 사후분포는 다르다. 피셔 정보량은 나올 수 있었던 모든 데이터에 대한 평균이고, 어떤
        데이터가 나올 수 있는지는 멈추는 규칙에 따라 달라지기 때문이다.
