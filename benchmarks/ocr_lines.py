"""Worn lines of type with their text, for training the second reader.

The words are wordfreq's, altered at random so that the network learns shapes and no one spelling.
None of the typefaces is among those that `benchmarks.ocr` reports on.
"""

import random
from functools import cache
from itertools import accumulate
from pathlib import Path

import cv2
import numpy as np
import wordfreq
from PIL import Image, ImageDraw, ImageFont

from corpus_forge.ocr import network
from corpus_forge.text.casing import capitalize, upper

WIDTH = 256
# From Debian's fonts-{cmu,crosextra-caladea,crosextra-carlito,dejavu,freefont-ttf,junicode,liberation,noto-core,
# oldstandard,paratype,roboto-slab,urw-base35,cardo}. A face is drawn as often as its group's number says.
FACES = {
    6: "C059-Roman.otf OldStandard-Regular.ttf cmunrm.ttf LiberationSerif-Regular.ttf",
    3: "DejaVuSerif.ttf FreeSerif.ttf P052-Roman.otf URWBookman-Light.otf PTF55F.ttf JunicodeTwoBeta-Regular.otf "
    "Cardo104s.ttf Caladea-Regular.ttf LiberationSans-Regular.ttf DejaVuSans.ttf C059-Italic.otf C059-Bold.otf "
    "OldStandard-Italic.ttf cmunti.ttf LiberationSerif-Italic.ttf",
    1: "OldStandard-Bold.ttf cmunbx.ttf cmunorm.ttf cmuntt.ttf cmunss.ttf cmunbi.ttf NimbusMonoPS-Regular.otf "
    "LiberationMono-Regular.ttf DejaVuSansMono.ttf LiberationSerif-Bold.ttf LiberationSans-Bold.ttf PTS55F.ttf "
    "LiberationSans-Italic.ttf DejaVuSerif-Bold.ttf DejaVuSerif-Italic.ttf DejaVuSans-Bold.ttf P052-Italic.otf "
    "P052-Bold.otf Carlito-Regular.ttf RobotoSlab-Regular.otf URWGothic-Book.otf JunicodeTwoBeta-Italic.otf "
    "PTF56F.ttf NotoSans-Regular.ttf NotoSerifDisplay-Regular.ttf URWBookman-Demi.otf",
}
ARABIC_FACES = ["NotoNaskhArabic-Regular.ttf", "NotoNaskhArabic-Bold.ttf", "DejaVuSans.ttf", "FreeSerif.ttf"]

# Lines are set at twice the size at which they are read.
_HEIGHT, _BASELINE, _X_HEIGHT = 2 * network.HEIGHT, 2 * network.BASELINE, 2 * network.X_HEIGHT
_READ_AS = str.maketrans("’‘–", "''—")
_LETTERS = "abcçdefgğhıijklmnoöprsştuüvyzâîû" * 3 + "qwxéèêôä"
_CIRCUMFLEXED = dict(zip("aiu", "âîû", strict=True))
_AFTER = [*",,,,,,,,.......::;;!??--", "...", *'”"»)))]’*', ").", "),", ".”"]
_NOISE = np.random.default_rng(0).standard_normal((400, 4000), np.float32)
_GRAINS = [(grain := cv2.GaussianBlur(_NOISE, (0, 0), size)) / grain.std() for size in (0.8, 1.5, 3, 12)]


@cache
def font_file(name):
    return next(Path("/usr/share/fonts").rglob(name))


@cache
def _font(name):
    return ImageFont.truetype(
        font_file(name), 200 * _X_HEIGHT / -ImageFont.truetype(font_file(name), 200).getbbox("x", anchor="ls")[1]
    )


@cache
def _glyph(face, letters, cut):
    """Ink, with the pen 20 pixels in, and the advance. Each `cut` but the first has accents of another size."""
    font = _font(face)
    advance = font.getlength(letters)
    image = Image.new("L", (int(advance) + 40, _HEIGHT))
    ImageDraw.Draw(image).text((20, _BASELINE), letters, 255, font, "ls")
    ink = np.array(image)
    accent = ink[: _BASELINE - _X_HEIGHT - 2]
    if cut and letters in "âîûüöği" and accent.any():
        shape = random.Random(f"{face}{cut}{letters}")
        down, across = (float(where.mean()) for where in np.nonzero(accent))
        wide, tall = shape.uniform(0.75, 1.25), shape.uniform(0.75, 1.2)
        move = across * (1 - wide) + shape.uniform(-1.5, 1.5), down * (1 - tall) + shape.uniform(-1.5, 2.5)
        accent[:] = cv2.warpAffine(accent, np.array([[wide, 0, move[0]], [0, tall, move[1]]]), accent.shape[::-1])
    return ink, advance


@cache
def _vocabulary(language):
    words = [word for word in wordfreq.top_n_list(language, 40_000) if word.isalpha()]
    words = [word for word in words if language != "tr" or set(word) <= set(_LETTERS)]
    return words, list(accumulate((rank + 10) ** -0.7 for rank in range(len(words))))


def _draw_word(language):
    words, weights = _vocabulary(language)
    return random.choices(words, cum_weights=weights)[0]


def _word():
    kind = random.random()
    if kind < 0.07:
        numbers = [str(random.randrange(10 ** random.randint(1, 4))) for _ in range(random.choice([1, 1, 1, 2, 3]))]
        word = random.choice("..,/-").join(numbers)
    elif kind < 0.1:
        return random.choice([*"————––--:;?!*%&§+=/", "II.", "IV", "XI", "III"])
    else:
        letters = (random.choice(_LETTERS) if random.random() < 0.06 else letter for letter in _draw_word("tr"))
        word = "".join(_CIRCUMFLEXED.get(letter, letter) if random.random() < 0.12 else letter for letter in letters)
        word = word[: random.randint(1, 3)] if random.random() < 0.08 else word
        word = capitalize(word) if random.random() < 0.3 else word
    if random.random() < 0.1:
        word += random.choice(["-i", "-ı", "-yi", "î", "î"] + [mark + _draw_word("tr")[-3:] for mark in "’’’'"])
    word = random.choice('((((““""«[‘') + word if random.random() < 0.07 else word
    word += random.choice(_AFTER) if random.random() < 0.27 else ""
    return word + random.choice("⁰¹²³⁴⁵⁶⁷⁸⁹") if random.random() < 0.012 else word


def _superscript(face, digit):
    ink, advance = _glyph(face, str("⁰¹²³⁴⁵⁶⁷⁸⁹".index(digit)), 0)
    return cv2.warpAffine(ink, np.array([[0.62, 0, 8], [0, 0.62, 4]]), ink.shape[::-1]), 0.62 * advance


def _set_line(width, capitals):
    face = random.choice([face for weight, faces in FACES.items() for face in faces.split() * weight])
    cut, shake, ligatures = random.choice([0, 0, 0, 1, 2, 3, 4]), random.choice([0, 0, 0.5, 0.9]), random.random() < 0.6
    spaced = random.random() < (0.2 if capitals else 0.025)
    tracking = random.uniform(5, 20) if spaced else random.gauss(0, 1.1)
    space = max(_glyph(face, " ", 0)[1] * 0.8, 13) * random.choice([1, 1.2, 1.4, 1.8, 2.6]) + 1.6 * max(tracking, 0)
    ink, text = np.zeros((_HEIGHT, width + 200), np.uint8), ""
    pen = random.uniform(4, 30 if random.random() < 0.95 else 200)
    end = width - (3 if random.random() < 0.9 else random.uniform(3, 250))
    while True:
        word = upper(_word()) if capitals else _word()
        word = "".join(letter for letter in word if letter.translate(_READ_AS) in network.ALPHABET)
        while word:
            letters = word[:2] if ligatures and word[:2] in ("fi", "fl", "ff") else word[0]
            glyph, advance = _superscript(face, letters) if letters in "⁰¹²³⁴⁵⁶⁷⁸⁹" else _glyph(face, letters, cut)
            if text[-1:] in tuple("TVYP") and letters in "aeou.,A" and not shake:
                pen -= random.uniform(0, 5)
            if pen + advance > end:
                return ink[:, 20 : 20 + width], text.strip().translate(_READ_AS)
            if shake:
                glyph = np.roll(glyph, round(random.gauss(0, shake)), axis=0)
            place = ink[:, int(pen) : int(pen) + glyph.shape[1]]
            np.maximum(place, glyph, out=place)
            pen += max(4, advance + tracking + random.gauss(0, shake))
            text, word = text + letters, word[len(letters) :]
        pen, text = pen + space * random.uniform(0.9, 1.15), text + " "


def _set_arabic(width):
    font = ImageFont.truetype(font_file(random.choice(ARABIC_FACES)), random.randint(36, 100))
    image = Image.new("L", (width, _HEIGHT))
    words = " ".join(_draw_word("fa") for _ in range(9))
    ImageDraw.Draw(image).text((0, _BASELINE + random.randint(-16, 4)), words, 255, font, "ls")
    return np.array(image)[:: random.choice([1, -1]), :: random.choice([1, -1])].copy()


def _noise(field, shape):
    top, left = random.randrange(field.shape[0] - shape[0]), random.randrange(field.shape[1] - shape[1])
    return field[top : top + shape[0], left : left + shape[1]]


def _soil(ink):
    """Specks, the marks of risen spaces, and what reaches in from the lines above and below."""
    height, width = ink.shape
    for _ in range(random.choice([0, 0, 0, 1, 2, 4, 10])):
        size = random.randint(1, 3), random.randint(1, 3)
        cv2.ellipse(ink, (random.randrange(width), random.randrange(height)), size, 0, 0, 360, 255, -1)
    if random.random() < 0.15:
        for across in random.choices(np.flatnonzero(~ink.any(axis=0)).tolist() or [0], k=2):
            top = random.randint(12, 40)
            cv2.line(
                ink,
                (across, top),
                (across, top + random.randint(5, 22)),
                random.randint(150, 255),
                random.randint(1, 2),
            )
    if random.random() < 0.2:
        reach = random.randint(2, 9)
        ink[:reach] |= np.roll(ink[_BASELINE + 12 - reach : _BASELINE + 12], random.randrange(width), axis=1)
        ink[-reach:] |= np.roll(ink[14 : 14 + reach], random.randrange(width), axis=1)


def _print(ink):
    """Too much or too little ink, unevenly."""
    ink = ink.astype(np.float32) / 255
    if random.random() < 0.3:
        return ink
    ink = cv2.GaussianBlur(ink, (0, 0), random.uniform(0.7, 1.7))
    ink *= 1 + random.uniform(0, 0.22) * _noise(random.choice(_GRAINS[:3]), ink.shape)
    level = random.uniform(0.22, 0.58) + random.uniform(0, 0.07) * _noise(_GRAINS[3], ink.shape)
    return np.clip((ink - np.maximum(level, 0.14)) * random.uniform(4, 10) + 0.5, 0, 1)


def _scan(ink):
    """Blur, a resolution, noise, and then either one bit a pixel or JPEG."""
    scale = random.choice([random.uniform(0.34, 0.55), random.uniform(0.5, 1)])
    ink = cv2.GaussianBlur(ink, (0, 0), random.choice([random.uniform(0.5, 1.4), random.uniform(0.7, 2.9)]))
    ink = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    ink = ink / max(ink.max(), 0.2) + random.choice([0.01, 0.03, 0.06, 0.11]) * _noise(_NOISE, ink.shape)
    if random.random() < 0.3:
        return (ink > random.uniform(0.3, 0.52)).astype(np.float32)
    if random.random() < 0.5:
        grey = np.clip(220 - 180 * ink, 0, 255).astype(np.uint8)
        coded = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, random.randint(20, 80)])[1]
        ink = (220 - cv2.imdecode(coded, 0).astype(np.float32)) / 180
    return np.clip(ink * random.uniform(0.85, 1.35) - random.uniform(0, 0.08), 0, 1)


def sample():
    """Ink from 0 to 1, its text, and its place in `network.SCRIPTS`."""
    script = random.choices(range(3), [95, 3, 2])[0]
    capitals = random.random() < 0.1
    tall = (
        random.uniform(0.66, 1.1)
        if capitals
        else random.choice([random.gauss(1, 0.04)] * 5 + [random.uniform(0.72, 1.3)])
    )
    wide = tall * random.uniform(0.84, 1.14)
    width = int(2 * WIDTH / wide)
    ink, text = (_set_arabic(width), "") if script == 2 else _set_line(width, capitals)
    if script == 1:
        ink = np.roll(ink[::-1, ::-1], 4, axis=0)
    ink = np.ascontiguousarray(ink)
    _soil(ink)
    slant, slope = random.gauss(0, 0.025), random.gauss(0, 0.003)
    drop = _BASELINE * (1 - tall) + random.gauss(0, 1.2) - slope * width / 2
    warp = np.array([[wide, slant, -slant * _BASELINE], [slope, tall, drop]])
    ink = _scan(_print(cv2.warpAffine(ink, warp, (2 * WIDTH, _HEIGHT))))
    method = cv2.INTER_AREA if len(ink) > network.HEIGHT else cv2.INTER_CUBIC
    return np.clip(cv2.resize(ink, (WIDTH, network.HEIGHT), interpolation=method), 0, 1), text, script
