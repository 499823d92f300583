"""What stands beside the board before a game: the set-up, and the ways to open another game."""

from collections.abc import Mapping

import htpy as h

from upstairs import bots
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS
from upstairs.i18n import _
from upstairs.session.note import Note
from upstairs.session.opening import OWN_TOWER
from upstairs.session.play.chooser import (
    ChooserCommand,
    ChooseSetup,
    GameChooser,
    QuickStart,
    ShowSetup,
    StartGame,
)
from upstairs.session.play.setup import HUMAN, QUICK_START, GameSetup
from upstairs.ui.toolkit.choosing import open_fold, rule_box, saved_fold, tower_list
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, note, row, select, submit

_VARIANTS = ("easy", "armed")


def bot_label(name: str) -> str:
    return _("Computer: {bot}").format(bot=_(bots.LABELS[name]))


def setup_panel(ui: Controls[ChooserCommand], chooser: GameChooser, message: Note | None) -> h.Node:
    if chooser.store.is_loading:
        return h.section(".up-start", data_key="loading")[h.h2[_("Loading…")]]
    setup, kept = chooser.setup, _("The game that you were playing stays under Earlier games.")
    return h.section(".up-start", data_key="start")[
        h.h2[_("Play Upstairs")],
        h.p[_("Race a computer to the roof of the Headquarters, or set up a game of your own.")],
        row(
            ui.button(_("Quick start"), QuickStart(is_first=chooser.is_first_game), PRIMARY),
            ui.button(_("Back to the game"), ShowSetup(False)) if chooser.viewer else None,
        ),
        aside(kept) if chooser.viewer and chooser.store.is_open else None,
        note(message),
        folded(
            _("Set up a game"),
            _form(ui, setup, coached="coach" in setup.choices or chooser.is_first_game),
            key=f"setup{hash(setup.towers.get(OWN_TOWER))}",
            opened=setup.choices != QUICK_START,
        ),
        open_fold(ui, _("Open a game or tower")),
        saved_fold(ui, _("Earlier games"), chooser.saved),
    ]


def _form(ui: Controls[ChooserCommand], setup: GameSetup, coached: bool) -> h.Node:
    choices, guards = setup.choices, [(str(count), str(count)) for count in GUARD_COUNTS]
    about_bots = _(
        "The runner only heads for the roof. The club player also blocks and traps, "
        "and the expert plans ahead."
    )
    seats = [_seat(seat, choices) for seat in range(max(PLAYER_COUNTS))]
    rules = {flag: rule_box(flag, flag in choices) for flag in FLAGS}
    return h.form(".up-form", ui.on_form(StartGame))[
        h.fieldset[h.legend[_("Players")], seats, h.small[about_bots]],
        checkbox(_("Coach: hints, and a warning before a blunder"), coached, name="coach"),
        tower_list(setup.towers, choices["tower"], ui.on_form(ChooseSetup)),
        checkbox(_("Shuffle its cards"), "shuffle" in choices, name="shuffle"),
        h.label(".up-field")[_("Guards"), select(guards, choices["guards"], name="guards")],
        h.fieldset[h.legend[_("Variants")], [rules[flag] for flag in _VARIANTS]],
        folded(_("House rules"), [rules[flag] for flag in FLAGS if flag not in _VARIANTS], key="house"),
        submit(_("Start this game"), PRIMARY),
    ]


def _seat(seat: int, choices: Mapping[str, str]) -> h.Node:
    kinds = [(HUMAN, _("Human")), *((name, bot_label(name)) for name in bots.NAMES)]
    if seat >= min(PLAYER_COUNTS):
        kinds.insert(0, ("", _("Nobody")))
    label, name_label = (
        text.format(number=seat + 1) for text in (_("Player {number}"), _("Name of player {number}"))
    )
    name = choices.get(f"name{seat}", "")
    return h.div(".up-seat")[
        select(kinds, choices.get(f"seat{seat}", ""), name=f"seat{seat}", aria_label=label),
        h.input(name=f"name{seat}", value=name, maxlength=24, placeholder=_("Name"), aria_label=name_label),
    ]
