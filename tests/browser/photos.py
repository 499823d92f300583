"""Photos of our own printed cards, and a measure of how well one of them has been straightened."""

import io
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import ExifTags, Image

from tests.art.test_export import cut_out, sheets_of
from upstairs.art.export import cards_pdf

SIZE = (3000, 4000)
_TABLE = (3000, 3000)
_TABLE_IN_THE_PHOTO = [(0.2, 0.2), (0.86, 0.24), (1.05, 0.82), (-0.08, 0.76)]
"""The table's corners, as fractions of the photo. It is seen so flatly that its far cards look square."""
_ON_ITS_SIDE = 6
_FIELD = 24


class PhotographedCard(NamedTuple):
    printed: Image.Image
    corners: list[tuple[float, float]]
    """Clockwise from the card's own top left, as fractions of the upright photo."""


def _homography(sources, targets):
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.append(np.linalg.solve(rows, np.ravel(targets)), 1).reshape(3, 3)


def _box(left, top, width, height):
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def photograph(layout, quarter_turns):
    """A grainy JPEG of the nine cards, taken at an angle and stored on its side, and the cards in it.

    `quarter_turns` says for each card how it lies on the table, counted anticlockwise.
    """
    printed = [card for sheet in sheets_of(cards_pdf(layout, "a4")) for card in cut_out(sheet)]
    table, cards = Image.new("RGB", _TABLE, "sienna"), []
    to_photo = _homography(_box(0, 0, *_TABLE), _TABLE_IN_THE_PHOTO)
    for index, (card, turns) in enumerate(zip(printed[:9], quarter_turns, strict=True)):
        laid = card.rotate(90 * turns, expand=True)
        left, top = 560 + 940 * (index % 3) - laid.width // 2, 550 + 950 * (index // 3) - laid.height // 2
        table.paste(laid, (left, top))
        corners = [to_photo @ (*corner, 1) for corner in _box(left, top, *laid.size)]
        cards.append(PhotographedCard(card, [(x / w, y / w) for x, y, w in np.roll(corners, turns, axis=0)]))
    half = (SIZE[0] // 2, SIZE[1] // 2)
    from_photo = _homography(np.multiply(_TABLE_IN_THE_PHOTO, half), _box(0, 0, *_TABLE))
    seen = table.transform(half, Image.PERSPECTIVE, from_photo.flat[:8], Image.BILINEAR, fillcolor="grey")
    pixels = np.asarray(seen.rotate(90, expand=True).resize(SIZE[::-1], Image.NEAREST))
    grain = np.random.default_rng(1).integers(0, 32, (100, *pixels.shape[1:]), np.uint8)
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = _ON_ITS_SIDE
    Image.fromarray(pixels ^ np.resize(grain, pixels.shape)).save(file, "JPEG", quality=100, exif=exif)
    return file.getvalue(), cards


def worst_offset(shown, printed):
    """How far from its place in the grid the worst field of a printed card is shown, measured in fields.

    Each field, with a little of what lies round it, is slid over the picture to where it matches best.
    """
    reach, rim = _FIELD // 2, _FIELD // 6
    shown, printed = (
        np.asarray(picture.convert("L").resize((4 * _FIELD, 6 * _FIELD), Image.LANCZOS), float)
        for picture in (shown, printed)
    )
    shown, offsets = np.pad(shown, reach, "edge"), []
    for top, left in ((floor * _FIELD, column * _FIELD) for floor in range(6) for column in range(4)):
        y, x = max(top - rim, 2), max(left - rim, 2)  # The outermost pixels may show the table.
        field = printed[:-2, :-2][y : top + _FIELD + rim, x : left + _FIELD + rim]
        around = shown[y : y + field.shape[0] + 2 * reach, x : x + field.shape[1] + 2 * reach]
        misfit = (sliding_window_view(around, field.shape) - field).var(axis=(2, 3))
        down, across = np.unravel_index(misfit.argmin(), misfit.shape)
        offsets.append(np.hypot(down - reach, across - reach) / _FIELD)
    return max(offsets)
