"""The parts that the set-up for one screen and that for friends have in common."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from upstairs import bots
from upstairs.art.miniatures import tower_svg
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS
from upstairs.i18n import N_, _
from upstairs.session.note import Note
from upstairs.session.play.setup import HUMAN, SHORT_SIGHT, GameSetup, ShowSetup
from upstairs.ui.toolkit.choosing import rule_box, saved_date, tower_name
from upstairs.ui.toolkit.controls import PRIMARY, Attributes, Controls
from upstairs.ui.toolkit.elements import checkbox, folded, note, row, select, submit

_WEAPONS = {
    "": (N_("Unarmed"), N_("The base game: guards are walls.")),
    SHORT_SIGHT: (N_("Armed, seeing one card"), N_("Still a race: about half of all games reach the roof.")),
    "on": (N_("Armed, seeing the whole row"), N_("A shoot-out: few games reach the roof.")),
}


def option(
    changed: Attributes,
    form: Mapping[str, str],
    name: str,
    value: str,
    picture: str,
    title: str,
    line: h.Node = "",
) -> h.Node:
    radio = h.input(changed, type="radio", name=name, value=value, checked=form.get(name, "") == value)
    return h.label(".up-option")[radio, Markup(picture), h.span[h.strong[title], line and h.small[line]]]


def tower_and_guards(changed: Attributes, setup: GameSetup, form: Mapping[str, str]) -> h.Node:
    dates = {key: saved_date(file) for key, file in setup.drafts.items()}
    towers = [
        option(changed, form, "tower", key, tower_svg(layout.tower), tower_name(layout), dates.get(key))
        for key, layout in setup.towers.items()
    ]
    weapons = [option(changed, form, "armed", value, "", *map(_, words)) for value, words in _WEAPONS.items()]
    return (
        h.fieldset(".up-towers")[h.legend[_("Tower")], towers],
        h.fieldset(".up-weapons")[h.legend[_("Guards")], weapons],
    )


def more_rules(changed: Attributes, form: Mapping[str, str]) -> h.Node:
    guards = [(str(count), str(count)) for count in GUARD_COUNTS]
    return folded(
        _("More rules"),
        checkbox(_("Shuffle the tower’s cards"), "shuffle" in form, changed, "shuffle"),
        h.label(".up-field")[_("Guards"), select(guards, form["guards"], changed, name="guards")],
        [rule_box(flag, flag in form, changed) for flag in FLAGS if flag not in ("armed", SHORT_SIGHT)],
        key="rules",
        opened=any(key in form for key in ("shuffle", *FLAGS) if key != "armed"),
    )


def seat_list(seat: int, form: Mapping[str, str], human: str, changed: Attributes) -> h.Node:
    kinds = [(HUMAN, human), *((name, bot_label(name)) for name in bots.NAMES)]
    if seat >= min(PLAYER_COUNTS):
        kinds.insert(0, ("", _("Nobody")))
    label = _("Player {number}").format(number=seat + 1)
    return select(kinds, form.get(f"seat{seat}", ""), changed, name=f"seat{seat}", aria_label=label)


def name_box(key: str, name: str, label: str, changed: Attributes | None = None, hint: str = "") -> h.Node:
    return h.input(
        changed or {}, name=key, value=name, maxlength=24, placeholder=hint or label, aria_label=label
    )


def bot_label(name: str) -> str:
    return _("Computer: {bot}").format(bot=bots.label(name))


def start_bar(ui: Controls[ShowSetup], setup: GameSetup, label: str, message: Note | None) -> h.Node:
    back = ui.button(_("Back to the game"), ShowSetup(False)) if setup.has_game else None
    return h.div(".up-start-bar")[note(message), row(submit(label, PRIMARY), back)]
