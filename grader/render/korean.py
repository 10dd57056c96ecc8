"""Korean particles that agree with the number before them."""

import re

# After a final consonant, and after a vowel.
_PAIRS = [
    ("을", "를"),
    ("이", "가"),
    ("은", "는"),
    ("과", "와"),
    ("으로", "로"),
    ("이고", "고"),
    ("이라", "라"),
    ("이면", "면"),
]
_DIGITS = "영일이삼사오육칠팔구"
_RIEUL = 8
_ENDS_IN_A_RAISED_BRACKET = re.compile(r"(?:^|[ *])\([^()]*\)\^\w+$")


def _last_syllable(text: str) -> str:
    """As it is read aloud. A fraction is read bottom first, so its top decides."""
    if not _ENDS_IN_A_RAISED_BRACKET.search(text):  # which is read last, whatever fractions come before it or in it
        text = text.partition("/")[0].rstrip(")]}$ ")
    if text.endswith("%"):
        return "트"
    if re.search(r"\^\w+$", text):
        return "곱"  # a power ends in 제곱
    if text.endswith("_bar"):
        return "바"
    if re.search(r"(?<![.\d])\d+0$", text):
        zeros = len(text) - len(text.rstrip("0"))
        return "조" if 12 <= zeros < 16 else "십"  # 십, 백, 천, 만 and 억 all end alike
    if text[-1:].isdecimal():
        return _DIGITS[int(text[-1])]
    return {"l": "엘", "r": "알", "m": "엠", "n": "엔"}.get(text[-1:].lower(), text[-1:])


def particle(text: str, written: str) -> str:
    pair = next((pair for pair in _PAIRS if written in pair), None)
    if pair is None:
        return written
    last = _last_syllable(text)
    final = (ord(last) - ord("가")) % 28 if "가" <= last <= "힣" else 0
    return pair[0] if final and not (final == _RIEUL and pair[0] == "으로") else pair[1]
