id: credible-against-confidence
title: {en: Credible and confidence intervals, ko: 신용구간과 신뢰구간}
topics: [credible-interval, interpretation]
text:
  en: From the same data, one analyst reports a 95% credible interval for a parameter $\theta$, and another a 95% confidence interval.
  ko: 같은 데이터로 한 분석가는 모수 $\theta$의 95% 신용구간을, 다른 분석가는 95% 신뢰구간을 보고하였다.
parts:
  - text: {en: "Which statement is right?", ko: 옳은 설명을 고르시오.}
    choices:
      - text:
          en: For the credible interval, 95% is the probability of $\theta$ lying inside, given the data; for the confidence interval, it is how often the method captures $\theta$.
          ko: 신용구간의 95%는 데이터가 주어졌을 때 $\theta$가 구간 안에 있을 확률이고, 신뢰구간의 95%는 그 방법이 $\theta$를 포함하는 빈도이다.
        correct: true
      - text:
          en: For the credible interval, 95% is how often the method captures $\theta$; for the confidence interval, it is the probability of $\theta$ lying inside, given the data.
          ko: 신용구간의 95%는 그 방법이 $\theta$를 포함하는 빈도이고, 신뢰구간의 95%는 데이터가 주어졌을 때 $\theta$가 구간 안에 있을 확률이다.
      - text:
          en: For both intervals, 95% is the probability of $\theta$ lying inside, given the data; they differ only in the formula by which their end points are calculated.
          ko: 두 구간 모두 95%는 데이터가 주어졌을 때 $\theta$가 구간 안에 있을 확률이고, 두 구간은 양 끝점을 계산하는 공식만 서로 다르다.
      - text:
          en: For the credible interval, 95% is the share of future observations that will lie inside; for the confidence interval, it is how often the method captures $\theta$.
          ko: 신용구간의 95%는 앞으로 얻을 관측값 가운데 구간 안에 들어올 비율이고, 신뢰구간의 95%는 그 방법이 $\theta$를 포함하는 빈도이다.
    solution:
      en: |-
        A credible interval holds 95% of the posterior distribution. So given these data and the prior, $\theta$ lies
        inside it with probability 0.95.

        A confidence interval treats $\theta$ as fixed, and the interval as random. If the sampling were repeated many
        times, 95% of the intervals so built would contain $\theta$. The one in hand either does or does not.

        So the two meanings cannot be swapped, and they stay different even when the end points agree. Neither interval
        is about future observations: that takes a predictive interval.
      ko: |-
        신용구간은 사후분포의 95%를 담는다. 그러므로 이 데이터와 사전분포가 주어졌을 때 $\theta$가 그 안에 있을 확률이 0.95이다.

        신뢰구간에서는 $\theta$가 고정되어 있고 구간이 표본에 따라 달라진다. 표본을 거듭 뽑아 같은 방법으로 구간을 만들면
        그 가운데 95%가 $\theta$를 포함한다. 지금 얻은 구간 하나는 $\theta$를 포함하거나 포함하지 않거나 둘 중 하나이다.

        따라서 두 해석은 서로 바꿀 수 없고, 양 끝점이 우연히 같더라도 뜻은 다르다. 또 어느 쪽도 앞으로 얻을 관측값에 대한
        구간이 아니다. 그런 구간은 예측분포에서 구한다.
