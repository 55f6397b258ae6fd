"""Deals in the real command's window, and prints its resident megabytes after each tenth of the rounds.

python -m tests.benchmarks.memory DATABASE ROUNDS

It must be the real command, since the way that one imports Qt saves about 25 MB.
"""

import json
import os
import sys

import psutil

from tests.benchmarks.starting import real_command, shown_window


def main(database, rounds):
    def deal(*_app):
        from tests.benchmarks.keying import Dealer

        dealer, megabytes = Dealer(database, window=shown_window()), {}
        for mark in range(rounds // 10, rounds + 1, rounds // 10):
            while dealer.shift.table.number <= mark:
                dealer.key()
            megabytes[mark] = psutil.Process().memory_info().rss / 1e6
        print(json.dumps(megabytes), flush=True)
        os._exit(0)

    real_command(database, deal)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
