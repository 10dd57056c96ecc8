id: frequentist-against-bayesian
aliases: ["section-10.5"]
title: {en: Frequentist and Bayesian inference, ko: 빈도주의 추론과 베이즈 추론}
topics: [interpretation]
text:
  en: A frequentist and a Bayesian use the same likelihood and the same data to learn about a coin's probability $p$ of heads.
  ko: 빈도주의자와 베이즈주의자가 같은 가능도와 같은 데이터로 동전의 앞면이 나올 확률 $p$를 추론한다.
parts:
  - text: {en: "How does each treat $p$?", ko: "두 사람은 $p$를 각각 어떻게 다루는가?"}
    choices:
      - text:
          en: The frequentist takes it as a fixed unknown; the Bayesian describes belief about it by a distribution.
          ko: 빈도주의자는 고정된 미지수로 보고, 베이즈주의자는 그에 대한 믿음을 분포로 나타낸다.
        correct: true
      - text:
          en: The Bayesian takes it as a fixed unknown with no distribution; the frequentist gives it a distribution.
          ko: 베이즈주의자는 분포가 없는 미지수로 보고, 빈도주의자는 그에 대한 믿음을 분포로 나타낸다.
      - text:
          en: The frequentist takes it as a fixed unknown; the Bayesian holds that it is drawn afresh at every toss.
          ko: 빈도주의자는 고정된 미지수로 보고, 베이즈주의자는 던질 때마다 새로 뽑히는 값으로 본다.
      - text:
          en: The frequentist defines it as the sample proportion; the Bayesian defines it as the mean of the prior.
          ko: 빈도주의자는 관측된 표본비율로 정의하고, 베이즈주의자는 사전분포의 평균으로 정의한다.
    solution:
      en: >-
        For the frequentist only the data are random. The Bayesian also has one value of $p$ behind all the tosses,
        but expresses uncertainty about that value with a prior, and then a posterior.
      ko: >-
        빈도주의에서는 데이터만 확률적이다. 베이즈 추론에서도 모든 시행에 같은 $p$가 적용되지만,
        그 값에 대한 불확실성을 사전분포와 사후분포로 나타낸다.
  - text:
      en: Suppose that the Bayesian's starting assumptions rule out no value of $p$. What happens to the two point estimates as the tosses grow very many?
      ko: 베이즈주의자가 처음부터 배제한 $p$의 값은 없다고 하자. 던진 횟수가 매우 커지면 두 사람의 점추정값은 어떻게 되는가?
    choices:
      - text: {en: "They draw together, as the data come to dominate.", ko: 데이터의 영향이 커져서 서로 가까워진다.}
        correct: true
      - text: {en: "They draw apart, as the assumptions build up.", ko: 처음 가정의 영향이 쌓여서 서로 멀어진다.}
      - text: {en: "They keep a fixed gap, set by the assumptions.", ko: 처음 가정에 따른 일정한 차이를 유지한다.}
      - text: {en: "They both tend to one half, whatever the coin.", ko: 어떤 동전이든 둘 다 0.5에 가까워진다.}
    solution:
      en: The log likelihood grows with the number of tosses while the log prior stays fixed, so the posterior concentrates around the MLE.
      ko: 로그 가능도는 시행 횟수에 따라 규모가 커지지만 로그 사전밀도는 그대로이므로, 사후분포가 MLE 근처로 모인다.
