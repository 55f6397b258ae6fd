"""The real photographs that measure the camera. They are not in the repository: see docs/camera-models.md."""

import csv

import cv2
import numpy as np

from tablemgr.readers.camera.pictures import read_picture

# The photographs' authors gave only the ranks of `single`. These labels were made by a model, by looking.
_SINGLE_SUITS = (
    "hcssddchdhshcsdcdhdcdhscchssdsdcssdhdchhhcdshchhhchdcdsssdhcdcshddsshhssccddhschhdhddhcccc"
    "hsssdssshdhdchhdchshdcshhcccsdddssdhhhschdddhsdchshddchsschsdcdhscdddscdhshcshdchsccdhshcs"
)
_FELT_RANKS = {
    "club1": "6 A J 7 2 Q 3 8 K 4 9 5 10",
    "club3": "A 3 5 2 4 6 7 8 Q 10 K 9 J",
    "diamond1": "6 A J 7 2 3 8 Q 4 9 K 5 10",
    "diamond3": "A 3 5 2 4 6 7 8 9 10 J K Q",
    "heart1": "6 A J 7 2 8 3 Q 4 9 K 5 10",
    "heart3": "A 3 5 2 4 7 6 8 Q 10 9 K J",
    "spade1": "6 A J 7 2 Q 8 3 K 9 4 5 10",
    "spade3": "A 3 5 2 4 6 7 8 10 Q 9 K J",
}


def singles(folder):
    """The name, the card and the picture of each photograph of one card."""
    with (folder / "single" / "ranks.csv").open(encoding="utf-8") as file:
        ranks = sorted((row["file"], row["rank"]) for row in csv.DictReader(file))
    for (name, rank), suit in zip(ranks, _SINGLE_SUITS, strict=True):
        yield name, rank + suit, read_picture(folder / "single" / name)


def crowds(folder):
    """The name and the picture of each photograph of several cards."""
    for file in sorted([*(folder / "several").iterdir(), *(folder / "felt").iterdir()]):
        if file.suffix.lower() == ".jpg":
            yield file.name, read_picture(file)


def felt_cards(folder):
    """The name, the card and the picture of each card on the felt."""
    for name, ranks in _FELT_RANKS.items():
        pictures = _cut_out(read_picture(folder / "felt" / f"{name}.jpg"))
        for rank, picture in zip(ranks.split(), pictures, strict=True):
            yield f"{name} {rank}", rank + name[0], picture


def _cut_out(picture):
    """Each card from left to right, with a margin in which its neighbours are painted out."""
    white = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) > 130).astype(np.uint8)
    outlines, _nesting = cv2.findContours(white, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cards = [
        outline
        for outline in outlines
        if 4000 < -cv2.contourArea(outline, oriented=True) < 30000
        and cv2.contourArea(outline) > 0.75 * np.prod(cv2.minAreaRect(outline)[1])
    ]
    for card in sorted(cards, key=cv2.boundingRect):
        x, y, width, height = cv2.boundingRect(card)
        others = [cv2.convexHull(other) for other in cards if other is not card]
        alone = cv2.fillPoly(picture.copy(), others, (45, 60, 35))
        yield alone[max(0, y - 20) : y + height + 20, max(0, x - 20) : x + width + 20]
