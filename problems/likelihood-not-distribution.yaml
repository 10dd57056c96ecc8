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
      en: >-
        One toss that lands heads gives $L(\theta) = \theta$, whose integral over $(0, 1)$ is $1/2$. A likelihood compares how well values of
        $\theta$ explain the data. To get a distribution over $\theta$, multiply it by a prior and divide by the evidence.
      ko: >-
        동전을 한 번 던져 앞면이 나오면 $L(\theta) = \theta$이고, 이를 $(0, 1)$에서 적분한 값은 $1/2$이다. 가능도는 $\theta$의 값들이
        데이터를 얼마나 잘 설명하는지 비교하는 척도이다. $\theta$의 분포를 얻으려면 사전밀도를 곱하고 증거로 나누어야 한다.
