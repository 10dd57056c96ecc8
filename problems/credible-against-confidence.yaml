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
      en: >-
        A credible interval holds 95% of the posterior, so it is a statement about $\theta$ given these data and the prior.
        A confidence interval treats $\theta$ as fixed: over repeated samples, 95% of the intervals so built contain it.
        Neither is about future observations.
      ko: >-
        신용구간은 사후확률의 95%를 담으므로, 이 데이터와 사전분포가 주어졌을 때 $\theta$에 대한 확률을 말한다.
        신뢰구간에서는 $\theta$가 고정되어 있고, 표본을 거듭 뽑아 같은 방법으로 만든 구간의 95%가 $\theta$를 포함한다.
        어느 쪽도 앞으로 얻을 관측값에 대한 구간이 아니다.
