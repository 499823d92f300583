"""The panel before a game: the set-up for one screen or for friends, and the ways to open another game."""

from collections.abc import Mapping

import htpy as h

from upstairs import bots, hosting
from upstairs.art.pictures import face_svg
from upstairs.engine import wording
from upstairs.engine.game import Game
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS, flags_on
from upstairs.i18n import N_, _, isolated, shown_name
from upstairs.storage.rooms.room import lifetime
from upstairs.storage.saved_files import SavedFile
from upstairs.ui.pages.play.chooser import EnterCode, OpenRoom, StartByLink, StartGame
from upstairs.ui.pages.play.room.keys import holds_only_key
from upstairs.ui.pages.play.session import PlayCommand, PlaySession
from upstairs.ui.pages.play.setup.session import (
    HUMAN,
    SHORT_SIGHT,
    ChooseSetup,
    GameSetup,
    SetupCommand,
    ShowFriendsSetup,
    ShowSetup,
)
from upstairs.ui.toolkit.choosing import open_fold, option, rule_box, saved_fold
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import PRIMARY, Attributes, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, icon, note, row, select, submit
from upstairs.ui.toolkit.towers.view import laying_panel, tower_choice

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
    setup, store = session.setup, session.store
    if store.is_loading:
        return h.section(".up-start", data_key="loading")[h.h2[_("Loading…")]]
    if setup.towers.laying:
        return laying_panel(ui, setup.towers, setup.towers.laying)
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
            _choices(ui, setup),
            start_bar(ui, setup, _("Start the game"), session.message),
        ]
    return h.section(".up-start", data_key="start")[
        # Rooms are offered only with a page, because the key to a seat is kept in the browser's store.
        h.div(".up-whose")[h.h2(aria_live="polite")[heading], other if store.is_open else None],
        form,
        aside(kept) if setup.has_game and store.is_open else None,
        h.div[open_fold(ui, _("Open a game or tower")), _earlier_games(ui, session)],
    ]


def _earlier_games(ui: Controls[PlayCommand], session: PlaySession) -> h.Node:
    files = session.games.files.all()

    def loss(file: SavedFile) -> h.Node:
        text = _("If you have a seat in this room, you lose it, and can only watch.")
        return aside(text) if holds_only_key(file, files) else None

    return saved_fold(ui, _("Earlier games"), session.games.files, loss=loss)


def _choices(ui: Controls[SetupCommand], setup: GameSetup) -> h.Node:
    form, changed = setup.form, ui.on_form(ChooseSetup)
    faces = {kind: face_svg(None if kind == HUMAN else kind) for kind in _RIVALS}
    rivals = [
        option(changed, "seat1", kind, form.get("seat1", ""), faces[kind], _called(kind), _(line))
        for kind, line in _RIVALS.items()
    ]
    return (
        h.fieldset(".up-rivals")[h.legend[_("Your opponent")], rivals],
        _tower_and_guards(ui, setup),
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


_WEAPONS = {
    "": (N_("Unarmed"), N_("The base game: guards are walls.")),
    SHORT_SIGHT: (N_("Armed, seeing one card"), N_("Still a race: about half of all games reach the roof.")),
    "on": (N_("Armed, seeing the whole row"), N_("A shoot-out: few games reach the roof.")),
}


def _tower_and_guards(ui: Controls[SetupCommand], setup: GameSetup) -> h.Node:
    changed, armed = ui.on_form(ChooseSetup), setup.form.get("armed", "")
    weapons = [
        option(changed, "armed", value, armed, "", _(title), _(line))
        for value, (title, line) in _WEAPONS.items()
    ]
    return (
        tower_choice(ui, setup.towers, setup.form["tower"]),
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
            _tower_and_guards(ui, setup),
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


def tower_and_rules(game: Game) -> str:
    rules = [_(wording.RULE_NAMES[flag]) for flag in flags_on(game.rules)] or [_("Base rules")]
    return " · ".join(filter(None, [isolated(shown_name(game.layout.name)), *rules]))


def room_lifetime() -> str:
    if hosting.on_binder():
        return _("On Binder a room ends with this launch, so finish the game in one sitting.")
    return lifetime()


def _seats(changed: Attributes, form: Mapping[str, str]) -> h.Node:
    others = range(1, max(PLAYER_COUNTS))
    return (
        name_box("name0", form.get("name0", ""), _("Your name"), changed),
        [seat_list(seat, form, _("A friend"), changed) for seat in others],
    )
