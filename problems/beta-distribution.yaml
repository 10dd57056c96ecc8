id: beta-distribution
aliases: ["definition-10.2"]
title: {en: Recognising a Beta density, ko: 베타 분포의 밀도}
topics: [beta-binomial]
params: {i: 2..25, j: 2..25}
where: [i != j]
model: p ~ Density(p^i*(1 - p)^j, 0, 1)
stories:
  - what: {en: the probability that a drawing pin lands point up, ko: 압정을 던졌을 때 침이 위를 향할 확률}
  - what: {en: the share of a town's households that own a bicycle, ko: 어느 도시에서 자전거가 있는 가구의 비율}
  - what: {en: the probability that a cutting takes root, ko: 꺾꽂이한 가지가 뿌리를 내릴 확률}
text:
  en: >-
    Let $p$ be {{ what }}. Your belief about it has the density
    $$f(p) \propto p^{ {{ i }} } (1 - p)^{ {{ j }} }, \qquad 0 < p < 1.$$
  ko: >-
    {{ what }}{{ what | josa('을') }} $p$라 하자. $p$에 대한 믿음을 다음 밀도로 나타낸다.
    $$f(p) \propto p^{ {{ i }} } (1 - p)^{ {{ j }} }, \qquad 0 < p < 1$$
parts:
  - ask: posterior(p)
    text: {en: "Write this distribution as `Beta(a, b)`, with numbers for a and b.", ko: "이 분포를 `Beta(a, b)` 꼴로 쓰시오. a와 b에는 수를 넣는다."}
    solution:
      en: >-
        The tempting answer $\mathrm{Beta}({{ i }}, {{ j }})$ copies the exponents. As a check, a flat density has
        exponents 0 and 0, and it is $\mathrm{Beta}(1, 1)$.
      ko: >-
        지수를 그대로 옮겨 $\mathrm{Beta}({{ i }}, {{ j }})${{ j | josa('으로') }} 쓰기 쉽다. 헷갈리면 균등분포를
        떠올리자. 지수는 둘 다 0이지만 $\mathrm{Beta}(1, 1)$이다.
  - ask: mean(p)
    text: {en: Find its mean., ko: 이 분포의 평균을 구하시오.}
