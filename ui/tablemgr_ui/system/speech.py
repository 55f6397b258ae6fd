"""Speaks the read-back with the system's synthesiser, a separate program. Without one there is silence."""

import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from tablemgr.games.read_back import Phrase, Topic
from tablemgr.i18n import display
from tablemgr.play.read_back import spoken
from tablemgr_ui.system.sounds import RATE, Speaker, speaker

PROGRAM = {"win32": "powershell", "darwin": "say"}.get(sys.platform, "espeak-ng")
# A voice, and the words a minute at which it says a total in about half a second.
_ESPEAK_VOICES = {"en": ("en-gb", 240), "it": ("it", 280), "fr": ("fr", 220)}
_MAC_VOICES = {"en": "Daniel", "it": "Alice", "fr": "Thomas"}
_SAPI_SCRIPT = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech;"
    "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$v = @($s.GetInstalledVoices() | Where-Object {{ $_.VoiceInfo.Culture.Name -like '{language}*' }});"
    "$s.SelectVoice($v[0].VoiceInfo.Name); $s.Rate = 4; $s.SetOutputToWaveFile($env:TABLEMGR_WAVE);"
    "$s.Speak([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd()); $s.Dispose()"
)
_PAUSE = bytes(2 * (RATE * 70 // 1000))  # at a comma
_QUIET = 200  # of 32,767
_TIMEOUT = 5  # seconds
_log = logging.getLogger(__name__)


class NoVoice(Exception):
    """The system's synthesiser is missing, or failed."""


def has_program() -> bool:
    return shutil.which(PROGRAM) is not None


def parts(words: str) -> list[str]:
    """The words between commas, less any sign that a synthesiser could take for markup.

    Each part is made alone, so the few that a table uses are soon all cached, and the first never waits for
    the rest.
    """
    return [part for text in words.split(",") if (part := " ".join(re.findall(r"[^\W_]+", text)))]


def seconds(words: str, language: str) -> float:
    """How long the words take to say."""
    return len(_PAUSE.join(samples(part, language) for part in parts(words))) / 2 / RATE


@lru_cache(maxsize=256)
def samples(part: str, language: str) -> bytes:
    """One of `parts`, as signed 16-bit mono samples with no silence at either end."""
    import miniaudio

    try:
        with tempfile.TemporaryDirectory(prefix="tablemgr-") as folder:
            wave = Path(folder, "words.wav")
            subprocess.run(
                _command(language, wave),
                input=part.encode(),
                env=_environment(wave),
                capture_output=True,
                check=True,
                timeout=_TIMEOUT,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            return _trimmed(miniaudio.decode(wave.read_bytes(), nchannels=1, sample_rate=RATE).samples)
    except (OSError, subprocess.SubprocessError, miniaudio.MiniaudioError) as error:
        raise NoVoice(error) from error


def _command(language: str, wave: Path) -> list[str]:
    """The program that reads words on its standard input, and writes them to that file."""
    if PROGRAM == "powershell":
        return [PROGRAM, "-NoProfile", "-NonInteractive", "-Command", _SAPI_SCRIPT.format(language=language)]
    if PROGRAM == "say":
        return [PROGRAM, "-v", _MAC_VOICES[language], "-r", "260", "--data-format=LEI16", "-o", str(wave)]
    voice, speed = _ESPEAK_VOICES[language]
    return [PROGRAM, "-v", voice, "-s", str(speed), "-b", "1", "-z", "-w", str(wave), "--stdin"]


def _environment(wave: Path) -> dict[str, str]:
    environment = {**os.environ, "TABLEMGR_WAVE": str(wave)}
    if getattr(sys, "frozen", False):
        # The bundle points this at its own libraries, which are not the system program's.
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def _trimmed(wave: "array[int]") -> bytes:
    def first_loud(indices: range) -> int:
        return next((index for index in indices if abs(wave[index]) > _QUIET), 0)

    every = range(len(wave))
    return wave[first_loud(every) : first_loud(every[::-1])].tobytes()


class Voice:
    """Makes speech on a thread of its own, so that a key never waits for it."""

    def __init__(self, speaker: Speaker) -> None:
        self.topics: Collection[Topic] = ()
        self._speaker = speaker
        self._thread = ThreadPoolExecutor(1, "speech")
        self._failed = False

    def read_back(self, phrases: Iterable[Phrase]) -> None:
        """Says those on the wanted topics. If there are none, what is being said goes on."""
        if words := spoken(phrases, self.topics):
            self.say(words)

    def say(self, words: str) -> Future[bool]:
        """Replaces what is being said. The result is False if the system has no voice for it."""
        return self._thread.submit(self._make, words, display().language, self._speaker.hush())

    def _make(self, words: str, language: str, turn: int) -> bool:
        try:
            for index, part in enumerate(parts(words)):
                if turn != self._speaker.turn:
                    break
                self._speaker.speak(turn, (_PAUSE if index else b"") + samples(part, language))
        except NoVoice as error:
            if not self._failed:
                _log.info("No speech: %s", error)
            self._failed = True
            return False
        return True


voice = Voice(speaker)
