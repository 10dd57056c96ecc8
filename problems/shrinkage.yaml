id: shrinkage
title: {en: How far the prior pulls, ko: 사전분포가 끌어당기는 정도}
topics: [gamma-poisson, map]
params: {b: 2..6, centre: 2..5, a: b*centre, n: 3..9, total: n..7*n}
where: [abs(total/n - centre) >= 1, n != b]
model: lambda ~ Gamma(a, b); y ~ Poisson(lambda)
data: "y = {n: n, sum: total}"
stories:
  - what: {en: The numbers of saves that a new goalkeeper makes in each match, ko: 새 골키퍼가 한 경기에서 하는 선방의 수는}
    seen: {en: "The first {{ n }} matches bring {{ total }} saves.", ko: "처음 {{ n }}경기에서 선방은 모두 {{ total }}번이었다."}
    counted: {en: the number of saves in match $i$, ko: $i$번째 경기의 선방 수}
  - what: {en: The numbers of cakes ordered from a new bakery each day, ko: 새로 연 빵집에 하루 동안 들어오는 케이크 주문의 수는}
    seen: {en: "The first {{ n }} days bring {{ total }} orders.", ko: "처음 {{ n }}일 동안 주문은 모두 {{ total }}건이었다."}
    counted: {en: the number of orders on day $i$, ko: $i$번째 날의 주문 수}
text:
  en: >-
    {{ what }} are independent and Poisson, with mean $\lambda$. Your prior is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$,
    whose mean is {{ centre }}. {{ seen }} Write $\hat\lambda$ for the maximum likelihood estimate.
  ko: >-
    {{ what }} 서로 독립이고 평균이 $\lambda$인 포아송 분포를 따른다. 사전분포는 평균이 {{ centre }}인
    $\mathrm{Gamma}({{ a }}, {{ b }})$이다. {{ seen }} 최대가능도 추정값을 $\hat\lambda$이라 하자.
names:
  y: "{{ counted }}"
parts:
  - ask: posterior(lambda)
    text: {en: Find the posterior distribution of $\lambda$., ko: $\lambda$의 사후분포를 구하시오.}
  - ask: mean(lambda) - mle(lambda)
    text:
      en: Find $E(\lambda \mid y) - \hat\lambda$, with its sign.
      ko: $E(\lambda \mid y) - \hat\lambda$을 부호까지 구하시오.
    solution:
      en: >-
        The sign shows that the prior pulls the estimate {{ 'up' if centre > total / n else 'down' }}, towards its own
        mean, {{ centre }}.
      ko: >-
        부호를 보면 사전분포가 추정값을 자신의 평균 {{ centre }} 쪽으로 {{ '끌어올린다' if centre > total / n else '끌어내린다' }}는
        것을 알 수 있다.
  - ask: (mean(lambda) - mle(lambda))/(centre - mle(lambda))
    text:
      en: The posterior mean equals $w \cdot {{ centre }} + (1 - w)\hat\lambda$. Find the weight $w$ of the prior mean.
      ko: 사후 평균을 $w \cdot {{ centre }} + (1 - w)\hat\lambda$으로 쓸 때, 사전 평균의 가중치 $w$를 구하시오.
    approach:
      en: >-
        Take $\hat\lambda$ from both sides of the equation. That leaves
        $E(\lambda \mid y) - \hat\lambda = w({{ centre }} - \hat\lambda)$, so divide by ${{ centre }} - \hat\lambda$ to
        get $w$.
      ko: >-
        주어진 식의 양변에서 $\hat\lambda$을 빼면 $E(\lambda \mid y) - \hat\lambda = w({{ centre }} - \hat\lambda)$이다.
        이를 ${{ centre }} - \hat\lambda$으로 나누면 $w$를 얻는다.
    solution:
      en: >-
        This equals ${{ b }}/({{ b }} + {{ n }})$: the prior counts as {{ b }} observations, against the {{ n }} real
        ones.
      ko: >-
        이 값은 ${{ b }}/({{ b }} + {{ n }})$이기도 하다. 실제 관측이 {{ n }}개이고, 사전분포는 관측 {{ b }}개만큼의
        무게를 갖는 셈이다.
  - ask: sd(lambda)/mean(lambda)
    text:
      en: Find the posterior standard deviation of $\lambda$ divided by its posterior mean.
      ko: $\lambda$의 사후 표준편차를 사후 평균으로 나눈 값을 구하시오.
    solution:
      en: >-
        For any $\mathrm{Gamma}(a, b)$ this ratio is $1/\sqrt{a}$. So it is the number of events counted that settles how
        precise the estimate is, relative to its size.
      ko: >-
        $\mathrm{Gamma}(a, b)$에서 이 비는 언제나 $1/\sqrt{a}$이다. 곧 추정의 상대적인 정확도는 사건을 몇 건이나
        세었는지에 달려 있다.
