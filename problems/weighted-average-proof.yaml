id: weighted-average-proof
title: {en: The posterior mean as a weighted average, ko: 가중평균으로 본 사후 평균}
topics: [beta-binomial]
params: {a: 2..20, b: 2..20}
where: [a != b]
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k
stories:
  - setting:
      en: A flight leaves on time with probability $p$. It does so on $k$ of $n$ independent days.
      ko: 어느 항공편은 확률 $p$로 정시에 출발한다. 서로 독립인 $n$일 가운데 $k$일은 정시에 출발하였다.
    counted: {en: the number of days on which the flight is on time, ko: 정시에 출발한 날의 수}
  - setting:
      en: A ringed bird returns to its nest site with probability $p$. Of $n$ birds, which act independently, $k$ return.
      ko: 가락지를 단 새는 서로 독립적으로 확률 $p$로 번식지에 돌아온다. $n$마리 가운데 $k$마리가 돌아왔다.
    counted: {en: the number of birds that return, ko: 돌아온 새의 수}
text:
  en: '{{ setting }} The prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.'
  ko: '{{ setting }} 사전분포는 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$이다.'
names:
  k: "{{ counted }}"
parts:
  - ask: derive(mean(p) = (a + b)/(a + b + n)*(a/(a + b)) + n/(a + b + n)*(k/n))
    text:
      en: >-
        Show that the posterior mean is a weighted average of the prior mean and the observed share:
        $$E(p \mid k) = \frac{ {{ a + b }} }{ {{ a + b }} + n } \cdot \frac{ {{ a }} }{ {{ a + b }} } + \frac{n}{ {{ a + b }} + n } \cdot \frac{k}{n}.$$
      ko: >-
        사후 평균이 다음과 같이 사전 평균과 관측된 비율의 가중평균임을 보이시오.
        $$E(p \mid k) = \frac{ {{ a + b }} }{ {{ a + b }} + n } \cdot \frac{ {{ a }} }{ {{ a + b }} } + \frac{n}{ {{ a + b }} + n } \cdot \frac{k}{n}$$
  - key: 4*(a + b)
    text:
      en: For which $n$ does the observed share get 80% of the weight?
      ko: 관측된 비율의 가중치가 80%가 되는 $n$을 구하시오.
    solution:
      en: >-
        In the first part, the weight of the observed share $k/n$ is $n/({{ a + b }} + n)$. Set that equal to 0.8, and
        multiply by the denominator:
        $$n = 0.8({{ a + b }} + n) \Rightarrow 0.2 n = 0.8 \times {{ a + b }}.$$
        So $n$ is four times {{ a + b }}, the sum of the prior's parameters.
      ko: >-
        첫 문항에서 관측된 비율 $k/n$의 가중치는 $n/({{ a + b }} + n)$이다. 이를 0.8과 같다고 놓고 양변에 분모를 곱한다.
        $$n = 0.8({{ a + b }} + n) \Rightarrow 0.2 n = 0.8 \times {{ a + b }}$$
        따라서 $n$은 사전분포의 두 모수의 합 {{ a + b }}의 네 배이다.
