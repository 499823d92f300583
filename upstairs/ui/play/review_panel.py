"""The review of a finished game, and the panel for a second try."""

import htpy as h
from markupsafe import Markup

from upstairs.analysis.coach import judging, reasons
from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.review import MAX_MOVES, Review
from upstairs.art.curve import chances_plot
from upstairs.engine.game import Game
from upstairs.engine.seats import names
from upstairs.i18n import _, number
from upstairs.session.note import Note
from upstairs.session.play.review import SecondTry
from upstairs.session.play.session import PlayCommand, Retry, ShowReview
from upstairs.session.play.shared_game import SharedGame
from upstairs.ui.board import dice_view
from upstairs.ui.play.coach_panel import chance, drop, label, notes
from upstairs.ui.play.game_panel import hint_button
from upstairs.ui.play.race import race
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import badge, folded, note, row


def review_panel(ui: Controls[PlayCommand], shared: SharedGame, review: Review) -> h.Node:
    game, card = shared.game, h.section(".up-card.up-review", data_key="review")
    heading = h.div(".up-whose")[h.h2[_("Review")], ui.button(_("Back to the game"), ShowReview(False))]
    if review.progress < 1:
        wait = _("The coach is going through the game.")
        bar = h.progress(value=round(100 * review.progress), max=100, aria_label=wait)
        return card[heading, h.p(role="status")[wait], bar]
    worst = [
        _slip(ui, game, i, *review.slips[i]) for i in review.worst(shared.own_seats or range(len(game.seats)))
    ]
    cut = _("Only the last {count} moves and rolls were reviewed.").format(count=MAX_MOVES)
    return card[
        heading,
        h.p(role="status")[_summary(game, review), " " + cut if len(game.plies) > MAX_MOVES else None],
        Markup(
            chances_plot(review.curve, _("Each player’s chance to win"), _("Chance to win after each round"))
        ),
        _luck_and_skill(game, review),
        h.h3[_("The worst decisions")],
        h.ol(".up-slips")[worst] if worst else h.p[_("The coach found nothing to do better.")],
        folded(_("The chances as a table"), _curve_table(game, review), key="curve"),
    ]


def second_try_panel(ui: Controls[PlayCommand], viewer: SecondTry, message: Note | None) -> h.Node:
    picker, first = viewer.picker, viewer.first_try
    back = ui.button(_("Back to the review"), ShowReview(True), PRIMARY if viewer.judgement else "")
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
        assert viewer.judgement
        judged = note(_judged(viewer.judgement, first, names(viewer.game.seats)))
        body = [judged, row(ui.button(_("Try again"), Retry(viewer.moves)), back, key="ways")]
    heading = h.h2[badge(first.seat), h.span[_("Find a better move")]]
    return (
        h.section(".up-turn", data_key="second-try")[
            h.div(".up-whose")[heading, hint_button(ui, viewer)], body
        ],
        h.section(".up-head", data_key="head")[race(viewer)],
    )


def _judged(judgement: Judgement, first: Judgement, called: tuple[str, ...]) -> Note:
    if judgement.loss < judging.SLIP:
        why = reasons.for_move(judgement.position, judgement.played, called)
        now = _("Your chance to win is {chance}.").format(
            chance=chance(judgement.played.chances[judgement.seat])
        )
        return Note("good", f"{why} {now}", _("Well found!"))
    better = judgement.loss < first.loss - judging.SLIP
    heading = _("Better, but not the best.") if better else _("That is no better.")
    return Note("info" if better else "bad", drop(judgement), heading)


def _summary(game: Game, review: Review) -> str:
    if game.winner is None:
        return _("Nobody won this game.")
    luck, skill = review.luck[game.winner], review.skill(game.winner)
    if skill > 2 * abs(luck) or luck <= 0 < skill:
        text = _("{name} won by the better decisions.")
    elif luck > 2 * skill:
        text = _("{name} won mostly by the luck of the dice.")
    else:
        text = _("{name} won by both luck and good decisions.")
    return text.format(name=names(game.seats)[game.winner])


def _luck_and_skill(game: Game, review: Review) -> h.Node:
    lines = [
        h.tr[
            h.th(scope="row")[badge(seat), " ", name],
            h.td[_points(review.luck[seat])],
            h.td[_points(review.skill(seat))],
        ]
        for seat, name in enumerate(names(game.seats))
    ]
    caption = h.caption[_("Percentage points won from the others, or lost to them")]
    return h.table[caption, _heads(_("Player"), _("By the dice"), _("By decisions")), lines]


def _curve_table(game: Game, review: Review) -> h.Node:
    lines = [
        h.tr[h.th(scope="row")[rounds], [h.td[chance(share)] for share in shares]]
        for rounds, shares in review.curve.items()
    ]
    return h.table[_heads(_("Rounds played"), *names(game.seats)), lines]


def _heads(*texts: str) -> h.Node:
    return h.tr[[h.th(scope="col")[text] for text in texts]]


def _slip(ui: Controls[Retry], game: Game, index: int, round_number: int, judgement: Judgement) -> h.Node:
    title = _("Round {number}: {move}").format(number=round_number, move=label(judgement.played.move))
    why = reasons.against_move(judgement.position, judgement.played, judgement.best, names(game.seats))
    words = h.p[badge(judgement.seat), " ", h.strong[title], h.small[why, " ", drop(judgement)]]
    return h.li[words, ui.button(_("Retry"), Retry(index))]


def _points(share: float) -> str:
    points = round(100 * share)
    return ("+" if points > 0 else "−" if points else "") + number(abs(points))
