"""What the chapter on playing well shows. Users hold copies of it, so these names stay."""

from upstairs.ui.learn.matches import Matches

__all__ = ["Matches"]
