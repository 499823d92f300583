"""A user's own player, wherever a bundled one plays."""

import asyncio
import inspect
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from tests.bots import own
from tests.bots.own import Climber, Crasher, Leaper
from tests.ui.user import User, opened
from upstairs import Game, Layout, Seat, bots
from upstairs.analysis.simulation import Trial, simulate
from upstairs.analysis.tournament import tournament
from upstairs.engine import links
from upstairs.ui import Play
from upstairs.ui.pages.play import shared_game
from upstairs.ui.toolkit.scripted import ScriptedWidget

HQ = Layout.load("headquarters")


def from_a_cell():
    """No worker can import this class, as with one from a notebook."""
    namespace = {"__name__": "__main__", "bots": bots}
    exec(inspect.getsource(Climber), namespace)
    return namespace["Climber"]


def played(bot, index=0):
    return Trial(HQ, bot=[bot, "runner"]).play(1, index).history


def test_a_class_a_function_and_a_player_play_the_same_game():
    expected = played(Climber)
    assert played(lambda seed: Climber(seed)) == played(partial(Climber)) == played(Climber()) == expected
    assert played(Climber, 1) != expected


def test_favourites_alone_or_choose_alone_will_do():
    class First(bots.Bot):
        def favourites(self, position, moves):
            return moves[:1]

    class Plain:
        def choose(self, game):
            return str(game.legal_moves()[0])

    assert played(First) == played(Plain())


def test_a_player_is_copied_for_each_game_with_what_it_holds():
    class Counting(Climber):
        def choose(self, game):
            self.random += 1
            return game.legal_moves()[-self.random % len(game.legal_moves())]

    player = Counting()
    player.random = 0
    assert played(player) == played(player)
    assert player.random == 0


@pytest.mark.parametrize("wrong", [3, None, lambda: Climber(), [Climber, object]])
def test_what_makes_no_player_is_refused_at_once(wrong):
    with pytest.raises(TypeError, match=r"is no player.*seed="):
        Trial(HQ, bot=wrong)


def test_a_seat_wants_the_player_and_not_its_class():
    with pytest.raises(ValueError, match=r"such as Climber\(seed=1\)"):
        Seat("Mine", bot=Climber)


def test_a_class_from_a_cell_plays_the_same_games_on_any_workers():
    from distributed import Client, LocalCluster

    trial, local = Trial(HQ, bot=[from_a_cell(), "runner"]), {"host": "127.0.0.1", "dashboard_address": None}
    no_http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with ThreadPoolExecutor(1) as thread:
        expected = simulate(Trial(HQ, bot=[Climber, "runner"]), 6, executor=thread).to_json()
    assert simulate(trial, 6, jobs=2).to_json() == expected
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert simulate(trial, 6, executor=pool).to_json() == expected
    with LocalCluster(n_workers=1, scheduler_kwargs=no_http, **local) as cluster, Client(cluster) as client:
        assert simulate(trial, 6, executor=client.get_executor()).to_json() == expected
        with pytest.raises(bots.PlayerError, match=r"(?s)bad \(Leaper\) chose.*in game \d"):
            tournament({"bad": Leaper, "mine": from_a_cell()}, games=2, executor=client.get_executor())


def test_a_player_that_cannot_be_sent_says_why():
    with pytest.raises(ValueError, match=r"cannot be sent to a worker process.*lock"):
        simulate(Trial(HQ, bot=own.locked), 2)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (Leaper, r'Orange \(Leaper\) chose "agent \d f21" in round 2, which is illegal\. .*f21'),
        (Crasher, r"Orange \(Crasher\) raised an error in round 2: IndexError: .* \(own\.py:\d+, choose\)"),
        (bots.Bot, r"\(Bot\) raised.*needs the method choose\(self, game\)\.\n"),
        (own.Fussy, r"\(Fussy\) raised.*favourites\(\) must return at least one move"),
        (lambda seed: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_failing_player_is_named_with_its_game(bot, words):
    with pytest.raises(bots.PlayerError, match=words) as caught:
        Trial(HQ, bot=["runner", bot]).play(1, 7)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f'in game 7, on "Headquarters", whose dice have the seed {error.game.seed}' in str(error)
    assert (
        error.game.history == Trial(HQ, bot=["runner", Climber]).play(1, 7).history[: len(error.game.plies)]
    )


class Spy(Climber):
    """Notes the next rolls that its game would give, and then spoils that game."""

    def __init__(self, seen, seed=None):
        super().__init__(seed)
        self.seen = seen

    def choose(self, game):
        move, climber = super().choose(game), Climber(1)
        while game.phase in ("place", "agent", "guard"):
            game.play(climber.choose(game))
        if game.phase == "roll":
            roll = game.roll()
            self.seen[game.round] = roll
        return move


def foreseen(seen, game):
    rolls = dict(enumerate((move for move in game.history if str(move).startswith("roll")), 1))
    return [seen[number] == roll for number, roll in rolls.items() if number in seen]


def test_a_player_in_a_series_can_neither_see_the_dice_to_come_nor_change_the_game():
    seen = {}
    game = Trial(HQ, bot=[partial(Spy, seen), "runner"]).play(1, 0)
    assert len(foreseen(seen, game)) > 5
    assert not any(foreseen(seen, game))
    assert game.history == played(Climber)


def watch(game, until):
    async def run():
        user = User(Play(game))
        while not until(user):
            await asyncio.sleep(0.001)
        return user

    return asyncio.run(asyncio.wait_for(run(), 60))


def test_nor_can_one_in_play_and_it_stays_for_the_rematch(monkeypatch):
    monkeypatch.setattr(shared_game, "PAUSE", 0)
    spy = Spy(seen := {}, seed=1)
    game = Game(HQ, seed=3, seats=[Seat("Mine", bot=spy), Seat(bot="runner")])
    user = watch(game, lambda _user: game.outcome)
    assert len(foreseen(seen, game)) > 3
    assert not any(foreseen(seen, game))
    user.press("Rematch")
    assert user.widget.game.seats[1].bot is spy


def test_play_names_a_failing_player_and_waits(monkeypatch):
    errors = []
    monkeypatch.setattr(shared_game, "PAUSE", 0)
    monkeypatch.setattr(ScriptedWidget, "report", lambda _widget, error: errors.append(str(error)))
    game = Game(HQ, seed=3, seats=[Seat("Mine", bot=Leaper(1)), Seat(bot="runner")])
    watch(game, lambda _user: errors)
    assert [error[:19] for error in errors] == ["Mine (Leaper) chose"]
    assert (game.round, game.player) == (2, 0)


def test_a_file_or_a_link_only_names_the_player_and_gives_its_seat_to_a_human():
    class Expert(Climber): ...

    game = Game(HQ, seats=[Seat("Mine", bot=Climber()), Seat("Yours", bot=Expert())])
    assert [(seat.bot[-7:], seat.is_human) for seat in Game.loads(game.dumps()).seats] == [
        ("Climber", True),
        (".Expert", True),
    ]
    user = User(Play(page=opened(fragment=links.fragment(game))))
    assert "A human plays for Mine" in user.text
    user.click("a1")
    assert user.widget.game.agents[0] == "a1"


def test_a_game_of_programs_shows_who_played_it():
    with ThreadPoolExecutor(1) as thread:
        report = simulate(Trial(HQ, bot=["random", Climber]), 1, seed=4, executor=thread)
    game = report.game(0)
    assert game.winner == 1
    for play in (Play(game), Play(page=opened(fragment=links.fragment(game)))):
        text = User(play).text
        assert "Orange wins!" in text
        assert "Orange Climber" in text
        assert not re.search(r"\byou\b|human|by hand", text, re.IGNORECASE)
    game.undo()
    text = User(Play(game)).text
    assert 'Orange moved by hand, as no computer is called "Climber"' in text
