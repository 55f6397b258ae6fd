from tablemgr.importing import listing, preview


def compared(pit, text, kind="players"):
    (path := pit.path.with_name("list.csv")).write_text(text, encoding="utf-8")
    return preview.compare(pit.books, listing.read(path, kind))


def imported(pit, text, kind="players"):
    found = compared(pit, text, kind)
    found.check()
    pit.imports.save(found.changes)
    return found


def members(count, name="Member"):
    return "Name,Card\n" + "".join(f"{name} {number},{number:06}\n" for number in range(count))


def held(books):
    return sorted((player.name, player.card) for player in books.players(limit=None))
