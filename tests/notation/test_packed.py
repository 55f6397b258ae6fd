import pickle

from tablemgr import notation
from tablemgr.notation.packed import PackedRounds
from tests.notation.helpers import read_rounds


def test_a_long_files_rounds_are_all_there_in_little_memory(tmp_path):
    play = "".join(f"round\nshuffle\nbet 1 Anna {10 + n}\ncards K 9 Q\nstand\ncards K\n" for n in range(120))
    (path := tmp_path / "long.txt").write_text(f"game blackjack\nlimits 10 500\n{play}")
    told = []
    sent = pickle.dumps(PackedRounds(path, lambda done, total: told.append(done / total)))
    packed = pickle.loads(sent)
    assert len(packed) == 120 and list(packed) == read_rounds(notation.load(path))
    assert len(sent) < 2 * path.stat().st_size
    assert told == sorted(told) and (len(told), told[-1]) == (120, 1)
