"""The panel beside the board during a game: whose turn it is, what they can do, and the menu."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import htpy as h

from upstairs.engine import links, turns, wording
from upstairs.engine.events import Ended, GuardsStay, Played, Trapped
from upstairs.engine.game import Game
from upstairs.engine.moves import Roll
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.seats import COLOURS, names
from upstairs.engine.turns import Ply
from upstairs.i18n import _, ngettext
from upstairs.ui.board import dice_view
from upstairs.ui.board.camera import zoom_button
from upstairs.ui.board.dice_view import die
from upstairs.ui.board.view import move_number
from upstairs.ui.pages.play.by_link import ByLink
from upstairs.ui.pages.play.chooser import EndByLink, GoOnByLink, PlayOnFrom, Rematch
from upstairs.ui.pages.play.coach.session import PlayBest
from upstairs.ui.pages.play.coach.view import notes
from upstairs.ui.pages.play.players_and_moves import move_list, race
from upstairs.ui.pages.play.review.session import ShowReview
from upstairs.ui.pages.play.room.notes import room_note
from upstairs.ui.pages.play.room.session import InRoom, ShowRoom
from upstairs.ui.pages.play.seating import OneScreen, human_seats
from upstairs.ui.pages.play.session import (
    DownloadGame,
    PageCommand,
    PlayCommand,
    PlaySession,
    SetSounds,
    ShowLink,
)
from upstairs.ui.pages.play.setup.session import ShowFriendsSetup, ShowSetup
from upstairs.ui.pages.play.setup.view import COACH, REAL_DICE, tower_and_rules
from upstairs.ui.pages.play.viewer import (
    ClearFace,
    ComputerStep,
    GameViewer,
    PickFace,
    RollEntry,
    SetAutoPlay,
    SetCoach,
    SetRealDice,
)
from upstairs.ui.toolkit.choosing import menu_entry, share_box, upload
from upstairs.ui.toolkit.commands import Hint, Note, Redo, RollDice, Undo
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, badge, checkbox, folded, icon, menu, row
from upstairs.ui.toolkit.opening import OpenFile


def game_menu(ui: Controls[PageCommand], session: PlaySession, viewer: GameViewer) -> h.Node:
    room, allows_help = session.chooser.room, viewer.shared.allows_help
    runs_by_link = isinstance(viewer.seating, ByLink) and not viewer.game.outcome
    return menu(
        _("Menu"),
        menu_entry(ui, "friends", _("Seats and invitation"), ShowRoom(True)) if room else None,
        runs_by_link and menu_entry(ui, "link", _("End play by link"), EndByLink()),
        menu_entry(ui, "new", _("New game"), ShowSetup(True)),
        not room
        and session.store.is_open
        and menu_entry(ui, "friends", _("Play with friends"), ShowFriendsSetup()),
        allows_help and menu_entry(ui, "link", _("Share"), ShowLink(True)),
        menu_entry(ui, "download", _("Download"), DownloadGame()),
        upload([icon("upload"), _("Upload")], ui.on_file(OpenFile)),
        h.hr,
        _switches(ui, viewer) if isinstance(viewer.seating, OneScreen) else None,
        checkbox(_("Sounds"), session.has_sounds, ui.on_tick(SetSounds)),
        h.hr,
        aside(tower_and_rules(viewer.game)),
        key="menu",
    )


def _switches(ui: Controls[PlayCommand], viewer: GameViewer) -> h.Node:
    game, shared = viewer.game, viewer.shared
    has_computers = len(human_seats(game)) < len(game.seats)
    return (
        has_computers
        and checkbox(_("Auto-play: computers move by themselves"), shared.auto, ui.on_tick(SetAutoPlay)),
        checkbox(_(COACH), viewer.coached, ui.on_tick(SetCoach)),
        checkbox(_(REAL_DICE), game.real_dice, ui.on_tick(SetRealDice)),
    )


_TOLD_MOVES = 3


def game_panel(ui: Controls[PageCommand], session: PlaySession, viewer: GameViewer) -> h.Node:
    zoom = zoom_button(ui, session.zoomed)
    return (
        _turn(ui, session, viewer),
        h.section(".up-head", data_key="head")[race(viewer), zoom, game_menu(ui, session, viewer)],
        move_list(ui, viewer.replay),
    )


def hint_button(ui: Controls[Hint], viewer: GameViewer) -> h.Node:
    return ui.button([icon("hint"), _("Hint")], Hint(), words=_("Hint"), disabled=not viewer.picker)


def _named(label: str) -> dict[str, Any]:
    """The attributes of a button that has only an icon."""
    return {"aria_label": label, "title": label}


def _turn(ui: Controls[PlayCommand], session: PlaySession, viewer: GameViewer) -> h.Node:
    game, picker = viewer.replay.shown, viewer.picker
    shared, seating, is_past = viewer.shared, viewer.seating, viewer.replay.looking_back
    heading, prompt, controls = _situation(ui, viewer)
    link_is_due = isinstance(seating, ByLink) and seating.link_is_due
    prompt = "" if link_is_due and game.player is not None and not is_past else prompt
    seat = game.winner if game.phase is Phase.OVER else game.player
    can_undo, can_redo = seating.undo_point is not None and not is_past, bool(shared.undone) and not is_past
    room = session.chooser.room
    message = None if room and room.trouble else session.message
    undo = _named(_("Ask to take your move back") if room else _("Undo"))
    has_hints = shared.allows_help and viewer.game.phase is not Phase.OVER
    return h.section(".up-turn", data_key="turn", data_phase=game.phase, data_past=is_past)[
        h.div(".up-whose")[
            h.h2[badge(seat) if seat is not None else None, h.span(aria_live="polite")[heading]],
            can_redo and ui.button(icon("redo"), Redo(), data_key="redo", **_named(_("Redo"))),
            ui.button(icon("undo"), Undo(), disabled=not can_undo, data_repeat=True, **undo),
            hint_button(ui, viewer) if has_hints else None,
        ],
        h.p(".up-prompt", aria_live="polite")[prompt],
        dice_view.tray(ui, game.position, viewer.coloured_dice, picker),
        controls,
        notes(ui, viewer, message, None if room and room.room.request else _news(viewer)),
        room_note(ui, room) if room else None,
        _link_to_send(viewer.game) if link_is_due else None,
        _sharing(ui, viewer.game) if session.sharing and shared.allows_help and not link_is_due else None,
    ]


def _link_to_send(game: Game) -> h.Node:
    if game.player is None:
        advice = _("Send this link once more, so that the others see how the game ended.")
    else:
        advice = _("Now send this link to {name}.").format(name=names(game.seats)[game.player])
    return h.div(".up-link-due", data_key="link-due")[
        h.p(role="status")[h.strong[advice]], share_box("play", links.turn_fragment(game))
    ]


def _sharing(ui: Controls[ShowLink | GoOnByLink], game: Game) -> h.Node:
    """A link to the game as it stands. A game of several humans can also go on by link."""
    humans, called = human_seats(game), names(game.seats)
    seats = [ui.button(_("I am {name}").format(name=called[seat]), GoOnByLink(seat)) for seat in humans]
    how = _("You then move only for yourself, and send a link when it is another’s turn.")
    return h.div(".up-sharing", data_key="sharing")[
        share_box("play", links.fragment(game)),
        ui.button(_("Close"), ShowLink(False)),
        folded(_("Play on by link"), h.p[how], row(seats), key="by-link")
        if humans[1:] and not game.outcome
        else None,
    ]


def _situation(ui: Controls[PlayCommand], viewer: GameViewer) -> tuple[str, str, h.Node]:
    """The heading, the sentence that says what to do, and the controls for it."""
    replay, shared, game, called = viewer.replay, viewer.shared, viewer.replay.shown, names(viewer.game.seats)
    if replay.looking_back:
        last = " ".join(wording.narrate(e, called) for ply in game.plies[-1:] for e in ply.events)
        kept = _("If you play on from here, the game as it is stays under Earlier games.")
        play_on = ui.button(
            _("Play on from here"), PlayOnFrom(replay.index), title=kept, aria_description=kept
        )
        return (
            move_number(replay),
            last or _("This is how the game began."),
            row(play_on, key="past") if shared.allows_help else None,
        )
    if game.player is None:
        wins = _("You win, {name}!") if viewer.is_you(game.winner) else _("{name} wins!")
        heading = _("A draw") if game.winner is None else wins.format(name=called[game.winner])
        room = viewer.seating if isinstance(viewer.seating, InRoom) else None
        may_start = not room or (room.seat is not None and not room.room.rematch)
        again = (
            ui.button(_("Rematch"), Rematch(), PRIMARY) if may_start else None,
            ui.button(_("Review the game"), ShowReview(True)),
        )
        why = _consequences(game.plies[-1], called)
        if game.outcome is Outcome.ROOF or not why:
            why.append(wording.narrate(game.plies[-1].events[-1], called))
        return heading, " ".join(why), row(again, key="over")
    name = called[game.player]
    is_own = viewer.seating.may_act
    heading = (_("Your turn, {name}") if is_own else _("{name}’s turn")).format(name=name)
    if shared.computer_to_act and not shared.auto:
        step = ui.button(_("Next step"), ComputerStep(), PRIMARY, data_repeat=True)
        return heading, _("Auto-play is off. Let the computer make its next step."), row(step, key="step")
    if not (is_own or viewer.roll_entry):
        return heading, _others_prompt(game.phase).format(name=name), None
    if viewer.picker:
        is_open = shared.allows_help and game.phase is Phase.GUARD and not viewer.picker.guard
        best = row(ui.button(_("Choose a guard move for me"), PlayBest()), key="best") if is_open else None
        return heading, viewer.picker.prompt(), best
    if viewer.roll_entry:
        return heading, *real_dice(ui, viewer.roll_entry, game.roll_to_repeat)
    roll = row(ui.button(_("Roll the dice"), RollDice(), PRIMARY), key="roll")
    return heading, _("You start this round, so you roll the dice for everyone."), roll


def _others_prompt(phase: Phase) -> str:
    return {
        Phase.PLACE: _("{name} is choosing a start field."),
        Phase.ROLL: _("{name} starts this round and rolls for everyone."),
        Phase.AGENT: _("{name} is taking a die."),
        Phase.GUARD: _("{name} is moving a guard."),
    }[phase]


def _news(viewer: GameViewer) -> Note | None:
    """What followed from the latest moves, such as a trap or a shot. The moves themselves are in the list."""
    called, plies, humans = names(viewer.game.seats), viewer.game.plies, viewer.seating.own_seats
    if viewer.replay.looking_back or viewer.game.phase is Phase.OVER:
        return None
    by_others = list(takewhile(lambda ply: ply.player not in humans, reversed(plies[-_TOLD_MOVES:])))
    unseen = by_others[::-1] or plies[-1:]
    told = [sentence for ply in unseen for sentence in _consequences(ply, called, ply.player in humans)]
    if viewer.game.phase is Phase.PLACE and len(humans) == 1 and 0 not in humans and len(plies) <= humans[0]:
        told.append(
            _("Another player starts, so your colour is {colour}.").format(colour=_(COLOURS[humans[0]]))
        )
    return Note("news", " ".join(told)) if told else None


def _consequences(ply: Ply, called: Sequence[str], by_a_human: bool = True) -> list[str]:
    """What a move led to. That a computer had no guard move is left out, lest it seem to be about us."""
    told = []
    for event in ply.events:
        if not isinstance(event, Played | Ended) and (by_a_human or not isinstance(event, GuardsStay)):
            told.append(wording.narrate(event, called))
        if isinstance(event, Trapped):
            told.append(_why_trapped(ply.position, event))
    return told


def _why_trapped(after: Position, trapped: Trapped) -> str:
    if not (figures := turns.trapped_by(after, trapped)):
        return _("No way from there has the right length.")
    text = ngettext(
        "The figure on {fields} is in the way.", "The figures on {fields} are in the way.", len(figures)
    )
    return text.format(fields=wording.listed(figures))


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
