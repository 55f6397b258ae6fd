"""The far side of a job. It imports no Qt, so that the process starts quickly."""

import os
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from tablemgr import i18n
from tablemgr.errors import TablemgrError

_SECONDS_BETWEEN_REPORTS = 0.05
_NICENESS = 5


class Sender(Protocol):
    def send(self, obj: object) -> None: ...


def work(
    pipe: Sender,
    display: i18n.Display,
    function: Callable[..., object],
    arguments: Sequence[object],
    keywords: Mapping[str, object],
    with_progress: bool,
) -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    i18n.use(language=display.language, currency=display.currency)
    last_report = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last_report
        if done >= total or time.monotonic() - last_report >= _SECONDS_BETWEEN_REPORTS:
            last_report = time.monotonic()
            pipe.send(("progress", (done, total)))

    try:
        extra = {"progress": progress} if with_progress else {}
        pipe.send(("finished", function(*arguments, **keywords, **extra)))
    except TablemgrError as error:
        pipe.send(("refused", str(error)))
    except Exception:
        pipe.send(("crashed", traceback.format_exc()))
