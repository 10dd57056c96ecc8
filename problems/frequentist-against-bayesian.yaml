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
      en: |-
        For the frequentist, $p$ is a fixed unknown number, and only the data are random. The Bayesian expresses
        uncertainty about $p$ by a distribution: the prior before the data, and the posterior after.

        That distribution describes belief, not a coin that changes: the same $p$ lies behind every toss. And neither of
        them defines $p$ as the sample proportion or the prior mean. Those are only estimates of it.
      ko: |-
        빈도주의에서 $p$는 고정된 미지수이고 데이터만 확률적이다. 베이즈 추론에서는 $p$에 대한 불확실성을 분포로
        나타낸다. 데이터를 보기 전의 것이 사전분포, 본 뒤의 것이 사후분포이다.

        이 분포는 믿음을 나타낼 뿐, 동전이 던질 때마다 달라진다는 뜻이 아니다. 모든 시행에 같은 $p$가 적용된다. 또
        표본비율이나 사전 평균은 $p$의 추정값일 뿐 $p$의 정의가 아니다.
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
      en: |-
        Take $k$ heads in $n$ tosses, and a $\mathrm{Beta}(2, 2)$ prior as an example. The frequentist's estimate is
        $k/n$, and the posterior mean is $(k + 2)/(n + 4)$. With 7 heads in 10 these are 0.7 and 0.643. With 700 in 1000
        they are 0.7 and 0.699.

        The prior enters once, while the likelihood gains a factor at every toss. So the prior's effect fades: it does
        not build up or leave a fixed gap. Both estimates tend to the coin's true $p$, which need not be one half.
      ko: |-
        $n$번 던져 앞면이 $k$번 나왔고, 사전분포는 예를 들어 $\mathrm{Beta}(2, 2)$라 하자. 빈도주의자의 추정값은 $k/n$,
        사후 평균은 $(k + 2)/(n + 4)$이다. 10번 가운데 7번이면 두 값은 0.7과 0.643이고, 1000번 가운데 700번이면 0.7과 0.699이다.

        사전밀도는 한 번만 곱하지만 가능도는 던질 때마다 곱해진다. 그래서 사전분포의 영향은 쌓이거나 일정한 차이로 남지
        않고 점점 사라진다. 두 추정값은 모두 그 동전의 참값 $p$로 다가가며, 그 값이 0.5일 이유는 없다.
