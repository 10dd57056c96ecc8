id: censored-lifetimes
title: {en: Lifetimes that have not ended, ko: 중도절단된 수명}
topics: [censoring, gamma-exponential]
params:
  a: 2..5
  b: 10..40 step 5
  stop: [12, 15, 18, 24]
  ys[4]: floor((i - 1)*stop/4)+1..floor(i*stop/4)-1
model: lambda ~ Gamma(a, b); y[i] ~ Exponential(lambda); c1 ~ Exponential(lambda); c2 ~ Exponential(lambda)
data: y = ys; c1 > stop; c2 > stop
stories:
  - setting:
      en: Six cooling fans are run for {{ stop }} months. Four fail, after {{ ys_1 }}, {{ ys_2 }}, {{ ys_3 }} and {{ ys_4 }} months. The other two are still turning when the test ends.
      ko: 냉각 팬 여섯 대를 {{ stop }}개월 동안 돌렸다. 네 대는 각각 {{ ys }}개월 만에 고장 났고, 나머지 두 대는 시험이 끝날 때까지 돌고 있었다.
    ended: {en: the lifetime in months of the $i$th fan that failed, ko: 고장 난 팬 가운데 $i$번째의 수명(개월)}
    survivor: {en: fan that is still turning, ko: 아직 돌고 있는 팬}
  - setting:
      en: Six tracking tags on seals are followed for {{ stop }} months. Four go silent, after {{ ys_1 }}, {{ ys_2 }}, {{ ys_3 }} and {{ ys_4 }} months. The other two are still sending when the study ends.
      ko: 물범에 붙인 발신기 여섯 개를 {{ stop }}개월 동안 추적하였다. 네 개는 각각 {{ ys }}개월 만에 신호가 끊겼고, 나머지 두 개는 연구가 끝날 때까지 신호를 보냈다.
    ended: {en: the lifetime in months of the $i$th tag that went silent, ko: 신호가 끊긴 발신기 가운데 $i$번째의 수명(개월)}
    survivor: {en: tag that is still sending, ko: 아직 신호를 보내는 발신기}
text:
  en: >-
    {{ setting }} Given $\lambda$, the lifetimes are independent and Exponential with rate $\lambda$ per month.
    Your prior is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$. Type $\lambda$ as `lambda`.
  ko: >-
    {{ setting }} $\lambda$가 주어지면 수명(개월)은 서로 독립이고 비율 모수가 $\lambda$인 지수분포를 따른다.
    사전분포는 $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다. $\lambda$는 `lambda`로 입력한다.
names:
  y: "{{ ended }}"
  c1: {en: "the unknown lifetime of one {{ survivor }}", ko: "{{ survivor }} 가운데 하나의 수명"}
  c2: {en: "the unknown lifetime of the other {{ survivor }}", ko: "{{ survivor }} 가운데 다른 하나의 수명"}
parts:
  - ask: likelihood(lambda)
    text:
      en: Write the likelihood from all six, as a function of $\lambda$.
      ko: 여섯 개 전체의 가능도를 $\lambda$의 함수로 쓰시오.
    solution:
      en: >-
        The power of $\lambda$ counts only the four lifetimes that ended, but the exponential counts the months of all
        six. Leaving out the two survivors would make lifetimes look shorter than they are.
      ko: >-
        $\lambda$의 지수에는 끝난 수명 네 개만 세지만, 지수함수 안에는 여섯 개가 버틴 시간이 모두 들어간다. 끝나지 않은
        두 개를 버리면 수명을 실제보다 짧게 보게 된다.
  - ask: posterior(lambda)
    text: {en: Find the posterior distribution of $\lambda$., ko: $\lambda$의 사후분포를 구하시오.}
  - ask: mean(1/lambda)
    text:
      en: Find the posterior mean of the expected lifetime, $1/\lambda$.
      ko: 기대 수명 $1/\lambda$의 사후 평균을 구하시오.
