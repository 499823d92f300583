"""Loading a game searches for each move alone, and says how far it is."""

from itertools import product

import pytest

from upstairs import Game, Layout, Rules
from upstairs.engine import legal, links
from upstairs.engine.cards import Card
from upstairs.engine.chance import Chance
from upstairs.engine.game import layout_or_game

RULES = {
    "base": Rules(),
    "backtracking": Rules(backtracking=True),
    "armed": Rules(armed=True),
    "both": Rules(backtracking=True, armed=True),
}


def dense(name: str, lifts: str) -> Layout:
    """Lifts in these columns, and every flight of stairs that fits in the others."""
    pairs = [pair for pair in product("abcd", repeat=2) if not set(pair) & set(lifts)]
    near = [(low, high) for low, high in pairs if abs(ord(low) - ord(high)) <= 1]
    stairs = [f"{low}{floor}-{high}{floor + 1}" for low, high in near for floor in range(1, 6)]
    card = Card.parse(stairs=stairs, lifts=[f"{column}1-{column}6" for column in lifts])
    return Layout(name, (("A",) * 3,) * 3, {"A": card})


NORMAL = Layout.load("headquarters")
DENSE = dense("Three lifts", "abc"), dense("All stairs", "")


def dawdle(layout: Layout, rules: Rules, moves: int, seed: int) -> Game:
    """A legal game of this many moves and rolls, played at random and taken back whenever it ends."""
    game, chance = Game(layout, players=2, rules=rules, seed=seed), Chance(seed, "dawdle")
    while len(game.history) < moves:
        if game.phase == "over":
            for _move in range(min(12, len(game.history))):
                game.undo()
        elif game.phase == "roll":
            game.roll()
        else:
            game.play(chance.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("layout", DENSE, ids=lambda layout: layout.name)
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
