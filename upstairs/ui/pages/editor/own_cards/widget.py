"""What the editor shows in place of its usual parts while cards are being copied."""

from collections.abc import Callable

import traitlets
from ipywidgets import Box, Widget

from upstairs.engine.cards import Card
from upstairs.ui.pages.editor.own_cards import view
from upstairs.ui.pages.editor.own_cards.session import CardCopy
from upstairs.ui.toolkit.panel import Panel, StaticPanel
from upstairs.ui.toolkit.scripted import script

_SCRIPTS = ("perspective", "photo_file", "corners", "photo")


class PhotoPanel(StaticPanel):
    """The photo and its controls. Python tells the script which card is in hand, and never hears from it."""

    _esm = script(*(f"pages/editor/own_cards/{name}.js" for name in _SCRIPTS))
    cards = traitlets.Dict().tag(sync=True)
    """The nine `names`, that of the card `inHand` unless all are done, and whether that card `isBlank`."""
    texts = traitlets.Dict().tag(sync=True)
    limits = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(view.photo_controls())
        self.texts = view.photo_texts()
        self.limits = {"bytes": view.MAX_MEGABYTES * 10**6, "pixels": view.MAX_MEGAPIXELS * 10**6}

    def forget(self) -> None:
        self.send({"forget": True})


class CardCopier(Box):  # type: ignore[misc]
    """The `board` and the `keys` are the editor's own."""

    def __init__(
        self, copy: CardCopy, handle: Callable[[view.StepCommand], None], board: Widget, keys: Widget
    ) -> None:
        self._copy = copy
        self._heading, self.photo, self.steps = Panel(handle), PhotoPanel(), Panel(handle)
        super().__init__([self._heading, self.photo, board, self.steps, keys])
        self.add_class("up-copier")

    def refresh(self) -> None:
        copy, draft = self._copy, self._copy.draft
        names, in_hand = draft.layout.tower.names, draft.name if copy.slot else None
        self.photo.cards = {"names": names, "inHand": in_hand, "isBlank": draft.card == Card()}
        self._heading.show(lambda ui: view.heading(ui, copy))
        self.steps.show(lambda ui: view.steps(ui, copy))
