import hashlib
import json

import cv2
import numpy as np
import pytest

import tablemgr_resources
from tablemgr.cards import RANKS, SUITS
from tablemgr.readers.camera.indices import Index, is_wrong_colour
from tablemgr.readers.camera.networks import Pose, upright_crop
from tablemgr.readers.camera.packs import Pack
from tablemgr.readers.camera.quality import measure_quality
from tablemgr.readers.camera.recognition import Recogniser, decide
from tests.readers.camera.drawing import BACK, face, felt, lay, smeared, still


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def test_every_rank_and_suit_is_read_at_any_angle(recogniser):
    cards = [rank + SUITS[number % 4] for number, rank in enumerate(RANKS)]
    pictures = [still(card, (320, 240), degrees=number * 29) for number, card in enumerate(cards)]
    assert [recogniser.look(picture).card for picture in pictures] == cards


@pytest.mark.parametrize(("size", "share"), [((1600, 900), 0.2), ((900, 1200), 0.9), ((90, 120), 0.9)])
def test_a_card_is_read_at_any_size(recogniser, size, share):
    assert recogniser.read(still("9h", size, share, degrees=178)) == "9h"


@pytest.mark.parametrize(("pack", "cards"), [(Pack.french, "Ac Jd Qh Ks"), (Pack.german, "Jc Qd")])
def test_a_pack_s_own_letters_are_read_only_when_it_is_chosen(recogniser, pack, cards):
    pictures = [still(card, (320, 240), pack=pack) for card in cards.split()]
    chosen = Recogniser(pack)
    assert [chosen.look(picture).card for picture in pictures] == cards.split()
    assert {recogniser.look(picture).card for picture in pictures} == {None}


def test_two_cards_give_neither(recogniser):
    picture = lay(lay(felt(), "4s", 85 + 120j, 170), "Kd", 230 + 120j, 170)
    view = recogniser.study(picture)
    assert (view.card, view.cards) == (None, {"4s", "Kd"})


@pytest.mark.parametrize(
    "picture",
    [felt(), still(BACK, (320, 240)), still("2s", (320, 240))[:, ::-1], felt((1, 1)), felt((3000, 2))],
    ids=["felt", "back", "mirrored", "one-pixel", "sliver"],
)
def test_a_picture_with_no_face_gives_none(recogniser, picture):
    assert recogniser.read(picture) is None


def upper(letter, certainty, suit="s", **changes):
    return Index(Pose(0j, -30j), 1, letter, suit, certainty)._replace(**changes)


def lower(letter, certainty, suit="s", **changes):
    return Index(Pose(100 + 150j, 30j), 1, letter, suit, certainty)._replace(**changes)


ASKEW, ASKEW_TOO = Pose(200j, 30), Pose(150 + 300j, -30)


@pytest.mark.parametrize(
    ("indices", "card"),
    [
        ([upper("8", 0.98), lower("8", 0.9)], "8s"),
        ([upper("8", 0.9999)], "8s"),
        ([upper("8", 0.9999), lower("3", 0.1)], "8s"),
        ([upper("8", 0.98)], None),
        ([upper("8", 0.98), upper("8", 0.98)], None),
        ([upper("8", 0.95), lower("8", 0.95)], None),
        ([upper("8", 0.9999, presence=0.3), upper("8", 0.999)], "8s"),
        ([upper("8", 0.9999, presence=0.6)], None),
        ([upper("8", 0.9999, presence=0.2), lower("8", 0.98)], "8s"),
        ([upper("8", 0.9999, presence=0.2), lower("8", 0.9)], None),
        ([upper("6", 0.9999), lower("9", 0.7)], None),
        ([upper("8", 0.9999), lower("8", 0.7, "c")], None),
        ([upper("8", 0.9999, is_miscoloured=True)], None),
        ([upper("8", 0.9999), lower("8", 0.99, pose=ASKEW)], None),
        ([upper("8", 0.9999), lower("2", 0, pose=ASKEW), lower("2", 0, pose=ASKEW_TOO)], None),
        ([upper("8", 0.9999), lower("K", 0.9, pose=Pose(300j, 90j))], None),
        ([upper("8", 0.9999), lower("D", 0.9999)], None),
    ],
)
def test_any_doubt_gives_none(indices, card):
    assert decide(Pack.english, indices, np.zeros((1, 1))).card == card


@pytest.mark.parametrize(("card", "wrong_suits"), [("5s", "dh"), ("5h", "cs")])
def test_the_ink_must_be_the_suit_s_colour(card, wrong_suits):
    crop = upright_crop((face(card)[..., :3] * (0.9, 1, 1)).astype(np.uint8), Pose(23 + 40j, -54j))
    assert "".join(suit for suit in SUITS if is_wrong_colour(crop, suit)) == wrong_suits


CLEAR = still("7c", (320, 240), 0.6)


@pytest.mark.parametrize(
    ("picture", "flaws"),
    [
        (CLEAR, []),
        (felt(), []),
        (felt() // 10, ["dark"]),
        (CLEAR // 5, ["dark"]),
        (CLEAR // 4 + 190, ["glare"]),
        (still("7c", (320, 240), 0.26), ["small"]),
        (cv2.GaussianBlur(CLEAR, (0, 0), 1.8), ["blurred"]),
        (smeared(CLEAR, 6), ["blurred"]),
    ],
    ids=["clear", "empty", "empty-dark", "dark", "glare", "small", "unfocused", "moving"],
)
def test_a_picture_s_flaws_are_named(recogniser, picture, flaws):
    assert measure_quality(picture, recogniser.look(picture)).flaws() == flaws


def test_the_weights_are_those_of_the_recorded_training_on_free_materials():
    folder = tablemgr_resources.path("camera")
    provenance = json.loads((folder / "provenance.json").read_bytes())
    digests = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in folder.glob("*.onnx")}
    assert digests == provenance["sha256"]
    assert {material["licence"] for material in provenance["materials"]} <= {
        "CC0-1.0",
        "OFL-1.1",
        "Apache-2.0",
    }
