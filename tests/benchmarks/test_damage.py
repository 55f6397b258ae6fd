"""Many more damaged files than the tests have time for."""

import shutil
from collections import Counter

from tests.journal.flipping import damaged, try_commands

FILES = 1000


def test_no_damaged_file_gives_a_traceback_or_passes_against_sqlites_word(tmp_path):
    outcomes = Counter()
    for seed in range(FILES):
        (folder := tmp_path / str(seed)).mkdir()
        outcomes[try_commands(damaged(seed), folder)] += 1
        shutil.rmtree(folder)
    print(f"SQLite fails {outcomes[False, False]}; verify fails {outcomes[True, False]} more")
    assert not outcomes[False, True]
