id: three-causes
title: {en: Three possible causes, ko: 원인이 셋인 분할}
topics: [bayes-rule, evidence]
params:
  pa: 0.1..0.5 step 0.1
  pb: 0.1..0.8-pa step 0.1
  pc: 1 - pa - pb
  la: [0.01, 0.02, 0.04, 0.05, 0.1]
  lb: [0.02, 0.03, 0.06, 0.08, 0.12]
  lc: [0.01, 0.03, 0.05, 0.07, 0.15]
where: [la != lb, lb != lc, la != lc]
model: "H ~ Discrete(A: pa, B: pb, C: pc); D ~ Bernoulli({A: la, B: lb, C: lc}[H])"
data: D = 1
stories:
  - setting: {en: Each bolt in a store was made by one of three machines. One bolt is chosen at random., ko: 창고의 볼트는 모두 세 기계 가운데 하나에서 만든 것이다. 볼트 하나를 임의로 뽑는다.}
    source: {en: Machine, ko: 기계}
    share: {en: Share of all bolts, ko: 생산 비중}
    rate: {en: Share of its bolts that are faulty, ko: 불량률}
    signal: {en: the bolt is faulty, ko: 이 볼트가 불량품일}
    cause: {en: machine B made it, ko: 기계 B에서 만들었을}
    origin: {en: the machine that made the bolt, ko: 이 볼트를 만든 기계}
    seen: {en: faulty, ko: 불량}
  - setting: {en: A shop sends each parcel by one of three couriers. One parcel is chosen at random., ko: 어느 상점은 모든 소포를 세 택배사 가운데 한 곳으로 보낸다. 소포 하나를 임의로 뽑는다.}
    source: {en: Courier, ko: 택배사}
    share: {en: Share of all parcels, ko: 배송 비중}
    rate: {en: Share of its parcels that are late, ko: 지연율}
    signal: {en: the parcel is late, ko: 이 소포가 늦게 도착했을}
    cause: {en: courier B carried it, ko: 택배사 B가 배송했을}
    origin: {en: the courier that carried the parcel, ko: 이 소포를 배송한 택배사}
    seen: {en: late, ko: 지연}
text: |
  {{ setting }}

  | {{ source }} | {{ share }} | {{ rate }} |
  |---|---|---|
  | A | {{ pa | percent }} | {{ la | percent }} |
  | B | {{ pb | percent }} | {{ lb | percent }} |
  | C | {{ pc | percent }} | {{ lc | percent }} |
names:
  H: "{{ origin }}"
  D = 1: "{{ seen }}"
parts:
  - ask: evidence
    text:
      en: Find the probability that {{ signal }}.
      ko: "{{ signal }} 확률을 구하시오."
  - ask: P(H = B)
    text:
      en: Given that {{ signal }}, find the probability that {{ cause }}.
      ko: "{{ signal }} 때, {{ cause }} 확률을 구하시오."
    solution:
      en: >-
        {% if lb > pa * la + pb * lb + pc * lc %}This is above B's prior, {{ pb }}, because B's rate of {{ lb | percent }}
        is above the overall rate found first.{% elif lb < pa * la + pb * lb + pc * lc %}This is below B's prior, {{ pb }},
        because B's rate of {{ lb | percent }} is below the overall rate found first.{% else %}This equals B's prior,
        because B's rate of {{ lb | percent }} is exactly the overall rate found first.{% endif %}
      ko: >-
        {% if lb > pa * la + pb * lb + pc * lc %}B의 {{ rate }} {{ lb | percent }}가 앞에서 구한 전체 {{ rate }}보다
        높으므로, 사후확률은 사전확률 {{ pb }}보다 크다.{% elif lb < pa * la + pb * lb + pc * lc %}B의 {{ rate }} {{ lb | percent }}가
        앞에서 구한 전체 {{ rate }}보다 낮으므로, 사후확률은 사전확률 {{ pb }}보다 작다.{% else %}B의 {{ rate }} {{ lb | percent }}가
        앞에서 구한 전체 {{ rate }}과 같으므로, 사후확률은 사전확률 그대로이다.{% endif %}
