"""Practising what one got wrong: from a review, a refused move or the final check to the puzzle page."""

import asyncio
import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.analysis.test_coach import last_shot
from tests.ui.play.test_widget import computers
from tests.ui.user import TOWER, User, deliver, game_at, opened, text_of
from upstairs import Game, Seat
from upstairs.analysis.coach import judging
from upstairs.engine import links
from upstairs.lessons import exam
from upstairs.lessons.own_puzzles import as_puzzle
from upstairs.lessons.script import Verdict
from upstairs.storage.learners import OwnEntries
from upstairs.storage.mistakes import short_digest
from upstairs.storage.practice import Practice
from upstairs.ui import Play
from upstairs.ui.pages import FinalCheck, Home, Puzzles
from upstairs.ui.pages.puzzles.practice import session
from upstairs.ui.pages.puzzles.practice.attempt import OwnPuzzleAttempt

DAY = date(2030, 5, 17)
SAMPLE = Path(__file__).parents[2] / "formats" / "backup-1-practice.json"
WINS, MISS = ("agent 1 g21", "agent 2 g21"), "agent 1 e20"


def missed_win(bot=None):
    """The second seat could ride to the roof with either die, but walks away, and the first seat wins."""
    game = Game.from_position(TOWER, ["h20", "f20"], seed=7, seats=[Seat("Ada"), Seat("Ben", bot)], start=1)
    for move in ("roll 1 1 / 1 2", MISS, "agent 2 h21"):
        game.play(move)
    return game


def review(user):
    async def go_through():
        user.press("Review the game")
        await computers(user)

    asyncio.run(go_through())


def reviewed(game, stored=None):
    user = User(Play(game, page=(page := opened(stored=stored))))
    review(user)
    return user, page


def listed(page):
    return Practice(OwnEntries(page.store))


def lasting(page):
    return {key: text for key, text in page.store.entries.items() if not key.startswith("tab:")}


def visit(stored, days=0, fragment="to-practise"):
    page = opened(stored=stored, fragment=fragment)
    return User(Puzzles(page, lambda: DAY + timedelta(days))), page


def due_line(stored, days=0):
    html = Home(opened(stored=stored), lambda: DAY + timedelta(days)).html
    return [text_of(line) for line in re.findall(r'href="puzzles\.ipynb#to-practise">(.*?)</a>', html)]


@pytest.fixture(scope="module")
def kept():
    """A store with one puzzle, whose game has been deleted."""
    return {"practice": reviewed(missed_win())[1].store.entries["practice"]}


def test_a_review_keeps_a_mistake_once_and_without_names(kept):
    user, page = reviewed(missed_win(), kept)
    assert "1 mistake is kept under Puzzles" in user.text
    assert page.store.entries["practice"] == kept["practice"]
    assert "Ben" not in kept["practice"]
    assert (due_line(kept), due_line({})) == (["To practise: 1 puzzle."], [])


@pytest.mark.parametrize("bot", ["club", "SomebodysBot"])
def test_a_computers_mistake_is_not_kept(bot):
    user, page = reviewed(missed_win(bot))
    assert "mistake in round 1" in user.text
    assert ("kept" in user.text, listed(page).waiting) == (False, {})


@pytest.mark.parametrize(("moves_received", "puzzles"), [(1, 1), (2, 0)])
def test_by_link_only_the_own_seats_mistakes_are_kept(moves_received, puzzles):
    whole, received = missed_win(), missed_win()
    for _move in whole.history[moves_received:]:
        received.undo()
    page = opened(fragment=links.turn_fragment(received))
    User(Play(page=page)).make(whole.history[moves_received])
    user = User(Play(page=(page := opened(stored=page.store.entries, fragment=links.turn_fragment(whole)))))
    review(user)
    assert "Ben’s mistake" in user.text
    assert len(listed(page).waiting) == puzzles


@pytest.mark.parametrize("way", ["End play by link", "Play on from here"])
def test_a_distant_friends_mistake_is_not_kept_once_the_game_is_at_one_screen(way):
    (game := missed_win()).undo()
    user = User(Play(page=(page := opened(fragment=links.turn_fragment(game)))))
    if way == "Play on from here":
        user.make("agent 2 h21")
        user.press("One move back")
    user.press(way)
    user = User(Play(page=(page := opened(stored=page.store.entries))))
    user.make("agent 2 h21")
    review(user)
    assert ("Ben’s mistake" in user.text, listed(page).waiting) == (True, {})


def test_a_solved_puzzle_returns_twice_and_then_retires_for_good(kept):
    stored = kept
    for days, move, outlook in (
        (0, WINS[0], "in 2 days"),
        (2, WINS[1], "in 7 days"),
        (9, WINS[0], "leaves your list"),
    ):
        assert due_line(stored, days)
        user, page = visit(stored, days)
        assert "From your own game Example tower" in user.text
        assert "Orange moves after you." in user.text
        assert "In the game you played 1 step to e20." in user.text
        user.make(move)
        assert "Well found!" in user.text
        assert outlook in user.text
        assert visit(page.store.entries, days, fragment="")[0].text == user.text
        stored = lasting(page)
        assert not due_line(stored, days + 1)
    user.press("Go to the other puzzles")
    assert visit(page.store.entries, fragment="")[0].text.startswith("Puzzle ")
    assert not due_line(lasting(reviewed(missed_win(), stored)[1]), 999)
    assert not [key for key in stored if key.startswith(("task:", "at:"))]


def test_a_miss_gets_the_coachs_reason_and_only_the_first_try_counts(kept):
    user, page = visit(kept)
    other_tab, other_page = visit(kept)
    user.make(MISS)
    assert re.search("That is no better. The coach prefers .* Then you reach the roof", user.text)
    assert "from 100% to 0%. It comes back in 1 day." in user.text
    assert user.scene.foreseen
    user.press("Try again")
    user, page = visit(page.store.entries, fragment="")
    deliver(other_page, "changed", "practice", form={"text": page.store.entries["practice"]})
    for solver in (user, other_tab):
        solver.make(WINS[0])
        assert "Well found!" in solver.text
        assert "It comes back in 1 day." in solver.text


@pytest.mark.parametrize(("hints", "outlook"), [(1, "2 days"), (3, "1 day")])
def test_only_the_first_hint_is_free(kept, hints, outlook):
    user, _page = visit(kept)
    user.type(*["hint"] * hints)
    user.make(
        WINS[0]
        if hints == 1
        else "agent {} {}".format(*re.findall(r"the (\d) and move to (\w+)", user.text)[0])
    )
    assert "Well found!" in user.text
    assert f"It comes back in {outlook}." in user.text


def test_a_resting_puzzle_can_be_played_but_gets_no_further(kept):
    user, page = visit(kept, fragment="")
    assert user.text.startswith("Puzzle of the day")
    user.press("Practise")
    user.make(WINS[0])
    before = page.store.entries["practice"]
    assert "Nothing is due. Come back in 2 days." in user.text
    user.press("Your puzzle 1")
    user.make(MISS)
    assert page.store.entries["practice"] == before


@pytest.mark.parametrize("back", [1, 2, 3, 5, 6])
def test_exactly_the_moves_that_the_coach_rates_as_good_as_the_best_count(back):
    """The game has armed guards and a player who is out, and these are both agents' and guards' moves."""
    game, earlier = last_shot(), last_shot()
    decisions = [index for index, move in enumerate(game.history) if not str(move).startswith("roll")]
    for _move in game.history[decisions[-back] :]:
        earlier.undo()
    attempt = OwnPuzzleAttempt(as_puzzle(game, decisions[-back]))
    best, moves = judging.best_moves(earlier.position)[0].move, earlier.legal_moves()
    assert attempt.picker.moves == moves
    for move in {best, *moves[:: 1 + len(moves) // 5]}:
        attempt.restart()
        attempt.enter(str(move))
        is_good = judging.judge(earlier.position, move).loss < 0.02
        assert attempt.verdict is (Verdict.SOLVED if is_good else Verdict.FAILED)
        assert (attempt.message.kind == "good") == is_good


def answer(user, question, rightly):
    user.press("Yes, legal" if (question.refusal is None) == rightly else "No, not legal")


def test_a_rule_that_was_missed_in_the_check_comes_back_on_fresh_positions(monkeypatch):
    seed = next(seed for seed in range(999) if exam.topics(seed)[:2] == ["jumping", "roof"])
    check = User(FinalCheck(page := opened(), seed))
    answer(check, exam.question(seed, "jumping"), rightly=False)
    check.press("Next question")
    answer(check, exam.question(seed, "roof"), rightly=True)
    stored = lasting(page)
    assert due_line(stored) == ["To practise: 1 rule."]
    seen = {exam.question(seed, "jumping").position}
    for days, rightly in ((0, False), (1, True), (3, True), (10, True)):
        monkeypatch.setattr(session, "fresh_seed", lambda days=days: 100 + days)
        user, page = visit(visit(stored, days)[1].store.entries, days, fragment="")
        seen.add((question := exam.question(100 + days, "jumping")).position)
        assert {figure.field for figure in user.scene.figures} == set(question.position.figures)
        answer(user, question, rightly)
        assert ("Well done!" if rightly else "Rule: ") in user.text
        assert "Try again" not in user.text
        stored = lasting(page)
    assert (len(seen), due_line(stored, 999)) == (5, [])


@pytest.mark.parametrize(
    ("how", "field", "due"),
    [
        ("click", "c1", ["all-points"]),
        ("tap", "c1", []),  # The finger has just missed the ring on d1.
        ("click", "k18", []),
        ("click", "a1", []),
        ("click", "e9", []),
    ],
)
def test_a_rule_that_refuses_moves_in_two_turns_comes_back_but_a_slip_does_not(how, field, due):
    stored = {}
    for rival in ("k1", "j1"):
        page = opened(stored=stored)
        assert not listed(page).waiting
        user = User(Play(game_at(["a1", rival], ["k18"], "roll 1 1 / 3 2"), page=page))
        user.take(3)
        for _again in range(2):
            user.point(how, field)
        stored = lasting(page)
    assert listed(page).due(DAY) == due


def test_a_puzzle_that_cannot_be_set_up_is_left_out_with_a_notice(kept):
    games = ["no game", game_at(["a1", "k1"]).dumps(), game_at(["a1", "k1"], [], "roll 1 1 / 2 3").dumps()]
    table = json.loads(kept["practice"])
    table["items"] |= {short_digest(game): {"game": game} for game in games}
    user, page = visit({"practice": json.dumps(table), "tab:practice": '["x", "y", 1, 1, 1, []]'})
    assert "From your own game" in user.text
    assert "damaged" in str(page.sent)
    assert due_line(lasting(page)) == ["To practise: 1 puzzle."]


def test_the_first_format_of_the_list_opens_whole():
    home = Home(page := opened(), lambda: DAY)
    deliver(home, "ImportBackup", "backup.json", data=SAMPLE.read_bytes())
    assert page.store.entries == json.loads(SAMPLE.read_text())["entries"]
    stored = lasting(page)
    assert due_line(stored) == ["To practise: 1 puzzle and 1 rule."]
    assert due_line(stored, 2) == ["To practise: 1 puzzle and 2 rules."]
    user, _page = visit(stored)
    assert "Armed guards" in user.text
    user.press("Skip")
    assert "A rule to practise Base rules" in user.text
    assert "kept" not in reviewed(missed_win(), stored)[0].text  # That mistake has retired.
