id: likelihood-not-distribution
title: {en: What a likelihood is, ko: 가능도의 의미}
topics: [bayes-rule, interpretation]
text:
  en: With the observed data $D$ held fixed, the likelihood is $L(\theta) = p(D \mid \theta)$, a function of the parameter $\theta$.
  ko: 관측된 데이터 $D$를 고정하면 가능도 $L(\theta) = p(D \mid \theta)$는 모수 $\theta$의 함수이다.
parts:
  - text: {en: 'Is $L$ a probability distribution over $\theta$?', ko: '$L$은 $\theta$의 확률분포인가?'}
    choices:
      - text:
          en: No. It is normalised over the possible data for each $\theta$, and need not integrate to 1 over $\theta$.
          ko: 아니다. 각 $\theta$에서 가능한 데이터에 대해 정규화되어 있을 뿐, $\theta$에 대한 적분은 1이 아닐 수 있다.
        correct: true
      - text:
          en: No. It does integrate to 1 over $\theta$, but it may take negative values where the model fits badly.
          ko: 아니다. $\theta$에 대한 적분은 1이지만, 모형이 데이터에 잘 맞지 않는 곳에서는 음수가 될 수 있다.
      - text:
          en: Yes. It gives the probability that each value of $\theta$ is the true one, once the data are known.
          ko: 그렇다. 데이터를 관측하고 난 뒤에 $\theta$의 각 값이 참값일 확률이 얼마인지를 나타낸다.
      - text:
          en: Yes. It is normalised over the possible data for each $\theta$, and so also integrates to 1 over $\theta$.
          ko: 그렇다. 각 $\theta$에서 가능한 데이터에 대해 정규화되어 있으므로 $\theta$에 대한 적분도 1이다.
    solution:
      en: |-
        A distribution over $\theta$ must integrate to 1 over $\theta$. Try one toss of a coin that lands heads with
        probability $\theta$. For each $\theta$, the probabilities of the possible data add up to
        $\theta + (1 - \theta) = 1$. But once we see heads, $L(\theta) = \theta$, and
        $$\int_0^1 \theta \, d\theta = \frac{1}{2}.$$
        So being normalised over the data does not make it normalised over $\theta$.

        A likelihood is a probability or density of the data, so it is never negative. How probable each $\theta$ is,
        given the data, is the posterior: for that, multiply by a prior and divide by the evidence.
      ko: |-
        $\theta$의 확률분포라면 $\theta$에 대한 적분이 1이어야 한다. 앞면이 나올 확률이 $\theta$인 동전을 한 번 던진다고
        하자. 각 $\theta$에서 가능한 데이터의 확률을 더하면 $\theta + (1 - \theta) = 1$이다. 그러나 앞면을 보고 나면
        $L(\theta) = \theta$이고, 그 적분은 1이 아니다.
        $$\int_0^1 \theta \, d\theta = \frac{1}{2}$$
        곧 데이터에 대해 정규화되어 있다고 해서 $\theta$에 대해서도 정규화되는 것은 아니다.

        가능도는 데이터의 확률(또는 밀도)이므로 음수가 될 수 없다. 데이터를 본 뒤 $\theta$의 각 값이 얼마나 그럴듯한지는
        사후분포가 말해 주며, 이를 얻으려면 사전밀도를 곱하고 증거로 나누어야 한다.
