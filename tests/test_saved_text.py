import subprocess
import sys

import pytest

from tablemgr import saved_text

MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(
    "text", ["", "é", "Zoë\n“€5”", '<?xml encoding="koi8-r"?>é', '<meta charset="gbk">é']
)
def test_text_reads_the_same_in_every_encoding(text):
    saved = [text.encode(), text.encode("cp1252"), *(f"\ufeff{text}".encode(encoding) for encoding in MARKED)]
    assert {saved_text.decode(data) for data in saved} == {text}


@pytest.mark.parametrize(
    "data",
    [
        b"one\ntwo \x81",
        b'<?xml encoding="koi8-r"?>\n\x81',
        b"\xef\xbb\xbfZo\xc3\xab\nZo\xeb",
        "\ufeffone\ntwo".encode("utf-16-le")[:-1],
    ],
)
def test_damaged_text_is_refused_and_not_guessed_at(data, caplog):
    with pytest.raises(saved_text.NotText, match="damaged") as raised:
        saved_text.decode(data)
    assert raised.value.line == 2
    assert caplog.text == ""


def test_the_library_is_not_imported_until_a_file_is_read():
    check = "import sys, tablemgr.api, tablemgr_ui.app; sys.exit('bs4' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check]) == 0
