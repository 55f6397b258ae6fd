import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr


@pytest.mark.parametrize("command", ["", "verify", "export", "demo", "recover-pin", "backup --output copy"])
def test_an_empty_path_is_refused(command):
    result = CliRunner().invoke(tablemgr, [*command.split(), "--database", ""])
    assert result.exit_code == 2 and "'--database': It is empty." in result.stderr


@pytest.mark.parametrize("path", ["~nobody-at-all/records.db", "/", "x" * 300])
def test_a_path_that_cannot_hold_records_is_named(path):
    result = CliRunner().invoke(tablemgr, ["verify", "--database", path], catch_exceptions=False)
    assert result.exit_code == 1 and path.split("/")[0] in result.stderr
