id: regression-two-factors
title: {en: Regression on two factors, ko: 요인이 둘인 회귀}
topics: [regression, predictive]
params:
  w: [2, 4]
  s: [2, 4, 8]
  level: 20..40 step 5
  first: 2..4
  second: 1..3
  us[6]: 2*floor(i/4) - 1
  vs[6]: (-1)^i
  ys[6]: level+first*us[i]+second*vs[i]-2..level+first*us[i]+second*vs[i]+2
model: >-
  a ~ Flat(); b ~ Normal(0, w); c ~ Normal(0, w);
  y[i] ~ Normal(a + b*u[i] + c*v[i], s); z ~ Normal(a + b + c, s)
data: u = us; v = vs; y = ys
stories:
  - setting: {en: A baker makes six loaves with two settings of the yeast and two of the warmth., ko: 제빵사가 효모의 양과 발효 온도를 각각 두 수준으로 바꾸어 가며 빵을 여섯 번 굽는다.}
    one: {en: Yeast, ko: 효모}
    two: {en: Warmth, ko: 온도}
    effect: {en: Rise in mm, ko: 부푼 높이(mm)}
  - setting: {en: A chemist makes six batches with two settings of the catalyst and two of the pressure., ko: 화학자가 촉매의 양과 압력을 각각 두 수준으로 바꾸어 가며 여섯 번 합성한다.}
    one: {en: Catalyst, ko: 촉매}
    two: {en: Pressure, ko: 압력}
    effect: {en: Yield in grams, ko: 수득량(g)}
text:
  en: |
    {{ setting }} A low setting is coded $-1$ and a high one $1$. Given the coefficients, the results are independent,
    with $y_i \sim \mathcal{N}(a + b u_i + c v_i, {{ s }})$. The priors are independent: flat for $a$, and $\mathcal{N}(0, {{ w }})$ for each of $b$ and $c$.

    | Run | 1 | 2 | 3 | 4 | 5 | 6 |
    |---|--:|--:|--:|--:|--:|--:|
    | {{ one }}, $u_i$ | {{ us | row }} |
    | {{ two }}, $v_i$ | {{ vs | row }} |
    | {{ effect }}, $y_i$ | {{ ys | row }} |
  ko: |
    {{ setting }} 낮은 수준은 $-1$, 높은 수준은 $1$로 나타낸다. 계수가 주어지면 결과는 서로 독립이고
    $y_i \sim \mathcal{N}(a + b u_i + c v_i, {{ s }})$이다. 세 사전분포는 서로 독립이며, $a$는 평평한 사전분포를, $b$와 $c$는 각각 $\mathcal{N}(0, {{ w }})${{ w | josa('을') }} 따른다.

    | 실험 | 1 | 2 | 3 | 4 | 5 | 6 |
    |---|--:|--:|--:|--:|--:|--:|
    | {{ one }} $u_i$ | {{ us | row }} |
    | {{ two }} $v_i$ | {{ vs | row }} |
    | {{ effect }} $y_i$ | {{ ys | row }} |
names:
  y: {en: the result of run $i$, ko: $i$번째 실험의 결과}
  z: {en: "the result of the new run, with $u = v = 1$", ko: $u = v = 1$인 새 실험의 결과}
parts:
  - ask: posterior(a)
    text:
      en: Find the posterior distribution of $a$, with its mean first and its variance second.
      ko: $a$의 사후분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
    solution:
      en: The $u_i$ add up to 0 and so do the $v_i$, so $a$ is independent of $b$ and $c$ in the posterior.
      ko: $u_i$의 합과 $v_i$의 합이 모두 0이므로, 사후분포에서 $a$는 $b$, $c$와 독립이다.
  - ask: cov(b, c)
    text: {en: Find the posterior covariance of $b$ and $c$., ko: $b$와 $c$의 사후 공분산을 구하시오.}
    solution:
      en: >-
        It is negative. The two factors were more often at the same setting than not, so what one of them explains, the other need not.
      ko: >-
        공분산은 음수이다. 두 요인이 같은 수준에 놓인 실험이 더 많으므로, 한 요인으로 설명되는 만큼 다른 요인의 몫은 줄어든다.
  - ask: posterior(b, c)
    points: 2
    text:
      en: Find the joint posterior of $(b, c)$.
      ko: $(b, c)$의 결합 사후분포를 구하시오.
  - ask: posterior(z)
    points: 2
    text:
      en: Find the posterior predictive distribution of one more run with both settings high.
      ko: 두 요인을 모두 높은 수준으로 두고 한 번 더 실험할 때, 그 결과의 사후 예측분포를 구하시오.
