import asyncio
import re
import threading

import pytest
from ipywidgets import Button
from ipywidgets.widgets.widget import _instances

from tests.ui.user import TOWER, User, deliver, game_at, opened
from upstairs import Game, Layout, Rules, Seat, bots
from upstairs.engine import links
from upstairs.storage.store import Store
from upstairs.ui import Play
from upstairs.ui.pages.play import shared_game
from upstairs.ui.pages.play.setup.session import FIRST_CHOICES, GameSetup
from upstairs.ui.toolkit import background
from upstairs.ui.toolkit.scripted import ScriptedWidget

REAL_REPORT = ScriptedWidget.report
WITH_BOT = [Seat(), Seat(bot="runner")]


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(shared_game, "PAUSE", 0.001)


def sit(*arguments, **more):
    game = game_at(*arguments, **more)
    return game, User(Play(game))


async def computers(user):
    session = user.widget._session
    while task := session.reviewing.task or session.chooser.viewer.shared.thinking.task:
        await task
        await asyncio.sleep(0)  # The redraw, which starts the next.


def test_each_die_says_what_it_gives_and_shows_its_targets():
    game, user = sit(["a1", "k1"], ["k18"], "roll 2 2 / 3 5")
    assert "agent 3 guard 1" in user.text
    assert "agent 5 guard 0" in user.text
    assert user.scene.targets == ()
    user.take(3)
    assert {target.field for target in user.scene.targets} == {"b2", "d1", "d2", "d3"}
    user.point("hover", "d3")
    assert user.scene.route == ("a1", "b1", "c2", "d3")
    user.click("d3", "k18", "l18")
    assert [str(move) for move in game.history[1:]] == ["agent 3 d3", "guard k18 l18"]
    assert "Blue takes the 3 and moves from a1 to d3." in user.panel.html


def test_a_first_tap_shows_the_route_and_a_second_moves():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 3 3")
    user.point("tap", "d1")
    user.point("tap", "d3")
    assert (game.agents[0], user.scene.route[-1]) == ("a1", "d3")
    user.point("tap", "d3")
    assert game.agents[0] == "d3"
    assert len(user.board.pointer.moments["walkers"][0]["places"]) == 4


def test_a_refused_click_names_and_marks_its_cause():
    game, user = sit(["a4", "k1"], ["a8"], "roll 1 1 / 3 3")
    user.click("a7")
    assert "The guard on a8 has the cabin" in user.text
    assert (user.scene.blamed, user.scene.refused, len(game.history)) == (("a8",), ("a7",), 1)


def test_an_agent_does_not_block_its_own_lift():
    _game, user = sit(["a4", "l2"], [], "roll 1 1 / 3 3")
    assert [shaft[0] for shaft in user.scene.blocked] == ["l1"]


@pytest.mark.parametrize(
    ("moves", "click", "said"),
    [
        ((), "b1", "The dice must be rolled first."),
        (("roll 3 3 / 1 2",), "a18", "The agent moves first"),
        (("roll 3 3 / 1 1",), "a18", "The agent moves first"),
        (("roll 3 3 / 1 2",), "a9", "First take a die"),
        (("roll 3 3 / 1 1",), "a1", "That is your agent."),
        (("roll 3 3 / 1 1", "agent 1 b1"), "a9", "First pick the guard"),
    ],
)
def test_no_click_is_silent(moves, click, said):
    game, user = sit(["a1", "k1"], ["a18", "k18"], *moves)
    user.click(click)
    assert said in user.text
    assert len(game.history) == len(moves)


def test_a_die_that_cannot_be_used_up_says_so():
    _game, user = sit(["a1", "k1"], ["c2"], "roll 1 1 / 3 4")
    user.take(4)
    assert "The 4 cannot be taken" in user.text


def test_the_list_has_the_moves_and_the_turn_only_what_they_led_to():
    _game, user = sit(["a1", "k1"], ["k18"], "roll 1 1 / 3 5")
    user.make("agent 3 d3")
    assert (user.text.count("a1"), user.text.count("That leaves no points for a guard.")) == (1, 1)


def test_a_click_in_the_list_goes_back_to_that_move():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 3", "agent 2 c2", "agent 3 l3")
    assert "Round 1 sum 2 1 a1 → c2" in user.text
    user.send("GoToMove", 2)
    assert ([figure.field for figure in user.scene.figures], len(game.history)) == (["c2", "k1"], 3)
    assert re.findall(r'value="(\d)"[^>]*aria-current', user.panel.html) == ["2"]


def test_the_players_show_their_floors_and_chips():
    user = sit(["d5", "k1"], chips=[2, 5], armed=True)[1]
    assert re.search("Blue .*●●○○○ floor 5 .*Orange ●●●●● floor 1", user.text)


def test_a_hint_and_a_guards_move_take_one_click_without_the_coach():
    game, user = sit(["a1", "k1"], ["k18", "b18"], "roll 3 3 / 2 3", "agent 2 c2")
    user.press("Hint")
    assert "The best moves" in user.text
    best = user.widget._session.viewer.coaching.hints[0].move
    user.press("Undo")
    user.make("agent 2 c2")
    user.press("Choose a guard move for me")
    assert game.history[-1] == best


def test_a_tap_that_may_have_missed_zooms_in_and_the_board_keeps_still_until_the_move():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 3 3")
    pointer, small = user.board.pointer, {"form": {"pixels": "30"}}
    before = pointer.reveal
    user.point("tap", "c3", **small)
    assert (pointer.cursor["ask"], user.scene.refused, pointer.reveal) == ("Tap c3 again", (), before)
    user.point("tap", "d3")
    assert (user.scene.route[-1], pointer.reveal) == ("d3", before)
    user.point("tap", "d3")
    assert (game.agents[0], pointer.reveal == before) == ("d3", False)


def test_a_dragged_agent_takes_the_one_die_that_fits_and_a_wrong_drop_gets_the_rule():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 5")
    user.point("grab", "a1")
    user.point("put", "c2")
    assert str(game.history[-1]) == "agent 2 c2"
    user.point("grab", "k1")
    user.point("put", "a18")
    assert (len(game.history), user.scene.refused) == (2, ("a18",))


def test_a_trap_is_shown_with_the_figures_that_close_it():
    game, user = sit(["k1", "a1"], ["c2"], "roll 1 1 / 2 4")
    user.make("agent 2 i1")
    assert (game.outcome, user.scene.blamed) == ("trapped", ("c2",))
    assert "The figure on c2 is in the way." in user.text
    assert [one["kind"] for one in user.board.pointer.moments["after"]] == ["trap"]


def test_a_shot_is_shown_and_a_lift_has_its_cabin():
    _game, user = sit(["a4", "k1"], ["c7"], "roll 1 1 / 3 3", armed=True)
    user.send("SetSounds", "on")
    user.make("agent 3 a7")
    moments = user.board.pointer.moments
    assert (moments["walkers"][0]["rides"], moments["after"][0]["kind"]) == ([True] * 3, "shot")
    assert moments["sounds"] == ["step", "shot"]


def test_a_rematch_keeps_all_but_the_dice_and_who_starts():
    seats = [Seat("Zoë"), Seat("Max")]
    game, user = sit(["f20", "k1"], [], "roll 1 1 / 6 6", "agent 6 g21", seats=seats)
    game.real_dice = True
    user.press("Rematch")
    again = user.widget.game
    assert (again.layout, again.seats, again.real_dice, again.history) == (
        TOWER,
        tuple(seats[::-1]),
        True,
        (),
    )


@pytest.mark.parametrize("damage", [None, "", "[]", "{", '{"tower": "gone", "guards": 7}'])
def test_the_set_up_is_remembered(damage):
    form = {**FIRST_CHOICES, "name0": "Zoë", "seat1": "club", "armed": "", "real_dice": "on"}
    user = User(Play(page=(page := opened())))
    user.send("StartGame", form=form)
    assert (user.widget.game.real_dice, user.widget.game.rules) == (True, Rules())
    stored = page.store.entries | ({} if damage is None else {"setup": damage})
    later = User(Play(page=opened(stored=stored)))
    later.press("New game")
    assert ('value="Zoë"' in later.panel.html, 'value="club" checked' in later.panel.html) == (
        damage is None,
    ) * 2


def test_the_only_human_is_told_of_a_win_in_person():
    game = game_at(["f20", "k1"], [], "roll 1 1 / 6 6")
    game.seats = tuple(WITH_BOT)
    user = User(Play(game))
    user.click("e22")
    assert "You win, Blue!" in user.text


def test_a_click_on_the_roof_wins_and_the_ending_says_why():
    game, user = sit(["f20", "k1"], [], "roll 1 1 / 6 6")
    user.click("e22")
    assert game.winner == 0
    assert "Blue wins! " in user.text
    assert "reaches the roof" in user.text
    assert user.scene.figures[0].field == "g22"


@pytest.mark.parametrize(
    ("guard", "moves", "field"),
    [("c6", ["roll 1 1 / 1 1"], "b6"), ("a5", ["roll 1 1 / 1 1", "agent 1 c4"], "a4")],
)
def test_a_fatal_move_needs_a_second_word(guard, moves, field):
    game, user = sit(["d4", "k1"], [guard], *moves, chips=[1, 5], armed=True)
    assert user.scene.sights[0].guard == guard
    user.click(field)
    assert "costs your last chip" in user.text
    assert game.chips[0] == 1
    user.press("Move anyway")
    assert (game.chips[0], game.winner) == (0, 1)


def test_a_click_on_an_outdated_picture_makes_no_move():
    game, user = sit(["a1", "b1"], [], "roll 1 1 / 2 2")
    old = user.board.pointer.stamp
    user.point("click", "c1", stamp=old)
    user.point("click", "d1", stamp=old)
    assert game.agents == ("c1", "b1")
    user.point("click", "d1", stamp=user.board.pointer.stamp)
    user.send("RollDice", stamp=old)
    assert (game.agents, game.phase) == (("c1", "d1"), "roll")


def test_stepping_back_changes_nothing_until_play_goes_on_from_there():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 3", "agent 2 c2", "agent 3 l3")
    user.press("One move back")
    user.press("One move back")
    user.click("c1")
    assert "Move 1 of 3" in user.text
    assert "You are looking back" in user.text
    assert (user.scene.figures[0].field, len(game.history)) == ("a1", 3)
    user.press("One move forward")
    assert user.scene.figures[0].field == "c2"
    user.press("Play on from here")
    assert (len(game.history), user.widget.game.history) == (3, game.history[:2])
    user.make("agent 3 l3")
    user.press("Roll the dice")
    assert (len(game.history), len(user.widget.game.history)) == (3, 4)


def test_real_dice_are_picked_by_their_faces():
    game, user = sit(["a1", "k1"])
    user.send("SetRealDice", "on")
    for label in ("3", "6", "Take back", "5", "5"):
        user.press(label)
    assert (game.history, "neutral die 2" in user.text) == ((), True)
    user.press("2")
    assert str(game.history[0]) == "roll 3 5 / 5 2"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("11 / 5 2", "could be the sum"),
        ("roll 12/52", "could be the sum"),
        ("-3 4 / 5 2", "not a move"),
        ("1.5 2 / 5 2", "not a move"),
    ],
)
def test_typed_dice_that_are_in_doubt_are_refused(line, cause):
    game, user = sit(["a1", "k1"])
    user.send("SetRealDice", "on")
    user.type(line)
    assert (game.history, cause in user.heard[-1]) == ((), True), user.heard


def test_real_dice_travel_with_a_link_and_an_undone_roll_is_offered_again():
    user = User(Play(Game(TOWER, seed=1)))
    user.send("SetRealDice", "on")
    user.type("b1", "j1", "6 6 / 6 5")
    other = User(Play(page=opened(fragment=links.fragment(user.widget.game))))
    other.type("undo", "undo", "k1")
    other.press("Same roll: 6 6 / 6 5")
    assert (str(other.widget.game.history[-1]), other.widget.game.real_dice) == ("roll 6 6 / 6 5", True)


def test_undo_changes_nothing_out_of_view_and_redo_brings_back_what_it_took():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 3", "agent 2 c2", "agent 3 l3")
    whole = game.history
    user.press("One move back")
    assert not {"Undo", "Redo"} & {label for label, *_rest in user.buttons()}
    user.type("to the latest", "undo", "undo", "redo", "redo")
    assert game.history == whole
    user.type("undo", str(whole[-1]))
    assert "Redo" not in user.panel.html


@pytest.mark.parametrize("page", [lambda: None, opened], ids=["alone", "on a page"])
def test_playing_on_from_earlier_keeps_the_old_line(page):
    game = game_at(["f20", "k1"], [], "roll 1 1 / 6 6", "agent 6 g21")
    user = User(Play(game, page=page()))
    user.type("to the start", "play on", "new game")
    user.press("Blue and Orange: finished on Example tower")
    assert (len(game.history), user.widget.game.winner) == (2, 0)


def test_a_viewers_settings_stay_when_a_file_is_opened():
    game, user = sit(["a1", "k1"], seats=WITH_BOT)
    user.send("SetCoach", "on")
    user.send("SetAutoPlay", "")
    user.send("OpenFile", "x.toml", data=game.dumps().encode())
    viewer = user.widget._session.viewer
    assert (viewer.game is game, viewer.coached, viewer.shared.auto) == (False, True, False)


def test_a_newcomer_is_blue_and_anyone_else_is_told_why_not():
    games = [Play(page=opened(fragment="first")).game for _game in range(12)]
    assert {game.seats[0] for game in games} == {Seat()}
    assert "so your colour is Orange" in User(Play(Game(TOWER, seats=WITH_BOT[::-1]))).text


def test_a_seat_with_an_unknown_computer_is_said_to_be_a_humans():
    assert 'no computer is called "wizard"' in sit(["a1", "k1"], seats=[Seat(), Seat(bot="wizard")])[1].text


@pytest.mark.parametrize("tower", [Layout.load("hotel"), "hotel"])
def test_a_tower_leads_to_the_set_up_with_it(tower):
    play = Play(tower, page=opened())
    assert (play.game, User(play).scene.tower) == (None, Layout.load("hotel").tower)
    with pytest.raises(TypeError, match="Layout"):
        Play(7)


def test_a_slow_game_shows_how_far_it_is_read(monkeypatch):
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 3")
    for seconds, shown in ((60, []), (0, [{"text": "Loading…", "share": 1}, None])):
        monkeypatch.setattr(background, "QUIET_SECONDS", seconds)
        user.send("OpenFile", "x.toml", data=game.dumps().encode())
        assert [message["loading"] for message, _buffers in user.sent if "loading" in message] == shown


def test_undo_goes_back_past_the_computer_and_the_dice_repeat():
    async def session():
        game, user = sit(["a1", "k1"], ["k18"], "roll 1 1 / 2 3", seats=WITH_BOT)
        user.make("agent 2 c2")
        await computers(user)
        first = game.history
        assert (game.player, game.round) == (0, 2)
        user.press("Undo")
        assert len(game.history) == 1
        user.make("agent 2 c2")
        await computers(user)
        assert game.history == first

    asyncio.run(session())


def test_a_click_while_the_computers_figure_still_walks_only_previews():
    async def session():
        game, user = sit(["k1", "a1"], [], "roll 1 1 / 2 2", seats=WITH_BOT[::-1])
        await computers(user)
        user.click("c1")
        assert (game.agents[1], user.scene.route[-1]) == ("a1", "c1")
        deliver(user.board.pointer, "arrived")
        user.click("c2")
        assert game.agents[1] == "c2"

    asyncio.run(session())


def test_computers_go_one_step_at_a_time_or_to_the_end():
    game = Game(TOWER, seed=2, seats=[Seat(bot="runner"), Seat(bot="random")])
    user = User(Play(game))
    user.send("SetAutoPlay", "")

    async def session():
        user.press("Next step")
        await computers(user)
        assert len(game.history) == 1
        user.send("SetAutoPlay", "on")
        await computers(user)

    asyncio.run(session())
    assert game.phase == "over"


def test_the_page_answers_while_a_computer_thinks_and_an_overtaken_move_is_dropped(monkeypatch):
    thinking, go_on = threading.Event(), threading.Event()

    class Slow:
        def choose(self, game):
            thinking.set()
            assert go_on.wait(30)
            return game.legal_moves()[0]

    monkeypatch.setattr(bots, "create", lambda name, seed: Slow())

    async def session():
        game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 3", seats=WITH_BOT)
        user.make("agent 2 c2")
        await asyncio.to_thread(thinking.wait, 30)
        user.click("j2")
        assert "Wait for the computer" in user.text
        user.press("Undo")
        go_on.set()
        await computers(user)
        assert len(game.history) == 1

    asyncio.run(session())


def test_the_set_up_gives_the_chosen_game_and_draws_the_lot():
    form = {**FIRST_CHOICES, "name0": " Zoë ", "seat3": "random", "tower": "hotel", "guards": "6"}
    form |= {"armed": "short_sight", "shuffle": "on"}
    games = [GameSetup(Store()).new_game(form, seed) for seed in range(12)]
    seats = [Seat("Zoë"), Seat(bot="runner"), Seat(bot="random")]
    assert {game.seats for game in games} == {tuple(seats[i:] + seats[:i]) for i in range(3)}
    assert {(game.rules, len(game.guards)) for game in games} == {(Rules(armed=True, short_sight=True), 6)}
    assert len({game.layout.grid for game in games}) > 6


def test_the_widget_catches_up_with_moves_made_in_code():
    game, user = sit(["a1", "k1"], [], "roll 1 1 / 2 3")
    game.play("agent 2 c2")
    user.widget.refresh()
    assert "Your turn, Orange" in user.text


def test_names_stay_text():
    _game, user = sit(["a1", "k1"], seats=[Seat("<img src=x onerror=alert(1)>"), Seat("{name} & co")])
    assert "<img" not in user.panel.html
    assert "Your turn, <img src=x onerror=alert(1)>" in user.text
    assert "{name} & co" in user.text


def test_a_long_game_makes_no_new_widgets():
    game, user = sit(["a1", "k1"], backtracking=True)
    before = len(_instances)
    for _move in range(500):
        if game.phase == "roll":
            user.press("Roll the dice")
        else:
            user.make(min(game.legal_moves(), key=lambda move: move.target.floor))
    assert (len(game.history), len(_instances)) == (500, before)


def test_an_exception_in_a_callback_fails_a_test(monkeypatch):
    game, user = sit(["a1", "k1"])
    monkeypatch.setattr(game, "roll", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        user.press("Roll the dice")
    button = Button()
    button.on_click(lambda _button: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        button.click()


def test_an_exception_in_a_callback_is_shown_and_logged_and_the_game_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(ScriptedWidget, "report", REAL_REPORT)
    game, user = sit(["a1", "k1"])
    game.roll = lambda: 1 / 0
    user.press("Roll the dice")
    assert "ZeroDivisionError" in user.sent[0][0]["banner"]["text"]
    assert "ZeroDivisionError" in caplog.text
    del game.roll
    user.press("Roll the dice")
    assert game.round == 1
