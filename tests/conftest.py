import gc
import os

import pytest
from hypothesis import settings

from tablemgr import i18n
from tablemgr.pit import pins
from tests.pit.helpers import QUICK_PINS

pytest_plugins = ["tests.postgres"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test reads or writes the real key store.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# As in the window, only the main thread sweeps: a widget freed on another one crashes Qt.
gc.disable()


def pytest_runtest_logfinish():
    _young, middle, old = gc.get_count()
    gc.collect(2 if old >= 10 else 1 if middle >= 10 else 0)


@pytest.fixture(scope="session", autouse=True)
def quick_pins():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pins, "COST", QUICK_PINS)
        yield


@pytest.fixture(autouse=True)
def isolated_user(tmp_path_factory, monkeypatch):
    """No test touches the real records, or inherits another's language."""
    monkeypatch.setenv("TABLEMGR_HOME", str(tmp_path_factory.mktemp("home")))
    i18n.use(*i18n.Display())
