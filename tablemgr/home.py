"""Where the user's files are. `TABLEMGR_HOME` puts them all under one folder. Nothing here creates one."""

import os
import sys
from pathlib import Path

from platformdirs import PlatformDirs

_USUAL = PlatformDirs("tablemgr", appauthor=False)


def typed_path(text: str | Path) -> Path:
    """The path with `~` expanded. Unlike `Path.expanduser`, it lets a name just begin with a tilde."""
    if sys.platform == "win32" and Path(text).parts[:1] != ("~",):
        return Path(text)  # Windows would take ~name for a user's folder, though there is no such user
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _chosen(*parts: str) -> Path | None:
    home = os.environ.get("TABLEMGR_HOME")
    return typed_path(home).joinpath(*parts) if home else None


def data_folder() -> Path:
    return _chosen() or _USUAL.user_data_path


def settings_folder() -> Path:
    return _chosen() or _USUAL.user_config_path


def log_folder() -> Path:
    return _chosen("logs") or _USUAL.user_log_path


def cache_folder() -> Path:
    """The folder for results that can be worked out again."""
    return _chosen("cache") or _USUAL.user_cache_path


def default_database() -> Path:
    return data_folder() / "records.db"
