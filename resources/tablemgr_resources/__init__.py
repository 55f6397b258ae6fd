"""Rule presets, fonts, icons and translations, with their licences."""

from pathlib import Path


def path(*parts: str) -> Path:
    return Path(__file__).parent.joinpath(*parts)
