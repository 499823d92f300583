"""Clear errors for the keywords that people get wrong when they make one of our widgets."""

from typing import Any

import traitlets

from upstairs.engine.files import suggest
from upstairs.engine.layout import Layout
from upstairs.i18n import _


class ChecksKeywords(traitlets.HasTraits):
    """Refuses an unknown keyword, which ipywidgets would ignore, and a tower that is given as `layout`.

    List it before the widget's other base classes.
    """

    def __init__(self, *arguments: Any, **traits: Any) -> None:
        for name in traits:
            if not self.has_trait(name):
                message = _("{widget} takes no argument named {name}.")
                known = [trait for trait in self.trait_names() if not trait.startswith("_")]
                raise TypeError(suggest(message.format(widget=type(self).__name__, name=name), name, known))
        super().__init__(*arguments, **traits)

    def __setattr__(self, name: str, value: object) -> None:
        if name == "layout" and isinstance(value, Layout | str):
            message = _(
                "A widget’s layout sets its size and margins, and takes no tower. "
                "Give the tower as in TowerEditor(tower=…), Play(tower), Board(tower) or Task(layout=…)."
            )
            raise TypeError(message)
        super().__setattr__(name, value)
