"""The review of a finished game, and the panel for a second try."""

import htpy as h
from markupsafe import Markup

from upstairs.analysis.coach.game_review import grade_headings, grade_rows, summary, told
from upstairs.analysis.coach.sentences import chance
from upstairs.analysis.coach.swings import Review, Swing
from upstairs.art.charts import chances_plot
from upstairs.engine.game import Game
from upstairs.engine.seats import names
from upstairs.i18n import _, ngettext
from upstairs.ui.board import dice_view
from upstairs.ui.pages.play.coach.view import notes
from upstairs.ui.pages.play.players_and_moves import race
from upstairs.ui.pages.play.review.session import Retry, ReviewSession, SecondTry, ShowReview, ShowSwing
from upstairs.ui.pages.play.session import PlayCommand
from upstairs.ui.pages.play.view import hint_button
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.tasks.second_try import label
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import badge, folded, link, note, row
from upstairs.ui.toolkit.opening import TO_PRACTISE


def review_panel(ui: Controls[PlayCommand], viewer: GameViewer, session: ReviewSession) -> h.Node:
    game, review, card = viewer.game, session.review, h.section(".up-card.up-review", data_key="review")
    if shown := session.on_the_board(viewer.replay):
        return _swing_panel(ui, viewer, review, shown)
    heading = h.div(".up-whose")[h.h2[_("Review")], ui.button(_("Back to the game"), ShowReview(False))]
    if review.progress < 1:
        wait = _("The coach is going through the game.")
        bar = h.progress(value=round(100 * review.progress), max=100, aria_label=wait)
        return card[heading, h.p(role="status")[wait], bar]
    seats = viewer.seating.own_seats or range(len(game.seats))

    def listed(swings: list[Swing]) -> h.Node:
        return h.ol(".up-swings")[[_entry(ui, game, review, one, one.seat in seats) for one in swings]]

    turning = review.turning_points()
    others = [swing for swing in review.worst(seats) if swing not in turning]
    return card[
        heading,
        h.p(role="status")[summary(game, review)],
        _kept(session.kept),
        Markup(
            chances_plot(review.curve, _("Each player’s chance to win"), _("Chance to win after each round"))
        ),
        [h.h3[_("Turning points")], listed(turning)] if turning else None,
        _grades(game, review),
        folded(_("More decisions to retry"), listed(others), key="others") if others else None,
        folded(_("The chances as a table"), _curve_table(game, review), key="curve"),
    ]


def second_try_panel(ui: Controls[PlayCommand], viewer: SecondTry, message: Note | None) -> h.Node:
    picker, first = viewer.picker, viewer.first_try
    back = ui.button(_("Back to the review"), ShowReview(True), PRIMARY if viewer.assessment else "")
    if picker:
        played = _("In the game you played {move}, for a chance of {chance}.").format(
            move=label(first.played.move), chance=chance(first.played.chances[first.seat])
        )
        body = [
            h.p(".up-prompt", aria_live="polite")[picker.prompt()],
            dice_view.tray(ui, picker.position, viewer.coloured_dice, picker),
            notes(ui, viewer, message, Note("news", played)),
            row(back, key="ways"),
        ]
    else:
        judged = note(viewer.assessment.note if viewer.assessment else None)
        body = [judged, row(ui.button(_("Try again"), Retry(viewer.moves)), back, key="ways")]
    heading = h.h2[badge(first.seat), h.span[_("Find a better move")]]
    return (
        h.section(".up-turn", data_key="second-try")[
            h.div(".up-whose")[heading, hint_button(ui, viewer)], body
        ],
        h.section(".up-head", data_key="head")[race(viewer)],
    )


def _kept(count: int) -> h.Node:
    text = ngettext(
        "{count} mistake is kept under Puzzles.",
        "{count} mistakes are kept under Puzzles.",
        count,
    )
    return h.p[link(text.format(count=count), "puzzles", "up-rule-link", TO_PRACTISE)] if count else None


def _entry(ui: Controls[Retry | ShowSwing], game: Game, review: Review, swing: Swing, is_own: bool) -> h.Node:
    point = told(game, review, swing)
    title, why = point.title, point.reason
    offers = [ui.button(_("Show"), ShowSwing(swing.moves), aria_description=title)]
    if swing.judgement and is_own:
        offers.append(ui.button(_("Retry"), Retry(swing.moves), aria_description=title))
    return h.li[h.p[badge(swing.seat), " ", h.strong[title], h.small[why]], h.div[offers]]


def _swing_panel(ui: Controls[PlayCommand], viewer: GameViewer, review: Review, swing: Swing) -> h.Node:
    point = told(viewer.game, review, swing)
    later = [ShowSwing(one.moves) for one in review.turning_points() if one.moves > swing.moves]
    onward = ui.button(_("Next turning point"), later[0], PRIMARY) if later else None
    back = ui.button(_("Back to the review"), ShowReview(True), "" if later else PRIMARY)
    return (
        h.section(".up-turn", data_key="swing")[
            note(Note("info", point.reason, f"{point.title}.")), row(back, onward, key="ways")
        ],
        h.section(".up-head", data_key="head")[race(viewer)],
    )


def _grades(game: Game, review: Review) -> h.Node:
    lines = [
        h.tr[h.th(scope="row")[badge(seat), " ", h.bdi[name]], [h.td[cell] for cell in cells]]
        for seat, (name, *cells) in enumerate(grade_rows(game, review))
    ]
    return h.table[_heads(*grade_headings()), lines]


def _curve_table(game: Game, review: Review) -> h.Node:
    lines = [
        h.tr[h.th(scope="row")[rounds], [h.td[chance(share)] for share in shares]]
        for rounds, shares in review.curve.items()
    ]
    return h.table[_heads(_("Rounds played"), *(h.bdi[name] for name in names(game.seats))), lines]


def _heads(*texts: h.Node) -> h.Node:
    return h.tr[[h.th(scope="col")[text] for text in texts]]
