id: jeffreys-prior
title: {en: The Jeffreys prior for a Poisson mean, ko: 포아송 평균의 제프리스 사전분포}
topics: [priors, gamma-poisson]
params: {n: 4..20, total: 3..2*n+6}
model: lambda ~ Jeffreys(); y ~ Poisson(lambda)
data: "y = {n: n, sum: total}"
stories:
  - what: {en: The numbers of bubbles in panes of handmade glass, ko: 수제 유리 한 장에 있는 기포의 수는}
    seen: {en: "You find {{ total }} bubbles in {{ n }} panes.", ko: "유리 {{ n }}장에서 기포를 모두 {{ total }}개 찾았다."}
    counted: {en: the number of bubbles in pane $i$, ko: $i$번째 유리에 있는 기포의 수}
  - what: {en: The numbers of orchids in equal plots of a meadow, ko: 초원을 같은 넓이로 나눈 한 구획에 있는 난초의 수는}
    seen: {en: "You find {{ total }} orchids in {{ n }} plots.", ko: "구획 {{ n }}곳에서 난초를 모두 {{ total }}포기 찾았다."}
    counted: {en: the number of orchids in plot $i$, ko: $i$번째 구획에 있는 난초의 수}
text:
  en: >-
    {{ what }} are independent and Poisson, with mean $\lambda$. {{ seen }} Type $\lambda$ as `lambda`.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\lambda$인 포아송 분포를 따른다. {{ seen }} $\lambda$는 `lambda`로 입력한다.
names:
  y: "{{ counted }}"
parts:
  - ask: fisher(lambda)
    text:
      en: Find the Fisher information $I(\lambda)$ in all {{ n }} counts together, as a function of $\lambda$.
      ko: 관측값 {{ n }}개 전체의 피셔 정보량 $I(\lambda)$를 $\lambda$의 함수로 구하시오.
  - ask: prior(lambda)
    text:
      en: Write the Jeffreys prior for $\lambda$.
      ko: $\lambda$의 제프리스 사전밀도를 쓰시오.
    solution:
      en: >-
        The number of counts is only a constant factor here, so the prior is the same for any size of sample. It is
        improper: its integral over $\lambda > 0$ is infinite.
      ko: >-
        관측값의 개수는 상수배일 뿐이므로 이 사전분포는 표본 크기와 무관하다. $\lambda > 0$에서 적분하면 발산하는 부적절
        사전분포이다.
  - ask: posterior(lambda)
    text:
      en: Name the posterior distribution under that prior, with its parameters.
      ko: 이 사전분포를 쓸 때 사후분포가 어떤 분포인지 모수와 함께 쓰시오.
