id: odds-and-bayes-factor
title: {en: Bayes' rule in odds, ko: 오즈로 쓴 베이즈 정리}
topics: [bayes-rule, bayes-factor]
params:
  share: [0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25]
  hit1: [0.6, 0.7, 0.75, 0.8, 0.9]
  alarm1: [0.02, 0.04, 0.05, 0.1, 0.15]
  hit2: [0.5, 0.6, 0.7, 0.8]
  alarm2: [0.1, 0.2, 0.25]
model: >-
  H ~ Discrete(present: share, absent: 1 - share);
  T1 ~ Bernoulli({present: hit1, absent: alarm1}[H]);
  T2 ~ Bernoulli({present: hit2, absent: alarm2}[H])
data: T1 = 1
stories:
  - setting:
      en: Of the claims that an insurer receives, {{ share | percent }} are fraudulent. It looks for two warning signs in each claim.
      ko: 어느 보험사에 들어오는 청구의 {{ share | percent }}는 허위 청구이다. 보험사는 청구마다 두 가지 징후가 있는지 살핀다.
    bad: {en: Among fraudulent claims, ko: 허위 청구에서}
    good: {en: Among honest claims, ko: 정상 청구에서}
    first: {en: The policy is new, ko: 가입한 지 얼마 되지 않음}
    second: {en: A receipt is missing, ko: 영수증이 없음}
    cause: {en: the claim is fraudulent, ko: 이 청구가 허위일}
    guilty: {en: fraud, ko: 허위}
    innocent: {en: honest, ko: 정상}
  - setting:
      en: Of the messages that reach an office, {{ share | percent }} are scams. A filter looks for two warning signs in each message.
      ko: 어느 사무실에 오는 메일의 {{ share | percent }}는 사기 메일이다. 필터는 메일마다 두 가지 징후가 있는지 살핀다.
    bad: {en: Among scams, ko: 사기 메일에서}
    good: {en: Among other messages, ko: 정상 메일에서}
    first: {en: The sender is unknown, ko: 모르는 발신자}
    second: {en: It asks for a payment, ko: 송금을 요구함}
    cause: {en: the message is a scam, ko: 이 메일이 사기일}
    guilty: {en: scam, ko: 사기}
    innocent: {en: genuine, ko: 정상}
text:
  en: |
    {{ setting }} Within each group the two signs are independent.

    | Sign | {{ bad }} | {{ good }} |
    |:--|---|---|
    | 1: {{ first }} | {{ hit1 | percent }} | {{ alarm1 | percent }} |
    | 2: {{ second }} | {{ hit2 | percent }} | {{ alarm2 | percent }} |

    You pick one at random. The odds of an event $A$ are $P(A)/(1 - P(A))$.
  ko: |
    {{ setting }} 각 집단 안에서 두 징후는 서로 독립이다.

    | 징후 | {{ bad }} | {{ good }} |
    |:--|---|---|
    | 1: {{ first }} | {{ hit1 | percent }} | {{ alarm1 | percent }} |
    | 2: {{ second }} | {{ hit2 | percent }} | {{ alarm2 | percent }} |

    한 건을 임의로 뽑는다. 사건 $A$의 오즈는 $P(A)/(1 - P(A))$이다.
names:
  H = present: "{{ guilty }}"
  H = absent: "{{ innocent }}"
  T1 = 1: {en: sign 1, ko: 징후 1}
  T2 = 0: {en: no sign 2, ko: 징후 2 없음}
parts:
  - ask: odds(H = present)
    data: ""
    text:
      en: Find the prior odds that {{ cause }}.
      ko: "{{ cause }} 사전 오즈를 구하시오."
  - ask: bayes_factor(H = present)
    text:
      en: It shows sign 1. Find the Bayes factor that this gives for the hypothesis that {{ cause }}.
      ko: 징후 1이 나타났다. 이 관측으로 {{ cause }} 오즈가 몇 배가 되는지, 곧 베이즈 인자를 구하시오.
    solution:
      en: The Bayes factor measures the sign alone. It would be the same whatever the prior odds were.
      ko: 베이즈 인자는 징후 자체가 얼마나 강한 근거인지를 잰다. 사전 오즈가 얼마이든 이 값은 같다.
  - ask: odds(H = present)
    text:
      en: Find the posterior odds that {{ cause }}.
      ko: "{{ cause }} 사후 오즈를 구하시오."
  - ask: P(H = present)
    data: T1 = 1; T2 = 0
    text:
      en: You then learn that it does not show sign 2. Update the odds again, and find the *probability* that {{ cause }}.
      ko: 이어서 징후 2는 없다는 것을 알았다. 오즈를 한 번 더 갱신하여, {{ cause }} **확률**을 구하시오.
    solution:
      en: A missing sign is information too. Its ratio of likelihoods is below 1, so it lowers the odds.
      ko: 징후가 없다는 것도 정보이다. 그 가능도의 비가 1보다 작으므로 오즈가 낮아진다.
