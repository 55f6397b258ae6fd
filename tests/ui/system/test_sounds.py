from typing import get_args

import miniaudio

from tablemgr.play.screen import Sound
from tablemgr_ui.system.sounds import RATE, TUNES, Speaker, synthesise


def test_each_sound_is_short_and_its_own():
    waves = {synthesise(sound) for sound in TUNES}
    assert len(waves) == len(get_args(Sound))
    assert all(0 < len(wave) / 2 / RATE < 0.35 for wave in waves)


def test_the_stream_plays_each_request_once():
    speaker = Speaker()
    stream = speaker.stream()
    next(stream)
    wave = synthesise("accepted")
    for _ in range(2):
        assert stream.send(100) == bytes(200)
        speaker.play("accepted")
        assert stream.send(len(wave) // 2) == wave
    speaker.enabled = False
    speaker.play("refused")
    assert stream.send(100) == bytes(200)


def test_no_device_is_no_error(monkeypatch):
    def none(**_):
        raise miniaudio.MiniaudioError("failed to init device")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", none)
    assert Speaker().open_device() is False
