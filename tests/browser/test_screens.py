"""What a player needs is in view, on every screen and at every stage of a game."""

import math
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from tests.browser.harness import SCREENS
from tests.browser.looks import FINGER, flaws
from tests.browser.test_playing import open_game, played_out, upload
from upstairs import Game, Layout, Rules
from upstairs.engine.fields import Field
from upstairs.ui.board.picker import MovePicker

LOOK = """(fields) => {
  const board = document.querySelector('.up-board'), grid = JSON.parse(board.dataset.grid);
  const picture = board.lastChild.getBoundingClientRect();
  const [width, height] = [grid.width * picture.width, grid.height * picture.height];
  const rulers = [...board.querySelectorAll('.up-rulers > div')].map((one) => one.getBoundingClientRect());
  const isFree = (x, y) => board.contains(document.elementFromPoint(x, y))
    && !rulers.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
  const at = ([column, floor]) => [picture.left + grid.x * picture.width + (column + 0.5) * width,
                                   picture.top + grid.y * picture.height + (0.5 - floor) * height];
  const isWhole = ([x, y]) => [-0.4, 0.4].every((part) => isFree(x + part * width, y + part * height));
  const isShown = (part) => {
    const box = part.getBoundingClientRect();
    const x = box.x + box.width / 2;
    return [box.top + 2, box.bottom - 2].every((y) => part.contains(document.elementFromPoint(x, y)));
  };
  const needed = [...document.querySelectorAll(
    '.up-turn :is(h2, .up-prompt:not(:empty), button:enabled), .up-task')];
  return {
    spots: Object.fromEntries(Object.entries(fields).map(([name, place]) => [name, at(place)])),
    hidden: [...Object.keys(fields).filter((name) => !isWhole(at(fields[name]))),
             ...needed.filter((one) => !isShown(one)).map((one) => one.outerHTML)],
    width, height, room: [board.clientWidth, board.clientHeight],
    cutNames: [...document.querySelectorAll('.up-player > bdi')]
      .filter((name) => name.offsetWidth > name.parentElement.offsetWidth).map((name) => name.textContent),
    listHeight: document.querySelector('.up-moves')?.offsetHeight,
    isTooWide: document.documentElement.scrollWidth > innerWidth,
  };
}"""


def look(visitor, *fields):
    return visitor.page.evaluate(LOOK, {one: [Field(one).column, Field(one).floor] for one in fields})


def assert_in_view(visitor, *fields):
    seen = look(visitor, *fields)
    assert (seen["hidden"], seen["cutNames"], seen["isTooWide"]) == ([], [], False)
    return seen


def touch(visitor, spot):
    """Unlike `Visitor.pick`, this never scrolls."""
    visitor.page.touchscreen.tap(*spot) if visitor.touch else visitor.page.mouse.click(*spot)
    visitor.settle()


def tap_twice(visitor, field):
    before = look(visitor, field)
    touch(visitor, spot := before["spots"][field])
    after = look(visitor, field)
    assert after["spots"][field] == pytest.approx(spot, abs=2)
    assert visitor.page.evaluate("(at) => !!document.elementFromPoint(...at).closest('.up-board')", spot)
    assert after["height"] > FINGER - 0.1
    touch(visitor, spot)


def extent(fields):
    """How many columns and how many floors some fields span."""
    columns, floors = [field.column for field in fields], [field.floor for field in fields]
    return max(columns) - min(columns) + 1, max(floors) - min(floors) + 1


def would_fit(fields, seen):
    across, up = extent(fields)
    width, height = seen["room"]
    return across * FINGER * seen["width"] / seen["height"] < width - 20 and up * FINGER < height - 20


def aiming(position, move):
    """The fields that must be in view once the move's die or guard has been chosen."""
    picker = MovePicker(position)
    picker.preview(move)
    return picker.focus()


def hard_moves(game):
    """The numbers of those moves of a finished game that are the hardest to fit onto a screen."""
    replay, rolls, kinds = game.copy(), [], defaultdict(dict)
    while replay.history:
        told = len(" ".join(replay.log()))
        move, number = replay.undo(), len(replay.history)
        if replay.phase == "roll":
            rolls.append(number)
        elif replay.phase != "place":
            across, up = extent(aiming(replay.position, move))
            kinds[replay.phase, "widest"][number] = across, up
            kinds[replay.phase, "tallest"][number] = up, across
            if replay.phase == "guard":
                kinds["guards far apart"][number] = math.prod(extent(MovePicker(replay.position).movable))
            if number < len(game.history) - 1:
                kinds["longest news"][number] = told - len(" ".join(replay.log()))
    hardest = {kind: max(measures, key=measures.get) for kind, measures in kinds.items()}
    # The last placing, the first roll, and the move that has all dice to choose from.
    opening = range(min(rolls) - 1, min(rolls) + 2)
    return sorted({0, *opening, *hardest.values(), hardest["longest news"] + 1, len(game.history) - 1})


def make_without_scrolling(visitor, game, move):
    seen = assert_in_view(visitor, *MovePicker(game.position).movable)
    if game.phase == "guard":
        touch(visitor, seen["spots"][move.origin])
    else:
        visitor.choose(move)
    seen = assert_in_view(visitor, *(fields := aiming(game.position, move)))
    if visitor.touch and would_fit(fields, seen):
        assert seen["height"] > FINGER - 0.1
    tap_twice(visitor, move.target) if visitor.touch else touch(visitor, seen["spots"][move.target])
    assert_in_view(visitor)
    visitor.overrule_coach()


@pytest.mark.parametrize("screen", SCREENS)
def test_the_hardest_moves_of_a_game_need_no_scrolling(app, visit, screen):
    """The smallest screen gets the most to show: three players, with chips. On one, the camera glides."""
    crowded = screen == "360x640"
    rules = Rules(armed=crowded, short_sight=crowded)
    game = Game(Layout.load("headquarters"), 3 if crowded else 2, rules, 80 if crowded else 77)
    whole = played_out(game)
    assert whole.outcome == "roof"
    motion = "no-preference" if screen == "390x844" else "reduce"
    visitor = open_game(app, visit(SCREENS[screen], reduced_motion=motion), game)
    assert look(visitor)["listHeight"] < 60
    for number in hard_moves(whole):
        for skipped in whole.history[len(game.history) : number]:
            game.play(skipped)
        if visitor.stored_game().history != game.history:
            upload(visitor, game)
        if game.phase == "roll":
            assert_in_view(visitor)
            visitor.make("roll")
        else:
            make_without_scrolling(visitor, game, whole.history[number])
        game.play(whole.history[number])
        assert (visitor.page.evaluate("scrollY"), visitor.stored_game().history) == (0, game.history)
        assert_in_view(visitor, *MovePicker(game.position).movable)
    assert look(visitor)["listHeight"] > 200
    assert flaws(visitor.page) == []


def test_placing_in_the_path_keeps_still_and_keeps_the_task_in_view(app, visit):
    visitor = visit(SCREENS["390x844"], reduced_motion="no-preference")
    visitor.open(app.page("start#round-guided"))
    visitor.spot("c1")
    tap_twice(visitor, "c1")
    expect(visitor.page.locator(".up-turn")).not_to_contain_text("again")
    assert_in_view(visitor, "c1")
    visitor.menu()
    assert flaws(visitor.page) == []
    visitor.press("Task 2")
    expect(visitor.page.locator(".up-menu:not([open]) > summary")).to_have_text("Task 2 of 14")
