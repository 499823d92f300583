"""The bundled towers."""

from itertools import combinations, pairwise

import pytest

from upstairs import Layout, Rules, resources
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, FIELDS, GUARD_SLOTS
from upstairs.engine.tower import Tower, passed_over

NAMES = ["headquarters", "citadel", "emporium", "hotel"]
FORCED = Rules(forced_escalators=True)
each_tower = pytest.mark.parametrize("name", NAMES)
each_reading = pytest.mark.parametrize("rules", [Rules(), FORCED], ids=["standard", "forced"])


def joined_shafts(tower):
    return [shaft for shaft in tower.shafts if shaft[0].slot != shaft[-1].slot]


def going_down(tower):
    return [(entry, exit_) for entry, exit_ in tower.escalators if exit_.floor < entry.floor]


def playable_share(layout, count):
    chance = Chance(1, "sample")
    towers = (Tower(tuple(chance.shuffled(layout.tower.cards))) for _sample in range(count))
    return sum(len(tower.good_starts(Rules())) >= 4 for tower in towers) / count


def test_the_bundle_has_four_towers_with_cards_of_their_own():
    assert resources.bundled_layouts() == NAMES
    layouts = [Layout.load(name) for name in NAMES]
    assert len({layout.name for layout in layouts}) == 4
    assert len({name for layout in layouts for name in layout.cards}) == 36
    assert len({card for layout in layouts for card in layout.tower.cards}) == 36


@each_tower
def test_a_file_is_one_comment_and_a_layout_without_problems(name):
    comment, text = (resources.LAYOUTS / f"{name}.toml").read_text(encoding="utf-8").split("\n", 1)
    layout = Layout.load(name)
    assert comment.startswith("# ")
    assert text == layout.dumps()
    assert layout.problems() == []


@each_tower
def test_a_guard_stands_on_top_of_each_high_card(name):
    guards = set(Layout.load(name).guards)
    assert len(guards) == 4
    assert all(guards & set(CARD_FIELDS[slot][-CARD_WIDTH:]) for slot in GUARD_SLOTS)


@each_tower
@each_reading
def test_every_field_has_a_way_to_the_roof(name, rules):
    assert set(Layout.load(name).tower.distances(rules)) == set(FIELDS)


@each_tower
def test_the_starts_are_about_equally_far_from_the_roof(name):
    tower = Layout.load(name).tower
    lengths = [tower.distances(Rules())[start] for start in tower.starts]
    assert 40 <= min(lengths) <= max(lengths) <= min(lengths) + 3


@each_tower
def test_cards_are_clean(name):
    tower = Layout.load(name).tower
    for card in tower.cards:
        assert 2 <= len(card.stairs + card.escalators + card.lifts) <= 4
    rides = [(*ride, *passed_over(ride)) for ride in tower.escalators]
    for one, other in combinations([*tower.stairs, *tower.shafts, *rides], 2):
        gaps = [a.column - b.column for a in one for b in other if a.floor == b.floor]
        assert all(gap > 0 for gap in gaps) or all(gap < 0 for gap in gaps), (one, other)
    flights = [lower.column != upper.column for stairs in tower.stairs for lower, upper in pairwise(stairs)]
    assert sum(flights) > 0.8 * len(flights)


def test_headquarters_has_everything():
    tower = Layout.load("headquarters").tower
    assert len(joined_shafts(tower)) >= 2
    assert 0 < len(going_down(tower)) < len(tower.escalators)


def test_the_hotel_has_a_lift_on_every_card():
    tower = Layout.load("hotel").tower
    assert all(card.lifts for card in tower.cards)
    assert len(joined_shafts(tower)) >= 3


def test_the_citadel_has_only_stairs_and_many_choke_points():
    tower = Layout.load("citadel").tower
    assert tower.shafts == tower.escalators == ()
    feet = [field.floor for stairs in tower.stairs for field in stairs[:-1]]
    assert sum(feet.count(floor) == 1 for floor in set(feet)) >= 6


def test_the_emporium_has_an_escalator_on_every_card_and_many_go_down():
    tower = Layout.load("emporium").tower
    assert all(card.escalators for card in tower.cards)
    assert len(going_down(tower)) >= 4


def test_nine_in_ten_shuffles_of_headquarters_are_playable():
    assert playable_share(Layout.load("headquarters"), 1500) >= 0.9


@pytest.mark.parametrize("name", NAMES[1:])
def test_most_shuffles_of_the_other_towers_are_playable(name):
    assert playable_share(Layout.load(name), 200) > 0.5


@each_tower
@each_reading
def test_shuffled_deals_playable_towers_only(name, rules):
    layout = Layout.load(name)
    deals = [layout.shuffled(seed, rules) for seed in range(40)]
    assert all(len(deal.tower.good_starts(rules)) >= 4 for deal in deals)
    assert len({deal.grid for deal in deals}) > 35
