id: sum-of-squares-proof
title: {en: Splitting a sum of squares, ko: 제곱합의 분해}
topics: [normal]
text:
  en: >-
    The likelihood of a Normal sample $y_1, \dots, y_n$ depends on the mean $\mu$ only through $\sum_i (y_i - \mu)^2$.
    Let $\bar y$ be the sample mean. Type $\bar y$ as `ybar` and $\sum_i y_i$ as `sum(y_i)`.
  ko: >-
    정규 표본 $y_1, \dots, y_n$의 가능도는 $\sum_i (y_i - \mu)^2$을 통해서만 평균 $\mu$에 의존한다.
    표본평균을 $\bar y$라 하자. $\bar y$는 `ybar`, $\sum_i y_i$는 `sum(y_i)`처럼 입력한다.
parts:
  - text:
      en: Show that $$\sum_i (y_i - \mu)^2 = \sum_i (y_i - \bar y)^2 + n(\bar y - \mu)^2.$$
      ko: 다음을 보이시오. $$\sum_i (y_i - \mu)^2 = \sum_i (y_i - \bar y)^2 + n(\bar y - \mu)^2$$
    prove:
      milestones:
        - name: {en: expanding around the sample mean, ko: 표본평균을 중심으로 한 전개}
          working:
            - words:
                en: 'Subtract the sample mean and add it back, inside each square:'
                ko: 각 제곱 안에서 표본평균을 뺐다가 다시 더한다.
              line: sum((y_i - mu)^2) = sum(((y_i - ybar) + (ybar - mu))^2)
            - words:
                en: 'Expand by $(u + v)^2 = u^2 + 2uv + v^2$, with $u = y_i - \bar y$ and $v = \bar y - \mu$:'
                ko: '$u = y_i - \bar y$, $v = \bar y - \mu$로 놓고 $(u + v)^2 = u^2 + 2uv + v^2$으로 전개한다.'
              line: = sum((y_i - ybar)^2 + 2*(y_i - ybar)*(ybar - mu) + (ybar - mu)^2)
          words:
            en: 'Add up each of the three terms by itself. The factor $\bar y - \mu$ is the same for every $i$, so it comes out of the second sum, and the third sum is $n$ equal terms:'
            ko: 세 항을 따로따로 더한다. $\bar y - \mu$는 모든 $i$에 대해 같으므로 둘째 합의 밖으로 나오고, 셋째 합은 같은 값을 $n$번 더한 것이다.
          line: sum((y_i - mu)^2) = sum((y_i - ybar)^2) + 2*(ybar - mu)*sum(y_i - ybar) + n*(ybar - mu)^2
          weight: 2
        - name: {en: the deviations add up to 0, ko: 편차의 합이 0임}
          working:
            - words:
                en: 'Now look at the sum in the middle term:'
                ko: 이제 가운데 항에 있는 합을 보자.
              line: sum(y_i - ybar) = sum(y_i) - n*ybar
          words:
            en: 'By the definition of the mean, $n \bar y$ is the total of the sample. So the deviations add up to 0:'
            ko: 평균의 정의에 따라 $n \bar y$는 표본의 합과 같다. 따라서 편차의 합은 0이다.
          line: sum(y_i - ybar) = 0
        - name: {en: the identity itself, ko: 결론}
          words:
            en: 'The middle term vanishes, which leaves:'
            ko: 가운데 항이 사라지고 다음이 남는다.
          line: sum((y_i - mu)^2) = sum((y_i - ybar)^2) + n*(ybar - mu)^2
  - text:
      en: If the variance is known, what does the posterior of $\mu$ need from the sample, whatever the prior?
      ko: 분산이 알려져 있을 때, 사전분포가 무엇이든 $\mu$의 사후분포를 구하는 데 필요한 표본의 정보는?
    choices:
      - text: {en: Its size and its mean, ko: 표본의 크기와 평균}
        correct: true
      - text: {en: Its size and its sum of squared deviations, ko: 표본의 크기와 편차의 제곱합}
      - text: {en: Its mean alone, ko: 표본평균 하나}
      - text: {en: Every one of its values, ko: 관측값 하나하나 전부}
    solution:
      en: |-
        With a known variance $v$, the likelihood is proportional to $\exp(-\sum_i (y_i - \mu)^2/(2v))$. Split the sum as
        in the first part. The term $\sum_i (y_i - \bar y)^2$ has no $\mu$ in it, so it only gives a constant factor.
        That leaves
        $$\exp\left(-\frac{n(\bar y - \mu)^2}{2v}\right),$$
        which needs only $n$ and $\bar y$. The data reach the posterior only through the likelihood, so this holds for
        any prior.

        The sum of squared deviations has dropped out, and so have the single values. The mean alone is not enough, since
        $n$ says how narrow the likelihood is.
      ko: |-
        알려진 분산을 $v$라 하면 가능도는 $\exp(-\sum_i (y_i - \mu)^2/(2v))$에 비례한다. 이 합을 첫 문항처럼 둘로 나누면,
        $\sum_i (y_i - \bar y)^2$에는 $\mu$가 없으므로 상수배가 될 뿐이다. 남는 것은 다음과 같다.
        $$\exp\left(-\frac{n(\bar y - \mu)^2}{2v}\right)$$
        여기에는 $n$과 $\bar y$만 필요하다. 데이터는 가능도를 통해서만 사후분포에 들어가므로 사전분포가 무엇이든
        마찬가지이다.

        편차의 제곱합도, 관측값 하나하나도 식에서 사라졌다. 그러나 가능도가 얼마나 좁은지는 $n$이 정하므로
        표본평균만으로는 부족하다.
