id: bayes-classifier
title: {en: A Bayes classifier, ko: 베이즈 분류기}
topics: [bayes-rule, machine-learning]
params:
  pa: 0.2..0.5 step 0.1
  pb: 0.1..0.8-pa step 0.1
  pc: 1 - pa - pb
  ua: [0.6, 0.7, 0.8, 0.9]
  ub: [0.3, 0.4, 0.5]
  uc: [0.1, 0.2, 0.3]
  wa: [0.6, 0.7, 0.8]
  wb: [0.2, 0.4, 0.6]
  wc: [0.1, 0.2, 0.3]
  sa: pa*ua*(1 - wa)
  sb: pb*ub*(1 - wb)
  sc: pc*uc*(1 - wc)
  best: max(sa, sb, sc)
where: [sa != sb, sb != sc, sa != sc]
model: >-
  Y ~ Discrete(1: pa, 2: pb, 3: pc);
  x1 ~ Bernoulli({1: ua, 2: ub, 3: uc}[Y]);
  x2 ~ Bernoulli({1: wa, 2: wb, 3: wc}[Y])
data: x1 = 1; x2 = 0
stories:
  - setting:
      en: A filter sorts emails into three classes. The feature $x_1$ is 1 if an email has a link, and $x_2$ is 1 if it has an attachment.
      ko: 전자우편을 세 클래스로 분류한다. 특징 $x_1$은 링크가 있으면 1이고, $x_2$는 첨부 파일이 있으면 1이다.
    case: {en: A new email has a link but no attachment., ko: 새로 온 전자우편에는 링크가 있고 첨부 파일은 없다.}
  - setting:
      en: An app sorts leaves into three classes. The feature $x_1$ is 1 if a leaf is toothed, and $x_2$ is 1 if it is hairy.
      ko: 나뭇잎을 세 클래스로 분류한다. 특징 $x_1$은 가장자리에 톱니가 있으면 1이고, $x_2$는 잔털이 있으면 1이다.
    case: {en: A new leaf is toothed but not hairy., ko: 새로 주운 잎에는 톱니가 있고 잔털은 없다.}
text:
  en: |
    {{ setting }} Otherwise a feature is 0. Given the class $Y$, the features are independent.

    | Class | Prior | $P(x_1 = 1 \mid Y)$ | $P(x_2 = 1 \mid Y)$ |
    |---|---|---|---|
    | 1 | {{ pa }} | {{ ua }} | {{ wa }} |
    | 2 | {{ pb }} | {{ ub }} | {{ wb }} |
    | 3 | {{ pc }} | {{ uc }} | {{ wc }} |

    {{ case }}
  ko: |
    {{ setting }} 그렇지 않으면 특징의 값은 0이다. 클래스 $Y$가 주어지면 두 특징은 서로 독립이다.

    | 클래스 | 사전확률 | $P(x_1 = 1 \mid Y)$ | $P(x_2 = 1 \mid Y)$ |
    |---|---|---|---|
    | 1 | {{ pa }} | {{ ua }} | {{ wa }} |
    | 2 | {{ pb }} | {{ ub }} | {{ wb }} |
    | 3 | {{ pc }} | {{ uc }} | {{ wc }} |

    {{ case }}
parts:
  - ask: P(Y = 1)
    points: 2
    text: {en: Find the posterior probability of class 1., ko: 클래스 1의 사후확률을 구하시오.}
  - text: {en: "Which class does the Bayes classifier choose?", ko: 베이즈 분류기가 택하는 클래스를 고르시오.}
    choices:
      - text: {en: Class 1, ko: 클래스 1}
        correct: sa = best
      - text: {en: Class 2, ko: 클래스 2}
        correct: sb = best
      - text: {en: Class 3, ko: 클래스 3}
        correct: sc = best
    solution:
      en: It chooses the class with the greatest prior times likelihood. In the order of the table, these are {{ sa }}, {{ sb }} and {{ sc }}.
      ko: 사전확률과 가능도의 곱이 가장 큰 클래스를 고른다. 이 곱은 표의 순서대로 {{ sa }}, {{ sb }}, {{ sc }}이다.
