"""A short sound for each outcome of a key, so that a slip is heard. Without a device there is silence."""

import atexit
import logging
import math
import threading
from array import array
from collections.abc import Generator
from pathlib import Path

from tablemgr.play.screen import Sound

RATE = 22_050
# Hertz and milliseconds.
TUNES: dict[Sound, tuple[tuple[int, int], ...]] = {
    "accepted": ((1175, 32),),
    "refused": ((196, 110), (156, 170)),
    "next-hand": ((659, 40), (880, 60)),
    "blackjack": ((784, 55), (988, 55), (1175, 55), (1568, 110)),
    "bust": ((622, 45), (466, 45), (311, 110)),
    "settled": ((523, 80), (659, 80), (784, 170)),
    "undone": ((740, 45), (494, 70)),
    "quick-stake": ((1568, 30), (2093, 45)),
    "warning": ((880, 90), (622, 90), (880, 90), (622, 90)),
}
_log = logging.getLogger(__name__)


def synthesise(sound: Sound) -> bytes:
    """Signed 16-bit mono samples. A refusal is made harsh by its overtones."""
    samples, overtones = array("h"), 0.45 if sound == "refused" else 0.08
    for pitch, milliseconds in TUNES[sound]:
        count = RATE * milliseconds // 1000
        for index in range(count):
            angle = math.tau * pitch * index / RATE
            wave = math.sin(angle) + overtones * (math.sin(3 * angle) + math.sin(5 * angle))
            samples.append(round(8000 * wave * min(index / 60, 1) * (1 - index / count) ** 0.7))
    return samples.tobytes()


class Speaker:
    def __init__(self) -> None:
        self.enabled = True
        self.asked: tuple[Sound, int] | None = None
        """The latest sound, and a count that tells it from the same sound before it."""
        self._opening: threading.Thread | None = None

    def play(self, sound: Sound) -> None:
        """Asks the audio thread for the sound, so that a key never waits for a device."""
        if self.enabled:
            self.asked = (sound, self.asked[1] + 1 if self.asked else 0)

    def start(self) -> None:
        if self.enabled and self._opening is None:
            self._opening = threading.Thread(target=self.open_device, name="sound", daemon=True)
            self._opening.start()

    def open_device(self) -> bool:
        try:
            import miniaudio

            # With no sound card, merely asking ALSA fills the terminal with its complaints.
            unwanted = ("NULL",) if Path("/dev/snd").exists() else ("NULL", "ALSA")
            backends = [one for one in miniaudio.Backend if one.name not in unwanted]
            device = miniaudio.PlaybackDevice(
                nchannels=1, sample_rate=RATE, buffersize_msec=20, backends=backends, app_name="tablemgr"
            )
            stream = self.stream()
            next(stream)
            device.start(stream)
        except Exception as error:  # whatever the audio system's trouble, the table plays on
            _log.info("No sound: %s", error)
            return False
        atexit.register(device.close)
        return True

    def stream(self) -> Generator[bytes, int, None]:
        """Yields as many frames as it is sent a request for. A new sound cuts the last one short."""
        waves = {sound: synthesise(sound) for sound in TUNES}
        playing, rest = self.asked, b""
        frames = yield b""
        while True:
            if (asked := self.asked) and asked != playing:
                playing, rest = asked, waves[asked[0]]
            chunk, rest = rest[: 2 * frames], rest[2 * frames :]
            frames = yield chunk.ljust(2 * frames, b"\0")


speaker = Speaker()
