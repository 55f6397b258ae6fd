import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from tablemgr.cli import tablemgr
from tablemgr.readers.camera.packs import Pack
from tests.readers.camera.drawing import face, felt, still


def read(*arguments):
    return CliRunner().invoke(tablemgr, ["camera", "read", *map(str, arguments)])


def image(card, pack=Pack.english):
    return Image.fromarray(still(card, (200, 150), 0.65, pack=pack)[..., ::-1])


def test_pictures_are_read_however_they_were_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exif = Image.Exif()
    exif[0x0112] = 2  # stored mirrored, so it is read only if the orientation is obeyed
    image("2d").transpose(Image.Transpose.FLIP_LEFT_RIGHT).save("turned.jpg", exif=exif, quality=90)
    image("10h").save("dix de cœur 十.png")
    image("Kc").convert("L").save("grey.png")
    Image.fromarray(face("4s")[..., [2, 1, 0, 3]]).save("alpha.png")
    Image.fromarray(felt()).save("felt.bmp")
    cards = {
        "turned.jpg": "2d",
        "./dix de cœur 十.png": "10h",
        "grey.png": "Kc",
        "alpha.png": "4s",
        "felt.bmp": None,
    }
    assert json.loads(read(*cards, "--json").stdout) == {"cards": cards}


def test_the_pack_is_chosen(tmp_path):
    image("Js", Pack.german).save(file := tmp_path / "bube.png")
    assert read(file, "--pack", "german").stdout == f"{file}: Js\n"
    assert read(file).stdout == f"{file}: not read\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "is not a whole picture"),
        (b"\x89PNG\r\n\x1a\n", "is not a whole picture"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    image("2d").save(good := tmp_path / "good.png")
    if content is not None:
        (tmp_path / "bad.png").write_bytes(content)
    result = read(good, tmp_path / "bad.png", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"bad.png {cause}" in result.stderr


def test_help_does_not_load_opencv():
    program = "import sys, tablemgr.cli.camera; sys.exit('cv2' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", program]) == 0
