from collections import defaultdict
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from grader.language import Reader, remedy, speaking_to, tr, translations
from grader.resources import LANGUAGES, TEMPLATES
from tests.translations import in_the_source, singular, untranslated

each_language = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def blanks(*messages):
    return {name for message in messages for _, name, _, _ in Formatter().parse(message) if name is not None}


@each_language
def test_every_message_is_translated(language):
    assert list(untranslated(language)) == []


@each_language
def test_no_translation_is_left_over(language):
    assert translations(language).keys() - set(map(singular, in_the_source())) == set()


@each_language
def test_a_translation_has_its_messages_blanks(language):
    known = translations(language)
    forms = [(message,) if isinstance(message, str) else message for message in in_the_source()]
    assert [one for one in forms if one[0] in known and blanks(known[one[0]]) != blanks(*one)] == []


@each_language
def test_a_message_has_one_translation(language):
    said = defaultdict(set)
    for path in (TEMPLATES / "translations" / language).glob("*.po"):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file, locale=language, abort_invalid=True)):
                said[singular(message.id)].add(singular(message.string))
    assert {english: own for english, own in said.items() if len(own) > 1} == {}


def test_the_reader_decides_the_language_and_the_remedy():
    with speaking_to(Reader("ko", is_in_a_browser=True)):
        assert (tr("Cancel"), remedy(command="run", page="click")) == ("취소", "click")
    assert (tr("Cancel"), remedy(command="run", page="click")) == ("Cancel", "run")
