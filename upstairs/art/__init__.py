"""One drawing of the tower, as plain shapes that are painted onto a canvas, or as SVG, PNG or PDF."""
