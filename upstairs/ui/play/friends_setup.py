"""The set-up for friends on several devices: a code to join by, and the form for a new room."""

from collections.abc import Mapping

import htpy as h

from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.i18n import _
from upstairs.rooms.room import KEPT_DAYS
from upstairs.session import server
from upstairs.session.play.chooser import EnterCode, OpenRoom, StartByLink
from upstairs.session.play.session import PlayCommand, PlaySession
from upstairs.session.play.setup import ChooseSetup
from upstairs.ui.play.setup_fields import more_rules, name_box, seat_list, start_bar, tower_and_guards
from upstairs.ui.toolkit.controls import Attributes, Controls
from upstairs.ui.toolkit.elements import aside, folded, note, row, submit


def friends_setup(ui: Controls[PlayCommand], session: PlaySession) -> h.Node:
    setup, message = session.setup, session.message
    form, changed, label = setup.form, ui.on_form(ChooseSetup), _("Invited? Type the room’s code")
    code = h.input(
        name="code",
        placeholder=label,
        aria_label=label,
        autocomplete="off",
        autocapitalize="characters",
        spellcheck="false",
        maxlength=2000,
    )
    by_link = _(
        "Each of you then moves in their own Upstairs, and sends the next player a link after each turn."
    )
    is_about_code = message is not None and session.has_tried_code
    return (
        h.form(".up-open", ui.on_value(EnterCode), data_key="code")[code, submit(_("Join"))],
        note(message if is_about_code else None),
        h.form(".up-form", ui.on_form(OpenRoom), data_key="friends")[
            h.fieldset(".up-friends")[h.legend[_("Players")], _seats(changed, form)],
            tower_and_guards(changed, setup, form),
            h.div[
                more_rules(changed, form),
                folded(
                    _("No server in common?"),
                    h.p[by_link],
                    row(ui.button(_("Play by link"), StartByLink())),
                    key="by-link",
                ),
            ],
            aside(room_lifetime()),
            start_bar(ui, setup, _("Open a room"), None if is_about_code else message),
        ],
    )


def room_lifetime() -> str:
    if server.on_binder():
        return _("On Binder a room ends with this launch, so finish the game in one sitting.")
    return _("A room that nobody opens for {days} days is deleted.").format(days=KEPT_DAYS)


def _seats(changed: Attributes, form: Mapping[str, str]) -> h.Node:
    others = range(1, max(PLAYER_COUNTS))
    return (
        name_box("name0", form.get("name0", ""), _("Your name"), changed),
        [seat_list(seat, form, _("A friend"), changed) for seat in others],
    )
