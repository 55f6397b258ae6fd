import subprocess
import sys


def test_later_imports_do_not_have_their_source_read():
    program = (
        "from tablemgr_ui.system.import_hook import import_qt_unhooked; import_qt_unhooked();"
        "import linecache, tablemgr_ui.app;"
        "print([name for name in linecache.cache if 'tablemgr_ui' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
