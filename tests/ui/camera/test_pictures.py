"""A round's pictures in Review and in the evidence, and their end."""

from datetime import UTC, datetime, timedelta

import pytest

from tablemgr.games import commands as c
from tablemgr.reports.document import Pictures
from tablemgr.reports.requests import Evidence
from tablemgr.store.card_pictures import PictureStore
from tests.reports.reading import pdf_pages
from tests.review.trialling import jpeg
from tests.ui.driving import PATIENCE, Key, keypad, press


@pytest.fixture
def dealt(window):
    """A hidden burn; K♥ read 40 days ago; 2♣ read and undone; a 7 declined; 9♦ read; a discard."""
    store, table = PictureStore(window.pit.path), window.session.shift.table

    def seen(source, colour, days=0):
        return (c.Origin(source, store.keep(jpeg(colour), datetime.now(UTC) - timedelta(days=days))),)

    keypad(window, "1 20e")
    table.play(c.Burn("?", origins=seen("camera", "black")))
    keypad(window, "e")
    table.play(c.Deal("Kh", origins=seen("camera", "white", days=40)))
    table.play(c.Deal("2c", origins=seen("camera", "red")))
    table.undo()
    table.play(c.Deal("7", origins=seen("keypad", "green")))
    table.play(c.Deal("9d", origins=seen("camera", "blue")))
    keypad(window, "e 0")
    table.discard((c.Deal("?", origins=seen("keypad", "yellow")),))
    return window


def test_each_step_shows_its_picture_or_why_there_is_none(dealt):
    press(dealt, Key.Key_F8)
    view = dealt.content.pages.currentWidget().round
    assert view.pictures.isVisible()
    shown = []
    for step in range(len(view.replay.frames)):
        view.slider.setValue(step)
        if not (caption := view.pictures.caption.text()).startswith("Step to"):
            image = view.pictures.images.itemAt(0)
            shown.append((caption, image and image.widget().pixmap().toImage().pixelColor(5, 5).hue()))
    assert shown == [
        ("Read as K♥\nThe picture has expired: pictures are kept for 30 days.", None),
        ("Read as 2♣ (taken back)", 0),
        ("Declined, and keyed as 7", 120),
        ("Read as 9♦", 240),
        ("Not read (discarded)", 60),
    ]


def test_a_keyed_round_has_no_place_for_pictures(window):
    keypad(window, "1 20e e 0 7 9 e 0")
    press(window, Key.Key_F8)
    assert window.content.pages.currentWidget().round.pictures.isHidden()
    assert "camera" not in "".join(pdf_pages(Evidence(window.session.shift.id, 1).document(window.pit.books)))


def test_the_evidence_prints_them(dealt):
    document = Evidence(dealt.session.shift.id, 1).document(dealt.pit.books)
    (block,) = (block for block in document.blocks if isinstance(block, Pictures))
    assert [each.jpeg for each in block.pictures] == [b"", *map(jpeg, ("red", "green", "blue", "yellow"))]
    text = " ".join(pdf_pages(document))
    assert "The picture has expired" in text
    assert "the seal does not vouch for them" in text


def test_expired_pictures_are_deleted_though_there_is_no_camera(dealt, qtbot):
    folder = PictureStore(dealt.pit.path).folder
    dealt.session.picture_expiry.delete_expired()
    qtbot.waitUntil(lambda: len(list(folder.iterdir())) == 1, timeout=PATIENCE)
    assert len(list(folder.rglob("*.jpg"))) == 5
