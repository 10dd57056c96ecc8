id: improper-prior
title: {en: Two improper priors for a rate, ko: 포아송 평균에 대한 두 부적절 사전분포}
topics: [priors, gamma-poisson]
params:
  ys[5]: 0..5
where: ["sum(ys[i]) > 3"]
model: lambda ~ Flat(0, oo); y[i] ~ Poisson(lambda)
data: y = ys
stories:
  - what: {en: The numbers of otters that a trail camera records in five weeks, ko: 무인 카메라에 다섯 주 동안 주마다 찍힌 수달의 수는}
    counted: {en: the number of otters in week $i$, ko: $i$번째 주에 찍힌 수달의 수}
  - what: {en: The numbers of power cuts on an island in five months, ko: 어느 섬에서 다섯 달 동안 달마다 일어난 정전의 횟수는}
    counted: {en: the number of power cuts in month $i$, ko: $i$번째 달의 정전 횟수}
text:
  en: >-
    {{ what }} are {{ ys }}. Given $\lambda$, the counts are independent and Poisson with mean $\lambda$.
    With nothing else to go on, you try two priors on $\lambda > 0$, neither of which has a finite integral.
  ko: >-
    {{ what }} {{ ys }}이다. $\lambda$가 주어지면 이들은 서로 독립이고 평균이 $\lambda$인 포아송 분포를 따른다.
    다른 정보가 없어, $\lambda > 0$에서 적분이 유한하지 않은 부적절(improper) 사전분포 두 가지를 써 본다.
names:
  y: "{{ counted }}"
parts:
  - ask: posterior(lambda)
    text:
      en: Name the posterior distribution under $p(\lambda) \propto 1$, with its parameters.
      ko: $p(\lambda) \propto 1$일 때 사후분포가 어떤 분포인지 모수와 함께 쓰시오.
  - ask: posterior(lambda)
    model: lambda ~ Gamma(0, 0); y[i] ~ Poisson(lambda)
    text:
      en: Do the same under $p(\lambda) \propto 1/\lambda$, which is flat in $\log \lambda$.
      ko: $\log \lambda$에 대해 평평한 $p(\lambda) \propto 1/\lambda$일 때의 사후분포도 구하시오.
    solution:
      en: >-
        Both priors are meant to say nothing, yet the posteriors differ by one count. A prior that is flat on one scale
        is not flat on another.
      ko: >-
        두 사전분포 모두 아무 정보도 넣지 않으려는 것이지만, 사후분포는 횟수 하나만큼 차이가 난다. 한 척도에서 평평한
        분포가 다른 척도에서는 평평하지 않기 때문이다.
  - text:
      en: Had all five counts been 0, which prior would have given a proper posterior?
      ko: 다섯 관측값이 모두 0이었다면, 사후분포의 적분이 유한한 것은 어느 사전분포인가?
    choices:
      - text: {en: Only $p(\lambda) \propto 1$, ko: $p(\lambda) \propto 1$만 그렇다.}
        correct: true
      - text: {en: Only $p(\lambda) \propto 1/\lambda$, ko: $p(\lambda) \propto 1/\lambda$만 그렇다.}
      - text: {en: Both, ko: 둘 다 그렇다.}
      - text: {en: Neither, ko: 둘 다 그렇지 않다.}
    solution:
      en: |-
        A posterior is proper if likelihood times prior has a finite integral. Five counts of 0 give the likelihood
        $(e^{-\lambda})^5 = e^{-5\lambda}$. Under $p(\lambda) \propto 1$, the integral is finite:
        $$\int_0^\infty e^{-5\lambda} \, d\lambda = \frac{1}{5}.$$
        Under $p(\lambda) \propto 1/\lambda$, the product is $e^{-5\lambda}/\lambda$. Near 0 that is almost $1/\lambda$,
        whose integral there is infinite. So only $p(\lambda) \propto 1$ gives a proper posterior.

        An improper prior may or may not give a proper posterior, so check each time.
      ko: |-
        가능도와 사전밀도의 곱을 적분한 값이 유한한지 보면 된다. 다섯 관측값이 모두 0이면 가능도는
        $(e^{-\lambda})^5 = e^{-5\lambda}$이다. $p(\lambda) \propto 1$일 때는 적분이 유한하다.
        $$\int_0^\infty e^{-5\lambda} \, d\lambda = \frac{1}{5}$$
        $p(\lambda) \propto 1/\lambda$일 때 곱은 $e^{-5\lambda}/\lambda$이다. 이는 0 근처에서 $1/\lambda$과 거의 같고, 그
        적분은 발산한다. 따라서 $p(\lambda) \propto 1$만 적분이 유한한 사후분포를 준다.

        부적절 사전분포를 쓰면 사후분포의 적분은 유한할 수도 있고 아닐 수도 있으므로 그때마다 확인해야 한다.
