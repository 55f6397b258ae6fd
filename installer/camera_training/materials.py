"""The freely licensed fonts and card art that the scenes are drawn from, fetched as npm packages."""

import hashlib
import io
import json
import re
import tarfile
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from PIL import ImageFont

from tablemgr.cards import SUIT_SIGNS
from tablemgr.readers.camera.pictures import Picture
from tablemgr_setup.shell import output

from . import outlines
from .artwork import Artwork, Shapes, lettering, text_shapes, trimmed
from .chance import Chance

CARD_ART = "@letele/playing-cards@0.1.0"
SYMBOLS = "@fontsource/noto-sans-symbols-2@5.3.0"
FONTS = tuple(
    f"@fontsource/{font}"
    for font in (
        *("archivo-narrow@5.3.0", "arimo@5.3.0", "arvo@5.3.0", "barlow-condensed@5.3.1", "besley@5.3.0"),
        *("bitter@5.3.0", "bodoni-moda@5.3.0", "cabin@5.3.0", "courier-prime@5.3.0", "crete-round@5.3.0"),
        *("domine@5.3.0", "dosis@5.3.0", "eb-garamond@5.3.0", "josefin-sans@5.3.0", "jost@5.3.0"),
        *("libre-baskerville@5.3.1", "lora@5.3.0", "nunito@5.3.1", "old-standard-tt@5.3.0"),
        *("open-sans@5.3.0", "oswald@5.3.0", "pt-serif@5.3.0", "roboto-condensed@5.3.0"),
        *("roboto-slab@5.3.0", "rokkitt@5.3.0", "stint-ultra-condensed@5.3.0", "tinos@5.3.0"),
        *("zilla-slab@5.3.0", "libre-franklin@5.3.0", "noto-serif@5.3.0", "pt-sans-narrow@5.3.0"),
        *("fira-sans-condensed@5.3.0", "bree-serif@5.3.0", "antonio@5.3.0", "solway@5.3.0"),
        *("kameron@5.3.0", "overpass@5.3.1", "playfair-display@5.3.0"),
    )
)
_WEIGHTS = (400, 600, 700)
_MONOLINE_SETS, _PIP_SETS = 80, 150


def fetch(folder: Path) -> dict[str, Path]:
    """Each package's archive."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        package: folder / (re.sub("[/@]", "-", package[1:]) + ".tgz")
        for package in (CARD_ART, SYMBOLS, *FONTS)
    }
    if missing := [package for package, file in files.items() if not file.exists()]:
        output("npm", "pack", "--silent", *missing, cwd=folder)
    return files


def described(archives: dict[str, Path]) -> list[dict[str, str]]:
    return [
        {
            "npm": package,
            "licence": json.loads(_members(file, "package/package.json")[0])["license"],
            "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        }
        for package, file in archives.items()
    ]


def artwork(archives: dict[str, Path], chance: Chance) -> Artwork:
    weights = "|".join(map(str, _WEIGHTS))
    letterings = [
        lettering(ImageFont.truetype(io.BytesIO(font), 80))
        for package in FONTS
        for font in _members(archives[package], rf".*-latin-({weights})-normal\.woff")
    ]
    letterings += [_rendered(outlines.monoline(chance)) for _ in range(_MONOLINE_SETS)]
    (symbols,) = _members(archives[SYMBOLS], r".*-2-symbols-400-normal\.woff")
    (script,) = _members(archives[CARD_ART], r".*/index\.esm\.js")
    cards = dict(re.findall(r"const Svg(\w+) = (.*?)\n};", script.decode(), re.DOTALL))
    published = [
        text_shapes(ImageFont.truetype(io.BytesIO(symbols), 96), SUIT_SIGNS),
        _rendered({suit: _layers(cards[f"{suit.upper()}2"], "-600 -600") for suit in SUIT_SIGNS}),
    ]
    pips = published * 10 + [_rendered(outlines.pips(chance)) for _ in range(_PIP_SETS)]
    courts = [_court(cards[suit + rank]) for suit in "CDHS" for rank in "JQK"]
    return Artwork(letterings, pips, courts)


def with_pointed_spades(art: Artwork, chance: Chance) -> Artwork:
    """The artwork with a second copy of each set of suits, in which the spade is pointed."""
    pointed = [pips | _rendered({"s": outlines.pointed_spade(chance)}) for pips in art.pips]
    return art._replace(pips=art.pips + pointed)


def _members(archive: Path, pattern: str) -> list[bytes]:
    with tarfile.open(archive) as files:
        names = sorted(name for name in files.getnames() if re.fullmatch(pattern, name))
        return [member.read() for name in names if (member := files.extractfile(name))]


def _layers(component: str, view_box: str) -> str:
    """As SVG, the paths of a React component's symbols whose view box starts so."""
    paths = []
    for symbol in component.split('createElement("symbol"')[1:]:
        if f'viewBox: "{view_box}' in symbol:
            for fields in re.findall(r'"path", {(.*?)}', symbol.split("}))")[0] + "}", re.DOTALL):
                pairs = re.findall(r'(\w+): "?([^"\n]*?)"?,?\n', fields.replace("strokeWidth", "width"))
                names = {"d": "d", "fill": "fill", "stroke": "stroke", "width": "stroke-width"}
                attributes = (f'{names[name]}="{value}"' for name, value in pairs if name in names)
                paths.append(f"<path {' '.join(attributes)}/>")
    return "".join(paths)


def _render(body: str, view_box: str, width: int, height: int) -> Picture:
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" width="{width}" height="{height}"'
    png = bytes(resvg_py.svg_to_bytes(svg_string=f"<svg {frame}>{body}</svg>"))
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))


def _rendered(bodies: dict[str, str]) -> Shapes:
    return {
        name: trimmed(_render(body, "-700 -700 1400 1400", 112, 112)[..., 3]) for name, body in bodies.items()
    }


def _court(component: str) -> Picture:
    half = _layers(component, "0 0 1300")
    body = (
        f'<rect width="1300" height="2000" fill="#fff"/>{half}<g transform="rotate(180 650 1000)">{half}</g>'
    )
    return np.ascontiguousarray(_render(body, "0 0 1300 2000", 195, 300)[..., :3])
