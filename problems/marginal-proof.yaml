id: marginal-proof
title: {en: Integrating out the mean, ko: 평균을 적분하여 없애기}
topics: [normal-variance]
params: {a: 2..13, b: 2..30}
model: mu ~ Flat(); v ~ InverseGamma(a, b); y[i] ~ Normal(mu, v)
data: y
stories:
  - setting:
      en: A laboratory weighs one sample $n$ times, to learn how precise its balance is.
      ko: 저울이 얼마나 정밀한지 알아보려고 실험실에서 한 시료의 무게를 $n$번 잰다.
  - setting:
      en: A dairy measures $n$ cartons, to learn how evenly its machine fills them.
      ko: 기계가 우유를 얼마나 고르게 담는지 알아보려고 공장에서 우유 $n$갑의 양을 잰다.
text:
  en: >-
    {{ setting }} Given the mean $\mu$ and the variance $v$, the results $y_1, \dots, y_n$ are independent and $\mathcal{N}(\mu, v)$.
    The priors are independent: flat for $\mu$, and $v \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$. Only $v$ is of interest.
    Type $\bar y$ as `ybar`, $\sum_i y_i$ as `sum(y_i)`, and the integral of $f$ as `int_{-oo}^{oo} f dmu`.
  ko: >-
    {{ setting }} 평균 $\mu$와 분산 $v$가 주어지면 측정값 $y_1, \dots, y_n$은 서로 독립이고 $\mathcal{N}(\mu, v)$를 따른다.
    두 사전분포는 서로 독립이며, $\mu$에는 평평한 사전분포를 두고 $v \sim \mathrm{InverseGamma}({{ a }}, {{ b }})$이다. 관심이 있는 것은 $v$뿐이다.
    $\bar y$는 `ybar`, $\sum_i y_i$는 `sum(y_i)`, $f$의 적분은 `int_{-oo}^{oo} f dmu`처럼 입력한다.
names:
  y: {en: the $i$th result, ko: $i$번째 측정값}
parts:
  - ask: derive(posterior(v) = InverseGamma(a + (n - 1)/2, b + sum((y_i - ybar)^2)/2))
    text:
      en: >-
        Integrate $\mu$ out of the joint posterior, and show that the marginal posterior of $v$ is
        $$\mathrm{InverseGamma}\left({{ a }} + \frac{n - 1}{2}, {{ b }} + \frac{1}{2} \sum_i (y_i - \bar y)^2\right).$$
      ko: >-
        결합 사후밀도를 $\mu$에 대해 적분하여, $v$의 주변 사후분포가 다음과 같음을 보이시오.
        $$\mathrm{InverseGamma}\left({{ a }} + \frac{n - 1}{2}, {{ b }} + \frac{1}{2} \sum_i (y_i - \bar y)^2\right)$$
