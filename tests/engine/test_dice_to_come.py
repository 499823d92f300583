"""Who rolls, and what comes after an undo or in a copy."""

import pytest

from upstairs import Game, Layout, Rules

HQ = Layout.load("headquarters")
ENTERED = "roll 6 6 / 6 5"


def placed(seed=1):
    game = Game(HQ, seed=seed)
    game.play("place b1")
    game.play("place k1")
    return game


@pytest.mark.parametrize("passed_on", [lambda game: game, Game.copy, lambda game: Game.loads(game.dumps())])
def test_an_entered_roll_comes_again_after_undo(passed_on):
    game = placed()
    game.play(ENTERED)
    game = passed_on(game)
    game.undo()
    game.undo()
    assert game.roll_to_repeat is None
    game.play("place j1")
    for _again in range(2):
        assert str(game.roll_to_repeat) == str(game.roll()) == ENTERED
        assert game.roll_to_repeat is None
        game.undo()
    game.play("roll 1 1 / 1 1")
    game.undo()
    assert str(game.roll()) == "roll 1 1 / 1 1"


def test_a_seeded_roll_is_none_to_repeat_unless_the_dice_are_real():
    game = placed()
    roll = game.roll()
    game.undo()
    assert game.roll_to_repeat is None
    game.real_dice = True
    assert game.roll_to_repeat == roll


def test_a_roll_with_too_many_dice_gives_way_to_the_seeded_one():
    game = Game.from_position(HQ, ["a1", "k1", "i1"], ["d1"], [1, 5, 5], Rules(armed=True), seed=1)
    game.play("roll 1 1 / 2 2 2")
    moves = game.legal_moves()

    def finish_the_round(hits):
        game.play(next(move for move in moves if move.hits == hits))
        while game.phase != "roll":
            game.play(game.legal_moves()[0])

    finish_the_round(hits=0)
    game.play("roll 6 6 / 6 6 6")
    while len(game.history) > 1:
        game.undo()
    finish_the_round(hits=1)
    assert game.roll_to_repeat is None
    assert len(game.roll().neutral) == 2


def test_a_copy_with_a_seed_has_other_dice_to_come():
    game = placed()
    game.play(ENTERED)
    earlier = game.copy()
    game.undo()
    other = game.copy(seed=3)
    assert (other.position, other.roll_to_repeat, game.seed) == (game.position, None, 1)
    assert other.roll() == placed(seed=3).roll() != placed().roll()
    assert str(game.roll()) == ENTERED
    assert earlier.copy(seed=0).seed == 0


def test_who_starts():
    game = Game.from_position(HQ, ["a1", "k1", "i1"], start=2)
    game.play("roll 1 1 / 2 2 2")
    while game.phase != "roll":
        game.play(game.legal_moves()[0])
    assert ([ply.player for ply in game.plies], game.player) == ([2, 2, 0, 1], 0)


@pytest.mark.parametrize("start", [-1, 1, 3, "2", None])
def test_a_start_player_who_is_not_there(start):
    with pytest.raises(ValueError, match=r"still in \(0, 2\)"):
        Game.from_position(HQ, ["a1", None, "i1"], start=start)
