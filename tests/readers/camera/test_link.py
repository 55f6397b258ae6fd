"""The real process, watching a video."""

import subprocess
import sys
import time

import psutil

from tablemgr.readers.camera.link import CameraLink
from tablemgr.readers.camera.options import CameraOptions
from tablemgr.readers.camera.protocol import CameraRequest


def until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def spawned_by(parent):
    return {
        child
        for child in parent.children(recursive=True)
        if child.status() != psutil.STATUS_ZOMBIE and "--multiprocessing-fork" in child.cmdline()
    }


def test_a_process_that_dies_or_hangs_is_replaced(tmp_path):
    now, others = [0], spawned_by(psutil.Process())
    link = CameraLink(CameraRequest(CameraOptions(str(tmp_path / "missing.avi"))), lambda: now[0])

    def comes_to(trouble):
        until(lambda: [*link.poll(), link.trouble][-1] == trouble)

    comes_to("no_video")
    (first,) = spawned_by(psutil.Process()) - others
    first.kill()
    comes_to("crashed")
    now[0] += 1
    comes_to("no_video")
    (second,) = spawned_by(psutil.Process()) - others
    second.suspend()
    until(lambda: now.insert(0, now[0] + 6) or [*link.poll(), link.trouble][-1] == "frozen")
    until(lambda: not second.is_running())
    link.close()
    now[0] += 1000
    assert not list(link.poll())
    assert not spawned_by(psutil.Process()) - others


def test_it_ends_with_a_window_that_is_killed_which_never_loaded_opencv(tmp_path):
    window = f"""
import sys, time
import tablemgr_ui.camera.panel
from tablemgr.readers.camera.link import CameraLink
from tablemgr.readers.camera.protocol import CameraOptions, CameraRequest
link = CameraLink(CameraRequest(CameraOptions({str(tmp_path / "missing.avi")!r})))
while not list(link.poll()):
    time.sleep(0.02)
print(link.trouble, {{"cv2", "numpy"}} & set(sys.modules), flush=True)
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", window], stdout=subprocess.PIPE, text=True) as parent:
        said = parent.stdout.readline()
        (camera,) = spawned_by(psutil.Process(parent.pid))
        parent.kill()
    assert said == "no_video set()\n"
    until(lambda: not camera.is_running() or camera.status() == psutil.STATUS_ZOMBIE)
