"""What every game provides, so that the table, the records and the felt need not know which they have."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from tablemgr import money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import words
from tablemgr.games.commands import AnyCommand, Script, Spot
from tablemgr.games.prompt import KeyHelp
from tablemgr.games.read_back import Phrase
from tablemgr.games.settings import Preset, Setting, SettingGroup, read_presets
from tablemgr.games.shoe import Shoe
from tablemgr.games.sign import Sign
from tablemgr.games.state import Opening, Result, Terms, Wager
from tablemgr.games.view import BoxCache, FeltView, Names
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.records import Record

if TYPE_CHECKING:
    from tablemgr.games.dialogue import Context, Dialogue, MenuItem


class Round(Protocol):
    """One round at one moment. It never changes: `apply` gives the next moment."""

    @property
    def opening(self) -> Opening: ...

    @property
    def shoe(self) -> Shoe: ...

    @property
    def started(self) -> bool:
        """The first card is out."""

    @property
    def complete(self) -> bool:
        """Every wager is decided."""

    @property
    def phase(self) -> str:
        """`dealing` for the opening cards, and `staking` while stakes interrupt those. Others vary."""

    @property
    def turn(self) -> Spot | None:
        """The hand that the next card or decision is for."""

    @property
    def unacknowledged(self) -> Spot | None:
        """A hand that ended by itself and has not had its Enter. Only the keypad insists on that."""

    def apply(self, command: AnyCommand) -> Self:
        """The round after a command. This is the one legality check: it raises `Refusal`."""

    def routed(self, command: AnyCommand) -> AnyCommand:
        """The command with `at` filled in, where the rules choose its hand."""

    def may_come_to(self, spot: Spot) -> bool:
        """Whether that hand may yet have a turn."""

    def result(self) -> Result: ...

    def waiting_for(self) -> str:
        """What comes next, in words."""

    def next_opening(self, terms: Terms) -> Opening:
        """The next round's opening under `terms`; or this round's new one, if it has not started."""


class RulePoint(Record, frozen=True):
    """A sentence on the rule card."""

    section: str
    text: str
    assumed: bool = False


R = TypeVar("R", bound=Round)


def run(state: R, commands: Script) -> R:
    for command in commands:
        state = state.apply(command)
    return state


def allows(state: Round, *commands: AnyCommand) -> bool:
    try:
        run(state, commands)
    except Refusal:
        return False
    return True


def with_waivers(
    state: Round, command: AnyCommand, only: Container[str] | None = None
) -> tuple[AnyCommand, Round]:
    """The command naming just the rules that it breaks, and the round after it."""
    command = replace(command, waive=())
    while True:
        try:
            return command, state.apply(command)
        except Refusal as refusal:
            allowed = refusal.waivable and (only is None or refusal.rule in only)
            if not allowed or refusal.rule in command.waive:
                raise
            command = replace(command, waive=(*command.waive, refusal.rule))


class Game(ABC, Generic[R]):
    name: str
    title: str
    """A catalogue key."""
    settings: tuple[Setting, ...]
    setting_groups: tuple[SettingGroup, ...] = ()
    """How the rule editor sorts them. A setting that no group names goes with the limits, in the first."""
    rare_settings: tuple[str, ...] = ()
    """The rule card lists these only when they are off their defaults, so that it fits one sheet."""
    default_preset: str
    house_banked: bool
    """False where a player is the bank: amounts are then counters, and there is no float."""
    usual_limits: tuple[Cents, Cents] = 10_00, 500_00
    """Offered to someone who has not chosen any. The notation has no default."""
    wording = words.USUAL_WORDING

    def shuffle_words(self, state: R) -> tuple[str, str, str]:
        """The menu's item for a shuffle, its question and the answer."""
        return _("New shoe"), _("New shoe?"), _("Yes, a new shoe")

    # Terms

    @cached_property
    def defaults(self) -> dict[str, str]:
        return {setting.name: setting.default for setting in self.settings}

    @cached_property
    def presets(self) -> dict[str, Preset]:
        return read_presets(self.name, self.defaults)

    def preset(self, name: str) -> Preset:
        if name not in self.presets:
            raise Unreadable(
                _("There are no rules called {name}: choose from {names}").format(
                    name=money.quoted(name), names=", ".join(self.presets)
                )
            )
        return self.presets[name]

    def setting(self, name: str) -> Setting:
        for setting in self.settings:
            if setting.name == name.lower():
                return setting
        raise Unreadable(
            _("There is no setting called {name}: choose from {names}").format(
                name=money.quoted(name), names=", ".join(setting.name for setting in self.settings)
            )
        )

    def settings_in_use(self, values: Mapping[str, str]) -> list[Setting]:
        """The settings, less those of each side bet that is not offered under those values."""
        absent = {setting.bet for setting in self.settings if setting.bet and values[setting.name] == "none"}
        return [setting for setting in self.settings if setting.bet not in absent]

    def idle_settings(self, settings: Mapping[str, str]) -> set[str]:
        """The settings that the others leave with no effect, as `surrender_against` with no surrender."""
        return set()

    def terms(
        self, minimum: Cents, maximum: Cents, changes: Mapping[str, str] | None = None, preset: str = ""
    ) -> Terms:
        """A preset with some settings changed. It refuses a bad value or bad limits."""
        preset = preset.lower() or self.default_preset
        settings = dict(self.preset(preset).settings)
        for name, text in (changes or {}).items():
            setting = self.setting(name)
            settings[setting.name] = setting.read(text)
        self.check_limits(minimum, maximum)
        # Every round stores its terms, so they leave out the defaults of side bets that are not offered.
        in_use = {setting.name for setting in self.settings_in_use(settings)}
        stated = {key: text for key, text in settings.items() if key in in_use or text != self.defaults[key]}
        return Terms(self.name, preset, stated, minimum, maximum)

    def check_limits(self, minimum: Cents, maximum: Cents) -> None:
        if minimum <= 0:
            raise Refusal(_("The table minimum must be above 0"), "limits")
        if maximum < minimum:
            raise Refusal(
                _("The maximum, {maximum}, is below the minimum, {minimum}").format(
                    maximum=self.amount(maximum), minimum=self.amount(minimum)
                ),
                "limits",
            )

    # Play

    @abstractmethod
    def first_opening(self, terms: Terms) -> Opening: ...

    def opening_after_another_game(self, opening: Opening, terms: Terms) -> Opening:
        """This game's first opening, at a table where another game would have gone on with `opening`."""
        return self.first_opening(terms)

    @abstractmethod
    def open(self, opening: Opening) -> R: ...

    def payable(self, state: R) -> list[Wager]:
        """The decided wagers whose moment to be paid or taken has come."""
        return [wager for wager in state.result().wagers if wager.net is not None]

    def as_stored(self, state: R, stored: Result) -> Script:
        """Rulings that give a round its stored result, where an earlier release had a rule of its own."""
        return ()

    # Words and pictures

    def amount(self, amount: Cents, *, signed: bool = False) -> str:
        return (money.show if self.house_banked else money.figure)(amount, signed=signed)

    def spot_name(self, spot: Spot, *, several: bool = False) -> str:
        """A hand's place in words: `Box 3`, `Seat 3, hand 2`."""
        return self.wording.spot_name(spot, several=several)

    def bettor_name(self, names: Names, bettor: str, box: int, position: int) -> str:
        """A bettor's name, or a stand-in such as `Bettor 2`."""
        return words.bettor_name(names, bettor, position)

    def bank_name(self, state: R, names: Names) -> str:
        """The name of the player who is the bank. Empty where the house is."""
        return ""

    def with_names(self, refusal: str, state: R, names: Names) -> str:
        """A refusal from the rules, which know no names, with people called as the felt calls them."""
        return refusal

    @abstractmethod
    def view(
        self, state: R, names: Names, settled: R | None = None, cache: BoxCache | None = None
    ) -> FeltView:
        """The felt. `settled` is the round before, to be shown in place of one not yet begun.

        A caller that asks at every key passes its own `cache`, as a key changes only a box or two.
        """

    @abstractmethod
    def facts(self, state: R) -> tuple[str, ...]:
        """The limits and the like, for the top bar."""

    @abstractmethod
    def describe(self, command: AnyCommand, before: R, names: Names) -> str:
        """A command in words: `Box 4, hand 1 stands on 20`."""

    @abstractmethod
    def read_back(self, commands: Script, before: R, after: R, names: Names) -> Iterator[Phrase]:
        """The stakes, decisions and finished hands of one entry or mend, in a few words each."""

    @abstractmethod
    def reason(self, wager: Wager, result: Result, terms: Terms) -> str:
        """A few words on a decided wager: `Blackjack, 3:2`."""

    @abstractmethod
    def explain(self, wager: Wager, result: Result, terms: Terms) -> str:
        """A plain sentence on a decided wager, with the arithmetic and the rule."""

    @abstractmethod
    def rule_points(self, terms: Terms) -> tuple[RulePoint, ...]: ...

    def sign(self, terms: Terms) -> Sign:
        """What the players' sign says: here, only the limits."""
        limits = (_("Minimum"), self.amount(terms.minimum)), (_("Maximum"), self.amount(terms.maximum))
        return Sign(_(self.title), limits)

    # Keys

    @abstractmethod
    def keys(self, state: R, context: "Context") -> "Dialogue":
        """What the keys mean now."""

    @abstractmethod
    def menu(self, state: R, context: "Context") -> tuple["MenuItem", ...]:
        """The game's own items in the menu: keys 1 and 2."""

    @abstractmethod
    def mends(self, state: R, script: Script, context: "Context") -> tuple["MenuItem", ...]:
        """The game's own mends, for stakes: keys 1 and 2. Cards are mended alike in every game."""

    @abstractmethod
    def key_help(self, settings: Mapping[str, str]) -> KeyHelp:
        """The game's own keys under those settings."""

    @abstractmethod
    def card_detail(self, state: R) -> tuple[bool, bool]:
        """Whether the next card's exact rank, and its suit, can decide something."""

    def may_be_face_down(self, state: R) -> bool:
        """Whether the next card may be keyed unseen."""
        return False
