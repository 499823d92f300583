"""The public widgets have traits, and sit in any stock container."""

import asyncio
import threading

import ipywidgets
import pytest
import traitlets

from tests.ui.tasks.test_exercise import CLIMB
from tests.ui.user import TOWER, User, deliver, game_at, opened, parts_of, text_of, use
from upstairs import Game, IllegalMove, Layout, Rules, Seat, ui
from upstairs.ui import Board, Dice, Exercise, Play, Stepper, TowerEditor
from upstairs.ui.habits import Matches
from upstairs.ui.pages.play import shared_game
from upstairs.ui.toolkit.panel import Panel

MOVES = ("roll 1 1 / 2 3", "agent 2 c2", "agent 3 l3")
WIDGETS = {
    "Board": lambda **more: Board(TOWER, **more),
    "Dice": Dice,
    "Stepper": lambda **more: Stepper(Game(TOWER), **more),
    "Play": Play,
    "TowerEditor": TowerEditor,
    "Exercise": lambda **more: Exercise(CLIMB, **more),
    "BarChart": lambda **more: ui.BarChart("Title", "Axis", **more),
    "Sandbox": lambda **more: ui.Sandbox(Board(TOWER), **more),
    "Guide": lambda **more: ui.Guide(TowerEditor(), ["Draw."], **more),
    "OnButton": lambda **more: ui.OnButton("Test", print, **more),
}


def changes(widget, name):
    seen = []
    widget.observe(lambda change: seen.append(change.new), name)
    return seen


@pytest.mark.parametrize("name", WIDGETS)
def test_each_sits_in_the_stock_grids_and_takes_a_layout(name):
    widget = WIDGETS[name](layout=ipywidgets.Layout(width="300px"))
    ipywidgets.TwoByTwoLayout(top_left=widget)
    ipywidgets.GridspecLayout(1, 1)[0, 0] = widget
    ipywidgets.AppLayout(center=widget)
    assert (widget.layout.grid_area, widget.layout.width, repr(widget)) == ("center", "300px", f"<{name}>")


@pytest.mark.parametrize("kind", [ui.OnButton, ui.Guide, ui.Play, ui.TowerEditor, ui.Exercise, Matches])
def test_a_widget_that_could_not_be_made_raises_no_second_error(kind):
    kind.__new__(kind).__del__()
    with pytest.raises((TypeError, ValueError)):
        kind(3, 3)


def test_every_export_can_be_imported_and_nothing_else():
    widgets = {*dir(ui)} - {"Example", "side_by_side"}
    assert all(issubclass(getattr(ui, name), ipywidgets.Widget) for name in widgets)
    assert not hasattr(ui, "Table")


def test_a_board_shows_its_traits_and_follows_no_game():
    game = game_at(["a1", "k1"], [], MOVES[0])
    board = Board(game)
    game.play(MOVES[1])
    assert board.pointer.view.scene.figures[0].field == "a1"
    board.position, board.marks = game.position, ["C4", "d5"]
    scene = board.pointer.view.scene
    assert (scene.figures[0].field, [target.field for target in scene.targets]) == ("c2", ["c4", "d5"])
    board.position = None
    assert board.pointer.view.scene.figures == ()
    assert (Board(game.position).position, Board(TOWER).position) == (game.position, None)


def test_a_board_refuses_what_it_cannot_show():
    with pytest.raises(TypeError, match="not a value of the type int"):
        Board(7)
    with pytest.raises(ValueError, match="no field 'z9'"):
        Board(TOWER).marks = ["z9"]


def test_each_pick_notifies_by_mouse_finger_or_key():
    board = Board(TOWER)
    seen = changes(board, "selected")
    for event in (("hover", "0 1"), ("click", "1 2"), ("tap", "1 2"), ("click", "5 1"), ("enter", "")):
        deliver(board.pointer, *event)
    assert (seen, board.selected) == (["b2"] * 3, "b2")


@pytest.mark.parametrize(("players", "rules"), [(2, Rules()), (4, Rules(easy=True))])
def test_seeded_dice_give_the_rolls_of_a_game_with_that_seed(players, rules):
    dice, game = Dice(players, rules, seed=5), Game(TOWER, players, rules, seed=5)
    while game.phase == "place":
        game.play(game.legal_moves()[0])
    assert dice.value is None
    use(dice, "RollDice")
    assert game.copy().play(dice.value) == game.roll()


def test_a_repeated_roll_or_pick_notifies_too():
    dice = Dice(seed=1)
    (twin := Dice(seed=1)).roll()
    dice.value = twin.value
    rolls, picks, die = changes(dice, "value"), changes(dice, "taken"), int(twin.value[-1])
    use(dice, "TakeDie", die)
    use(dice, "TakeDie", die)
    dice.roll()
    assert (rolls, picks) == ([twin.value], [die, die, None])


def test_dice_show_an_assigned_roll_and_refuse_an_impossible_one():
    dice = Dice(players=3)
    dice.value = "ROLL 3,5 / 5 2"
    assert (dice.value, text_of(dice.html)) == (
        "roll 3 5 / 5 2",
        "sum 8 agent 2 guard 6 agent 5 guard 3 Roll the dice",
    )
    with pytest.raises(IllegalMove, match="two coloured dice"):
        dice.value = "roll 7 / 5 2"
    with pytest.raises(ValueError, match="A roll is written like"):
        dice.value = "agent 5 c4"
    with pytest.raises(ValueError, match="No neutral die shows 4"):
        dice.taken = 4
    with pytest.raises(ValueError, match="2 to 4 players"):
        Dice(players=5)


def test_a_stepper_moves_a_board_and_never_the_game():
    game = game_at(["a1", "k1"], [], *MOVES)
    stepper, board = Stepper(game), Board(game)
    traitlets.link((stepper, "position"), (board, "position"))
    assert stepper.index == 3
    for control, index in ((("StepThrough", "back"), 2), (("Slide", 1), 1), (("StepThrough", "first"), 0)):
        use(stepper, *control)
        assert (stepper.index, board.position) == (index, game_at(["a1", "k1"], [], *MOVES[:index]).position)
    stepper.index = 99
    assert (stepper.index, board.position, len(game.history)) == (3, game.position, 3)


def test_a_stepper_follows_the_game_only_from_its_end():
    game = game_at(["a1", "k1"], [], MOVES[0])
    stepper = Stepper(game)
    game.play(MOVES[1])
    assert (stepper.index, stepper.position) == (2, game.position)
    stepper.index = 1
    game.play(MOVES[2])
    assert (stepper.index, "Move 1 of 3" in text_of(stepper.html)) == (1, True)
    for _move in MOVES:
        game.undo()
    assert (stepper.index, stepper.position) == (0, game.position)


def test_play_tells_of_each_game_and_position():
    user = User(Play())
    games, positions = changes(user.widget, "game"), changes(user.widget, "position")
    user.start()
    assert (games, positions) == ([user.widget.game], [user.widget.game.position])
    user.widget.game = game = game_at(["a1", "k1"], [], MOVES[0])
    user.make(MOVES[1])
    game.play(MOVES[2])
    assert positions[1:] == [ply.position for ply in game.plies]


def test_moves_in_code_are_drawn_once_when_the_cell_ends():
    async def cell():
        game = game_at(["a1", "k1"])
        play = Play(game)
        drawn = changes(*parts_of(play, Panel), "html")
        for move in MOVES[:2]:
            game.play(move)
        (thread := threading.Thread(target=game.play, args=MOVES[2:])).start()
        thread.join()
        assert (drawn, play.position) == ([], game.position)
        await asyncio.sleep(0)
        assert len(drawn) == 1
        assert "moves from k1 to l3" in drawn[0]

    asyncio.run(cell())


def test_two_views_of_one_game_stay_in_step_and_keep_their_own_choices():
    game = game_at(["a1", "k1"], [], MOVES[0])
    one, other = User(Play(game)), User(Play(game))
    one.take(2)
    assert (bool(one.scene.targets), bool(other.scene.targets)) == (True, False)
    one.click("c2")
    assert "Your turn, Orange" in other.text
    other.press("To the start")
    one.send("SetRealDice", "on")
    one.make(MOVES[2])
    assert "Move 0 of 3" in other.text
    other.press("To the latest move")
    assert "Roll your own dice" in other.text
    other.press("Undo")
    assert one.text == other.text


def test_two_views_do_not_set_a_computer_thinking_twice(monkeypatch):
    asked, find = [], shared_game._computer_move
    monkeypatch.setattr(shared_game, "PAUSE", 0)
    monkeypatch.setattr(shared_game, "_computer_move", lambda game: asked.append(game) or find(game))

    async def watch():
        game = game_at(["a1", "k1"], [], MOVES[0], seats=[Seat(bot="runner"), Seat()])
        users = User(Play(game)), User(Play(game))
        await shared_game.shared(game).thinking.task
        await asyncio.sleep(0)
        assert [len(asked), *("Your turn, Orange" in user.text for user in users)] == [1, True, True]

    asyncio.run(watch())


def test_the_editors_tower_follows_edits_and_opens_what_is_assigned():
    hotel = Layout.load("hotel")
    editor = TowerEditor(TOWER)
    seen = changes(editor, "tower")
    use(editor, "MirrorCard")
    editor.tower = hotel
    use(editor, "Undo")
    assert seen == [editor.tower, hotel, editor.tower]
    assert editor.tower != TOWER


def test_an_exercise_tells_of_its_stars_and_has_the_stored_ones():
    user = User(Exercise(CLIMB, page=(page := opened())))
    seen = changes(user.widget, "stars")
    user.make("agent 3 d3")
    assert seen == [[3]] == [Exercise(CLIMB, page=opened(stored=page.store.entries)).stars]
