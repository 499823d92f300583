"""What stands beside the board before a game: the set-up, and the ways to open another game."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from upstairs import bots
from upstairs.art.miniatures import face_svg, tower_svg
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS
from upstairs.i18n import N_, _
from upstairs.session.note import Note
from upstairs.session.play.chooser import ChooserCommand, ChooseSetup, GameChooser, ShowSetup, StartGame
from upstairs.session.play.setup import HUMAN, SHORT_SIGHT, GameSetup
from upstairs.ui.toolkit.choosing import open_fold, rule_box, saved_date, saved_fold, tower_name
from upstairs.ui.toolkit.controls import PRIMARY, Attributes, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, note, row, select, submit

COACH = N_("Coach: a warning before a blunder")
REAL_DICE = N_("We roll real dice and enter them")
_RIVALS = {
    "runner": N_("Only heads for the roof. Good for a first game."),
    "club": N_("Also blocks you, and sets traps."),
    "expert": N_("Plans ahead, and is hard to beat."),
    "random": N_("Makes any legal move."),
    HUMAN: N_("You take turns at this screen."),
}
_WEAPONS = {
    "": (N_("Unarmed"), N_("The base game: guards are walls.")),
    SHORT_SIGHT: (N_("Armed, seeing one card"), N_("Still a race: about half of all games reach the roof.")),
    "on": (N_("Armed, seeing the whole row"), N_("A shoot-out: few games reach the roof.")),
}


def setup_panel(ui: Controls[ChooserCommand], chooser: GameChooser, message: Note | None) -> h.Node:
    if chooser.store.is_loading:
        return h.section(".up-start", data_key="loading")[h.h2[_("Loading…")]]
    kept = _("The game that you were playing stays under Earlier games.")
    start = h.div(".up-start-bar")[
        note(message),
        row(
            submit(_("Start the game"), PRIMARY),
            ui.button(_("Back to the game"), ShowSetup(False)) if chooser.viewer else None,
        ),
    ]
    choices = _choices(ui.on_form(ChooseSetup), chooser.setup, chooser.form)
    return h.section(".up-start", data_key="start")[
        h.h2[_("New game")],
        h.form(".up-form", ui.on_form(StartGame))[choices, start],
        aside(kept) if chooser.viewer and chooser.store.is_open else None,
        h.div[open_fold(ui, _("Open a game or tower")), saved_fold(ui, _("Earlier games"), chooser.saved)],
    ]


def _choices(changed: Attributes, setup: GameSetup, form: Mapping[str, str]) -> h.Node:
    def option(name: str, value: str, picture: str, title: str, line: h.Node = "") -> h.Node:
        radio = h.input(changed, type="radio", name=name, value=value, checked=form.get(name, "") == value)
        return h.label(".up-option")[radio, Markup(picture), h.span[h.strong[title], line and h.small[line]]]

    rivals = [
        option("seat1", kind, face_svg(None if kind == HUMAN else kind), _called(kind), _(line))
        for kind, line in _RIVALS.items()
    ]
    dates = {key: saved_date(file) for key, file in setup.drafts.items()}
    towers = [
        option("tower", key, tower_svg(layout.tower), tower_name(layout), dates.get(key))
        for key, layout in setup.towers.items()
    ]
    weapons = [option("armed", value, "", _(title), _(line)) for value, (title, line) in _WEAPONS.items()]
    guards = [(str(count), str(count)) for count in GUARD_COUNTS]
    more = [rule_box(flag, flag in form) for flag in FLAGS if flag not in ("armed", SHORT_SIGHT)]
    return (
        h.fieldset(".up-rivals")[h.legend[_("Your opponent")], rivals],
        h.fieldset(".up-towers")[h.legend[_("Tower")], towers],
        h.fieldset(".up-weapons")[h.legend[_("Guards")], weapons],
        h.div(".up-switches")[
            checkbox(_(COACH), "coach" in form, changed, "coach"),
            checkbox(_(REAL_DICE), "real_dice" in form, changed, "real_dice"),
        ],
        h.div[
            folded(
                _("Names, and more players"),
                [_seat(seat, form) for seat in range(max(PLAYER_COUNTS))],
                key="seats",
                opened=any(form.get(key) for key in ("name0", "name1", "seat2", "seat3")),
            ),
            folded(
                _("More rules"),
                checkbox(_("Shuffle the tower’s cards"), "shuffle" in form, name="shuffle"),
                h.label(".up-field")[_("Guards"), select(guards, form["guards"], name="guards")],
                more,
                key="rules",
                opened=any(key in form for key in ("shuffle", *FLAGS) if key != "armed"),
            ),
        ],
    )


def _called(kind: str) -> str:
    return _("A friend") if kind == HUMAN else _(bots.LABELS[kind])


def bot_label(name: str) -> str:
    return _("Computer: {bot}").format(bot=_(bots.LABELS[name]))


def _seat(seat: int, form: Mapping[str, str]) -> h.Node:
    kinds = [(HUMAN, _("Human")), *((name, bot_label(name)) for name in bots.NAMES)]
    if seat >= min(PLAYER_COUNTS):
        kinds.insert(0, ("", _("Nobody")))
    label, name_label = (
        text.format(number=seat + 1) for text in (_("Player {number}"), _("Name of player {number}"))
    )
    name, kind = form.get(f"name{seat}", ""), form.get(f"seat{seat}", "")
    return h.div(".up-seat")[
        h.span[_("Your opponent")]
        if seat == 1
        else select(kinds, kind, name=f"seat{seat}", aria_label=label),
        h.input(name=f"name{seat}", value=name, maxlength=24, placeholder=_("Name"), aria_label=name_label),
    ]
