"""The board in a still form. It is a PNG, since notebook viewers strip SVG from HTML."""

import base64
import io

import htpy as h

from upstairs.art.building import backdrop
from upstairs.art.scene import Scene, scene_shapes
from upstairs.art.shapes import Text
from upstairs.engine.files import quoted
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _
from upstairs.ui.board import scene_text

_COLOURS = 96


def still_board(scene: Scene, words: h.Node = None) -> h.Node:
    """Some words, and below them the picture."""
    return words, h.p[still_picture(scene)]


def described(scene: Scene) -> str:
    return scene_text.position(scene, names([Seat()] * 4))


def still_picture(scene: Scene) -> h.Node:
    from PIL import Image

    from upstairs.art import raster, typeface

    window, frame = scene.window, scene.window.frame
    building = list(backdrop(scene.tower, window))
    png = raster.document(frame, (frame, building), (window.inside, scene_shapes(scene)))
    # A palette takes a third of the bytes, and a notebook holds many pictures.
    small = Image.open(io.BytesIO(png)).quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    small.save(file := io.BytesIO(), "PNG", optimize=True)
    source = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    picture = h.img(src=source, alt=described(scene), width=round(frame.width))
    texts = dict.fromkeys(shape.text for shape in building if isinstance(shape, Text))
    if not (left_out := [quoted(text) for text in texts if typeface.missing_letters(text)]):
        return picture
    caption = _("Card names that this picture cannot show: {names}.").format(names=", ".join(left_out))
    return picture, h.br, h.small[caption]
