"""The review of a finished game, and the panel for a second try."""

from markupsafe import Markup

from upstairs.analysis import coach, reasons
from upstairs.analysis.coach import Verdict
from upstairs.analysis.review import MAX_MOVES, Review
from upstairs.art.curve import chances_plot
from upstairs.engine.game import Game
from upstairs.engine.seats import names
from upstairs.i18n import _, number
from upstairs.ui import dice
from upstairs.ui.markup import Child, Note, badge, button, folded, note, row, tag
from upstairs.ui.play.coach_panel import chance, drop, label, remarks
from upstairs.ui.play.second_try import SecondTry
from upstairs.ui.play.table import Table


def review_panel(table: Table, review: Review) -> Markup:
    game = table.game
    heading = tag("div.up-whose", tag("h2", _("Review")), button(_("Back to the game"), "close-review"))
    if review.progress < 1:
        wait = _("The coach is going through the game.")
        bar = tag("progress", value=round(100 * review.progress), max=100, aria_label=wait)
        return tag(
            "section.up-card.up-review", heading, tag("p", wait, role="status"), bar, data_key="review"
        )
    title = _("Each player’s chance to win")
    humans = [seat for seat in range(len(game.seats)) if table.is_human(seat)]
    worst = [
        _slip(game, index, *review.slips[index]) for index in review.worst(humans or range(len(game.seats)))
    ]
    cut = _("Only the last {count} moves and rolls were reviewed.").format(count=MAX_MOVES)
    return tag(
        "section.up-card.up-review",
        heading,
        tag("p", _summary(game, review), " " + cut if len(game.plies) > MAX_MOVES else None, role="status"),
        Markup(chances_plot(review.curve, title, _("Chance to win after each round"))),
        _ledger(game, review),
        tag("h3", _("The worst decisions")),
        tag("ol.up-slips", worst) if worst else tag("p", _("The coach found nothing to do better.")),
        folded(_("The chances as a table"), _curve_table(game, review), key="curve"),
        data_key="review",
    )


def second_try_panel(table: SecondTry, message: Note | None) -> Markup:
    called, picker, first = names(table.game.seats), table.picker, table.first_try
    back = button(_("Back to the review"), "review", style="up-primary" if table.verdict else "")
    if picker:
        played = _("In the game you played {move}, for a chance of {chance}.").format(
            move=label(first.played.move), chance=chance(first.played.chances[first.seat])
        )
        message = message or picker.note()
        body: Child = [
            tag("p.up-prompt", picker.prompt(), aria_live="polite"),
            dice.tray(picker.position, table.coloured_dice, picker),
            (None if message else remarks(table.coaching, called))
            or note(
                message or Note("news", played),
                button(_("Move anyway"), "confirm", style="up-danger") if picker.is_risky else None,
            ),
            row(button(_("Hint"), "hint"), back, key="ways"),
        ]
    else:
        assert table.verdict
        body = [
            note(_judged(table.verdict, first, called)),
            row(button(_("Try again"), "undo"), back, key="ways"),
        ]
    heading = tag("h2", badge(first.seat), tag("span", _("Find a better move")))
    return tag("section.up-turn", tag("div.up-whose", heading), body, data_key="second-try")


def _judged(verdict: Verdict, first: Verdict, called: tuple[str, ...]) -> Note:
    if verdict.loss < coach.SLIP:
        why = reasons.for_move(verdict.position, verdict.played, called)
        now = _("Your chance to win is {chance}.").format(chance=chance(verdict.played.chances[verdict.seat]))
        return Note("good", f"{why} {now}", _("Well found!"))
    better = verdict.loss < first.loss - coach.SLIP
    heading = _("Better, but not the best.") if better else _("That is no better.")
    return Note("info" if better else "bad", drop(verdict), heading)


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


def _ledger(game: Game, review: Review) -> Markup:
    lines = (
        tag(
            "tr",
            tag("th", badge(seat), " ", name, scope="row"),
            tag("td", _points(review.luck[seat])),
            tag("td", _points(review.skill(seat))),
        )
        for seat, name in enumerate(names(game.seats))
    )
    return tag(
        "table",
        tag("caption", _("Percentage points won from the others, or lost to them")),
        tag(
            "tr",
            (tag("th", text, scope="col") for text in (_("Player"), _("By the dice"), _("By decisions"))),
        ),
        lines,
    )


def _curve_table(game: Game, review: Review) -> Markup:
    head = tag("tr", (tag("th", text, scope="col") for text in (_("Rounds played"), *names(game.seats))))
    lines = (
        tag("tr", tag("th", str(rounds), scope="row"), (tag("td", chance(share)) for share in shares))
        for rounds, shares in review.curve.items()
    )
    return tag("table", head, lines)


def _slip(game: Game, index: int, round_number: int, verdict: Verdict) -> Markup:
    called = names(game.seats)
    title = _("Round {number}: {move}").format(number=round_number, move=label(verdict.played.move))
    why = reasons.against_move(verdict.position, verdict.played, verdict.best, called)
    words = tag("p", badge(verdict.seat), " ", tag("strong", title), tag("small", why, " ", drop(verdict)))
    return tag("li", words, button(_("Retry"), "retry", index))


def _points(share: float) -> str:
    points = round(100 * share)
    return ("+" if points > 0 else "−" if points else "") + number(abs(points))
