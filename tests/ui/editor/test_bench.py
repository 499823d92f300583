import random

import pytest

from tests.towers import random_layout
from upstairs import Game, Layout, LayoutError, bots
from upstairs.engine.fields import CARD_FIELDS, FIELDS, Field
from upstairs.ui.editor import controls, edits, pictures
from upstairs.ui.editor.bench import Bench, Tool
from upstairs.ui.editor.history import Step

HEADQUARTERS = Layout.load("headquarters")
NAMES = ["A", "Lobby", "Büro", 'a "b".c', "<b>", "", " x  y ", "x" * 100, "x" * 101, "\x07", "😀", "a\\"]


def bench_with(layout=HEADQUARTERS, tool="stairs"):
    bench = Bench(Step(layout))
    bench.command("tool", tool)
    return bench


def along(text):
    return tuple(map(Field, text.split()))


def tap(point, text):
    for field in along(text):
        point("tap", (field,))


def test_two_taps_and_a_drag_draw_the_same():
    tapped, dragged = bench_with(edits.blank()), bench_with(edits.blank())
    tap(tapped.point_at_card, "b1 d3")
    dragged.point_at_card("drop", along("b1 c2 d3"))
    assert tapped.layout == dragged.layout
    assert tapped.layout.tower.stairs == (("b13", "c14", "d15"),)


@pytest.mark.parametrize(("tool", "entries"), [("lifts", {"lifts": ["b2"]}), ("stairs", {})])
def test_one_field_twice_is_a_small_lift_or_nothing(tool, entries):
    bench = bench_with(edits.blank(), tool)
    tap(bench.point_at_card, "b2 b2")
    assert (bench.card.entries(), bench.anchor, bench.message) == (entries, None, None)


def test_a_preview_is_drawn_and_changes_nothing():
    bench, finished = bench_with(edits.blank()), bench_with(edits.blank())
    tap(finished.point_at_card, "b1 d3")
    flights = set(map(repr, pictures.card_shapes(finished))) - set(map(repr, pictures.card_shapes(bench)))
    tap(bench.point_at_card, "b1")
    bench.point_at_card("hover", along("d3"))
    assert flights
    assert flights <= set(map(repr, pictures.card_shapes(bench)))
    assert not bench.history.can_undo


def test_a_refused_stroke_is_named_and_marked():
    bench = bench_with(tool="lifts")
    tap(bench.point_at_card, "a1 a2")
    assert "a lift field belongs to nothing else" in bench.message.text
    assert (bench.refused, bench.layout) == (("a1", "a2"), HEADQUARTERS)


def test_a_tap_enlarges_a_card_and_only_the_swap_tool_swaps():
    bench = bench_with()
    tap(bench.point_at_tower, "a1 l18")
    assert (bench.name, bench.layout) == ("Garage", HEADQUARTERS)
    bench.command("tool", "swap")
    tap(bench.point_at_tower, "a1 l18")
    assert (bench.layout.grid[0][2], bench.layout.grid[2][0], bench.name) == ("Lobby", "Garage", "Lobby")


def test_a_drag_swaps_and_parts_a_shaft():
    bench = bench_with()
    assert len(bench.layout.tower.shaft_at["l7"]) == 9
    bench.point_at_tower("drop", along("j15 b15"))
    assert len(bench.layout.tower.shaft_at["l7"]) == 6


def test_a_duplicate_waits_in_the_tray_until_it_is_put_in():
    bench = bench_with()
    bench.command("duplicate")
    bench.command("mirror")
    bench.command("rename", " New  wing ")
    assert edits.spares(bench.layout) == ["New wing"]
    assert bench.layout.tower == HEADQUARTERS.tower
    bench.command("put", "New wing")
    assert (bench.place, bench.name, edits.spares(bench.layout)) == ((0, 0), "New wing", ["Balcony"])
    bench.command("spare", "Balcony")
    bench.command("delete")
    assert len(bench.layout.cards) == 9


def test_renaming_never_overwrites_another_card():
    bench = bench_with()
    bench.command("rename", "Lobby ")
    assert bench.layout == HEADQUARTERS
    assert '"Lobby"' in bench.message.text


def test_there_are_four_to_six_guards_on_the_highest_cards():
    bench = bench_with(edits.blank(), "guards")
    for picks, count, refusal in [
        ("a1", 0, "four highest cards"),
        ("b14", 4, ""),
        ("b14 b14", 4, "Four guards are the fewest"),
        ("c14 d14", 6, ""),
        ("a14", 6, "Six guards are the most"),
        ("c14 d14", 6, "stands on d14"),
        ("c14 c14", 5, ""),
        ("d14 e10", 5, ""),
    ]:
        tap(bench.point_at_tower, picks)
        assert len(bench.layout.guards) == count
        assert refusal in bench.message.text if refusal else not bench.message or bench.message.kind != "bad"
    assert {"b14", "e10"} < set(bench.layout.guards)
    bench.point_at_card("drop", along("b2 a6"))
    assert "a18" in bench.layout.guards


def test_undo_goes_back_to_the_card_that_changed():
    bench = bench_with()
    bench.command("clear")
    bench.command("step", "1")
    bench.command("undo")
    assert (bench.name, bench.layout) == ("Balcony", HEADQUARTERS)
    bench.command("turn")
    assert not bench.history.can_redo


def act_at_random(bench, rng):
    spare = rng.choice(edits.spares(bench.layout) or ["none"])
    commands = [(name, "") for name in ("turn", "mirror", "clear", "duplicate", "new-card", "delete")]
    commands += [("undo", ""), ("undo", ""), ("redo", ""), ("no-guards", ""), ("step", "1"), ("put", spare)]
    commands += [("spare", spare), ("rename", rng.choice(NAMES)), ("title", rng.choice(NAMES))]
    gesture = rng.choice(["tap", "drop", "drop", "hover"])
    count = rng.randint(2, 3) if gesture == "drop" else 1
    match rng.choices(["command", "tool", "card", "tower", "open"], [25, 15, 40, 18, 2])[0]:
        case "command":
            bench.command(*rng.choice(commands))
        case "tool":
            bench.command("tool", rng.choice(list(Tool)))
        case "card":
            bench.point_at_card(gesture, tuple(rng.sample(CARD_FIELDS[2, 0], count)))
        case "tower":
            bench.point_at_tower(gesture, tuple(rng.sample([*FIELDS, *bench.layout.guards * 30], count)))
        case "open":
            bench.let_go()
            bench.history.open(Layout.loads(random_layout(rng, draft=True)))


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_save_and_load_and_can_all_be_undone(seed):
    rng, first = random.Random(seed), HEADQUARTERS if seed % 2 else edits.blank()
    bench, seen = bench_with(first), set()
    bench.command("shuffle") if seed % 4 == 1 else None
    for _action in range(120):
        act_at_random(bench, rng)
        if bench.layout not in seen:
            seen.add(bench.layout)
            assert Layout.loads(bench.layout.dumps()) == bench.layout
        assert pictures.card_shapes(bench)
        assert "<b>" not in controls.controls(bench)
    assert len(seen) > 15
    last, steps = bench.layout, 0
    while bench.history.can_undo:
        bench.command("undo")
        steps += 1
    assert bench.layout == first
    for _step in range(steps):
        bench.command("redo")
    assert bench.layout == last


def test_every_random_layout_plays_or_has_a_named_problem():
    played = []
    for seed in range(60):
        layout = Layout.loads(random_layout(random.Random(seed), draft=seed % 3 == 0))
        try:
            game = Game(layout, players=4, seed=seed)
        except LayoutError:
            assert {"few_starts", "no_roof"} & {problem.kind for problem in pictures.problems(layout)}
            continue
        bot = bots.create("random", seed=seed)
        while game.phase != "over" and game.round < 2:
            game.roll() if game.phase == "roll" else game.play(bot.choose(game))
        played.append(seed)
    assert 5 < len(played) < 55
