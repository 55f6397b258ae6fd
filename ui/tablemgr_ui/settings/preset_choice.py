"""The list of presets to start from, built in and the house's own, and what is known of each."""

from pathlib import Path

from tablemgr import games
from tablemgr.games.settings import OWN_RULES
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.own_presets import KeptPresets, OwnPreset
from tablemgr_ui.kit import Choice

# These are facts of the table and its chips, which another house's rules should not guess at.
_OF_THE_TABLE = ("smallest_chip", "boxes")


def origin(terms: Terms) -> str:
    """Where the preset comes from, and what the house must still check."""
    preset = games.game(terms.game).preset(terms.preset)
    if preset.seen:
        return preset.caution
    if preset.assumed:
        return _("The published rules do not state the points marked “assumed”. Check them against yours.")
    return _("The rule card marks the points that the published rules leave open.")


class PresetChoice(Choice[tuple[str, str] | Path]):
    """Each value is a game and one of its presets, or the file of one of the house's own."""

    def __init__(self) -> None:
        super().__init__({})
        self.kept = KeptPresets()
        self.setAccessibleName(_("Game and rules to start from"))
        self.setMinimumContentsLength(22)
        self.setMaxVisibleItems(12)

    def list_presets(self, in_use: tuple[str, str] | None = None) -> None:
        options: dict[tuple[str, str] | Path, str] = {}
        for game in map(games.game, games.GAME_NAMES):
            own = {path: kept.title for path, kept in self.kept.by_file.items() if kept.game == game.name}
            built_in = {
                (game.name, key): _(game.presets[key].title)
                for key in sorted(
                    game.presets, key=lambda key: (key != game.default_preset, _(game.presets[key].title))
                )
                if key != OWN_RULES or (game.name, key) == in_use
            }
            options |= {path: f"{_(game.title)} · ★ {title}" for path, title in own.items()}
            options |= {key: f"{_(game.title)} · {title}" for key, title in built_in.items()}
        self.set_options(options)

    def show_terms(self, terms: Terms) -> None:
        """Names the house's own preset if the terms are just that, or else the one that they came from."""
        own = next((path for path, kept in self.kept.by_file.items() if _amounts_to(kept, terms)), None)
        self.list_presets(None if own else (terms.game, terms.preset))
        self.set_value(own or (terms.game, terms.preset))

    def terms(self, now: Terms, saved: Terms) -> Terms:
        """The chosen preset at the limits being edited, or else the table's, if they are of its kind."""
        chosen = self.value()
        if isinstance(chosen, Path):
            own = self.kept.by_file[chosen]
            return own.terms(*_limits(own.game, now, saved))
        game, preset = games.game(chosen[0]), chosen[1]
        guessed = (
            now.settings if preset == OWN_RULES else set(_OF_THE_TABLE) & set(game.preset(preset).assumed)
        )
        kept = {name: now.settings[name] for name in guessed if now.game == game.name}
        return game.terms(*_limits(game.name, now, saved), kept, preset)


def _limits(name: str, *known: Terms) -> tuple[Cents, Cents]:
    """Limits in money say nothing about stakes in counters, nor the other way round."""
    game = games.game(name)
    alike = (terms for terms in known if games.game(terms.game).house_banked == game.house_banked)
    return next(((terms.minimum, terms.maximum) for terms in alike), game.usual_limits)


def _amounts_to(preset: OwnPreset, terms: Terms) -> bool:
    if (preset.game, preset.rules) != (terms.game, terms.preset):
        return False
    return preset.terms(terms.minimum, terms.maximum).settings == terms.settings
