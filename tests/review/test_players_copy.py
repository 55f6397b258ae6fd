from tablemgr.games import commands as c
from tablemgr.pit.rulings import Ruling
from tablemgr.reports.requests import Evidence
from tests.pit.helpers import PIN, deal
from tests.reports.reading import as_json, csv_rows, pdf_pages


def test_a_players_copy_names_nobody_else_and_spells_the_cards(pit, shift):
    shift.set_dealer(pit.staff.add("Théo Blanc", "dealer", PIN).id)
    shift.table.play(c.Bet(2, 1, "box2", 35_00), c.Bet(2, 2, "behind", 15_00), c.Bet(3, 1, "box3", 10_00))
    ann = pit.players.add("Ann Rossi").id
    for bettor, player in (("box1", ann), ("behind", ann)):
        shift.name_bettor(bettor, player)
    shift.name_bettor("box2", pit.players.add("Bruno Rossi", "40777").id)
    shift.name_bettor("box3", pit.players.add("王芳").id)
    deal(shift, "A Kh 9 9 X 6s K 9c s Q", {1: 20_00})
    shift.float.adjust("mispay", 5_00, "box2", "Bruno got one too many", round=1)
    pit.cases.rule(pit.cases.open(shift.id, 1, "Another claim", "box2").id, Ruling("stands"), "No")
    case = pit.cases.open(shift.id, 1, "Ann says theo paid BRUNO (40777) and 王芳先 first", "box1")
    pit.cases.update(case.id, "A known complainer")
    pit.cases.rule(case.id, Ruling("stands"), "Théo Blanc paid 3 to 2")

    house, own = (Evidence(shift.id, 1, bettor).document(pit.books) for bettor in ("", "box1"))
    others = ("Bruno", "BRUNO", "Théo", "Marta", "王芳", "40777", "complainer", "Another claim", "owes")
    assert all(word in " ".join(pdf_pages(house)) for word in others)
    for text in (" ".join(pdf_pages(own)), str(csv_rows(own))):
        assert [word for word in others if word in text] == []
        assert "Ann says [name] paid [name] ([name]) and [name] first" in text
        assert "Reason: [name] paid 3 to 2" in text
    wagers = as_json(own)["wagers"]
    assert [(row["bettor"], row["stake"]) for row in wagers] == [
        ("Ann Rossi", "20.00"),
        ("Ann Rossi", "15.00"),
    ]
    assert wagers[0]["explanation"].startswith("Ace and ten is a blackjack")
    assert wagers[1]["explanation"].startswith("King of hearts, six of spades and nine of clubs is 25")
    assert own.seal == house.seal
