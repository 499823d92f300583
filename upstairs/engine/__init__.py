"""The rules of the game and its file formats. Nothing here knows a widget."""
