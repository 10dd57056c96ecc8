id: two-proportions
title: {en: Comparing two proportions, ko: 두 비율의 비교}
topics: [two-groups, beta-binomial]
params: {n1: 12..30, n2: 12..30, k1: floor(n1/3)..floor(3*n1/4), k2: floor(n2/5)..floor(3*n2/5)}
where: [k1/n1 - k2/n2 > 0.08, k1/n1 - k2/n2 < 0.3]
model: p1 ~ Beta(1, 1); p2 ~ Beta(1, 1); y1 ~ Binomial(n1, p1); y2 ~ Binomial(n2, p2)
data: y1 = k1; y2 = k2
stories:
  - setting:
      en: >-
        A library tries two reminders for overdue books. Of {{ n1 }} readers who get a text message, {{ k1 }} return the book within a week.
        Of {{ n2 }} who get an email, {{ k2 }} do. Let $p_1$ and $p_2$ be the probabilities of a return after a text and after an email.
      ko: >-
        도서관이 연체 알림 두 가지를 시험한다. 문자를 받은 {{ n1 }}명 가운데 {{ k1 }}명, 메일을 받은 {{ n2 }}명 가운데 {{ k2 }}명이
        일주일 안에 책을 반납하였다. 문자와 메일을 받았을 때의 반납 확률을 각각 $p_1$, $p_2$라 하자.
    first: {en: the number of returns after a text, ko: 문자를 받고 반납한 사람의 수}
    second: {en: the number of returns after an email, ko: 메일을 받고 반납한 사람의 수}
  - setting:
      en: >-
        A nursery tries two ways to root cuttings. Of {{ n1 }} set in sand, {{ k1 }} take root. Of {{ n2 }} set in water, {{ k2 }} do.
        Let $p_1$ and $p_2$ be the probabilities of rooting in sand and in water.
      ko: >-
        묘목장에서 꺾꽂이 방법 두 가지를 시험한다. 모래에 꽂은 {{ n1 }}개 가운데 {{ k1 }}개, 물에 꽂은 {{ n2 }}개 가운데 {{ k2 }}개가
        뿌리를 내렸다. 모래와 물에서 뿌리를 내릴 확률을 각각 $p_1$, $p_2$라 하자.
    first: {en: the number of cuttings that root in sand, ko: 모래에서 뿌리를 내린 가지의 수}
    second: {en: the number of cuttings that root in water, ko: 물에서 뿌리를 내린 가지의 수}
text:
  en: "{{ setting }} The outcomes are independent given these, and the priors are independent and uniform on $(0, 1)$."
  ko: "{{ setting }} 두 확률이 주어지면 각 결과는 서로 독립이다. 두 사전분포는 서로 독립이고 $(0, 1)$에서의 균등분포이다."
names:
  y1: "{{ first }}"
  y2: "{{ second }}"
parts:
  - ask: mean(p1 - p2)
    text: {en: Find the posterior mean of $p_1 - p_2$., ko: $p_1 - p_2$의 사후 평균을 구하시오.}
  - ask: sd(p1 - p2)
    text: {en: Find the posterior standard deviation of $p_1 - p_2$., ko: $p_1 - p_2$의 사후 표준편차를 구하시오.}
    solution:
      en: It is the variances that add, not the standard deviations. A difference is less certain than either of its terms.
      ko: 더하는 것은 표준편차가 아니라 분산이다. 두 값의 차는 어느 한 값보다도 불확실하다.
  - ask: P(p1 > p2)
    tolerance: {abs: 0.015}
    text:
      en: Find the posterior probability that $p_1 > p_2$. You may simulate, or use a Normal approximation with the two values above.
      ko: $p_1 > p_2$일 사후확률을 구하시오. 모의실험을 하거나, 앞의 두 값으로 정규근사를 해도 된다.
