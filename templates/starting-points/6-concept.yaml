id: concept
title: {en: A question of understanding, ko: 개념 확인}
text:
  en: Two analysts with different priors see the same data, and go on collecting more.
  ko: 사전분포가 서로 다른 두 분석가가 같은 데이터를 계속 모으고 있다.
parts:
  - choices:
      - text: {en: They come closer together., ko: 서로 가까워진다.}
        correct: true
      - text: {en: They move further apart., ko: 서로 멀어진다.}
      - text: {en: They stay as far apart as the priors., ko: 사전분포의 차이가 그대로 남는다.}
    text: {en: "What usually happens to their posteriors?", ko: "두 사람의 사후분포는 보통 어떻게 되는가?"}
    solution:
      en: The likelihood grows sharper with more data, while each prior stays the same.
      ko: 데이터가 늘수록 가능도는 뾰족해지지만 사전분포는 그대로이기 때문이다.
  - manual: true
    text: {en: Give an example in which this fails., ko: 그렇게 되지 않는 예를 하나 드시오.}
    solution:
      en: If one prior gives no probability to the values near the truth, no data can change that.
      ko: 한 사전분포가 참값 근처에 확률을 전혀 주지 않으면 어떤 데이터로도 이를 바꿀 수 없다.
