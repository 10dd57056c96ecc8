id: own-key
title: {en: A calculation with your own key, ko: 정답을 직접 쓰는 계산}
params:
  prior_odds: 2..20
  factor: 3..30
text:
  en: The prior odds against a hypothesis are {{ prior_odds }} to 1. The Bayes factor in its favour is {{ factor }}.
  ko: 어떤 가설의 사전 오즈는 $1/{{ prior_odds }}$이고, 이 가설을 지지하는 베이즈 인자는 {{ factor }}이다.
parts:
  - key: factor/(factor + prior_odds)
    text: {en: Find its posterior probability., ko: 이 가설의 사후확률을 구하시오.}
    solution:
      en: The posterior odds are the prior odds times the Bayes factor, and odds of $r$ are a probability of $r/(1 + r)$.
      ko: 사후 오즈는 사전 오즈와 베이즈 인자의 곱이고, 오즈가 $r$이면 확률은 $r/(1 + r)$이다.
