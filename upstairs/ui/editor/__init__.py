"""The editor. `edits` and `strokes` change layouts, `bench` reads gestures, and `widget` shows it all."""

from upstairs.ui.editor.widget import Editor

__all__ = ["Editor"]
