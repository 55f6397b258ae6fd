"""Times keys in turns, with a camera on trial and with its process suspended.

python -m tests.benchmarks.keying_with_camera DATABASE VIDEO TURNS
"""

import json
import sys
from pathlib import Path
from time import perf_counter, process_time

import psutil
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tablemgr.readers import settings
from tablemgr.readers.camera import link as camera_link
from tablemgr.readers.camera import options
from tablemgr.store.card_pictures import PictureStore
from tests.benchmarks.keying import Dealer, summary

TURN = 100


def main(path, video, turns):
    app = QApplication([])
    camera_link._TO_ANSWER = 600  # or the suspended process would be taken for hung
    options.save(options.CameraOptions(video))
    dealer = Dealer(Path(path))
    link = dealer.window.session.reader
    link.use(settings.ReaderSettings("camera"))
    while link.state.condition == "connecting":
        QTest.qWait(50)
    children = psutil.Process().children()
    (camera,) = (child for child in children if "--multiprocessing-fork" in child.cmdline())
    for _ in range(TURN):
        dealer.key()
    times, watched, used = {"with": [], "without": []}, 0.0, sum(camera.cpu_times()[:2])
    processor = dict.fromkeys(times, 0.0)

    def take_turn(name):
        QTest.qWait(100)
        before = process_time()
        times[name] += [dealer.key() for _ in range(TURN)]
        processor[name] += process_time() - before

    for _turn in range(int(turns)):
        start = perf_counter()
        take_turn("with")
        watched += perf_counter() - start
        assert link.state.condition == "ready", link.state
        camera.suspend()
        link.reader.timer.stop()
        take_turn("without")
        camera.resume()
        link.reader.timer.start()
    figures = {name: summary(seconds) for name, seconds in times.items()} | {
        "processor_ratio": processor["with"] / processor["without"],
        "share_of_a_core": (sum(camera.cpu_times()[:2]) - used) / watched,
        "pictures": len(list(PictureStore(Path(path)).folder.rglob("*.jpg"))),
        "opencv_in_window": "cv2" in sys.modules,
    }
    print(json.dumps(figures))
    dealer.window.close()
    app.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
