"""The camera on real photographs, on a long synthetic video, and against the clock.

TABLEMGR_PHOTOS names the photographs' folder, and TABLEMGR_VIDEO_CARDS shortens the video.
"""

import os
import random
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import process_time

import cv2
import pytest

from tablemgr.cards import PACK
from tablemgr.readers.camera.recognition import Recogniser
from tablemgr.readers.camera.watcher import Seen, Watcher
from tests.benchmarks import photos
from tests.readers.camera.drawing import FRAMES_A_SECOND, Dealer

# The ways of showing a card, and how many in a hundred take each.
WAYS = {"plain": 50, "held": 30, "hurried": 8, "turned_over": 6, "covered": 4, "lingering": 2}


@pytest.fixture(scope="module")
def recogniser():
    cv2.setNumThreads(1)
    return Recogniser()


@pytest.fixture
def folder():
    if not os.environ.get("TABLEMGR_PHOTOS"):
        pytest.skip("TABLEMGR_PHOTOS does not name the photographs' folder")
    return Path(os.environ["TABLEMGR_PHOTOS"])


@pytest.mark.parametrize("photographs", [photos.singles, photos.felt_cards])
def test_single_cards(recogniser, folder, photographs):
    results = [(name, card, recogniser.read(picture)) for name, card, picture in photographs(folder)]
    declined = [name for name, _card, read in results if read is None]
    wrong = [(name, card, read) for name, card, read in results if read not in (card, None)]
    print(f"{len(results) - len(declined)} of {len(results)} read; wrong: {wrong}; declined: {declined}")
    assert wrong == []
    assert len(declined) <= 0.05 * len(results)


def test_several_cards(recogniser, folder):
    results = {name: recogniser.read(picture) for name, picture in photos.crowds(folder)}
    print(f"{list(results.values()).count(None)} of {len(results)} declined")
    assert set(results.values()) == {None}


@pytest.mark.parametrize("seed", [1, 2])
def test_half_of_a_long_video(recogniser, seed):
    """Each card must give exactly one message before the next comes: itself, or a decline."""
    chance, dealer, watcher, clock = (
        random.Random(seed),
        Dealer(seed, (256, 192)),
        Watcher(recogniser),
        count(),
    )

    def watch(frames):
        messages = [watcher.see(frame, next(clock) / FRAMES_A_SECOND) for frame in frames]
        return [message.card if isinstance(message, Seen) else None for message in messages if message]

    cards, card = int(os.environ.get("TABLEMGR_VIDEO_CARDS", 5000)) // 2, PACK[0]
    shown, read, faults = Counter(), Counter(), []
    for number in range(cards):
        if (number == 0 or chance.random() < 0.05) and (extra := watch(dealer.pause(chance.randint(2, 20)))):
            faults.append((number, "pause", extra))
        if chance.random() < 0.08 and (extra := watch(dealer.bare_hand())):
            faults.append((number, "bare hand", extra))
        card = card if chance.random() < 0.15 else chance.choice(PACK)
        (way,) = chance.choices(list(WAYS), list(WAYS.values()))
        messages = watch(getattr(dealer, way)(card))
        shown[way] += 1
        read[way] += messages == [card]
        if messages not in ([card], [None]):
            faults.append((number, way, card, messages))
            print(faults[-1], flush=True)
    print(f"{next(clock)} frames; read:", ", ".join(f"{way} {read[way]} of {shown[way]}" for way in WAYS))
    assert faults == []
    assert read.total() >= 0.9 * (cards - shown["hurried"])  # so that it cannot pass by declining


def test_a_frame_s_time(recogniser):
    """The spot is a whole 640×480 frame, with a moving card in it, so that the networks never rest."""
    dealer, seconds, baseline = Dealer(size=(640, 480)), [], []
    for card in PACK[::2]:
        watcher = Watcher(recogniser)
        for number, frame in enumerate([*dealer.pause(1), *dealer.held(card)][:7]):
            start = process_time()
            watcher.see(frame, number / FRAMES_A_SECOND)
            middle = process_time()
            cv2.imdecode(cv2.imencode(".jpg", frame)[1], cv2.IMREAD_COLOR)
            if number:
                seconds.append(middle - start)
                baseline.append(process_time() - middle)
    usual, slow = median(seconds), quantiles(seconds, n=20)[-1]
    print(f"median {usual * 1000:.1f} ms, 95th percentile {slow * 1000:.1f} ms of processor time;", end=" ")
    print(f"{usual / median(baseline):.1f} times encoding and decoding the frame as JPEG")
    assert slow <= 0.035
