"""A house's own presets: TOML files that a station keeps, and passes to another.

A table stores every setting and the built-in preset that they came from, so no record needs such a file.
"""

import re
import tomllib
from pathlib import Path

import msgspec

from tablemgr import games, home, money, saved_text, settings_file
from tablemgr.errors import TablemgrError, Unreadable
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.journal import files
from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.store import checks

SUFFIX = ".toml"
_HEADING = ("title", "game", "rules")
_LARGEST = 100_000  # bytes; a preset has about 1,500


class OwnPreset(Record, frozen=True):
    title: str
    game: str
    rules: str
    """The built-in preset that it came from, which says what is still assumed."""
    settings: dict[str, str]
    """Any that are left out are those of `rules`."""

    @classmethod
    def of(cls, title: str, terms: Terms) -> "OwnPreset":
        return cls(checks.name(title), terms.game, terms.preset, terms.settings)

    def terms(self, minimum: Cents, maximum: Cents) -> Terms:
        return games.game(self.game).terms(minimum, maximum, self.settings, self.rules)

    @property
    def file_name(self) -> str:
        """A name that any system takes. The prefix keeps it from those that Windows reserves."""
        return "-".join(("preset", *re.findall(r"\w+", self.title.lower())))[:60] + SUFFIX


def read(path: Path) -> OwnPreset:
    """The preset in a file. Raises `Unreadable`, naming the file and the cause."""
    try:
        with path.open("rb") as stream:
            data = stream.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise Unreadable(_("It is too large to be one"))
        return _parsed(saved_text.decode(data))
    except (OSError, TablemgrError) as error:
        cause = str(error.strerror if isinstance(error, OSError) else error).rstrip(".")
        text = _("{file} cannot be used as a preset. {cause}.")
        raise Unreadable(text.format(file=path.name, cause=cause)) from None


def _parsed(text: str) -> OwnPreset:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        stated = tomllib.loads(lines, parse_float=str)  # as a float, a thousand written 1.000 would be 1
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        cause = _('Line {line} is not like decks = "6", or repeats a name')
        raise Unreadable(cause.format(line=found[1] if found else lines.rstrip().count("\n") + 1)) from None
    for name in _HEADING:
        if not isinstance(stated.get(name), str) or not stated[name].strip():
            raise Unreadable(_('It has no line like {name} = "…" before its settings').format(name=name))
    if not isinstance(stated.get("settings"), dict) or not stated["settings"]:
        raise Unreadable(_("It has no settings under a line [settings]"))
    if extra := stated.keys() - {*_HEADING, "settings"}:
        raise Unreadable(_("{name} does not belong outside [settings]").format(name=money.quoted(min(extra))))
    game = games.game(stated["game"].strip().lower())
    changes: dict[str, str] = {}
    for name, value in stated["settings"].items():
        if name.lower() not in game.defaults:
            cause = _("This version of tablemgr has no setting called {name}")
            raise Unreadable(cause.format(name=money.quoted(name)))
        if name.lower() in changes:
            raise Unreadable(_("{name} is set twice").format(name=money.quoted(name.lower())))
        try:
            changes[name.lower()] = game.setting(name).read(str(value))
        except Unreadable as error:
            raise Unreadable(str(error) if str(error).startswith(name) else f"{name}: {error}") from None
    checked = game.terms(1_00, 1_00, changes, stated["rules"].strip())  # any limits will do
    return OwnPreset(checks.name(stated["title"]), game.name, checked.preset, changes)


def write(preset: OwnPreset, path: Path) -> None:
    def line(name: str, value: str) -> str:
        key = name if name.isidentifier() else f'"{name}"'
        return f"{key} = {msgspec.json.encode(value).decode()}\n"

    heading = "".join(line(name, getattr(preset, name)) for name in _HEADING)
    settings = "".join(line(name, value) for name, value in preset.settings.items())
    settings_file.write(path, f"{heading}\n[settings]\n{settings}".encode())


class KeptPresets:
    """The presets of this station, as its folder held them when this was made."""

    def __init__(self) -> None:
        self.folder = home.settings_folder() / "presets"
        self.by_file: dict[Path, OwnPreset] = {}
        self.faults: list[str] = []
        """Why each file that is left out cannot be used."""
        for path in sorted(self.folder.glob(f"*{SUFFIX}")):
            try:
                self.by_file[path] = read(path)
            except Unreadable as error:
                self.faults.append(str(error))

    def namesake(self, preset: OwnPreset) -> Path | None:
        title = preset.title.casefold()
        return next((path for path, kept in self.by_file.items() if kept.title.casefold() == title), None)

    def keep(self, preset: OwnPreset) -> Path:
        """Saves it, in place of any of the same title."""
        path = self.namesake(preset)
        if path is None:
            path = self.folder / preset.file_name
            while path.exists():  # titles may differ only in their punctuation
                path = path.with_stem(f"{path.stem}_")
        with files.plain_errors(path):
            self.folder.mkdir(parents=True, exist_ok=True)
        write(preset, path)
        self.by_file[path] = preset
        return path

    def remove(self, path: Path) -> None:
        settings_file.remove(path)
        del self.by_file[path]
