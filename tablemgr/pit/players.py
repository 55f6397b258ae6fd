"""What the house records of its players. Entries hold only ids, so the words can be corrected or erased."""

from datetime import date

from msgspec.structs import asdict, replace
from sqlalchemy import func, select

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal.columns import new_id
from tablemgr.journal.schema import notes, players
from tablemgr.money import quoted
from tablemgr.pit.access import Access, Permission, PitPart
from tablemgr.store import checks, derived, marks, player_search
from tablemgr.store.duplicates import is_among
from tablemgr.store.events import (
    Acknowledged,
    IdentityChecked,
    MarkKind,
    NoteChanged,
    PlayerChanged,
    PlayerMarked,
    PlayerMerged,
)
from tablemgr.store.player_index import PlayerIndex
from tablemgr.store.rows import Player
from tablemgr.store.writer import Writer


def stored_row(player: Player) -> dict[str, object]:
    return {**asdict(player), "folded": checks.folded(f"{player.name} {player.card}")}


class PlayerRecords(PitPart):
    def __init__(self, writer: Writer, access: Access) -> None:
        super().__init__(writer, access)
        self._labels: dict[str, str | None] = {}
        self._index = PlayerIndex(writer.database)

    def name_of(self, bettor: str) -> str | None:
        """The name of the player behind a bettor. It is cached, because the felt asks at every key."""
        if bettor not in self._labels:
            player = self._books.player_behind(bettor)
            self._labels[bettor] = player.label if player and not player.erased else None
        return self._labels[bettor]

    def forget_bettors(self) -> None:
        self._labels.clear()

    def forget_names(self) -> None:
        self._labels.clear()
        self._index.forget()

    def find(self, text: str, limit: int) -> list[Player]:
        """Like `Books.players`, but quick enough for every letter typed, however many players there are."""
        ids = self._index.matching(text, limit)
        found = {player.id: player for player in player_search.with_ids(self._books.database, ids)}
        return [found[each] for each in ids if each in found]

    def called(self, text: str) -> list[Player]:
        """Like `Books.players_called`, and as quick as `find` until the text is a whole name or card."""
        return self._books.players_called(text) if self._index.may_be_whole(text) else []

    def add(self, name: str = "", card: str = "") -> Player:
        user = self._access.require(Permission.DEAL)
        player = self._checked(new_id(), name, card)
        self._save(player, PlayerChanged(player.id, "added"), user.id)
        return player

    def named(self, text: str) -> Player:
        """The player with that name or card number, who is added if new. Digits alone are a card number."""
        text = checks.name(text)
        same = self._books.players_called(text)
        if len(same) > 1:
            message = _("More than one player is called {name}: choose one, or give the card number")
            raise Refusal(message.format(name=quoted(text)), "name")
        return same[0] if same else self.add(card=text) if text.isdigit() else self.add(text)

    def correct(self, player_id: str, name: str, card: str = "") -> Player:
        approver, user = self._access.require_supervisor(), self._access.require()
        player = self._checked(self._present(player_id).id, name, card)
        self._save(player, PlayerChanged(player.id, "corrected", approver=approver), user.id)
        self._forget_old_words()
        return player

    def erase(self, player_id: str) -> None:
        """Erases their names and card numbers, the reasons for their marks and the references of checks.

        Figures stay, and backups, printouts and other notes keep the name.
        """
        user, player = self._access.require(Permission.MANAGE), self._books.kept_player(player_id)
        with self._writer.transaction() as connection:
            for each in (player, *self._books.duplicates_of(player.id)):
                self._save(Player(each.id, "", "", erased=True), PlayerChanged(each.id, "erased"), user.id)
            for note_id in self._notes_on(player.id):
                connection.execute(notes.update().where(notes.c.id == note_id).values(text=""))
                self._writer.save([NoteChanged(note_id, erased=True)], user.id)
        self._forget_old_words()

    def _notes_on(self, player_id: str) -> list[str]:
        bettors, made = derived.bettors.c, derived.identity_checks.c
        theirs = select(bettors.bettor).where(is_among(bettors.player, [player_id]))
        cited = select(made.note).where(is_among(made.subject, [player_id]) | made.subject.in_(theirs))
        cited_too = select(derived.marks.c.note).where(is_among(derived.marks.c.player, [player_id]))
        query = select(notes.c.id).where(notes.c.id.in_(cited.union(cited_too)), notes.c.text != "")
        return list(self._writer.database.connection.scalars(query))

    def merge(self, duplicate_id: str, player_id: str) -> Player:
        """Counts all that is the duplicate's as the player's, who also gets a name or card that they lack."""
        duplicate, player = self._present(duplicate_id), self._present(player_id)
        if duplicate == player:
            raise Refusal(_("Those are one player already"), "player")
        approver, user = self._access.require_supervisor(), self._access.require()
        whole = replace(player, name=player.name or duplicate.name, card=player.card or duplicate.card)
        with self._writer.transaction():
            self._save_merge(duplicate.id, player.id, approver, user.id)
            if whole != player:
                self._save(whole, PlayerChanged(player.id, "corrected", approver=approver), user.id)
        return whole

    def separate(self, duplicate_id: str) -> Player:
        """Takes a merge back. What was recorded since stays with the player who was kept."""
        duplicate, player = self._books.player(duplicate_id), self._present(duplicate_id)
        if duplicate == player:
            raise Refusal(_("That player has not been merged"), "player")
        approver, user = self._access.require_supervisor(), self._access.require()
        with self._writer.transaction():
            self._save_merge(duplicate.id, "", approver, user.id)
            if player.name and player.card and player.card == duplicate.card:  # a card has one holder
                event = PlayerChanged(player.id, "corrected", approver=approver)
                self._save(replace(player, card=""), event, user.id)
        return duplicate

    def _save_merge(self, duplicate_id: str, player_id: str, approver: str, author: str) -> None:
        last = self._writer.database.value(select(func.max(derived.merges.c.revision))) or 0
        self._writer.save([PlayerMerged(duplicate_id, player_id, last + 1, approver=approver)], author)
        self.forget_names()

    def mark(self, player_id: str, kind: MarkKind, reason: str) -> None:
        """Marks a player as watched or excluded. An empty `kind` lifts the mark."""
        player, reason = self._present(player_id), checks.reason(reason)
        approver, user = self._access.require_supervisor(), self._access.require()
        history = marks.history(self._books, player.id)
        revision = max((mark.revision for mark in history), default=0) + 1
        # A duplicate's own mark is changed too, so that it is right if they are separated again.
        marked = dict.fromkeys([player.id, *(mark.player for mark in marks.latest(history))])
        with self._writer.transaction():
            note = self._writer.keep_note(reason)
            made = [PlayerMarked(each, kind, revision, approver=approver, note=note) for each in marked]
            self._writer.save(made, user.id)

    def mark_entry(self, player_id: str) -> str:
        """The entry by which the player stands excluded or watched, or else empty."""
        standing = marks.latest(marks.history(self._books, player_id)) if player_id else []
        return standing[-1].id if standing else ""

    def see_to(self, sighting_id: str) -> None:
        """Acknowledges a marked player at a table, in the name of a supervisor who may only key their PIN."""
        supervisor = self._access.require_supervisor() or self._access.require().id
        self._writer.save([Acknowledged(sighting_id)], supervisor)

    def record_check(self, day: date, subject: str, reference: str, *, checked: bool = True) -> None:
        """Records that the identity of a `CashTotal`'s subject was checked, or why it was not."""
        if not (reference := checks.note(reference)):
            raise Refusal(_("Give a reference") if checked else _("Give a reason"), "note")
        approver, user = self._access.require_supervisor(), self._access.require()
        event = IdentityChecked(day, subject, checked, approver=approver)
        self._writer.save_with_note(event, reference, user.id)

    def _present(self, player_id: str) -> Player:
        if (player := self._books.kept_player(player_id)).erased:
            raise Refusal(_("That player has been erased"), "player")
        return player

    def _checked(self, player_id: str, name: str, card: str) -> Player:
        name, card = checks.name(name, optional=True), checks.name(card, optional=True)
        if not name and not card:
            raise Refusal(_("Give a name or a card number"), "name")
        for other in self._books.players_called(card, card_only=True):
            if other.id != player_id:
                raise Refusal(_("Card {card} belongs to {name}").format(card=card, name=other.label), "card")
        return Player(player_id, name, card, erased=False)

    def _save(self, player: Player, event: PlayerChanged, author: str) -> None:
        with self._writer.transaction() as connection:
            connection.execute(players.delete().where(players.c.id == player.id))
            connection.execute(players.insert(), stored_row(player))
            self._writer.save([event], author)
        self._index.forget()

    def _forget_old_words(self) -> None:
        self.forget_names()
        self._writer.database.scrub()
