import shutil
import subprocess
import threading
from array import array

import pytest

from tablemgr.games.read_back import Phrase, spoken_amount, stake_phrase
from tablemgr.i18n import using
from tablemgr_ui.system import speech
from tablemgr_ui.system.sounds import GRACE, RATE, Speaker, synthesise

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")


def level(value, seconds):
    return array("h", [value] * round(seconds * RATE)).tobytes()


@pytest.fixture
def speaker():
    speaker = Speaker()
    speaker.output = speaker.stream()
    next(speaker.output)
    return speaker


def played(speaker, seconds):
    return speaker.output.send(round(seconds * RATE))


def test_new_words_cut_the_old_short_unless_they_are_nearly_over(speaker):
    speaker.speak(speaker.hush(), level(1000, 1))
    assert played(speaker, 0.2) == level(1000, 0.2)
    speaker.speak(speaker.hush(), level(2000, 0.2 + GRACE))
    assert played(speaker, 0.2) == level(2000, 0.2)
    speaker.speak(speaker.hush(), level(3000, 0.2))
    assert played(speaker, GRACE + 0.2) == level(2000, GRACE) + level(3000, 0.2)


def test_words_made_too_late_are_never_said(speaker):
    late = speaker.hush()
    speaker.hush()
    speaker.speak(late, level(1000, 1))
    assert not any(played(speaker, 0.2))


def test_a_keys_sound_lies_under_the_words_and_does_not_end_them(speaker):
    speaker.speak(speaker.hush(), level(32_000, 1))
    speaker.play("accepted")
    tone = array("h", synthesise("accepted"))
    heard = array("h", played(speaker, 1))
    assert list(heard[: len(tone)]) == [min(32_000 + sample // 2, 32_767) for sample in tone]
    assert heard[-1] == 32_000


def test_only_wanted_topics_are_spoken_and_never_on_the_callers_thread(speaker, monkeypatch):
    made = []
    monkeypatch.setattr(speech, "samples", lambda part, _: made.append((part, threading.get_ident())) or b"")
    voice = speech.Voice(speaker)
    voice.read_back([Phrase("17")])
    voice.topics = ["basic"]
    voice.read_back([Phrase("ace", topic="card")])
    assert speaker.turn == 0
    assert voice.say("3, 25").result()
    assert [part for part, _thread in made] == ["3", "25"]
    assert threading.get_ident() not in dict(made).values()


def test_no_sign_reaches_the_synthesiser():
    assert speech.parts("--version, [[h@loU]] <b>\x01é,,") == ["version", "h loU b é"]


@pytest.mark.parametrize("program", ["no-such-synthesiser", "false"])
def test_a_missing_or_failing_synthesiser_is_silence(speaker, monkeypatch, program):
    monkeypatch.setattr(speech, "PROGRAM", program)
    assert speech.Voice(speaker).say("never said before").result() is False
    assert not any(played(speaker, 0.2))


@needs_espeak
@pytest.mark.parametrize(
    ("language", "voice", "in_full"),
    [
        ("en", "en-gb", "twelve point fifty"),
        ("it", "it", "dodici virgola cinquanta"),
        ("fr", "fr", "douze virgule cinquante"),
    ],
)
def test_espeak_says_an_amount_as_the_language_does(language, voice, in_full):
    def sounds(text):
        ipa = subprocess.check_output(["espeak-ng", "-q", "--ipa", "-v", voice, text], text=True)
        return "".join(sign for sign in ipa if sign not in "ˈˌː \n").replace("ɪ", "i")

    with using(language=language):
        assert sounds(spoken_amount(12_50)) == sounds(in_full)


def test_a_box_and_its_stake_are_never_one_number():
    assert speech.parts(stake_phrase("4", "", 20_00).spoken) == ["4", "20"]


@needs_espeak
@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_any_total_is_over_before_the_next_hands_can_cut_it(language):
    lengths = [speech.seconds(str(total), language) for total in range(12, 22)]
    assert 0.1 < min(lengths) <= max(lengths) < 0.5 + GRACE
