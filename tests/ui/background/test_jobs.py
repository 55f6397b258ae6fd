import multiprocessing
import os
import time

from tablemgr import i18n, money
from tablemgr_ui.background.jobs import Job
from tests.ui.background.slow_work import count_to


def outcome(qtbot, job):
    heard = []
    job.finished.connect(lambda result: heard.append(("finished", result)))
    job.failed.connect(lambda message: heard.append(("failed", message)))
    job.start()
    qtbot.waitUntil(lambda: bool(heard), timeout=20_000)
    return heard[0]


def test_a_job_reports_progress_from_another_process_in_the_current_currency(qtbot):
    i18n.use(currency="GBP")
    job = Job(None, count_to, 500, with_progress=True)
    steps = []
    job.progress.connect(lambda done, total: steps.append((done, total)))
    kind, (process, text) = outcome(qtbot, job)
    assert (kind, text, steps[-1]) == ("finished", "£5", (500, 500))
    assert process != os.getpid()


def test_an_error_for_the_user_is_passed_on(qtbot):
    assert outcome(qtbot, Job(None, money.read_ratio, "x")) == ("failed", "“x” is not a ratio such as 3:2")


def test_a_bug_is_logged(qtbot, caplog):
    assert outcome(qtbot, Job(None, int, "x"))[0] == "failed"
    assert "ValueError" in caplog.text


def test_a_process_that_dies_is_a_failure(qtbot):
    assert outcome(qtbot, Job(None, os._exit, 3))[0] == "failed"


def test_cancelling_ends_the_process_silently(qtbot):
    others = set(multiprocessing.active_children())
    job = Job(None, time.sleep, 60)
    with qtbot.assertNotEmitted(job.failed), qtbot.assertNotEmitted(job.finished):
        job.start()
        qtbot.waitUntil(lambda: bool(set(multiprocessing.active_children()) - others))
        job.cancel()
        qtbot.waitUntil(lambda: not set(multiprocessing.active_children()) - others)
