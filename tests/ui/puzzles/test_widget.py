import json
import re
from datetime import date, timedelta
from functools import cache

import pytest

from tests.ui.user import User, opened
from upstairs.engine.fields import Field
from upstairs.lessons import script, solver
from upstairs.lessons.puzzles import THEMES, of_the_day, puzzles, tried_turns
from upstairs.storage import backup
from upstairs.storage.store import Store
from upstairs.ui.pages import Home, Puzzles
from upstairs.ui.pages.puzzles.attempt import PuzzleAttempt

DAY = date(2030, 5, 17)
ALL = list(puzzles().values())
SAMPLES = {puzzle.theme: puzzle for puzzle in ALL if puzzle is not of_the_day(DAY)}


def visit(stored=None, fragment="", day=DAY):
    page = opened(stored=stored, fragment=fragment)
    return User(Puzzles(page, lambda: day)), page


def in_hand(user):
    return puzzles()[re.search(r'data-task="([^"]+)"', user.panel.html)[1]]


def lasting(page):
    """What another tab, or an exported file, has of the store."""
    return {key: text for key, text in page.store.entries.items() if not key.startswith("tab:")}


@cache
def lines(puzzle):
    return list(tried_turns(puzzle.task))


def turn(puzzle, right):
    return next(line.moves for line in lines(puzzle) if line.right == right)


def play(user, moves):
    for move in moves:
        user.make(move)


def test_it_opens_on_the_puzzle_of_the_day_without_building_or_solving_others(monkeypatch):
    fresh = puzzles.__wrapped__()
    monkeypatch.setattr("upstairs.lessons.puzzles.puzzles", lambda: fresh)
    monkeypatch.setattr(script, "advance", None)
    user, _page = visit()
    assert user.text.startswith("Puzzle of the day")
    assert f"0 of {len(ALL)} solved" in user.text
    assert [one.id for one in fresh.values() if "task" in vars(one)] == [of_the_day(DAY).id]


@pytest.mark.parametrize("theme", THEMES)
def test_a_wrong_turn_is_refuted_and_a_right_one_explained(theme):
    puzzle = SAMPLES[theme]
    user, page = visit(fragment=puzzle.id)
    play(user, turn(puzzle, right=False))
    assert "Not quite." in user.text
    assert THEMES[theme].idea not in user.text
    assert f"task:{puzzle.id}" not in page.store.entries
    user.press("Try again")
    play(user, turn(puzzle, right=True))
    assert re.search(r"Well done! [^.]*\b[a-l]\d+\b", user.text)
    assert page.store.entries[f"task:{puzzle.id}"] == "2"
    assert f"1 of {len(ALL)} solved" in user.text


@pytest.mark.parametrize("theme", THEMES)
def test_doing_what_the_last_hint_says_solves_a_puzzle_for_one_star(theme):
    puzzle = SAMPLES[theme]
    user, page = visit(fragment=puzzle.id)
    for move in solver.solve(puzzle.task):
        while "Hint 3 of 3" not in user.text:
            user.type("hint")
        assert f"to {move.target}." in user.text
        user.make(move)
    assert page.store.entries[f"task:{puzzle.id}"] == "1"


def test_every_answer_earns_three_stars():
    puzzle = SAMPLES["trap"]
    for moves in (line.moves for line in lines(puzzle) if line.right):
        user, page = visit(fragment=puzzle.id)
        play(user, moves)
        assert page.store.entries[f"task:{puzzle.id}"] == "3"


def test_a_failure_shows_the_reply_and_says_which_move_was_at_fault():
    puzzle = SAMPLES["block"]
    good = {line.moves[0] for line in lines(puzzle) if line.right}
    for was_good, blame in ((True, "Your agent’s move was right"), (False, "no guard could have helped")):
        wrong = (line.moves for line in lines(puzzle) if not line.right and line.moves[1:])
        user, _page = visit(fragment=puzzle.id)
        play(user, next(moves for moves in wrong if (moves[0] in good) == was_good))
        assert "Orange reaches the roof" in user.text
        assert blame in user.text
        assert user.scene.trails[-1].fields[-1].floor == 21


def test_a_failed_escape_names_a_roll_that_traps():
    puzzle = SAMPLES["escape"]
    user, _page = visit(fragment=puzzle.id)
    play(user, moves := turn(puzzle, right=False))
    die, field = re.search(r"neutral dice show (\d), your agent on (\w+) cannot move", user.text).groups()
    state = script.start(puzzle.task)[-1].state
    for move in moves:
        state = script.advance(puzzle.task, state, move)[-1].state
    assert not state.position.routes(field, int(die))
    assert user.scene.active


def test_a_refused_move_is_explained_and_costs_nothing():
    puzzle = SAMPLES["trap"]
    user, page = visit(fragment=puzzle.id)
    moves = turn(puzzle, right=True)
    user.take(moves[0].die)
    user.click(puzzle.agents[1])
    assert user.scene.refused == (Field(puzzle.agents[1]),)
    play(user, moves)
    assert page.store.entries[f"task:{puzzle.id}"] == "3"


def test_the_filter_leads_through_its_unsolved_puzzles_and_is_kept():
    wanted = [puzzle for puzzle in ALL if (puzzle.theme, puzzle.level) == ("block", 2)]
    user, page = visit({f"task:{puzzle.id}": "3" for puzzle in wanted[2:]}, SAMPLES["trap"].id)
    user.send("SetTheme", "block")
    user.send("SetLevel", 2)
    user, page = visit(page.store.entries)
    assert f"{len(wanted) - 2} of {len(wanted)} solved" in user.text
    user.press("Next unsolved puzzle")
    first = in_hand(user)
    play(user, solver.solve(first.task))
    user.press("Next puzzle")
    assert {first, in_hand(user)} == set(wanted[:2])
    play(user, solver.solve(in_hand(user).task))
    assert "You have solved all of these puzzles." in user.text
    user.press(f"Puzzle {wanted[-1].number}: 3 of 3 stars")
    assert in_hand(user) is wanted[-1]
    user.press("Puzzle of the day")
    assert in_hand(user) is of_the_day(DAY)


def test_leaving_a_puzzle_loses_no_move_and_hides_no_slip():
    puzzle = SAMPLES["trap"]
    user, page = visit(fragment=puzzle.id)
    play(user, turn(puzzle, right=False))
    user.press("Try again")
    agent, guard = turn(puzzle, right=True)
    user.make(agent)
    user.press("Puzzle of the day")
    user.press(f"Puzzle {puzzle.number}: 0 of 3 stars")
    user, page = visit(page.store.entries)
    user.make(guard)
    assert page.store.entries[f"task:{puzzle.id}"] == "2"


def test_a_new_day_brings_its_puzzle_to_a_new_tab_but_not_to_a_reloaded_one():
    puzzle, later = SAMPLES["die"], DAY + timedelta(1)
    _user, page = visit(fragment=puzzle.id)
    assert in_hand(visit(lasting(page))[0]) is puzzle
    assert in_hand(visit(page.store.entries, day=later)[0]) is puzzle
    assert in_hand(visit(lasting(page), day=later)[0]) is of_the_day(later) is not puzzle


def test_the_home_pages_link_leads_to_the_puzzle_of_the_day_whichever_was_in_hand():
    _user, page = visit(fragment=SAMPLES["trap"].id)
    [fragment] = re.findall(r'href="puzzles\.ipynb#(.*?)"', Home(page).html)
    user, _page = visit(page.store.entries, fragment)
    assert in_hand(user) is of_the_day(DAY)
    assert "No puzzle has this address" not in user.text


def test_an_export_carries_the_stars_and_the_puzzle_in_hand():
    solved, begun = SAMPLES["block"], SAMPLES["trap"]
    user, page = visit(fragment=solved.id)
    play(user, turn(solved, right=True))
    user.press(f"Puzzle {begun.number}: 0 of 3 stars")
    agent, guard = turn(begun, right=True)
    user.make(agent)
    exported = json.dumps({"format": 1, "kind": "backup", "entries": lasting(page)}).encode()
    backup.add(store := Store(), backup.read(exported))
    user, _page = visit(store.entries)
    user.make(guard)
    assert f"2 of {len(ALL)} solved" in user.text


@pytest.mark.parametrize("text", ["", "|||||", "x", f"{DAY}|gone-123456|<b>|9", "1|1|agent 9 z9"])
def test_a_damaged_store_and_an_unknown_address_lead_to_the_puzzle_of_the_day(text):
    daily = of_the_day(DAY).id
    user, _page = visit({"puzzles": text, "tab:puzzle": text, f"at:{daily}:{daily}": text}, "trap-nothing")
    assert in_hand(user).id == daily
    assert "No puzzle has this address" in user.text
    assert f"0 of {len(ALL)} solved" in user.text


def test_an_unknown_address_leads_to_an_unsolved_puzzle():
    solved = of_the_day(DAY)
    user, _page = visit({f"task:{solved.id}": "3"}, "trap-nothing")
    assert (in_hand(user) is solved, "here is another" in user.text) == (False, True)


def test_a_puzzle_says_who_is_on_the_board_and_which_rules_are_on():
    three, armed = (visit(fragment=name)[0].text for name in ("trap-6b2c2f", "win-32363e"))
    assert "Orange moves after you. Green has moved in this round." in three
    for words in ("Green on h5", "Guards on e6, h21, j18 and l18", "The base rules apply"):
        assert words in three
    assert "Agents may jump guards" in armed
    assert "base rules" not in armed


@pytest.mark.parametrize("puzzle", [one for one in ALL if one.theme == "win"][:6], ids=lambda one: one.id)
def test_a_miss_in_win_now_says_what_was_missing(puzzle):
    wrong = [line.moves for line in lines(puzzle) if not line.right]
    for moves in wrong[:: len(wrong) // 4]:
        attempt = PuzzleAttempt(puzzle)
        for move in moves:
            attempt.enter(str(move))
        assert "You have not won" not in attempt.message.text
        assert re.search(
            "short of|not trapped|still has|Orange reaches the roof|Blue .* out", attempt.message.text
        )
