id: evidence-proof
title: {en: Deriving the evidence for a count, ko: 포아송 관측값의 증거 유도}
topics: [evidence, gamma-poisson]
params: {a: 2..9, b: 2..9, t: 2..8}
where: [t != b]
model: lambda ~ Gamma(a, b); y ~ Poisson(t*lambda)
data: y
stories:
  - setting:
      en: A detector records $y$ particles in {{ t }} minutes, at a rate of $\lambda$ per minute.
      ko: 검출기에 입자가 1분당 $\lambda$개꼴로 들어온다. {{ t }}분 동안 검출된 입자의 수를 $y$라 하자.
    counted: {en: the number of particles recorded, ko: 검출된 입자의 수}
  - setting:
      en: A garage takes $y$ breakdown calls in {{ t }} days, at a rate of $\lambda$ per day.
      ko: 정비소에 긴급 출동 요청이 하루에 $\lambda$건꼴로 들어온다. {{ t }}일 동안 들어온 요청의 수를 $y$라 하자.
    counted: {en: the number of calls taken, ko: 들어온 요청의 수}
text:
  en: >-
    {{ setting }} So $y$ is Poisson with mean ${{ t }}\lambda$. The prior is $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$.
    You may use $\int_0^\infty \lambda^{r - 1} e^{-s\lambda} \, d\lambda = \Gamma(r)/s^r$. Type the integral of $f$ as `int_0^oo f dlambda`.
  ko: >-
    {{ setting }} $y$는 평균이 ${{ t }}\lambda$인 포아송 분포를 따르고, 사전분포는 $\lambda \sim \mathrm{Gamma}({{ a }}, {{ b }})$이다.
    $\int_0^\infty \lambda^{r - 1} e^{-s\lambda} \, d\lambda = \Gamma(r)/s^r$을 써도 된다. $f$의 적분은 `int_0^oo f dlambda`처럼 입력한다.
names:
  y: "{{ counted }}"
parts:
  - ask: derive(evidence = Gamma(y + a)/(Gamma(a)*y!)*(b/(b + t))^a*(t/(b + t))^y)
    text:
      en: >-
        Integrate $\lambda$ out, and show that the evidence is
        $$p(y) = \frac{\Gamma(y + {{ a }})}{\Gamma({{ a }})\, y!} \left(\frac{ {{ b }} }{ {{ b + t }} }\right)^{{ a }} \left(\frac{ {{ t }} }{ {{ b + t }} }\right)^y.$$
      ko: >-
        $\lambda$에 대해 적분하여 증거가 다음과 같음을 보이시오.
        $$p(y) = \frac{\Gamma(y + {{ a }})}{\Gamma({{ a }})\, y!} \left(\frac{ {{ b }} }{ {{ b + t }} }\right)^{{ a }} \left(\frac{ {{ t }} }{ {{ b + t }} }\right)^y$$
  - ask: evidence
    data: y = 1
    text: {en: Evaluate it for $y = 1$., ko: $y = 1$일 때의 값을 구하시오.}
    approach:
      en: >-
        Put $y = 1$ into the formula of the first part. Since $\Gamma({{ a + 1 }})/\Gamma({{ a }}) = {{ a }}$, it gives
        $${{ a }} \left(\frac{ {{ b }} }{ {{ b + t }} }\right)^{{ a }} \frac{ {{ t }} }{ {{ b + t }} }.$$
        That is all that is needed. As a check, here is the same value from the start.
      ko: >-
        첫 문항의 식에 $y = 1$을 넣는다. $\Gamma({{ a + 1 }})/\Gamma({{ a }}) = {{ a }}$이므로 다음과 같다.
        $${{ a }} \left(\frac{ {{ b }} }{ {{ b + t }} }\right)^{{ a }} \frac{ {{ t }} }{ {{ b + t }} }$$
        답은 이것으로 충분하다. 검산 삼아 같은 값을 처음부터 구해 보자.
