id: metropolis-step
title: {en: One step of the Metropolis algorithm, ko: 메트로폴리스 알고리즘의 한 단계}
topics: [computation, beta-binomial]
params:
  a: 2..4
  b: 2..4
  n: 6..12
  successes: 2..n-2
  now: 0.3..0.7 step 0.1
  move: [-0.2, -0.1, 0.1, 0.2]
  proposed: now + move
  ratio: (proposed/now)^(a + successes - 1)*((1 - proposed)/(1 - now))^(b + n - successes - 1)
where: [2*successes != n, ratio > 0.05, ratio < 0.9]
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = successes
stories:
  - setting:
      en: A tossed bottle cap lands open side up with probability $p$. It does so in {{ successes }} of {{ n }} independent tosses.
      ko: 병뚜껑을 던지면 확률 $p$로 안쪽이 위를 향한다. 독립적으로 {{ n }}번 던졌더니 {{ successes }}번 그렇게 되었다.
    counted: {en: the number of tosses that land open side up, ko: 안쪽이 위를 향한 횟수}
  - setting:
      en: An archer hits the gold with probability $p$. That happens in {{ successes }} of {{ n }} independent shots.
      ko: 어느 궁수는 확률 $p$로 과녁의 한가운데를 맞힌다. 독립적으로 {{ n }}발을 쏘아 {{ successes }}발을 맞혔다.
    counted: {en: the number of shots that hit the gold, ko: 한가운데를 맞힌 화살의 수}
text:
  en: >-
    {{ setting }} Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. To test a Metropolis sampler with a symmetric proposal,
    you run it on this posterior, which you know exactly. The chain is now at $p = {{ now }}$.
  ko: >-
    {{ setting }} 사전분포는 $p \sim \mathrm{Beta}({{ a }}, {{ b }})$이다. 제안분포가 대칭인 메트로폴리스 표집기를 점검하려고,
    답을 정확히 아는 이 사후분포에 적용해 본다. 연쇄의 현재 값은 $p = {{ now }}$이다.
names:
  k: "{{ counted }}"
parts:
  - ask: mean(p)
    text:
      en: To what value should the average of the draws converge?
      ko: 뽑은 값들의 평균은 어떤 값으로 수렴해야 하는가?
    approach:
      en: In the long run the draws follow the posterior, so their average converges to the posterior mean.
      ko: 충분히 오래 돌리면 뽑은 값들이 사후분포를 따르므로, 그 평균은 사후 평균으로 수렴한다.
  - key: ratio
    points: 2
    text:
      en: The sampler proposes $p = {{ proposed }}$. Find the probability that it accepts.
      ko: 표집기가 $p = {{ proposed }}${{ proposed | josa('을') }} 제안하였다. 이 제안이 채택될 확률을 구하시오.
    solution:
      en: |-
        With a symmetric proposal, divide the posterior density at the proposed value by that at the current value. If
        this ratio is 1 or more, the sampler always accepts. If not, the ratio is the probability that it accepts.

        The normalising constant cancels, so the kernel found above is enough:
        $p^{{ a + successes - 1 }} (1 - p)^{{ b + n - successes - 1 }}$. Put in the proposed {{ proposed }} and the
        current {{ now }}:
        $$\frac{ {{ proposed }}^{{ a + successes - 1 }} \times {{ 1 - proposed }}^{{ b + n - successes - 1 }} }{ {{ now }}^{{ a + successes - 1 }} \times {{ 1 - now }}^{{ b + n - successes - 1 }} } \approx {{ ratio | float | round(4) }}.$$
        This is below 1, so it is the probability of accepting.
      ko: |-
        제안분포가 대칭이면 제안된 값의 사후밀도를 현재 값의 사후밀도로 나눈다. 이 비가 1 이상이면 항상 채택하고, 1보다
        작으면 그 비가 채택 확률이다.

        정규화 상수는 약분되므로 앞에서 구한 커널 $p^{{ a + successes - 1 }} (1 - p)^{{ b + n - successes - 1 }}$만
        있으면 된다. 제안된 값 {{ proposed }}{{ proposed | josa('과') }} 현재 값 {{ now }}{{ now | josa('을') }} 넣는다.
        $$\frac{ {{ proposed }}^{{ a + successes - 1 }} \times {{ 1 - proposed }}^{{ b + n - successes - 1 }} }{ {{ now }}^{{ a + successes - 1 }} \times {{ 1 - now }}^{{ b + n - successes - 1 }} } \approx {{ ratio | float | round(4) }}$$
        1보다 작으므로 이 값이 채택 확률이다.
  - text: {en: "What is recorded if the proposal is rejected?", ko: "제안이 기각되면 무엇을 기록하는가?"}
    choices:
      - text: {en: The current value once more, ko: 현재 값을 한 번 더 기록한다.}
        correct: true
      - text: {en: Nothing until some proposal is accepted, ko: 어떤 제안이 채택될 때까지 아무것도 기록하지 않는다.}
      - text: {en: The proposed value with a smaller weight, ko: 제안된 값을 작은 가중치로 기록한다.}
      - text: {en: A fresh draw from the prior, ko: 사전분포에서 새로 뽑은 값을 기록한다.}
    solution:
      en: |-
        Every step records one value. After a rejection the chain stays at $p = {{ now }}$, so that is recorded again.
        These repeats keep the chain longer where the posterior is high, since proposals from there are rejected more
        often.

        Recording nothing would leave too few draws in those places. Recording the rejected value, or a draw from the
        prior, would add values that do not follow the posterior.
      ko: |-
        한 단계마다 값을 하나씩 기록한다. 제안이 기각되면 연쇄는 $p = {{ now }}$에 머물므로 이 값을 한 번 더 기록한다.
        사후밀도가 높은 곳일수록 제안이 자주 기각되므로, 이렇게 되풀이해야 연쇄가 그런 곳에 더 오래 머문다.

        아무것도 기록하지 않으면 그런 곳의 표본이 모자라게 된다. 기각된 값이나 사전분포에서 뽑은 값을 기록하면 사후분포를
        따르지 않는 값이 섞인다.
