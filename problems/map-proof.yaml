id: map-proof
aliases: ["example-10.7"]
title: {en: Deriving the MAP estimate, ko: MAP 추정량의 유도}
topics: [beta-binomial, map]
model: p ~ Beta(alpha, beta); k ~ Binomial(n, p)
data: k
text:
  en: >-
    The prior is $p \sim \mathrm{Beta}(\alpha, \beta)$ with $\alpha, \beta > 1$, and $k$ of $n$ independent trials succeed,
    each with probability $p$.
  ko: 성공 확률 $p$의 사전분포가 $\mathrm{Beta}(\alpha, \beta)$이고($\alpha, \beta > 1$), 독립 시행 $n$번 가운데 $k$번 성공하였다.
names:
  k: {en: the number of trials that succeed, ko: 성공한 시행의 수}
parts:
  - ask: derive(mode(p))
    text:
      en: Write the log posterior, set its derivative to zero, and show that the MAP estimate is ${{ target }}$.
      ko: 로그 사후밀도를 쓰고 그 도함수를 0으로 놓아, MAP 추정량이 ${{ target }}$임을 보이시오.
  - ask: mode(p)
    model: p ~ Beta(1, 1); k ~ Binomial(n, p)
    text:
      en: What does the estimate become under the uniform prior? Answer in terms of $k$ and $n$, with $0 < k < n$.
      ko: 균등 사전분포에서는 이 추정량이 어떻게 되는가? $0 < k < n$일 때 $k$와 $n$으로 나타내시오.
    solution:
      en: >-
        This is the maximum likelihood estimate: a flat prior does not move the peak.
      ko: >-
        이는 최대가능도 추정값과 같다. 평평한 사전분포는 봉우리를 옮기지 않는다.
    approach:
      en: >-
        The uniform prior has $\alpha = \beta = 1$. Put that into the first part's result:
        $$\frac{1 + k - 1}{1 + 1 + n - 2} = \frac{k}{n}.$$
        As a check, here is the same result from the start.
      ko: >-
        균등 사전분포는 $\alpha = \beta = 1$인 경우이므로 첫 문항의 결과에 대입한다.
        $$\frac{1 + k - 1}{1 + 1 + n - 2} = \frac{k}{n}$$
        검산 삼아 같은 결과를 처음부터 구해 보자.
