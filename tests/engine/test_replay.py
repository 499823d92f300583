"""Loading a game searches for each move alone, and says how far it is."""

import pytest

from benchmarks.limits import DENSE, NORMAL, RULES, dawdle
from upstairs import Game
from upstairs.engine import legal, links
from upstairs.engine.game import layout_or_game


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("layout", DENSE[::3], ids=lambda layout: layout.name)
def test_a_game_on_a_dense_tower_loads_without_listing_moves(layout, rules, monkeypatch):
    game = dawdle(layout, RULES[rules], 25, seed=1)
    monkeypatch.delattr(legal, "_sifted")
    monkeypatch.delattr(legal, "_searched")
    assert Game.loads(game.dumps()).plies == game.plies


@pytest.mark.parametrize("read", [Game.loads, layout_or_game, links.read])
def test_progress_is_told_now_and_then(read):
    game, told = dawdle(NORMAL, RULES["base"], 250, seed=1), []
    read(links.fragment(game) if read is links.read else game.dumps(), progress=lambda *at: told.append(at))
    assert told == [(100, 250), (200, 250), (250, 250)]
