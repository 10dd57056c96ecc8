id: two-means
title: {en: Comparing two means, ko: 두 평균의 비교}
topics: [two-groups, normal]
params: {m: 50..70 step 5, v: [9, 12, 16], s: [36, 48, 64], n1: [4, 6, 8, 12], n2: [4, 6, 8, 12], ybar1: m+1..m+5, ybar2: ybar1-7..ybar1-2}
where: [n1 != n2]
model: mu_1 ~ Normal(m, v); mu_2 ~ Normal(m, v); y1 ~ Normal(mu_1, s); y2 ~ Normal(mu_2, s)
data: "y1 = {n: n1, mean: ybar1}; y2 = {n: n2, mean: ybar2}"
stories:
  - setting:
      en: >-
        The {{ n1 }} students who revised with practice tests had a mean score of {{ ybar1 }}, and the {{ n2 }} who reread their notes had {{ ybar2 }}.
      ko: >-
        연습 시험으로 복습한 학생 {{ n1 }}명의 평균 점수는 {{ ybar1 }}점, 필기를 다시 읽은 학생 {{ n2 }}명의 평균 점수는 {{ ybar2 }}점이다.
    measured: {en: score, ko: 점수}
  - setting:
      en: >-
        The {{ n1 }} sunflowers that were given compost grew to a mean of {{ ybar1 }} cm, and the {{ n2 }} that were not grew to {{ ybar2 }} cm.
      ko: >-
        퇴비를 준 해바라기 {{ n1 }}포기의 평균 키는 {{ ybar1 }} cm, 주지 않은 해바라기 {{ n2 }}포기의 평균 키는 {{ ybar2 }} cm이다.
    measured: {en: height, ko: 키}
text:
  en: >-
    {{ setting }} The observations are independent and Normal with known variance {{ s }}, and with mean $\mu_1$ in the first group and $\mu_2$ in the second.
    The two priors are independent, and each is $\mathcal{N}({{ m }}, {{ v }})$. Let $\delta = \mu_1 - \mu_2$.
  ko: >-
    {{ setting }} 관측값은 서로 독립이고 분산이 {{ s }}인 정규분포를 따르며, 그 평균은 첫째 집단에서 $\mu_1$, 둘째 집단에서 $\mu_2$이다.
    두 사전분포는 서로 독립이고 모두 $\mathcal{N}({{ m }}, {{ v }})$이다. $\delta = \mu_1 - \mu_2$라 하자.
names:
  y1: {en: "the $i$th {{ measured }} in the first group", ko: "첫째 집단의 $i$번째 {{ measured }}"}
  y2: {en: "the $i$th {{ measured }} in the second group", ko: "둘째 집단의 $i$번째 {{ measured }}"}
parts:
  - ask: posterior(mu_1)
    text:
      en: Find the posterior distribution of $\mu_1$, with its mean first and its variance second.
      ko: $\mu_1$의 사후분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
  - ask: posterior(mu_2)
    text: {en: Do the same for $\mu_2$., ko: $\mu_2$의 사후분포도 구하시오.}
  - ask: interval(mu_1 - mu_2, 0.95)
    tolerance: {abs: 0.03}
    text:
      en: Find the 95% credible interval for $\delta$ with equal tails, as `[lower, upper]`.
      ko: 양쪽 꼬리의 확률이 같은 $\delta$의 95% 신용구간을 `[하한, 상한]` 꼴로 구하시오.
  - ask: P(mu_1 > mu_2)
    tolerance: {abs: 0.005}
    text:
      en: Find the posterior probability that $\delta > 0$. Use a Normal table or software.
      ko: $\delta > 0$일 사후확률을 구하시오. 정규분포표나 소프트웨어를 쓰시오.
    solution:
      en: This probability is above 0.975 exactly when the 95% interval lies wholly above 0.
      ko: 이 확률이 0.975보다 크다는 것은 95% 신용구간 전체가 0보다 크다는 것과 같다.
