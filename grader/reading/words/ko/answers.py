"""Korean words that matter in a short answer. Any other word is harmless."""

ROLES = {
    # Words that change what is said of a value.
    "not": "안 못 오답 빼고 말고",
    "above": "부터 최소 최소한 적어도 클 큰 큼 크다 크고 큽니다 높을 높은 높음 높다 높습니다",
    "below": "까지 최대 거의 많아야 기껏해야 작을 작은 작음 작다 작고 작습니다 낮을 낮은 낮음 낮다 낮습니다",
    "between": "사이",
    "lower": "하한",
    "upper": "상한",
    "change": "반 만 천 백 억 음수 부호 역 절단 혼합 순환 순환소수",
    "log": "로그 로짓",
    "maybe": "아마 아마도 어쩌면 혹시",
    "per": "당",
    "about": "약 대략 대충 정도 쯤 가량",
    "among": "중 중에 중에서 가운데",
    "ratio": "대",
    # Names of quantities.
    "answer": "답 정답 답안 최종",
    "probability": "확률 가능성",
    "median": "중앙값 중위수 중간값",
    "mle": "최대우도 최대가능도 최우추정",
    "odds": "오즈 승산",
    "bayes factor": "베이즈인자 가능도비 우도비",
    "relative to": "대비 대한",
    "information": "정보량 피셔",
    "covariance": "공분산",
    "correlation": "상관계수",
    "independent": "독립",
    "df": "자유도",
    "scale2": "척도제곱",
    "location": "중심",
    "interval": "구간 신용구간 신뢰구간 신용 신뢰 수준 분위수 백분위수 분위 범위",
    "hpd": "최고밀도 최고사후밀도",
    "sample": "표본 관측",
    "convention": "기준 모수화 표기",
    # What holds a sentence together.
    "so": "때 때문 경우",
    "but": "하지만 그러나 그런데 반면",
    "it": "이것 이건 이는 이게 그것 그건",
    "respectively": "각각",
}

PHRASES = [
    (r"소수점? ?\d ?(?:번?째 ?)?자리(?: ?까지)?", "반올림"),
    (r"유효 ?숫자 ?\d(?![\d./]) ?(?:자리|개)?|[가-힣]*자리 ?까지", "반올림"),
    (r"(?:(?<=\d)|(?<=\d ))[십백천만억](?!큼|점)|(?<=[\d)%])의 ?(?:\d|[두세네몇] ?배)", "만"),
    (r"(?:세?제곱|평방)(?=센티|밀리|킬로|미터|그램)", "단위"),
    (r"(?<![/\d.])\d+ ?번?째", "몇째"),
    (r"(?:맞는지|맞을지)[는 잘]*모르[가-힣]*|확실(?:하지|치|하진)[는 ]*않[가-힣]*", "아마"),
    (r"(?<![가-힣])답(?=[은이])", "답"),
    (r"제곱 ?(?:오차|손실)", "손실"),
    (r"플러스 ?마이너스|플마", "±"),
    (r"최대 (?:우도|가능도)", "최대우도"),
    (r"최대 사후", "최대사후"),
    (r"표준 ?오차", "표준편차"),
    (r"베이즈 ?(?:인자|요인|팩터|인수)", "베이즈인자"),
    (r"(?:척도|스케일)(?: ?모수)?의? ?(?:제곱|\^\{?2\}?)|제곱 ?척도", "척도제곱"),
]

STEMS = {
    "not": "아님 아니 아닌 아닙 아냐 않 없 제외 틀리 틀린 틀렸 틀림 모르 몰라 모름 대신 다르 다른 다름",
    "above": "이상 초과 넘",
    "below": "이하 미만 이내 모자 부족",
    "than": "보다 비해",
    "change": "절반 역수 여사건 반대 두배 세배 제곱근 나눈 곱한 더한 뺀",
}

ENDINGS = {
    "so": "이면 다면 라면 되면 쓰면 때 아서 어서 와서",
    "and": "이고 이며 었고 았고 왔고 하고",
    "but": "지만 인데 는데",
    "per": "당",
    "among": "중 중에 중에서",
    "grammar": "입니다 입니당 이다 임 요 인 일 을 를 의 에 로 으로",
}

# The two outcomes of a trial, as every course codes them (1 and 0), a statement about a new observation,
# words that point to one of several things by its place, and the numbered parts of work or of a book.
IDEAS = {
    "success": "성공 앞면 승리 명중",
    "failure": "실패 뒷면 패배 빗나",
    "prediction": "예측 사후예측",
    "order": "첫 둘째 번째 두번째 몇째 전자 후자 마지막 순서 역순",
    "place": "페이지 별지 뒷면 뒷장 슬라이드 부록 그림 사진 이미지 스캔 캡처 스크린샷 첨부 파일 문서",
    "counted place": "쪽 페이지 면 장 절 줄 행",  # these follow their number, which may also count them
}

# Other words for the labels that models commonly give their hypotheses.
HYPOTHESES = {
    "sick": "병 질병 감염 걸렸 걸릴 걸린",
    "well": "건강 정상 비감염",
    "spam": "스팸",
    "ham": "정상",
    "fair": "공정 정상",
    "biased": "편향 불공정",
    "defective": "불량",
    "good": "양품 정상",
    "guilty": "유죄",
    "innocent": "무죄",
    "red": "빨간 빨강",
    "green": "초록 녹색",
    "blue": "파란 파랑",
    "yellow": "노란 노랑",
    "white": "흰 하얀 하양",
    "black": "검은 검정",
}
