import asyncio

from tests.analysis.test_coach import finished, last_shot
from tests.bots.test_strong import in_corridors
from tests.ui.play.test_widget import computers
from tests.ui.user import TOWER, User, deliver, opened
from upstairs import Seat
from upstairs.analysis.coach import judging, swings
from upstairs.engine import links
from upstairs.ui import Play
from upstairs.ui.pages.play.setup.session import FIRST_CHOICES


def coached():
    """Taking the 1 lets a guard trap the rival, who is about to get away."""
    game = in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"])
    user = User(Play(game))
    user.send("SetCoach", "on")
    return game, user


def has_coach(user):
    return user.widget._session.viewer.coached


def test_the_coach_is_on_in_a_first_game_only_and_a_reload_keeps_it():
    page = opened()
    first = User(Play(page=page))
    assert 'checked name="coach"' in first.panel.html
    first.send("StartGame", form={**FIRST_CHOICES, "coach": "on"})
    assert has_coach(first)
    again = User(Play(page=opened(stored=page.store.entries)))
    assert has_coach(again)
    again.press("New game")
    again.send("StartGame", form=FIRST_CHOICES)
    assert not has_coach(again)
    again.press("New game")
    again.send("StartGame", form={**FIRST_CHOICES, "coach": "on"})
    assert has_coach(again)
    assert has_coach(User(Play(page=opened(stored=page.store.entries, fragment="first"))))


def test_a_first_game_on_a_linked_tower_has_the_coach_too():
    assert has_coach(User(Play(page=opened(fragment=links.fragment(TOWER)))))


def test_without_the_coach_a_blunder_is_simply_played():
    game = in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"])
    User(Play(game)).make("agent 3 l3")
    assert game.agents[0] == "l3"


def test_a_blunder_waits_and_can_be_rethought_or_played_anyway():
    game, user = coached()
    user.make("agent 3 l3")
    assert "Are you sure? The coach prefers the 1-step move to j1." in user.text
    assert "Your own move lowers your chance from 100%" in user.text
    foreseen = [trail.fields[-1] for trail in user.scene.foreseen]
    assert (user.scene.ticks, foreseen, user.scene.blamed) == (("j1",), ["j1", "c1"], ("c1",))
    assert (game.agents[0], user.scene.asked) == ("k1", ("l3",))
    user.click("l3")  # The second half of a double click.
    assert game.agents[0] == "k1"
    user.press("Rethink")
    assert "Are you sure" not in user.text
    deliver(user.panel, "PlayAnyway")
    assert game.agents[0] == "k1"
    user.type("3 l3")
    user.press("Play anyway")
    assert game.agents[0] == "l3"


def test_the_coach_thinks_before_the_click_and_not_during_it(monkeypatch):
    async def play():
        game, user = coached()
        user.take(3)
        user.point("hover", "l3")
        while user.widget._session.judging.task:
            await user.widget._session.judging.task
        monkeypatch.setattr(judging, "Search", None)
        searched = judging._search(game.position).nodes
        user.click("l3")
        assert "Are you sure?" in user.text
        assert judging._search(game.position).nodes == searched

    judging._search.cache_clear()
    asyncio.run(play())


def test_hints_lead_to_the_win():
    game, user = coached()
    user.make("agent 3 l3")
    user.press("Hint")
    assert "You can follow up with the guard from d3 to c1. Then Orange cannot use the 3" in user.text
    assert user.scene.foreseen[-1].fields[-1] == "c1"
    assert "Are you sure" not in user.text
    other = [button for button in user.buttons() if button[1] == "PreviewHint"][-1]
    user.press(other[0])
    assert user.scene.route[-1] == other[2].split()[-1]
    user.click(user.scene.route[-1])
    assert "The best moves" not in user.text
    user.press("Hint")
    user.click(user.scene.route[-1])
    assert game.winner == 0


def test_the_rival_whom_a_hint_names_is_kept_in_view():
    game, user = coached()
    user.press("Hint")
    assert "Then Orange cannot use the 3" in user.text
    assert game.agents[1] in user.board.pointer.view.focus


def test_a_review_lets_the_worst_decisions_be_tried_again_and_leaves_the_game_alone():
    async def go_through():
        game = finished(5, "runner", "club")
        game.seats = (Seat("<b>Ann"), Seat(bot="club"))
        page = opened()
        user = User(Play(game, page=page))
        saved, stored = game.dumps(), dict(page.store.entries)
        user.press("Review the game")
        assert "going through the game" in user.text
        await computers(user)
        assert "won." in user.text
        assert "<b>Ann" in user.text
        assert "<svg" in user.panel.html
        retries = [button for button in user.buttons() if button[1] == "Retry"]
        assert retries

        user.send(*retries[0][1:])
        user.make(game.history[int(retries[0][2])])
        assert "That is no better." in user.text
        user.click("a1")
        user.press("Try again")
        user.press("Hint")
        user.click(user.scene.route[-1])
        assert "Well found!" in user.text
        user.press("Back to the review")
        assert "Good moves" in user.text
        user.press("Back to the game")
        assert game.dumps() == saved
        assert [key for key, _text in page.store.entries.items() ^ stored.items()] == ["practice"]

        user.press("Review the game")
        game.undo()
        user.widget.refresh()
        assert "Good moves" not in user.text
        user.widget._session.viewer.shared.auto = False
        await computers(user)

    asyncio.run(go_through())


def test_a_turning_point_is_shown_on_the_board_with_the_better_move(monkeypatch):
    async def go_through():
        game = last_shot()
        user, saved = User(Play(game)), game.dumps()
        user.press("Review the game")
        await computers(user)
        assert "Cleo won. Ada’s mistake in round 10 decided the game." in user.text
        *earlier, fatal = user.widget._session.review.review.turning_points()
        user.send("ShowSwing", [*earlier, fatal][0].moves)
        for _swing in earlier:
            user.press("Next turning point")
        assert "Round 10: Ada’s mistake" in user.text
        assert "Next turning point" not in user.text
        better = fatal.judgement.best.move
        assert (user.scene.route[0], user.scene.asked, user.scene.blamed) == ("c14", ("b18",), ("d18",))
        assert (user.scene.ticks, user.scene.foreseen[0].fields) == ((better.target,), better.route)
        user.press("Back to the review")
        assert "Turning points" in user.text
        assert (user.scene.foreseen, game.dumps()) == ((), saved)
        assert not user.widget._session.viewer.replay.looking_back

    monkeypatch.setattr(swings, "MAX_MOVES", 18)
    asyncio.run(go_through())
