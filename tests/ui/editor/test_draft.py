import random

import htpy
import pytest

from tests.towers import random_layout
from upstairs import Game, Layout, LayoutError, bots
from upstairs.art import stairs_and_lifts
from upstairs.engine.fields import CARD_FIELDS, FIELDS, Field
from upstairs.storage.store import Store
from upstairs.ui.pages.editor import boards, commands, layout_edits, view
from upstairs.ui.pages.editor.commands import EditorTool, OnCard, OnTower
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.history import Snapshot
from upstairs.ui.pages.editor.session import EditorSession, problems
from upstairs.ui.toolkit.commands import Drag, Hover, Pick, Redo, Undo
from upstairs.ui.toolkit.controls import Controls

HEADQUARTERS = Layout.load("headquarters")
NAMES = ["A", "Lobby", "Büro", 'a "b".c', "<b>", "", " x  y ", "x" * 100, "x" * 101, "\x07", "😀", "a\\"]


def draft_with(layout=HEADQUARTERS, tool="stairs"):
    draft = Draft(Snapshot(layout))
    draft.apply(commands.ChooseTool(EditorTool(tool)))
    return draft


def along(text):
    return tuple(map(Field, text.split()))


def tap(draft, where, text):
    for field in along(text):
        draft.apply(where(Pick(field, "finger")))


def test_two_taps_and_a_drag_draw_the_same():
    tapped, dragged = draft_with(layout_edits.blank()), draft_with(layout_edits.blank())
    tap(tapped, OnCard, "b13 d15")
    dragged.apply(OnCard(Drag(along("b13 c14 d15"), dropped=True)))
    assert tapped.layout == dragged.layout
    assert tapped.layout.tower.stairs == (("b13", "c14", "d15"),)


@pytest.mark.parametrize(("tool", "entries"), [("lifts", {"lifts": ["b2"]}), ("stairs", {})])
def test_one_field_twice_is_a_small_lift_or_nothing(tool, entries):
    draft = draft_with(layout_edits.blank(), tool)
    tap(draft, OnCard, "b14 b14")
    assert (draft.card.entries(), draft.anchor, draft.message) == (entries, None, None)


def test_a_preview_is_drawn_and_changes_nothing():
    draft, finished = draft_with(layout_edits.blank()), draft_with(layout_edits.blank())
    tap(finished, OnCard, "b13 d15")
    flights = set(map(repr, stairs_and_lifts.ways(boards.alone(finished.card, (0, 0)))))
    assert flights.isdisjoint(map(repr, boards.card_shapes(draft)))
    tap(draft, OnCard, "b13")
    draft.apply(OnCard(Hover(Field("d15"))))
    assert flights
    assert flights <= set(map(repr, boards.card_shapes(draft)))
    assert not draft.history.can_undo


def test_a_refused_stroke_is_named_and_marked():
    draft = draft_with(tool="lifts")
    tap(draft, OnCard, "a13 a14")
    assert "a lift field belongs to nothing else" in draft.message.text
    assert (draft.refused, draft.layout) == (("a13", "a14"), HEADQUARTERS)


def test_a_tap_enlarges_a_card_and_only_the_swap_tool_swaps():
    draft = draft_with()
    tap(draft, OnTower, "a1 l18")
    assert (draft.name, draft.layout) == ("Garage", HEADQUARTERS)
    draft.apply(commands.ChooseTool(EditorTool.SWAP))
    tap(draft, OnTower, "a1 l18")
    assert (draft.layout.grid[0][2], draft.layout.grid[2][0], draft.name) == ("Lobby", "Garage", "Lobby")


def test_a_drag_swaps_and_parts_a_shaft():
    draft = draft_with(tool="swap")
    assert len(draft.layout.tower.shaft_at["l7"]) == 9
    draft.apply(OnTower(Drag(along("j15 b15"), dropped=True)))
    assert len(draft.layout.tower.shaft_at["l7"]) == 6


@pytest.mark.parametrize(
    ("tool", "path", "stairs", "shafts"),
    [
        ("stairs", "i1 j2 k3", (("i1", "j2", "k3"),), ()),
        ("lifts", "a5 a6 a7", (), (("a5", "a6", "a7"),)),
        ("stairs", "a5 b6 c7", (), ()),
        ("escalators", "d5 e6", (), ()),
    ],
)
def test_a_drawing_tool_draws_on_the_tower_too_and_never_swaps(tool, path, stairs, shafts):
    draft = draft_with(layout_edits.blank(), tool)
    draft.apply(OnTower(Drag(along(path), dropped=True)))
    assert (draft.layout.tower.stairs, draft.layout.tower.shafts) == (stairs, shafts)
    assert draft.layout.grid == layout_edits.blank().grid
    assert bool(stairs or shafts) != bool(draft.message and "card’s edge" in draft.message.text)


def test_a_changed_bundled_tower_does_not_pass_for_the_original():
    draft = draft_with()
    for _edit in range(2):
        draft.apply(commands.MirrorCard())
        assert draft.layout.name == "Headquarters (changed)"
    draft.apply(Undo())
    draft.apply(Undo())
    assert draft.layout == HEADQUARTERS


def test_a_duplicate_waits_in_the_tray_until_it_is_put_in():
    draft = draft_with()
    draft.apply(commands.DuplicateCard())
    draft.apply(commands.MirrorCard())
    draft.apply(commands.RenameCard(" New  wing "))
    assert layout_edits.spares(draft.layout) == ["New wing"]
    assert draft.layout.tower == HEADQUARTERS.tower
    draft.apply(commands.PutIn("New wing"))
    assert (draft.place, draft.name, layout_edits.spares(draft.layout)) == ((0, 0), "New wing", ["Balcony"])
    draft.apply(commands.Enlarge("Balcony"))
    draft.apply(commands.DeleteSpare("Balcony"))
    assert len(draft.layout.cards) == 9


@pytest.mark.parametrize("late", [commands.Enlarge, commands.PutIn, commands.DeleteSpare])
def test_a_late_click_on_a_spare_card_that_is_gone_changes_nothing(late):
    draft = draft_with()
    draft.apply(late("Gone"))
    assert (draft.layout, draft.card) == (HEADQUARTERS, HEADQUARTERS.cards["Balcony"])


def test_shuffling_deals_spare_cards_only_when_asked():
    draft = draft_with()
    draft.apply(commands.NewCard())
    for _shuffle in range(5):
        draft.apply(commands.Shuffle())
        assert layout_edits.spares(draft.layout) == ["New card"]
    assert (draft.layout.grid != HEADQUARTERS.grid, draft.layout.guards) == (True, HEADQUARTERS.guards)
    for _copy in range(30):
        draft.apply(commands.DuplicateCard())
    draft.apply(commands.ShuffleWithSpares())
    assert set(draft.layout.tower.names) != set(HEADQUARTERS.cards)
    assert len(draft.layout.cards) == 40


def test_renaming_never_overwrites_another_card():
    draft = draft_with()
    draft.apply(commands.RenameCard("Lobby "))
    assert draft.layout == HEADQUARTERS
    assert '"Lobby"' in draft.message.text


def test_there_are_four_to_six_guards_on_the_highest_cards():
    draft = draft_with(layout_edits.blank(), "guards")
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
        tap(draft, OnTower, picks)
        assert len(draft.layout.guards) == count
        assert refusal in draft.message.text if refusal else not draft.message or draft.message.kind != "bad"
    assert {"b14", "e10"} < set(draft.layout.guards)
    draft.apply(OnCard(Drag(along("b14 a18"), dropped=True)))
    assert "a18" in draft.layout.guards


def test_undo_goes_back_to_the_card_that_changed():
    draft = draft_with()
    draft.apply(commands.ClearCard())
    draft.apply(commands.StepCard(1))
    draft.apply(Undo())
    assert (draft.name, draft.layout) == ("Balcony", HEADQUARTERS)
    draft.apply(commands.TurnCard())
    assert not draft.history.can_redo


def act_at_random(draft, rng):
    buttons = [commands.TurnCard(), commands.MirrorCard(), commands.ClearCard(), commands.DuplicateCard()]
    buttons += [
        commands.NewCard(),
        Undo(),
        Undo(),
        Redo(),
        commands.RemoveGuards(),
        commands.StepCard(1),
    ]
    buttons += [commands.RenameCard(rng.choice(NAMES)), commands.RenameTower(rng.choice(NAMES))]
    if spares := layout_edits.spares(draft.layout):
        buttons += [
            kind(rng.choice(spares)) for kind in (commands.PutIn, commands.Enlarge, commands.DeleteSpare)
        ]

    def gesture(fields):
        drop = Drag(tuple(rng.sample(fields, rng.randint(2, 3))), dropped=True)
        return rng.choice([Pick(rng.choice(fields), "finger"), drop, drop, Hover(rng.choice(fields))])

    match rng.choices(["button", "tool", "card", "tower", "open"], [25, 15, 40, 18, 2])[0]:
        case "button":
            draft.apply(rng.choice(buttons))
        case "tool":
            draft.apply(commands.ChooseTool(rng.choice(list(EditorTool))))
        case "card":
            draft.apply(OnCard(gesture(CARD_FIELDS[draft.drawn_at])))
        case "tower":
            draft.apply(OnTower(gesture([*FIELDS, *draft.layout.guards * 30])))
        case "open":
            draft.let_go()
            draft.history.open(Layout.loads(random_layout(rng, draft=True)))


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_save_and_load_and_can_all_be_undone(seed):
    rng, first = random.Random(seed), HEADQUARTERS if seed % 2 else layout_edits.blank()
    draft, seen = draft_with(first), set()
    draft.apply(commands.Shuffle()) if seed % 4 == 1 else None
    for _action in range(120):
        act_at_random(draft, rng)
        if draft.layout not in seen:
            seen.add(draft.layout)
            assert Layout.loads(draft.layout.dumps()) == draft.layout
        assert boards.card_shapes(draft)
        session = EditorSession(Store(), None)
        session.draft = draft
        assert "<b>" not in str(htpy.fragment[view.controls(Controls(), session)])
    assert len(seen) > 15
    last, steps = draft.layout, 0
    while draft.history.can_undo:
        draft.apply(Undo())
        steps += 1
    assert draft.layout == first
    for _step in range(steps):
        draft.apply(Redo())
    assert draft.layout == last


def test_every_random_layout_plays_or_has_a_named_problem():
    played = []
    for seed in range(60):
        layout = Layout.loads(random_layout(random.Random(seed), draft=seed % 3 == 0))
        try:
            game = Game(layout, players=4, seed=seed)
        except LayoutError:
            assert {"few_starts", "no_roof"} & {problem.kind for problem in problems(layout)}
            continue
        bot = bots.create("random", seed=seed)
        while game.phase != "over" and game.round < 2:
            game.roll() if game.phase == "roll" else game.play(bot.choose(game))
        played.append(seed)
    assert 5 < len(played) < 55
