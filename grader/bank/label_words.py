"""The words that an author gives to a variable's labels, by which a student may name them in any language."""

from grader.bank.filling import Filler
from grader.bank.instance import Instance
from grader.resources import LANGUAGES

_FILLER = Filler(particle=lambda _, written: written)


def label_words(instance: Instance, variable: str) -> dict[str, str]:
    """Each with its label. Words that would do for two labels stand for neither."""
    pairs = set()
    for name, texts in instance.problem.names.items():
        subject, _, label = (side.strip() for side in name.partition("="))
        for language in LANGUAGES if subject == variable and label else ():
            pairs.add((_FILLER.filled(texts, language, _FILLER.context(instance, language)).strip(), label))
    words = [word for word, _ in pairs]
    return {word: label for word, label in sorted(pairs) if words.count(word) == 1 and any(map(str.isalpha, word))}
