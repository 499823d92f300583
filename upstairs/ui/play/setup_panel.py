"""What stands beside the board before a game: the set-up, and the ways to open another game."""

from collections.abc import Mapping

import htpy as h

from upstairs import bots
from upstairs.art.miniatures import face_svg
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.i18n import N_, _
from upstairs.session.play.chooser import StartGame
from upstairs.session.play.session import PlayCommand, PlaySession
from upstairs.session.play.setup import HUMAN, ChooseSetup, GameSetup, ShowFriendsSetup, ShowSetup
from upstairs.ui.play.friends_setup import friends_setup
from upstairs.ui.play.setup_fields import more_rules, name_box, option, seat_list, start_bar, tower_and_guards
from upstairs.ui.toolkit.choosing import open_fold, saved_fold
from upstairs.ui.toolkit.controls import Attributes, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded
from upstairs.ui.toolkit.icons import icon

COACH = N_("Coach: a warning before a blunder")
REAL_DICE = N_("We roll real dice and enter them")
_RIVALS = {
    "runner": N_("Only heads for the roof. Good for a first game."),
    "club": N_("Also blocks you, and sets traps."),
    "expert": N_("Plans ahead, and is hard to beat."),
    "random": N_("Makes any legal move."),
    HUMAN: N_("You take turns at this screen."),
}


def setup_panel(ui: Controls[PlayCommand], session: PlaySession) -> h.Node:
    setup, store, saved = session.setup, session.store, session.chooser.games.files
    if store.is_loading:
        return h.section(".up-start", data_key="loading")[h.h2[_("Loading…")]]
    kept, friends = _("The game that you were playing stays under Earlier games."), _("Play with friends")
    if setup.friends_form:
        heading, other = friends, ui.button(_("At this screen"), ShowSetup(True))
        form = friends_setup(ui, session)
    else:
        heading, other = (
            _("New game"),
            ui.button([icon("friends"), friends], ShowFriendsSetup(), words=friends),
        )
        form = h.form(".up-form", ui.on_form(StartGame))[
            _choices(ui.on_form(ChooseSetup), setup, setup.form),
            start_bar(ui, setup, _("Start the game"), session.message),
        ]
    return h.section(".up-start", data_key="start")[
        # Without a page, nothing would keep the key to a seat.
        h.div(".up-whose")[h.h2(aria_live="polite")[heading], other if store.is_open else None],
        form,
        aside(kept) if setup.has_game and store.is_open else None,
        h.div[open_fold(ui, _("Open a game or tower")), saved_fold(ui, _("Earlier games"), saved)],
    ]


def _choices(changed: Attributes, setup: GameSetup, form: Mapping[str, str]) -> h.Node:
    rivals = [
        option(
            changed, form, "seat1", kind, face_svg(None if kind == HUMAN else kind), _called(kind), _(line)
        )
        for kind, line in _RIVALS.items()
    ]
    return (
        h.fieldset(".up-rivals")[h.legend[_("Your opponent")], rivals],
        tower_and_guards(changed, setup, form),
        h.div(".up-switches")[
            checkbox(_(COACH), "coach" in form, changed, "coach"),
            checkbox(_(REAL_DICE), "real_dice" in form, changed, "real_dice"),
        ],
        h.div[
            folded(
                _("Names, and more players"),
                [_seat(changed, seat, form) for seat in range(max(PLAYER_COUNTS))],
                key="seats",
                opened=any(form.get(key) for key in ("name0", "name1", "seat2", "seat3")),
            ),
            more_rules(changed, form),
        ],
    )


def _called(kind: str) -> str:
    return _("A friend") if kind == HUMAN else bots.label(kind)


def _seat(changed: Attributes, seat: int, form: Mapping[str, str]) -> h.Node:
    label = _("Name of player {number}").format(number=seat + 1)
    return h.div(".up-seat")[
        h.span[_("Your opponent")] if seat == 1 else seat_list(seat, form, _("Human"), changed),
        name_box(f"name{seat}", form.get(f"name{seat}", ""), label, changed, hint=_("Name")),
    ]
