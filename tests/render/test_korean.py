import pytest

from grader.render.korean import particle


@pytest.mark.parametrize(
    ("text", "written", "expected"),
    [
        ("2", "을", "를"), ("3", "를", "을"), ("10", "가", "이"), ("7", "으로", "로"), ("6", "로", "으로"),
        ("2/3", "을", "를"), ("0.5", "은", "는"), ("30%", "이", "가"), ("동전", "를", "을"),
        ("sigma^2", "가", "이"), ("y_bar", "을", "를"),
        ("4 + 2*(x - 2/3)^2", "로", "으로"), ("11/24*(z - 5)^2", "로", "으로"), ("2/(x + 1)^2", "을", "를"),
    ],
)  # fmt: skip
def test_a_particle_agrees_with_the_sound_before_it(text, written, expected):
    assert particle(text, written) == expected
