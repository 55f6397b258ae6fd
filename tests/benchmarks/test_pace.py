"""Keys for a shoe, slips that go unnoticed, and whether the read-back keeps up. It needs espeak-ng."""

import statistics
import time

import pytest

from tablemgr.i18n import LANGUAGES, using
from tablemgr_ui.system import speech
from tablemgr_ui.system.sounds import RATE, Speaker
from tests.benchmarks import pace

SHOES, ROUNDS = 30, 200
BUFFER = 0.02  # seconds, as the device is opened
keyings = pytest.mark.parametrize("quick", [False, True], ids=["amounts", "quick-stakes"])


@pytest.mark.parametrize(("change", "most"), [(0.3, 490), (0.6, 620)])
def test_keys_for_a_shoe(change, most):
    amounts, quick = (
        statistics.mean(pace.KeyedShoe(seed, change, quick).total for seed in range(SHOES))
        for quick in (False, True)
    )
    print(f"\n{change:.0%} of stakes change: {amounts:.0f} keys, and {quick:.0f} with quick stakes")
    assert quick <= most


@keyings
def test_slips_that_change_the_money_unnoticed(quick):
    with using(language="it"):  # its words are the longest, so the most are cut short
        slips, missed = pace.unnoticed(pace.keyed_rounds(ROUNDS, quick))
    print(f"\n{slips} slips:", "; ".join(f"{listener} {share:.2%}" for listener, share in missed.items()))
    assert missed["finished words"] <= 0.01 < missed["deaf"]


@keyings
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_rounds_speech_fits_its_keys(language, quick):
    with using(language=language):
        rounds = [[key.words for key in keys] for keys, _result in pace.keyed_rounds(ROUNDS, quick)]
        whole = sum(len(pace.finished(words)) for words in rounds)
    speaking = [sum(pace.seconds(said, language) for said in words) for words in rounds]
    keying = [len(words) * pace.SECONDS_A_KEY for words in rounds]
    most = max(said / keyed for said, keyed in zip(speaking, keying, strict=True))
    print(
        f"\n{language}: {statistics.mean(speaking):.1f} s of speech in {statistics.mean(keying):.1f} s,"
        f" at most {most:.0%}; {whole / sum(bool(said) for words in rounds for said in words):.1%} finished"
    )
    assert most <= 1


@pytest.mark.parametrize("cached", [False, True], ids=["new-words", "cached"])
def test_speech_starts_soon_after_its_key(cached):
    """From the key's press to the first buffer with words, the buffers being drawn as a device would."""
    speaker = Speaker()
    voice, stream = speech.Voice(speaker), speaker.stream()
    voice.topics = pace.BASIC
    next(stream)
    waits, asking = [], []
    speaking = [key for keys, _result in pace.keyed_rounds(8, False) for key in keys if key.words]
    for key in speaking:
        voice.say(key.words).result()
        speaker.hush()
        while any(stream.send(RATE)):
            pass
        if not cached:
            speech.samples.cache_clear()
        start = time.perf_counter()
        phrases = pace.fork(key.before).press(key.key).read_back
        pressed = time.perf_counter()
        voice.read_back(phrases)
        asking.append(time.perf_counter() - pressed)
        time.sleep(BUFFER)
        while not any(stream.send(round(RATE * BUFFER))):
            assert time.perf_counter() - start < 5, "no speech came"
            time.sleep(BUFFER)
        waits.append(time.perf_counter() - start)
    print(
        f"\n{len(waits)} phrases: median {statistics.median(waits) * 1000:.0f} ms,"
        f" worst {max(waits) * 1000:.0f} ms; asking takes the key {statistics.median(asking) * 1000:.2f} ms"
    )
    assert max(waits) <= 0.15
