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
    item: {en: email, ko: 전자우편}
    first: {en: the feature that is 1 for a link, ko: 링크가 있으면 1인 특징}
    second: {en: the feature that is 1 for an attachment, ko: 첨부 파일이 있으면 1인 특징}
  - setting:
      en: An app sorts leaves into three classes. The feature $x_1$ is 1 if a leaf is toothed, and $x_2$ is 1 if it is hairy.
      ko: 나뭇잎을 세 클래스로 분류한다. 특징 $x_1$은 가장자리에 톱니가 있으면 1이고, $x_2$는 잔털이 있으면 1이다.
    case: {en: A new leaf is toothed but not hairy., ko: 새로 주운 잎에는 톱니가 있고 잔털은 없다.}
    item: {en: leaf, ko: 잎}
    first: {en: the feature that is 1 for a toothed leaf, ko: 톱니가 있으면 1인 특징}
    second: {en: the feature that is 1 for a hairy leaf, ko: 잔털이 있으면 1인 특징}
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
names:
  Y: {en: "the class of the new {{ item }}", ko: "새 {{ item }}의 클래스"}
  x1: "{{ first }}"
  x2: "{{ second }}"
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
      en: |-
        The Bayes classifier chooses the class with the highest posterior probability. Each posterior is prior times
        likelihood, divided by the same evidence, so it is enough to compare those products. They were found above: {{ sa }}
        for class 1, {{ sb }} for class 2 and {{ sc }} for class 3. The largest is {{ best }}, that of class {{ 1 if sa == best else 2 if sb == best else 3 }}.

        Choosing by the prior alone would ignore the features. Choosing by the likelihood alone would ignore how common
        each class is.
      ko: |-
        베이즈 분류기는 사후확률이 가장 큰 클래스를 택한다. 사후확률은 사전확률과 가능도의 곱을 모두 같은 증거로 나눈
        것이므로, 그 곱만 비교하면 된다. 앞에서 구한 곱은 클래스 1이 {{ sa }}, 클래스 2가 {{ sb }}, 클래스 3이 {{ sc }}이다.
        가장 큰 것은 클래스 {{ 1 if sa == best else 2 if sb == best else 3 }}의 {{ best }}이다.

        사전확률만 보고 고르면 관측한 특징을 무시하게 되고, 가능도만 보고 고르면 각 클래스가 얼마나 흔한지를 무시하게
        된다.
