"""What stands beside the board during a game: the turn, the players, the controls and the log."""

from itertools import takewhile

from markupsafe import Markup

from upstairs.engine import links, wording
from upstairs.engine.events import Ended, Played
from upstairs.engine.game import Game
from upstairs.engine.position import Phase
from upstairs.engine.rules import coloured_sides, flags_on
from upstairs.engine.seats import names
from upstairs.i18n import _, shown_name
from upstairs.ui import dice
from upstairs.ui.markup import (
    Child,
    Note,
    badge,
    button,
    checkbox,
    folded,
    join,
    note,
    row,
    share_box,
    tag,
    upload,
)
from upstairs.ui.play.coach_panel import remarks
from upstairs.ui.play.setup import bot_label
from upstairs.ui.play.table import Table

_LOGGED_MOVES = 60
_TOLD_MOVES = 3


def game_panel(table: Table, message: Note | None, zoomed: bool, sharing: bool) -> Markup:
    zoom = button(_("Zoom"), "zoom", aria_pressed=str(zoomed).lower())
    rest = tag(
        "section.up-rest",
        row(zoom, _round(table.shown), None if table.looking_back else _stepper(table)),
        _players(table),
        _log(table.shown),
        row(
            button(_("New game"), "setup"),
            button(_("Download"), "download"),
            upload(_("Upload"), "upload"),
            button(_("Share"), "share", aria_pressed=str(sharing).lower()),
            key="files",
        ),
        share_box("play", links.fragment(table.game)) if sharing else None,
        _options(table),
        data_key="rest",
    )
    return join(_turn(table, message), rest)


def _round(game: Game) -> Markup | None:
    number = game.round + (game.phase is Phase.ROLL)
    return tag("small", _("Round {number}").format(number=number)) if number else None


def _turn(table: Table, message: Note | None) -> Markup:
    game, picker = table.shown, table.picker
    heading, prompt, controls = _situation(table)
    message = message or (picker.note() if picker else None)
    coach = None if message else remarks(table.coaching, names(game.seats))
    anyway = button(_("Move anyway"), "confirm", style="up-danger") if picker and picker.is_risky else None
    seat = game.winner if game.phase is Phase.OVER else game.player
    chips = dice.chips(game.chips[seat]) if game.rules.armed and seat is not None else None
    return tag(
        "section.up-turn",
        tag(
            "div.up-whose",
            tag("h2", badge(seat) if seat is not None else None, tag("span", heading, aria_live="polite")),
            chips,
            button(_("Hint"), "hint", disabled=not picker) if table.coached else None,
            button(_("Undo"), "undo", disabled=table.undo_point is None, data_repeat=True),
        ),
        tag("p.up-prompt", prompt, aria_live="polite"),
        dice.tray(game.position, table.coloured_dice, picker),
        controls,
        coach or note(message or _news(table), anyway),
        data_key="turn",
        data_phase=game.phase,
    )


def _situation(table: Table) -> tuple[str, str, Child]:
    """The heading, the sentence that says what to do, and the controls for it."""
    game, called = table.shown, names(table.game.seats)
    if table.looking_back:
        heading = _("Move {number} of {total}").format(number=len(game.plies), total=len(table.game.plies))
        last = " ".join(wording.narrate(e, called) for ply in game.plies[-1:] for e in ply.events)
        controls = row(_stepper(table), button(_("Play on from here"), "branch"), key="past")
        return heading, last or _("This is how the game began."), controls
    if game.player is None:
        wins = _("You win, {name}!") if _is_you(table, game.winner) else _("{name} wins!")
        heading = _("A draw") if game.winner is None else wins.format(name=called[game.winner])
        again = row(
            button(_("Play again"), "setup", style="up-primary"),
            button(_("Review the game"), "review"),
            key="over",
        )
        return heading, wording.narrate(game.plies[-1].events[-1], called), again
    name = called[game.player]
    yours = _("Your turn, {name}") if table.is_human(game.player) else _("{name}’s turn")
    heading = yours.format(name=name)
    if table.computer_to_act and table.auto:
        return heading, _computer_prompt(game.phase).format(name=name), None
    if table.computer_to_act:
        step = button(_("Next step"), "step", style="up-primary", data_repeat=True)
        return heading, _("Auto-play is off. Let the computer make its next step."), row(step, key="step")
    if table.picker:
        return heading, table.picker.prompt(), None
    if table.real_dice:
        return heading, _("Roll your own dice for this round, and type them in."), _dice_form(game)
    roll = row(button(_("Roll the dice"), "roll", style="up-primary"), key="roll")
    return heading, _("You start this round, so you roll the dice for everyone."), roll


def _is_you(table: Table, seat: int | None) -> bool:
    """Whether this is the only human at the table."""
    return list(filter(table.is_human, range(len(table.game.seats)))) == [seat]


def _computer_prompt(phase: Phase) -> str:
    return {
        Phase.PLACE: _("{name} is choosing a start field."),
        Phase.ROLL: _("{name} starts this round and rolls for everyone."),
        Phase.AGENT: _("{name} is taking a die."),
        Phase.GUARD: _("{name} is moving a guard."),
    }[phase]


def _news(table: Table) -> Note | None:
    """What computers have just done, or else the last move if it brought something about by itself."""
    called, plies = names(table.game.seats), table.game.plies
    unseen = list(takewhile(lambda ply: not table.is_human(ply.player), reversed(plies[-_TOLD_MOVES:])))
    events = [event for ply in reversed(unseen) for event in ply.events]
    if not events and plies and any(not isinstance(event, Played | Ended) for event in plies[-1].events):
        events = list(plies[-1].events)
    told = [wording.narrate(event, called) for event in events if not isinstance(event, Ended)]
    return Note("news", " ".join(told)) if told and not table.looking_back else None


def _dice_form(game: Game) -> Markup:
    def entry(label: str, name: str, count: int) -> Markup:
        example = " ".join("5264"[:count])
        box = tag(
            "input", name=name, inputmode="numeric", autocomplete="off", placeholder=example, required=True
        )
        return tag("label", tag("small", label), box)

    return tag(
        "form.up-row.up-real",
        entry(_("Coloured dice"), "coloured", len(coloured_sides(game.rules))),
        entry(_("Neutral dice"), "neutral", len(game.position.seats_in)),
        tag("button.up-button.up-primary", _("Enter"), type="submit"),
        data_action="dice",
        data_key=f"real{game.round}",
    )


def _stepper(table: Table) -> Markup:
    here, last = len(table.shown.plies), len(table.game.plies)
    steps = (
        ("«", "first", _("To the start"), here > 0),
        ("‹", "back", _("One move back"), here > 0),
        ("›", "forward", _("One move forward"), here < last),
        ("»", "last", _("To the latest move"), here < last),
    )
    buttons = (
        button(sign, "go", way, aria_label=label, title=label, disabled=not possible, data_repeat=True)
        for sign, way, label, possible in steps
    )
    return tag("div.up-stepper", buttons)


def _players(table: Table) -> Markup:
    game, lines = table.shown, []
    for seat, name in enumerate(names(game.seats)):
        facts = [] if table.is_human(seat) else [bot_label(game.seats[seat].bot or "")]
        if _is_you(table, seat):
            facts.append(_("you"))
        if game.agents[seat] is None and game.phase is not Phase.PLACE:
            facts.append(_("out"))
        elif seat == game.position.starter and game.phase is not Phase.OVER:
            facts.append(_("start player"))
        chips = dice.chips(game.chips[seat]) if game.rules.armed else None
        lines.append(tag("li", badge(seat), tag("span", name), tag("small", " · ".join(facts)), chips))
    return tag("ul.up-card.up-players", lines)


def _log(game: Game) -> Markup:
    called = names(game.seats)
    lines = [
        tag("li", " ".join(wording.narrate(event, called) for event in ply.events))
        for ply in reversed(game.plies[-_LOGGED_MOVES:])
    ]
    lines.append(tag("li", _("{name} was drawn to start.").format(name=called[0])))
    return tag("ol.up-card.up-log", lines[:_LOGGED_MOVES], tabindex=0, aria_label=_("The log, newest first"))


def _options(table: Table) -> Markup:
    game = table.game
    rules = [_(wording.RULE_NAMES[flag]) for flag in flags_on(game.rules)] or [_("Base rules")]
    computers = any(not table.is_human(seat) for seat in range(len(game.seats)))
    return folded(
        _("Options"),
        checkbox(_("Auto-play: computers move by themselves"), table.auto, data_action="auto")
        if computers
        else None,
        checkbox(_("Coach: hints, and a warning before a blunder"), table.coached, data_action="coach"),
        checkbox(_("We roll real dice and type them in"), table.real_dice, data_action="real"),
        tag("p", tag("small", " · ".join(filter(None, [shown_name(game.layout.name), *rules])))),
        key="options",
        opened=not any(map(table.is_human, range(len(game.seats)))),
    )
