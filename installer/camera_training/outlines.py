"""SVG for what fonts lack: the one-width strokes of casino indices, and pips of many proportions.

Each shape lies within 600 units of the origin.
"""

from .chance import Chance


def monoline(chance: Chance) -> dict[str, str]:
    """One set of letters. Each takes one of its usual forms, in a box 600 wide and 900 high."""
    r = chance.choice((150, 220, 300, 300))  # the radius of a bowl's corners
    waist = round(chance.uniform(-70, 10))
    has_serifs = chance.happens(0.7)

    def serifs(*centres: tuple[int, int]) -> str:
        return "".join(f"M{x - 110} {y}h220" for x, y in centres) if has_serifs else ""

    def bowl(top: int, foot: int, half: int = 300) -> str:
        x, y = min(r, half), min(r, (foot - top) // 2)
        arc = f"A{x} {y} 0 0 1"
        return (
            f"M{-half} {top + y}{arc} {x - half} {top}H{half - x}{arc} {half} {top + y}V{foot - y}"
            f"{arc} {half - x} {foot}H{x - half}{arc} {-half} {foot - y}Z"
        )

    def lobe(top: int, foot: int, right: int) -> str:
        y = min(r, (foot - top) // 2)
        arc = f"A{y} {y} 0 0 1"
        return f"M-220 {top}H{right - y}{arc} {right} {top + y}V{foot - y}{arc} {right - y} {foot}H-220"

    def six() -> str:
        tails = (
            "M-300 170V-120Q-300 -450 130 -450",
            "M-300 170V-180C-300 -520 220 -520 280 -300",
            "M-300 170C-300 -150 -150 -350 130 -450",
            "M-270 50L90 -450",
        )
        return bowl(waist - 70, 450) + chance.choice(tails)

    stem = "M-220 -450V450"
    belly = f"C400 {waist - 60} 400 450 0 450Q-220 450 -300 290"
    forms = {
        "A": [
            "M-280 450L0 -450L280 450M-200 200H200" + serifs((-280, 450), (280, 450)),
            "M-280 450L-40 -450H40L280 450M-180 130H180" + serifs((-280, 450), (280, 450)),
        ],
        "2": [
            "M-280 -220C-280 -530 290 -530 290 -200C290 50 -290 130 -290 450H300" + tip
            for tip in ("", "v-150")
        ]
        + ["M-280 -220C-280 -530 290 -530 290 -220Q290 -100 150 30L-290 450H300"],
        "3": [
            f"M-270 -450H270L-50 {waist - 40}{belly}",
            f"M-270 -310V-450H270L-50 {waist - 40}{belly}",
            f"M-270 -290C-180 -520 260 -500 260 -240Q260 {waist} -60 {waist}{belly}",
        ],
        "4": [
            "M150 450V-450L-310 200H330" + serifs((150, 450)),
            "M150 450V-450H80L-310 150V230H330" + serifs((150, 450)),
        ],
        "5": [
            f"M260 -450H-230L-270 {waist}C-100 -200 300 -200 300 150C300 520 -200 520 -300 280",
            "M270 -450H-270V-90H30C390 -90 390 450 30 450H-50Q-240 450 -300 290",
        ],
        "6": [six()],
        "7": [
            f"{start}H300{leg}"
            for start in ("M-290 -450", "M-290 -290V-450")
            for leg in ("L-100 450", "C80 -150 -60 100 -60 450")
        ],
        "8": [bowl(-450, waist, 255) + bowl(waist, 450)],
        "9": [six()],
        "0": [bowl(-450, 450, 220)],
        "1": ["M0 -450V450", "M-170 -290L0 -450V450" + serifs((0, 450))],
        "J": [
            "M200 -450V200C200 530 -270 530 -270 200" + top
            for top in ("", "M50 -450H350", "M50 -450H350", "M-150 -450H200")
        ],
        "Q": [
            bowl(-450, 430, 270) + tail
            for tail in (
                "M20 180L340 490",
                "M-330 200C0 60 50 480 370 450",
                "M-60 230Q80 200 150 400T360 480",
                "M0 430Q60 580 300 550",
            )
        ],
        "K": [
            stem + arms + serifs((-220, -450), (-220, 450), (250, -450), (270, 450))
            for arms in ("M250 -450L-220 150M-40 -70L270 450", "M250 -450L-200 0L270 450")
        ],
        "V": ["M-280 -450L0 450L280 -450" + serifs((-280, -450), (280, -450))],
        "D": [stem + lobe(-450, 450, 300) + serifs((-220, -450), (-220, 450))],
        "R": [stem + lobe(-450, 30, 260) + "M20 30L290 450" + serifs((-220, -450), (-220, 450))],
        "B": [stem + lobe(-450, waist, 250) + lobe(waist, 450, 300) + serifs((-220, -450), (-220, 450))],
    }
    pen = (
        f'fill="none" stroke="#000" stroke-width="{chance.uniform(65, 185):.0f}" stroke-miterlimit="1.5" '
        f'stroke-linecap="{chance.choice(("square", "square", "round"))}"'
    )
    return {
        letter: f'<path {pen} transform="rotate({180 if letter == "9" else 0})" d="{chance.choice(paths)}"/>'
        for letter, paths in forms.items()
    }


def pips(chance: Chance) -> dict[str, str]:
    """One set of the four suits."""

    def some(least: int, most: int) -> int:
        return chance.randint(least, most)

    def mirrored(half: str) -> str:
        pen = 'stroke="#000" stroke-width="12"'
        return f'<path {pen} d="{half}"/><path {pen} transform="scale(-1 1)" d="{half}"/>'

    def stalk() -> str:
        return mirrored(f"M0 0H{some(12, 35)}Q{some(20, 60)} {some(330, 460)} {some(90, 230)} 500H0Z")

    def heart(sign: int, lobes: int) -> str:
        """A heart with its point at the foot, or for a sign of -1 at the top."""
        widest, cleft = lobes - some(220, 290), lobes - some(150, 300)
        return mirrored(
            f"M0 {-sign * cleft}C30 {-sign * (lobes + 70)} 450 {-sign * (lobes + 80)} 450 {-sign * widest}"
            f"C450 {sign * (some(170, 280) - widest)} {some(70, 240)} {sign * some(130, 290)} 0 {sign * 500}Z"
        )

    leaf, spread, drop, bend = some(195, 250), some(235, 280), some(50, 130), some(165, 255)
    leaves = ((0, leaf - 500), (-spread, drop), (spread, drop))
    return {
        "h": heart(1, 500),
        "s": heart(-1, some(260, 370)) + stalk(),
        "d": mirrored(f"M0 -500Q{bend * 0.8} {-bend} 400 0Q{bend * 0.8} {bend} 0 500Z"),
        "c": "".join(f'<circle cx="{x}" cy="{y}" r="{leaf}"/>' for x, y in leaves)
        + f'<circle cy="-20" r="{some(70, 140)}"/>{stalk()}',
    }


def pointed_spade(chance: Chance) -> str:
    """A spade with a long tip and low lobes, which is much like a club when it is small or soft."""
    some = chance.randint
    half, widest, foot = some(340, 450), some(60, 220), some(330, 430)
    side = (
        f"M0 -500C{some(40, 200)} {some(-300, -80)} {half} {widest - some(130, 280)} {half} {widest}"
        f"C{half} {foot} {some(60, 140)} {foot} {some(15, 45)} {some(150, 280)}"
        f"Q{some(30, 60)} {some(380, 470)} {some(70, 200)} 500H-5V-490Z"
    )
    return f'<path d="{side}"/><path transform="scale(-1 1)" d="{side}"/>'
