"""What stands beside the board during a game: the turn, the players, the controls and the log."""

from itertools import takewhile

import htpy as h

from upstairs.engine import files, links, wording
from upstairs.engine.events import Ended, Played
from upstairs.engine.game import Game
from upstairs.engine.position import Phase
from upstairs.engine.rules import flags_on
from upstairs.engine.seats import COLOURS, names
from upstairs.i18n import _, isolated, shown_name
from upstairs.session.commands import Command, Hint, Redo, RollDice, Undo
from upstairs.session.note import Note
from upstairs.session.opening import OpenFile
from upstairs.session.play.chooser import ShowSetup
from upstairs.session.play.session import PlayCommand, PlaySession, ShowReview, ToggleLink, ToggleZoom
from upstairs.session.play.shared_game import ComputerStep, CutAfter, SetAutoPlay, SetRealDice
from upstairs.session.play.viewer import GameViewer, SetCoach
from upstairs.ui.board import dice_view
from upstairs.ui.board.stepper import move_number, step_buttons
from upstairs.ui.play.coach_panel import notes
from upstairs.ui.play.real_dice_panel import real_dice
from upstairs.ui.play.setup_panel import bot_label
from upstairs.ui.toolkit.choosing import share_box, upload
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, badge, checkbox, folded, row

_LOGGED_MOVES = 60
_TOLD_MOVES = 3


class DownloadGame(Command): ...


def game_panel(ui: Controls[PlayCommand | DownloadGame], session: PlaySession, viewer: GameViewer) -> h.Node:
    game = viewer.replay.shown
    number = game.round + (game.phase is Phase.ROLL)
    return _turn(ui, viewer, session.message), h.section(".up-rest", data_key="rest")[
        row(
            ui.button(_("Zoom"), ToggleZoom(), pressed=session.zoomed),
            h.small[_("Round {number}").format(number=number)] if number else None,
            None if viewer.replay.looking_back else step_buttons(ui, viewer.replay),
        ),
        _players(viewer),
        _log(game),
        row(
            ui.button(_("New game"), ShowSetup(True)),
            ui.button(_("Download"), DownloadGame()),
            upload(_("Upload"), ui.on_file(OpenFile)),
            ui.button(_("Share"), ToggleLink(), pressed=session.sharing),
            key="files",
        ),
        share_box("play", links.fragment(viewer.game)) if session.sharing else None,
        _options(ui, viewer),
    ]


def _turn(ui: Controls[PlayCommand], viewer: GameViewer, message: Note | None) -> h.Node:
    game, picker = viewer.replay.shown, viewer.picker
    shared, is_past = viewer.shared, viewer.replay.looking_back
    heading, prompt, controls = _situation(ui, viewer)
    seat = game.winner if game.phase is Phase.OVER else game.player
    return h.section(".up-turn", data_key="turn", data_phase=game.phase)[
        h.div(".up-whose")[
            h.h2[badge(seat) if seat is not None else None, h.span(aria_live="polite")[heading]],
            dice_view.chips(game.chips[seat]) if game.rules.armed and seat is not None else None,
            ui.button(_("Hint"), Hint(), disabled=not picker) if viewer.coached else None,
            ui.button(_("Redo"), Redo(), data_key="redo") if shared.can_redo and not is_past else None,
            ui.button(_("Undo"), Undo(), disabled=is_past or shared.undo_point is None, data_repeat=True),
        ],
        h.p(".up-prompt", aria_live="polite")[prompt],
        dice_view.tray(ui, game.position, viewer.coloured_dice, picker),
        controls,
        notes(ui, viewer, message, _news(viewer)),
    ]


def _situation(ui: Controls[PlayCommand], viewer: GameViewer) -> tuple[str, str, h.Node]:
    """The heading, the sentence that says what to do, and the controls for it."""
    replay, shared, game, called = viewer.replay, viewer.shared, viewer.replay.shown, names(viewer.game.seats)
    if replay.looking_back:
        last = " ".join(wording.narrate(e, called) for ply in game.plies[-1:] for e in ply.events)
        kept = _("If you play on from here, the game as it is stays under Earlier games.")
        play_on = ui.button(_("Play on from here"), CutAfter(replay.index))
        return (
            move_number(replay),
            last or _("This is how the game began."),
            (row(step_buttons(ui, replay), play_on, key="past"), aside(kept)),
        )
    if game.player is None:
        wins = _("You win, {name}!") if shared.humans == [game.winner] else _("{name} wins!")
        heading = _("A draw") if game.winner is None else wins.format(name=called[game.winner])
        again = (
            ui.button(_("Play again"), ShowSetup(True), PRIMARY),
            ui.button(_("Review the game"), ShowReview(True)),
        )
        return heading, wording.narrate(game.plies[-1].events[-1], called), row(again, key="over")
    name = called[game.player]
    heading = (_("Your turn, {name}") if shared.is_human(game.player) else _("{name}’s turn")).format(
        name=name
    )
    if shared.computer_to_act and shared.auto:
        return heading, _computer_prompt(game.phase).format(name=name), None
    if shared.computer_to_act:
        step = ui.button(_("Next step"), ComputerStep(), PRIMARY, data_repeat=True)
        return heading, _("Auto-play is off. Let the computer make its next step."), row(step, key="step")
    if viewer.picker:
        return heading, viewer.picker.prompt(), None
    if viewer.roll_entry:
        return heading, *real_dice(ui, viewer.roll_entry, game.roll_to_repeat)
    roll = row(ui.button(_("Roll the dice"), RollDice(), PRIMARY), key="roll")
    return heading, _("You start this round, so you roll the dice for everyone."), roll


def _computer_prompt(phase: Phase) -> str:
    return {
        Phase.PLACE: _("{name} is choosing a start field."),
        Phase.ROLL: _("{name} starts this round and rolls for everyone."),
        Phase.AGENT: _("{name} is taking a die."),
        Phase.GUARD: _("{name} is moving a guard."),
    }[phase]


def _news(viewer: GameViewer) -> Note | None:
    """What computers have just done, or else the last move if it brought something about by itself."""
    called, plies = names(viewer.game.seats), viewer.game.plies
    unseen = list(
        takewhile(lambda ply: not viewer.shared.is_human(ply.player), reversed(plies[-_TOLD_MOVES:]))
    )
    events = [event for ply in reversed(unseen) for event in ply.events]
    if not events and plies and any(not isinstance(event, Played | Ended) for event in plies[-1].events):
        events = list(plies[-1].events)
    told = [wording.narrate(event, called) for event in events if not isinstance(event, Ended)]
    humans = viewer.shared.humans
    if viewer.game.phase is Phase.PLACE and len(humans) == 1 and 0 not in humans and len(plies) <= humans[0]:
        colour = _("The lot has let another player start, so your colour is {colour}.")
        told.insert(0, colour.format(colour=_(COLOURS[humans[0]])))
    return Note("news", " ".join(told)) if told and not viewer.replay.looking_back else None


def _players(viewer: GameViewer) -> h.Node:
    game, humans, lines = viewer.replay.shown, viewer.shared.humans, []
    for seat, name in enumerate(names(game.seats)):
        facts = [] if seat in humans else [bot_label(game.seats[seat].bot or "")]
        if seat in humans and (bot := game.seats[seat].bot):
            facts.append(_("a human plays, as no computer is called {name}").format(name=files.quoted(bot)))
        if humans == [seat]:
            facts.append(_("you"))
        if game.agents[seat] is None and game.phase is not Phase.PLACE:
            facts.append(_("out"))
        elif seat == game.position.starter and game.phase is not Phase.OVER:
            facts.append(_("start player"))
        chips = dice_view.chips(game.chips[seat]) if game.rules.armed else None
        lines.append(h.li[badge(seat), h.span[name], h.small[" · ".join(facts)], chips])
    return h.ul(".up-card.up-players")[lines]


def _log(game: Game) -> h.Node:
    called, latest = names(game.seats), reversed(game.plies[-_LOGGED_MOVES:])
    lines = [" ".join(wording.narrate(event, called) for event in ply.events) for ply in latest]
    first = game.plies[0].player if game.plies else game.position.starter
    lines.append(_("{name} starts the game.").format(name=called[first]))
    log = h.ol(".up-card.up-log", tabindex=0, aria_label=_("The log, newest first"))
    return log[[h.li[line] for line in lines[:_LOGGED_MOVES]]]


def _options(ui: Controls[PlayCommand], viewer: GameViewer) -> h.Node:
    game, shared = viewer.game, viewer.shared
    rules = [_(wording.RULE_NAMES[flag]) for flag in flags_on(game.rules)] or [_("Base rules")]
    has_computers = len(shared.humans) < len(game.seats)
    return folded(
        _("Options"),
        has_computers
        and checkbox(_("Auto-play: computers move by themselves"), shared.auto, ui.on_tick(SetAutoPlay)),
        checkbox(_("Coach: hints, and a warning before a blunder"), viewer.coached, ui.on_tick(SetCoach)),
        checkbox(_("We roll real dice and enter them"), game.real_dice, ui.on_tick(SetRealDice)),
        aside(" · ".join(filter(None, [isolated(shown_name(game.layout.name)), *rules]))),
        key="options",
        opened=not shared.humans,
    )
