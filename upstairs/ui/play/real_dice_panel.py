"""The faces that a roll of real dice is entered with."""

import htpy as h

from upstairs.engine.moves import Roll
from upstairs.i18n import _
from upstairs.session.commands import RollDice
from upstairs.session.play.real_dice import ClearFace, PickFace, RollEntry
from upstairs.ui.board.dice_view import die
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import row


def real_dice(
    ui: Controls[PickFace | ClearFace | RollDice], entry: RollEntry, again: Roll | None
) -> tuple[str, h.Node]:
    """The prompt, and the controls. `again` is a roll of this round that has been taken back."""
    done, coloured = len(entry.faces), entry.coloured
    kinds = ["d8" if coloured == 1 else "coloured"] * coloured + ["neutral"] * (len(entry.sides) - coloured)
    if done < coloured:
        prompt = _("Roll your own dice, and pick the face of coloured die {number}.").format(number=done + 1)
    else:
        prompt = _("Pick the face of neutral die {number}.").format(number=done - coloured + 1)
    picked = [die(face, kind) for face, kind in zip(entry.faces, kinds, strict=False)]
    to_come = [h.span(f".up-die.up-{kind}.up-blank") for kind in kinds[done:]]
    faces = [
        ui.button(die(face, kinds[done]), PickFace(face), "up-face", words=str(face), data_repeat=True)
        for face in range(1, entry.sides[done] + 1)
    ]
    label = _("Same roll: {dice}").format(dice=str(again).removeprefix("roll "))
    last = ui.button(label, RollDice(), PRIMARY) if again and not done else None
    last = last or ui.button(_("Take back"), ClearFace(), disabled=not done, data_repeat=True)
    return prompt, (
        h.div(".up-faces", data_key="faces")[faces],
        row(h.span(".up-picked")[picked, to_come], last, key="picked"),
    )
