"""What a camera costs the keys, and what it costs a house that has none. Run with `-s`."""

import json
import subprocess

from tablemgr.cards import PACK
from tablemgr.demo import building
from tests.benchmarks.trees import CHECKOUT
from tests.readers.camera.drawing import write_video

TURNS = 25
# What `starting` has imported by its first key, with the seconds that each module's own code took.
_IMPORTS = "-X", "importtime", "-m", "tests.benchmarks.starting"


def test_keys_beside_a_camera(probe, tmp_path):
    building.build(store := tmp_path / "records.db", 50)
    video = write_video(tmp_path / "cards.avi", PACK + PACK[:26], (640, 480))
    figures = probe("keying_with_camera", store, video, TURNS)
    on, off = figures["with"], figures["without"]
    middle, p99 = (on[figure] / off[figure] for figure in ("median_ms", "p99_ms"))
    print(
        f"\nKeys beside a camera: median {on['median_ms']:.2f} ms, p99 {on['p99_ms']:.2f} ms;"
        f" without, {off['median_ms']:.2f} and {off['p99_ms']:.2f} ms; {middle:.2f} and {p99:.2f} times,"
        f" and {figures['processor_ratio']:.2f} times the window's processor time, over {on['keys']} keys."
        f" The camera used {figures['share_of_a_core']:.0%} of a core, and saw {figures['pictures']} cards."
    )
    assert figures["pictures"]
    assert not figures["opencv_in_window"]
    assert middle <= 1.2


def test_start_without_a_camera(one_window_screen, tmp_path):
    """Two whole starts differ by more than the camera could add, so this times its part of one start."""
    building.build(store := tmp_path / "records.db", 50)
    building.open_tonight(store)
    subprocess.check_output(**CHECKOUT.python("-c", "import tablemgr_ui.app"))  # compiles it
    command = CHECKOUT.python(*_IMPORTS, store, environment=one_window_screen)
    lines = subprocess.run(**command, capture_output=True, text=True, check=True).stderr.splitlines()
    rows = [line.removeprefix("import time:").split("|") for line in lines if line.startswith("import time:")]
    times = {name.strip(): int(own) for own, _with_its_imports, name in rows[1:]}
    ours = {
        name: own for name, own in times.items() if any(word in name for word in ("camera", "card_pictures"))
    }
    share = sum(ours.values()) / sum(times.values())
    print(f"\nThe camera's share of the start's imports: {share:.2%}. In microseconds: {json.dumps(ours)}")
    assert not {"cv2", "numpy", "tablemgr.readers.camera"} & set(times)
    assert share <= 0.01
