"""Work for a job's process to import."""

import os

import psutil

from tablemgr import money


def count_to(total, progress):
    for done in range(1, total + 1):
        progress(done, total)
    return os.getpid(), money.show(total)


def priority():
    return psutil.Process().nice()
