"""The gettext catalogues. The compiled ones are committed, so that an install from git has them."""

import tomllib
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from .shell import ROOT
from .sources import RESOURCES, files

FOLDER = RESOURCES / "locale"


def languages() -> list[str]:
    return sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir())


def path(language: str, suffix: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / f"tablemgr{suffix}"


def template() -> Catalog:
    """Every message in the source, and each preset's title."""
    catalog = Catalog()
    for file, _installed in files():
        where = [(file.relative_to(ROOT).as_posix(), 0)]
        if file.suffix == ".py":
            for _line, message, _comments, context in extract_from_file("python", file):
                catalog.add(message, locations=where, context=context)
        elif file.suffix == ".toml":
            catalog.add(tomllib.loads(file.read_text(encoding="utf-8"))["title"], locations=where)
    return catalog


def read(language: str) -> Catalog:
    with path(language, ".po").open("rb") as stream:
        return read_po(stream, locale=language, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    stream = BytesIO()
    write_mo(stream, catalog)
    return stream.getvalue()


def write(catalog: Catalog) -> None:
    language = str(catalog.locale)
    for message in catalog:
        # Placeholders are {named}; a per cent sign is only ever itself.
        message.flags.discard("python-format")
    with path(language, ".po").open("wb") as stream:
        write_po(stream, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    path(language, ".mo").write_bytes(compiled(read(language)))


def refresh() -> None:
    messages = template()
    for language in languages():
        catalog = read(language)
        catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(catalog)
        missing = sum(not (all(m.string or [""]) if m.pluralizable else m.string) for m in catalog if m.id)
        print(f"{path(language, '.po').relative_to(ROOT)}: {missing} of {len(catalog)} left to translate")


if __name__ == "__main__":
    refresh()
