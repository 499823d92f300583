"""The players of a game: who they are, how high they have come, and their chips."""

import htpy as h

from upstairs import bots
from upstairs.engine import files
from upstairs.engine.fields import TOP_FLOOR
from upstairs.engine.position import Outcome, Phase
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.session.play.in_room import InRoom
from upstairs.session.play.seating import human_seats
from upstairs.session.play.viewer import GameViewer
from upstairs.ui.board import dice_view
from upstairs.ui.toolkit.elements import badge


def race(viewer: GameViewer) -> h.Node:
    game, lines = viewer.replay.shown, []
    for seat, (name, agent) in enumerate(zip(names(game.seats), game.agents, strict=True)):
        is_out, floor = agent is None and game.phase is not Phase.PLACE, agent.floor if agent else 0
        where = _("out") if is_out else agent and _("floor {number}").format(number=floor)
        if game.outcome is Outcome.ROOF and seat == game.winner:
            where = _("on the roof")
        is_away = isinstance(viewer.seating, InRoom) and viewer.seating.is_away(seat)
        lines.append(
            h.li(f".up-racer{seat}", data_out=is_out, style=f"--height: {floor / TOP_FLOOR:.0%}")[
                badge(seat),
                h.span(".up-who")[h.bdi[name], " ", h.small[_facts(viewer, seat)]],
                h.small(".up-away")[_("away")] if is_away else None,
                dice_view.chips(game.chips[seat]) if game.rules.armed else None,
                h.small(".up-floor")[where],
            ]
        )
    return h.ul(".up-players", aria_label=_("Players"))[lines]


def _facts(viewer: GameViewer, seat: int) -> str:
    game, humans, bot = viewer.replay.shown, human_seats(viewer.game), viewer.game.seats[seat].bot_name
    facts = [_("you")] if viewer.seating.own_seats == [seat] else []
    if bot and seat in humans:
        facts.append(_("a human plays, as no computer is called {name}").format(name=files.quoted(bot)))
    elif bot:
        facts.append(bots.label(bot))
    if seat == game.position.starter and game.phase is not Phase.OVER:
        facts.append(_("start player"))
    return " · ".join(facts)
