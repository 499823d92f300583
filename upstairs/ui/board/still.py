"""The board in a still form. It is a PNG, since notebook viewers strip SVG from HTML."""

import base64
import io

import htpy as h

from upstairs.art.building import backdrop
from upstairs.art.scene import Scene, scene_shapes
from upstairs.engine.seats import Seat, names
from upstairs.ui.board import scene_text

_COLOURS = 96


def still_board(scene: Scene, words: h.Node = None) -> h.Node:
    """Some words, and below them the picture."""
    return words, h.p[still_picture(scene)]


def described(scene: Scene) -> str:
    return scene_text.position(scene, names([Seat()] * 4))


def still_picture(scene: Scene) -> h.Node:
    from PIL import Image

    from upstairs.art import raster

    window, frame = scene.window, scene.window.frame
    png = raster.document(frame, (frame, backdrop(scene.tower, window)), (window.inside, scene_shapes(scene)))
    # A palette takes a third of the bytes, and a notebook holds many pictures.
    small = Image.open(io.BytesIO(png)).quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    small.save(file := io.BytesIO(), "PNG", optimize=True)
    source = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return h.img(src=source, alt=described(scene), width=round(frame.width))
