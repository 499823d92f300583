"""The manual's game and replay from the public widgets. A browser test plays the first rounds."""

from tests.test_docs import BLOCK, TEXTS
from upstairs import bots

FROM_PARTS = BLOCK.findall(TEXTS["docs/api.md"].partition("### A game from the parts")[2])


def test_it_is_short():
    assert len([line for cell in FROM_PARTS for line in cell.splitlines() if line]) <= 25


def test_it_can_be_played_to_the_end_and_the_replay_follows():
    parts, runner = {}, bots.create("runner", seed=1)
    exec("\n".join(FROM_PARTS), parts)
    game, moves = parts["game"], parts["moves"]
    while not game.outcome:
        made = len(game.history)
        if game.phase == "roll":
            parts["dice"].roll()
        else:
            moves.value = runner.choose(game)
        assert len(game.history) == made + 1 == parts["stepper"].index
        assert [label for label, _move in moves.options] == ["", *map(str, game.legal_moves())]
        assert parts["board"].position == parts["replay"].position == game.position
