id: predictive-proof
title: {en: Deriving a Normal predictive, ko: 정규 예측분포의 유도}
topics: [predictive, normal]
params: {m: 1..12, v: 1..6, s: 1..6}
where: [v != s]
model: mu ~ Normal(m, v); x ~ Normal(mu, s); z ~ Normal(mu, s)
data: x
stories:
  - setting:
      en: A sample of ore has an unknown gold content $\mu$. One assay gives $x$, and a second will give $z$.
      ko: 광석 시료의 금 함량 $\mu$를 모른다. 첫 분석의 결과를 $x$, 앞으로 할 둘째 분석의 결과를 $z$라 하자.
    seen: {en: the result of the first assay, ko: 첫 분석의 결과}
    future: {en: the result of the second assay, ko: 둘째 분석의 결과}
  - setting:
      en: A star has an unknown brightness $\mu$. Tonight's reading is $x$, and tomorrow's will be $z$.
      ko: 어느 별의 밝기 $\mu$를 모른다. 오늘 밤의 측정값을 $x$, 내일 밤의 측정값을 $z$라 하자.
    seen: {en: tonight's reading, ko: 오늘 밤의 측정값}
    future: {en: tomorrow's reading, ko: 내일 밤의 측정값}
text:
  en: >-
    {{ setting }} Given $\mu$, they are independent and $\mathcal{N}(\mu, {{ s }})$. The prior is $\mu \sim \mathcal{N}({{ m }}, {{ v }})$.
  ko: >-
    {{ setting }} $\mu$가 주어지면 둘은 서로 독립이고 $\mathcal{N}(\mu, {{ s }})${{ s | josa('을') }} 따른다. 사전분포는 $\mu \sim \mathcal{N}({{ m }}, {{ v }})$이다.
names:
  x: "{{ seen }}"
  z: "{{ future }}"
parts:
  - ask: posterior(mu)
    text:
      en: Find the posterior distribution of $\mu$, in terms of $x$.
      ko: $\mu$의 사후분포를 $x$로 나타내시오.
  - ask: derive(posterior(z))
    text:
      en: Show that the posterior predictive distribution of $z$ is ${{ target }}$.
      ko: $z$의 사후 예측분포가 ${{ target }}$임을 보이시오.
