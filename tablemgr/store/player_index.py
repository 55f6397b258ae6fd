"""A station's players as one sorted text, in which a search is much quicker than the database's scan."""

from sqlalchemy import Integer, func, literal_column, select

from tablemgr.journal.database import Database
from tablemgr.journal.schema import players
from tablemgr.store.checks import folded
from tablemgr.store.duplicates import kept

_LINES = select(func.aggregate_strings(" " + players.c.folded + "\t" + kept(players.c.id), "\n")).where(
    ~players.c.erased
)
_LAST_ROW = select(func.max(literal_column("rowid", Integer))).select_from(players)


class PlayerIndex:
    """Each line is a space, a folded name and card, a tab, and the id of the player whom they lead to."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: tuple[int | None, str] | None = None
        self._narrowed = "", ""
        """The last search that reached the end, and its lines. One more letter can match no others."""

    def forget(self) -> None:
        """For when a player has been changed or merged. It notices a new one by itself."""
        self._read = None

    def _lines_for(self, plain: str) -> str:
        last_row = self._database.run_value(_LAST_ROW)
        if self._read is None or self._read[0] != last_row:
            lines = sorted((self._database.value(_LINES) or "").split("\n"))
            self._read = last_row, "".join(f"\n{line}" for line in lines if line) + "\n"
            self._narrowed = "", self._read[1]
        return self._narrowed[1] if plain.startswith(self._narrowed[0]) else self._read[1]

    def matching(self, typed: str, limit: int) -> list[str]:
        """The ids of the first players whom `player_search.matching` finds."""
        text, words = self._lines_for(plain := folded(typed)), [f" {word}" for word in plain.split()]
        rarest = min(words, key=text.count) if len(words) > 1 else "".join(words) or "\t"
        found, lines, end = dict[str, None](), list[str](), 0
        while len(found) < limit:
            if (at := text.find(rarest, end)) < 0:
                self._narrowed = plain, "".join(lines) + "\n"
                break
            end = text.index("\n", at)
            line, player_id = text[text.rindex("\n", 0, at) + 1 : end].split("\t")
            if all(word in line for word in words):
                found[player_id] = None
                lines.append(f"\n{line}\t{player_id}")
        return list(found)

    def may_be_whole(self, typed: str) -> bool:
        """False if it is sure to be nobody's whole name or card number."""
        text = self._lines_for(plain := folded(typed))
        return f"\n {plain} " in text or f" {plain}\t" in text
