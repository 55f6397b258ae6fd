"""A game's settings and presets. Values are kept as the text that the notation writes."""

from collections.abc import Mapping
from typing import Literal

import msgspec

import tablemgr_resources
from tablemgr import money
from tablemgr.errors import Unreadable
from tablemgr.i18n import N_, _
from tablemgr.records import Record

YES_NO = {"true": N_("Yes"), "false": N_("No")}
OWN_RULES = "own"
"""The preset in which nothing is assumed, for rules that the house has checked."""


class Setting(Record, frozen=True):
    """A rule that a house chooses. `wording` and the labels in `choices` are catalogue keys."""

    name: str
    wording: str
    kind: Literal["choice", "number", "amount", "ratio"]
    default: str
    """Its value wherever it is not stated, as in a round stored before it existed. It must never change."""
    choices: Mapping[str, str] = {}
    """Value to label. A setting of another kind may have some too, as a side bet's price has `none`."""
    least: int = 1
    most: int = 1_000_000
    ratios: int = 1
    """How many a `ratio` setting holds, joined by `/`."""
    bet: str = ""
    """The title of the side bet that it belongs to, which its texts cite as `{bet}`."""
    help: str = ""
    """A catalogue key: a sentence for whoever chooses, where the title does not say enough."""

    @property
    def title(self) -> str:
        return self._worded(self.wording)

    def _worded(self, text: str) -> str:
        return _(text).format(bet=_(self.bet)) if self.bet else _(text)

    def read(self, text: str) -> str:
        """The value in its standard spelling. Raises `Unreadable`."""
        text = text.strip().lower()
        if text in self.choices:
            return text
        if self.kind == "ratio":
            ratios = [
                str(money.read_ratio(part)) for part in (text.split("/") if self.ratios > 1 else [text])
            ]
            if len(ratios) == self.ratios:
                return "/".join(ratios)
            allowed = _("{count} ratios joined by /").format(count=self.ratios)
        elif self.kind == "amount":
            if amount := money.read_amount(text):
                return money.exact(amount)
            allowed = _("an amount above 0")
        elif self.kind == "number":
            if text.isascii() and text.isdigit() and len(text) < 10 and self.least <= int(text) <= self.most:
                return str(int(text))
            allowed = _("a whole number from {least} to {most}").format(least=self.least, most=self.most)
        else:
            allowed = _("one of {values}").format(values=", ".join(self.choices))
        raise Unreadable(
            _("{setting} is {allowed}, not {text}").format(
                setting=self.name, allowed=allowed, text=money.quoted(text)
            )
        )

    def label(self, value: str) -> str:
        if value in self.choices:
            return self._worded(self.choices[value])
        return money.show(money.read_amount(value)) if self.kind == "amount" else value


class SettingGroup(Record, frozen=True):
    title: str
    """A catalogue key."""
    names: tuple[str, ...]


class Preset(Record, frozen=True):
    title: str
    settings: dict[str, str] = msgspec.field(default_factory=dict)
    assumed: tuple[str, ...] = ()
    """The settings that the game's source does not state."""
    seen: dict[str, str] = msgspec.field(default_factory=dict)
    """Where only excerpts of a house's rules were seen, what they state. All the rest is then assumed."""
    source: str = ""
    second_hand: bool = False

    @property
    def caution(self) -> str:
        """For a preset made from excerpts: that the house must check it, and where they came from."""
        if not self.seen:
            return ""
        sentences = [_("From undated excerpts; the rest is assumed. The house must check every point.")]
        if self.source:
            text = (
                _("Source: {source}, and second-hand accounts.")
                if self.second_hand
                else _("Source: {source}.")
            )
            sentences.append(text.format(source=self.source))
        elif self.second_hand:
            sentences.append(_("Source: second-hand accounts."))
        return " ".join(sentences)


def read_presets(game: str, defaults: dict[str, str]) -> dict[str, Preset]:
    """A game's presets by name, with the default of each setting that a file leaves out."""
    import tomllib  # a table in play has its settings already

    presets = {}
    for file in sorted(tablemgr_resources.path("rules", game).glob("*.toml")):
        preset = msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8")), Preset)
        unseen = tuple(name for name in defaults if preset.seen and name not in preset.seen)
        presets[file.stem] = msgspec.structs.replace(
            preset, settings=defaults | preset.settings | preset.seen, assumed=preset.assumed or unseen
        )
    return presets
