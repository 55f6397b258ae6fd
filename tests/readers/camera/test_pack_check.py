import pytest

from tablemgr.cards import PACK
from tablemgr.readers.camera.pack_check import PackCheck


@pytest.mark.parametrize(
    ("changes", "left_out", "tone", "words"),
    [
        ({}, 0, "pay", "did well"),
        ({"2c": None, "Kh": None}, 0, "pay", "did well"),
        ({"2c": None, "Kh": None, "5s": None}, 0, "warning", "too many were declined"),
        (dict.fromkeys(["Qc", "Qd", "Qh", "Qs"]), 0, "warning", "the pack's letters"),
        ({"8h": "6h"}, 0, "take", "more than once: 6♥."),
        ({}, 3, "take", "did not notice: 3."),
    ],
)
def test_the_verdict(changes, left_out, tone, words):
    check = PackCheck()
    for card in PACK[left_out:]:
        check.add(changes.get(card, card))
    assert check.verdict().tone == tone
    assert words in check.verdict().text
