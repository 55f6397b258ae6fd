"""A short sound for each outcome of a key, mixed with any speech. Without a device there is silence."""

import atexit
import logging
import math
import threading
from array import array
from collections import deque
from collections.abc import Generator
from pathlib import Path

from tablemgr.play.screen import Sound

RATE = 22_050
GRACE = 0.1
"""Speech with no more than these seconds to go is finished before the next begins."""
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
    "people": ((392, 70), (784, 70), (392, 70)),
    "warning": ((880, 85), (622, 85), (880, 85), (622, 85)),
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
        self.speaks = False
        self.turn = 0
        """Counts the times that speech has had to give way."""
        self.has_device = False
        self._speech: deque[tuple[int, bytes]] = deque(maxlen=256)  # nothing empties it without a device
        self._opening: threading.Thread | None = None

    def play(self, sound: Sound) -> None:
        """Asks the audio thread for the sound, so that a key never waits for a device."""
        if self.enabled:
            self._ask(sound)

    def alarm(self) -> None:
        """Warns even if the keys' sounds are off, for a dealer who is not looking at the screen."""
        self._ask("warning")

    def _ask(self, sound: Sound) -> None:
        self.asked = (sound, self.asked[1] + 1 if self.asked else 0)

    def hush(self) -> int:
        """Ends what is being said, and returns the turn of what is said next."""
        self.turn += 1
        return self.turn

    def speak(self, turn: int, samples: bytes) -> None:
        """Adds to what is said in that turn, unless it is over. Any thread may call it."""
        self._speech.append((turn, samples))

    def start(self, *, for_alarms: bool = False) -> None:
        """Opens the device once, if anything is to be heard."""
        if (self.enabled or self.speaks or for_alarms) and self._opening is None:
            self.open()

    @property
    def opening(self) -> bool:
        return self._opening is not None and self._opening.is_alive()

    def open(self) -> None:
        """Begins to look for a device, unless it has one."""
        if not self.has_device and not self.opening:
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
        self.has_device = True
        return True

    def stream(self) -> Generator[bytes, int, None]:
        """Yields as many frames as it is asked for. A sound cuts only the last sound short."""
        waves = {sound: synthesise(sound) for sound in TUNES}
        playing, rest = self.asked, b""
        turn, speech = self.turn, bytearray()
        frames = yield b""
        while True:
            if (asked := self.asked) and asked != playing:
                playing, rest = asked, waves[asked[0]]
            chunk, rest = rest[: 2 * frames], rest[2 * frames :]
            chunk = chunk.ljust(2 * frames, b"\0")
            # Taken before the turn is read, so that none of them is of a later turn.
            made = [self._speech.popleft() for _part in range(len(self._speech))]
            if turn != (turn := self.turn) and len(speech) > 2 * GRACE * RATE:
                speech.clear()
            speech += b"".join(samples for own, samples in made if own == turn)
            if speech:
                chunk = _mixed(bytes(speech[: 2 * frames]).ljust(2 * frames, b"\0"), chunk)
                del speech[: 2 * frames]
            frames = yield chunk


def _mixed(speech: bytes, sound: bytes) -> bytes:
    """Speech over a sound, which is halved so that it hides no word."""
    if not any(sound):
        return speech
    pairs = zip(array("h", speech), array("h", sound), strict=True)
    return array("h", (max(-32_768, min(word + tone // 2, 32_767)) for word, tone in pairs)).tobytes()


speaker = Speaker()
