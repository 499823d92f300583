"""One drawing of the tower, as plain shapes that a canvas or an SVG file paints. It knows no rules."""
