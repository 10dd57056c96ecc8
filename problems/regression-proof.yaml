id: regression-proof
title: {en: The posterior of a slope, ko: 기울기의 사후분포 유도}
topics: [regression]
params: {m: 1..9, w: 2..8, s: 2..8}
where: [w != s]
model: beta ~ Normal(m, w); y[i] ~ Normal(beta*x[i], s)
data: y
stories:
  - setting:
      en: A current $x_i$ through a wire of resistance $\beta$ gives the voltage reading $y_i$.
      ko: 저항이 $\beta$인 도선에 전류 $x_i$를 흘리고 전압 $y_i$를 잰다.
    measured: {en: the $i$th voltage reading, ko: $i$번째로 잰 전압}
  - setting:
      en: A hiker whose speed is $\beta$ walks for $x_i$ hours, and a watch shows the distance $y_i$.
      ko: 속력이 $\beta$인 등산객이 $x_i$시간을 걸었을 때 시계에 표시된 거리가 $y_i$이다.
    measured: {en: the distance shown after the $i$th walk, ko: $i$번째 산행에서 시계에 표시된 거리}
text:
  en: >-
    {{ setting }} The values $x_1, \dots, x_n$ are known. Given $\beta$, the readings are independent, with
    $y_i \sim \mathcal{N}(\beta x_i, {{ s }})$. The prior is $\beta \sim \mathcal{N}({{ m }}, {{ w }})$. Type $\sum_i x_i y_i$ as `sum(x_i*y_i)`.
  ko: >-
    {{ setting }} $x_1, \dots, x_n$은 알려져 있다. $\beta$가 주어지면 측정값은 서로 독립이고
    $y_i \sim \mathcal{N}(\beta x_i, {{ s }})$이다. 사전분포는 $\beta \sim \mathcal{N}({{ m }}, {{ w }})$이다. $\sum_i x_i y_i$는 `sum(x_i*y_i)`처럼 입력한다.
names:
  y: "{{ measured }}"
parts:
  - ask: derive(posterior(beta) = Normal((m*s + w*sum(x_i*y_i))/(s + w*sum(x_i^2)), s*w/(s + w*sum(x_i^2))))
    text:
      en: >-
        Show that the posterior of $\beta$ is
        $$\mathcal{N}\left(\frac{ {{ m * s }} + {{ w }} \sum_i x_i y_i }{ {{ s }} + {{ w }} \sum_i x_i^2 }, \frac{ {{ s * w }} }{ {{ s }} + {{ w }} \sum_i x_i^2 }\right).$$
      ko: >-
        $\beta$의 사후분포가 다음과 같음을 보이시오.
        $$\mathcal{N}\left(\frac{ {{ m * s }} + {{ w }} \sum_i x_i y_i }{ {{ s }} + {{ w }} \sum_i x_i^2 }, \frac{ {{ s * w }} }{ {{ s }} + {{ w }} \sum_i x_i^2 }\right)$$
