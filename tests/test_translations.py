"""If one of these fails after a change of text, run `python3 installer/translate.py` and fill in the gaps."""

import ast
import re
from string import Formatter

import pytest

from tablemgr import api, i18n, money
from tablemgr_setup import catalogues, sources

TRANSLATED = [language for language in i18n.LANGUAGES if language != "en"]


@pytest.fixture(scope="module")
def messages():
    return [message for message in catalogues.template() if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {
        (name, spec, conversion)
        for _text, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def test_each_language_on_offer_has_a_catalogue():
    assert catalogues.languages() == sorted(TRANSLATED)


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(language, messages):
    catalog, missing, mismatched = catalogues.read(language), [], []
    for message in messages:
        found = catalog.get(message.id, message.context)
        if found is None or found.fuzzy or len(forms(found.string)) != len(forms(message.id)):
            missing.append(message.id)
            continue
        for english, text in zip(forms(message.id), forms(found.string), strict=True):
            if not text:
                missing.append(message.id)
            elif placeholders(text) not in (placeholders(english), placeholders(forms(message.id)[-1])):
                mismatched.append((english, text))
    assert (missing, mismatched) == ([], [])


def test_a_message_inside_an_f_string_is_in_the_catalogue():
    """Babel does not look there on Python 3.11, so such a message must also stand somewhere else."""
    inside = {
        call.args[0].value
        for file, _installed in sources.files()
        if file.suffix == ".py"
        for text in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) == "_"
        and isinstance(call.args[0], ast.Constant)
    }
    assert inside - {message.id for message in catalogues.read("it")} == set()


def test_no_french_sentence_stands_in_the_italian_catalogue():
    french = catalogues.read("fr")
    shared = {
        message.string
        for message in catalogues.read("it")
        if message.id and message.id != message.string == french.get(message.id, message.context).string
    }
    sentences = {text for each in shared for text in forms(each) if sum(map(str.isalpha, text.split())) > 2}
    assert sentences == {"Rien ne va plus"}  # which Italian croupiers say too


@pytest.mark.parametrize(
    ("language", "refused"),
    [
        ("it", "di società|puntat[ae] principal|cambio fiches|[“”]"),
        ("fr", r"de société|\b[dr][ée]fai|maison|enseigne|'|sceau du journal"),
    ],
)
def test_a_thing_is_not_called_by_a_second_word(language, refused):
    texts = [text for message in catalogues.read(language) if message.id for text in forms(message.string)]
    assert [text for text in texts if re.search(refused, text, re.IGNORECASE)] == []


def test_in_italian_taking_an_entry_back_does_not_read_as_taking_chips():
    with i18n.using(language="it"):
        words = [*map(i18n._, ("Take", "Take back its mispay", "Take back a buy-in, tip…"))]
    assert [word.split()[0] for word in words] == ["Ritira", "Invalida", "Invalida"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_undo_cancel_void_and_surrender_are_told_apart(language):
    with i18n.using(language=language):
        words = [*map(i18n._, ("Undo", "Cancel", "Void it", "Surrender", "Back", "Close"))]
    assert len({word[:4] for word in words}) == len(words)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_current(language):
    assert catalogues.path(language, ".mo").read_bytes() == catalogues.compiled(catalogues.read(language))


@pytest.mark.parametrize(("language", "amount"), [("it", "12.345,50\xa0€"), ("fr", "12\u202f345,50\xa0€")])
def test_a_refusal_is_in_the_language_with_its_own_numbers(language, amount):
    with i18n.using(language=language), pytest.raises(api.NotationError) as error:
        assert money.show(12_345_50) == amount
        api.settle("game blackjack\nlimits 10 12345.50\nround\nbet 1 Anna 20000")
    assert str(error.value).startswith("line 4: ")
    assert amount in error.value.cause
    assert "at most" not in error.value.cause


@pytest.mark.parametrize(("language", "joined"), [("en", "a: {b}"), ("it", "a: {b}"), ("fr", "a\xa0: {b}")])
def test_a_label_is_joined_with_the_languages_own_spacing(language, joined):
    with i18n.using(language=language):
        assert i18n.labelled("a", "{b}") == joined
