"""A class's name, searched for, leads to one place."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for folder in ("tablemgr", "ui")
        for file in (ROOT / folder).rglob("*.py")
        for node in ast.parse(file.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert names["Books"] == 1
    assert [name for name, count in names.items() if count > 1] == []
