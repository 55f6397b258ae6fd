"""Players' names and card numbers. Entries hold only their ids, so these can be corrected or erased."""

from msgspec.structs import asdict

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal.columns import new_id
from tablemgr.journal.schema import players
from tablemgr.money import quoted
from tablemgr.pit.access import Access, Permission, PitPart
from tablemgr.store import checks
from tablemgr.store.events import PlayerChanged
from tablemgr.store.rows import Player
from tablemgr.store.writer import Writer


class PlayerRecords(PitPart):
    def __init__(self, writer: Writer, access: Access) -> None:
        super().__init__(writer, access)
        self._labels: dict[str, str | None] = {}

    def name_of(self, bettor: str) -> str | None:
        """The name of the player behind a bettor. It is cached, because the felt asks at every key."""
        if bettor not in self._labels:
            player = self._books.player_behind(bettor)
            self._labels[bettor] = player.label if player and not player.erased else None
        return self._labels[bettor]

    def forget_names(self) -> None:
        self._labels.clear()

    def add(self, name: str = "", card: str = "") -> Player:
        user = self._access.require(Permission.DEAL)
        player = self._checked(new_id(), name, card)
        self._save(player, PlayerChanged(player.id, "added"), user.id)
        return player

    def named(self, text: str) -> Player:
        """The player with that name or card number, who is added if new. Digits alone are a card number."""
        text = checks.name(text)
        found = self._books.players(text, limit=None)
        same = [each for each in found if each.card.casefold() == text.casefold()]
        same = same or [each for each in found if each.name.casefold() == text.casefold()]
        if len(same) > 1:
            message = _("More than one player is called {name}: choose one, or give the card number")
            raise Refusal(message.format(name=quoted(text)), "name")
        return same[0] if same else self.add(card=text) if text.isdigit() else self.add(text)

    def correct(self, player_id: str, name: str, card: str = "") -> Player:
        approver, user = self._access.require_supervisor(), self._access.require()
        if self._books.player(player_id).erased:
            raise Refusal(_("That player has been erased"), "player")
        player = self._checked(player_id, name, card)
        self._save(player, PlayerChanged(player_id, "corrected", approver=approver), user.id)
        return player

    def erase(self, player_id: str) -> None:
        """Erases the name and card number. Figures stay, and backups, printouts and notes keep the name."""
        user = self._access.require(Permission.MANAGE)
        erased = Player(self._books.player(player_id).id, "", "", erased=True)
        self._save(erased, PlayerChanged(player_id, "erased"), user.id)

    def _checked(self, player_id: str, name: str, card: str) -> Player:
        name, card = checks.name(name, optional=True), checks.name(card, optional=True)
        if not name and not card:
            raise Refusal(_("Give a name or a card number"), "name")
        for other in self._books.players(card, limit=None) if card else ():
            if other.id != player_id and other.card.casefold() == card.casefold():
                raise Refusal(_("Card {card} belongs to {name}").format(card=card, name=other.label), "card")
        return Player(player_id, name, card, erased=False)

    def _save(self, player: Player, event: PlayerChanged, author: str) -> None:
        row = {**asdict(player), "folded": checks.folded(f"{player.name} {player.card}")}
        with self._writer.transaction() as connection:
            connection.execute(players.delete().where(players.c.id == player.id))
            connection.execute(players.insert(), row)
            self._writer.save([event], author)
        if event.change != "added":
            self.forget_names()
            self._writer.database.scrub()
