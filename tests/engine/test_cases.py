"""The worked examples, and one whole game for each set of the first six rules."""

import json
from pathlib import Path

import pytest

from upstairs import Game, Layout, Rules

CASES = Path(__file__).parents[1] / "cases"
EXAMPLES = json.loads((CASES / "examples.json").read_text())
GAMES = json.loads((CASES / "games.json").read_text())


def observed(game, keys):
    everything = {
        "legal": sorted(map(str, game.legal_moves())),
        "phase": game.phase,
        "player": game.player,
        "winner": game.winner,
        "agents": list(game.agents),
        "guards": sorted(game.guards),
        "chips": list(game.chips),
    }
    return {key: everything[key] for key in keys}


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["about"])
def test_example(case):
    layout = Layout.load(CASES / "tower.toml")
    game = Game.from_position(
        layout, case["agents"], case["guards"], case.get("chips"), Rules(**case["rules"])
    )
    for move in case["moves"]:
        game.play(move)
    assert observed(game, case["expect"]) == case["expect"]


@pytest.mark.parametrize("case", GAMES, ids=lambda case: "+".join(case["rules"]) or "base")
def test_whole_game(case):
    game = Game(Layout.loads(case["layout"]), players=case["players"], rules=Rules(**case["rules"]))
    for move, count in zip(case["moves"], case["legal_counts"], strict=True):
        assert len(game.legal_moves()) == count, move
        game.play(move)
    assert observed(game, case["expect"]) == case["expect"]
