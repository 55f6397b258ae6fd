import subprocess
import sys


def test_later_imports_do_not_have_their_source_read():
    program = (
        "from tablemgr_ui.system.import_hook import import_qt_unhooked; import_qt_unhooked();"
        "import linecache, tablemgr_ui.app;"
        "print([name for name in linecache.cache if 'tablemgr_ui' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_soup_without_its_extras_decodes_and_refuses_as_before():
    program = r"""
import sys
from tablemgr.cli._speed import import_soup_without_extras
import_soup_without_extras()
from tablemgr import saved_text

assert {saved_text.decode("Zo\xeb".encode(saved)) for saved in ("utf-8", "cp1252", "utf-16")} == {"Zo\xeb"}
try:
    saved_text.decode(b"one\ntwo \x81")
except saved_text.NotText as error:
    print(error.line, {"soupsieve", "charset_normalizer"} & set(sys.modules))
import charset_normalizer
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (run.stdout.strip(), run.stderr) == ("2 set()", "")
