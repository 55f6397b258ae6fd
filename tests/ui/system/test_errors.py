import logging

from tablemgr_ui.system import errors


def test_the_log_starts_afresh_when_full_and_keeps_the_one_before():
    handler = errors.start_log()
    logging.getLogger().removeHandler(handler)
    for letter in "XYZ":
        handler.handle(logging.makeLogRecord({"msg": letter * 1_500_000}))
    handler.close()
    logs = {path.name: path.read_text().strip()[-1] for path in errors.log_path().parent.iterdir()}
    assert logs == {"tablemgr.log": "Z", "tablemgr.old.log": "Y"}
