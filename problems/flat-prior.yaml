id: flat-prior
title: {en: A flat prior for a mean, ko: 평균에 대한 평평한 사전분포}
topics: [priors, normal]
params:
  s: [3, 4, 5]
  level: 20..60 step 5
  ys[4]: level-s-1..level+s+1
  limit: level-2..level+2
  z: (sum(ys[i])/4 - limit)/(s/2)
where: [abs(z) > 0.3, abs(z) < 2]
model: mu ~ Flat(); y[i] ~ Normal(mu, sd=s)
data: y = ys
stories:
  - setting:
      en: A meter reads the nitrate level $\mu$ of a stream, in mg per litre.
      ko: 측정기로 어느 하천의 질산염 농도 $\mu$(mg/L)를 잰다.
  - setting:
      en: A probe reads the depth $\mu$ of the snow on a roof, in cm.
      ko: 탐침으로 지붕에 쌓인 눈의 깊이 $\mu$(cm)를 잰다.
text:
  en: >-
    {{ setting }} Its errors are independent and Normal, with mean 0 and standard deviation {{ s }}. Four readings are {{ ys }}.
    You take the flat prior $p(\mu) \propto 1$ on the whole real line.
  ko: >-
    {{ setting }} 측정 오차는 서로 독립이고 평균이 0, 표준편차가 {{ s }}인 정규분포를 따른다. 네 번 잰 값은 {{ ys }}이다.
    사전분포는 실수 전체에서 평평한 $p(\mu) \propto 1$로 둔다.
names:
  y: {en: the $i$th reading, ko: $i$번째 측정값}
parts:
  - ask: posterior(mu)
    text:
      en: Find the posterior distribution of $\mu$, with its mean first and its variance second.
      ko: $\mu$의 사후분포를 구하시오. 모수는 평균, 분산의 순서로 쓰시오.
    solution:
      en: >-
        A flat prior favours no value, so the posterior has the shape of the likelihood and is centred on the sample
        mean.
      ko: 평평한 사전분포는 어느 값도 편들지 않으므로, 사후분포는 가능도와 모양이 같고 그 중심은 표본평균이다.
  - ask: P(mu > limit)
    text:
      en: Find the posterior probability that $\mu$ exceeds {{ limit }}. Use a Normal table or software.
      ko: $\mu$가 {{ limit }}보다 클 사후확률을 구하시오. 정규분포표나 소프트웨어를 쓰시오.
  - text:
      en: The flat prior has no finite integral. Which of these is therefore not defined?
      ko: 평평한 사전분포는 적분이 유한하지 않다. 이 때문에 정의되지 않는 것은?
    choices:
      - text: {en: The evidence for these four readings, ko: 네 측정값에 대한 증거(주변 가능도)}
        correct: true
      - text: {en: The posterior mean of $\mu$, ko: $\mu$의 사후 평균}
      - text: {en: A 95% credible interval for $\mu$, ko: $\mu$의 95% 신용구간}
      - text: {en: The posterior predictive distribution of a fifth reading, ko: 다섯째 측정값의 사후 예측분포}
    solution:
      en: |-
        Write the flat prior as $p(\mu) = c$. No value of $c$ makes it integrate to 1, so $c$ is arbitrary. The evidence
        is then
        $$p(y) = c \int p(y \mid \mu) \, d\mu,$$
        which is as arbitrary as $c$ is.

        In Bayes' rule, $c$ stands in both the numerator and the denominator, and cancels. So the posterior is the proper
        Normal found above. The posterior mean, a credible interval and the predictive distribution all come from it, and
        are well defined.
      ko: |-
        평평한 사전밀도를 $p(\mu) = c$로 쓰자. 어떤 $c$로도 적분이 1이 되지 않으므로 $c$를 정할 수 없다. 그러면 증거
        $$p(y) = c \int p(y \mid \mu) \, d\mu$$
        역시 $c$에 따라 아무 값이나 될 수 있다.

        반면 베이즈 정리에서는 $c$가 분자와 분모에 함께 있어 약분되고, 사후분포는 앞에서 구한 정규분포가 된다. 사후 평균,
        신용구간, 사후 예측분포는 모두 이 분포에서 나오므로 잘 정의된다.
