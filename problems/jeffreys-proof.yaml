id: jeffreys-proof
title: {en: Deriving the Jeffreys prior for a proportion, ko: 비율의 제프리스 사전분포 유도}
topics: [priors, beta-binomial]
params: {n: 10..40, successes: 1..n-1}
where: [2*successes != n]
model: p ~ Jeffreys(); k ~ Binomial(n, p)
data: k
stories:
  - setting:
      en: Each of {{ n }} old coins from a hoard is forged with probability $p$, independently. Let $k$ be the number of forgeries.
      ko: 한곳에서 출토된 옛 동전 {{ n }}개는 서로 독립적으로 확률 $p$로 위조품이다. 위조품의 수를 $k$라 하자.
    counted: {en: the number of forgeries, ko: 위조품의 수}
  - setting:
      en: Each of {{ n }} ticks from a wood carries a virus with probability $p$, independently. Let $k$ be the number of carriers.
      ko: 숲에서 채집한 진드기 {{ n }}마리는 서로 독립적으로 확률 $p$로 바이러스를 지니고 있다. 바이러스를 지닌 진드기의 수를 $k$라 하자.
    counted: {en: the number of carriers, ko: 바이러스를 지닌 진드기의 수}
text:
  en: '{{ setting }} The Jeffreys prior is proportional to $\sqrt{I(p)}$, where $I(p)$ is the Fisher information.'
  ko: '{{ setting }} 피셔 정보량을 $I(p)$라 할 때, 제프리스 사전밀도는 $\sqrt{I(p)}$에 비례한다.'
names:
  k: "{{ counted }}"
parts:
  - ask: derive(prior(p))
    text:
      en: Find $I(p)$ from the log-likelihood, and show that the Jeffreys prior is ${{ target }}$.
      ko: 로그가능도에서 $I(p)$를 구하여, 제프리스 사전분포가 ${{ target }}$임을 보이시오.
  - ask: posterior(p)
    data: k = successes
    text:
      en: You find $k = {{ successes }}$. Give the posterior distribution of $p$ under this prior.
      ko: $k = {{ successes }}$일 때, 이 사전분포에서 $p$의 사후분포를 구하시오.
