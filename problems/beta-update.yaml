id: beta-update
aliases: ["10.1"]
title: {en: Updating a Beta prior, ko: 베타 사전분포의 갱신}
topics: [beta-binomial]
params: {a: 1..6, b: 1..6, n: 8..30, successes: 1..n-1}
textbook: {a: 2, b: 2, n: 10, successes: 7}
model: p ~ Beta(a, b); k ~ Binomial(n, p)
data: k = successes
stories:
  - text:
      en: >-
        A coin lands heads with an unknown probability $p$. Your prior is $p \sim \mathrm{Beta}({{ a }}, {{ b }})$.
        You toss it {{ n }} times, and {{ successes }} of the tosses {{ 'is' if successes == 1 else 'are' }} heads.
      ko: >-
        앞면이 나올 확률이 $p$인 동전이 있다. $p$의 사전분포를 $\mathrm{Beta}({{ a }}, {{ b }})${{ b | josa('으로') }} 두고
        이 동전을 {{ n }}번 던졌더니 앞면이 {{ successes }}번 나왔다.
    counted: {en: the number of heads, ko: 앞면이 나온 횟수}
  - text:
      en: >-
        Each seed in a packet sprouts with an unknown probability $p$, independently of the others. Your prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. Of {{ n }} seeds that you sow, {{ successes }} {{ 'sprouts' if successes == 1 else 'sprout' }}.
      ko: >-
        어떤 씨앗은 서로 독립적으로 확률 $p$로 싹이 튼다. $p$의 사전분포를 $\mathrm{Beta}({{ a }}, {{ b }})${{ b | josa('으로') }} 두고
        씨앗 {{ n }}개를 심었더니 {{ successes }}개에서 싹이 텄다.
    counted: {en: the number of seeds that sprout, ko: 싹이 튼 씨앗의 수}
  - text:
      en: >-
        A player scores each free throw with an unknown probability $p$, independently. The coach's prior is
        $p \sim \mathrm{Beta}({{ a }}, {{ b }})$. The player takes {{ n }} throws and scores {{ successes }}.
      ko: >-
        어느 선수의 자유투는 매번 독립적으로 확률 $p$로 들어간다. 감독은 $p$의 사전분포를
        $\mathrm{Beta}({{ a }}, {{ b }})${{ b | josa('으로') }} 두었다. 이 선수가 자유투 {{ n }}개를 던져 {{ successes }}개를 넣었다.
    counted: {en: the number of throws scored, ko: 넣은 자유투의 수}
names:
  k: "{{ counted }}"
parts:
  - ask: posterior(p).alpha
    text:
      en: The posterior of $p$ is $\mathrm{Beta}(\alpha, \beta)$. Find $\alpha$.
      ko: $p$의 사후분포를 $\mathrm{Beta}(\alpha, \beta)$라 할 때 $\alpha$를 구하시오.
  - ask: posterior(p).beta
    text: {en: Find $\beta$., ko: $\beta$를 구하시오.}
    solution:
      en: >-
        This gives a shortcut: add the successes to the prior's first parameter, ${{ a }} + {{ successes }}$, and the
        failures to its second, ${{ b }} + {{ n - successes }}$.
      ko: >-
        결국 사전분포의 첫째 모수에는 성공 횟수를 더하고(${{ a }} + {{ successes }}$), 둘째 모수에는 실패 횟수를
        더하면(${{ b }} + {{ n - successes }}$) 된다.
  - ask: mean(p)
    text: {en: Find the posterior mean of $p$., ko: $p$의 사후 평균을 구하시오.}
    solution:
      en: >-
        {% if a * n == successes * (a + b) %}The prior mean and the sample proportion agree here, so the data leave the
        mean where it was.{% else %}It lies between the prior mean, ${{ a }}/{{ a + b }}$, and the sample proportion,
        ${{ successes }}/{{ n }}$.{% endif %}
      ko: >-
        {% if a * n == successes * (a + b) %}여기서는 사전 평균과 표본비율이 같으므로 데이터를 보아도 평균이 달라지지
        않는다.{% else %}사후 평균은 사전 평균(${{ a }}/{{ a + b }}$)과 표본비율(${{ successes }}/{{ n }}$) 사이에
        놓인다.{% endif %}
