import multiprocessing
import os
import time

import psutil
import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete, isValid

from tablemgr import i18n, money
from tablemgr_ui.background.jobs import Job
from tests.ui.background.slow_work import count_to, priority
from tests.ui.driving import PATIENCE


def outcome(qtbot, function, *arguments, **options):
    heard = []
    job = Job(
        None,
        function,
        *arguments,
        done=lambda result: heard.append(("done", result)),
        failed=lambda cause: heard.append(("failed", cause)),
        **options,
    )
    qtbot.waitUntil(lambda: not isValid(job), timeout=PATIENCE)
    job.cancel()
    (only,) = heard
    return only


def test_a_job_reports_progress_from_another_process_in_the_current_currency(qtbot):
    i18n.use(currency="GBP")
    steps = []
    kind, (process, text) = outcome(qtbot, count_to, 500, progress=lambda *step: steps.append(step))
    assert (kind, text, steps[-1]) == ("done", "£5", (500, 500))
    assert process != os.getpid()


def test_a_job_gives_way_to_the_keys(qtbot):
    lower = psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else min(priority() + 5, 19)
    assert outcome(qtbot, priority) == ("done", lower)


def test_an_error_for_the_user_is_passed_on(qtbot):
    assert outcome(qtbot, money.read_ratio, "x") == ("failed", "“x” is not a ratio such as 3:2")


@pytest.mark.parametrize(
    ("call", "logged"),
    [((int, "x"), "ValueError"), ((os._exit, 3), "ended"), ((lambda: None,), "could not be started")],
    ids=["a bug", "a process that dies", "a function that does not pickle"],
)
def test_any_other_failure_is_logged(qtbot, caplog, call, logged):
    assert outcome(qtbot, *call) == ("failed", "This could not be finished. The cause is in the log.")
    assert logged in caplog.text


@pytest.mark.parametrize("end", [Job.cancel, lambda job: delete(job.parent())], ids=["cancel", "parent"])
def test_ending_a_job_ends_its_process_silently(qtbot, end):
    others, parent, heard = set(multiprocessing.active_children()), QObject(), []
    outlasting = 2 * PATIENCE / 1000  # or the process would end by itself while the test waits
    job = Job(parent, time.sleep, outlasting, done=heard.append, failed=heard.append)
    qtbot.waitUntil(lambda: bool(set(multiprocessing.active_children()) - others), timeout=PATIENCE)
    end(job)
    qtbot.waitUntil(
        lambda: not set(multiprocessing.active_children()) - others and not isValid(job), timeout=PATIENCE
    )
    assert heard == []
